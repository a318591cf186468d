#include <lamina/gl/timer_query.hpp>

#include <glad/gl.h>

namespace lamina::gl {
namespace {

unsigned create() {
    unsigned id = 0;
    glCreateQueries(GL_TIME_ELAPSED, 1, &id);
    return id;
}

} // namespace

TimerQuery::TimerQuery() : Object(create(), [](unsigned id) { glDeleteQueries(1, &id); }) {}

void TimerQuery::begin() const {
    glBeginQuery(GL_TIME_ELAPSED, id());
}

void TimerQuery::end() {
    glEndQuery(GL_TIME_ELAPSED);
}

std::optional<double> TimerQuery::milliseconds() const {
    int available = GL_FALSE;
    glGetQueryObjectiv(id(), GL_QUERY_RESULT_AVAILABLE, &available);
    if (available == GL_FALSE) return std::nullopt;
    GLuint64 nanoseconds = 0;
    glGetQueryObjectui64v(id(), GL_QUERY_RESULT, &nanoseconds);
    return static_cast<double>(nanoseconds) * 1e-6;
}

} // namespace lamina::gl
