// Finding fonts, for Windows.
#include "os/os.hpp"

#include <algorithm>

#include "os/windows/win32.hpp"

namespace hitlens::app::os {
namespace {

/// A font that comes with Windows, and the characters that it is there for.
struct ScriptFont {
  char32_t first;
  char32_t last;
  const char* file;
};

// Only those that are needed are read, since the East Asian ones are tens of megabytes. For a character that
// several have, the earliest counts.
constexpr ScriptFont script_fonts[] = {
    {0x0180, 0x08FF, "segoeui.ttf"},   {0x0900, 0x0DFF, "Nirmala.ttf"}, {0x0900, 0x0DFF, "Nirmala.ttc"},
    {0x0E00, 0x0EFF, "LeelawUI.ttf"},  {0x1100, 0x11FF, "malgun.ttf"},  {0x1200, 0x139F, "ebrima.ttf"},
    {0x2000, 0x2BFF, "seguisym.ttf"},  {0x2E80, 0x9FFF, "YuGothR.ttc"}, {0x2E80, 0x9FFF, "msyh.ttc"},
    {0x3130, 0x318F, "malgun.ttf"},    {0xAC00, 0xD7FF, "malgun.ttf"},  {0xF900, 0xFFEF, "YuGothR.ttc"},
    {0x1F000, 0x1FAFF, "seguisym.ttf"}};

}  // namespace

std::vector<fs::path> font_files(bool bold, std::set<char32_t> characters, const fs::path& own_folder) {
  const fs::path system =
      fs::path(filled_text([](wchar_t* text, DWORD size) { return GetWindowsDirectoryW(text, size); })) /
      "Fonts";
  std::vector<fs::path> files;
  const auto add = [&](const fs::path& file) {
    // A font that cannot be looked at could not be loaded either, so the next one is tried.
    if (std::error_code ignored; fs::exists(file, ignored) && std::ranges::count(files, file) == 0)
      files.push_back(file);
  };
  add(own_folder / (bold ? "Inter-SemiBold.otf" : "Inter-Regular.otf"));
  if (files.empty()) add(system / (bold ? "seguisb.ttf" : "segoeui.ttf"));
  if (!characters.empty()) add(own_folder / "DejaVuSans.ttf");
  for (const ScriptFont& font : script_fonts) {
    const auto next = characters.lower_bound(font.first);
    if (next != characters.end() && *next <= font.last) add(system / font.file);
  }
  return files;
}

}  // namespace hitlens::app::os
