# A separate project that uses hitlens::core in each supported way.
cmake_minimum_required(VERSION 3.21)
project(consumer CXX)

if(HITLENS_FOLDER)
  add_subdirectory(${HITLENS_FOLDER} hitlens)
elseif(HITLENS_URL)
  include(FetchContent)
  FetchContent_Declare(hitlens GIT_REPOSITORY ${HITLENS_URL} GIT_TAG ${HITLENS_COMMIT})
  FetchContent_MakeAvailable(hitlens)
else()
  find_package(hitlens 1.0 REQUIRED)
endif()

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE hitlens::core)
