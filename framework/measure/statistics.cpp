#include <lamina/base/error.hpp>
#include <lamina/measure/statistics.hpp>

#include <algorithm>
#include <limits>

namespace lamina {
namespace {

constexpr double tail = 0.025; // the chance of missing on one side

// The largest r for which, but for the tail, at least r of `count` values lie below the true percentile. How many do
// is binomial.
size_t surely_below(size_t count, double share) {
    const auto n = static_cast<double>(count);
    double log_chance = n * std::log1p(-share); // of exactly `rank` values below it
    double fewer = 0;
    size_t rank = 0;
    for (; rank < count; ++rank) {
        fewer += std::exp(log_chance);
        if (fewer > tail) break;
        const auto k = static_cast<double>(rank);
        log_chance += std::log((n - k) / (k + 1) * share / (1 - share));
    }
    return rank;
}

} // namespace

double percentile(std::vector<double> values, double share) {
    if (values.empty()) throw Error("there is no percentile of no values");
    std::ranges::sort(values);
    const double place = share * static_cast<double>(values.size() - 1);
    return glm::mix(values[static_cast<size_t>(place)], values[static_cast<size_t>(std::ceil(place))],
                    glm::fract(place));
}

Estimate estimate(std::vector<double> values, double share) {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    std::ranges::sort(values);
    const size_t below = surely_below(values.size(), share);
    const size_t above = surely_below(values.size(), 1 - share);
    return {percentile(values, share), below > 0 ? values[below - 1] : -infinity,
            above > 0 ? values[values.size() - above] : infinity};
}

} // namespace lamina
