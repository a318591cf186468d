# Writes OUTPUT, a C++ file that holds the text files FILES of the folder SOURCE. See framework/io/builtin.hpp.
set(entries "")
foreach(path IN LISTS FILES)
    file(READ "${SOURCE}/${path}" text)
    string(APPEND entries "        {\"${path}\", R\"embedded(${text})embedded\"},\n")
endforeach()
file(REAL_PATH "${BUILD}" build)
file(WRITE "${OUTPUT}" "#include <lamina/io/builtin.hpp>

namespace lamina::embedded {

const char* const source_folder = R\"embedded(${SOURCE})embedded\";
const char* const build_folder = R\"embedded(${build})embedded\";

std::span<const File> files() {
    static constexpr File all[] = {
${entries}    };
    return all;
}

} // namespace lamina::embedded
")
