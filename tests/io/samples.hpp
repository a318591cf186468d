#pragma once

#include <lamina/base/files.hpp>

namespace lamina::test {

// One of the small files that the fuzzers start from.
inline Path seed(const std::string& name) {
    return Path(LAMINA_SOURCE) / "fuzz/seeds" / name;
}

inline const Path assimp_models = "/usr/share/assimp/models"; // Debian's assimp-testmodels

template <class... Values>
std::string bytes_of(const Values&... values) {
    return (std::string(reinterpret_cast<const char*>(&values), sizeof values) + ...);
}

} // namespace lamina::test
