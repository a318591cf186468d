#pragma once

#include <lamina/measure/results.hpp>
#include <lamina/scene/bounds.hpp>

// Which cells a benchmark has.
namespace lamina {

// What the user asked for. Any list may be empty.
struct CellLists {
    std::vector<std::string> pipelines;
    std::vector<size_t> lights;
    std::vector<double> radii;
    std::vector<ivec2> sizes;
    std::vector<int> overdraws;
    std::vector<int> msaas;

    bool operator==(const CellLists&) const = default;
};

// The pipelines that are compared unless the user names others.
std::vector<std::string> architectures();

// Exactly the combinations of the lists.
std::vector<BenchmarkCell> all_combinations(const std::string& scene, const CellLists& lists);

// One axis is varied at a time, from a middle point that all sweeps share. A list of one value moves that point, and a
// longer one gives the steps of its axis, which is then swept too.
std::vector<BenchmarkCell> standard_sweeps(const std::string& scene, const Bounds& bounds,
                                           const std::vector<Axis>& swept, const CellLists& lists);

} // namespace lamina
