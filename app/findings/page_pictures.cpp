#include "findings/page_pictures.hpp"

#include <algorithm>

namespace hitlens::app {
namespace {

/// Each cause gets one before any gets a second, but notes get only the room that warnings leave.
std::set<const Finding*> choose_pictures(std::span<const CauseRow> rows) {
  std::vector<std::pair<std::size_t, const Finding*>> ranked;
  for (const CauseRow& row : rows) {
    const std::size_t most = is_in_play(row) ? most_stills_for_a_cause : PictureLimits().for_a_cause;
    std::size_t rank = 0;
    for (const FindingRef& ref : row.findings) {
      if (!ref.finding->picture.empty() && rank < most) ranked.emplace_back(rank++, ref.finding);
    }
  }
  std::ranges::stable_sort(ranked, {}, [](const auto& item) {
    // A clip needs its still picture, so that of a note comes before a warning's second.
    return std::pair(!item.second->is_warning() && !(item.second->clip && item.first == 0), item.first);
  });
  std::set<const Finding*> chosen;
  std::size_t bytes = 0;
  std::size_t bytes_in_play = 0;
  for (const auto& [rank, finding] : ranked) {
    const bool is_still = finding->cause_words != nullptr;
    std::size_t& used = is_still ? bytes_in_play : bytes;
    used += finding->picture.size();
    if (used <= (is_still ? most_still_bytes : most_picture_bytes)) chosen.insert(finding);
  }
  return chosen;
}

/// That of each row's worst finding with one. In a run over several recordings, each gives its own.
std::vector<const Clip*> wanted_clips(std::span<const CauseRow> rows,
                                      const std::set<const Finding*>& pictured) {
  std::vector<const Clip*> wanted;
  for (const CauseRow& row : rows) {
    const auto found = std::ranges::find_if(
        row.findings, [&](FindingRef ref) { return ref.finding->clip && pictured.contains(ref.finding); });
    if (found != row.findings.end()) wanted.push_back(found->finding->clip.get());
  }
  return wanted;
}

}  // namespace

PagePictures::PagePictures(std::span<const CauseRow> rows)
    : pictured_(choose_pictures(rows)), clips_(wanted_clips(rows, pictured_)) {}

}  // namespace hitlens::app
