#include <lamina/app/commands.hpp>
#include <lamina/base/error.hpp>
#include <lamina/io/image_file.hpp>
#include <lamina/io/image_output.hpp>
#include <lamina/measure/difference.hpp>

namespace lamina {
namespace {

bool holds_floats(const std::string& file) {
    return extension_of(file) == ".exr" || extension_of(file) == ".hdr";
}

} // namespace

void diff(const Options& options) {
    const std::string& a = options.input;
    const std::string& b = options.second_input;
    const std::string extension = extension_of(options.output);
    if (!options.output.empty() && extension != ".png" && extension != ".jpg" && extension != ".jpeg")
        throw UsageError("{}: the heat map's name must end in .png or .jpg", options.output);
    if (holds_floats(a) != holds_floats(b))
        throw Error("{} and {}: one holds radiance and the other a finished picture; compare two of a kind", a, b);
    const auto compare = [&](auto load) {
        const auto first = load(a);
        const auto second = load(b);
        return at_place(a + " and " + b, [&] { return difference_of(first, second); });
    };
    const Difference difference = holds_floats(a) ? compare(load_float_image) : compare(load_image);
    if (!options.output.empty()) save_image(options.output, difference.heat_map);
    fmt::print("PSNR {:.2f} dB; {}\n", difference.psnr_db, difference.summary());
    if (difference.psnr_db < options.least_db)
        throw Error("{} and {} differ: {:.2f} dB is below {} dB", a, b, difference.psnr_db, options.least_db);
}

} // namespace lamina
