#include "recording/recorder_gaps.hpp"

#include "base/text.hpp"

namespace hitlens::app {

void read_unjudged(LineValue value, const TestPlaces& places, LineWarnings& warnings, Tick& tick) {
  static constexpr auto keys = std::to_array<std::string_view>({"by", "hits", "misses", "why"});
  const std::optional<LineList> items = items_in(value, "unjudged", warnings);
  if (!items) return;
  const auto count_in = [](const std::optional<LineValue>& field) {
    constexpr std::int64_t most = 1'000'000'000;  // So that no sum over a file overflows.
    return field ? std::min(whole_number(*field).value_or(-1), most) : 0;
  };
  for (const LineValue item : *items) {
    const auto [by, hits, misses, why] = fields_of(item, keys, warnings);
    if ((!hits && !misses) || count_in(hits) < 0 || count_in(misses) < 0) {
      warnings.add(R"(unjudged: an entry must be an object with "hits" or "misses", each 0 or more)");
      continue;
    }
    tick.unjudged.push_back({by ? places.shortened(plain_text(*by)) : "", count_in(hits), count_in(misses),
                             why ? plain_text(*why) : ""});
  }
}

void read_lost(LineValue value, LineWarnings& warnings, Tick& tick) {
  // Anything but a list of texts is the game's own key, as in "lost": true.
  LineList items;
  if (value.get(items) != simdjson::SUCCESS) return;
  for (const LineValue item : items) {
    const std::optional<std::string_view> reason = text_in(item);
    if (!reason) continue;
    constexpr std::size_t longest = 400;
    warnings.add("the recording is not whole: " +
                 printable(tick.lost.emplace_back(reason->substr(0, longest))));
  }
}

}  // namespace hitlens::app
