#include <lamina/io/builtin.hpp>
#include <lamina/platform/folders.hpp>

#include <algorithm>

namespace lamina {
namespace {

std::vector<embedded::Folder>& program_folders() {
    static std::vector<embedded::Folder> folders;
    return folders;
}

std::optional<std::string> file_in(const embedded::Folder& folder, const Path& path, bool in_build_tree) {
    if (const Path source = folder.source / path; in_build_tree && is_regular_file(source)) return read_text(source);
    const auto found = std::ranges::find(folder.files, path.generic_string(), &embedded::File::path);
    return found == folder.files.end() ? std::nullopt : std::optional<std::string>(found->text);
}

} // namespace

bool embedded::add(const Folder& of_program) {
    program_folders().push_back(of_program);
    return true;
}

std::optional<std::string> builtin_file(const std::string& path) {
    static const bool in_build_tree = library_folder() == Path(embedded::builtin.build);
    return file_in(embedded::builtin, path, in_build_tree);
}

std::vector<std::string> builtin_names(const std::string& folder) {
    std::vector<std::string> names;
    for (const embedded::File& file : embedded::builtin.files)
        if (Path(file.path).parent_path() == folder) names.push_back(Path(file.path).stem().string());
    std::ranges::sort(names);
    return names;
}

std::optional<std::pair<Path, std::string>> program_file(const Path& path) {
    for (const embedded::Folder& folder : program_folders()) {
        const Path full = (folder.source / path).lexically_normal();
        if (!lies_in(full, folder.source)) continue;
        const bool in_build_tree = lies_in(program_folder(), folder.build);
        if (std::optional<std::string> text = file_in(folder, full.lexically_relative(folder.source), in_build_tree))
            return std::pair(full, std::move(*text));
    }
    return std::nullopt;
}

} // namespace lamina
