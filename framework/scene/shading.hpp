#pragma once

#include <lamina/scene/image.hpp>
#include <lamina/scene/material.hpp>

namespace lamina {

// Gives a material another model, with highlights that look alike. `images` are its scene's.
void convert(Material& material, Shading shading, const std::vector<Image>& images);

} // namespace lamina
