#include <lamina/base/log.hpp>
#include <lamina/base/parallel.hpp>
#include <lamina/gl/driver.hpp>
#include <lamina/io/image_file.hpp>
#include <lamina/render/material_textures.hpp>

#include <algorithm>
#include <map>

namespace lamina {
namespace {

constexpr size_t max_array_bytes = size_t{256} << 20;

// What goes into one packed texture. Materials with the same recipe share it.
struct Recipe {
    Packed packed;
    std::optional<size_t> first;  // base colour, normal, emission or height
    std::optional<size_t> second; // metallic and roughness, specular or occlusion
    float factor = 1;             // the normal's scale or the occlusion's strength
    bool phong = false;
    gl::Sampling sampling;

    auto operator<=>(const Recipe&) const = default;
};

std::array<Recipe, packed_count> recipes_of(const Material& m) {
    const auto of = [](Packed packed, const TextureMap& first, const TextureMap& second, float factor, bool phong) {
        return Recipe{packed, first.image, second.image, factor, phong, (first.image ? first : second).sampling};
    };
    const bool phong = m.shading == Shading::phong;
    return {of(Packed::color, m.base_color_map, {}, 1, false),
            of(Packed::detail, m.normal_map, phong ? m.specular_map : m.metallic_roughness_map, m.normal_scale, phong),
            of(Packed::glow, m.emission_map, m.occlusion_map, m.occlusion_strength, false),
            of(Packed::height, m.height_map, {}, 1, false)};
}

gl::Format format_of(Packed packed) {
    if (packed == Packed::height) return gl::Format::R16;
    return packed == Packed::detail ? gl::Format::RGBA8 : gl::Format::SRGB8_A8;
}

ivec2 size_of(const Recipe& recipe, const std::vector<Image>& images) {
    const auto size_at = [&](std::optional<size_t> image) { return image ? images[*image].size : ivec2(1); };
    const ivec2 wanted = max(size_at(recipe.first), size_at(recipe.second));
    const ivec2 size = min(wanted, gl::driver().max_texture_size);
    if (size != wanted)
        log::warn("a texture of {}x{} is too large for this driver, and is scaled down", wanted.x, wanted.y);
    return size;
}

glm::u8vec4 pack_detail(glm::u8vec4 normal, glm::u8vec4 other, const Recipe& recipe) {
    const vec3 scaled = (vec3(normal) / 127.5f - 1.f) * vec3(recipe.factor, recipe.factor, 1);
    const vec2 xy = vec2(scaled) * (127 / std::max(length(scaled), 1e-6f)) + 128.5f; // 128 is exactly flat
    return {xy.x, xy.y, recipe.phong ? 255 : other.g, recipe.phong ? other.g : other.b};
}

glm::u8vec4 pack_glow(glm::u8vec4 emission, glm::u8vec4 occlusion, const Recipe& recipe) {
    return {glm::u8vec3(emission), glm::clamp(255.5f + recipe.factor * (float(occlusion.r) - 255), 0.f, 255.f)};
}

Image cook(const Recipe& recipe, ivec2 size, const std::vector<Image>& images) {
    const auto pixels_of = [&](std::optional<size_t> index, bool srgb, glm::u8vec4 absent) {
        if (!index) return Image{size, std::vector(area(size), absent)};
        return images[*index].size == size ? images[*index] : resized(images[*index], size, srgb);
    };
    const bool detail = recipe.packed == Packed::detail;
    Image image = pixels_of(recipe.first, format_of(recipe.packed) == gl::Format::SRGB8_A8,
                            detail ? glm::u8vec4(128, 128, 255, 255) : glm::u8vec4(255));
    if (recipe.packed == Packed::color || recipe.packed == Packed::height) return image;
    const Image second = pixels_of(recipe.second, false, glm::u8vec4(255));
    for (size_t i = 0; glm::u8vec4 & pixel : image.pixels)
        pixel = detail ? pack_detail(pixel, second.pixels[i++], recipe) : pack_glow(pixel, second.pixels[i++], recipe);
    return image;
}

// An array that is being filled with recipes.
struct Stack {
    gl::TextureShape shape; // of one layer
    gl::Sampling sampling;
    std::vector<Recipe> layers;

    bool is_full() const {
        return count_of(layers) == gl::driver().max_texture_layers ||
               (layers.size() + 1) * shape.bytes() > max_array_bytes;
    }
};

MaterialTextures::Place add_layer(std::vector<Stack>& stacks, const Recipe& recipe, ivec2 size) {
    const gl::TextureShape shape{.format = format_of(recipe.packed),
                                 .size = size,
                                 .kind = gl::TextureKind::array,
                                 .levels = recipe.sampling.mips == gl::MipFilter::none ? 1 : gl::mip_count(size)};
    auto stack = std::ranges::find_if(stacks, [&](const Stack& other) {
        return other.shape == shape && other.sampling == recipe.sampling && !other.is_full();
    });
    if (stack == stacks.end()) stack = stacks.insert(stack, {shape, recipe.sampling, {}});
    stack->layers.push_back(recipe);
    return {static_cast<int>(stack - stacks.begin()), count_of(stack->layers) - 1};
}

void upload_layer(gl::Texture& texture, const Image& image, int layer) {
    if (texture.shape().format != gl::Format::R16) return texture.upload(image.pixels, {layer});
    std::vector<uint16_t> heights(image.pixels.size());
    std::ranges::transform(image.pixels, heights.begin(), [](glm::u8vec4 pixel) { return pixel.r << 8 | pixel.g; });
    texture.upload(heights, {layer});
}

MaterialTextures::Array upload(Stack stack, const std::vector<Image>& images) {
    stack.shape.layers = count_of(stack.layers);
    if (stack.sampling.mips == gl::MipFilter::linear && stack.sampling.magnify == gl::Filter::linear)
        stack.sampling.anisotropy = gl::driver().tuning.anisotropy;
    MaterialTextures::Array array{gl::Texture(stack.shape), gl::Sampler(stack.sampling)};
    constexpr size_t at_once = 8; // enough for the cores, without a second copy of every texture in memory
    for (size_t first = 0; first < stack.layers.size(); first += at_once) {
        std::vector<Image> cooked(std::min(at_once, stack.layers.size() - first));
        parallel_for(cooked.size(),
                     [&](size_t i) { cooked[i] = cook(stack.layers[first + i], stack.shape.size, images); });
        for (size_t i = 0; i < cooked.size(); ++i)
            upload_layer(array.texture, cooked[i], static_cast<int>(first + i));
    }
    array.texture.generate_mips();
    return array;
}

} // namespace

MaterialTextures::MaterialTextures(const Scene& scene) {
    std::vector<Stack> stacks;
    std::map<Recipe, Place> known;
    for (const Material& material : scene.materials) {
        Places& of_material = places.emplace_back();
        for (const Recipe& recipe : recipes_of(material)) {
            if (!recipe.first && !recipe.second) continue;
            if (!known.contains(recipe)) known[recipe] = add_layer(stacks, recipe, size_of(recipe, scene.images));
            of_material[static_cast<size_t>(recipe.packed)] = known[recipe];
        }
    }
    for (Stack& stack : stacks)
        arrays.push_back(upload(std::move(stack), scene.images));
}

} // namespace lamina
