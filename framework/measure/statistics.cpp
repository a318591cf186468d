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

} // namespace lamina
