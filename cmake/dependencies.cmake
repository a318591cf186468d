# Finds the libraries, and generates the OpenGL loader. packages.txt lists them as Debian packages.
find_package(PkgConfig REQUIRED)
find_package(OpenGL REQUIRED COMPONENTS EGL)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(ZLIB REQUIRED)
foreach(package IN ITEMS assimp CLI11 embree fmt glfw3 glm meshoptimizer nlohmann_json spdlog TBB tinyexr TinyGLTF tomlplusplus)
    find_package(${package} CONFIG REQUIRED)
endforeach()
foreach(package IN ITEMS draco imgui libturbojpeg libwebp minizip stb)
    pkg_check_modules(${package} REQUIRED IMPORTED_TARGET ${package})
endforeach()
# Whatever uses Assimp gets minizip too, to read the unit that Assimp skips in a 3MF archive.
target_link_libraries(assimp::assimp INTERFACE PkgConfig::minizip)

find_program(GLAD glad REQUIRED)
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
    lamina_glad CLI11::CLI11 embree glfw meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json OpenGL::EGL
    OpenSSL::Crypto PkgConfig::draco PkgConfig::imgui PkgConfig::libturbojpeg PkgConfig::libwebp PkgConfig::stb
    spdlog::spdlog TBB::tbb tinyexr::tinyexr TinyGLTF::TinyGLTF tomlplusplus::tomlplusplus ZLIB::ZLIB ${CMAKE_DL_LIBS})
