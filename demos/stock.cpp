// Gives the demos' shapes, materials and panoramas names for scene files.
#include "foliage.hpp"
#include "landscape.hpp"
#include "props.hpp"
#include "teapot.hpp"

#include <lamina/io/scene_file/stock.hpp>

namespace lamina::demos {
namespace {

StockMaterial tiling(const Paint& paint) {
    return [paint](Scene& scene) { return painted(scene, 512, paint); };
}

StockMaterial sprite(int size, AlphaMode alpha_mode, const Paint& paint) {
    return [=](Scene& scene) {
        Material material{.base_color = vec4(1), .roughness = 1, .alpha_mode = alpha_mode, .double_sided = true};
        material.base_color_map = painted(scene, size, paint).base_color_map;
        material.base_color_map.sampling.wrap_u = gl::Wrap::clamp;
        material.base_color_map.sampling.wrap_v = gl::Wrap::clamp;
        return material;
    };
}

bool register_stock() {
    stock_shapes().insert({{"teapot", {[](int) { return teapot(); }}},
                           {"vase", {[](int) { return vase(); }}},
                           {"knot", {[](int) { return knot(0.17); }}},
                           {"column", {[](int) { return column(); }}},
                           {"plinth", {[](int) { return plinth(1, 0.06f); }}},
                           {"arch", {[](int) { return arch(1.5, 0.25, 0.25); }}}});
    stock_materials().insert({{"bricks", tiling(bricks)},
                              {"stones", tiling(stones)},
                              {"ashlar", tiling([](vec2 uv) {
                                   return ashlar(uv, {0.7f, 0.62f, 0.5f});
                               })},
                              {"marble", tiling([](vec2 uv) {
                                   return marble_tiles(uv, {0.62f, 0.57f, 0.5f}, {0.05f, 0.055f, 0.07f});
                               })},
                              {"planks", tiling(planks)},
                              {"hammered", tiling(hammered)},
                              {"quilted", tiling(quilted)},
                              {"ammonite", tiling(ammonite)},
                              {"meadow", tiling(meadow)},
                              {"island", island},
                              {"fir", sprite(512, AlphaMode::mask, fir)},
                              {"birch", sprite(512, AlphaMode::mask, birch)},
                              {"tuft", sprite(128, AlphaMode::mask, tuft)},
                              {"puff", sprite(128, AlphaMode::blend, puff)}});
    stock_panoramas().emplace("lakeside", lakeside);
    return true;
}

[[maybe_unused]] const bool registered = register_stock();

} // namespace
} // namespace lamina::demos
