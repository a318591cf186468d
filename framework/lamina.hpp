#pragma once

// All that a program built on lamina needs: the application, passes, demos, scenes and the gl:: wrappers.
#include <lamina/app/demo.hpp>
#include <lamina/app/run.hpp>
#include <lamina/gl/draw.hpp>
#include <lamina/io/image_file.hpp>
#include <lamina/io/image_output.hpp>
#include <lamina/io/model.hpp>
#include <lamina/measure/statistics.hpp>
#include <lamina/platform/headless_context.hpp>
#include <lamina/render/renderer.hpp>
#include <lamina/render/shaders.hpp>
#include <lamina/scene/shapes.hpp>
#include <lamina/scene/staging.hpp>
#include <lamina/scene/transform.hpp>
