cmake_minimum_required(VERSION 3.25)
project(lamina VERSION 0.1.0 LANGUAGES C CXX)

option(LAMINA_TESTS "Build the tests and benchmarks" OFF)
option(LAMINA_WERROR "Treat warnings as errors" OFF)
option(LAMINA_QUICK_BUILD "Use a precompiled header and unity builds" ON)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
elseif(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    string(APPEND CMAKE_CXX_FLAGS " -O2 -DNDEBUG") # lamina's own folder only, in a project that names no build type
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(GNUInstallDirs)
include(cmake/dependencies.cmake)
include(cmake/embed.cmake)
include(cmake/quick_build.cmake)

# Structs are filled by naming the members that differ from their defaults, hence the one warning that is off.
function(lamina_warnings target)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -Wshadow -Wno-missing-field-initializers
                                             $<$<BOOL:${LAMINA_WERROR}>:-Werror>)
endfunction()

# Headers are included as <lamina/gl/program.hpp>.
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/include")
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/framework" "${PROJECT_BINARY_DIR}/include/lamina" SYMBOLIC)

# A new file in these folders needs no entry here. The library is shared, since a static one would lose the passes and
# demos, which nothing refers to by name.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS framework/*.cpp passes/*.cpp demos/*.cpp)
list(FILTER sources EXCLUDE REGEX "/(demos/main|framework/io/import/[a-z_]+)\\.cpp$")
add_library(lamina SHARED ${sources})
lamina_embed(lamina . "const Folder builtin = folder" shaders/* assets/* passes/*.cpp)
add_library(lamina::lamina ALIAS lamina)
lamina_warnings(lamina)
target_compile_features(lamina PUBLIC cxx_std_20)
target_compile_definitions(lamina PUBLIC GLM_FORCE_INLINE PRIVATE LAMINA_BUILT_IN=true)
target_compile_options(lamina PRIVATE -fno-math-errno -fno-trapping-math $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
target_include_directories(lamina PUBLIC "$<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>")
set_target_properties(lamina PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_link_libraries(lamina PUBLIC fmt::fmt glm::glm PRIVATE ${lamina_libraries})
set_target_properties(lamina PROPERTIES VISIBILITY_INLINES_HIDDEN ON)

# Passes and demos are compiled file by file, so that a copy of one can keep its names.
lamina_unity_build(lamina "${PROJECT_SOURCE_DIR}/framework")
lamina_precompile(lamina <lamina/lamina.hpp> <algorithm>)
set_source_files_properties(framework/app/options.cpp PROPERTIES
    COMPILE_DEFINITIONS LAMINA_VERSION="${PROJECT_VERSION}"
    COMPILE_OPTIONS -Og # CLI11 is slow to optimise, and runs once
    SKIP_PRECOMPILE_HEADERS ON)

# The library looks for this program in its own folder.
file(GLOB import_sources CONFIGURE_DEPENDS framework/io/import/*.cpp)
add_executable(lamina-import ${import_sources})
lamina_warnings(lamina-import)
lamina_unity_build(lamina-import "${PROJECT_SOURCE_DIR}/framework")
target_link_libraries(lamina-import PRIVATE lamina assimp::assimp)

add_executable(lamina-program demos/main.cpp)
lamina_warnings(lamina-program)
set_target_properties(lamina-program PROPERTIES OUTPUT_NAME lamina)
target_link_libraries(lamina-program PRIVATE lamina)
add_dependencies(lamina-program lamina-import)

if(PROJECT_IS_TOP_LEVEL)
    include(cmake/package.cmake)
endif()

if(LAMINA_TESTS)
    enable_testing()
    add_subdirectory(tests)
    add_subdirectory(benchmarks)
endif()
