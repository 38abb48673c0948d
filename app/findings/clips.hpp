// Short films on a page, which clip_player.js plays, and the pictures that they share.
#pragma once

#include <cstddef>
#include <iosfwd>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace hitlens::app {

/// For all the clips of one page, with their pictures.
inline constexpr std::size_t most_clip_bytes = std::size_t{768} << 10;
/// For the still pictures of recordings on one page.
inline constexpr std::size_t most_still_bytes = std::size_t{512} << 10;
inline constexpr std::size_t most_stills_for_a_cause = 3;

/// Addresses of PNGs, by a name that follows from the pixels.
using ClipPictures = std::map<std::string, std::shared_ptr<const std::string>>;

struct ClipMarkup {
  std::string html;
  ClipPictures pictures;
};

/// One clip in two sizes. It goes right after the still picture, which it replaces once the script runs.
struct Clip {
  ClipMarkup bare;  ///< Only the two sprites that it is about.
  ClipMarkup full;  ///< With what was around them.
};

/// The clips that fit in `most_clip_bytes`. Each gets its bare size before any gets its full one.
class PageClips {
 public:
  /// The most wanted comes first. They must outlive this.
  explicit PageClips(std::span<const Clip* const> wanted);

  /// Empty for one that did not fit.
  [[nodiscard]] std::string html_of(const Clip* clip) const;
  /// Each picture once, and the player. It goes after the last clip.
  void write_shared_parts(std::ostream& out) const;

 private:
  bool choose(const Clip* clip, const ClipMarkup& size);

  std::map<const Clip*, const ClipMarkup*> chosen_;
  ClipPictures pictures_;
  std::size_t bytes_ = 0;
};

}  // namespace hitlens::app
