#pragma once

#include <cstddef>
#include <functional>

namespace lamina {

// Calls `work(i)` for every i below `count`, on all cores. An exception reaches the caller.
void parallel_for(size_t count, const std::function<void(size_t)>& work);

} // namespace lamina
