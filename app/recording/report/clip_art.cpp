#include "recording/report/clip_art.hpp"

#include <algorithm>
#include <string_view>

#include "art/report/palette.hpp"
#include "art/report/web_picture.hpp"
#include "base/key.hpp"
#include "base/rects.hpp"
#include "level/level_picture.hpp"

namespace hitlens::app {
namespace {

/// Four million pixels. A picture of which more comes into view is left out before any is encoded.
constexpr std::size_t most_clip_pieces = 256;

/// `color` takes the pixels of `area`.
Image painted_area(Rect area, const std::function<Color(Point)>& color) {
  Image image(area.w, area.h);
  for (int y = 0; y < area.h; ++y) {
    for (int x = 0; x < area.w; ++x) {
      const Color pixel = color(area.origin() + Point{x, y});
      if (pixel.a != 0) image.at(x, y) = pixel;
    }
  }
  return image;
}

std::string name_of_piece(const Image& image) {
  const std::string_view bytes(reinterpret_cast<const char*>(image.pixels.data()),
                               image.pixels.size() * sizeof(Color));
  return fmt::format("p{:x}", key_of(image.w, std::hash<std::string_view>()(bytes)));
}

/// Around the pixels of a backdrop's frame that an area from its pivot shows.
Rect frame_area(const SpriteRaster& raster, Rect placed) {
  Rect area;
  for (const Point corner : {Point{}, Point{placed.w, 0}, Point{0, placed.h}, Point{placed.w, placed.h}})
    area = united(area, pixel_rect(pixel_at(raster.placement.to_frame(vec_of(placed.origin() + corner)))));
  if (raster.transform.flip_x) area.x = raster.art->w - area.x - area.w;
  if (raster.transform.flip_y) area.y = raster.art->h - area.y - area.h;
  return area;
}

}  // namespace

std::size_t ClipArt::add_picture(Source source) {
  const auto [known, is_new] = known_pictures_.try_emplace(source.owner.get(), pictures_.size());
  if (is_new) pictures_.push_back(std::move(source));
  return known->second;
}

std::size_t ClipArt::add_look(Look look) {
  looks_.push_back(std::move(look));
  return looks_.size() - 1;
}

ClipArt::Look ClipArt::plain_look(const RasterPtr& raster) {
  if (const LevelMask* solid = raster->solid.level()) {
    const Rect extent = solid->level().art_extent();
    const auto cut = [solid](Rect area) {
      return draw_level_art(solid->level(), {area}, &LevelLayer::shown);
    };
    return {add_picture({raster, extent, cut}), extent};
  }
  // Art that is shown at under a third of its pixels is smaller as it is placed, unless it keeps turning.
  if (raster->transform.rotation == 0 && 3 * area_of(raster->box) < area_of(raster->art->rect())) {
    const auto color = [raster](Point p) { return raster->color_at(p - raster->box.origin()); };
    return {add_picture({raster, raster->box, [color](Rect area) { return painted_area(area, color); }}),
            raster->box};
  }
  const auto color = [art = raster->art](Point p) { return art->at(p.x, p.y); };
  const auto cut = [color](Rect area) { return painted_area(area, color); };
  return {add_picture({raster->art, raster->art->rect(), cut}), raster->box, raster};
}

std::size_t ClipArt::look_of(const RasterPtr& raster, Color tint, const std::string& part) {
  const auto [known, is_new] =
      known_looks_.try_emplace({raster->id, key_of(tint.r, tint.g, tint.b, tint.a), part}, looks_.size());
  if (!is_new) return known->second;
  Look look = plain_look(raster);
  look.tint = tint;
  look.part = part;
  return add_look(std::move(look));
}

std::size_t ClipArt::look_of_solids(const Body& level) {
  const auto cut = [raster = level.raster](Rect area) {
    const Rect around = inflated(area, 1);
    const Mask solid = raster->solid.window(around);
    return painted_area(area.moved(-around.origin()), [&](Point p) {
      if (!solid.get(p)) return Color{};
      const bool is_inside = solid.get(p + Point{1, 0}) && solid.get(p - Point{1, 0}) &&
                             solid.get(p + Point{0, 1}) && solid.get(p - Point{0, 1});
      return palette::boxes_only.with_alpha(is_inside ? 40 : 255);
    });
  };
  const Rect box = level.raster->box;
  return add_look({.picture = add_picture({level.raster, box, cut}), .box = box, .part = "game"});
}

std::size_t ClipArt::look_of_overlap(const Body& a, const Body& b) {
  const auto shared = std::make_shared<const PlacedMask>(overlap_mask(a, b));
  const auto cut = [shared](Rect area) {
    return painted_area(
        area, [&](Point p) { return shared->mask.get(p - shared->origin) ? palette::overlap(p) : Color{}; });
  };
  const Rect box = shared->mask.bounds().moved(shared->origin);
  return add_look({.picture = add_picture({shared, box, cut}), .box = box, .part = "touch"});
}

bool ClipArt::show(const ClipDraw& draw, Rect view) {
  const Look& look = looks_[draw.look];
  Source& source = pictures_[look.picture];
  const Rect seen = intersection(look.box, view.moved({-draw.x, -draw.y}));
  if (seen.empty()) return false;
  const Rect area =
      intersection(look.transformed ? frame_area(*look.transformed, seen) : seen, source.extent);
  if (area.empty()) return false;
  source.is_needed = source.is_needed || look.part != surroundings;
  source.draws.insert(draw);
  const auto piece = [](int pixel) { return floor_div(pixel, clip_piece_side); };
  for (int row = piece(area.y); row <= piece(area.y + area.h - 1); ++row) {
    for (int column = piece(area.x);
         column <= piece(area.x + area.w - 1) && source.wanted.size() <= most_clip_pieces; ++column)
      source.wanted.emplace(column, row);
  }
  return true;
}

std::size_t ClipArt::encode(Source& source, std::size_t most_bytes) {
  if (source.wanted.size() > most_clip_pieces) return most_bytes + 1;
  // About what each takes in the clip's data.
  constexpr std::size_t draw_bytes = 16;
  constexpr std::size_t look_bytes = 150;
  std::set<std::size_t> looks;
  for (const ClipDraw& draw : source.draws) looks.insert(draw.look);
  std::size_t bytes = source.draws.size() * draw_bytes + looks.size() * look_bytes;
  std::set<std::string> names;
  for (const auto& [column, row] : source.wanted) {
    stop_if_cancelled();
    if (bytes > most_bytes) break;
    const Point corner{column * clip_piece_side, row * clip_piece_side};
    // A piece starts on the grid, and ends with the picture.
    const Rect part = intersection({corner.x, corner.y, clip_piece_side, clip_piece_side}, source.extent);
    const Image image = source.cut(united(part, pixel_rect(corner)));
    if (std::ranges::all_of(image.pixels, [](Color pixel) { return pixel.a == 0; })) continue;
    const std::string name = name_of_piece(image);
    const auto address = std::make_shared<const std::string>(png_address(image, PngEffort::usual));
    if (names.insert(name).second) bytes += address->size();
    source.pieces.try_emplace({column, row}, name, address);
  }
  return bytes;
}

bool ClipArt::keep_needed(std::size_t most_bytes) {
  std::size_t bytes = 0;
  for (Source& source : pictures_) {
    if (!source.is_needed) continue;
    bytes += encode(source, most_bytes - bytes);
    if (bytes > most_bytes) return false;
    source.is_kept = true;
  }
  return true;
}

bool ClipArt::keep_surroundings(std::size_t most_bytes) {
  std::vector<std::pair<std::size_t, Source*>> costs;
  for (Source& source : pictures_) {
    if (!source.is_kept && !source.draws.empty()) costs.emplace_back(encode(source, most_bytes), &source);
  }
  std::ranges::sort(costs);
  std::size_t bytes = 0;
  for (const auto& [cost, source] : costs) {
    bytes += cost;
    source->is_kept = bytes <= most_bytes;
  }
  return bytes <= most_bytes;
}

Json ClipArt::look_json(const Look& look) {
  Json json{{"box", {look.box.x, look.box.y, look.box.w, look.box.h}}};
  if (!look.part.empty()) json["part"] = look.part;
  if (look.tint != no_tint) json["tint"] = {look.tint.r, look.tint.g, look.tint.b, look.tint.a};
  if (!look.transformed) return json;
  const Transform& transform = look.transformed->transform;
  if (transform.pivot != Vec2{}) json["pivot"] = {transform.pivot.x, transform.pivot.y};
  if (transform.scale != Vec2{1, 1}) json["scale"] = {transform.scale.x, transform.scale.y};
  if (transform.rotation != 0) json["rotation"] = transform.rotation;
  if (transform.flip_x) json["mirror_x"] = look.transformed->art->w;
  if (transform.flip_y) json["mirror_y"] = look.transformed->art->h;
  return json;
}

ClipPictures ClipArt::write(const std::vector<std::size_t>& looks, Json& data) const {
  ClipPictures all;
  std::map<std::size_t, std::size_t> numbers;
  data["looks"] = data["pictures"] = Json::array();
  for (const std::size_t place : looks) {
    const Look& look = looks_[place];
    const auto [number, is_new] = numbers.try_emplace(look.picture, numbers.size());
    data["looks"].emplace_back(look_json(look))["picture"] = number->second;
    if (!is_new) continue;
    Json& pieces = data["pictures"].emplace_back(Json::array());
    for (const auto& [at, piece] : pictures_[look.picture].pieces) {
      pieces.push_back({at.first, at.second, piece.first});
      all.insert(piece);
    }
  }
  return all;
}

}  // namespace hitlens::app
