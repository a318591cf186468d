#pragma once

#include <utility>

namespace lamina::gl {

// Owns one OpenGL name. Every wrapper is one, which makes it move-only.
class Object {
public:
    using Destroy = void (*)(unsigned id);

    Object(unsigned id, Destroy destroy) : id_(id), destroy_(destroy) {}
    Object(Object&& other) noexcept : id_(std::exchange(other.id_, 0)), destroy_(other.destroy_) {}
    Object& operator=(Object&& other) noexcept {
        std::swap(id_, other.id_);
        std::swap(destroy_, other.destroy_);
        return *this;
    }
    ~Object() {
        if (id_ != 0) destroy_(id_);
    }

    unsigned id() const { return id_; }

private:
    unsigned id_;
    Destroy destroy_;
};

} // namespace lamina::gl
