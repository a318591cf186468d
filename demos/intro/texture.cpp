// A chequered pyramid. The texture holds the texels, and the sampler says how to read between them.
#include "example.hpp"

#include <array>

namespace lamina::demos {
namespace {

struct Vertex {
    vec3 position;
    vec3 color;
    vec2 uv;
};

std::vector<Vertex> pyramid() {
    constexpr std::array base{vec3(-0.5f, -0.5f, 0), vec3(0.5f, -0.5f, 0), vec3(0.5f, 0.5f, 0), vec3(-0.5f, 0.5f, 0)};
    constexpr std::array colors{vec3(1, 0, 0), vec3(0, 1, 0), vec3(0, 0, 1), vec3(1, 1, 0)};
    std::vector<Vertex> corners;
    for (size_t face = 0; face < 4; ++face) {
        corners.push_back({base[face], colors[face], {0, 0}});
        corners.push_back({base[(face + 1) % 4], colors[face], {1, 0}});
        corners.push_back({{0, 0, 2}, colors[face], {0.5f, 1}});
    }
    return corners;
}

gl::Texture checkerboard() {
    constexpr ivec2 size(256);
    constexpr int field = 32; // texels
    std::vector<vec4> texels;
    for (int y = 0; y < size.y; ++y)
        for (int x = 0; x < size.x; ++x)
            texels.push_back((x / field + y / field) % 2 == 0 ? vec4(0, 0, 0, 1) : vec4(1));
    gl::Texture texture({.format = gl::Format::RGBA8, .size = size, .levels = gl::mip_count(size)});
    texture.upload(texels);
    texture.generate_mips();
    return texture;
}

struct Texture : Demo {
    Param<int> mode{this, "mode", 1, {.low = 1, .high = 3, .most = 3}, "1 textured, 2 red where u > 0.5, 3 edges"};
    Choice filter{this, "filter", {"linear", "nearest", "mipmap"}, "How the sampler reads between texels"};

    gl::Program program = load_program({"intro/texture.vert", "intro/texture.frag"});
    gl::Buffer buffer{pyramid()};
    gl::VertexArray vertices;
    gl::Texture texture = checkerboard();
    gl::Sampler linear;
    gl::Sampler nearest{{.magnify = gl::Filter::nearest, .minify = gl::Filter::nearest}};
    gl::Sampler mipmap{{.mips = gl::MipFilter::linear}};

    Texture() {
        vertices.attribute(0, buffer, &Vertex::position);
        vertices.attribute(1, buffer, &Vertex::color);
        vertices.attribute(2, buffer, &Vertex::uv);
    }

    const gl::Sampler& sampler() const {
        if (filter == "nearest") return nearest;
        return filter == "linear" ? linear : mipmap;
    }

    void draw(const DemoFrame& frame) override {
        const float t = angle_at(frame.time);
        const mat4 view_from_object = glm::lookAt(5.f * vec3(std::cos(t), std::sin(t), 1), {0, 0, 0.5f}, {0, 0, 1});
        const mat4 clip_from_view = glm::perspective(glm::radians(30.f), aspect_of(frame), 1.f, 10.f);
        program.set("clip_from_object", clip_from_view * view_from_object);
        program.set("mode", mode.get());
        program.bind("checkerboard", texture, sampler());

        frame.target.clear_color(slate);
        frame.target.clear_depth(1);
        gl::draw(program, vertices, 12, {.depth_test = gl::DepthTest::less});
    }
};
LAMINA_DEMO(Texture, "texture", "A texture, samplers, and a shader that compares neighbouring texels");

} // namespace
} // namespace lamina::demos
