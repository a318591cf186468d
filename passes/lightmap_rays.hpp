#pragma once

#include <lamina/graph/frame.hpp>

#include <memory>

namespace lamina {

// Casts rays through a frame's solid triangles, with Embree. Any number of threads may use it.
class RayScene {
public:
    struct Hit {
        const Object* object;
        vec3 position;
        vec3 normal; // the triangle's, on the ray's side
        bool from_behind;
    };

    explicit RayScene(const Frame& frame);
    RayScene(const RayScene&) = delete;
    RayScene& operator=(const RayScene&) = delete;
    ~RayScene();

    std::optional<Hit> cast(vec3 from, vec3 direction) const;
    bool is_blocked(vec3 from, vec3 direction, float distance) const;

private:
    struct Handles;
    const Frame& frame_;
    std::unique_ptr<Handles> handles_;
};

// A material's base colour and alpha, with its texture's mean.
vec4 mean_color(const Scene& scene, const Material& material);

} // namespace lamina
