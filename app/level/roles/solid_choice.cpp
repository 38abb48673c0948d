#include "level/roles/solid_choice.hpp"

#include <fmt/format.h>

#include "art/art_layers.hpp"
#include "base/text.hpp"
#include "level/roles/conventions.hpp"

namespace hitlens::app {
namespace {

using SolidPart = LayerSolidity::Part;
constexpr const char* marked_word = "marked";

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

}  // namespace

bool LayerSolidity::takes(const LevelLayer& layer, const Stamp& stamp) const {
  if (part == Part::none || layer.kind == LevelLayer::Kind::image) return false;
  // An IntGrid's auto-tiles spill into empty cells, so only the cells count.
  if (layer.kind == LevelLayer::Kind::int_grid && part != Part::marked)
    return stamp.value > 0 && (part == Part::all || std::ranges::count(values, stamp.value) > 0);
  const std::optional<bool> said = says_solid(stamp.properties);
  if (part == Part::all) return layer.has_cells() || said.value_or(true);
  if (stamp.stated_role) return collides(*stamp.stated_role);
  return said.value_or(!stamp.shapes.empty() || (!stamp.lines.empty() && !stamp.tileset.empty()) ||
                       names_collision(stamp.label) || std::ranges::any_of(stamp.tags, names_collision));
}

std::string grid_value_text(const GridValue& value) {
  return value.name.empty() ? std::to_string(value.value) : fmt::format("{} ({})", value.value, value.name);
}

std::vector<LayerSolidity> chosen_solidity(const Level& level, const std::vector<std::string>& wanted) {
  std::vector<LayerSolidity> layers(level.layers.size());
  for (const std::string& entry : wanted) add_wanted_solid(level, entry, layers);
  return layers;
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

}  // namespace hitlens::app
