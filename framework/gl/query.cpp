#include <lamina/gl/query.hpp>

#include <glad/gl.h>

#include <array>

namespace lamina::gl {
namespace {

GLenum target_of(Counted what) {
    constexpr std::array<GLenum, 3> targets{GL_TIME_ELAPSED, GL_PRIMITIVES_GENERATED, GL_SAMPLES_PASSED};
    return targets[static_cast<size_t>(what)];
}

Object create(Counted what) {
    unsigned id = 0;
    glCreateQueries(target_of(what), 1, &id);
    return {id, [](unsigned name) { glDeleteQueries(1, &name); }};
}

} // namespace

Query::Query(Counted what) : Object(create(what)), target_(target_of(what)) {}

void Query::begin() const {
    glBeginQuery(target_, id());
}

void Query::end() const {
    glEndQuery(target_);
}

std::optional<uint64_t> Query::count() const {
    int available = GL_FALSE;
    glGetQueryObjectiv(id(), GL_QUERY_RESULT_AVAILABLE, &available);
    if (available == GL_FALSE) return std::nullopt;
    GLuint64 result = 0;
    glGetQueryObjectui64v(id(), GL_QUERY_RESULT, &result);
    return result;
}

std::optional<double> TimerQuery::milliseconds() const {
    const std::optional<uint64_t> nanoseconds = count();
    return nanoseconds ? std::optional(static_cast<double>(*nanoseconds) * 1e-6) : std::nullopt;
}

} // namespace lamina::gl
