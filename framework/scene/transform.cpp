#include <lamina/scene/transform.hpp>

#include <glm/ext/matrix_transform.hpp>

namespace lamina {

dmat4 place(dvec3 position, dvec3 scale, double degrees, dvec3 axis) {
    return glm::scale(rotate(translate(dmat4(1), position), glm::radians(degrees), axis), scale);
}

dmat3 looking_along(dvec3 forward, dvec3 up) {
    const dvec3 back = -normalize(forward);
    dvec3 right = cross(normalize(up), back);
    if (length(right) < 1e-6) right = cross(std::abs(back.z) < 0.5 ? dvec3(0, 0, -1) : dvec3(0, 1, 0), back);
    right = normalize(right);
    return {right, cross(back, right), back};
}

dvec3 turned(dvec3 vector, double radians, dvec3 axis) {
    return dmat3(rotate(dmat4(1), radians, axis)) * vector;
}

} // namespace lamina
