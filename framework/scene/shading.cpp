#include <lamina/scene/shading.hpp>

#include <algorithm>

namespace lamina {
namespace {

// A Blinn lobe of exponent 2 / roughness^4 - 2 is as wide as GGX's (Walter et al. 2007), and a Phong lobe is about
// as wide as a Blinn lobe of four times its exponent.
void make_phong(Material& material, const std::vector<Image>& images) {
    const std::optional<size_t> map = material.metallic_roughness_map.image;
    const vec4 mean = map ? mean_of(images[*map]) : vec4(1);
    const float alpha = square(std::max(material.roughness * mean.g, 0.05f));
    const vec3 reflectance = mix(vec3(0.04f), vec3(material.base_color), material.metallic * mean.b);
    material.shininess = glm::clamp((2 / square(alpha) - 2) / 4, 1.f, 2048.f);
    material.specular = min(reflectance * (material.shininess + 2) / (2 * pi), 1.f);
    material.metallic_roughness_map = {};
}

void make_pbr(Material& material) {
    material.metallic = 0;
    material.roughness = material.specular == vec3(0) ? 1 : std::pow(2 / (4 * material.shininess + 2), 0.25f);
    material.specular_map = {};
}

} // namespace

void convert(Material& material, Shading shading, const std::vector<Image>& images) {
    if (material.shading == Shading::pbr && shading == Shading::phong) make_phong(material, images);
    if (material.shading == Shading::phong && shading == Shading::pbr) make_pbr(material);
    material.shading = shading;
}

} // namespace lamina
