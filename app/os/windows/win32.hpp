// What the files for Windows share. The program's own text is UTF-8, and the system's is UTF-16.
#pragma once

#include <windows.h>

#include <string>
#include <string_view>
#include <system_error>

#include "base/error.hpp"

namespace hitlens::app::os {

std::wstring to_wide(std::string_view text);
std::string from_wide(std::wstring_view text);
/// In the words that other systems have for it, where there are any.
std::error_code windows_error(DWORD code = GetLastError());

/// Calls a function that fills a buffer, and gives the size that it needs when that is too small. Empty when
/// it fails.
template <class Fill>
std::wstring filled_text(Fill fill) {
  std::wstring text(MAX_PATH, L'\0');
  for (;;) {
    const DWORD size = fill(text.data(), static_cast<DWORD>(text.size()));
    const bool fits = size < text.size();
    text.resize(fits ? size : 2 * std::size_t{size});
    if (fits) return text;
  }
}

/// An open file or folder. Others may read, write, replace and delete it meanwhile.
class SharedFile {
 public:
  SharedFile(const fs::path& path, DWORD access, DWORD disposition = OPEN_EXISTING);
  SharedFile(const SharedFile&) = delete;
  SharedFile& operator=(const SharedFile&) = delete;
  ~SharedFile() {
    if (is_open()) CloseHandle(handle_);
  }

  /// When it is not, GetLastError() has the cause.
  [[nodiscard]] bool is_open() const { return handle_ != INVALID_HANDLE_VALUE; }
  [[nodiscard]] HANDLE handle() const { return handle_; }

 private:
  HANDLE handle_;
};

}  // namespace hitlens::app::os
