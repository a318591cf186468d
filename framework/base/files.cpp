#include <lamina/base/files.hpp>
#include <lamina/base/text.hpp>

#include <cstring>
#include <fstream>
#include <random>

namespace lamina {

namespace fs = std::filesystem;

void require_file(const Path& path) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (error) throw Error("{}: {}", path.string(), error.message());
    if (fs::is_directory(status)) throw Error("{}: is a folder, not a file", path.string());
    if (!fs::is_regular_file(status)) throw Error("{}: is not a regular file", path.string());
    if (fs::file_size(path) > max_file_size) throw Error("{}: is larger than the limit of 2 GiB", path.string());
}

std::string read_file(const Path& path) {
    require_file(path);
    std::string bytes(fs::file_size(path), '\0');
    std::ifstream file(path, std::ios::binary);
    if (!file.read(bytes.data(), std::ssize(bytes))) throw Error("{}: {}", path.string(), std::strerror(errno));
    return bytes;
}

std::string_view without_byte_order_mark(std::string_view text) {
    constexpr std::string_view mark = "\xEF\xBB\xBF";
    return text.substr(text.starts_with(mark) ? mark.size() : 0);
}

std::string read_text(const Path& path) {
    return std::string(without_byte_order_mark(read_file(path)));
}

void require_writable(const Path& path) {
    const Path folder = fs::absolute(path).parent_path();
    if (!fs::is_directory(folder)) throw Error("{}: there is no folder {}", path.string(), folder.string());
    if (fs::exists(path) && !fs::is_regular_file(path)) throw Error("{}: is not a regular file", path.string());
}

void write_file(const Path& path, const std::function<void(const Path&)>& write) {
    require_writable(path);
    const Path target = fs::weakly_canonical(fs::absolute(path)); // writes through a link instead of replacing it
    const Path temporary = target.parent_path() / fmt::format(".lamina-{:08x}.part", std::random_device{}());
    try {
        write(temporary);
        fs::rename(temporary, target);
    } catch (const std::exception& error) {
        std::error_code ignored;
        fs::remove(temporary, ignored);
        throw Error("{}: cannot be written: {}", path.string(), error.what());
    }
}

void write_file(const Path& path, std::string_view bytes) {
    write_file(path, [&](const Path& temporary) {
        std::ofstream file(temporary, std::ios::binary);
        file.write(bytes.data(), std::ssize(bytes));
        file.close();
        if (!file) throw Error("{}", std::strerror(errno));
    });
}

std::string extension_of(const Path& path) {
    return lower_case(path.extension().string());
}

} // namespace lamina
