// Aseprite's JSON counts tags and slice keys in the frames of the source sprite. A sheet may hold several
// sprites, or parts of one, and only its entries' names say which frame each of them shows.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "art/formats/aseprite/tags.hpp"
#include "art/formats/atlas/atlas.hpp"

namespace hitlens::app {

/// A tag as the file states it.
struct SheetTag {
  std::string name;
  int from = 0;
  int to = 0;
  Direction direction = Direction::forward;
  int repeat = 0;
};

/// A slice as the file states it.
struct SheetSlice {
  std::string name;
  std::vector<SliceKey> keys;  ///< At least one, in the order of their frames.
};

using SheetWords = std::set<std::string, std::less<>>;

/// What Aseprite adds to an atlas.
struct AsepriteSheet {
  std::vector<SheetTag> tags;
  std::vector<SheetSlice> slices;
  SheetWords layers;
  std::vector<Point> cells;  ///< For each entry, its corner in the sprite. Only a split grid moves it.
  bool names_tell = true;    ///< Other packers write tags too, which count the entries.
};

/// The entries that show one layer, or one cell of the grid, through time.
struct SheetTrack {
  std::string label;
  std::multimap<int, int> entries;  ///< By the sprite's frame. Split tags that overlap repeat a frame.
  std::map<std::size_t, std::vector<int>> by_tag;  ///< Those that were exported for one tag.
};

/// The part of a sheet that came from one file.
struct SheetSprite {
  std::string title;
  std::vector<SheetTrack> tracks;
  int frames = 0;       ///< One more than the last that the sheet shows.
  bool by_tag = false;  ///< It was exported tag by tag, so other frames may be missing.
  bool unsure = false;  ///< Its entries may be other frames than they seem.
};

/// Works out from the names which frame of which sprite each entry shows.
std::vector<SheetSprite> sprites_of_sheet(const AsepriteSheet& sheet, const std::vector<Region>& regions);

/// The longest of the words that stands whole in the text, as a part of the text. Empty when none does.
std::string_view word_within(std::string_view text, const SheetWords& words);

/// Adds the tags to the plan as animations, and the slices to its frames.
void place_tags_and_slices(const AsepriteSheet& sheet, AtlasPlan& plan, ParseContext& context);

}  // namespace hitlens::app
