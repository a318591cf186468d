#include "support/program.hpp"
#include "support/rendering.hpp"

#include <lamina/platform/device.hpp>

#include <EGL/egl.h>

namespace lamina::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::Pair;
using Kind = Device::Kind;

// In EGL's order, which doesn't start with the GPU that has the screen.
const std::vector<Device> laptop{{Kind::nvidia, "0000:01:00.0", "10de:28e0", false, "NVIDIA GeForce RTX 4060"},
                                 {Kind::mesa, "0000:00:02.0", "8086:9a49", true, "Mesa Intel(R) Xe Graphics"},
                                 {Kind::mesa, "0000:0a:00.0", "1002:73ff", false, "AMD Radeon RX 6600"},
                                 {Kind::software, "", "", false, "llvmpipe (LLVM 15.0.6, 256 bits)"}};

TEST(Devices, ThePrimaryGpuComesFirstAsForAWindowAndSoftwareLast) {
    EXPECT_THAT(by_preference(laptop, {}), ElementsAre(1, 0, 2, 3));
}

TEST(Devices, TheOffloadVariablesAreHonoured) {
    EXPECT_THAT(by_preference(laptop, {.nvidia = true}), ElementsAre(0, 1, 2, 3));
    EXPECT_THAT(by_preference(laptop, {.software = true, .dri_prime = "1"}), ElementsAre(3, 1, 0, 2));
    EXPECT_EQ(by_preference(laptop, {.dri_prime = "1"}).front(), 0);
    for (const char* prime : {"2", "2!", "pci-0000_0a_00_0", "1002:73ff"})
        EXPECT_THAT(by_preference(laptop, {.dri_prime = prime}), ElementsAre(2, 1, 0, 3)) << prime;
    EXPECT_THAT(log_of([] { EXPECT_EQ(by_preference(laptop, {.dri_prime = "3"}).front(), 1); }),
                HasSubstr("DRI_PRIME is 3, but there is no such GPU"));
}

TEST(Devices, AreFoundByNumberOrName) {
    EXPECT_EQ(find_device(laptop, "2"), 2);
    EXPECT_EQ(find_device(laptop, " INTEL "), 1);
    EXPECT_EQ(find_device(laptop, "4060"), 0);
    EXPECT_THAT(error_of([] { find_device(laptop, "6"); }), AllOf(HasSubstr("none"), HasSubstr("2: AMD Radeon")));
    EXPECT_THAT(error_of([] { find_device(laptop, "x"); }), HasSubstr("several"));
}

TEST(Devices, AWindowIsSentToTheSameOne) {
    EXPECT_THAT(offload_variables(laptop[0]), AllOf(Contains(Pair("__NV_PRIME_RENDER_OFFLOAD", "1")),
                                                    Contains(Pair("__GLX_VENDOR_LIBRARY_NAME", "nvidia"))));
    EXPECT_THAT(offload_variables(laptop[2]), AllOf(Contains(Pair("DRI_PRIME", "pci-0000_0a_00_0")),
                                                    Contains(Pair("__NV_PRIME_RENDER_OFFLOAD", ""))));
    EXPECT_THAT(offload_variables(laptop[3]), Contains(Pair("LIBGL_ALWAYS_SOFTWARE", "1")));
}

TEST(Devices, AFallBackToSoftwareSaysSoUnlessItWasAskedFor) {
    const Scratch scratch;
    const Outcome plain = run_lamina(scratch, "info --strict", {"-u", "LIBGL_ALWAYS_SOFTWARE", "-u", "GALLIUM_DRIVER"});
    EXPECT_EQ(plain.status, 0);
    EXPECT_THAT(plain.out, HasSubstr("device 0: "));
    EXPECT_EQ(plain.fell_back_to_software, plain.out.find("profile:   software") != std::string::npos);
    EXPECT_FALSE(run_lamina(scratch, "info", {"LIBGL_ALWAYS_SOFTWARE=1"}).fell_back_to_software);
    EXPECT_FALSE(run_lamina(scratch, "info --device 0").fell_back_to_software);
    EXPECT_EQ(run_lamina(scratch, "info --device 99").status, 2);
}

TEST(Profiles, DecideThePictureAndTravelInIt) {
    const Scratch scratch;
    for (const std::string profile : {"gpu", "software"})
        run_lamina(scratch, fmt::format("render normal-mapping --size 96x54 --profile {0} -o {0}.png", profile));
    EXPECT_LT(psnr(load_image(scratch / "gpu.png"), load_image(scratch / "software.png")), identical_db);
    for (const std::string file : {"gpu.png", "software.png"}) {
        run_lamina(scratch, "render -o again.png " + file);
        EXPECT_EQ(psnr(load_image(scratch / "again.png"), load_image(scratch / file)), identical_db) << file;
    }
}

TEST(Contexts, HaveSynchronousDebugOutputOnlyWhenStrict) {
    constexpr unsigned debug_output_synchronous = 0x8242;
    for (const bool strict : {false, true}) {
        const HeadlessContext context({.strict = strict});
        const auto is_enabled = reinterpret_cast<unsigned char (*)(unsigned)>(eglGetProcAddress("glIsEnabled"));
        EXPECT_EQ(is_enabled(debug_output_synchronous) != 0, strict);
    }
}

} // namespace
} // namespace lamina::test
