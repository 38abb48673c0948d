#include "level/roles/role_guess.hpp"

#include "base/rects.hpp"
#include "level/roles/conventions.hpp"

namespace hitlens::app {
namespace {

using LayerKind = LevelLayer::Kind;

std::string_view own_name_of(const LevelLayer& layer) {
  return std::string_view(layer.name).substr(layer.name.rfind('/') + 1);
}

/// A layer called "bounds" may hold the walls around the map, or one rectangle over it for the camera.
bool has_object_over_map(const Level& level, const LevelLayer& layer) {
  return std::ranges::any_of(layer.stamps, [&](const Stamp& stamp) {
    return !stamp.whole.empty() &&
           std::abs(signed_area(stamp.whole[0].points)) > 0.5 * static_cast<double>(area_of(level.bounds));
  });
}

/// Its class first, and its own name last.
std::vector<std::string> names_of(const Stamp& stamp) {
  std::vector<std::string> names = classes_in(stamp.properties);
  names.insert(names.begin(), stamp.label);
  names.insert(names.end(), stamp.tags.begin(), stamp.tags.end());
  names.push_back(stamp.own_name);
  std::erase(names, "");
  if (names.empty() && !stamp.tile.empty() && role_in_name(stamp.tileset)) names.push_back(stamp.tileset);
  return names;
}

/// Guesses for the things of one layer.
class LayerGuesser {
 public:
  LayerGuesser(const Level& level, const LevelLayer& layer)
      : layer_(layer), tile_size_(level.tile_size), said_solid_(says_solid(layer.properties)) {
    const std::string_view name = own_name_of(layer);
    named_ = role_in_properties(layer.properties);
    for (const std::string_view one : {std::string_view(layer.label), name})
      named_ = named_ ? named_ : role_in_name(one);
    const bool holds_objects = layer.kind == LayerKind::object;
    const bool is_named_so =
        names_collision(layer.name) || names_collision(layer.label) ||
        (layer.kind == LayerKind::int_grid && names_walls(name)) ||
        (holds_objects && names_walls(layer.name) && !has_object_over_map(level, layer)) ||
        (holds_objects && names_ground(name) &&
         std::ranges::none_of(layer.stamps, [](const Stamp& one) { return !one.tile.empty(); }));
    const bool is_for_others =
        named_ && named_->role == LevelRole::ignore && named_->is_loose && !names_walls(name);
    is_all_solid_ = !layer.has_physics &&
                    said_solid_.value_or(is_named_so && !is_for_others && !layer.has_no_fixed_place);
    for (const Stamp& stamp : layer.stamps) {
      const auto named = layer.has_cells() ? std::nullopt : role_in_name(stamp.own_name);
      names_its_walls_ = names_its_walls_ || (named && named->role == LevelRole::solid);
    }
    std::vector<std::size_t> uses(layer.stamps.size());
    for (const Placed& one : layer.placed) ++uses[one.stamp];
    for (std::size_t k = 0; k < uses.size(); ++k) uses_of_class_[layer.stamps[k].label] += uses[k];
  }

  [[nodiscard]] bool is_all_solid() const { return is_all_solid_; }

  [[nodiscard]] RoleGuess guess(const Stamp& stamp) const {
    if (stamp.stated_role.value_or(LevelRole::none) != LevelRole::none)
      return {*stamp.stated_role, stamp.may_not_stop};
    // An IntGrid's auto-tiles spill into empty cells, so there only the cells count.
    const bool is_auto_tile = layer_.kind == LayerKind::int_grid && stamp.value == 0;
    if (layer_.kind == LayerKind::image || (layer_.has_no_fixed_place && !said_solid_.value_or(false)) ||
        (is_auto_tile && is_all_solid_))
      return {};
    if (is_plainly_a_start(stamp)) return {LevelRole::start};
    RoleGuess guess = by_names(stamp);
    // The box that an editor shows for a hazard is seldom its hitbox, and many move.
    guess.may_not_stop = guess.may_not_stop || (guess.role == LevelRole::hazard && !layer_.has_cells());
    if (is_spot(guess.role) && stamp.is_character) return {};
    const bool is_denied = !says_solid(stamp.properties).value_or(true) || !said_solid_.value_or(true);
    if (!collides(guess.role) || !(is_denied || layer_.has_physics)) return guess;
    return {!layer_.has_cells() && guess.role == LevelRole::one_way && !is_denied ? LevelRole::mover
                                                                                  : LevelRole::none};
  }

 private:
  [[nodiscard]] bool is_plainly_a_start(const Stamp& stamp) const {
    const std::vector<std::string> names = names_of(stamp);
    const auto likeness = [&](int least) {
      return [least](const std::string& name) { return start_likeness(name) >= least; };
    };
    // A trigger or a wall may be called "player" because it is for the player.
    if (!stamp.label.empty() && start_likeness(stamp.label) == 0 && role_in_name(stamp.label)) return false;
    if (layer_.has_physics && layer_.has_cells()) return std::ranges::any_of(names, likeness(2));
    // An area as large as a room only watches for the player.
    if (layer_.has_physics && std::min(stamp.area.w, stamp.area.h) > 6 * tile_size_) return false;
    if (layer_.has_physics) return start_likeness(stamp.own_name) > 0 || start_likeness(stamp.label) > 0;
    if (std::ranges::any_of(names, likeness(2))) return true;
    const bool names_what_comes = std::ranges::any_of(stamp.properties, [](const auto& property) {
      const auto named = role_in_name(property.first);
      return property.first.ends_with("ype") || property.first == "item" ||
             (named && named->role == LevelRole::ignore);
    });
    if (!names.empty())
      return std::ranges::all_of(names, likeness(1)) && !names_what_comes &&
             !(named_ && named_->role != LevelRole::solid);
    return !layer_.has_cells() && start_likeness(own_name_of(layer_)) > 0;
  }

  [[nodiscard]] RoleGuess by_names(const Stamp& stamp) const {
    const bool is_marked = !stamp.shapes.empty() || (!stamp.lines.empty() && !stamp.tileset.empty()) ||
                           says_solid(stamp.properties).value_or(false);
    const bool is_wall = is_marked || is_all_solid_;
    if (const auto named = role_in_properties(stamp.properties)) return {named->role, named->may_not_stop};
    for (const std::string& name : names_of(stamp)) {
      if (const auto guess = by_own_name(stamp, name, is_wall, is_marked)) return *guess;
    }
    // Of the things that are gathered under "pickups", only those with no class of their own are known to be.
    const bool is_own_kind =
        named_ && named_->is_loose && named_->role == LevelRole::goal && !stamp.label.empty();
    if (const auto guess = is_own_kind ? std::nullopt : by_layers_name(is_wall)) return *guess;
    if (!is_wall) return {};
    const bool is_odd = !layer_.has_cells() && has_unknown_kind(stamp);
    const bool is_unknown = is_odd && !is_marked;
    // An object that the game draws by itself, such as a prop, seldom collides by the box that the editor
    // shows.
    const bool is_prop =
        (!is_all_solid_ || is_odd) && !layer_.has_cells() && !stamp.image && !stamp.label.empty();
    return {LevelRole::solid, is_unknown || is_prop || (!is_all_solid_ && names_scenery(own_name_of(layer_))),
            is_unknown};
  }

  [[nodiscard]] std::optional<RoleGuess> by_own_name(const Stamp& stamp, const std::string& name,
                                                     bool is_wall, bool is_marked) const {
    const bool is_class = name != stamp.own_name || name == stamp.label;
    const bool is_value = stamp.value > 0;
    if (const auto named = role_in_name(name)) {
      if (named->role == LevelRole::solid && !is_class && !stamp.label.empty() && !is_wall)
        return std::nullopt;
      // Among walls, "water" or "chest" more often says what a wall looks like than that it is none.
      const bool only_describes = named->is_loose && !is_value &&
                                  (is_marked ? layer_.has_cells() && named->role == LevelRole::ignore
                                             : is_all_solid_ && !is_class && !names_its_walls_);
      return only_describes ? RoleGuess{LevelRole::solid, !is_marked}
                            : RoleGuess{named->role, named->may_not_stop};
    }
    // Some games let the player jump up through a "platform", and some do not. Where most of a layer is, it
    // is the floor.
    if (names_platform(name) && is_class)
      return layer_.has_cells() && 2 * uses_of_class_.at(stamp.label) > layer_.placed.size()
                 ? RoleGuess{LevelRole::solid}
                 : RoleGuess{LevelRole::one_way, true};
    if (names_slope(name) && is_class)
      return RoleGuess{LevelRole::solid, !layer_.has_cells() && !stamp.image && stamp.whole.size() == 1 &&
                                             stamp.whole[0].points.size() == 4 &&
                                             !open_corner_of_slope(name)};
    if (is_value ? names_walls(name) : is_wall && (names_walls(name) || names_ground(name)))
      return RoleGuess{LevelRole::solid};
    return std::nullopt;
  }

  [[nodiscard]] std::optional<RoleGuess> by_layers_name(bool is_wall) const {
    if (!named_ || (named_->role == LevelRole::solid && !named_->may_not_stop)) return std::nullopt;
    const bool is_plain_name =
        !named_->is_loose && named_->role != LevelRole::ignore && named_->role != LevelRole::door;
    if (is_all_solid_ && !is_plain_name) return std::nullopt;
    if (!layer_.has_cells())
      return is_wall && !is_plain_name ? std::nullopt
                                       : std::optional(RoleGuess{named_->role, named_->may_not_stop});
    // A tile layer called "doors" or "flags" is as a rule only their picture.
    if (!is_plain_name || named_->role == LevelRole::mover || layer_.kind == LayerKind::auto_layer)
      return std::nullopt;
    return RoleGuess{named_->role, named_->may_not_stop || (named_->role == LevelRole::hazard && !is_wall)};
  }

  /// A class tells the game to treat an object in a way of its own, unless nearly all on the layer have it. A
  /// name does so only where the walls are named too.
  [[nodiscard]] bool has_unknown_kind(const Stamp& stamp) const {
    if (!stamp.label.empty()) return 5 * uses_of_class_.at(stamp.label) < 4 * layer_.stamps.size();
    return names_its_walls_ && !stamp.own_name.empty();
  }

  const LevelLayer& layer_;
  int tile_size_;
  std::optional<bool> said_solid_;
  std::optional<NamedRole> named_;
  bool is_all_solid_ = false;
  bool names_its_walls_ = false;
  std::map<std::string, std::size_t> uses_of_class_;
};

/// "spawn" alone is the player's only where it is the level's one start.
void drop_bare_spawns(const Level& level, std::vector<LayerGuess>& guesses) {
  std::vector<RoleGuess*> bare;
  int starts = 0;
  for (const LevelLayer& layer : level.layers) {
    for (std::size_t k = 0; k < layer.stamps.size(); ++k) {
      RoleGuess& guess = guesses[level.index_of(layer)].stamps[k];
      if (guess.role != LevelRole::start) continue;
      ++starts;
      std::vector<std::string> names = names_of(layer.stamps[k]);
      if (names.empty() || start_likeness(own_name_of(layer)) > 1) names.emplace_back(own_name_of(layer));
      const auto is_plain = [](const std::string& name) {
        return start_likeness(name) > 0 && !names_bare_spawn(name);
      };
      if (!layer.stamps[k].stated_role && std::ranges::none_of(names, is_plain)) bare.push_back(&guess);
    }
  }
  for (RoleGuess* guess : bare) guess->role = starts > 1 ? LevelRole::none : guess->role;
}

bool holds_a_start(const Level& level, const LevelLayer& layer, const std::vector<LayerGuess>& guesses) {
  for (const LevelLayer& other : level.layers) {
    for (const Placed& one : other.placed) {
      if (guesses[level.index_of(other)].stamps[one.stamp].role != LevelRole::start) continue;
      const Point middle = pixel_at(centre_of(LevelThing{&other, &one}.area())) - Point{0, 1};
      const auto holds = [&](const Placed& cell) {
        return &cell != &one && LevelThing{&layer, &cell}.area().contains(middle);
      };
      if (layer.any_in(pixel_rect(middle), holds)) return true;
    }
  }
  return false;
}

/// How well a layer of cells would do as the walls, where nothing marks any. 0 is not at all.
int likeness_to_walls(const Level& level, const LevelLayer& layer, const std::vector<LayerGuess>& guesses) {
  const std::string_view name = own_name_of(layer);
  const bool is_grid = layer.kind == LayerKind::int_grid;
  if (!layer.has_cells() || layer.has_physics || layer.has_no_fixed_place || layer.placed.empty() ||
      names_scenery(name) || !says_solid(layer.properties).value_or(true))
    return 0;
  const int likeness = is_grid && (names_ground(name) || !role_in_name(name))                              ? 3
                       : role_in_name(name).value_or(NamedRole{LevelRole::solid}).role != LevelRole::solid ? 0
                       : names_walls(name)                                                                 ? 2
                       : names_ground(name)                                                                ? 1
                                            : 0;
  if (likeness == 0) return 0;
  const auto is_cell = [&](const Placed& one) { return !is_grid || layer.stamps[one.stamp].value > 0; };
  const std::int64_t covered =
      std::ranges::count_if(layer.placed, is_cell) * area_of({0, 0, layer.grid.tile.x, layer.grid.tile.y});
  // The ground of a map that is seen from above fills it, and the player stands on it.
  const double most = likeness == 1 ? 0.7 : 0.9;
  const bool is_floor = static_cast<double>(covered) > most * static_cast<double>(area_of(level.bounds)) ||
                        holds_a_start(level, layer, guesses);
  return covered == 0 || is_floor ? 0 : likeness;
}

void take_likeliest_walls(const Level& level, std::vector<LayerGuess>& guesses) {
  std::vector<int> likeness;
  likeness.reserve(level.layers.size());
  for (const LevelLayer& layer : level.layers) likeness.push_back(likeness_to_walls(level, layer, guesses));
  const int best = likeness.empty() ? 0 : std::ranges::max(likeness);
  // Of several IntGrids with no telling name, none is likelier than another.
  const bool is_in_doubt = best == 3 && std::ranges::count(likeness, best) > 1;
  for (std::size_t i = 0; i < likeness.size() && best > 0; ++i) {
    const LevelLayer& layer = level.layers[i];
    if (likeness[i] != best || (is_in_doubt && !names_ground(own_name_of(layer)))) continue;
    guesses[i].is_all_solid = true;
    for (std::size_t k = 0; k < layer.stamps.size(); ++k) {
      const Stamp& stamp = layer.stamps[k];
      const bool counts = (layer.kind != LayerKind::int_grid || stamp.value > 0) &&
                          says_solid(stamp.properties).value_or(true);
      if (counts && guesses[i].stamps[k].role == LevelRole::none)
        guesses[i].stamps[k].role = LevelRole::solid;
    }
  }
}

/// Slopes and platforms alone are no ground.
bool has_marked_walls(const Level& level, const std::vector<LayerGuess>& guesses) {
  return std::ranges::any_of(level.layers, [&](const LevelLayer& layer) {
    const LayerGuess& guess = guesses[level.index_of(layer)];
    return std::ranges::any_of(layer.placed, [&](const Placed& one) {
      const RoleGuess& own = guess.stamps[one.stamp];
      return own.role == LevelRole::solid && !own.may_not_stop && !names_slope(layer.stamps[one.stamp].label);
    });
  });
}

}  // namespace

std::vector<LayerGuess> guess_roles(const Level& level, bool needs_walls) {
  std::vector<LayerGuess> guesses;
  for (const LevelLayer& layer : level.layers) {
    const LayerGuesser guesser(level, layer);
    LayerGuess& guess = guesses.emplace_back(LayerGuess{{}, guesser.is_all_solid() && !level.states_solids});
    for (const Stamp& stamp : layer.stamps)
      guess.stamps.push_back(level.states_solids ? RoleGuess{stamp.stated_role.value_or(LevelRole::none)}
                                                 : guesser.guess(stamp));
  }
  drop_bare_spawns(level, guesses);
  if (needs_walls && !level.states_solids && !has_marked_walls(level, guesses))
    take_likeliest_walls(level, guesses);
  return guesses;
}

bool is_marker_layer(const Level& level, const LevelLayer& layer) {
  if (!layer.has_cells() || layer.kind == LayerKind::int_grid) return false;
  const bool has_marker_tiles =
      std::ranges::all_of(layer.stamps, [](const Stamp& stamp) { return names_markers(stamp.tileset); });
  const bool is_veiled = !layer.visible || layer.tint.a < 255;
  const auto is_other_art = [&](const LevelLayer& other) {
    return &other != &layer && other.shown &&
           std::ranges::any_of(other.stamps, [](const Stamp& stamp) { return stamp.image != nullptr; });
  };
  return names_collision(layer.name) && (has_marker_tiles || is_veiled) &&
         std::ranges::any_of(level.layers, is_other_art);
}

}  // namespace hitlens::app
