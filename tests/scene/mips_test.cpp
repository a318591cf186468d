#include <lamina/scene/mips.hpp>

#include <gtest/gtest.h>

namespace lamina::test {
namespace {

TEST(Mips, HalveDownToOnePixelAndAverageSrgbInLinearLight) {
    Image stripes{{8, 2}, {}};
    for (int i = 0; i < 16; ++i)
        stripes.pixels.emplace_back(i % 2 * 255, 3, 255, i % 2 * 200);
    const std::vector<Image> mips = mips_of(stripes, true);
    ASSERT_EQ(mips.size(), 3);
    EXPECT_EQ(mips[0].size, ivec2(4, 1));
    EXPECT_NEAR(mips[2].at(0, 0).r, 187.5, 0.5); // half of white
    EXPECT_EQ(mips[2].at(0, 0).g, 3);
    EXPECT_EQ(mips_of(stripes, false)[2].at(0, 0), glm::u8vec4(128, 3, 255, 100));
}

} // namespace
} // namespace lamina::test
