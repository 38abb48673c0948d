file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
add_library(hitlens_core STATIC ${sources})
add_library(hitlens::core ALIAS hitlens_core)
hitlens_compile_options(hitlens_core)
target_compile_options(hitlens_core PRIVATE ${HITLENS_CORE_OPTIONS})
set_target_properties(hitlens_core PROPERTIES EXPORT_NAME core POSITION_INDEPENDENT_CODE ON)
target_include_directories(hitlens_core PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_include_directories(hitlens_core PRIVATE internal)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # In position-independent code, GCC otherwise inlines no function that another library could replace.
  target_compile_options(hitlens_core PRIVATE -fno-semantic-interposition)
endif()

# GCC for Windows misaligns 256-bit stack slots, so its AVX2 kernels are safe only with this option, which
# came with binutils 2.38. Without it they are left out. Link-time optimisation would drop the option.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND (WIN32 OR CYGWIN))
  include(CheckCXXCompilerFlag)
  check_cxx_compiler_flag(-Wa,-muse-unaligned-vector-move HITLENS_UNALIGNED_VECTOR_MOVES)
  if(HITLENS_UNALIGNED_VECTOR_MOVES)
    set_source_files_properties(src/kernels_avx2.cpp PROPERTIES
      COMPILE_OPTIONS "-Wa,-muse-unaligned-vector-move;-fno-lto"
      COMPILE_DEFINITIONS HITLENS_UNALIGNED_VECTOR_MOVES)
  endif()
endif()

# The core with the headers that only the hitlens program may use. It is neither installed nor exported.
add_library(hitlens_core_internal INTERFACE)
target_include_directories(hitlens_core_internal INTERFACE ${CMAKE_CURRENT_SOURCE_DIR}/internal)
target_link_libraries(hitlens_core_internal INTERFACE hitlens::core)

include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/hitlens)
# Every release keeps the interface of the ones before it.
write_basic_package_version_file(hitlensConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(TARGETS hitlens_core EXPORT hitlens)
install(DIRECTORY include/ TYPE INCLUDE)
install(EXPORT hitlens NAMESPACE hitlens:: FILE hitlensConfig.cmake DESTINATION ${package_folder})
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/hitlensConfigVersion.cmake DESTINATION ${package_folder})
