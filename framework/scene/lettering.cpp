#include <lamina/base/text.hpp>
#include <lamina/scene/lettering.hpp>

#include <map>

namespace lamina {
namespace {

// Pen strokes with spaces between them. Each is a run of points, as digits for x from 0 to 4 and y from 0 to 6.
const std::map<char, std::string_view> strokes{{'A', "002640 1232"},
                                               {'B', "00063645443303 3342413000"},
                                               {'C', "4536160501103041"},
                                               {'D', "00062644422000"},
                                               {'E', "46060040 0333"},
                                               {'F', "460600 0333"},
                                               {'G', "45361605011030414323"},
                                               {'H', "0006 4046 0343"},
                                               {'I', "1030 2026 1636"},
                                               {'J', "4641301001"},
                                               {'K', "0006 4602 2440"},
                                               {'L', "060040"},
                                               {'M', "0006224640"},
                                               {'N', "00064046"},
                                               {'O', "100105163645413010"},
                                               {'P', "00063645443303"},
                                               {'Q', "100105163645413010 2240"},
                                               {'R', "00063645443303 2340"},
                                               {'S', "453616050413334241301001"},
                                               {'T', "0646 2620"},
                                               {'U', "060110304146"},
                                               {'V', "062046"},
                                               {'W', "0610243046"},
                                               {'X', "0046 0640"},
                                               {'Y', "062346 2320"},
                                               {'Z', "06460040"},
                                               {'0', "100105163645413010 1234"},
                                               {'1', "152620 1030"},
                                               {'2', "05163645440040"},
                                               {'3', "05163645443323 334241301001"},
                                               {'4', "30360242"},
                                               {'5', "460604344341301001"},
                                               {'6', "36160501103041423303"},
                                               {'7', "064610"},
                                               {'8', "13040516364544331302011030414233"},
                                               {'9', "10304145361605041343"},
                                               {'.', "20"},
                                               {',', "2110"},
                                               {'-', "1333"},
                                               {'+', "0343 2125"},
                                               {'=', "0242 0444"},
                                               {':', "21 24"},
                                               {'/', "0046"},
                                               {' ', ""}};

constexpr float grid_height = 6;
constexpr float advance = 6;
constexpr float pen_radius = 0.5f;

// A convex outline around both ends, so that strokes have round tips and joints.
void add_line(Mesh& mesh, vec2 from, vec2 to) {
    constexpr uint32_t per_tip = 5;
    const float heading = std::atan2(to.y - from.y, to.x - from.x);
    const auto first = static_cast<uint32_t>(mesh.positions.size());
    for (uint32_t corner = 0; corner < 2 * per_tip; ++corner) {
        const bool at_end = corner < per_tip;
        const float angle =
            heading + pi * (static_cast<float>(corner % per_tip) / (per_tip - 1) + (at_end ? -0.5f : 0.5f));
        const vec2 point = (at_end ? to : from) + pen_radius * vec2(std::cos(angle), std::sin(angle));
        mesh.positions.emplace_back(point / grid_height, 0);
        mesh.normals.emplace_back(0, 0, 1);
        mesh.uvs.emplace_back(point.x / grid_height, 1 - point.y / grid_height);
        if (corner >= 2) mesh.indices.insert(mesh.indices.end(), {first, first + corner - 1, first + corner});
    }
}

} // namespace

Mesh lettering(std::string_view text) {
    Mesh mesh;
    float left = 1 - advance * static_cast<float>(text.size()) / 2;
    for (const char letter : upper_case(text)) {
        if (!strokes.contains(letter)) throw Error("'{}' has more than A to Z, digits, spaces and . , - + = : /", text);
        for (const std::string& stroke : split(strokes.at(letter), ' ')) {
            const auto point = [&](size_t i) { return vec2(stroke[i] - '0', stroke[i + 1] - '0') + vec2(left, 0); };
            for (size_t i = stroke.size() == 2 ? 0 : 2; i < stroke.size(); i += 2)
                add_line(mesh, point(i == 0 ? 0 : i - 2), point(i));
        }
        left += advance;
    }
    return mesh;
}

} // namespace lamina
