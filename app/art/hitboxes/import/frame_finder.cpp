#include <set>

#include "art/hitboxes/import/importers.hpp"
#include "base/text.hpp"

namespace hitlens::app {
namespace {

/// As it is for a looseness of 0, in lower case for 1, and without its folders too for 2.
std::string loosened(const std::string& name, std::size_t looseness) {
  if (looseness == 0) return name;
  return lower_case(looseness == 1 ? name : name.substr(name.rfind('/') + 1));
}

std::string extension_removed(const std::string& name) {
  const std::size_t dot = name.find_last_of("./");  // A dot in a folder's name starts no extension.
  return dot != std::string::npos && name[dot] == '.' ? name.substr(0, dot) : name;
}

}  // namespace

FrameFinder::FrameFinder(const Asset& asset) : keys_(hitbox_keys(asset)) {
  for (int frame = 0; frame < std::ssize(keys_); ++frame) by_key_.emplace(keys_[frame], frame);
}

std::optional<int> FrameFinder::with_key(const std::string& wanted) const {
  const auto found = by_key_.find(wanted);
  return found != by_key_.end() ? std::optional(found->second) : std::nullopt;
}

const FrameFinder::Index& FrameFinder::index(std::size_t looseness) {
  Index& built = indexes_.at(looseness);
  if (!built.whole.empty()) return built;
  for (int frame = 0; frame < std::ssize(keys_); ++frame) {
    const std::string spelling = loosened(keys_[frame], looseness);
    built.whole[spelling].push_back(frame);
    built.without_extension[extension_removed(spelling)].push_back(frame);
  }
  return built;
}

std::optional<int> FrameFinder::called(const std::string& name, ParseContext& context) {
  if (const auto same = with_key(name)) return same;
  for (std::size_t looseness = 0; looseness < indexes_.size(); ++looseness) {
    const Index& frames = index(looseness);
    const std::string wanted = loosened(name, looseness);
    std::set<int> found;
    const auto look_up = [&](const auto& table, const std::string& spelling) {
      if (const auto entry = table.find(spelling); entry != table.end())
        found.insert(entry->second.begin(), entry->second.end());
    };
    // Either side may lack the extension, but two different extensions do not match.
    look_up(frames.whole, wanted);
    look_up(frames.without_extension, wanted);
    look_up(frames.whole, extension_removed(wanted));
    if (found.size() == 1) return *found.begin();
    if (found.size() > 1) {
      throw Error(context.file, in_quotes(name) + " could mean the frame " + in_quotes(key(*found.begin())) +
                                    " or " + in_quotes(key(*std::next(found.begin()))) +
                                    "; give it one of those names");
    }
  }
  // One file often holds the shapes of many single images, so only an atlas is expected to have them all.
  if (keys_.size() > 1) context.warn("", in_quotes(name) + " matches no frame, and is left out");
  return std::nullopt;
}

}  // namespace hitlens::app
