#include <lamina/gl/query.hpp>

#include <glad/gl.h>

namespace lamina::gl {
namespace {

GLenum target_of(Counted what) {
    return what == Counted::primitives ? GL_PRIMITIVES_GENERATED : GL_SAMPLES_PASSED;
}

Object create_query(GLenum target) {
    unsigned id = 0;
    glCreateQueries(target, 1, &id);
    return {id, [](unsigned name) { glDeleteQueries(1, &name); }};
}

bool has_result(const Object& query) {
    int available = GL_FALSE;
    glGetQueryObjectiv(query.id(), GL_QUERY_RESULT_AVAILABLE, &available);
    return available != GL_FALSE;
}

// Waits for it.
uint64_t result_of(const Object& query) {
    GLuint64 result = 0;
    glGetQueryObjectui64v(query.id(), GL_QUERY_RESULT, &result);
    return result;
}

} // namespace

Query::Query(Counted what) : Object(create_query(target_of(what))), target_(target_of(what)) {}

void Query::begin() const {
    glBeginQuery(target_, id());
}

void Query::end() const {
    glEndQuery(target_);
}

std::optional<uint64_t> Query::count() const {
    return has_result(*this) ? std::optional(result_of(*this)) : std::nullopt;
}

TimerQuery::TimerQuery() : start_(create_query(GL_TIMESTAMP)), stop_(create_query(GL_TIMESTAMP)) {}

void TimerQuery::begin() const {
    glQueryCounter(start_.id(), GL_TIMESTAMP);
}

void TimerQuery::end() const {
    glQueryCounter(stop_.id(), GL_TIMESTAMP);
}

std::optional<double> TimerQuery::milliseconds() const {
    return has_result(stop_) ? std::optional(finished_milliseconds()) : std::nullopt;
}

double TimerQuery::finished_milliseconds() const {
    const uint64_t stop = result_of(stop_);
    const uint64_t start = result_of(start_);
    return stop > start ? static_cast<double>(stop - start) * 1e-6 : 0; // the counter can wrap around
}

} // namespace lamina::gl
