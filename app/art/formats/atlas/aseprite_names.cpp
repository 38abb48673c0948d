#include "art/formats/atlas/aseprite_names.hpp"

#include <algorithm>

#include "base/limits.hpp"
#include "base/text.hpp"

namespace hitlens::app {
namespace {

constexpr std::string_view name_digits = "0123456789";

bool is_word_byte(char c) {
  return (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') ||
         static_cast<unsigned char>(c) >= 0x80;
}

std::string word_bytes_of(std::string text) {
  std::erase_if(text, [](char c) { return !is_word_byte(c); });
  return text;
}

/// Without a file's extension. A sprite that was never saved has only the dot.
std::string_view without_file_type(std::string_view name) {
  static const SheetWords types{".", ".ase", ".aseprite", ".png", ".gif", ".bmp", ".jpg", ".webp", ".tga"};
  const std::size_t dot = std::min(name.rfind('.'), name.size());
  return types.contains(lower_case(name.substr(dot))) ? name.substr(0, dot) : name;
}

/// Takes out the run of digits that has `later` others after it.
EntryName cut_at_number(std::string_view name, int later) {
  std::size_t start = name.size();
  std::size_t end = start;
  for (int i = 0; i <= later; ++i) {
    end = name.substr(0, start).find_last_of(name_digits) + 1;
    start = name.substr(0, end).find_last_not_of(name_digits) + 1;
  }
  const auto number = parse_number(name.substr(start, end - start));
  if (!number || *number > limits::frames) return {.stem = std::string(name)};
  return {.stem = std::string(name.substr(0, start)).append(name.substr(end)),
          .number = static_cast<int>(*number)};
}

/// Which run of digits, from the end, counts the frames: the one that most often rises by one alone.
int counting_run(const std::vector<Region>& regions) {
  std::vector<int> steps(3);
  for (int later = 0; later < std::ssize(steps); ++later) {
    EntryName before;
    for (const Region& region : regions) {
      EntryName name = cut_at_number(region.frame.name, later);
      if (name.number && before.number && *name.number == *before.number + 1 && name.stem == before.stem)
        ++steps[later];
      before = std::move(name);
    }
  }
  return static_cast<int>(std::ranges::max_element(steps) - steps.begin());
}

/// Takes names apart, with the help of the tags and layers that the file lists.
class EntryNameReader {
 public:
  EntryNameReader(const AsepriteSheet& sheet, bool loose_tags) : sheet_(sheet), loose_tags_(loose_tags) {
    for (const SheetTag& tag : sheet.tags) {
      tags_.insert(tag.name);
      by_letters_.emplace(word_bytes_of(tag.name), tag.name);
      if (tag.from == tag.to) one_frame_tags_.insert(tag.name);
    }
  }

  [[nodiscard]] EntryName read(std::string_view written, int later) const {
    const std::string_view bare = without_file_type(written);
    const std::size_t mark = bare.rfind(" #");
    // By default a lone frame has no number, so a digit in "hero (arm2)" or "hero #hit 2" is not one.
    const bool lone = (later == 0 && bare.ends_with(')')) ||
                      (mark < bare.size() && one_frame_tags_.contains(bare.substr(mark + 2)));
    EntryName name = lone ? EntryName{.stem = std::string(bare)} : cut_at_number(bare, later);
    name.standard =
        (!name.number || name.stem.ends_with(' ')) &&
        (bare.size() + 1 == written.size() || contains_ignoring_case(written.substr(bare.size()), ".ase"));
    name.title = trimmed(name.stem);
    if (const std::size_t at = name.title.rfind(" #"); at != std::string::npos) {
      name.tag = name.title.substr(at + 2);
      name.title.erase(at);
    }
    take_layer(name);
    if (!name.tag.empty()) name.tag = listed_tag(name, written.substr(bare.size()));
    if (name.tag.empty() && !name.standard && loose_tags_) name.tag = take_word(name.title, tags_);
    if (name.layer.empty() && !name.standard) name.layer = take_word(name.title, sheet_.layers);
    return name;
  }

 private:
  static std::string take_word(std::string& text, const SheetWords& words) {
    const std::string_view found = word_within(text, words);
    std::string word(found);
    if (!word.empty()) text.erase(static_cast<std::size_t>(found.data() - text.data()), word.size());
    return word;
  }

  /// The title and the layer may have brackets of their own.
  void take_layer(EntryName& name) const {
    if (!name.title.ends_with(')')) return;
    for (const std::size_t at : {name.title.find(" ("), name.title.rfind(" (")}) {
      if (at == std::string::npos) return;
      std::string layer = name.title.substr(at + 2, name.title.size() - at - 3);
      if (!sheet_.layers.empty() && !sheet_.layers.contains(layer)) continue;
      name.layer = std::move(layer);
      name.title.erase(at);
      return;
    }
  }

  /// A format for the tags' names may have joined the file's name to them.
  [[nodiscard]] std::string listed_tag(const EntryName& name, std::string_view extension) const {
    if (tags_.contains(name.tag)) return name.tag;
    const std::string file = name.title + std::string(extension);
    for (const std::string& joined : {name.title + name.tag, file + name.tag, name.tag + name.title}) {
      if (const auto found = by_letters_.find(word_bytes_of(joined)); found != by_letters_.end())
        return found->second;
    }
    return name.tag;
  }

  const AsepriteSheet& sheet_;
  bool loose_tags_;
  SheetWords tags_;
  SheetWords one_frame_tags_;
  std::map<std::string, std::string> by_letters_;
};

}  // namespace

std::string_view word_within(std::string_view text, const SheetWords& words) {
  constexpr std::size_t most_words = 12;  // Every pair of a start and an end is tried.
  std::vector<std::size_t> starts;
  std::vector<std::size_t> ends;
  for (std::size_t i = 0; i < text.size() && ends.size() < most_words && !words.empty(); ++i) {
    if (!is_word_byte(text[i])) continue;
    if (i == 0 || !is_word_byte(text[i - 1])) starts.push_back(i);
    if (i + 1 == text.size() || !is_word_byte(text[i + 1])) ends.push_back(i + 1);
  }
  std::string_view longest;
  for (std::size_t first = 0; first < starts.size(); ++first) {
    for (std::size_t last = first; last < ends.size(); ++last) {
      const std::string_view part = text.substr(starts[first], ends[last] - starts[first]);
      if (part.size() >= longest.size() && words.contains(part)) longest = part;
    }
  }
  return longest;
}

std::vector<EntryName> entry_names(const AsepriteSheet& sheet, const std::vector<Region>& regions,
                                   bool loose_tags) {
  const EntryNameReader reader(sheet, loose_tags);
  const int later = counting_run(regions);
  std::vector<EntryName> names;
  names.reserve(regions.size());
  for (const Region& region : regions) names.push_back(reader.read(region.frame.name, later));
  return names;
}

}  // namespace hitlens::app
