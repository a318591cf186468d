#pragma once

#include <lamina/measure/benchmark.hpp>

namespace lamina {

// A table for each size and count of lights, which ends by saying which pipeline is faster.
std::string report_as_text(const BenchmarkResult& result);

// docs/performance.md has the format.
std::string report_as_json(const BenchmarkResult& result);

} // namespace lamina
