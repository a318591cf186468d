#include <lamina/base/log.hpp>
#include <lamina/base/parallel.hpp>
#include <lamina/base/text.hpp>
#include <lamina/gl/driver.hpp>
#include <lamina/io/image_file.hpp>
#include <lamina/platform/process.hpp>
#include <lamina/render/material_extras.hpp>
#include <lamina/scene/mips.hpp>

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
    bool linear = false; // a colour texture that holds no colours
    gl::Sampling sampling;

    auto operator<=>(const Recipe&) const = default;
};

gl::Format format_of(const Recipe& recipe) {
    if (recipe.packed == Packed::height) return gl::Format::R16;
    return recipe.packed == Packed::detail || recipe.linear ? gl::Format::RGBA8 : gl::Format::SRGB8_A8;
}

ivec2 size_of(const Recipe& recipe, const std::vector<Image>& images) {
    const auto size_at = [&](std::optional<size_t> image) { return image ? images[*image].size : ivec2(1); };
    const ivec2 wanted = max(size_at(recipe.first), size_at(recipe.second));
    const ivec2 size = min(wanted, gl::driver().max_texture_size);
    if (size != wanted)
        log::warn("a texture of {}x{} is too large for this driver, and is scaled down to {}x{}", wanted.x, wanted.y,
                  size.x, size.y);
    return size;
}

// Looks each byte's share of a normal up, which is several times quicker than working it out.
void pack_detail(Image& made, const Image& normals, const Image& others, const Recipe& recipe) {
    std::array<float, 256> across{};
    std::array<float, 256> up_squared{};
    for (size_t byte = 0; byte < across.size(); ++byte) {
        across[byte] = (float(byte) / 127.5f - 1) * recipe.factor;
        up_squared[byte] = square(float(byte) / 127.5f - 1) + 1e-12f;
    }
    std::ranges::transform(normals.pixels, others.pixels, made.pixels.begin(),
                           [&, phong = recipe.phong](glm::u8vec4 normal, glm::u8vec4 other) {
                               const float x = across[normal.r];
                               const float y = across[normal.g];
                               const float scale = 127 / std::sqrt(x * x + y * y + up_squared[normal.b]);
                               // 128 is exactly flat.
                               return glm::u8vec4(x * scale + 128.5f, y * scale + 128.5f, phong ? 255 : other.g,
                                                  phong ? other.g : other.b);
                           });
}

glm::u8vec4 pack_glow(glm::u8vec4 emission, glm::u8vec4 occlusion, const Recipe& recipe) {
    return {glm::u8vec3(emission), glm::clamp(255.5f + recipe.factor * (float(occlusion.r) - 255), 0.f, 255.f)};
}

// The result is one of `images` where that will do as it is, and else `made`.
const Image& cook(const Recipe& recipe, ivec2 size, const std::vector<Image>& images, Image& made) {
    const auto pixels_of = [&](std::optional<size_t> index, bool srgb, glm::u8vec4 absent,
                               Image& room) -> const Image& {
        if (index && images[*index].size == size) return images[*index];
        return room = index ? resized(images[*index], size, srgb) : Image{size, std::vector(area(size), absent)};
    };
    const bool detail = recipe.packed == Packed::detail;
    const Image& first = pixels_of(recipe.first, format_of(recipe) == gl::Format::SRGB8_A8,
                                   detail ? glm::u8vec4(128, 128, 255, 255) : glm::u8vec4(255), made);
    if (recipe.packed == Packed::color || recipe.packed == Packed::height) return first;
    Image room;
    const Image& second = pixels_of(recipe.second, false, glm::u8vec4(255), room);
    made.size = size;
    made.pixels.resize(area(size));
    if (detail)
        pack_detail(made, first, second, recipe);
    else
        std::ranges::transform(first.pixels, second.pixels, made.pixels.begin(),
                               [&](glm::u8vec4 a, glm::u8vec4 b) { return pack_glow(a, b, recipe); });
    return made;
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
    const gl::TextureShape shape{.format = format_of(recipe),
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

// The scene's images, each for as long as a recipe needs it.
class Ingredients {
public:
    Ingredients(std::vector<Image>& of_scene, const std::vector<Stack>& stacks)
        : images(of_scene), uses_(images.size()) {
        for (const Stack& stack : stacks)
            for (const Recipe& recipe : stack.layers)
                for (const std::optional<size_t> image : {recipe.first, recipe.second})
                    if (image) ++uses_[*image];
    }

    std::vector<Image>& images;

    void use_up(const Recipe& recipe) {
        for (const std::optional<size_t> image : {recipe.first, recipe.second})
            if (image && --uses_[*image] == 0) images[*image] = {{1, 1}, {mean_of(images[*image]) * 255.f + 0.5f}};
    }

private:
    std::vector<int> uses_;
};

MaterialTextures::Array upload(Stack stack, Ingredients& ingredients) {
    stack.shape.layers = count_of(stack.layers);
    // Heights are also read by tessellation, where an anisotropic filter can give one vertex two heights.
    const bool is_height = stack.shape.format == gl::Format::R16;
    if (!is_height && stack.sampling.mips == gl::MipFilter::linear && stack.sampling.magnify == gl::Filter::linear)
        stack.sampling.anisotropy = gl::driver().tuning.anisotropy;
    MaterialTextures::Array array{gl::Texture(stack.shape), gl::Sampler(stack.sampling)};
    constexpr size_t at_once = 8; // enough for the cores, without a second copy of every texture in memory
    std::array<Image, at_once> made;
    std::array<const Image*, at_once> cooked{};
    const ivec2 size = stack.shape.size;
    const bool own_mips =
        gl::driver().tuning.mips_on_cpu && stack.shape.levels > 1 && !is_height && std::has_single_bit(area(size));
    std::array<std::vector<Image>, at_once> mips;
    for (size_t first = 0; first < stack.layers.size(); first += at_once) {
        const size_t count = std::min(at_once, stack.layers.size() - first);
        parallel_for(count, [&](size_t i) {
            cooked[i] = &cook(stack.layers[first + i], stack.shape.size, ingredients.images, made[i]);
            if (own_mips) mips[i] = mips_of(*cooked[i], stack.shape.format == gl::Format::SRGB8_A8);
        });
        for (size_t i = 0; i < count; ++i) {
            upload_layer(array.texture, *cooked[i], static_cast<int>(first + i));
            for (int level = 1; const Image& mip : std::exchange(mips[i], {}))
                array.texture.upload(mip.pixels, {static_cast<int>(first + i), level++});
            ingredients.use_up(stack.layers[first + i]);
        }
        release_free_memory();
    }
    if (!own_mips) array.texture.generate_mips();
    return array;
}

bool are_read_alike(TextureMap first, const TextureMap& second) {
    first.image = second.image;
    return first == second;
}

// Finds each map of each material its layer.
class Shelves {
public:
    explicit Shelves(const std::vector<Image>& images) : images_(images) {}

    std::vector<Stack> stacks;

    void add(const Material& m, MaterialTextures::Places& places, MaterialTextures::Extras& extras) {
        const bool phong = m.shading == Shading::phong;
        gl::Uniforms mappings;
        bool moved = false;
        // `second` goes into the texture of `first` unless they are read differently.
        const auto pack = [&](Recipe recipe, const std::string& name, const TextureMap& first,
                              const std::string& second_name = "", const TextureMap& second = {}) {
            if (first.image && second.image && !are_read_alike(first, second))
                add_extra(extras, second_name, second, {recipe.packed, {}, second.image, recipe.factor, recipe.phong});
            else
                recipe.second = second.image;
            recipe.first = first.image;
            if (!recipe.first && !recipe.second) return;
            const TextureMap& leading = first.image ? first : second;
            places[static_cast<size_t>(recipe.packed)] = place_of(recipe, leading.sampling);
            mappings[name + "_mapping"] = mapping_of(leading, 0);
            moved |= mapping_of(leading, 0) != mapping_of({}, 0);
        };
        pack({.packed = Packed::color}, "color", m.base_color_map);
        pack({.packed = Packed::detail, .factor = m.normal_scale, .phong = phong}, "detail", m.normal_map, "finish",
             phong ? m.specular_map : m.metallic_roughness_map);
        pack({.packed = Packed::glow, .factor = m.occlusion_strength}, "glow", m.emission_map, "occlusion",
             m.occlusion_map);
        pack({.packed = Packed::height}, "height", m.height_map);
        if (moved) {
            extras.macros.emplace_back("MATERIAL_MAPPINGS");
            extras.uniforms.merge(mappings);
        }
        for (const auto& [name, map, srgb] : extra_maps_of(m))
            add_extra(extras, name, m.*map, {.packed = Packed::color, .first = (m.*map).image, .linear = !srgb});
    }

private:
    MaterialTextures::Place place_of(Recipe recipe, const gl::Sampling& sampling) {
        recipe.sampling = sampling;
        if (!known_.contains(recipe)) known_[recipe] = add_layer(stacks, recipe, size_of(recipe, images_));
        return known_[recipe];
    }

    void add_extra(MaterialTextures::Extras& extras, const std::string& name, const TextureMap& map,
                   const Recipe& recipe) {
        const MaterialTextures::Place place = place_of(recipe, map.sampling);
        extras.macros.push_back("MATERIAL_" + upper_case(name) + "_MAP");
        extras.uniforms[name + "_mapping"] = mapping_of(map, place.layer);
        extras.arrays[name + "_maps"] = place.array;
    }

    const std::vector<Image>& images_;
    std::map<Recipe, MaterialTextures::Place> known_;
};

} // namespace

MaterialTextures::MaterialTextures(Scene& scene) {
    Shelves shelves(scene.images);
    for (const Material& material : scene.materials)
        shelves.add(material, places.emplace_back(), extras.emplace_back(extra_factors_of(material)));
    Ingredients ingredients(scene.images, shelves.stacks);
    // Those that pack two images into one go first, since they free the most.
    std::map<size_t, Array> uploaded;
    for (const bool packs_two : {true, false})
        for (size_t i = 0; i < shelves.stacks.size(); ++i)
            if (shelves.stacks[i].layers.front().second.has_value() == packs_two)
                uploaded.emplace(i, upload(shelves.stacks[i], ingredients));
    for (auto& entry : uploaded)
        arrays.push_back(std::move(entry.second));
}

} // namespace lamina
