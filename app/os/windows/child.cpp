// Running another program, for Windows.
#include "os/os.hpp"

#include "os/windows/win32.hpp"

namespace hitlens::app::os {
namespace {

/// Windows passes one line, which the other program splits. Backslashes are special only before a quote.
std::string quoted_argument(const std::string& word) {
  if (!word.empty() && word.find_first_of(" \t\n\v\"") == std::string::npos) return word;
  std::string quoted = "\"";
  std::size_t backslashes = 0;
  for (const char c : word) {
    if (c == '"') quoted.append(backslashes + 1, '\\');
    backslashes = c == '\\' ? backslashes + 1 : 0;
    quoted += c;
  }
  return quoted.append(backslashes, '\\') + '"';
}

/// The console sends Ctrl+C to the child as well. A handler, unlike ignoring it, is not inherited.
BOOL WINAPI leave_to_child(DWORD event) {
  return event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT ? TRUE : FALSE;
}

}  // namespace

char path_list_separator() { return ';'; }

int run_child(std::vector<std::string> command, const std::map<std::string, std::string>& variables) {
  std::wstring line;
  for (const std::string& word : command)
    line += (line.empty() ? L"" : L" ") + to_wide(quoted_argument(word));
  for (const auto& [name, value] : variables)
    SetEnvironmentVariableW(to_wide(name).c_str(), to_wide(value).c_str());
  STARTUPINFOW start{.cb = sizeof(STARTUPINFOW),
                     .dwFlags = STARTF_USESTDHANDLES,
                     .hStdInput = GetStdHandle(STD_INPUT_HANDLE),
                     .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
                     .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
  PROCESS_INFORMATION child{};
  if (CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE, 0, nullptr, nullptr, &start, &child) == 0)
    throw Error(command.at(0), "cannot be run: " + windows_error().message());
  SetConsoleCtrlHandler(leave_to_child, TRUE);
  WaitForSingleObject(child.hProcess, INFINITE);
  SetConsoleCtrlHandler(leave_to_child, FALSE);
  DWORD status = 0;
  GetExitCodeProcess(child.hProcess, &status);
  CloseHandle(child.hThread);
  CloseHandle(child.hProcess);
  return static_cast<int>(status);
}

}  // namespace hitlens::app::os
