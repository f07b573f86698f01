# Someone else's project, which scripts/test-package builds against an installed tilepath.
# It sets no C++ standard and finds no threads: the package must bring both.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX)

find_package(tilepath 0.1 REQUIRED)
add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE tilepath::core)
