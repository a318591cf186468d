# Shortens the build, most of which would go into parsing the same headers and instantiating the same templates.
# CI's clang-tidy reads each file alone, so every file must still include what it uses.

# Compiles the TARGET's files that lie in one folder below FOLDER as one translation unit (a unity build). Their
# file-local names must therefore differ.
function(lamina_unity_build target folder)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${LAMINA_QUICK_BUILD} UNITY_BUILD_MODE GROUP)
    get_target_property(sources ${target} SOURCES)
    foreach(source IN LISTS sources)
        cmake_path(IS_PREFIX folder "${source}" is_inside)
        if(is_inside)
            cmake_path(GET source PARENT_PATH parent)
            cmake_path(GET parent FILENAME group)
            set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${group})
        endif()
    endforeach()
endfunction()

function(lamina_precompile target)
    if(LAMINA_QUICK_BUILD)
        target_precompile_headers(${target} PRIVATE ${ARGN})
    endif()
endfunction()
