#pragma once

#include <lamina/io/import/lines.hpp>

#include <map>
#include <set>

namespace lamina {

// Rewrites the lines of OBJ and MTL files that Assimp would misread, and keeps what it would skip. Errors name the
// line.
class WavefrontText {
public:
    // A map's options -s and -o, for v = 0 at the bottom.
    struct Placing {
        vec2 scale{1};
        vec2 offset{0};
    };

    std::string checked_obj(std::string_view bytes, Origin& origin);
    std::string checked_mtl(std::string_view bytes);

    // By the material's name and the map's file.
    std::map<std::pair<std::string, std::string>, Placing> placings;

    // About all files so far.
    std::vector<std::string> warnings() const;

private:
    std::set<std::string> used_materials_;
    std::set<std::string> defined_materials_;
    bool has_library_ = false;
};

} // namespace lamina
