#include <lamina/measure/plot.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace lamina {
namespace {

constexpr double widest_linear_range = 8; // slowest over fastest
constexpr double x_margin = 0.04;
constexpr size_t most_crossovers = 2; // more would hide the lines

// The steps stand evenly, whatever their values. Between two, the scale is logarithmic unless one is 0.
double x_of_step(double step, const Sweep& sweep) {
    const auto last = static_cast<double>(sweep.cells.size() - 1);
    return last == 0 ? 0.5 : glm::mix(x_margin, 1 - x_margin, step / last);
}

double x_of_amount(double amount, const Sweep& sweep) {
    const auto value = [&](size_t step) { return sweep.cells[step]->at.along(sweep.axis); };
    size_t step = 0;
    while (step + 2 < sweep.cells.size() && value(step + 1) < amount)
        ++step;
    const double low = value(step);
    const double high = value(step + 1);
    const double share = low > 0 && high > low ? std::log(amount / low) / std::log(high / low) : amount / high;
    return x_of_step(static_cast<double>(step) + share, sweep);
}

// The nth of ... 0.5, 1, 2, 5, 10, 20 ..., where the 0th is 1.
double round_number(int n) {
    const int decade = static_cast<int>(std::floor(n / 3.0));
    return std::array{1, 2, 5}[static_cast<size_t>(n - 3 * decade)] * std::pow(10.0, decade);
}

int first_round_number_from(double value) {
    int n = 3 * static_cast<int>(std::floor(std::log10(value)));
    while (round_number(n) < value)
        ++n;
    return n;
}

// Round times that enclose the two.
std::vector<double> tick_times(double least, double most, bool logarithmic) {
    std::vector<double> ticks;
    if (logarithmic) {
        for (int n = first_round_number_from(least) - 1; n <= first_round_number_from(most); ++n)
            ticks.push_back(round_number(n));
        return ticks;
    }
    const double step = round_number(first_round_number_from(most / 6));
    while (ticks.empty() || ticks.back() < most)
        ticks.push_back(step * static_cast<double>(ticks.size()));
    return ticks;
}

// With times in ms for `y`.
Plot::Line line_of(const Sweep& sweep, const std::string& pipeline) {
    Plot::Line line{pipeline};
    for (double step = 0; const BenchmarkCell* cell : sweep.cells) {
        const double x = x_of_step(step++, sweep);
        if (!cell->find(pipeline)->is_timed()) continue;
        Estimate ms = cell->find(pipeline)->median_cost_ms();
        if (std::isinf(ms.high)) ms.low = ms.high = ms.value;
        line.points.push_back({x, ms, fmt::format("{}: {} ms", pipeline, ms_text(ms.value))});
    }
    return line;
}

} // namespace

Plot plot_of(const Sweep& sweep) {
    Plot plot{.is_of_gpu_time = sweep.has_gpu_times()};
    for (double step = 0; const BenchmarkCell* cell : sweep.cells)
        plot.x_ticks.push_back({x_of_step(step++, sweep), cell->at.value_text(sweep.axis)});
    for (const Finding& finding : sweep.findings())
        if (finding.crossover && plot.crossovers.size() < most_crossovers)
            plot.crossovers.push_back(
                {x_of_amount(*finding.crossover, sweep), finding.faster + " overtakes " + finding.slower});

    std::vector<double> times;
    for (const std::string& pipeline : sweep.pipelines)
        for (const Plot::Point& point : plot.lines.emplace_back(line_of(sweep, pipeline)).points)
            times.insert(times.end(), {point.y.low, point.y.high});
    if (times.empty()) return plot;
    const auto [least, most] = std::ranges::minmax(times);
    plot.is_logarithmic = most > widest_linear_range * least;
    const std::vector<double> ticks = tick_times(least, most, plot.is_logarithmic);
    const auto y_of = [&](double ms) {
        return plot.is_logarithmic ? std::log(ms / ticks.front()) / std::log(ticks.back() / ticks.front())
                                   : ms / ticks.back();
    };
    for (const double ms : ticks)
        plot.y_ticks.push_back({y_of(ms), fmt::format("{:g}", ms)});
    for (Plot::Line& line : plot.lines)
        for (Plot::Point& point : line.points)
            point.y = {y_of(point.y.value), y_of(point.y.low), y_of(point.y.high)};
    return plot;
}

ivec3 series_color(size_t number) {
    constexpr std::array<ivec3, 12> colors{{{250, 173, 66},
                                            {86, 180, 233},
                                            {70, 205, 150},
                                            {240, 110, 90},
                                            {170, 150, 245},
                                            {225, 140, 190},
                                            {225, 220, 110},
                                            {70, 120, 200},
                                            {175, 130, 95},
                                            {150, 215, 215},
                                            {125, 160, 80},
                                            {160, 162, 172}}};
    return colors[number % colors.size()];
}

} // namespace lamina
