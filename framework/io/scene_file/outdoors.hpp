#pragma once

#include <lamina/io/scene_file/values.hpp>
#include <lamina/scene/outdoors.hpp>

// The tables `water`, `atmosphere` and `clouds`.
namespace lamina::scene_file {

Water water_of(const Value& table);
Atmosphere atmosphere_of(const Value& table);
Clouds clouds_of(const Value& table);

} // namespace lamina::scene_file
