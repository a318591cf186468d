# libFuzzer targets for lamina's own readers. This is a project of its own, built with Clang by ./run beside it.
cmake_minimum_required(VERSION 3.25)
project(lamina-fuzz LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
cmake_path(GET PROJECT_SOURCE_DIR PARENT_PATH root)
include("${root}/cmake/dependencies.cmake")
include("${root}/cmake/embed.cmake")

file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/include")
file(CREATE_LINK "${root}/framework" "${PROJECT_BINARY_DIR}/include/lamina" SYMBOLIC)
include_directories("${PROJECT_BINARY_DIR}/include")
add_compile_definitions(LAMINA_BUILT_IN=true _GLIBCXX_ASSERTIONS)
add_compile_options(-O1 -gline-tables-only -ffunction-sections -fsanitize=fuzzer-no-link,address,undefined
                    -fno-sanitize-recover=all)
add_link_options(-fsanitize=fuzzer,address,undefined -Wl,--gc-sections)
link_libraries(fmt::fmt glm::glm ${lamina_libraries})

# Each target compiles only the parts that it names.
function(part name)
    list(TRANSFORM ARGN PREPEND "${root}/framework/")
    list(TRANSFORM ARGN APPEND ".cpp")
    file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
    add_library(${name} OBJECT ${sources})
endfunction()

function(fuzzer name)
    add_executable(${name} ${name}.cpp)
    target_link_libraries(${name} PRIVATE base ${ARGN})
endfunction()

part(base base/*)
part(images io/image_f*)
part(meshes io/vbo scene/mesh)
part(models io/gltf/* io/imported_model io/model io/references platform/folders platform/process scene/bending
            scene/clusters scene/outdoors scene/rig scene/scene scene/shading scene/solid scene/track scene/transform)
part(mesh_checks io/import/lines io/import/ply io/import/stl io/import/wavefront)
part(outlines gl/format gl/glsl_types gl/shader_source graph/glsl_outline graph/parameter graph/shader_knob)
part(settings app/scene_file gl/driver gl/texture graph/graph graph/mesh_shader_pass graph/pass graph/pipeline*
              graph/shader_files graph/shader_interface graph/shader_pass graph/step graph/view io/builtin
              io/environment io/scene_file/* io/settings scene/ground scene/lettering scene/noise scene/normals
              scene/panorama scene/shapes scene/sky scene/staging ../passes/ssao ../passes/tonemap)
lamina_embed(settings "${root}" "const Folder builtin = folder" assets/pipelines/*)

fuzzer(gltf images meshes models)
fuzzer(image images)
fuzzer(mesh_text mesh_checks)
fuzzer(shader outlines)
fuzzer(toml images meshes models outlines settings)
fuzzer(vbo meshes)
