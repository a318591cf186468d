#pragma once

#include <lamina/measure/findings.hpp>

#include <span>

// A benchmark's result for people and for programs. docs/benchmark.md has the formats.
namespace lamina {

// A table for each sweep, and then what they come to, in sentences.
std::string report_as_text(const BenchmarkResult& result, bool with_passes);

std::string report_as_json(const BenchmarkResult& result);
std::string report_as_csv(const BenchmarkResult& result);

// One page that needs no other file.
std::string report_as_html(const BenchmarkResult& result);

// The passes of all runs, each after those that come before it in any of them.
std::vector<std::string> passes_of(std::span<const BenchmarkCell> cells);

// "set-up" for the renderer's own work.
std::string pass_title(const std::string& pass);

// A sweep's figures as text. The first row has the headings, and that of a skipped run ends early, with the reason.
std::vector<std::vector<std::string>> table_of(const Sweep& sweep);

} // namespace lamina
