#include <lamina/base/text.hpp>
#include <lamina/io/import/wavefront.hpp>

#include <sstream>

namespace lamina {
namespace {

// Whether a map's options -s and -o are other than 1 and 0.
bool scales_or_moves(const std::string& options) {
    std::istringstream words(options);
    for (std::string word; words >> word;) {
        for (double value = 0; (word == "-s" || word == "-o") && words >> value;)
            if (value != (word == "-s" ? 1 : 0)) return true;
        words.clear();
    }
    return false;
}

} // namespace

std::string WavefrontText::read(const Path& path) {
    if (extension_of(path) != ".obj" && extension_of(path) != ".mtl") return read_text(path);
    std::string text;
    size_t material_start = 0;
    for (std::string& line : split(read_text(path), '\n')) { // trimmed, since Assimp skips indented lines
        tidy(line, material_start, text);
        text.append(line).push_back('\n');
    }
    return text + "# Assimp refuses a file as short as an empty one.\n";
}

void WavefrontText::tidy(std::string& line, size_t& material_start, std::string& text) {
    if (line.starts_with('v') || line.starts_with('f')) return;
    const size_t gap = std::min(line.find_first_of(" \t"), line.size());
    const std::string keyword = lower_case(line.substr(0, gap));
    const std::string rest(trim(std::string_view(line).substr(gap)));
    if (keyword == "usemtl") used_materials_.insert(rest);
    if (keyword == "newmtl") {
        defined_materials_.insert(rest);
        material_start = text.size() + line.size() + 1;
    }
    const bool is_color = keyword == "kd" || keyword == "ks" || keyword == "ke";
    if (is_color && rest.find_first_of(" \t") == std::string::npos) line += fmt::format(" {0} {0}", rest); // grey
    // A map without its factor is meant as it is. A factor that is given comes later, and wins.
    if (keyword == "map_kd" || keyword == "map_ke")
        text.insert(material_start, keyword == "map_kd" ? "Kd 1 1 1\n" : "Ke 1 1 1\n");
    if (keyword.starts_with("map_") || keyword == "bump" || keyword == "norm")
        transforms_maps_ |= scales_or_moves(rest);
}

std::vector<std::string> WavefrontText::warnings() const {
    std::vector<std::string> warnings;
    for (const std::string& name : used_materials_)
        if (!defined_materials_.empty() && !defined_materials_.contains(name))
            warnings.push_back(fmt::format("the material '{}' is not defined; it is drawn grey", name));
    if (transforms_maps_) warnings.emplace_back("the options -s and -o of texture maps are ignored");
    return warnings;
}

} // namespace lamina
