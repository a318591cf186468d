#include <lamina/app/commands.hpp>
#include <lamina/app/demo.hpp>
#include <lamina/base/text.hpp>
#include <lamina/io/builtin.hpp>
#include <lamina/platform/folders.hpp>

#include <algorithm>

namespace lamina {
namespace {

namespace fs = std::filesystem;

struct Starter {
    std::vector<std::pair<std::string, std::string>> files; // in assets/starters, and where each goes
    std::string next;
};

const std::map<std::string, Starter> starters{
    {"shader", {{{"screen.frag", "@NAME@.frag"}}, "lamina view phong --add @NAME@.frag"}},
    {"surface", {{{"surface.glsl", "@NAME@.surface.glsl"}}, "lamina view phong --add @NAME@.surface.glsl"}},
    {"cpp",
     {{{"pass.cmake", "@NAME@/CMakeLists.txt"},
       {"main.cpp.in", "@NAME@/main.cpp"},
       {"pass.cpp.in", "@NAME@/@NAME@.cpp"},
       {"pass.frag", "@NAME@/shaders/@NAME@.frag"},
       {"test.cpp.in", "@NAME@/@NAME@_test.cpp"}},
      "cd @NAME@\n  cmake -B build && cmake --build build && ctest --test-dir build\n  build/@NAME@ view phong "
      "--enable @NAME@"}},
    {"intro",
     {{{"intro.cmake", "@NAME@/CMakeLists.txt"},
       {"main.cpp.in", "@NAME@/main.cpp"},
       {"intro.cpp.in", "@NAME@/@NAME@.cpp"},
       {"intro.vert", "@NAME@/shaders/@NAME@.vert"},
       {"intro.frag", "@NAME@/shaders/@NAME@.frag"}},
      "cd @NAME@\n  cmake -B build && cmake --build build\n  build/@NAME@"}}};

// It goes into file names, C++, CMake and shell commands as it is.
void check_name(const std::string& name, const std::string& starter) {
    const auto is_plain = [](unsigned char letter) {
        return std::isalnum(letter) != 0 || letter == '_' || letter == '-';
    };
    if (name.empty() || std::isalpha(static_cast<unsigned char>(name[0])) == 0 || !std::ranges::all_of(name, is_plain))
        throw UsageError("'{}' cannot be a name: use letters, digits, _ and -, starting with a letter", name);
    const std::set<std::string> of_the_build{"all", "clean", "help", "install", "lamina", "main", "package", "test"};
    const bool is_project = starter == "cpp" || starter == "intro";
    const bool is_pass =
        plain_name(name) == own_pass || std::ranges::count(pass_types(), plain_name(name), &PassType::name) > 0;
    if ((starter == "intro" ? find_demo(name) != nullptr : is_pass) || (is_project && of_the_build.contains(name)))
        throw UsageError("'{}' is taken; choose another name", name);
}

// "ToonEdges" for "toon-edges"
std::string type_name(const std::string& name) {
    std::string type;
    for (const std::string& word : split(as_identifier(name), '_'))
        type += upper_case(word.substr(0, 1)) + word.substr(1);
    return type;
}

// The build tree has laminaConfig.cmake beside the library, and an installation below it.
Path package_folder() {
    const Path installed = library_folder() / "cmake" / "lamina";
    return fs::exists(installed) ? installed : library_folder();
}

std::string filled(std::string text, const std::string& name) {
    for (const auto& [mark, value] : {std::pair<std::string, std::string>("@NAME@", name),
                                      {"@TYPE@", type_name(name)},
                                      {"@PACKAGE@", package_folder().string()}})
        for (size_t at = text.find(mark); at != std::string::npos; at = text.find(mark, at + value.size()))
            text.replace(at, mark.size(), value);
    return text;
}

} // namespace

void start_new(const Options& options) {
    const Path folder = Path(options.input).parent_path();
    std::string name = Path(options.input).filename().string();
    std::string kind = options.starter;
    for (const auto& [ending, its_kind] :
         {std::pair<std::string_view, const char*>(".frag", "shader"), {".surface.glsl", "surface"}}) {
        if (!name.ends_with(ending) || (kind != "shader" && kind != its_kind)) continue;
        name.resize(name.size() - ending.size());
        kind = its_kind;
    }
    check_name(name, kind);
    const Starter& starter = starters.at(kind);
    for (const auto& file : starter.files)
        if (const Path path = folder / filled(file.second, name); fs::exists(fs::symlink_status(path)))
            throw Error("{}: it exists already, so nothing was written", path.string());
    for (const auto& [source, target] : starter.files) {
        const Path path = folder / filled(target, name);
        fs::create_directories(fs::absolute(path).parent_path());
        write_file(path, filled(builtin_file("assets/starters/" + source).value(), name));
        fmt::print("Wrote {}\n", path.string());
    }
    fmt::print("Next{}:\n  {}\n", folder.empty() ? "" : ", in " + folder.string(), filled(starter.next, name));
}

} // namespace lamina
