#include <lamina/base/text.hpp>
#include <lamina/measure/results.hpp>

#include <algorithm>

namespace lamina {

std::string name_of(Axis axis) {
    constexpr std::array<const char*, all_axes.size()> names{"lights", "radius", "size", "overdraw", "msaa"};
    return names[static_cast<size_t>(axis)];
}

double Conditions::along(Axis axis) const {
    const std::array<double, all_axes.size()> values{static_cast<double>(lights), radius,
                                                     static_cast<double>(area(size)), static_cast<double>(overdraw),
                                                     static_cast<double>(msaa)};
    return values[static_cast<size_t>(axis)];
}

Conditions Conditions::with(Axis axis, const Conditions& other) const {
    const auto source = [&](Axis of) -> const Conditions& { return of == axis ? other : *this; };
    return {scene,
            source(Axis::lights).lights,
            source(Axis::radius).radius,
            source(Axis::size).size,
            source(Axis::overdraw).overdraw,
            source(Axis::msaa).msaa};
}

std::string Conditions::value_text(Axis axis) const {
    if (axis == Axis::size) return fmt::format("{}x{}", size.x, size.y);
    return axis == Axis::lights ? with_commas(lights) : fmt::format("{:g}", along(axis));
}

std::string Conditions::text(std::optional<Axis> left_out) const {
    std::vector<std::string> parts{scene};
    const auto add = [&](Axis axis, bool matters, std::string_view before, std::string_view after) {
        if (matters && axis != left_out) parts.push_back(fmt::format("{}{}{}", before, value_text(axis), after));
    };
    add(Axis::lights, true, "", lights == 1 ? " added light" : " added lights");
    add(Axis::radius, radius > 0, "light radius ", "");
    add(Axis::size, true, "", "");
    add(Axis::overdraw, overdraw > 1, "overdraw ", "");
    add(Axis::msaa, msaa > 1, "", " samples a pixel");
    return join(parts);
}

std::string BenchmarkRun::why_skipped() const {
    if (skip == Skip::no_multisampling) return "it has no multisampling";
    return fmt::format("over the budget, at about {:g} ms a frame or more", to_two_digits(expected_ms));
}

Processor slower_processor(const BenchmarkRun& run) {
    constexpr double noticeable_wait = 1.1;
    const double cpu_ms = median(run.cpu_ms);
    const bool waits =
        run.gpu_ms.empty() ? median(run.frame_ms) > noticeable_wait * cpu_ms : median(run.gpu_ms) > cpu_ms;
    return waits ? Processor::gpu : Processor::cpu;
}

bool BenchmarkCell::has_gpu_times() const {
    return reference() != nullptr && !reference()->gpu_ms.empty();
}

const BenchmarkRun* BenchmarkCell::find(const std::string& pipeline) const {
    const auto found = std::ranges::find(runs, pipeline, &BenchmarkRun::pipeline);
    return found == runs.end() ? nullptr : &*found;
}

const BenchmarkRun* BenchmarkCell::reference() const {
    const auto found = std::ranges::find_if(runs, &BenchmarkRun::is_timed);
    return found == runs.end() ? nullptr : &*found;
}

std::string with_commas(size_t number) {
    return number < 1000 ? std::to_string(number) : fmt::format("{},{:03}", with_commas(number / 1000), number % 1000);
}

std::string ms_text(double ms) {
    return fmt::format("{:.{}f}", ms, (ms < 1000) + (ms < 10) + (ms < 1));
}

double to_two_digits(double value) {
    return parse_number(fmt::format("{:.1e}", value));
}

} // namespace lamina
