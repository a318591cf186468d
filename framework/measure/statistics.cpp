#include <lamina/base/error.hpp>
#include <lamina/measure/statistics.hpp>

#include <algorithm>

namespace lamina {

double percentile(std::vector<double> values, double share) {
    if (values.empty()) throw Error("there is no percentile of no values");
    std::ranges::sort(values);
    const double place = share * static_cast<double>(values.size() - 1);
    return glm::mix(values[static_cast<size_t>(place)], values[static_cast<size_t>(std::ceil(place))],
                    glm::fract(place));
}

double psnr(const Image& a, const Image& b) {
    if (a.size != b.size)
        throw Error("pictures of {}x{} and {}x{} cannot be compared", a.size.x, a.size.y, b.size.x, b.size.y);
    double sum = 0;
    for (size_t i = 0; i < a.pixels.size(); ++i) {
        const dvec3 difference = (dvec3(a.pixels[i]) - dvec3(b.pixels[i])) / 255.0;
        sum += dot(difference, difference);
    }
    return sum == 0 ? identical_db
                    : std::min(10 * std::log10(3 * static_cast<double>(a.pixels.size()) / sum), identical_db);
}

} // namespace lamina
