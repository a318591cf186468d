# Finds the libraries, and generates the OpenGL loader. packages.txt lists them as Debian packages.
# Everything is looked for before anything fails, so that one message names all that is missing.
set(lamina_missing "")

# For a library that installs a CMake package.
macro(lamina_find_package name debian_package)
    find_package(${name} CONFIG QUIET)
    if(NOT ${name}_FOUND)
        list(APPEND lamina_missing "${name} (${debian_package})")
    endif()
endmacro()

# For one that doesn't on every system, or whose package is broken on some. Makes the target lamina_NAME from the
# library NAME and the folders that hold the headers.
function(lamina_find_library name debian_package)
    find_library(LAMINA_${name}_LIBRARY ${name})
    set(folders "")
    foreach(header IN LISTS ARGN)
        string(MAKE_C_IDENTIFIER "LAMINA_${header}" folder)
        find_path(${folder} ${header} PATH_SUFFIXES ${name} ${name}/backends)
        list(APPEND folders "${${folder}}")
    endforeach()
    if(NOT LAMINA_${name}_LIBRARY OR folders MATCHES -NOTFOUND)
        set(lamina_missing ${lamina_missing} "${name} (${debian_package})" PARENT_SCOPE)
    endif()
    add_library(lamina_${name} UNKNOWN IMPORTED)
    set_target_properties(lamina_${name} PROPERTIES IMPORTED_LOCATION "${LAMINA_${name}_LIBRARY}"
                                                    INTERFACE_INCLUDE_DIRECTORIES "${folders}")
endfunction()

lamina_find_package(assimp libassimp-dev)
lamina_find_package(CLI11 libcli11-dev)
lamina_find_package(embree libembree-dev)
lamina_find_package(fmt libfmt-dev)
lamina_find_package(glfw3 libglfw3-dev)
lamina_find_package(glm libglm-dev)
lamina_find_package(meshoptimizer libmeshoptimizer-dev)
lamina_find_package(nlohmann_json nlohmann-json3-dev)
lamina_find_package(TBB libtbb-dev)
lamina_find_package(tomlplusplus libtomlplusplus-dev)
lamina_find_library(draco libdraco-dev draco/compression/decode.h)
lamina_find_library(EGL libegl-dev EGL/eglext.h)
lamina_find_library(imgui libimgui-dev imgui.h imgui_impl_glfw.h)
lamina_find_library(minizip libminizip-dev minizip/unzip.h)
lamina_find_library(spng libspng-dev spng.h)
lamina_find_library(stb libstb-dev stb_image.h)
lamina_find_library(tinyexr libtinyexr-dev tinyexr.h)
lamina_find_library(tinygltf libtinygltf-dev tiny_gltf.h)
lamina_find_library(turbojpeg libturbojpeg0-dev turbojpeg.h)
lamina_find_library(webp libwebp-dev webp/decode.h)
find_program(GLAD glad)
if(NOT GLAD)
    list(APPEND lamina_missing "the program glad, version 2 (python3-glad)")
endif()
if(LAMINA_TESTS)
    lamina_find_package(GTest "libgtest-dev and libgmock-dev")
    lamina_find_package(rapidcheck librapidcheck-dev)
endif()
if(lamina_missing)
    list(JOIN lamina_missing "\n  " lamina_missing)
    message(FATAL_ERROR "lamina needs the development files of these, which are not installed. "
                        "Debian's names are in brackets.\n  ${lamina_missing}")
endif()

target_compile_definitions(embree INTERFACE EMBREE_MAJOR_VERSION=${embree_VERSION_MAJOR})
# Whatever uses Assimp gets minizip too, to read the unit that Assimp skips in a 3MF archive.
target_link_libraries(assimp::assimp INTERFACE lamina_minizip)

set(glad_folder "${PROJECT_BINARY_DIR}/glad")
add_custom_command(
    OUTPUT "${glad_folder}/src/gl.c" "${glad_folder}/include/glad/gl.h"
    COMMAND "${GLAD}" --quiet --reproducible --api gl:core=4.5 --extensions GL_EXT_texture_filter_anisotropic
            --out-path "${glad_folder}" c
    COMMENT "Generating the OpenGL loader"
    VERBATIM)
add_library(lamina_glad STATIC "${glad_folder}/src/gl.c")
target_include_directories(lamina_glad SYSTEM PUBLIC "${glad_folder}/include")
set_target_properties(lamina_glad PROPERTIES POSITION_INDEPENDENT_CODE ON)

# What the library links and its headers don't show.
set(lamina_libraries
    lamina_glad CLI11::CLI11 embree glfw meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json TBB::tbb
    tomlplusplus::tomlplusplus lamina_EGL lamina_imgui lamina_spng lamina_stb lamina_tinyexr lamina_tinygltf
    lamina_turbojpeg lamina_webp ${CMAKE_DL_LIBS}
    lamina_draco) # last, since Debian's exports copies of tinygltf and stb_image of its own
