// The parts of a level about which the guess may be wrong.
#include <fmt/core.h>

#include "base/text.hpp"
#include "level/roles/conventions.hpp"
#include "level/roles/role_words.hpp"
#include "level/rules/level_rules.hpp"

namespace hitlens::app {
namespace {

/// One note for each kind, in all the levels together.
void add_unknown_kinds(const LevelRoles& roles, const LevelLayer& layer,
                       std::map<std::string, PlaceGroup>& by_kind) {
  for (const Placed& one : layer.placed) {
    if (!roles.of(layer, one.stamp).is_unknown) continue;
    const std::string kind = kind_text(layer, layer.stamps[one.stamp]);
    const std::string problem =
        fmt::format("hitlens cannot tell whether {} is a wall, so it was not judged; give it a role", kind);
    by_kind
        .try_emplace(kind, PlaceGroup{.rule = &rule::not_judged,
                                      .subject = kind,
                                      .problem = problem,
                                      .is_shared = true,
                                      .is_note = true})
        .first->second.places.push_back({layer.box_of(one), {&layer, &one}});
  }
}

/// A layer that is named as the ground, seen from the side, has a surface: tiles with nothing above them.
/// Under most of those something must collide, at once or further down in the same stack.
std::optional<PlaceGroup> left_out_ground(const LevelCase& job, const LevelLayer& layer) {
  const LevelRoles& roles = job.roles();
  const auto is_guessed = [&](const Placed& one) {
    return roles.of(layer, one.stamp).source == StampRole::Source::guess ||
           roles.of(layer, one.stamp).source == StampRole::Source::format;
  };
  const std::string_view name = std::string_view(layer.name).substr(layer.name.rfind('/') + 1);
  if (!layer.has_cells() || layer.has_physics || layer.has_no_fixed_place ||
      layer.grid.kind != MapGrid::Kind::orthogonal || !names_ground(name) ||
      !says_solid(layer.properties).value_or(true) || !std::ranges::all_of(layer.placed, is_guessed))
    return std::nullopt;
  const auto has_tile_at = [&](Rect cell) {
    return layer.any_in(cell, [&](const Placed& one) { return LevelThing{&layer, &one}.area() == cell; });
  };
  PlaceGroup finding{
      .rule = &rule::not_judged, .subject = "the layer " + in_quotes(layer.name), .is_shared = true};
  std::size_t surface = 0;
  for (const Placed& one : layer.placed) {
    stop_if_cancelled();
    const LevelThing tile{&layer, &one};
    const Rect above = tile.area().moved({0, -tile.area().h});
    if (above.empty() || above.y < job.level().bounds.y || has_tile_at(above) ||
        job.audit.solid->may_have(above))
      continue;
    ++surface;
    Rect stack = tile.area();
    while (has_tile_at(tile.area().moved({0, stack.h}))) stack.h += above.h;
    stack.h += above.h;
    if (roles.of(tile).role == LevelRole::none && !job.audit.solid->may_have(stack))
      finding.places.push_back({tile.area(), tile});
  }
  if (2 * finding.places.size() <= surface) return std::nullopt;
  finding.problem =
      fmt::format("most of {} is not solid by the guess, so the level was judged without it; give it a role",
                  finding.subject);
  return finding;
}

}  // namespace

std::vector<PlaceGroup> find_unjudged_parts(const LevelCase& job) {
  std::vector<PlaceGroup> findings;
  std::map<std::string, PlaceGroup> by_kind;
  for (const LevelLayer& layer : job.level().layers) {
    if (auto ground = left_out_ground(job, layer)) findings.push_back(*std::move(ground));
    if (!layer.has_cells()) add_unknown_kinds(job.roles(), layer, by_kind);
  }
  for (auto& [kind, group] : by_kind) findings.push_back(std::move(group));
  return findings;
}

}  // namespace hitlens::app
