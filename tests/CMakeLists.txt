include(GoogleTest)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *.cpp)
add_executable(lamina-tests ${test_sources})
lamina_warnings(lamina-tests)
target_include_directories(lamina-tests PRIVATE .)
target_compile_options(lamina-tests PRIVATE -O1) # compiles much sooner, and the ray caster is still quick
target_compile_definitions(lamina-tests PRIVATE LAMINA_PROGRAM="$<TARGET_FILE:lamina-program>"
                                                LAMINA_SOURCE="${PROJECT_SOURCE_DIR}"
                                                LAMINA_BUILD="${PROJECT_BINARY_DIR}")
target_link_libraries(lamina-tests PRIVATE lamina GTest::gmock_main nlohmann_json::nlohmann_json lamina_EGL rapidcheck)
add_dependencies(lamina-tests lamina-program)
lamina_precompile(lamina-tests support/rendering.hpp)

# Never built here: this gives clang-tidy their flags.
file(GLOB other_sources CONFIGURE_DEPENDS ../fuzz/*.cpp ../examples/*/*.cpp)
add_library(lamina-linted OBJECT EXCLUDE_FROM_ALL ${other_sources})
target_link_libraries(lamina-linted PRIVATE lamina ${lamina_libraries})

# Property tests are seeded, and no test touches the user's cache.
gtest_discover_tests(lamina-tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES PROPERTIES TIMEOUT 300
    ENVIRONMENT "RC_PARAMS=seed=1" ENVIRONMENT_MODIFICATION "XDG_CACHE_HOME=set:${CMAKE_CURRENT_BINARY_DIR}/cache")

add_test(NAME Package.TheDebWorksAnywhereAndBuildsTheExamples
         COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/package/deb" "${PROJECT_BINARY_DIR}")
add_test(NAME Package.FetchContentGivesTheWholeApplication
         COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/package/fetch" "${PROJECT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}")
add_test(NAME Package.TheTarballBringsAllThatItNeeds
         COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/package/tarball" "${PROJECT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}")
set_tests_properties(Package.TheDebWorksAnywhereAndBuildsTheExamples Package.FetchContentGivesTheWholeApplication
                     Package.TheTarballBringsAllThatItNeeds
                     PROPERTIES TIMEOUT 1500 COST 100 ENVIRONMENT "XDG_CACHE_HOME=${CMAKE_CURRENT_BINARY_DIR}/cache")
