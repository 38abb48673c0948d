#include "art/hitboxes/hitboxes.hpp"

#include <unordered_set>

#include "art/formats/formats.hpp"
#include "art/hitboxes/per_asset.hpp"
#include "base/text.hpp"
#include "io/json.hpp"

namespace hitlens::app {
namespace {

/// Finds the frames that groups name and an asset lacks.
class StaleFinder {
 public:
  explicit StaleFinder(const Asset& asset) : asset_(asset) {}

  std::optional<std::string> first_in(const std::string& name, const HitboxGroup& group) {
    for (const auto& entry : group) {
      if (is_key(entry.first)) continue;
      // A suggestion reads every key, and there may be as many groups as frames.
      constexpr int most_suggestions = 20;
      return "group " + in_quotes(name) + " has shapes for a frame " + in_quotes(entry.first) +
             " that the art does not have" +
             (++found_ <= most_suggestions ? did_you_mean(entry.first, keys_) : "");
    }
    return std::nullopt;
  }

 private:
  bool is_key(const std::string& key) {
    // Nearly every key is a frame's own name, which spares making the keys of all the frames.
    if (const auto frame = asset_.find_frame(key); frame && asset_.frames[*frame].name == key) return true;
    if (keys_.empty()) {
      keys_ = hitbox_keys(asset_);
      std::ranges::sort(keys_);
    }
    return std::ranges::binary_search(keys_, key);
  }

  const Asset& asset_;
  std::vector<std::string> keys_;
  int found_ = 0;
};

}  // namespace

std::vector<std::string> hitbox_keys(const Asset& asset) {
  std::vector<std::string> keys;
  std::unordered_set<std::string> taken;
  for (const Frame& frame : asset.frames) {
    std::string key = as_json_holds_it(frame.name);
    while (!taken.insert(key).second) key += "_" + std::to_string(keys.size());
    keys.push_back(std::move(key));
  }
  return keys;
}

const std::string& hitbox_key(const std::shared_ptr<const Asset>& asset, int frame) {
  static PerAsset<std::vector<std::string>> known;
  return known.of(asset, hitbox_keys)[frame];
}

Shapes Hitboxes::of(const std::string& group, const std::string& frame) const {
  return groups.contains(group) && groups.at(group).contains(frame) ? groups.at(group).at(frame) : Shapes{};
}

const HitboxGroup& Hitboxes::group(const std::string& name, const fs::path& file) const {
  if (error) throw Error(*error);
  if (groups.contains(name)) return groups.at(name);
  if (groups.empty() && !is_on_disk(file))
    throw Error(file, "does not exist, so the art has no hitbox group " + in_quotes(name));
  std::vector<std::string> names;
  names.reserve(groups.size());
  for (const auto& entry : groups) names.push_back(entry.first);
  throw Error(file, "has no hitbox group " + in_quotes(name) + did_you_mean(name, names));
}

std::optional<std::string> stale_frames(const std::string& name, const HitboxGroup& group,
                                        const Asset& asset) {
  return StaleFinder(asset).first_in(name, group);
}

std::vector<std::string> stale_frames(const Hitboxes& hitboxes, const Asset& asset) {
  StaleFinder finder(asset);
  std::vector<std::string> sentences;
  for (const auto& [name, group] : hitboxes.groups) {
    if (auto stale = finder.first_in(name, group)) sentences.push_back(*std::move(stale));
  }
  return sentences;
}

bool xml_can_hold(const std::string& text) {
  for (std::size_t at = 0; at < text.size();) {
    const char32_t c = next_character(text, at).value_or(0);
    if ((c < ' ' && c != '\t' && c != '\n' && c != '\r') || c == 0xFFFE || c == 0xFFFF) return false;
  }
  return true;
}

}  // namespace hitlens::app
