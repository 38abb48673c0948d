#include "editor/hitbox_library.hpp"

#include <algorithm>
#include <string_view>
#include <utility>

#include "art/hitboxes/hitbox_merge.hpp"
#include "art/sequence.hpp"

namespace hitlens::app {

namespace {

using KeyKind = HitboxKey::Kind;

HitboxValue value_in(const Hitboxes& file, const HitboxKey& key) {
  if (key.kind == KeyKind::unknown_keys) return {.is_there = true, .text = file.unknown};
  if (key.kind == KeyKind::color)
    return {.is_there = file.colors.contains(key.group), .text = value_or_empty(file.colors, key.group)};
  if (key.kind == KeyKind::group) return {file.groups.contains(key.group)};
  const HitboxGroup& group = value_or_empty(file.groups, key.group);
  return {group.contains(key.frame), value_or_empty(group, key.frame)};
}

void put_value(Hitboxes& file, const HitboxKey& key, const HitboxValue& value) {
  if (key.kind == KeyKind::unknown_keys) {
    file.unknown = value.text;
  } else if (key.kind == KeyKind::color) {
    set_or_erase(file.colors, key.group, value.text);
  } else if (value.is_there) {
    HitboxGroup& group = file.groups[key.group];
    if (key.kind == KeyKind::frame) group[key.frame] = value.shapes;
  } else if (const auto group = file.groups.find(key.group); group != file.groups.end()) {
    // A deleted group stays for as long as it has someone else's frames.
    if (key.kind == KeyKind::frame)
      group->second.erase(key.frame);
    else if (group->second.empty())
      file.groups.erase(group);
  }
}

std::size_t bytes_of(const HitboxValue& value) {
  std::size_t total = sizeof value + value.text.size();
  for (const Shape& shape : value.shapes) {
    total += sizeof shape + shape.points.size() * sizeof(Vec2) + shape.unknown.size();
    for (const Ring& hole : shape.holes) total += sizeof(Ring) + hole.size() * sizeof(Vec2);
  }
  return total;
}

Hitboxes read_beside(const std::string& asset) {
  ParseContext context{hitbox_file_of(asset)};
  return read_hitbox_file(context);
}

/// Each sprite's art, and for a sequence every image, since any of them may come to have a hitbox file.
std::set<std::string> art_paths_of(const std::vector<Sprite>& sprites) {
  std::set<std::string> paths;
  std::set<std::string_view> sequences;
  for (const Sprite& sprite : sprites) {
    const AssetRef& ref = sprite.appearance.asset;
    paths.insert(ref.path);
    const auto names =
        ref.sequence && sequences.insert(ref.path).second ? sequence_around(ref.path) : nullptr;
    for (std::size_t i = 0; names && i < names->size(); ++i)
      paths.insert(fs::path(ref.path).replace_filename((*names)[i]).string());
  }
  return paths;
}

}  // namespace

void HitboxChanges::add(const std::string& asset, const Hitboxes& before, const Hitboxes& after) {
  const auto add_key = [&](const HitboxKey& key) {
    Change change{value_in(before, key), value_in(after, key)};
    if (change.before != change.after) changes_[asset][key] = std::move(change);
  };
  for (const std::string& group : changed_keys(before.groups, after.groups)) {
    add_key({KeyKind::group, group});
    for (const std::string& frame :
         changed_keys(value_or_empty(before.groups, group), value_or_empty(after.groups, group)))
      add_key({KeyKind::frame, group, frame});
  }
  for (const std::string& group : changed_keys(before.colors, after.colors)) add_key({KeyKind::color, group});
  add_key({KeyKind::unknown_keys});
}

void HitboxChanges::add(const HitboxChanges& later) {
  for (const auto& [asset, of_asset] : later.changes_) {
    auto& own = changes_[asset];
    for (const auto& [key, change] : of_asset)
      own.try_emplace(key, change).first->second.after = change.after;
    std::erase_if(own, [](const auto& entry) { return entry.second.before == entry.second.after; });
    if (own.empty()) changes_.erase(asset);
  }
}

std::size_t HitboxChanges::bytes() const {
  std::size_t total = 0;
  for (const auto& of_asset : changes_) {
    for (const auto& [key, change] : of_asset.second)
      total += sizeof key + bytes_of(change.before) + bytes_of(change.after);
  }
  return total;
}

HitboxValue HitboxLibrary::File::value(const HitboxKey& key) const {
  const auto found = edits.find(key);
  return found != edits.end() ? found->second.back().value : value_in(*saved, key);
}

void HitboxLibrary::File::set(Author author, const HitboxKey& key, const HitboxValue& value) {
  std::vector<Edit>& stack = edits[key];
  if (!stack.empty() && stack.back().author == author) stack.pop_back();
  stack.push_back({author, value});
}

void HitboxLibrary::update(const std::string& asset) {
  File& file = files_.at(asset);
  Hitboxes edited = file.edits.empty() ? Hitboxes() : *file.saved;
  for (auto& [key, stack] : file.edits) {
    // An edit that leaves what is under it as it is, such as one that was undone, is no edit.
    HitboxValue under = value_in(*file.saved, key);
    std::vector<Edit> kept;
    for (Edit& edit : stack) {
      if (std::exchange(under, edit.value) != edit.value) kept.push_back(std::move(edit));
    }
    stack = std::move(kept);
    if (!stack.empty()) put_value(edited, key, stack.back().value);
  }
  std::erase_if(file.edits, [](const auto& entry) { return entry.second.empty(); });
  if (file.edits.empty()) {
    file.changed_by_another = false;
    edited_.erase(asset);
  } else {
    edited_.insert(asset);
  }
  const Shared<Hitboxes> now = file.edits.empty() ? file.saved : Shared(std::move(edited));
  if (*now == Hitboxes{})
    current_.erase(asset);
  else
    current_[asset] = now;
  ++revision_;
}

HitboxLibrary::File& HitboxLibrary::file_of(const std::string& asset) {
  if (files_.try_emplace(asset).second)
    read_if_changed(asset);  // An absent file has the stamp of a new entry.
  return files_.at(asset);
}

Shared<Hitboxes> HitboxLibrary::of(const std::string& asset) {
  file_of(asset);
  return value_or_empty(current_, asset);
}

bool HitboxLibrary::read_if_changed(const std::string& asset, bool is_own_change) {
  File& file = files_.at(asset);
  const FileStamp stamp = stamp_of(hitbox_file_of(asset));
  if (std::exchange(file.stamp, stamp) == stamp) return false;
  Hitboxes read = read_beside(asset);
  // Edits need the rest of their file, so while there are any a damaged or deleted one changes nothing.
  if (read == *file.saved || (!file.edits.empty() && (read.error || stamp == FileStamp{}))) return false;
  file.saved = Shared(std::move(read));
  file.changed_by_another = file.changed_by_another || !is_own_change;
  update(asset);
  return true;
}

void HitboxLibrary::take_in(const Scene& read) {
  for (const auto& [asset, hitboxes] : read.rules.hitboxes) {
    if (knows(asset)) continue;
    files_[asset] = {hitboxes, stamp_of(hitbox_file_of(asset))};
    update(asset);
  }
  for (const std::string& asset : art_paths_of(read.sprites)) {
    files_.try_emplace(asset);
    read_if_changed(asset);
  }
}

void HitboxLibrary::apply(Author author, const HitboxChanges& changes) {
  for (const auto& [asset, of_asset] : changes.all()) {
    File& file = file_of(asset);
    for (const auto& [key, change] : of_asset) file.set(author, key, change.after);
    update(asset);
  }
}

bool HitboxLibrary::cross(Author author, const HitboxChanges& changes, bool forward) {
  bool is_whole = true;
  for (const auto& [asset, of_asset] : changes.all()) {
    File& file = file_of(asset);
    for (const auto& [key, change] : of_asset) {
      const HitboxValue& from = forward ? change.before : change.after;
      const HitboxValue& to = forward ? change.after : change.before;
      const HitboxValue now = file.value(key);
      if (now == from) file.set(author, key, to);
      if (now == from || now == to) continue;
      is_whole = false;
      if (!file.edits.contains(key)) continue;
      for (Edit& covered : file.edits.at(key)) {
        if (covered.author == author && covered.value == from) covered.value = to;
      }
    }
    update(asset);
  }
  return is_whole;
}

void HitboxLibrary::discard(Author author) {
  for (const std::string& asset : edited_by(author)) {
    for (auto& entry : files_.at(asset).edits)
      std::erase_if(entry.second, [&](const Edit& edit) { return edit.author == author; });
    update(asset);
  }
}

std::set<std::string> HitboxLibrary::edited_by(Author author) const {
  const auto has_own = [&](const auto& entry) {
    return std::ranges::count(entry.second, author, &Edit::author) > 0;
  };
  std::set<std::string> assets;
  for (const std::string& asset : edited_) {
    if (std::ranges::any_of(files_.at(asset).edits, has_own)) assets.insert(asset);
  }
  return assets;
}

HitboxesByAsset HitboxLibrary::unsaved_files() const {
  HitboxesByAsset unsaved;
  for (const std::string& asset : edited_) unsaved[asset] = value_or_empty(current_, asset);
  return unsaved;
}

Shared<Hitboxes> HitboxLibrary::with_edits_of(Author author, const std::string& asset) const {
  Hitboxes edited = *saved(asset);
  for (const auto& [key, stack] : files_.at(asset).edits) {
    for (const Edit& edit : stack) {
      if (edit.author == author) put_value(edited, key, edit.value);
    }
  }
  return Shared(std::move(edited));
}

void HitboxLibrary::save_file(const std::string& asset, HitboxSaveLog& log) {
  const fs::path path = hitbox_file_of(asset);
  read_if_changed(asset);
  File& file = files_.at(asset);
  if (file.saved->error) throw Error(*file.saved->error);
  if (file.changed_by_another && file.stamp != FileStamp{}) log.originals.push_back(keep_original(path));
  const Scene edited{.rules{.hitboxes{{asset, of(asset)}}}};
  save_hitboxes(edited, Rules{.hitboxes{{asset, file.saved}}}, log);
  file = {log.written.contains(asset) ? log.written.at(asset) : file.saved, stamp_of(path)};
  update(asset);
}

std::optional<Diagnostic> HitboxLibrary::save(const std::set<std::string>& assets, HitboxSaveLog& log) {
  std::optional<Diagnostic> first_failure;
  for (const std::string& asset : assets) {
    if (!edited_.contains(asset)) continue;
    const auto failure = failure_of([&] { save_file(asset, log); });
    if (!first_failure) first_failure = failure;
  }
  return first_failure;
}

bool HitboxLibrary::watch() {
  constexpr std::size_t most_in_a_call = 200;  // About a millisecond.
  bool changed = false;
  auto file = files_.upper_bound(last_watched_);
  for (std::size_t left = std::min(files_.size(), most_in_a_call); left > 0; --left, ++file) {
    if (file == files_.end()) file = files_.begin();
    changed = read_if_changed(file->first) || changed;
    if (left == 1) last_watched_ = file->first;
  }
  return changed;
}

void HitboxLibrary::take_written_group(const std::vector<std::string>& assets, const std::string& group) {
  for (const std::string& asset : assets) {
    if (!edited_.contains(asset)) continue;
    std::erase_if(files_.at(asset).edits, [&](const auto& entry) {
      return entry.first.group == group && entry.first.kind != KeyKind::color;
    });
    update(asset);
  }
  // All of them, since an image's shapes may lie in the file of another image of its series.
  for (const auto& entry : files_) read_if_changed(entry.first, true);
}

}  // namespace hitlens::app
