#include <lamina/base/error.hpp>
#include <lamina/graph/shader_files.hpp>
#include <lamina/io/builtin.hpp>

namespace lamina {
namespace {

const Path builtin_folder = "shaders";
constexpr uintmax_t max_shader_bytes = 4 << 20;

std::optional<gl::ShaderFile> builtin_shader(const Path& path) {
    const std::string name = path.lexically_normal().generic_string();
    const std::optional<std::string> text = path.is_absolute() ? std::nullopt : builtin_file(name);
    return text ? std::optional(gl::ShaderFile{name, *text}) : std::nullopt;
}

std::optional<gl::ShaderFile> program_shader(const Path& path) {
    const auto file = program_file(path);
    return file ? std::optional(gl::ShaderFile{file->first.string(), file->second}) : std::nullopt;
}

gl::ShaderFile user_shader(const Path& path) {
    require_file(path);
    if (file_size(path) > max_shader_bytes)
        throw Error("{}: is larger than a shader's limit of {} MiB", path.string(), max_shader_bytes >> 20);
    gl::ShaderFile file{std::filesystem::absolute(path).lexically_normal().string(), read_text(path)};
    if (file.text.find('\0') != std::string::npos)
        throw Error("{}: the file is in UTF-16, or is no text; save it as UTF-8", path.string());
    return file;
}

} // namespace

gl::ShaderFile shader_file(const std::string& name) {
    if (std::optional<gl::ShaderFile> file = program_shader(name)) return *file;
    if (std::optional<gl::ShaderFile> file = builtin_shader(builtin_folder / name)) return *file;
    return user_shader(name);
}

std::optional<gl::ShaderFile> included_file(const std::string& name, const std::string& from) {
    const Path beside = Path(from).parent_path() / name;
    if (beside.is_absolute()) {
        if (std::optional<gl::ShaderFile> file = program_shader(beside)) return file;
        note_use(beside); // it may be made later
        if (exists(beside) && beside != from) return user_shader(beside);
    }
    for (const Path& path : {beside, builtin_folder / name, builtin_folder / "common" / name})
        if (std::optional<gl::ShaderFile> file = builtin_shader(path)) return file;
    return beside == from ? std::optional(user_shader(beside)) : std::nullopt;
}

bool is_builtin(const gl::ShaderFile& file) {
    return !Path(file.name).is_absolute();
}

} // namespace lamina
