// Another Windows program, for tests/windows/run.
//   neighbour echo WORD...         prints each word, and HITLENS_RECORD, on a line, and exits with 7
//   neighbour hold FILE COMMAND    runs a command line while it has the file open, and exits with its status
#include <windows.h>

#include <array>
#include <cstdio>
#include <string>

namespace {

void print_line(const wchar_t* text) {
  std::array<char, 4096> bytes{};
  WideCharToMultiByte(CP_UTF8, 0, text, -1, bytes.data(), static_cast<int>(bytes.size()), nullptr, nullptr);
  std::puts(bytes.data());
}

}  // namespace

int wmain(int count, wchar_t** words) {
  if (std::wstring(words[1]) == L"echo") {
    for (int i = 2; i < count; ++i) print_line(words[i]);
    print_line(_wgetenv(L"HITLENS_RECORD"));
    return 7;
  }
  // As most programs open a file: others may read it, and nothing more.
  if (CreateFileW(words[2], GENERIC_READ, FILE_SHARE_READ, nullptr, OPEN_EXISTING, 0, nullptr) ==
      INVALID_HANDLE_VALUE)
    return 99;
  return _wsystem(words[3]);
}
