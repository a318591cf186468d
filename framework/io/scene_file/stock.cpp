#include <lamina/io/scene_file/stock.hpp>
#include <lamina/scene/shapes.hpp>

namespace lamina {

std::map<std::string, StockShape>& stock_shapes() {
    static std::map<std::string, StockShape> stock{
        {"plane", {[](int segments) { return shapes::plane(1, segments); }, 1}},
        {"box", {shapes::box, 1}},
        {"sphere", {shapes::sphere, 64}},
        {"cylinder", {shapes::cylinder, 64}},
        {"torus", {shapes::torus, 64}}};
    return stock;
}

std::map<std::string, StockMaterial>& stock_materials() {
    static std::map<std::string, StockMaterial> stock;
    return stock;
}

std::map<std::string, StockPanorama>& stock_panoramas() {
    static std::map<std::string, StockPanorama> stock;
    return stock;
}

} // namespace lamina
