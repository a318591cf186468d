#include <lamina/base/text.hpp>
#include <lamina/io/import/lines.hpp>
#include <lamina/io/import/upright.hpp>
#include <lamina/scene/transform.hpp>

#include <assimp/commonMetaData.h>
#include <minizip/unzip.h>

#include <algorithm>
#include <array>
#include <map>
#include <memory>

namespace lamina {
namespace {

const dmat4 y_up_from_z_up({1, 0, 0, 0}, {0, 0, -1, 0}, {0, 1, 0, 0}, {0, 0, 0, 1});

dmat4 scaling(double metres) {
    return place(dvec3(0), dvec3(metres > 0 ? metres : 1));
}

template <class Value>
Value setting_of(const aiScene& scene, const std::string& key, Value value) {
    scene.mMetaData->Get(key, value);
    return value;
}

dmat4 of_fbx(const aiScene& scene) {
    // Later versions of Assimp turn the root upright themselves, and scale it to centimetres.
    if (!scene.mRootNode->mTransformation.IsIdentity()) return scaling(0.01);
    dmat3 file_from_world(0);
    for (int axis = 0; const std::string name : {"CoordAxis", "UpAxis", "FrontAxis"}) {
        const int in_file = glm::clamp(setting_of(scene, name, axis), 0, 2);
        file_from_world[axis++][in_file] = setting_of(scene, name + "Sign", 1) < 0 ? -1 : 1;
    }
    const double centimetres = setting_of(scene, "UnitScaleFactor", double(setting_of(scene, "UnitScaleFactor", 1.f)));
    return scaling(centimetres / 100) *
           dmat4(determinant(file_from_world) != 0 ? transpose(file_from_world) : dmat3(1));
}

// The first quoted text after `marker`, and before `end`.
std::string_view quoted_after(std::string_view text, std::string_view marker, char end) {
    text.remove_prefix(std::min(text.find(marker), text.size()));
    text = text.substr(std::min(marker.size(), text.size()));
    text = text.substr(0, text.find(end));
    text.remove_prefix(std::min(text.find_first_of("\"'"), text.size() - 1) + 1);
    return text.substr(0, text.find_first_of("\"'"));
}

// 3MF and AMF are Z-up, and in millimetres unless their first element has another unit.
dmat4 of_printing_format(std::string_view xml) {
    static const std::map<std::string_view, double> metres{{"micron", 1e-6}, {"centimeter", 0.01}, {"meter", 1},
                                                           {"inch", 0.0254}, {"foot", 0.3048},     {"feet", 0.3048}};
    const auto unit = metres.find(quoted_after(xml.substr(0, 4096), "unit=", '>'));
    return scaling(unit != metres.end() ? unit->second : 0.001) * y_up_from_z_up;
}

std::string start_of_3mf_model(const Path& path) {
    const std::unique_ptr<void, int (*)(unzFile)> zip(unzOpen64(path.c_str()), unzClose);
    constexpr int in_any_case = 2;
    if (!zip || unzLocateFile(zip.get(), "3D/3dmodel.model", in_any_case) != UNZ_OK ||
        unzOpenCurrentFile(zip.get()) != UNZ_OK)
        return "";
    std::string start(4096, '\0');
    start.resize(size_t(std::max(unzReadCurrentFile(zip.get(), start.data(), unsigned(start.size())), 0)));
    return start;
}

// In the header, "$INSUNITS" is followed by the line "70" and then by the unit's number.
dmat4 of_dxf(std::string_view text) {
    static const std::map<std::string_view, double> metres{{"1", 0.0254}, {"2", 0.3048}, {"3", 1609.344}, {"4", 0.001},
                                                           {"5", 0.01},   {"7", 1000},   {"10", 0.9144},  {"14", 0.1}};
    text.remove_prefix(std::min(text.find("$INSUNITS"), text.size()));
    next_word(text);
    next_word(text);
    const auto unit = metres.find(next_word(text));
    return scaling(unit != metres.end() ? unit->second : 1);
}

// Metric (key = "distance") {float {0.01}} and Metric (key = "up") {string {"z"}}; Z is up by default.
dmat4 of_opengex(std::string_view text) {
    const bool y_up = quoted_after(text, "\"up\"", '}') == "y";
    text.remove_prefix(std::min(text.find("\"distance\""), text.size()));
    text = text.substr(0, text.find('}'));
    const std::string_view metres = trim(text.substr(text.rfind('{') + 1));
    return scaling(metres.empty() || metres.starts_with("0x") ? 1 : coordinate_in(metres)) *
           (y_up ? dmat4(1) : y_up_from_z_up);
}

} // namespace

dmat4 world_from_file(const aiScene& scene, const Path& path, std::string_view bytes) {
    if (scene.mMetaData == nullptr) return dmat4(1);
    const std::string importer = lower_case(setting_of(scene, AI_METADATA_SOURCE_FORMAT, aiString()).C_Str());
    const auto is = [&](std::string_view name) { return importer.find(name) != std::string::npos; };
    if (is("fbx")) return of_fbx(scene);
    if (is("3mf")) return of_printing_format(start_of_3mf_model(path));
    if (is("additive manufacturing")) return of_printing_format(bytes);
    if (is("dxf")) return of_dxf(bytes);
    if (is("open game engine")) return of_opengex(bytes);
    const bool z_up =
        std::ranges::any_of(std::array{"blender", "smd", "truespace", "hmp", "terragen", "characterstudio"}, is);
    return z_up ? y_up_from_z_up : dmat4(1);
}

} // namespace lamina
