#include "support/rendering.hpp"

#include <lamina/io/vbo.hpp>

#include <rapidcheck/gtest.h>

namespace lamina::test {
namespace {

const std::string first_two = "0 0 0  0 0  0 0 1\n2 0 0  1 0  0 0 1\n";
const std::string triangle = "24\n" + first_two + "0 1.5 -1e-1  0.25 1  0 0 1\n";
const std::vector<VboVertex> corners{
    {{0, 0, 0}, {0, 0}, {0, 0, 1}}, {{2, 0, 0}, {1, 0}, {0, 0, 1}}, {{0, 1.5f, -0.1f}, {0.25f, 1}, {0, 0, 1}}};

std::string replaced(std::string_view text, char letter, std::string_view by) {
    std::string result;
    for (const char& old : text)
        result += old == letter ? by : std::string_view(&old, 1);
    return result;
}

struct VboFiles : testing::Test {
    Scratch scratch;

    void expect_error(const std::string& text, int line, const std::string& cause) const {
        const std::string file = scratch.write("bad.vbo", text);
        const auto message = AllOf(testing::StartsWith(fmt::format("{}: line {}: ", file, line)), HasSubstr(cause));
        EXPECT_THAT(error_of([&] { load_model(file); }), message);
        EXPECT_THAT(error_of([&] { read_vbo(file); }), message);
    }
};

TEST_F(VboFiles, LoadAsModelsWithTheirImagesTopAtVZero) {
    const Scene scene = load_model(scratch.write("TRIANGLE.VBO", triangle));
    ASSERT_EQ(triangle_count(scene), 1);
    const Mesh& mesh = scene.meshes.front();
    EXPECT_EQ(mesh.positions[mesh.indices[2]], vec3(0, 1.5f, -0.1f));
    EXPECT_EQ(mesh.uvs[mesh.indices[2]], vec2(0.25f, 0));
    EXPECT_EQ(mesh.normals[mesh.indices[2]], vec3(0, 0, 1));
    EXPECT_EQ(vbo_vertices_of(mesh), corners);
}

TEST_F(VboFiles, ReadTheSameHoweverTheyWereSaved) {
    for (const std::string& text :
         {triangle, "\xEF\xBB\xBF" + triangle, "\n \n" + triangle, "+" + triangle, replaced(triangle, '\n', "\r\n"),
          replaced(triangle, '\n', "\r"), replaced(triangle, '\n', " \n\n  "), replaced(triangle, '\n', " "),
          replaced(triangle, ' ', "\t"), replaced(triangle, ' ', "\n"), replaced(triangle, 'e', "E"),
          triangle.substr(0, triangle.size() - 1)})
        EXPECT_EQ(read_vbo(scratch.write("a.vbo", text)), corners) << text;
}

TEST_F(VboFiles, WithAWrongCountSayHowItIsWrong) {
    expect_error(" \n", 1, "the count of floats is missing");
    expect_error("\n3\n", 2, "multiple of 24");
    expect_error("0\n", 1, "positive");
    expect_error("-24\n", 1, "positive");
    expect_error("0.5 0 0", 1, "the count of floats: '0.5' is not a whole number");
    expect_error("24\n" + first_two + "\n\n", 3, "ends after 16 floats, but its count is 24");
    expect_error(triangle + "\n7", 6, "past its count of 24");
    expect_error("2147483640\n1 2 3", 2, "ends after 3 floats");
    expect_error("24000000000000000000000\n1 2 3", 1, "out of range");
}

TEST_F(VboFiles, WithABadNumberNameItAndItsLine) {
    for (const char* line_end : {"\n", "\r\n", "\r"})
        expect_error(replaced(replaced(triangle, '.', ","), '\n', line_end), 4, "'1,5' has a comma");
    expect_error("24\n1 2 x", 2, "'x' is not a number");
    expect_error("24\nnan", 2, "'nan' is not a number");
    expect_error("24\n1e39", 2, "too large for a float");
    expect_error("24\n" + std::string(100'000, 'x'), 2, "xxx...' is not a number");
    expect_error({'\xFF', '\xFE', '2', '\0', '4', '\0'}, 1, "UTF-16");
}

RC_GTEST_PROP(VboText, GivesBackEveryFiniteFloat, ()) {
    const auto bits = rc::gen::suchThat(rc::gen::resize(100, rc::gen::arbitrary<uint32_t>()),
                                        [](uint32_t value) { return std::isfinite(std::bit_cast<float>(value)); });
    std::vector<VboVertex> vertices(3 * *rc::gen::inRange<size_t>(1, 4));
    for (VboVertex& vertex : vertices)
        vertex = std::bit_cast<VboVertex>(*rc::gen::container<std::array<uint32_t, 8>>(bits));
    RC_ASSERT(parse_vbo(format_vbo(vertices)) == vertices);
}

RC_GTEST_PROP(VboText, WhenDamagedEitherIsATriangleOrNamesALine, (char letter, bool cut)) {
    std::string text = triangle;
    const size_t place = *rc::gen::resize(100, rc::gen::inRange<size_t>(0, text.size()));
    text[place] = letter;
    size_t count = 0;
    const std::string message = error_of([&] { count = parse_vbo(cut ? text.substr(0, place) : text).size(); });
    RC_ASSERT(count == 3 || message.starts_with("line "));
}

} // namespace
} // namespace lamina::test
