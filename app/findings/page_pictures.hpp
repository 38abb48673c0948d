// Which pictures and clips a page of findings has room for.
#pragma once

#include <set>

#include "findings/audit.hpp"
#include "findings/clips.hpp"

namespace hitlens::app {

/// For the pictures of art, scenes and levels, and again for those files' own parts, such as maps.
inline constexpr std::size_t most_picture_bytes = std::size_t{6} << 20;

/// Whether it is about two sprites of a recording.
inline bool is_in_play(const CauseRow& row) { return row.first().cause_words != nullptr; }

class PagePictures {
 public:
  /// The rows are those that the page shows, in its order.
  explicit PagePictures(std::span<const CauseRow> rows);

  [[nodiscard]] bool shows(const Finding& finding) const { return pictured_.contains(&finding); }
  /// Empty for all but one finding of a row.
  [[nodiscard]] std::string clip_html(const Finding& finding) const {
    return clips_.html_of(finding.clip.get());
  }
  [[nodiscard]] const PageClips& clips() const { return clips_; }

 private:
  std::set<const Finding*> pictured_;
  PageClips clips_;
};

}  // namespace hitlens::app
