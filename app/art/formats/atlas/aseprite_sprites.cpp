// Sorts a sheet's entries into the sprites, layers and frames that they came from.
#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "art/formats/atlas/aseprite_names.hpp"
#include "art/formats/atlas/aseprite_sheet.hpp"

namespace hitlens::app {
namespace {

/// An entry with all that tells its frame.
struct SourcedEntry {
  EntryName name;
  int number = 0;
  int pass = 0;  ///< How often the count under its name had started again, as for two layers of one name.
  Point cell;
  std::optional<std::size_t> tag;
};

/// Numbers the entries. Those whose names have no number are counted.
std::vector<SourcedEntry> numbered_entries(const AsepriteSheet& sheet, std::vector<EntryName> names) {
  bool split_grid = false;  // Then the cells of a frame share its name.
  for (std::size_t i = 1; i < names.size(); ++i) {
    split_grid |= sheet.cells[i] != sheet.cells[i - 1] && names[i].stem == names[i - 1].stem &&
                  names[i].number == names[i - 1].number;
  }
  std::vector<SourcedEntry> entries(names.size());
  std::map<std::tuple<std::string, int, int>, const SourcedEntry*> latest;
  for (std::size_t i = 0; i < names.size(); ++i) {
    SourcedEntry& entry = entries[i];
    entry.name = std::move(names[i]);
    entry.cell = split_grid ? sheet.cells[i] : Point{};
    const SourcedEntry*& before = latest[{entry.name.stem, entry.cell.x, entry.cell.y}];
    entry.number = entry.name.number.value_or(before != nullptr ? before->number + 1 : 0);
    if (before != nullptr) entry.pass = before->pass + (entry.number <= before->number ? 1 : 0);
    before = &entry;
  }
  return entries;
}

/// Of several tags with one name, each further file or pass takes the next.
void find_entries_tags(const AsepriteSheet& sheet, std::vector<SourcedEntry>& entries) {
  std::map<std::string, std::vector<std::size_t>> by_name;
  for (std::size_t i = 0; i < sheet.tags.size(); ++i) by_name[sheet.tags[i].name].push_back(i);
  std::map<std::string, std::map<std::pair<std::string, int>, std::size_t>> users;
  for (SourcedEntry& entry : entries) {
    const auto found = by_name.find(entry.name.tag);
    if (entry.name.tag.empty() || found == by_name.end()) continue;
    auto& turns = users[entry.name.tag];
    const std::size_t turn = turns.try_emplace({entry.name.title, entry.pass}, turns.size()).first->second;
    entry.tag = found->second[std::min(turn, found->second.size() - 1)];
    if (turn < found->second.size()) entry.pass = 0;
  }
}

/// How the numbers in the names count.
struct Counting {
  int base = 0;           ///< {frame1} and {frame001} start at 1.
  bool from_tag = false;  ///< From each tag's first frame, and not from the sprite's.
};

int last_tagged_frame(const AsepriteSheet& sheet) {
  int last = -1;
  for (const SheetTag& tag : sheet.tags) last = std::max(last, tag.to);
  return last;
}

/// The first way to count that keeps every entry within the tag that it names.
std::optional<Counting> counting_of(const AsepriteSheet& sheet, const std::vector<SourcedEntry>& entries) {
  const auto [lowest, highest] = std::ranges::minmax_element(entries, {}, &SourcedEntry::number);
  // Numbers that start above 0 may also mean that empty frames were left out. That is the case when a tag
  // includes the last number.
  const bool starts_late = !entries[0].name.standard && last_tagged_frame(sheet) != highest->number;
  const bool has_tags = std::ranges::any_of(entries, [](const SourcedEntry& e) { return e.tag.has_value(); });
  const int likely = starts_late || (has_tags && !entries[0].name.standard) ? lowest->number : 0;
  for (const int base : {likely, 0, std::min(lowest->number, 1)}) {
    for (const bool from_tag : {true, false}) {
      const bool fits = std::ranges::all_of(entries, [&](const SourcedEntry& entry) {
        if (!entry.tag) return true;
        const SheetTag& tag = sheet.tags[*entry.tag];
        const int frame = entry.number - base + (from_tag ? tag.from : 0);
        return frame >= tag.from && frame <= tag.to;
      });
      if (fits) return Counting{base, from_tag};
    }
  }
  return std::nullopt;
}

std::string track_label(const SourcedEntry& entry) {
  if (entry.cell == Point{}) return entry.name.layer;
  return fmt::format("{}{}{},{}", entry.name.layer, entry.name.layer.empty() ? "" : " ", entry.cell.x,
                     entry.cell.y);
}

/// A tag that lacks its last frame may have been cut to a range, which also moves its first.
void doubt_short_tags(const AsepriteSheet& sheet, SheetSprite& sprite) {
  std::set<int> shown;
  std::set<std::size_t> tags;
  for (const SheetTrack& track : sprite.tracks) {
    for (const auto& [frame, entry] : track.entries) shown.insert(frame);
    for (const auto& [tag, entries] : track.by_tag) tags.insert(tag);
  }
  for (const std::size_t tag : tags) sprite.unsure |= !shown.contains(sheet.tags[tag].to);
}

std::vector<SheetSprite> sorted_into_sprites(const AsepriteSheet& sheet,
                                             const std::vector<SourcedEntry>& entries, Counting counting) {
  std::vector<SheetSprite> sprites;
  std::map<std::string, std::size_t> by_title;
  std::map<std::tuple<std::size_t, std::string, int>, std::size_t> by_label;
  for (int i = 0; i < std::ssize(entries); ++i) {
    const SourcedEntry& entry = entries[i];
    const std::size_t s = by_title.try_emplace(entry.name.title, sprites.size()).first->second;
    if (s == sprites.size()) sprites.push_back({entry.name.title});
    SheetSprite& sprite = sprites[s];
    const std::string label = track_label(entry);
    const std::size_t t = by_label.try_emplace({s, label, entry.pass}, sprite.tracks.size()).first->second;
    if (t == sprite.tracks.size()) sprite.tracks.push_back({label});
    const bool from_tag = entry.tag && counting.from_tag;
    const int frame = entry.number - counting.base + (from_tag ? sheet.tags[*entry.tag].from : 0);
    sprite.tracks[t].entries.emplace(frame, i);
    if (entry.tag) sprite.tracks[t].by_tag[*entry.tag].push_back(i);
    sprite.frames = std::max(sprite.frames, frame + 1);
    sprite.by_tag |= from_tag;
    sprite.unsure |= !entry.tag && !entry.name.tag.empty();
  }
  for (SheetSprite& sprite : sprites) doubt_short_tags(sheet, sprite);
  return sprites;
}

/// Names in a user's own format can make one sprite look like several files. The signs are that no file has
/// two frames, or that the tags run past the end of every file and still fit the sheet.
bool only_look_like_files(const AsepriteSheet& sheet, const std::vector<SheetSprite>& sprites,
                          std::size_t entries) {
  const int longest = std::ranges::max_element(sprites, {}, &SheetSprite::frames)->frames;
  const int last = last_tagged_frame(sheet);
  const bool split = std::ranges::any_of(sprites, [](const SheetSprite& s) { return s.tracks.size() > 1; });
  return sprites.size() > 1 && !split && last < static_cast<int>(entries) &&
         (sprites.size() == entries || last >= longest);
}

}  // namespace

std::vector<SheetSprite> sprites_of_sheet(const AsepriteSheet& sheet, const std::vector<Region>& regions) {
  // A title may be a tag's name by chance. The numbers then do not fit, and the second round passes over it.
  for (const bool loose_tags : {true, false}) {
    if (!sheet.names_tell) break;
    std::vector<SourcedEntry> entries = numbered_entries(sheet, entry_names(sheet, regions, loose_tags));
    find_entries_tags(sheet, entries);
    const auto counting = counting_of(sheet, entries);
    if (!counting) continue;
    std::vector<SheetSprite> sprites = sorted_into_sprites(sheet, entries, *counting);
    const bool standard = std::ranges::any_of(entries, [](const SourcedEntry& e) { return e.name.standard; });
    if (standard || !only_look_like_files(sheet, sprites, entries.size())) return sprites;
    break;
  }
  std::vector<SheetSprite> whole(1);
  whole[0].frames = static_cast<int>(regions.size());
  SheetTrack& track = whole[0].tracks.emplace_back();
  for (int i = 0; i < whole[0].frames; ++i) track.entries.emplace(i, i);
  return whole;
}

}  // namespace hitlens::app
