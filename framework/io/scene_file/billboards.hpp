#pragma once

#include <lamina/io/scene_file/objects.hpp>

namespace lamina::scene_file {

inline constexpr size_t max_billboards = 1'000'000;

// The list `billboards`. Each of its tables becomes one object.
void add_billboards(Scene& scene, const Value& list, Materials& materials, const Objects& objects);

} // namespace lamina::scene_file
