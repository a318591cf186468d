#include <lamina/base/parallel.hpp>

#include <tbb/parallel_for.h>

namespace lamina {

void parallel_for(size_t count, const std::function<void(size_t)>& work) {
    tbb::parallel_for(size_t{0}, count, work);
}

} // namespace lamina
