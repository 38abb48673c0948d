// Gives a recording's findings what a page shows of them.
#pragma once

#include "findings/audit.hpp"
#include "findings/clips.hpp"
#include "recording/report/clip_ticks.hpp"

namespace hitlens::app {

/// A still picture, and a clip where one is wanted and can be made. A failure becomes a sentence.
struct PairFigure {
  std::string still;
  std::shared_ptr<const Clip> clip;
};

/// Makes the figures of one recording.
class PairFigures {
 public:
  PairFigures(fs::path file, ArtSettingsOf project, const SharedPaths& paths)
      : file_(std::move(file)), project_(std::move(project)), paths_(paths) {}

  /// It makes no more clips once they would fill a page.
  PairFigure make(const ShownPair& shown, bool with_clip);

 private:
  std::shared_ptr<const Clip> make_clip(const ShownPair& shown);

  fs::path file_;
  ArtSettingsOf project_;
  const SharedPaths& paths_;
  std::optional<ClipTickReader> reader_;
  AssetCache assets_;
  std::size_t clip_bytes_ = 0;
  std::set<std::string> counted_pictures_;
};

/// The worst finding of each cause gets a clip, and the next few a still picture.
void add_figures(FileAudit& audit, const PictureLimits& limits, PairFigures& figures,
                 const std::function<const TunedHitboxes*(const Finding&)>& proposed_for);

}  // namespace hitlens::app
