#pragma once

#include <memory>

namespace lamina::gl {

// Marks the commands so far, and hands them to the driver.
class Fence {
public:
    Fence();

    // Until the GPU has finished those commands. Later ones may still be under way.
    void wait() const;

private:
    std::unique_ptr<void, void (*)(void*)> sync_;
};

} // namespace lamina::gl
