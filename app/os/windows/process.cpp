// The parts of os.hpp that are about this process, for Windows.
#include <fcntl.h>
#include <io.h>

#include <cstdio>
#include <cstdlib>

#include "os/os.hpp"
#include "os/windows/win32.hpp"

// After windows.h, which they need.
#include <shellapi.h>
#include <shlobj.h>

namespace hitlens::app::os {
namespace {

bool left_console = false;

}  // namespace

std::vector<std::string> prepare_process(int /*count*/, char** /*arguments*/) {
  // Output has the same bytes as on other systems, so lines end without a carriage return.
  _setmode(_fileno(stdout), _O_BINARY);
  _setmode(_fileno(stderr), _O_BINARY);
  // The code page belongs to the console, which outlives this program.
  static const UINT code_page = GetConsoleOutputCP();
  if (SetConsoleOutputCP(CP_UTF8) != 0) static_cast<void>(std::atexit([] { SetConsoleOutputCP(code_page); }));
  SetErrorMode(SEM_FAILCRITICALERRORS);  // An empty card reader is an error, and not a dialog.

  // main() gets them in a code page that may lack their letters.
  int count = 0;
  wchar_t** words = CommandLineToArgvW(GetCommandLineW(), &count);
  std::vector<std::string> arguments;
  for (int i = 1; i < count; ++i) arguments.push_back(from_wide(words[i]));
  LocalFree(static_cast<void*>(words));
  return arguments;
}

bool stderr_is_terminal() {
  HANDLE errors = GetStdHandle(STD_ERROR_HANDLE);
  DWORD mode = 0;
  return GetConsoleMode(errors, &mode) != 0 &&
         SetConsoleMode(errors, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

void leave_own_console() {
  DWORD process = 0;
  const DWORD sharing = GetConsoleProcessList(&process, 1);
  // Newer systems give none at all, as the manifest asks.
  left_console =
      sharing == 1 ? FreeConsole() != 0 : sharing == 0 && GetStdHandle(STD_ERROR_HANDLE) == nullptr;
}

void tell_without_console(const std::string& message) {
  if (left_console) MessageBoxW(nullptr, to_wide(message).c_str(), L"hitlens", MB_ICONERROR);
}

fs::path program_file() {
  return filled_text([](wchar_t* text, DWORD size) { return GetModuleFileNameW(nullptr, text, size); });
}

fs::path user_home() {
  std::wstring folder(MAX_PATH, L'\0');
  return SHGetFolderPathW(nullptr, CSIDL_PROFILE, nullptr, 0, folder.data()) == S_OK ? folder.c_str() : L"/";
}

}  // namespace hitlens::app::os
