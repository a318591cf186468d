#include <lamina/base/base64.hpp>

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

namespace lamina::test {
namespace {

TEST(Base64, GivesTheExamplesOfRfc4648) {
    EXPECT_EQ(to_base64(""), "");
    EXPECT_EQ(to_base64("f"), "Zg==");
    EXPECT_EQ(to_base64("fo"), "Zm8=");
    EXPECT_EQ(to_base64("foobar"), "Zm9vYmFy");
    EXPECT_EQ(to_base64("\xfb\xff"), "+/8=");
}

TEST(Base64, NeedsNoPaddingAndRefusesOtherCharacters) {
    EXPECT_EQ(from_base64("Zm9v\r\nYg"), "foob");
    for (const char* damaged : {"Zm9v!g==", "Zg==Zg==", "Zm9vY"})
        EXPECT_EQ(from_base64(damaged), std::nullopt) << damaged;
}

RC_GTEST_PROP(Base64, ComesBackAsItWas, (const std::vector<char>& bytes)) {
    const std::string text(bytes.begin(), bytes.end());
    RC_ASSERT(from_base64(to_base64(text)).value() == text);
}

} // namespace
} // namespace lamina::test
