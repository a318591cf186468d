#include <lamina/measure/suite.hpp>
#include <lamina/render/renderer.hpp>
#include <lamina/scene/staging.hpp>

#include <algorithm>

namespace lamina {
namespace {

constexpr size_t middle_lights = 64;

// The values of one axis, each set in `around`.
std::vector<Conditions> listed_steps(const Conditions& around, Axis axis, const CellLists& lists) {
    std::vector<Conditions> steps;
    const auto add = [&](Axis of, const auto& values, auto member) {
        for (size_t i = 0; of == axis && i < values.size(); ++i)
            steps.emplace_back(around).*member = values[i];
    };
    add(Axis::lights, lists.lights, &Conditions::lights);
    add(Axis::radius, lists.radii, &Conditions::radius);
    add(Axis::size, lists.sizes, &Conditions::size);
    add(Axis::overdraw, lists.overdraws, &Conditions::overdraw);
    add(Axis::msaa, lists.msaas, &Conditions::msaa);
    return steps;
}

CellLists standard_steps(const Conditions& middle) {
    return {.lights = {0, 16, 64, 256, 1024, 4096},
            .radii = {middle.radius / 2, middle.radius, middle.radius * 2, middle.radius * 4},
            .sizes = {max(middle.size / 2, 1), middle.size, min(middle.size * 3 / 2, max_output_side)},
            .overdraws = {1, 2, 4, 8},
            .msaas = {1, 4}};
}

// The textbook methods run where they show what the others improve on.
std::vector<std::string> textbook_pipelines(Axis axis) {
    if (axis == Axis::lights) return {"forward-naive", "deferred-naive", "deferred-volumes"};
    if (axis == Axis::radius) return {"deferred-volumes"};
    if (axis == Axis::overdraw) return {"forward-naive"};
    return {};
}

void add_runs(std::vector<BenchmarkCell>& cells, const Conditions& at, const std::vector<std::string>& pipelines) {
    auto cell = std::ranges::find(cells, at, &BenchmarkCell::at);
    if (cell == cells.end()) cell = cells.insert(cell, {at});
    for (const std::string& pipeline : pipelines)
        if (cell->find(pipeline) == nullptr) cell->runs.push_back({pipeline});
}

std::vector<std::string> contestants(const CellLists& lists) {
    return lists.pipelines.empty() ? architectures() : lists.pipelines;
}

} // namespace

std::vector<std::string> architectures() {
    return {"forward", "deferred", "visibility"};
}

std::vector<BenchmarkCell> all_combinations(const std::string& scene, const CellLists& lists) {
    std::vector<Conditions> points{{scene}};
    // Overdraw changes least often, since it loads the scene anew.
    for (const Axis axis : {Axis::overdraw, Axis::msaa, Axis::size, Axis::radius, Axis::lights}) {
        std::vector<Conditions> finer;
        for (const Conditions& point : points)
            std::ranges::copy(listed_steps(point, axis, lists), std::back_inserter(finer));
        if (!finer.empty()) points = std::move(finer);
    }
    std::vector<BenchmarkCell> cells;
    for (const Conditions& point : points)
        add_runs(cells, point, contestants(lists));
    return cells;
}

std::vector<BenchmarkCell> standard_sweeps(const std::string& scene, const Bounds& bounds,
                                           const std::vector<Axis>& swept, const CellLists& lists) {
    Conditions middle{scene, middle_lights, to_two_digits(usual_lamp_range(bounds))};
    for (const Axis axis : all_axes)
        if (const std::vector<Conditions> steps = listed_steps(middle, axis, lists); steps.size() == 1)
            middle = steps.front();

    std::vector<BenchmarkCell> cells;
    for (const Axis axis : all_axes) {
        std::vector<Conditions> steps = listed_steps(middle, axis, lists);
        if (steps.size() < 2 && std::ranges::count(swept, axis) == 0) continue;
        if (steps.size() < 2) steps = listed_steps(middle, axis, standard_steps(middle));
        for (const Conditions& step : steps) {
            add_runs(cells, step, contestants(lists));
            if (lists.pipelines.empty()) add_runs(cells, step, textbook_pipelines(axis));
        }
    }
    std::ranges::stable_sort(cells, {}, [](const BenchmarkCell& cell) { return cell.at.overdraw; });
    return cells;
}

} // namespace lamina
