# cmake -S examples/c -B build -DCMAKE_PREFIX_PATH=PREFIX && cmake --build build
cmake_minimum_required(VERSION 3.16)
project(route C)

find_package(gridwright 0.1 REQUIRED)

add_executable(route route.c)
target_link_libraries(route PRIVATE gridwright::gridwright)

add_executable(route-static route.c)
target_link_libraries(route-static PRIVATE gridwright::static)
