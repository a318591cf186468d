#pragma once

#include <lamina/gl/sampler.hpp>
#include <lamina/gl/texture.hpp>
#include <lamina/gl/uniform.hpp>
#include <lamina/scene/scene.hpp>

namespace lamina {

// A material's seven common maps are packed into up to four textures, since a fetch costs the same for one channel as
// for four. Those of one size and sampling are layers of one array, so that one draw can span materials.
enum class Packed {
    color,  // sRGB base colour, alpha
    detail, // normal x and y, roughness, metallic or specular strength
    glow,   // sRGB emission, occlusion
    height, // 16 bits
};
inline constexpr size_t packed_count = 4;

class MaterialTextures {
public:
    struct Array {
        gl::Texture texture;
        gl::Sampler sampler;
    };
    struct Place {
        int array = -1; // -1 where the material has none of the maps
        int layer = 0;
    };
    using Places = std::array<Place, packed_count>;

    // What a material needs beyond what its objects carry as attributes. One that has any is drawn by itself.
    struct Extras {
        std::vector<std::string> macros;
        gl::Uniforms uniforms;
        std::map<std::string, int> arrays; // by sampler
    };

    MaterialTextures() = default;

    // Each image that is uploaded shrinks to one pixel of its mean, so that the two are never all in memory at once.
    explicit MaterialTextures(Scene& scene);

    std::vector<Array> arrays;
    std::vector<Places> places; // by material, then by Packed
    std::vector<Extras> extras; // by material
};

} // namespace lamina
