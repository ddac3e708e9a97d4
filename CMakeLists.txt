cmake_minimum_required(VERSION 4.4)
# C is enabled for FindHDF5 and FindMPI.
project(sigweave VERSION 0.3.0 LANGUAGES C CXX
  DESCRIPTION "Signalling networks and predictions from perturbation time courses")

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "sigweave needs GCC 16, not ${CMAKE_CXX_COMPILER_VERSION}: see docs/install.md")
endif()

find_package(Catch2 QUIET)
option(SIGWEAVE_TESTS "Build the tests (needs Catch2)" ${Catch2_FOUND})
option(SIGWEAVE_BENCHMARKS "Build the benchmarks" ON)
option(SIGWEAVE_UNITY "Compile each folder as one unit" ON)
option(SIGWEAVE_WERROR "Treat compiler warnings as errors" OFF)
set(SIGWEAVE_REFERENCE_DIR "" CACHE PATH
  "Folder holding reference/ and data/; without it the tests that read them are skipped")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers -Wno-subobject-linkage
  $<$<BOOL:${SIGWEAVE_WERROR}>:-Werror>)

include(GNUInstallDirs)
include(cmake/Dependencies.cmake)
include(cmake/Library.cmake)

add_subdirectory(lib)
add_subdirectory(apps/sigweave)
include(cmake/Install.cmake)

if(SIGWEAVE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

if(SIGWEAVE_BENCHMARKS)
  add_subdirectory(benchmarks)
endif()
