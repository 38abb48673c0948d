// paths.hpp for Windows. MinGW's std::filesystem takes //server/share for a folder on the current drive, and
// so drops one of its slashes whenever it tidies a path. These functions ask the system.
#include "os/paths.hpp"

#include <algorithm>

#include "os/windows/win32.hpp"

namespace hitlens::app::os {
namespace {

bool is_network_path(const fs::path& path) { return path_text(path).starts_with("//"); }

fs::path with_slashes(std::wstring text) {
  std::ranges::replace(text, L'\\', L'/');
  if (text.starts_with(L"//?/UNC/")) return text.erase(2, 6);
  return text.starts_with(L"//?/") ? text.erase(0, 4) : text;
}

/// "C:" or "//server/share".
std::string volume_of(const fs::path& path) {
  if (!is_network_path(path)) return path.root_name().string();
  const std::string text = path_text(path) + "//";
  return text.substr(0, text.find('/', text.find('/', 2) + 1));
}

}  // namespace

std::string path_text(const fs::path& path) { return from_wide(with_slashes(path.native()).native()); }

bool is_absolute(const fs::path& path) { return path.is_absolute() || is_network_path(path); }

fs::path joined(const fs::path& folder, const fs::path& path) {
  return with_slashes((is_network_path(path) ? path : folder / path).native());
}

fs::path normal_path(const fs::path& path) {
  return is_absolute(path) ? absolute_path(path) : with_slashes(path.lexically_normal().native());
}

fs::path absolute_path(const fs::path& path) {
  const std::wstring full = filled_text(
      [&](wchar_t* text, DWORD size) { return GetFullPathNameW(path.c_str(), size, text, nullptr); });
  return with_slashes(full.empty() ? path.native() : full);
}

fs::path final_path(const fs::path& path) {
  fs::path full = absolute_path(path);
  if (const SharedFile file(full, 0); file.is_open()) {
    const std::wstring real = filled_text(
        [&](wchar_t* text, DWORD size) { return GetFinalPathNameByHandleW(file.handle(), text, size, 0); });
    // A drive that stands for a share or a folder keeps its letter, or paths from it would not be relative.
    return real.empty() || !on_one_volume(with_slashes(real), full) ? full : with_slashes(real);
  }
  const bool is_root = !full.has_relative_path() || path_text(full) == volume_of(full);
  return is_root ? full : joined(final_path(full.parent_path()), full.filename());
}

fs::path as_on_disk(const fs::path& path, std::size_t names) {
  const fs::path name = path.filename();
  if (names == 0 || name == "." || name == "..") return path;
  WIN32_FIND_DATAW entry{};
  HANDLE search = FindFirstFileW(path.c_str(), &entry);
  if (search == INVALID_HANDLE_VALUE) return path;  // Also a drive or a share, which no folder lists.
  FindClose(search);
  return joined(as_on_disk(path.parent_path(), names - 1), static_cast<const wchar_t*>(entry.cFileName));
}

bool on_one_volume(const fs::path& a, const fs::path& b) {
  return CompareStringOrdinal(to_wide(volume_of(a)).c_str(), -1, to_wide(volume_of(b)).c_str(), -1, TRUE) ==
         CSTR_EQUAL;
}

std::vector<fs::path> drives() {
  std::vector<fs::path> found;
  const DWORD present = GetLogicalDrives();
  for (char letter = 'A'; letter <= 'Z'; ++letter) {
    if ((present >> (letter - 'A') & 1U) != 0) found.emplace_back(std::string{letter, ':', '/'});
  }
  return found;
}

}  // namespace hitlens::app::os
