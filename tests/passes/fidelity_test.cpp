#include "support/program.hpp"

#include <lamina/base/text.hpp>

namespace lamina::test {
namespace {

// The whole benchmark takes minutes, so this is one model of each kind: matt, rough metal, and a glowing map on the
// second UVs.
TEST(Fidelity, ThreeModelsAreCloserToThePathTracerThanFilamentIs) {
    SKIP_WITHOUT(shared_data("reference/scenarios.json"));
    const Scratch scratch;
    const Outcome outcome = Child(scratch, {Path(LAMINA_BUILD) / "lamina-fidelity", shared_data(""), "Duck",
                                            "BoxInterleaved", "MultiUVTest"})
                                .wait();
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    const std::vector<std::string> lines = split(outcome.out, '\n');
    for (size_t row = 2; row < 5; ++row) {
        const std::vector<std::string> cells = split(lines.at(row), '|');
        EXPECT_LT(parse_number(trim(cells.at(2))), 0.85 * parse_number(trim(cells.at(3)))) << lines[row];
    }
}

} // namespace
} // namespace lamina::test
