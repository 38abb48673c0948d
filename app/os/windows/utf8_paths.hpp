// CMake puts this before every file that MinGW's GCC 12 compiles.
//
// That standard library gives a path's string() as UTF-8, but reads a narrow string in the "C" locale, so
// every letter outside ASCII is garbled on its way into a path. This makes it read UTF-8 too.
#pragma once

#include <filesystem>

template <>
inline auto std::filesystem::path::_S_convert<char>(const char* first, const char* last) {
  return std::filesystem::__detail::__wstr_from_utf8(std::string_view(first, last));
}
