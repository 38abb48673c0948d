// The way to the text on the clipboard.
#pragma once

#include <functional>
#include <string>

namespace hitlens::app {

struct TextClipboard {
  std::function<std::string()> read;
  std::function<void(const std::string&)> write;
};

/// A desktop has one clipboard, and so has the program. It is a string until a window puts the system's here.
inline TextClipboard& text_clipboard() {
  static std::string held;
  static TextClipboard clipboard{[] { return held; }, [](const std::string& text) { held = text; }};
  return clipboard;
}

}  // namespace hitlens::app
