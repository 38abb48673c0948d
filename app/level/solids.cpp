#include "level/solids.hpp"

#include <fmt/format.h>

#include <set>

#include "art/art_layers.hpp"
#include "base/rects.hpp"
#include "base/text.hpp"
#include "level/formats/conventions.hpp"

namespace hitlens::app {
namespace {

using SolidPart = LayerSolidity::Part;
constexpr const char* marked_word = "marked";

bool is_marked_solid(const Stamp& stamp) { return stamp.says_solid.value_or(names_collision(stamp.label)); }

PixelSource pixel_source_of(const LevelLayer& layer, const LayerSolidity& solidity, const Stamp& stamp) {
  if (solidity.part == SolidPart::none) return PixelSource::none;
  if (layer.kind == LevelLayer::Kind::int_grid && solidity.part != SolidPart::marked) {
    // Its auto-tiles spill into empty cells, so only the cells count.
    const bool chosen =
        solidity.part == SolidPart::all || std::ranges::count(solidity.values, stamp.value) > 0;
    return stamp.value > 0 && chosen ? PixelSource::whole : PixelSource::none;
  }
  if (!layer.has_cells() && !stamp.says_solid.value_or(true)) return PixelSource::none;
  if (!stamp.shapes.empty()) return PixelSource::shapes;
  return !stamp.whole.empty() && (solidity.part == SolidPart::all || is_marked_solid(stamp))
             ? PixelSource::whole
             : PixelSource::none;
}

/// A layer called "bounds" may hold the walls around the map, or one rectangle over it for the camera.
bool has_object_over_map(const Level& level, const LevelLayer& layer) {
  return std::ranges::any_of(layer.placed, [&](const Placed& one) {
    const Shapes& whole = layer.stamps[one.stamp].whole;
    return !whole.empty() &&
           std::abs(signed_area(whole[0].points)) > 0.5 * static_cast<double>(area_of(level.bounds));
  });
}

LayerSolidity guess_int_grid(const LevelLayer& layer) {
  const bool is_collision = names_collision(layer.name) || names_walls(layer.name);
  LayerSolidity guess{SolidPart::values};
  for (const GridValue& value : layer.values) {
    if (!names_passable(value.name) &&
        (is_collision || names_walls(value.name) || names_collision(value.name)))
      guess.values.push_back(value.value);
  }
  return guess.values.empty() ? LayerSolidity{SolidPart::marked} : guess;
}

LayerSolidity guess_solidity(const Level& level, const LevelLayer& layer) {
  if (layer.kind == LevelLayer::Kind::image || !layer.says_solid.value_or(!layer.has_no_fixed_place))
    return {};
  if (layer.kind == LevelLayer::Kind::int_grid) return guess_int_grid(layer);
  const bool holds_walls =
      layer.kind == LevelLayer::Kind::object && names_walls(layer.name) && !has_object_over_map(level, layer);
  const bool is_collision =
      layer.says_solid.has_value() || names_collision(layer.name) || names_collision(layer.label);
  return {is_collision || holds_walls ? SolidPart::all : SolidPart::marked};
}

std::string grid_value_text(const GridValue& value) {
  return value.name.empty() ? std::to_string(value.value) : fmt::format("{} ({})", value.value, value.name);
}

int int_grid_value(const Level& level, const LevelLayer& layer, const std::string& written) {
  if (layer.kind != LevelLayer::Kind::int_grid)
    throw Error(level.file, fmt::format("the layer {} is no IntGrid, so it has no value {}",
                                        in_quotes(layer.name), in_quotes(written)));
  std::vector<std::string> known;
  for (const GridValue& value : layer.values) {
    if (parse_number(written) == value.value ||
        (!written.empty() && case_folded(written) == case_folded(value.name)))
      return value.value;
    known.push_back(grid_value_text(value));
  }
  throw Error(level.file, fmt::format("the layer {} has no value {}; it has {}", in_quotes(layer.name),
                                      in_quotes(written), fmt::join(known, ", ")));
}

void add_wanted_solid(const Level& level, const std::string& wanted, std::vector<LayerSolidity>& layers) {
  std::vector<ArtLayer> all(level.layers.size());
  std::ranges::transform(level.layers, all.begin(),
                         [](const LevelLayer& layer) { return ArtLayer{layer.name}; });
  // A layer's own name may have a "=" in it.
  const std::size_t equals = names_a_layer(wanted, all) ? std::string::npos : wanted.rfind('=');
  const std::string name = wanted.substr(0, equals);
  if (!names_a_layer(name, all))
    throw Error(level.file, "has no layer " + in_quotes(name) + suggest_layer(name, all));
  const std::string value(equals != std::string::npos ? trimmed(std::string_view(wanted).substr(equals + 1))
                                                      : "");
  for (std::size_t i = 0; i < layers.size(); ++i) {
    if (!names_a_layer(name, {all[i]})) continue;
    SolidPart part = equals == std::string::npos ? SolidPart::all : SolidPart::marked;
    if (equals != std::string::npos && !same_ignoring_case(value, marked_word)) {
      layers[i].values.push_back(int_grid_value(level, level.layers[i], value));
      part = SolidPart::values;
    }
    layers[i].part = std::max(layers[i].part, part);
  }
}

/// To stand before the layer's name.
std::string solid_layer_words(const LevelLayer& layer, const LayerSolidity& solidity,
                              const std::set<PixelSource>& given) {
  if (solidity.part == SolidPart::values) {
    std::vector<std::string> values;
    for (const GridValue& value : layer.values) {
      if (std::ranges::count(solidity.values, value.value) > 0) values.push_back(grid_value_text(value));
    }
    return fmt::format("the {} {} of", values.size() > 1 ? "values" : "value", fmt::join(values, ", "));
  }
  const std::string things = layer.has_cells() ? "tile" : "object";
  if (solidity.part == SolidPart::all)
    return fmt::format("every {} of", layer.kind == LevelLayer::Kind::int_grid ? "value" : things);
  if (!given.contains(PixelSource::whole)) return "the tiles' own shapes on";
  return fmt::format("{}the {}s marked as solid on",
                     given.contains(PixelSource::shapes) ? "the tiles' own shapes and " : "", things);
}

}  // namespace

Solids choose_solids(const Level& level, const std::vector<std::string>& wanted) {
  Solids solids{std::vector<LayerSolidity>(level.layers.size())};
  for (const std::string& entry : wanted) add_wanted_solid(level, entry, solids.layers);
  std::vector<std::string> words;
  for (std::size_t i = 0; i < level.layers.size(); ++i) {
    const LevelLayer& layer = level.layers[i];
    LayerSolidity& solidity = solids.layers[i];
    if (wanted.empty()) solidity = guess_solidity(level, layer);
    std::vector<PixelSource>& sources = solids.pixel_sources.emplace_back();
    for (const Stamp& stamp : layer.stamps) {
      sources.push_back(pixel_source_of(layer, solidity, stamp));
      const bool is_meant =
          solidity.part == SolidPart::all ||
          (solidity.part == SolidPart::marked && (layer.has_cells() || is_marked_solid(stamp)));
      if (stamp.is_line && is_meant) solids.lines.emplace(i, sources.size() - 1);
    }
    // An IntGrid has stamps for values that no cell has.
    if (std::ranges::any_of(layer.placed,
                            [&](const Placed& one) { return sources[one.stamp] != PixelSource::none; })) {
      const std::string what = solid_layer_words(layer, solidity, {sources.begin(), sources.end()}) + " ";
      const auto alike =
          std::ranges::find_if(words, [&](const std::string& earlier) { return earlier.starts_with(what); });
      if (alike != words.end())
        *alike += ", " + in_quotes(layer.name);
      else
        words.push_back(what + in_quotes(layer.name));
    } else if (wanted.empty()) {
      solidity = {};
    }
  }
  solids.any = !words.empty();
  solids.from = solids.any ? fmt::format("{}{}", wanted.empty() && !level.states_solids ? "guessed: " : "",
                                         fmt::join(words, "; "))
                : wanted.empty() ? "nothing was recognised as solid"
                                 : "nothing is solid on the chosen layers";
  if (!solids.lines.empty()) solids.from += "; polylines have no inside, and are left out";
  return solids;
}

PixelSources without_one_way(const Level& level, PixelSources sources) {
  for (std::size_t i = 0; i < sources.size(); ++i) {
    for (std::size_t k = 0; k < sources[i].size(); ++k) {
      if (level.layers[i].stamps[k].is_one_way) sources[i][k] = PixelSource::none;
    }
  }
  return sources;
}

std::vector<std::string> solid_list(const Level& level, const std::vector<LayerSolidity>& layers) {
  std::vector<std::string> list;
  for (std::size_t i = 0; i < layers.size(); ++i) {
    std::string name = level.layers[i].name;
    // A leading slash keeps it from also fitting layers of that name inside groups.
    const auto is_meant = [&](const LevelLayer& other) { return names_a_layer(name, {{other.name}}); };
    if (layers[i].part != SolidPart::none && std::ranges::count_if(level.layers, is_meant) != 1)
      name.insert(0, "/");
    if (layers[i].part == SolidPart::all) list.push_back(name);
    if (layers[i].part == SolidPart::marked) list.push_back(name + "=" + marked_word);
    for (const int value : layers[i].part == SolidPart::values ? layers[i].values : std::vector<int>())
      list.push_back(fmt::format("{}={}", name, value));
  }
  return list;
}

Error nothing_is_solid(const Level& level, const Solids& solids) {
  std::vector<std::string> layers(level.layers.size());
  std::ranges::transform(level.layers, layers.begin(), [](const LevelLayer& layer) {
    return fmt::format("{} ({})", in_quotes(layer.name), layer.kind_name());
  });
  return Error(
      level.file, level.is_ldtk ? "level " + in_quotes(level.name) : "",
      layers.empty()
          ? solids.from + ", and it has no layers"
          : fmt::format(
                "{}; name what is solid with --solid, or with \"solid\" in a scene. The layers are {}",
                solids.from, fmt::join(layers, ", ")));
}

}  // namespace hitlens::app
