# What is installed beside the program, and the Debian package.
install(TARGETS hitlens COMPONENT program)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/assets ${PROJECT_SOURCE_DIR}/recorders
  DESTINATION ${CMAKE_INSTALL_DATADIR}/hitlens COMPONENT program PATTERN __pycache__ EXCLUDE)
install(FILES ${PROJECT_SOURCE_DIR}/imgui.ini DESTINATION ${CMAKE_INSTALL_DATADIR}/hitlens COMPONENT program)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md ${PROJECT_SOURCE_DIR}/LICENSE TYPE DOC
  COMPONENT program)
install(FILES ${PROJECT_SOURCE_DIR}/third_party/README.md DESTINATION ${CMAKE_INSTALL_DOCDIR}/third_party COMPONENT program)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs TYPE DOC COMPONENT program)

if(WIN32)
  enable_language(RC)
  configure_file(hitlens.rc.in hitlens.rc @ONLY)
  add_library(hitlens_resources OBJECT ${CMAKE_CURRENT_BINARY_DIR}/hitlens.rc)
  target_link_libraries(hitlens PRIVATE hitlens_resources)
  # The resources have the manifest, and Microsoft's linker would add a second.
  target_link_options(hitlens PRIVATE $<$<CXX_COMPILER_ID:MSVC>:/MANIFEST:NO>)
  return()
endif()

install(FILES hitlens.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES ${PROJECT_SOURCE_DIR}/assets/hitlens.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE TYPE DOC RENAME copyright)

set(man_page ${CMAKE_CURRENT_BINARY_DIR}/hitlens.1)
configure_file(hitlens.1.in ${man_page} @ONLY)
add_custom_command(OUTPUT ${man_page}.gz COMMAND gzip -9 --no-name --keep --force ${man_page} DEPENDS ${man_page})
add_custom_target(hitlens_man_page ALL DEPENDS ${man_page}.gz)
add_dependencies(hitlens hitlens_man_page)
install(FILES ${man_page}.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_PACKAGE_CONTACT "The hitlens contributors")
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION devel)
  set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "hitlens shows where sprites' boxes and pixels meet, tests scenes in CI,
and fits and exports hitboxes. This package has the program, and the C++
collision library with its headers.")
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  # These are loaded at run time, so the search for libraries does not find them.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "libgl1, libgl1-mesa-dri, fonts-inter, fonts-dejavu-core")
  include(CPack)
endif()
