// Finding fonts, for systems that have Fontconfig.
#include "os/os.hpp"

#include <fontconfig/fontconfig.h>

#include <memory>

#include "base/text.hpp"

namespace hitlens::app::os {

std::vector<fs::path> font_files(bool bold, std::set<char32_t> characters, const fs::path& /*own_folder*/) {
  const char* wish = bold ? "Inter,DejaVu Sans,sans-serif:semibold" : "Inter,DejaVu Sans,sans-serif:regular";
  const std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)> pattern(
      FcNameParse(reinterpret_cast<const FcChar8*>(wish)), FcPatternDestroy);
  FcConfigSubstitute(nullptr, pattern.get(), FcMatchPattern);
  FcDefaultSubstitute(pattern.get());
  FcResult result{};
  const std::unique_ptr<FcFontSet, decltype(&FcFontSetDestroy)> fonts(
      FcFontSort(nullptr, pattern.get(), FcTrue, nullptr, &result), FcFontSetDestroy);

  std::vector<fs::path> files;
  for (int i = 0; fonts && i < fonts->nfont; ++i) {
    FcChar8* file = nullptr;
    FcCharSet* has = nullptr;
    FcBool color = FcFalse;
    FcPatternGetBool(fonts->fonts[i], FC_COLOR, 0, &color);
    if (FcPatternGetString(fonts->fonts[i], FC_FILE, 0, &file) != FcResultMatch ||
        FcPatternGetCharSet(fonts->fonts[i], FC_CHARSET, 0, &has) != FcResultMatch)
      continue;
    const fs::path name = reinterpret_cast<const char*>(file);
    const std::string extension = lower_case(name.extension().string());
    if (color != FcFalse || (extension != ".ttf" && extension != ".otf" && extension != ".ttc")) continue;
    const auto covered =
        std::erase_if(characters, [&](char32_t c) { return FcCharSetHasChar(has, c) != FcFalse; });
    if (files.empty() || covered > 0) files.push_back(name);
  }
  return files;
}

}  // namespace hitlens::app::os
