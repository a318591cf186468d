#include <lamina/platform/folders.hpp>

#include <dlfcn.h>

#include <cerrno>
#include <cstdlib>

namespace lamina {

Path library_folder() {
    static const char inside_the_library = 0;
    Dl_info library{};
    dladdr(&inside_the_library, &library);
    return std::filesystem::weakly_canonical(library.dli_fname).parent_path();
}

Path program_folder() {
    return std::filesystem::weakly_canonical("/proc/self/exe").parent_path();
}

std::string program_name() {
    return program_invocation_name;
}

Path home_folder() {
    const char* home = std::getenv("HOME");
    return home != nullptr ? home : "";
}

Path cache_folder() {
    if (const char* cache = std::getenv("XDG_CACHE_HOME"); cache != nullptr && Path(cache).is_absolute())
        return Path(cache) / "lamina";
    return home_folder().empty() ? Path() : home_folder() / ".cache" / "lamina";
}

} // namespace lamina
