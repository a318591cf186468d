#pragma once

#include <lamina/gl/vertex_array.hpp>
#include <lamina/render/batch.hpp>
#include <lamina/scene/clusters.hpp>

#include <map>

namespace lamina {

// The per-object inputs of common/mesh.vert, from location 6 on.
struct Instance {
    vec4 row_x; // of world_from_object
    vec4 row_y;
    vec4 row_z;
    vec4 translation_rest; // what rounding the translation to floats lost, and the mesh's point size
    vec4 base_color;
    vec4 finish;        // metallic, roughness, colour layer, detail layer
    vec4 specular;      // and the object's number
    vec4 glow;          // emission, glow layer
    vec4 relief;        // height scale, height layer, transmission, index of refraction
    glm::uvec4 draw{0}; // in the buffer `drawn`: its first index and vertex, its batch's depth, the object's number
};

// A scene with its meshes and textures uploaded, ready for any number of renderers.
class GpuScene {
public:
    struct Batching {
        std::vector<Batch> batches; // in drawing order
        std::vector<uint32_t> of_object;
    };

    // Where a mesh starts in the shared buffers.
    struct MeshPlace {
        uint32_t first_index;
        uint32_t first_vertex;
    };

    // Throws if the scene is not valid.
    explicit GpuScene(Scene scene);

    // Its images have moved to the GPU, leaving one pixel of their mean, and its meshes are in the order of their
    // clusters.
    const Scene& scene() const { return scene_; }

    // Lights may change between frames.
    void set_lights(std::vector<Light> lights);

    // Moves all that is animated to where it is at a time, or with none to its rest pose.
    void pose(std::optional<double> time);
    Camera posed(const Camera& camera) const; // where its mount has taken it
    bool is_animated() const { return !scene_.rigs.empty(); }

    // At the finest level. The meshes' own indices hold the coarser ones too.
    size_t triangle_count() const;

    const Bounds& bounds() const { return bounds_; }
    const std::vector<MeshClusters>& clusters() const { return clusters_; }
    const MaterialTextures& textures() const { return textures_; }
    const Batching& batching(bool depth_only) const { return depth_only ? depth_batching_ : batching_; }

    // All meshes share it. An object's number is its instance.
    const gl::VertexArray& vertex_array() const { return vertex_array_; }
    const gl::Buffer& indices() const { return indices_; }
    MeshPlace place_of(size_t mesh) const { return places_[mesh]; }

    // For steps that make instances of their own, or fetch vertices themselves.
    const Instance& instance(size_t object) const { return objects_[object]; }
    gl::VertexArray vertex_array_with(const gl::Buffer& instances) const;
    void bind_vertices(gl::Program& program) const;

private:
    void upload_meshes();
    void upload_objects();
    void batch_objects();
    void upload_bent(const std::vector<size_t>& meshes);

    Scene scene_;
    std::optional<double> posed_at_;
    bool lights_are_posed_ = true;
    std::vector<Bounds> mesh_bounds_;
    Bounds bounds_;
    MaterialTextures textures_;
    std::vector<MeshClusters> clusters_;
    std::vector<MeshPlace> places_;
    gl::Buffer indices_;
    Batching batching_;
    Batching depth_batching_;
    std::map<int, gl::Buffer> attributes_;       // by location
    std::map<std::string, gl::Texture> readers_; // of those and the indices, by sampler
    std::vector<Instance> objects_;
    gl::Buffer instances_;
    gl::VertexArray vertex_array_;
};

} // namespace lamina
