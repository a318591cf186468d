#pragma once

#include <lamina/gl/object.hpp>

#include <cstddef>
#include <span>
#include <vector>

namespace lamina::gl {

// Bytes on the GPU: vertices, indices, draw commands, or data for shaders.
class Buffer : public Object {
public:
    Buffer();

    // Holds a copy of any array, vector or span, for data that stays as it is.
    template <class Items>
    requires requires(const Items& items) { std::span(items); }
    explicit Buffer(const Items& items) : Buffer() { store(std::as_bytes(std::span(items)), false); }

    // Takes new contents of any size. Draws that are under way keep the old ones, so it doesn't wait for them.
    template <class Items>
    void replace(const Items& items) {
        store(std::as_bytes(std::span(items)), true);
    }

    // Replaces some of the items that it holds, from number `first` on.
    template <class Item>
    void overwrite(size_t first, const std::vector<Item>& items) {
        store_at(first * sizeof(Item), std::as_bytes(std::span(items)));
    }

    template <class Item>
    std::vector<Item> read() const {
        std::vector<Item> items(size_ / sizeof(Item));
        read_into(std::as_writable_bytes(std::span(items)));
        return items;
    }

    size_t size() const { return size_; }

private:
    void store(std::span<const std::byte> bytes, bool changes_often);
    void store_at(size_t offset, std::span<const std::byte> bytes);
    void read_into(std::span<std::byte> bytes) const;

    size_t size_ = 0;
};

} // namespace lamina::gl
