cmake_minimum_required(VERSION 3.25)
project(depth-of-field LANGUAGES CXX)

find_package(lamina REQUIRED)

add_executable(depth-of-field depth_of_field.cpp)
target_link_libraries(depth-of-field PRIVATE lamina::lamina)
lamina_shaders(depth-of-field shaders)
