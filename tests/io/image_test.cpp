#include "samples.hpp"
#include "support/rendering.hpp"

#include <rapidcheck/gtest.h>

namespace lamina::test {
namespace {

using namespace std::literals;

// What the files ramp.* hold, in three columns and two rows.
ivec4 ramp(int pixel) {
    return {40 * pixel, 200 - 30 * pixel, 7, 255 - 10 * pixel};
}

TEST(Images, OfOddWidthComeOutUnskewedInEveryFormat) {
    for (const std::string format : {"png", "webp", "tga", "bmp", "gif", "jpg", "cmyk.jpg"}) {
        const Image image = load_image(seed("image/ramp." + format));
        ASSERT_EQ(image.size, ivec2(3, 2)) << format;
        const bool has_alpha = format == "png" || format == "webp" || format == "tga";
        for (int i = 0; const glm::u8vec4 pixel : image.pixels) {
            EXPECT_THAT(pixel, IsNear(ramp(i), format.ends_with("jpg") ? 4 : 0)) << format;
            EXPECT_EQ(pixel.a, has_alpha ? ramp(i).a : 255) << format;
            ++i;
        }
    }
}

TEST(Images, InPpmAreScaledByTheirWhite) {
    EXPECT_EQ(decode_image("P3\r\n# text\r\n1 1 15\r\n0 5 15\r\n").at(0, 0), glm::u8vec4(0, 85, 255, 255));
    EXPECT_EQ(decode_image("P6 1 1 65535\n\x80\x80\xFF\xFF\0\0"sv).at(0, 0), glm::u8vec4(128, 255, 0, 255));
    EXPECT_EQ(decode_image("P5 1 1 255\n\n").at(0, 0), glm::u8vec4(10, 10, 10, 255));
    EXPECT_EQ(load_height_image(seed("image/wide.pgm")).at(1, 0), glm::u8vec4('c', 'd', 0, 255));
}

TEST(Images, OfFloatsServeAsColoursOrAsData) {
    const Scratch scratch;
    save_exr(scratch / "a.exr", {{1, 1}, {{0.2159f, 7, -1, 1}}});
    EXPECT_EQ(load_image(scratch / "a.exr").at(0, 0), glm::u8vec4(128, 255, 0, 255));
    EXPECT_EQ(decode_image(read_file(scratch / "a.exr"), false).at(0, 0), glm::u8vec4(55, 255, 0, 255));
    EXPECT_EQ(decode_image(read_file(seed("image/flat.hdr")), false).at(0, 0).r, 'a'); // 97 / 256
}

TEST(Images, CutAnywhereAreRefusedOrStillWhole) {
    for (const auto& entry : std::filesystem::directory_iterator(seed("image"))) {
        const std::string bytes = read_file(entry.path());
        const Image whole = decode_image(bytes);
        for (size_t size = 0; size < bytes.size(); ++size) { // a footer may go without harm
            Image part;
            const bool refused = error_of([&] { part = decode_image(bytes.substr(0, size)); }) != error_of([] {});
            EXPECT_TRUE(refused || part.pixels == whole.pixels) << entry.path() << " cut to " << size;
        }
    }
}

TEST(Images, ThatClaimAnImpossibleSizeAreRefused) {
    EXPECT_THAT(error_of([] { decode_image("P6 65537 1 255\n"); }), HasSubstr("past the limit"));
    EXPECT_THAT(error_of([] { decode_image("P6 16385 16384 255\n"); }), HasSubstr("past the limit"));
    EXPECT_THAT(error_of([] { decode_image("P6 16000 16000 255\nabc"); }), HasSubstr("cut short"));
    std::string tga = read_file(seed("image/ramp.tga"));
    tga.replace(12, 4, bytes_of(uint16_t{16000}, uint16_t{16000}));
    EXPECT_THAT(error_of([&] { decode_image(tga); }), HasSubstr("cut short"));
}

// stb_image ends the header at a line that starts with a zero, and then hangs on what it takes for pixels.
TEST(Images, InHdrWithAZeroInTheirHeaderAreReadByTheirEmptyLine) {
    const std::string odd = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\0\n-Y 9 +X 8\n\2\2\0\10"s;
    EXPECT_THAT(error_of([&] { decode_image(odd); }), HasSubstr("cut short"));
    EXPECT_EQ(decode_image(odd + "\n\n-Y 1 +X 1\nabc\x80", false).at(0, 0), glm::u8vec4('a', 'b', 'c', 255));
}

// The fuzzer made this one, on which stb_image crashes.
TEST(Images, InJpegWithDamagedTablesAreRefused) {
    const std::string bytes = read_file(Path(LAMINA_SOURCE) / "tests/io/damaged/huffman.jpg");
    for (const std::string padding : {"", "\xFF"})
        EXPECT_THAT(error_of([&] { decode_image(padding + bytes); }), HasSubstr("the image is"));
}

RC_GTEST_PROP(Images, WithAnyByteChangedAreRefusedOrFillTheirSize, ()) {
    const std::string name =
        *rc::gen::element<std::string>("ramp.png", "ramp.jpg", "ramp.bmp", "ramp.tga", "runs.hdr", "text.ppm");
    std::string bytes = read_file(seed("image/" + name));
    bytes[*rc::gen::resize(100, rc::gen::inRange<size_t>(0, bytes.size()))] = *rc::gen::arbitrary<char>();
    Image image;
    error_of([&] { image = decode_image(bytes); });
    RC_ASSERT(image.pixels.size() == area(image.size));
}

// A name has whether it is interlaced as its fourth letter, and then its colour type: 0 and 4 are grey.
TEST(Images, OfPngSuiteAllLoadAsTextures) {
    const Path folder = shared_data("pngsuite");
    SKIP_WITHOUT(folder);
    const Scratch scratch;
    std::vector<std::string> names;
    std::string obj = "mtllib all.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\n";
    std::string mtl;
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        if (entry.path().extension() != ".png") continue;
        std::string name = names.emplace_back(entry.path().filename());
        obj += fmt::format("usemtl {}\nf 1 2 3\n", name);
        mtl += fmt::format("newmtl {}\nmap_Kd {}\n", name, entry.path().string());
        const Image image = load_image(entry.path());
        const auto is_grey = [](glm::u8vec4 pixel) { return pixel.r == pixel.g && pixel.g == pixel.b; };
        EXPECT_TRUE((name[4] != '0' && name[4] != '4') || std::ranges::all_of(image.pixels, is_grey)) << name;
        name[3] = 'n';
        EXPECT_TRUE(!name.starts_with("bas") || image.pixels == load_image(folder / name).pixels) << entry.path();
    }
    scratch.write("all.mtl", mtl);
    EXPECT_EQ(log_of([&] { EXPECT_EQ(load_model(scratch.write("all.obj", obj)).images.size(), names.size()); }), "");
}

// Three pixels of one line, in each of PNG's colour types. Its data is stored without compression.
std::string png(char depth, char type, const std::string& line, const std::string& palette = "") {
    const auto chunk = [](const char* name, const std::string& data) { // stb_image skips the checksums
        return "\0\0\0"s + char(data.size()) + name + data + "????";
    };
    const auto size = static_cast<uint16_t>(line.size() + 1);
    return "\x89PNG\r\n\x1a\n" + chunk("IHDR", "\0\0\0\3\0\0\0\1"s + depth + type + "\0\0\0"s) +
           (palette.empty() ? "" : chunk("PLTE", palette)) +
           chunk("IDAT", "\x78\x01\x01" + bytes_of(size, uint16_t(~size)) + '\0' + line + "????") + chunk("IEND", "");
}

using LargeTextures = WithContext;

TEST_F(LargeTextures, AreScaledDownToTheDriversLimitWithAWarning) {
    const auto half = static_cast<size_t>(max_image_side / 2);
    Material material{.shading = Shading::unlit, .base_color = vec4(1)};
    material.base_color_map.image = 0;
    Scene scene = seen_from_above(material);
    scene.add(
        decode_image(fmt::format("P5 {} 1 255\n", 2 * half) + std::string(half, '\0') + std::string(half, '\xFF')));
    FloatImage image;
    EXPECT_THAT(log_of([&] { image = floats(scene, load_pipeline("forward"), {16, 16}); }), HasSubstr("scaled down"));
    expected_problems = 1;
    EXPECT_THAT(image.at(4, 8), IsNear(vec3(0), 0.01));
    EXPECT_THAT(image.at(12, 8), IsNear(vec3(1), 0.01));
}

using PngTextures = WithContext;

TEST_F(PngTextures, OfEveryColourTypeShowTheirColours) {
    const std::vector<std::pair<std::string, vec3>> files{{png(8, 0, "\0\0\xFF"s), {1, 1, 1}},
                                                          {png(8, 4, "\0\xFF\0\xFF\xFF\xFF"s), {1, 1, 1}},
                                                          {png(16, 0, "\0\0\0\xFF\xFF\0"s), {1, 1, 1}},
                                                          {png(8, 2, "\0\0\0\0\0\0\0\xFF\0"s), {0, 1, 0}},
                                                          {png(1, 3, "\x20", "\0\0\0\0\0\xFF"s), {0, 0, 1}}};
    for (const auto& [bytes, right] : files) {
        Material material{.shading = Shading::unlit, .base_color = vec4(1)};
        material.base_color_map.image = 0;
        Scene scene = seen_from_above(material);
        scene.add(decode_image(bytes));
        const FloatImage image = floats(scene, load_pipeline("forward"), {3, 3});
        EXPECT_THAT(image.at(1, 1), IsNear(vec3(0), 0.01));
        EXPECT_THAT(image.at(2, 1), IsNear(right, 0.01));
    }
}

} // namespace
} // namespace lamina::test
