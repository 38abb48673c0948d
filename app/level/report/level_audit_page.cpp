#include "level/report/level_reports.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "art/report/web_picture.hpp"
#include "base/rects.hpp"
#include "base/text.hpp"
#include "findings/html.hpp"
#include "findings/writers.hpp"
#include "level/roles/role_words.hpp"

namespace hitlens::app {
namespace {

/// The level's picture, and the SVG's view, in the map's coordinates.
Json map_values(const LevelAudit& audit, Rect view, int side) {
  const Image picture = draw_level_view(*audit.solid, audit.roles.get(),
                                        audit.reachable ? &*audit.reachable : nullptr, view, side);
  const int step = step_to_fit(view, side);
  return {{"view", json_of(view)},
          {"picture", json_of(Rect{view.x, view.y, picture.w * step, picture.h * step})},
          {"png", png_address(picture)},
          {"actor", json_of(audit.actor)}};
}

std::string way_points(const MapPlace& place) {
  std::vector<std::string> points(place.way.size());
  std::ranges::transform(place.way, points.begin(), [](Point p) { return fmt::format("{},{}", p.x, p.y); });
  return fmt::format("{}", fmt::join(points, " "));
}

/// The exact shapes as an SVG path, which shows what is less than a pixel.
std::string pieces_path(const LevelMask& solid, Rect view) {
  constexpr int most_pieces = 200;
  std::string path;
  int count = 0;
  solid.for_each_piece(view, [&](const LevelMask::Piece& piece) {
    if (++count > most_pieces) return;
    for (const Shape& shape : solid.shapes_around(piece, view)) {
      for (const Vec2& point : shape.points) {
        const Vec2 p = point + vec_of(piece.placed->at);
        path += fmt::format("{}{} {}", &point == shape.points.data() ? "M" : "L", number_text(p.x, 3),
                            number_text(p.y, 3));
      }
      path += "Z";
    }
  });
  return count > most_pieces ? "" : path;
}

const HtmlTemplate& map_template() {
  static const HtmlTemplate form(
#include "level/report/map.mustache.inc"
  );
  return form;
}

Json mark_values(const Finding& finding, Json spots) {
  return {{"tone", finding.is_warning() ? "warn" : "note"},
          {"way", way_points(finding.in_map())},
          {"spots", std::move(spots)}};
}

std::string close_up(const LevelAudit& audit, const Finding& finding) {
  // Three by two, as the card is, with a tile or so around the place.
  const int margin = finding.is(rule::lip) ? 16 : 2 * audit.level().tile_size;
  const int half = std::max((finding.at.w + margin) / 3, (finding.at.h + margin) / 2) + 1;
  const Point middle = pixel_at(centre_of(finding.at));
  const Rect view{middle.x - half * 3 / 2, middle.y - half, 3 * half, 2 * half};
  Json values = map_values(audit, view, 480);
  values["pieces"] = pieces_path(*audit.solid, view);
  values["marks"].push_back(mark_values(finding, Json::array({{{"at", json_of(finding.at)}}})));
  return map_template().filled(values);
}

/// `side` is the picture's longer one, in pixels.
std::string marked_map(const LevelAudit& audit, const FileAudit& file,
                       const std::vector<const Finding*>& findings, int side) {
  constexpr std::size_t most_marked_findings = 200;
  constexpr std::size_t most_marks_a_finding = 25;
  const Rect whole =
      united(united(audit.level().bounds, audit.solid->bounds()), audit.actor.value_or(Rect{}));
  if (whole.empty()) return "";
  // The page is about 1200 pixels wide, and the map at most 800 high. This is one of those in map pixels.
  const double unit = std::max(whole.w / 1200.0, whole.h / 800.0);
  Json values = map_values(audit, inflated(whole, static_cast<int>(std::ceil(14 * unit))), side);
  values["scale"] = number_text(unit, 4);
  for (std::size_t i = std::min(findings.size(), most_marked_findings); i-- > 0;) {  // The first goes on top.
    const Finding& finding = *findings[i];
    const std::vector<Rect>& all = finding.in_map().spots;
    Json spots = Json::array();
    for (std::size_t k = 0; k < std::min(all.size(), most_marks_a_finding); ++k) {
      const Vec2 middle = centre_of(all[k]);
      spots.push_back({{"at", json_of(all[k])},
                       {"middle", fmt::format("{} {}", middle.x, middle.y)},
                       {"title", finding.evidence->message_at(all[k])}});
    }
    values["marks"]
        .emplace_back(mark_values(finding, std::move(spots)))
        .update({{"number", i + 1}, {"anchor", anchor_of(file.name, finding)}});
  }
  return map_template().filled(values);
}

}  // namespace

void illustrate_levels(const std::vector<LevelAudit>& levels, FileAudit& file, const PictureLimits& limits) {
  static const HtmlTemplate form(
#include "level/report/levels.mustache.inc"
  );
  std::map<std::string_view, const LevelAudit*> by_name;
  for (const LevelAudit& audit : levels) by_name.try_emplace(audit.level().name, &audit);
  for (const std::size_t i : findings_to_picture(file.findings, limits)) {
    stop_if_cancelled();
    Finding& finding = file.findings[i];
    finding.picture = close_up(*by_name.at(finding.in_map().level), finding);
  }
  std::map<std::string_view, std::vector<const Finding*>> findings;
  for (const Finding& finding : file.findings) findings[finding.in_map().level].push_back(&finding);
  // In pixels. A game may have hundreds of levels, so only the first with something to point at get a sharp
  // map.
  constexpr int sharp_side = 2600;
  constexpr int rough_side = 800;
  int sharp_maps_left = limits.is_only_file ? 20 : 0;
  Json sections = Json::array();
  for (const LevelAudit& audit : levels) {
    stop_if_cancelled();
    const std::vector<const Finding*>& own = findings[audit.level().name];
    if (own.empty() && !limits.is_only_file) continue;
    const bool is_sharp = (!own.empty() || levels.size() == 1) && sharp_maps_left-- > 0;
    Counts counts;
    for (const Finding* finding : own) counts.add(*finding);
    sections.push_back({{"name", audit.level().is_one_of_many ? audit.level().name : ""},
                        {"counts", counts.text()},
                        {"tone", counts.warnings > 0 ? "warn" : "muted"},
                        {"solid", audit.roles->solid_from()},
                        {"guessed", fmt::format("{}", fmt::join(guessed_kinds(*audit.roles), "; "))},
                        {"goals", audit.goals_sentence()},
                        {"actor", audit.actor_from},
                        {"exits", audit.exits_sentence()},
                        {"map", marked_map(audit, file, own, is_sharp ? sharp_side : rough_side)}});
  }
  if (!sections.empty()) file.details->html = form.filled({{"levels", sections}});
}

}  // namespace hitlens::app
