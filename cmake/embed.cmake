# lamina_shaders(TARGET FOLDER) compiles the shaders in FOLDER into a program, whose passes then name them by their
# path in it. Run as a script, this file writes the C++ that holds them. See framework/io/builtin.hpp.
function(lamina_embed target folder definition)
    file(REAL_PATH "${folder}" source)
    file(REAL_PATH "${CMAKE_CURRENT_BINARY_DIR}" build)
    list(TRANSFORM ARGN PREPEND "${source}/" OUTPUT_VARIABLE patterns)
    file(GLOB_RECURSE found CONFIGURE_DEPENDS ${patterns})
    set(files "")
    foreach(path IN LISTS found)
        cmake_path(IS_PREFIX build "${path}" is_built)
        if(NOT is_built OR build STREQUAL source)
            list(APPEND files "${path}")
        endif()
    endforeach()
    string(MD5 id "${source}")
    set(output "${CMAKE_CURRENT_BINARY_DIR}/${target}-embedded-${id}.cpp")
    add_custom_command(
        OUTPUT "${output}"
        COMMAND "${CMAKE_COMMAND}" "-DSOURCE=${source}" "-DBUILD=${build}" "-DFILES=${files}" "-DOUTPUT=${output}"
                "-DDEFINITION=${definition}" -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
        DEPENDS ${files} "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
        COMMENT "Embedding the files of ${target}"
        VERBATIM)
    target_sources(${target} PRIVATE "${output}")
endfunction()

function(lamina_shaders target folder)
    lamina_embed(${target} "${folder}" "[[maybe_unused]] const bool added = add(folder)"
                 *.glsl *.vert *.tesc *.tese *.geom *.frag *.comp)
endfunction()

if(CMAKE_SCRIPT_MODE_FILE)
    set(entries "")
    foreach(path IN LISTS FILES)
        file(READ "${path}" text)
        cmake_path(RELATIVE_PATH path BASE_DIRECTORY "${SOURCE}")
        string(APPEND entries "    {R\"embedded(${path})embedded\", R\"embedded(${text})embedded\"sv},\n")
    endforeach()
    list(LENGTH FILES count)
    file(WRITE "${OUTPUT}" "#include <lamina/io/builtin.hpp>

#include <array>

namespace lamina::embedded {

using namespace std::string_view_literals; // or Clang would count the letters, and run out of steps

static constexpr std::array<File, ${count}> files{{
${entries}}};
static constexpr Folder folder{R\"embedded(${SOURCE})embedded\", R\"embedded(${BUILD})embedded\", files};
${DEFINITION};

} // namespace lamina::embedded
")
endif()
