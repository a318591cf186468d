#pragma once

#include <lamina/base/error.hpp>
#include <lamina/base/files.hpp>

#include <fstream>

// Each target defines this. It may throw lamina's Error; anything else that goes wrong is a finding.
void read_input(std::string_view bytes);

// NOLINTNEXTLINE(readability-identifier-naming,misc-definitions-in-headers): libFuzzer's entry, once in a program
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    try {
        read_input({reinterpret_cast<const char*>(data), size});
    } catch (const lamina::Error&) {
        return 0;
    }
    return 0;
}

// For the readers that want a file. It lies in a folder of its own, so that its references find nothing by chance.
inline lamina::Path as_file(std::string_view bytes, const std::string& name) {
    struct Folder {
        std::string path = (std::filesystem::temp_directory_path() / "lamina-fuzz-XXXXXX").string();
        Folder() {
            if (mkdtemp(path.data()) == nullptr) std::abort();
        }
        ~Folder() { std::filesystem::remove_all(path); }
    };
    static const Folder folder;
    const lamina::Path path = lamina::Path(folder.path) / name;
    std::ofstream(path, std::ios::binary) << bytes;
    return path;
}
