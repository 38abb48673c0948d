#include "recording/report/finding_clips.hpp"

#include <algorithm>

#include "findings/html.hpp"
#include "recording/report/finding_picture.hpp"
#include "recording/report/pair_clip.hpp"

namespace hitlens::app {

std::shared_ptr<const Clip> PairFigures::make_clip(const ShownPair& shown) {
  if (!reader_) reader_.emplace(file_, project_);
  auto clip = std::make_shared<const Clip>(pair_clip(shown, reader_->around(shown), assets_));
  clip_bytes_ += clip->bare.html.size();
  for (const auto& [name, address] : clip->bare.pictures)
    clip_bytes_ += counted_pictures_.insert(name).second ? address->size() : 0;
  return clip;
}

PairFigure PairFigures::make(const ShownPair& shown, bool with_clip) {
  stop_if_cancelled();
  const auto sentence = [&](const char* start, const Diagnostic& failure) {
    return html_text(start + cut_for_page(paths_(failure.text())));
  };
  PairFigure figure;
  if (const auto no_still = failure_of([&] { figure.still = finding_picture(shown, assets_); })) {
    figure.still = sentence("No picture: ", *no_still);
  } else if (with_clip && clip_bytes_ < most_clip_bytes) {
    if (const auto no_clip = failure_of([&] { figure.clip = make_clip(shown); }))
      figure.still += sentence("No clip: ", *no_clip);
  }
  assets_.drop_unused_embedded();
  return figure;
}

void add_figures(FileAudit& audit, const PictureLimits& limits, PairFigures& figures,
                 const std::function<const TunedHitboxes*(const Finding&)>& proposed_for) {
  const std::vector<CauseRow> rows = cause_rows({&audit, 1});
  std::size_t bytes = 0;
  std::size_t count = 0;
  for (std::size_t rank = 0; rank < std::min(limits.for_a_cause, most_stills_for_a_cause); ++rank) {
    for (const CauseRow& row : rows) {
      if (bytes > most_still_bytes || (rank > 0 && count >= limits.in_all)) return;
      if (rank >= row.findings.size() || !row.findings[rank].finding->evidence) continue;
      Finding& finding =
          audit.findings[static_cast<std::size_t>(row.findings[rank].finding - audit.findings.data())];
      PairFigure figure = figures.make(shown_pair_of(finding, proposed_for(finding)), rank == 0);
      bytes += figure.still.size();
      ++count;
      finding.picture = std::move(figure.still);
      finding.clip = std::move(figure.clip);
    }
  }
}

}  // namespace hitlens::app
