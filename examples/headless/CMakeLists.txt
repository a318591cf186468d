cmake_minimum_required(VERSION 3.25)
project(headless LANGUAGES CXX)

find_package(lamina REQUIRED)

add_executable(headless headless.cpp)
target_link_libraries(headless PRIVATE lamina::lamina)
