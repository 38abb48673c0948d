# app/os has a folder for each system.
if(WIN32)
  set(other_system posix)
else()
  set(other_system windows)
endif()

# One static library a folder. A layer may include only itself and the layers under it.
function(hitlens_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "ON;PUBLIC;PRIVATE")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp ${name}/*.hpp)
  list(FILTER sources EXCLUDE REGEX "/app/os/${other_system}/")
  add_library(hitlens_${name} STATIC ${sources})
  hitlens_compile_options(hitlens_${name})
  target_include_directories(hitlens_${name} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(hitlens_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})

  set(allowed ${name})
  foreach(lower IN LISTS arg_ON)
    target_link_libraries(hitlens_${name} PUBLIC hitlens_${lower})
    get_target_property(inherited hitlens_${lower} HITLENS_LAYERS)
    list(APPEND allowed ${inherited})
  endforeach()
  # Most of the compile time goes to third-party headers, so files are compiled in batches.
  set_target_properties(hitlens_${name} PROPERTIES HITLENS_LAYERS "${allowed}" UNITY_BUILD ${HITLENS_UNITY}
    UNITY_BUILD_BATCH_SIZE ${HITLENS_BATCH_SIZE})

  # A template, a style sheet or a script becomes a string literal: #include "LAYER/NAME.inc".
  file(GLOB_RECURSE texts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
    ${name}/*.mustache ${name}/*.css ${name}/*.js)
  foreach(file IN LISTS texts)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    file(READ ${file} text)
    file(CONFIGURE OUTPUT embedded/${file}.inc CONTENT "R\"embedded(@text@)embedded\"\n" @ONLY)
  endforeach()
  target_include_directories(hitlens_${name} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded)

  foreach(source IN LISTS sources)
    file(STRINGS ${source} includes REGEX "^#include \"[a-z]+/")
    foreach(line IN LISTS includes)
      string(REGEX REPLACE "^#include \"([a-z]+)/.*" "\\1" layer "${line}")
      if(NOT layer IN_LIST allowed)
        message(FATAL_ERROR "${source}: the ${name} layer may not include the ${layer} layer")
      endif()
    endforeach()
  endforeach()
endfunction()

hitlens_layer(base PUBLIC hitlens_core_internal fmt::fmt Threads::Threads PRIVATE utf8::cpp PkgConfig::UTF8PROC
  yaml-cpp)
if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  target_compile_options(hitlens_base PUBLIC "SHELL:-include \"${CMAKE_CURRENT_SOURCE_DIR}/os/windows/utf8_paths.hpp\"")
endif()
hitlens_layer(os ON base)
if(WIN32)
  target_compile_definitions(hitlens_os PRIVATE WIN32_LEAN_AND_MEAN NOMINMAX)
else()
  target_link_libraries(hitlens_os PRIVATE Fontconfig::Fontconfig)
endif()
hitlens_layer(io ON os PUBLIC nlohmann_json::nlohmann_json pugixml::pugixml PRIVATE utf8::cpp hitlens_mustache)
hitlens_layer(findings ON io)
hitlens_layer(art ON findings PRIVATE hitlens_sdl_image PNG::PNG GIF::GIF PkgConfig::WEBP ZLIB::ZLIB yaml-cpp
  PkgConfig::GEOS)
hitlens_layer(level ON art PRIVATE ZLIB::ZLIB PkgConfig::ZSTD simdjson::simdjson)
hitlens_layer(collision ON level)
hitlens_layer(scene ON collision)
hitlens_layer(recording ON scene PRIVATE simdjson::simdjson)
hitlens_layer(project ON recording)
hitlens_layer(cli ON project PRIVATE CLI11::CLI11)
hitlens_layer(editor ON project)
hitlens_layer(backend ON art PUBLIC hitlens_imgui)
# macOS has OpenGL 3 only as the core profile of 3.2 and later.
target_compile_definitions(hitlens_backend PRIVATE HITLENS_CORE_OPENGL=$<IF:$<BOOL:${APPLE}>,true,false>)
hitlens_layer(ui ON editor backend)

file(RELATIVE_PATH data_from_bin ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/hitlens)
target_compile_definitions(hitlens_io PRIVATE
  HITLENS_VERSION="${PROJECT_VERSION}" HITLENS_DATA_FROM_BIN="${data_from_bin}")

add_executable(hitlens main.cpp)
hitlens_compile_options(hitlens)
target_link_libraries(hitlens PRIVATE hitlens_cli hitlens_ui)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # At the start, the loader searches some 80 libraries in order for each symbol. Most are in these, so they go first.
  target_link_options(hitlens PRIVATE
    "SHELL:-Wl,--push-state,--no-as-needed $<JOIN:${GEOS_LINK_LIBRARIES}, > -lstdc++ -lm -lc -Wl,--pop-state")
endif()
set_target_properties(hitlens PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# In the build folder the program finds its assets and layout through this link.
file(CREATE_LINK ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR}/hitlens-data SYMBOLIC RESULT link_failure)
if(link_failure) # Windows lets few users make one.
  message(WARNING "Install hitlens to run it, since the build folder cannot link to its data: ${link_failure}")
endif()

add_subdirectory(packaging)
