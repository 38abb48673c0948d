#include "findings/finding.hpp"

#include <fmt/core.h>

#include <map>
#include <tuple>

#include "base/text.hpp"

namespace hitlens::app {
namespace {

struct PlaceInWords {
  std::string operator()(const FramePlace& place) const {
    return place.name.empty() ? "" : "frame " + in_quotes(place.name);
  }
  std::string operator()(const CheckPlace& place) const { return place.title; }
  std::string operator()(const MapPlace& place) const {
    return (place.shows_level ? place.level + ", " : "") + point_text(place.spots[0].origin());
  }
  std::string operator()(const TickPlace& place) const {
    return ticks_text(place) + (place.sprites.empty() ? "" : ", " + place.sprites);
  }
};

}  // namespace

std::string CauseWords::sentence(std::optional<double> size, bool is_largest) const {
  if (!size) return event;
  // A sum-up needs no tenths, unless the figure is small.
  const std::string figure = number_text(*size, is_largest && *size >= 10 ? 0 : 1);
  return event + fmt::format(fmt::runtime(size_pattern), (is_largest ? "up to " : "") + figure);
}

std::string ticks_text(const TickPlace& place) {
  const std::string run = place.run > 1 ? fmt::format("run {}, ", place.run) : "";
  const std::int64_t first = place.since.value_or(place.first);
  if (place.last == first) return fmt::format("{}tick {}", run, first);
  return fmt::format("{}ticks {} to {}", run, first, place.last);
}

std::string place_text(const Finding& finding) { return std::visit(PlaceInWords(), finding.place); }

std::string full_message(const Finding& finding) {
  if (const CauseWords* words = finding.cause_words.get())
    return words->sentence(finding.in_ticks().size, false) + words->where + "; " + finding.message;
  if (const auto* art = std::get_if<FramePlace>(&finding.place); art != nullptr && art->frames.size() > 1)
    return fmt::format("{} Likewise in {}.", finding.message,
                       counted(std::ssize(art->frames) - 1, "more frame"));
  if (const auto* map = std::get_if<MapPlace>(&finding.place); map != nullptr && map->spots.size() > 1)
    return fmt::format("{}, and {}", finding.message, counted(std::ssize(map->spots) - 1, "more place"));
  return finding.message;
}

std::string cause_in(const std::string& file_name, const Finding& finding) {
  return finding.cause_is_shared ? finding.cause : finding.cause + " in " + file_name;
}

Findings merged_frames(Findings each, const Rule* kept_apart) {
  Findings merged;
  std::map<std::tuple<const Rule*, Severity, std::string>, std::size_t> positions;
  for (Finding& finding : each) {
    auto* place = std::get_if<FramePlace>(&finding.place);
    if (place != nullptr) place->frames = {place->frame};
    const bool stays = place == nullptr || finding.rule == kept_apart;
    const std::size_t position =
        stays ? merged.size()
              : positions.try_emplace({finding.rule, finding.severity, finding.cause}, merged.size())
                    .first->second;
    if (position == merged.size()) {
      merged.push_back(std::move(finding));
      continue;
    }
    auto& kept = std::get<FramePlace>(merged[position].place);
    if (kept.frames.back() != place->frame) kept.frames.push_back(place->frame);
    if (place->weight <= kept.weight) continue;
    place->frames = std::move(kept.frames);
    merged[position] = std::move(finding);
  }
  return merged;
}

std::string Counts::text(const char* warning_word) const {
  return counted(warnings, warning_word) + ", " + counted(notes, "note");
}

Counts counts_of(const Findings& findings) {
  Counts counts;
  for (const Finding& finding : findings) counts.add(finding);
  return counts;
}

}  // namespace hitlens::app
