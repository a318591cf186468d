#pragma once

#include <lamina/base/math.hpp>

#include <memory>

namespace lamina {

struct Rig; // in rig.hpp

// The moving parts of a model, and where that model stands.
struct PlacedRig {
    std::shared_ptr<const Rig> rig;
    dmat4 world_from_model{1};
};

// The animated node that carries an object, a light or a camera.
struct Mount {
    uint32_t rig = 0; // in Scene::rigs
    uint32_t node = 0;

    bool operator==(const Mount&) const = default;
};

} // namespace lamina
