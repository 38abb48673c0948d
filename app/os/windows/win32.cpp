#include "os/windows/win32.hpp"

namespace hitlens::app::os {
namespace {

/// The system's own text for this is long, and does not say what to do.
class FileInUse : public std::error_category {
 public:
  [[nodiscard]] const char* name() const noexcept override { return "file in use"; }
  [[nodiscard]] std::string message(int /*code*/) const override { return "another program has it open"; }
};

}  // namespace

std::wstring to_wide(std::string_view text) {
  std::wstring wide(text.size(), L'\0');
  const auto size = static_cast<int>(text.size());
  wide.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size));
  return wide;
}

std::string from_wide(std::wstring_view text) {
  std::string narrow(3 * text.size(), '\0');
  const auto size = static_cast<int>(text.size());
  narrow.resize(
      WideCharToMultiByte(CP_UTF8, 0, text.data(), size, narrow.data(), 3 * size, nullptr, nullptr));
  return narrow;
}

std::error_code windows_error(DWORD code) {
  static const FileInUse in_use;
  switch (code) {
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION: return {static_cast<int>(code), in_use};
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND: return std::make_error_code(std::errc::no_such_file_or_directory);
    case ERROR_ACCESS_DENIED: return std::make_error_code(std::errc::permission_denied);
    case ERROR_DISK_FULL: return std::make_error_code(std::errc::no_space_on_device);
    default: return {static_cast<int>(code), std::system_category()};
  }
}

// The last flag lets a folder be opened too.
SharedFile::SharedFile(const fs::path& path, DWORD access, DWORD disposition)
    : handle_(CreateFileW(path.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                          nullptr, disposition, FILE_FLAG_BACKUP_SEMANTICS, nullptr)) {}

}  // namespace hitlens::app::os
