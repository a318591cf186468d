#pragma once

#include <lamina/app/options.hpp>

// Each throws an Error if it fails.
namespace lamina {

void list_demos(const Options& options);
void list_passes(const Options& options);
void show_info(const Options& options);
void view(const Options& options);
void render(const Options& options);
void bench(const Options& options);
void show_graph(const Options& options);
void study(const Options& options);
void diff(const Options& options);
void start_new(const Options& options);

} // namespace lamina
