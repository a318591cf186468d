#include <lamina/base/files.hpp>
#include <lamina/base/inputs.hpp>
#include <lamina/base/text.hpp>

#include <cstring>
#include <fstream>
#include <mutex>
#include <random>

namespace lamina {

namespace fs = std::filesystem;

namespace {
std::mutex observer_mutex;
std::function<void(const Path&)> file_observer;
} // namespace

void observe_files(std::function<void(const Path&)> observer) {
    const std::scoped_lock lock(observer_mutex);
    file_observer = std::move(observer);
}

void note_use(const Path& path) {
    note_input(path);
    const std::scoped_lock lock(observer_mutex);
    if (file_observer) file_observer(path);
}

void require_file(const Path& path) {
    note_use(path);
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
    require_no_input(path);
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
        file << bytes;
        file.close();
        if (!file) throw Error("{}", std::strerror(errno));
    });
}

Path unused_name(const Path& wanted) {
    Path name = wanted;
    for (int number = 2; fs::exists(fs::symlink_status(name)); ++number)
        name.replace_filename(fmt::format("{}-{}{}", wanted.stem().string(), number, wanted.extension().string()));
    return name;
}

bool lies_in(const Path& path, const Path& folder) {
    const Path relative = path.lexically_relative(folder);
    return !relative.empty() && *relative.begin() != "..";
}

std::string extension_of(const Path& path) {
    return lower_case(path.extension().string());
}

} // namespace lamina
