// The pictures of one clip, cut into square pieces so that the page holds only what comes into view.
#pragma once

#include <functional>
#include <map>
#include <set>

#include "collision/body.hpp"
#include "findings/clips.hpp"
#include "io/json.hpp"

namespace hitlens::app {

inline constexpr int clip_piece_side = 128;

/// A look, with its pivot at a pixel of the world.
struct ClipDraw {
  std::size_t look = 0;
  int x = 0;
  int y = 0;

  friend auto operator<=>(const ClipDraw&, const ClipDraw&) = default;
};

/// A "look" is a picture with the transform and the tint that a sprite gives it.
class ClipArt {
 public:
  /// A look's `part` names the switch that hides it. It is empty for the pair's own art.
  std::size_t look_of(const RasterPtr& raster, Color tint, const std::string& part);
  /// The edge of what is solid in a level.
  std::size_t look_of_solids(const Body& level);
  /// Where two bodies overlap, in world pixels.
  std::size_t look_of_overlap(const Body& a, const Body& b);

  /// Notes which pieces the draw needs. False when it is out of view.
  bool show(const ClipDraw& draw, Rect view);

  /// Keeps the pictures of all but the surroundings, and gives whether they fit in that many bytes.
  bool keep_needed(std::size_t most_bytes);
  /// Keeps the cheapest of the others, and gives whether that was all of them.
  bool keep_surroundings(std::size_t most_bytes);
  [[nodiscard]] bool is_kept(std::size_t look) const { return pictures_[looks_[look].picture].is_kept; }

  /// Adds "looks" and "pictures" to a clip's data, and gives the pieces. The looks are numbered as listed.
  ClipPictures write(const std::vector<std::size_t>& looks, Json& data) const;

  static constexpr const char* surroundings = "surroundings";

 private:
  using PiecePlace = std::pair<int, int>;  ///< Its column and row.
  struct Source {
    std::shared_ptr<const void> owner;  ///< Holds what its address in `known_pictures_` stands for.
    Rect extent;
    std::function<Image(Rect)> cut;
    bool is_needed = false;
    bool is_kept = false;
    std::set<PiecePlace> wanted;
    std::set<ClipDraw> draws;
    std::map<PiecePlace, ClipPictures::value_type> pieces;  ///< Without those that are clear.
  };
  struct Look {
    std::size_t picture = 0;
    Rect box;
    RasterPtr transformed;  ///< Null for a picture that is drawn as it is.
    Color tint = no_tint;
    std::string part;
  };

  std::size_t add_picture(Source source);
  std::size_t add_look(Look look);
  Look plain_look(const RasterPtr& raster);
  /// Encodes the wanted pieces and gives what they and the draws add to a page. It stops past `most_bytes`.
  static std::size_t encode(Source& source, std::size_t most_bytes);
  static Json look_json(const Look& look);

  std::vector<Source> pictures_;
  std::vector<Look> looks_;
  std::map<const void*, std::size_t> known_pictures_;
  std::map<std::tuple<std::uint64_t, std::uint64_t, std::string>, std::size_t> known_looks_;
};

}  // namespace hitlens::app
