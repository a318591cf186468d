#include <lamina/scene/track.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

// The formulas are those of the glTF 2.0 specification's appendix C.
namespace lamina {
namespace {

using Numbers = std::span<const float>;

// The weights of two unit quaternions whose sum lies `t` of the way along the shorter arc between them.
std::pair<double, double> spherical_weights(Numbers from, Numbers to, double t) {
    const double cosine = std::inner_product(from.begin(), from.end(), to.begin(), 0.0);
    const double side = cosine < 0 ? -1 : 1;
    const double angle = std::acos(std::min(std::abs(cosine), 1.0));
    if (angle < 1e-4) return {1 - t, side * t};
    return {std::sin((1 - t) * angle) / std::sin(angle), side * std::sin(t * angle) / std::sin(angle)};
}

} // namespace

std::vector<double> Track::at(double time) const {
    const bool cubic = interpolation == Interpolation::cubic;
    const auto part = [&](size_t index) { return Numbers(values).subspan(index * width(), width()); };
    const auto value = [&](size_t key) { return part(cubic ? 3 * key + 1 : key); };

    // Compared as floats, so that 0.1 s reaches the key that a file stores for it.
    const auto next = static_cast<size_t>(std::ranges::upper_bound(times, static_cast<float>(time)) - times.begin());
    const size_t last = next > 0 ? next - 1 : 0;
    if (next == 0 || next == times.size() || interpolation == Interpolation::step)
        return {value(last).begin(), value(last).end()};

    std::vector<double> sum(width());
    const auto add = [&](Numbers numbers, double weight) {
        for (size_t i = 0; i < sum.size(); ++i)
            sum[i] += weight * numbers[i];
    };
    const double seconds = double(times[next]) - times[last];
    const double t = std::clamp((time - times[last]) / seconds, 0.0, 1.0);
    if (cubic) {
        add(value(last), (2 * t - 3) * t * t + 1);
        add(part(3 * last + 2), seconds * t * (t - 1) * (t - 1));
        add(value(next), (3 - 2 * t) * t * t);
        add(part(3 * next), seconds * t * t * (t - 1));
    } else {
        const auto [from, to] = is_rotation ? spherical_weights(value(last), value(next), t) : std::pair(1 - t, t);
        add(value(last), from);
        add(value(next), to);
    }
    return sum;
}

} // namespace lamina
