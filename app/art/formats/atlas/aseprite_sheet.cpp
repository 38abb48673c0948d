#include "art/formats/atlas/aseprite_sheet.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"

namespace hitlens::app {
namespace {

/// What is known about the sprite that a tag or a slice belongs to. Aseprite lists them file by file.
struct OwnerClue {
  int last_frame = 0;
  bool starts_file = false;  ///< It cannot be from the same file as the one before it.
  std::optional<int> named;
};

/// The sprite that a tag or a slice is given to.
struct SheetOwner {
  int sprite = 0;
  bool sure = false;
};

/// The earliest sprite that each can have, or the latest. Nothing when the clues contradict each other.
std::optional<std::vector<int>> extreme_owners(const std::vector<OwnerClue>& clues,
                                               const std::vector<SheetSprite>& sprites, bool latest) {
  const int count = static_cast<int>(clues.size());
  const int step = latest ? -1 : 1;
  int s = latest ? static_cast<int>(sprites.size()) - 1 : 0;
  const auto exists = [&] { return s >= 0 && s < std::ssize(sprites); };
  std::vector<int> owners(count);
  for (int i = latest ? count - 1 : 0; i >= 0 && i < count; i += step) {
    const OwnerClue& clue = clues[i];
    if (!latest && clue.starts_file) ++s;
    while (exists() &&
           !(clue.named ? s == *clue.named : clue.last_frame < sprites[s].frames || sprites[s].by_tag))
      s += step;
    if (!exists()) return std::nullopt;
    owners[i] = s;
    if (latest && clue.starts_file) --s;
  }
  return owners;
}

std::vector<SheetOwner> owners_by(std::vector<OwnerClue> clues, const std::vector<SheetSprite>& sprites) {
  auto earliest = extreme_owners(clues, sprites, false);
  const auto latest = extreme_owners(clues, sprites, true);
  if (!earliest) {  // A sprite's last frames may have been left out.
    for (OwnerClue& clue : clues) clue.last_frame = 0;
    earliest = extreme_owners(clues, sprites, false);
  }
  std::vector<SheetOwner> owners;
  for (std::size_t i = 0; i < clues.size(); ++i) {
    const int sprite = earliest ? (*earliest)[i] : clues[i].named.value_or(0);
    owners.push_back({sprite, sprites.size() == 1 || clues[i].named || (latest && (*latest)[i] == sprite)});
  }
  return owners;
}

/// Gives each tag and slice to its sprite, and then to the entries that show its frames.
class SheetPlacer {
 public:
  SheetPlacer(const AsepriteSheet& sheet, AtlasPlan& plan, ParseContext& context)
      : sheet_(sheet), plan_(plan), context_(context), sprites_(sprites_of_sheet(sheet, plan.regions)) {
    for (int s = 0; s < std::ssize(sprites_); ++s) {
      // A format of the user's leaves its separators on the title.
      const std::string& title = sprites_[s].title;
      const std::string bare = title.substr(0, title.find_last_not_of(" _-/.:") + 1);
      titles_.insert(bare);
      by_title_.emplace(bare, s);
    }
  }

  void place() {
    const std::vector<SheetOwner> of_tags = owners_by(tag_clues(), sprites_);
    for (std::size_t i = 0; i < of_tags.size(); ++i) {
      SheetSprite& sprite = sprites_[of_tags[i].sprite];
      sprite.unsure |= !sprite.by_tag && sheet_.tags[i].to >= sprite.frames;
    }
    for (std::size_t i = 0; i < of_tags.size(); ++i) place_tag(i, of_tags[i]);
    // A file's name within a slice's is a good guess, but no proof.
    const std::vector<SheetOwner> proven = owners_by(slice_clues(false), sprites_);
    const std::vector<SheetOwner> guessed = owners_by(slice_clues(true), sprites_);
    for (std::size_t i = 0; i < proven.size(); ++i)
      place_slice(sheet_.slices[i], proven[i].sure ? proven[i] : SheetOwner{guessed[i].sprite});
  }

 private:
  [[nodiscard]] std::optional<int> sprite_named_in(const std::string& name) const {
    const std::string_view title = word_within(name, titles_);
    return title.empty() ? std::nullopt : std::optional(by_title_.at(std::string(title)));
  }

  [[nodiscard]] std::vector<OwnerClue> tag_clues() const {
    std::vector<OwnerClue> clues;
    const SheetTag* before = nullptr;
    // A format for the tags' names puts a file's name into every one of them.
    const bool titled = std::ranges::all_of(
        sheet_.tags, [&](const SheetTag& tag) { return sprite_named_in(tag.name).has_value(); });
    for (const SheetTag& tag : sheet_.tags) {
      // A sprite keeps its tags in the order of their first frames, the longer first.
      const bool again = before != nullptr &&
                         (tag.from < before->from || (tag.from == before->from && tag.to >= before->to));
      clues.push_back({tag.to, again, titled ? sprite_named_in(tag.name) : std::nullopt});
      before = &tag;
    }
    for (int s = 0; s < std::ssize(sprites_); ++s) {
      for (const SheetTrack& track : sprites_[s].tracks) {
        for (const auto& [tag, entries] : track.by_tag) clues[tag].named = s;
      }
    }
    return clues;
  }

  [[nodiscard]] std::vector<OwnerClue> slice_clues(bool by_name) const {
    std::vector<OwnerClue> clues;
    std::set<std::string_view> seen;
    for (const SheetSlice& slice : sheet_.slices) {
      const bool again = seen.contains(slice.name);
      if (again) seen.clear();
      seen.insert(slice.name);
      clues.push_back({static_cast<int>(slice.keys.back().frame), again,
                       by_name ? sprite_named_in(slice.name) : std::nullopt});
    }
    return clues;
  }

  void warn_of_doubts(const std::string& place, SheetOwner owner, bool depends_on_frames) {
    if (!owner.sure) {
      context_.warn(place, "the file does not say which of its sprites this belongs to; it is given to " +
                               in_quotes(sprites_[owner.sprite].title));
    } else if (depends_on_frames && sprites_[owner.sprite].unsure) {
      context_.warn(
          place,
          "the sheet lacks some of the sprite's frames and does not say which, so this may be on the "
          "wrong frames; export all of them");
    }
  }

  std::vector<int> entries_of_tag(std::size_t index, const SheetTrack& track) {
    const SheetTag& tag = sheet_.tags[index];
    const auto own = track.by_tag.find(index);
    // An outer tag's entries may bear the names of the tags inside it.
    if (own != track.by_tag.end() && std::ssize(own->second) == tag.to - tag.from + 1) return own->second;
    std::vector<int> entries;
    for (auto at = track.entries.lower_bound(tag.from); at != track.entries.end() && at->first <= tag.to;
         at = track.entries.upper_bound(at->first))
      entries.push_back(at->second);
    return entries;
  }

  /// The first layer or cell that shows the tag takes its plain name.
  void place_tag(std::size_t index, SheetOwner owner) {
    const SheetTag& tag = sheet_.tags[index];
    const SheetSprite& sprite = sprites_[owner.sprite];
    std::int64_t most = 0;
    bool exported = false;
    for (const SheetTrack& track : sprite.tracks) {
      std::vector<int> entries = entries_of_tag(index, track);
      tagger_.spend(1 + std::ssize(tag.name) / 32 + std::ssize(track.label) / 32);
      if (entries.empty()) continue;
      const bool plain = most == 0 || track.label.empty();
      most = std::max<std::int64_t>(most, std::ssize(entries));
      exported |= track.by_tag.contains(index);
      plan_.animations.push_back(
          tagger_.animation(plain ? tag.name : fmt::format("{} ({})", tag.name, track.label),
                            std::move(entries), tag.direction, tag.repeat));
    }
    const std::string place = "tag " + in_quotes(tag.name);
    const int length = tag.to - tag.from + 1;
    if (most == 0) return context_.warn(place, "none of its frames is in the sheet, so it is left out");
    if (most < length && owner.sure && (exported || !sprite.unsure))
      return context_.warn(place, fmt::format("the sheet has only {} of its {} frames", most, length));
    warn_of_doubts(place, owner, !exported);
  }

  void place_slice(const SheetSlice& slice, SheetOwner owner) {
    const SheetSprite& sprite = sprites_[owner.sprite];
    const std::string place = "slice " + in_quotes(slice.name);
    if (owner.sure && !sprite.by_tag && !sprite.unsure &&
        static_cast<int>(slice.keys.back().frame) >= sprite.frames) {
      context_.warn(
          place,
          fmt::format("it has a key on frame {}, which the sheet lacks, so it may be on the wrong frames",
                      slice.keys.back().frame));
    }
    warn_of_doubts(place, owner, slice.keys.back().frame > 0);
    for (const SheetTrack& track : sprite.tracks) {
      tagger_.spend(std::ssize(track.entries));
      for (const auto& [frame, entry] : track.entries) {
        const auto after =
            std::ranges::upper_bound(slice.keys, static_cast<std::size_t>(frame), {}, &SliceKey::frame);
        if (after != slice.keys.begin()) put_key(slice.name, *std::prev(after), entry);
      }
    }
  }

  /// A cell of a split grid has only the slices that reach into it.
  void put_key(const std::string& name, SliceKey key, int entry) {
    Region& region = plan_.regions[entry];
    key.bounds.x -= sheet_.cells[entry].x;
    key.bounds.y -= sheet_.cells[entry].y;
    const Rect seen =
        split_grid_ ? intersection(key.bounds, {0, 0, region.size.x, region.size.y}) : key.bounds;
    if (!seen.empty()) tagger_.put_slice(name, key, region.frame);
  }

  const AsepriteSheet& sheet_;
  AtlasPlan& plan_;
  ParseContext& context_;
  std::vector<SheetSprite> sprites_;
  AsepriteTags tagger_{context_.file};
  bool split_grid_ = std::ranges::any_of(sheet_.cells, [](Point cell) { return cell != Point{}; });
  SheetWords titles_;
  std::map<std::string, int> by_title_;
};

}  // namespace

void place_tags_and_slices(const AsepriteSheet& sheet, AtlasPlan& plan, ParseContext& context) {
  if (plan.regions.empty() || (sheet.tags.empty() && sheet.slices.empty())) return;
  SheetPlacer(sheet, plan, context).place();
}

}  // namespace hitlens::app
