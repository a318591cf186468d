#pragma once

#include <lamina/base/files.hpp>

#include <set>
#include <vector>

namespace lamina {

// Rewrites the lines of OBJ and MTL files that Assimp would misread, and notes what it can't be made to read.
class WavefrontText {
public:
    // Other files lose only their byte-order mark.
    std::string read(const Path& path);

    // About all files so far.
    std::vector<std::string> warnings() const;

private:
    void tidy(std::string& line, size_t& material_start, std::string& text);

    std::set<std::string> used_materials_;
    std::set<std::string> defined_materials_;
    bool transforms_maps_ = false;
};

} // namespace lamina
