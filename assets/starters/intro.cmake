cmake_minimum_required(VERSION 3.25)
project(@NAME@ LANGUAGES CXX)

find_package(lamina REQUIRED HINTS [==[@PACKAGE@]==])

add_executable(@NAME@ main.cpp @NAME@.cpp)
target_link_libraries(@NAME@ PRIVATE lamina::lamina)
lamina_shaders(@NAME@ shaders)
