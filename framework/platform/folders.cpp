#include <lamina/platform/folders.hpp>

#include <dlfcn.h>

#include <cstdlib>

namespace lamina {

Path library_folder() {
    static const char inside_the_library = 0;
    Dl_info library{};
    dladdr(&inside_the_library, &library);
    return std::filesystem::weakly_canonical(library.dli_fname).parent_path();
}

Path cache_folder() {
    if (const char* cache = std::getenv("XDG_CACHE_HOME"); cache != nullptr && Path(cache).is_absolute())
        return Path(cache) / "lamina";
    const char* home = std::getenv("HOME");
    return home != nullptr ? Path(home) / ".cache" / "lamina" : Path();
}

} // namespace lamina
