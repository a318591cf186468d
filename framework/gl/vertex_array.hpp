#pragma once

#include <lamina/gl/buffer.hpp>

#include <cstdint>
#include <type_traits>

namespace lamina::gl {

enum class Per { vertex, instance };

// Says which buffer feeds each input of a vertex shader. The buffers must outlive it.
class VertexArray : public Object {
public:
    VertexArray();

    // Feeds input `location` from one member of a struct: attribute(0, vertices, &Vertex::position).
    // The member is a float, a 32-bit integer or a GLM vector of either.
    template <class Item, class Member>
    VertexArray& attribute(int location, const Buffer& buffer, Member Item::*member, Per per = Per::vertex) {
        const Item item{};
        const auto offset = reinterpret_cast<const char*>(&(item.*member)) - reinterpret_cast<const char*>(&item);
        return feed(location, buffer, {sizeof(Member) / 4, holds_integers<Member>(), offset, sizeof(Item)}, per);
    }

    // The same from a buffer of nothing but `Value`s: attribute<vec3>(0, positions).
    template <class Value>
    VertexArray& attribute(int location, const Buffer& buffer, Per per = Per::vertex) {
        return feed(location, buffer, {sizeof(Value) / 4, holds_integers<Value>(), 0, sizeof(Value)}, per);
    }

    // Indices are 32 bits wide.
    VertexArray& indices(const Buffer& buffer);

    bool has_indices() const { return has_indices_; }

private:
    struct Layout {
        int components;
        bool integers;
        ptrdiff_t offset;
        int stride;
    };

    template <class Value>
    static constexpr bool holds_integers() {
        if constexpr (std::is_arithmetic_v<Value>)
            return std::is_integral_v<Value>;
        else
            return std::is_integral_v<typename Value::value_type>;
    }

    VertexArray& feed(int location, const Buffer& buffer, Layout layout, Per per);

    bool has_indices_ = false;
};

} // namespace lamina::gl
