#pragma once

#include <lamina/gl/program.hpp>
#include <lamina/graph/step.hpp>
#include <lamina/render/material_textures.hpp>

#include <set>

namespace lamina {

// What objects must have in common to be drawn by one call. Batches are drawn in this order: cut-outs come after
// what hides them, since they are the dearer ones.
struct Batch {
    AlphaMode alpha_mode = AlphaMode::opaque;
    std::set<std::string> variant;          // the macros of common/mesh.glsl
    std::array<int, packed_count> arrays{}; // in MaterialTextures, or -1
    bool double_sided = false;
    bool mirrored = false;
    Topology topology = Topology::triangles;
    SurfaceKind kind = SurfaceKind::solid; // where the scene has a stencil
    std::optional<size_t> extras;          // the material, if it has any

    auto operator<=>(const Batch&) const = default;

    // With only what decides coverage, so that more objects fall into one batch.
    Batch for_depth_only() const;

    bool is_drawn_in(const Step& step) const;

    // Whether one of the step's hooks gives it a shader of that stage.
    bool has_stage(const Step& step, gl::ShaderStage stage) const;
};

// The MESH_ macros of a variant, or only those that decide coverage.
std::set<std::string> mesh_variant(const Mesh& mesh, const Material& material);
std::set<std::string> mesh_variant_for_depth(const std::set<std::string>& variant);

Batch batch_of(const Scene& scene, const Object& object, const MaterialTextures& textures);

// Gives the program the batch's textures and uniforms.
void bind_material(gl::Program& program, const Batch& batch, const MaterialTextures& textures);

} // namespace lamina
