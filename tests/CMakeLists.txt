include(GoogleTest)

# One program from the files of some folders.
function(hitlens_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FOLDERS;LINK")
  list(TRANSFORM arg_FOLDERS APPEND /*.cpp)
  file(GLOB sources CONFIGURE_DEPENDS ${arg_FOLDERS})
  add_executable(${name} ${sources})
  hitlens_compile_options(${name})
  target_include_directories(${name} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(${name} PRIVATE ${arg_LINK})
  # Beside the program, so that they find its assets the way it does.
  set_target_properties(${name} PROPERTIES
    UNITY_BUILD ${HITLENS_UNITY} UNITY_BUILD_BATCH_SIZE ${HITLENS_BATCH_SIZE} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endfunction()

hitlens_tests(core_tests FOLDERS core LINK hitlens::core GTest::gtest_main)
target_compile_options(core_tests PRIVATE ${HITLENS_CORE_OPTIONS})
gtest_discover_tests(core_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)

hitlens_tests(release_api FOLDERS compatibility/1.0 LINK hitlens::core)
add_test(NAME Compatibility.AProgramOfTheFirstReleaseWorks COMMAND release_api)

if(NOT HITLENS_BUILD_APP)
  return()
endif()

# Windows gets the tests that need no other program, and no window.
if(WIN32)
  hitlens_tests(file_tests FOLDERS base os io art level scene recording cli editor compatibility
    LINK hitlens_cli hitlens_editor PNG::PNG ZLIB::ZLIB GTest::gmock GTest::gtest_main)
  # These need POSIX, Box2D and Godot.
  set_source_files_properties(io/posix_files_test.cpp level/outlines_test.cpp level/godot_engine_test.cpp
    PROPERTIES HEADER_FILE_ONLY ON)
  target_sources(file_tests PRIVATE common/fixtures.cpp common/level_files.cpp common/over_limits.cpp
    common/process.cpp windows/process.cpp windows/windows_test.cpp)
  # windows.h has macros with everyday names, which must not reach the other files of a batch.
  set_source_files_properties(windows/process.cpp windows/windows_test.cpp PROPERTIES
    SKIP_UNITY_BUILD_INCLUSION ON COMPILE_DEFINITIONS "WIN32_LEAN_AND_MEAN;NOMINMAX")
  target_compile_definitions(file_tests PRIVATE HITLENS_SOURCE="${PROJECT_SOURCE_DIR}")
  # Without optimisation a batch has more sections than an ordinary object file holds.
  target_compile_options(file_tests PRIVATE $<$<BOOL:${MINGW}>:-O0 -Wa,-mbig-obj>)
  # MinGW's own linker takes three minutes over those sections, and LLD under a second. Debian's compiler
  # ignores -fuse-ld=lld, so LLD takes the place of collect2, through which GCC links.
  find_program(LLD_PROGRAM ld.lld NO_CMAKE_FIND_ROOT_PATH)
  if(MINGW AND CMAKE_CROSSCOMPILING AND LLD_PROGRAM)
    set(lld_folder ${CMAKE_CURRENT_BINARY_DIR}/lld)
    file(GENERATE OUTPUT ${lld_folder}/collect2 CONTENT "#!/bin/sh\nexec \"${LLD_PROGRAM}\" \"$@\"\n"
      FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
    target_link_options(file_tests PRIVATE -B${lld_folder} -fno-use-linker-plugin)
  endif()
  add_dependencies(file_tests hitlens)
  gtest_discover_tests(file_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
  return()
endif()

# Needs clang, with -fsanitize=fuzzer-no-link for everything; scripts/fuzz sets that up.
hitlens_tests(fuzz FOLDERS fuzz LINK hitlens_recording)
target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
set_target_properties(fuzz PROPERTIES EXCLUDE_FROM_ALL ON)

file(GLOB common_sources CONFIGURE_DEPENDS common/*.cpp)
add_library(test_common STATIC ${common_sources})
hitlens_compile_options(test_common)
set_target_properties(test_common PROPERTIES UNITY_BUILD ${HITLENS_UNITY})
target_include_directories(test_common PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_common PUBLIC hitlens_cli hitlens_ui PNG::PNG ZLIB::ZLIB GTest::gtest GTest::gmock)
target_compile_definitions(test_common PRIVATE HITLENS_SOURCE="${PROJECT_SOURCE_DIR}")

# scripts/sanitize names fewer folders, to keep its ThreadSanitizer build small.
if(NOT HITLENS_APP_TEST_FOLDERS)
  set(HITLENS_APP_TEST_FOLDERS base os io art hitboxes level collision scene recording pages cli editor
    compatibility recorders project)
endif()
hitlens_tests(app_tests FOLDERS ${HITLENS_APP_TEST_FOLDERS}
  LINK test_common box2d::box2d PkgConfig::GEOS GTest::gtest_main)
hitlens_tests(window_tests FOLDERS window LINK test_common GTest::gtest_main)
hitlens_tests(screenshots FOLDERS screenshots LINK test_common)
hitlens_tests(bench FOLDERS bench LINK test_common benchmark::benchmark)
target_include_directories(bench PRIVATE ${PROJECT_SOURCE_DIR}/recorders/c)
# scripts/bench and scripts/screenshots ask for these by name.
set_target_properties(bench screenshots PROPERTIES EXCLUDE_FROM_ALL ON)
foreach(target app_tests window_tests bench)
  add_dependencies(${target} hitlens)
endforeach()
if(NOT MSVC)
  # These run for moments and take long to optimise.
  foreach(target test_common app_tests window_tests screenshots)
    target_compile_options(${target} PRIVATE -O0)
  endforeach()
endif()
gtest_discover_tests(app_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
# Each window test gets a display of its own, and never the user's.
set_target_properties(window_tests PROPERTIES CROSSCOMPILING_EMULATOR ${PROJECT_SOURCE_DIR}/scripts/with-display)
gtest_discover_tests(window_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES LABELS window TIMEOUT 300)

foreach(way clone deb prefix)
  add_test(NAME Install.${way} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install/${way} ${PROJECT_BINARY_DIR})
  set_tests_properties(Install.${way} PROPERTIES LABELS install SKIP_RETURN_CODE 77)
endforeach()
# Both write the build folder's list of installed files.
set_tests_properties(Install.deb Install.prefix PROPERTIES RESOURCE_LOCK install_manifest)
