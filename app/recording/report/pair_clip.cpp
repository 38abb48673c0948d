// findings/clip_player.js describes the data that this writes.
#include "recording/report/pair_clip.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "art/report/svg.hpp"
#include "base/rects.hpp"
#include "base/text.hpp"
#include "collision/raster_cache.hpp"
#include "findings/html.hpp"
#include "recording/report/camera_picture.hpp"
#include "recording/report/clip_art.hpp"
#include "recording/report/clip_view.hpp"

namespace hitlens::app {
namespace {

constexpr std::size_t most_pair_bytes = most_clip_bytes * 2 / 3;
constexpr std::size_t most_surrounding_bytes = most_clip_bytes / 5;

/// Numbers values in the order in which they first come.
template <class Value>
struct FirstComeNumbers {
  std::vector<Value> values;
  std::map<Value, std::size_t> numbers;

  std::size_t of(const Value& value) {
    const auto [known, is_new] = numbers.try_emplace(value, values.size());
    if (is_new) values.push_back(value);
    return known->second;
  }
};

/// An SVG path over the picture.
struct ClipMark {
  std::string part;
  std::string path;
  std::string transform;
  Point at;
};

struct ClipFrame {
  std::vector<ClipDraw> draws;
  std::set<std::size_t> surroundings;  ///< Places among `draws`.
  std::vector<ClipMark> marks;
};

std::string svg_matrix(const ShapeTransform& m) {
  const auto text = [](Vec2 v) { return number_text(v.x, 4) + " " + number_text(v.y, 4); };
  return fmt::format("matrix({} {} {})", text(m.x), text(m.y), text(m.origin));
}

ClipMark line_mark(const char* part, Point from, Point to) {
  return {part, fmt::format("M.5 .5l{} {}", to.x - from.x, to.y - from.y), "", from};
}

/// What stands still from one frame to the next is written once.
Json draws_json(const std::vector<ClipDraw>& draws, const std::vector<ClipDraw>& previous) {
  std::map<ClipDraw, std::size_t> places;
  for (std::size_t i = 0; i < previous.size(); ++i) places.try_emplace(previous[i], i);
  Json all = Json::array();
  for (std::size_t i = 0; i < draws.size();) {
    const auto known = places.find(draws[i]);
    if (known == places.end()) {
      all.push_back({draws[i].look, draws[i].x, draws[i].y});
      ++i;
      continue;
    }
    std::size_t end = known->second;
    for (; i < draws.size() && end < previous.size() && draws[i] == previous[end]; ++i) ++end;
    all.push_back({known->second, end - known->second});
  }
  return all;
}

class PairClipMaker {
 public:
  PairClipMaker(const ShownPair& shown, const ClipTicks& ticks, AssetCache& assets)
      : shown_(shown),
        ticks_(ticks),
        assets_(assets),
        bodies_(shown.bodies(assets)),
        frames_(ticks.ticks.size()) {
    for (Body& body : bodies_) {
      if (!shown.has_passed) body.move = {};
      body = body.moved(body.move);
    }
  }

  Clip make() {
    std::vector<PairBoxes> boxes;
    boxes.reserve(frames_.size());
    for (std::size_t i = 0; i < frames_.size(); ++i) boxes.push_back({mark_side(i, 0), mark_side(i, 1)});
    view_ = choose_clip_view(boxes, ticks_.decisive, mark_meeting());
    for (std::size_t i = 0; i < frames_.size(); ++i) draw_frame(i);
    if (!art_.keep_needed(most_pair_bytes)) throw Error("the pictures of the two sprites are too large");
    const bool has_all = art_.keep_surroundings(most_surrounding_bytes);
    return {markup(false, parts_.contains(ClipArt::surroundings)), markup(true, !has_all)};
  }

 private:
  /// Null for art that cannot be read, which the audit reports if it matters.
  const RasterPtr& raster_of(const RecordedSprite& sprite) {
    const auto [known, is_new] = known_rasters_.try_emplace(sprite.properties.get());
    if (!is_new) return known->second;
    const RasterPtr raster = rasters_.get(only_drawn(sprite.properties->appearance), {}, {}, assets_);
    if (raster->usable()) known->second = raster;
    return known->second;
  }

  [[nodiscard]] Point pixel_of(const RecordedSprite& sprite) const {
    return pixel_for(sprite.position, shown_.run->rounding);
  }

  void add_mark(std::size_t frame, ClipMark mark) {
    parts_.insert(mark.part);
    frames_[frame].marks.push_back(std::move(mark));
  }

  /// Adds one side's outlines, and gives the box around them and its art.
  Rect mark_side(std::size_t frame, std::size_t side) {
    const std::optional<RecordedSprite>& sprite = ticks_.ticks[frame].with_shapes.at(side);
    if (!sprite || !raster_of(*sprite)) return {};
    const SpriteRaster& raster = *raster_of(*sprite);
    Rect box = raster.box;
    for (const Outline& outline : shown_.outlines(side, *sprite, raster)) {
      box = united(box, outline.box());
      for (const Shape& shape : outline.shapes)
        add_mark(frame, {outline.part, svg_path(shape), svg_matrix(outline.placing), pixel_of(*sprite)});
    }
    return box.moved(pixel_of(*sprite));
  }

  /// Marks the moves of a pass, or else the gap or the overlap, and gives the area that those cover.
  Rect mark_meeting() {
    const auto& [a, b] = bodies_;
    Rect area;
    for (const Body& body : bodies_) {
      if (body.move == Point{} || body.is_level()) continue;
      const Point middle = pixel_at(centre_of(body.box));
      add_mark(ticks_.decisive, line_mark("path", middle - body.move, middle));
      area = united(area, united(pixel_rect(middle - body.move), pixel_rect(middle)));
    }
    if (!area.empty() || !can_collide(a, b)) return area;
    if (overlaps(a, b)) {
      overlap_ = art_.look_of_overlap(a, b);
      const PlacedMask shared = overlap_mask(a, b);
      return shared.mask.bounds().moved(shared.origin);
    }
    const std::optional<Gap> nearest = gap(a, b);
    if (!nearest) return {};
    add_mark(ticks_.decisive, line_mark("gap", nearest->pixel_a, nearest->pixel_b));
    gap_text_ = number_text(nearest->distance, 1);
    return united(pixel_rect(nearest->pixel_a), pixel_rect(nearest->pixel_b));
  }

  void add_draw(std::size_t frame, std::size_t look, Point at, const std::string& part) {
    const ClipDraw draw{look, at.x, at.y};
    if (!art_.show(draw, view_.areas[frame])) return;
    parts_.insert(part);
    if (part == ClipArt::surroundings) frames_[frame].surroundings.insert(frames_[frame].draws.size());
    frames_[frame].draws.push_back(draw);
  }

  void draw_sprite(std::size_t frame, const RecordedSprite& sprite, Color tint, const std::string& part,
                   Point back = {}) {
    if (sprite.properties->appearance.shapes || !raster_of(sprite)) return;
    add_draw(frame, art_.look_of(raster_of(sprite), tint, part), pixel_of(sprite) - back, part);
  }

  void draw_frame(std::size_t frame) {
    stop_if_cancelled();
    const ClipTick& tick = ticks_.ticks[frame];
    const bool is_decisive = frame == ticks_.decisive;
    for (std::size_t i = 0; i < tick.sprites.size(); ++i) {
      const RecordedSprite& sprite = tick.sprites[i];
      const bool is_of_pair = i == tick.places[0] || i == tick.places[1];
      if (is_of_pair && is_decisive) {
        const Body& body = bodies_.at(i == tick.places[0] ? 0 : 1);
        constexpr int faded = 110;  // Where it came from.
        if (body.move != Point{} && !body.is_level())
          draw_sprite(frame, sprite, body.tint.with_alpha(faded), "path", body.move);
        draw_sprite(frame, sprite, body.tint, "");
      } else if (!sprite.properties->hidden) {
        draw_sprite(frame, sprite, sprite.properties->tint, is_of_pair ? "" : ClipArt::surroundings);
      }
    }
    for (std::size_t side = 0; side < 2; ++side) {
      if (!bodies_.at(side).is_level() || !tick.places.at(side)) continue;
      if (!solids_) solids_ = art_.look_of_solids(bodies_.at(side));
      add_draw(frame, *solids_, pixel_of(tick.sprites[*tick.places.at(side)]), "game");
    }
    if (is_decisive && overlap_) add_draw(frame, *overlap_, {}, "touch");
  }

  Json frames_json(bool with_surroundings, FirstComeNumbers<std::size_t>& looks,
                   FirstComeNumbers<std::string>& texts) const {
    Json all = Json::array();
    std::vector<ClipDraw> previous;
    for (std::size_t i = 0; i < frames_.size(); ++i) {
      const ClipFrame& frame = frames_[i];
      std::vector<ClipDraw> draws;
      for (std::size_t place = 0; place < frame.draws.size(); ++place) {
        const ClipDraw& draw = frame.draws[place];
        if (art_.is_kept(draw.look) && (with_surroundings || !frame.surroundings.contains(place)))
          draws.push_back({looks.of(draw.look), draw.x, draw.y});
      }
      Json marks = Json::array();
      for (const ClipMark& mark : frame.marks)
        marks.push_back(
            {texts.of(mark.part), texts.of(mark.path), texts.of(mark.transform), mark.at.x, mark.at.y});
      all.push_back({ticks_.ticks[i].number, Json{view_.areas[i].x, view_.areas[i].y},
                     draws_json(draws, previous), std::move(marks)});
      previous = std::move(draws);
    }
    return all;
  }

  [[nodiscard]] ClipMarkup markup(bool with_surroundings, bool leaves_out) const {
    static const HtmlTemplate form(
#include "recording/report/clip.mustache.inc"
    );
    FirstComeNumbers<std::size_t> looks;
    FirstComeNumbers<std::string> texts;
    Json data{{"hz", shown_.run->hz},        {"size", {view_.areas[0].w, view_.areas[0].h}},
              {"zoom", view_.zoom},          {"piece", clip_piece_side},
              {"decisive", ticks_.decisive}, {"frames", frames_json(with_surroundings, looks, texts)}};
    data["texts"] = texts.values;
    ClipPictures pictures = art_.write(looks.values, data);
    Json has = Json::object();
    for (const std::string& part : parts_) has[part] = part != ClipArt::surroundings || with_surroundings;
    return {form.filled({{"data", data.dump()},
                         {"sprites", cut_for_page(shown_.title())},
                         {"has", std::move(has)},
                         {"distance", gap_text_},
                         {"leaves_out", leaves_out}}),
            std::move(pictures)};
  }

  const ShownPair& shown_;
  const ClipTicks& ticks_;
  AssetCache& assets_;
  std::array<Body, 2> bodies_;  ///< In the decisive tick, with the moves that brought them there in a pass.
  std::vector<ClipFrame> frames_;
  RasterCache rasters_;
  std::map<const SpriteProperties*, RasterPtr> known_rasters_;
  ClipArt art_;
  ClipView view_;
  std::optional<std::size_t> overlap_;
  std::optional<std::size_t> solids_;
  std::set<std::string> parts_;  ///< What the legend lists.
  std::string gap_text_;
};

}  // namespace

Clip pair_clip(const ShownPair& shown, const ClipTicks& ticks, AssetCache& assets) {
  return PairClipMaker(shown, ticks, assets).make();
}

}  // namespace hitlens::app
