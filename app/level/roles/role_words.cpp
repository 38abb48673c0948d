#include "level/roles/role_words.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "level/roles/conventions.hpp"

namespace hitlens::app {
namespace {

/// What makes the things of one layer collide.
struct LayerReasons {
  std::set<StampRole::Source> sources;
  bool by_shapes = false;
  bool by_marks = false;
  bool has_other_roles = false;
};

LayerReasons reasons_of(const LevelRoles& roles, const LevelLayer& layer) {
  LayerReasons reasons;
  for (int k = 0; k < std::ssize(layer.stamps); ++k) {
    const StampRole& own = roles.of(layer, k);
    if (own.count == 0) continue;
    reasons.has_other_roles = reasons.has_other_roles || (!collides(own.role) && own.role != LevelRole::none);
    if (!collides(own.role)) continue;
    reasons.sources.insert(own.source);
    (layer.stamps[k].shapes.empty() ? reasons.by_marks : reasons.by_shapes) = true;
  }
  return reasons;
}

/// To stand before the layer's name.
std::string solid_layer_words(const LevelLayer& layer, const LayerSolidity& solidity,
                              const LayerReasons& reasons) {
  using Part = LayerSolidity::Part;
  if (reasons.sources.contains(StampRole::Source::project)) return "what the project file names on";
  if (solidity.part == Part::values) {
    std::vector<std::string> values;
    for (const GridValue& value : layer.values) {
      if (std::ranges::count(solidity.values, value.value) > 0) values.push_back(grid_value_text(value));
    }
    return fmt::format("the {} {} of", values.size() > 1 ? "values" : "value", fmt::join(values, ", "));
  }
  const std::string thing = layer.kind == LevelLayer::Kind::int_grid ? "value"
                            : layer.has_cells()                      ? "tile"
                                                                     : "object";
  if (solidity.part == Part::all)
    return fmt::format("every {}{} of", thing, reasons.has_other_roles ? " with no other role" : "");
  if (layer.has_physics && !layer.has_cells()) return "the static bodies under";
  if (!reasons.by_marks) return "the tiles' own shapes on";
  return fmt::format("{}the {}s marked as solid on", reasons.by_shapes ? "the tiles' own shapes and " : "",
                     thing);
}

}  // namespace

std::string solid_words(const LevelRoles& roles, bool is_chosen) {
  std::vector<std::string> words;
  bool is_guess = false;
  for (const LevelLayer& layer : roles.level().layers) {
    const LayerReasons reasons = reasons_of(roles, layer);
    if (reasons.sources.empty()) continue;
    is_guess = is_guess || reasons.sources.contains(StampRole::Source::guess);
    const std::string what =
        solid_layer_words(layer, roles.solidity()[roles.level().index_of(layer)], reasons) + " ";
    const auto alike =
        std::ranges::find_if(words, [&](const std::string& earlier) { return earlier.starts_with(what); });
    if (alike != words.end())
      *alike += ", " + in_quotes(layer.name);
    else
      words.push_back(what + in_quotes(layer.name));
  }
  if (words.empty())
    return is_chosen ? "nothing is solid on the chosen layers" : "nothing was recognised as solid";
  return fmt::format("{}{}", is_guess ? "guessed: " : "", fmt::join(words, "; "));
}

std::string kind_text(const LevelLayer& layer, const Stamp& stamp) {
  if (stamp.value > 0) return stamp.name;
  if (!stamp.label.empty()) return "class " + in_quotes(stamp.label);
  if (const auto classes = classes_in(stamp.properties); !classes.empty())
    return "class " + in_quotes(classes[0]);
  const std::size_t end = stamp.own_name.find_last_not_of("0123456789_ ");  // "Coin12" is a "Coin".
  if (end != std::string::npos) return "name " + in_quotes(stamp.own_name.substr(0, end + 1));
  return fmt::format("{} of {}", layer.has_cells() ? "tiles" : "objects", in_quotes(layer.name));
}

std::vector<std::string> guessed_kinds(const LevelRoles& roles) {
  std::set<std::pair<LevelRole, std::string>> kinds;
  for (const LevelLayer& layer : roles.level().layers) {
    for (int k = 0; k < std::ssize(layer.stamps); ++k) {
      const StampRole& own = roles.of(layer, k);
      const bool is_told = own.role != LevelRole::solid && own.role < LevelRole::ignore;
      if (is_told && own.count > 0 && own.source == StampRole::Source::guess)
        kinds.emplace(own.role, kind_text(layer, layer.stamps[k]));
    }
  }
  std::vector<std::string> lines;
  lines.reserve(kinds.size());
  for (const auto& [role, kind] : kinds) lines.push_back(fmt::format("{} is {}", kind, name_of(role)));
  return lines;
}

std::string role_counts_text(const LevelRoles& roles) {
  std::vector<std::string> counts;
  for (const LevelRole role : all_level_roles) {
    if (roles.count(role) > 0) counts.push_back(fmt::format("{} {}", roles.count(role), name_of(role)));
  }
  return counts.empty() ? "none" : fmt::format("{}", fmt::join(counts, ", "));
}

Json role_counts_json(const LevelRoles& roles) {
  Json counts = Json::object();
  for (const LevelRole role : all_level_roles) counts[name_of(role)] = roles.count(role);
  return counts;
}

Error nothing_is_solid(const LevelRoles& roles) {
  const Level& level = roles.level();
  std::vector<std::string> layers(level.layers.size());
  std::ranges::transform(level.layers, layers.begin(), [](const LevelLayer& layer) {
    return fmt::format("{} ({})", in_quotes(layer.name), layer.kind_name());
  });
  if (layers.empty()) return Error(level.file, level.place(), roles.solid_from() + ", and it has no layers");
  return Error(level.file, level.place(),
               fmt::format("{}; say what is solid in the window, in the project file's levels.roles, or with "
                           "--solid. The layers are {}",
                           roles.solid_from(), fmt::join(layers, ", ")));
}

}  // namespace hitlens::app
