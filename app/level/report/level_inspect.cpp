// The figures of a level, in each format of `hitlens inspect`.
#include <fmt/core.h>

#include <algorithm>

#include "art/report/web_picture.hpp"
#include "base/text.hpp"
#include "findings/html.hpp"
#include "io/csv.hpp"
#include "level/report/level_reports.hpp"
#include "level/roles/role_words.hpp"

namespace hitlens::app {
namespace {

Table inspected_layer_table(const InspectedLevel& level) {
  Table table{{"Layer", "Kind", "Visible", "Pixels of art", "Tight box"}};
  for (const InspectedLayer& one : level.layers)
    table.rows.push_back({one.layer->name, one.layer->kind_name(), one.layer->visible ? "yes" : "no",
                          std::to_string(one.solid_pixels), rect_text(one.tight_box)});
  return table;
}

std::string inspected_level_line(const InspectedLevel& one) {
  return fmt::format("{}, {}", rect_text(one.solid->level().bounds),
                     counted(one.solid->count(), "solid pixel"));
}

}  // namespace

LevelInspection inspect_levels(std::string path, const LevelFile& loaded, const RoleChoices& choices,
                               int threshold) {
  LevelInspection inspection{std::move(path)};
  for (const std::shared_ptr<const Level>& level : loaded.levels) {
    const auto roles = std::make_shared<const LevelRoles>(level, choices);
    InspectedLevel& one = inspection.levels.emplace_back(InspectedLevel{roles, roles->colliding_mask()});
    for (const LevelLayer& layer : level->layers) {
      const LevelMask art(
          level, [&](const LevelLayer& other) { return &other == &layer; }, threshold,
          LevelMask::Opacity::full);
      one.layers.push_back({&layer, art.count(), art.bounds()});
    }
    if (level->is_ldtk) std::ranges::reverse(one.layers);
  }
  return inspection;
}

Json inspection_json(const LevelInspection& inspection) {
  Json levels = Json::array();
  for (const InspectedLevel& one : inspection.levels) {
    Json layers = Json::array();
    for (const InspectedLayer& layer : one.layers) {
      layers.push_back({{"name", layer.layer->name},
                        {"kind", layer.layer->kind_name()},
                        {"visible", layer.layer->visible},
                        {"solid_pixels", layer.solid_pixels},
                        {"tight_box", json_of(layer.tight_box)}});
    }
    const Level& level = one.solid->level();
    levels.push_back({{"name", level.name},
                      {"box", json_of(level.bounds)},
                      {"solid_from", one.roles->solid_from()},
                      {"roles", role_counts_json(*one.roles)},
                      {"solid_pixels", one.solid->count()},
                      {"one_way_pixels", one.roles->mask_of(LevelRole::one_way)->count()},
                      {"tight_box", json_of(one.solid->bounds())},
                      {"layers", layers}});
  }
  return {{"path", inspection.path},
          {"frames", Json::array()},
          {"animations", Json::array()},
          {"levels", levels}};
}

std::string inspection_text(const LevelInspection& inspection) {
  std::string text;
  for (const InspectedLevel& one : inspection.levels) {
    Table table = inspected_layer_table(one);
    table.rows.insert(table.rows.begin(), table.head);
    text += fmt::format("{}: {}\n  Solid: {}.\n  Roles: {}.\n{}",
                        printable(level_title(inspection.path, one.solid->level())),
                        inspected_level_line(one), printable(one.roles->solid_from()),
                        role_counts_text(*one.roles), aligned(table.rows, "  "));
  }
  return text;
}

std::string inspection_csv(const LevelInspection& inspection) {
  std::string rows;
  for (const InspectedLevel& one : inspection.levels) {
    const Level& level = one.solid->level();
    for (std::size_t i = 0; i < one.layers.size(); ++i) {
      const InspectedLayer& layer = one.layers[i];
      const Rect tight = layer.tight_box;
      rows += fmt::format(
          "{},{},{},{},{},{},{},,,,,,,,,,,,\n", text_cell(inspection.path), i,
          text_cell(level.name + "/" + layer.layer->name), level.bounds.w, level.bounds.h, layer.solid_pixels,
          tight.empty() ? ",,," : fmt::format("{},{},{},{}", tight.x, tight.y, tight.w, tight.h));
    }
  }
  return rows;
}

AssetCard asset_card(const LevelInspection& inspection) {
  static const HtmlTemplate form(
#include "level/report/level_card.mustache.inc"
  );
  constexpr int picture_side = 1200;  // The page's width.
  Json levels = Json::array();
  for (const InspectedLevel& one : inspection.levels) {
    const Level& level = one.solid->level();
    levels.push_back(
        {{"name", level.name},
         {"figures", inspected_level_line(one)},
         {"solid", one.roles->solid_from()},
         {"png", level.bounds.empty() ? ""
                                      : png_address(draw_level_view(*one.solid, one.roles.get(), nullptr,
                                                                    level.bounds, picture_side))},
         {"layers", html_table(inspected_layer_table(one), "It has no layers.")}});
  }
  return {.html = form.filled({{"path", inspection.path}, {"levels", std::move(levels)}})};
}

}  // namespace hitlens::app
