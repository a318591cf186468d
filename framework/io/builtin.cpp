#include <lamina/io/builtin.hpp>
#include <lamina/platform/folders.hpp>

#include <algorithm>

namespace lamina {

std::optional<std::string> builtin_file(const std::string& path) {
    static const bool in_build_tree = library_folder() == Path(embedded::build_folder);
    if (const Path source = Path(embedded::source_folder) / path; in_build_tree && is_regular_file(source))
        return read_text(source);
    const std::span files = embedded::files();
    const auto found = std::ranges::find(files, path, &embedded::File::path);
    return found == files.end() ? std::nullopt : std::optional<std::string>(found->text);
}

std::vector<std::string> builtin_names(const std::string& folder) {
    std::vector<std::string> names;
    for (const embedded::File& file : embedded::files())
        if (Path(file.path).parent_path() == folder) names.push_back(Path(file.path).stem().string());
    std::ranges::sort(names);
    return names;
}

} // namespace lamina
