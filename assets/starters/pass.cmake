cmake_minimum_required(VERSION 3.25)
project(@NAME@ LANGUAGES CXX)

find_package(lamina REQUIRED HINTS [==[@PACKAGE@]==])

# An object library, since a static one would drop a pass that nothing calls by name.
add_library(@NAME@-passes OBJECT @NAME@.cpp)
target_link_libraries(@NAME@-passes PUBLIC lamina::lamina)
lamina_shaders(@NAME@-passes shaders)

add_executable(@NAME@ main.cpp)
target_link_libraries(@NAME@ PRIVATE @NAME@-passes)

enable_testing()
add_executable(@NAME@-test @NAME@_test.cpp)
target_link_libraries(@NAME@-test PRIVATE @NAME@-passes)
add_test(NAME @NAME@ COMMAND @NAME@-test)
