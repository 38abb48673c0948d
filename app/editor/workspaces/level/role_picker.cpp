#include "editor/workspaces/level/role_picker.hpp"

#include <fmt/core.h>

#include "base/rects.hpp"
#include "base/text.hpp"

namespace hitlens::app {
namespace {

/// A zone that covers half the map must not hide what stands in it, so smaller things come first.
std::vector<LevelThing> things_at(const LevelRoles& roles, Point pixel, int reach) {
  std::vector<LevelThing> things;
  for (const LevelLayer& layer : roles.level().layers) {
    if (layer.kind == LevelLayer::Kind::image) continue;
    layer.for_each_in(inflated(pixel_rect(pixel), reach), [&](const Placed& one) {
      const LevelThing thing{&layer, &one};
      const Rect area = thing.area();
      const bool has_role = roles.of(thing).role != LevelRole::none;
      const bool is_auto_tile = layer.kind == LevelLayer::Kind::int_grid && thing.stamp().value == 0;
      if ((area.empty() ? inflated(area, reach) : area).contains(pixel) &&
          (has_role || (layer.shown && !is_auto_tile)))
        things.push_back(thing);
    });
  }
  std::ranges::reverse(things);
  const std::int64_t cell = area_of({0, 0, roles.level().tile_size, roles.level().tile_size});
  std::ranges::stable_sort(things, {}, [&](const LevelThing& thing) {
    const bool is_scenery = roles.of(thing).role == LevelRole::none &&
                            (thing.layer->has_cells() || area_of(thing.area()) > 64 * cell);
    return std::pair(is_scenery, std::max(area_of(thing.area()), cell));
  });
  return things;
}

}  // namespace

void RolePicker::follow(const RolesPtr& roles, fs::path project_folder) {
  project_folder_ = std::move(project_folder);
  if (std::exchange(roles_, roles) == roles) return;
  kinds_ = roles ? kinds_in(*roles) : std::vector<ThingKind>();
  measure();
}

bool RolePicker::pick_at(Point pixel, int reach, Modifiers keys) {
  const std::vector<LevelThing> things =
      roles_ ? things_at(*roles_, pixel, reach) : std::vector<LevelThing>();
  if (things.empty()) return false;
  const auto last = std::ranges::find(things, last_clicked_, &LevelThing::describe);
  const std::size_t next =
      last == things.end() || keys.adding() ? 0 : static_cast<std::size_t>(last - things.begin()) + 1;
  pick_thing(things[next % things.size()], keys);
  others_there_ = things.size() - 1;
  return true;
}

void RolePicker::pick_thing(const LevelThing& thing, Modifiers keys) {
  pick_kind(*thing.layer, thing.placed->stamp, keys);
  last_clicked_ = thing.describe();
  if (thing.layer->has_cells() || keys.adding()) return;
  title_ = last_clicked_;
  scopes_.insert(scopes_.begin(),
                 scope_of_object(roles_->level(), thing.stamp(),
                                 relative_name(full_path(roles_->level().file), project_folder_)));
  choose_scope(1);
}

void RolePicker::pick_kind(const LevelLayer& layer, int stamp, Modifiers keys) {
  const Stamp& own = layer.stamps[stamp];
  const std::vector<RoleScope> scopes = scopes_around(layer, own);
  const auto with_tiles =
      std::ranges::find_if(scopes_, [](const RoleScope& one) { return one.keys.contains("tiles"); });
  const bool joins = keys.adding() && with_tiles != scopes_.end() && scopes[0].keys.contains("tiles") &&
                     with_tiles->keys.value("tileset", "") == scopes[0].keys.value("tileset", "");
  const int from = std::exchange(last_tile_, own.tile_id);
  last_clicked_.clear();
  others_there_ = 0;
  if (joins) {
    std::set<int> tiles = tile_ids_in(with_tiles->keys["tiles"].get<std::string>()).value_or(std::set<int>());
    if (!keys.shift && tiles.size() > 1 && tiles.erase(own.tile_id) > 0) return set_tiles(ranges_text(tiles));
    for (int id = keys.shift ? std::min(from, own.tile_id) : own.tile_id;
         id <= (keys.shift ? std::max(from, own.tile_id) : own.tile_id); ++id)
      tiles.insert(id);
    return set_tiles(ranges_text(tiles));
  }
  const auto kind = std::ranges::find_if(
      kinds_, [&](const ThingKind& one) { return one.layer == &layer && one.stamp == stamp; });
  title_ = (kind != kinds_.end() ? kind->name : own.name) + " on " + in_quotes(layer.name);
  scopes_ = scopes;
  choose_scope(0);
}

void RolePicker::pick_layer(const LevelLayer& layer) {
  clear();
  title_ = "the layer " + in_quotes(layer.name);
  scopes_ = {scope_of_layer(layer)};
  choose_scope(0);
}

void RolePicker::choose_scope(std::size_t scope) {
  scope_ = std::min(scope, scopes_.size() - 1);
  measure();
}

void RolePicker::set_tiles(const std::string& tiles) {
  if (!tile_ids_in(tiles)) return;
  for (RoleScope& one : scopes_) {
    if (!one.keys.contains("tiles")) continue;
    one.keys["tiles"] = tiles;
    title_ = fmt::format("tiles {} of {}", tiles, in_quotes(one.keys.value("tileset", "")));
  }
  measure();
}

void RolePicker::clear() {
  scopes_.clear();
  last_clicked_.clear();
  others_there_ = 0;
  measure();
}

bool RolePicker::holds(const LevelLayer& layer, int stamp) const {
  return !held_.empty() && held_[roles_->level().index_of(layer)][stamp];
}

void RolePicker::measure() {
  held_.clear();
  count_ = 0;
  common_ = nullptr;
  has_entry_ = false;
  if (!roles_ || scopes_.empty()) return;
  Json draft = keys();
  draft["role"] = name_of(LevelRole::ignore);
  const LevelRoleEntry entry = read_level_role_entry(draft, project_folder_);
  for (const LevelLayer& layer : roles_->level().layers) {
    const bool fits_layer = entry.fits(roles_->level()) && entry.fits(roles_->level(), layer);
    std::vector<bool>& held = held_.emplace_back(layer.stamps.size());
    for (int k = 0; fits_layer && k < std::ssize(layer.stamps); ++k) {
      const StampRole& own = roles_->of(layer, k);
      if (own.count == 0 || !entry.fits(layer, layer.stamps[k])) continue;
      held[k] = true;
      common_ = count_ == 0 ? &own : common_ != nullptr && common_->role == own.role ? common_ : nullptr;
      count_ += own.count;
      has_entry_ = has_entry_ || own.source == StampRole::Source::project;
    }
  }
}

}  // namespace hitlens::app
