cmake_minimum_required(VERSION 4.4)
project(tilepath VERSION 0.2.0 LANGUAGES CXX
        DESCRIPTION "Solves sliding-tile puzzles from 2x2 to 100x100")

option(TILEPATH_STATIC "Link a binary that needs no other file" ON)
option(TILEPATH_FUZZ "Define the fuzzers, which need Clang" OFF)

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "Could not find GCC 16 or later")
endif()
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers
                    -ffunction-sections -ffile-prefix-map=${PROJECT_SOURCE_DIR}=.)

# Hardening. GCC's -fhardened would add library assertions too, which slow the searches.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
add_compile_options(-fno-semantic-interposition)  # Or -fPIC would keep functions from being inlined.
add_compile_options(-fstack-protector-strong -fstack-clash-protection
                    "$<$<CONFIG:Release>:-U_FORTIFY_SOURCE;-D_FORTIFY_SOURCE=2>")
add_link_options(LINKER:-z,relro,-z,now,-z,noexecstack)

include(GNUInstallDirs)
find_package(Threads REQUIRED)
add_subdirectory(core)
add_subdirectory(server)
if(EXISTS ${PROJECT_SOURCE_DIR}/tests)  # A container's build leaves them out.
  enable_testing()
  add_subdirectory(tests EXCLUDE_FROM_ALL)
  add_subdirectory(bench EXCLUDE_FROM_ALL)
endif()

install(FILES LICENSE openapi.yaml TYPE DOC)
set(CPACK_GENERATOR TGZ)
set(CPACK_STRIP_FILES ON)
set(CPACK_SYSTEM_NAME ${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
include(CPack)
