cmake_minimum_required(VERSION 3.21)
project(lander CXX)

find_package(hitlens REQUIRED)
find_package(SDL2 REQUIRED)

add_executable(lander main.cpp)
target_link_libraries(lander PRIVATE hitlens::core SDL2::SDL2)
