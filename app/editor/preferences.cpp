#include "editor/preferences.hpp"

#include <optional>
#include <string>
#include <string_view>

#include "base/text.hpp"
#include "io/files.hpp"

namespace hitlens::app {

// Preferences are a convenience: when they cannot be read or written, hitlens works without them.

Preferences::Preferences(fs::path folder) : folder_(std::move(folder)) { read_recent(); }

void Preferences::read_recent() {
  std::string text;
  if (folder_.empty() || failure_of([&] { text = read_file(folder_ / "recent.txt"); })) return;
  recent_.clear();
  for (const std::string_view line : split(text, '\n')) {
    if (!line.empty()) recent_.emplace_back(line);
  }
}

void Preferences::remember_scene(const fs::path& file) {
  constexpr std::size_t most = 10;
  std::optional<UpdateLock> lock;
  // Without the lock, two windows that write at once may lose one entry, which is no reason to stop.
  if (!folder_.empty()) static_cast<void>(failure_of([&] { lock.emplace(folder_ / "recent.txt"); }));
  read_recent();  // Another window may have added to it.
  std::erase(recent_, file);
  recent_.insert(recent_.begin(), file);
  if (recent_.size() > most) recent_.resize(most);
  std::string text;
  for (const fs::path& scene : recent_) text += scene.string() + "\n";
  // A list that cannot be written only leaves Open Recent out of date.
  if (!folder_.empty()) static_cast<void>(failure_of([&] { write_file(folder_ / "recent.txt", text); }));
}

}  // namespace hitlens::app
