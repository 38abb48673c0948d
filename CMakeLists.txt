cmake_minimum_required(VERSION 3.21)
project(hitlens VERSION 1.1.0 DESCRIPTION "Visual sprite collision debugger" LANGUAGES CXX)

# A game that adds hitlens with add_subdirectory gets the library alone.
option(HITLENS_BUILD_APP "Build the hitlens program" ${PROJECT_IS_TOP_LEVEL})
option(HITLENS_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(HITLENS_WERROR "Treat compiler warnings as errors" OFF)
option(HITLENS_UNITY "Compile the files of the program and the tests in batches, which is quicker" ON)
option(HITLENS_PRECOMPILE "Precompile the libraries' headers, in an unoptimised Clang build with the tests" OFF)
set(HITLENS_CORE_OPTIONS "" CACHE STRING "Compiler options for the collision library and its tests alone")
set(HITLENS_BATCH_SIZE 32 CACHE STRING "The files in one such batch. Smaller ones rebuild sooner after an edit")

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()

include(GNUInstallDirs)

# The language level and warnings of every target in this project.
function(hitlens_compile_options target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
  if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    # Fused multiply-add rounds differently, and results must not depend on the CPU.
    target_compile_options(${target} PRIVATE -ffp-contract=off
      -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wold-style-cast
      -Wnon-virtual-dtor -Woverloaded-virtual -Wimplicit-fallthrough -Wformat=2
      -Wno-missing-field-initializers $<$<BOOL:${HITLENS_WERROR}>:-Werror>)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # GCC 12 reports overlapping copies inside std::string's own code (GCC bug 105329).
    target_compile_options(${target} PRIVATE -Wno-restrict)
  endif()
endfunction()

add_subdirectory(core)
if(HITLENS_BUILD_APP OR HITLENS_BUILD_TESTS)
  include(third_party/dependencies.cmake)
endif()
if(HITLENS_BUILD_APP)
  add_subdirectory(app)
endif()
if(HITLENS_PRECOMPILE)
  include(third_party/precompiled.cmake)
endif()
if(HITLENS_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
