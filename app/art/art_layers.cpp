#include "art/art_layers.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>
#include <string_view>
#include <utility>

#include "art/formats/aseprite/aseprite.hpp"
#include "base/text.hpp"

namespace hitlens::app {
namespace {

/// A layer's path, or a name for some, in the form that is compared.
class LayerPath {
 public:
  explicit LayerPath(std::string_view text) : from_top_(text.starts_with('/')) {
    for (const std::string_view part : split(text.substr(from_top_ ? 1 : 0), '/'))
      parts_.push_back(case_folded(trimmed(part)));
  }

  [[nodiscard]] std::size_t size() const { return parts_.size(); }

  /// The depth in `layer`'s path of the innermost layer or group that this name fits, from 1. 0 for none.
  [[nodiscard]] std::size_t named_depth_in(const LayerPath& layer) const {
    for (std::size_t end = from_top_ ? std::min(size(), layer.size()) : layer.size(); end >= size(); --end) {
      const auto first = layer.parts_.begin() + static_cast<std::ptrdiff_t>(end - size());
      if (std::equal(parts_.begin(), parts_.end(), first, fits)) return end;
    }
    return 0;
  }

 private:
  static bool fits(std::string_view name, std::string_view part) {
    if (!part.starts_with(name)) return false;
    const std::string_view rest = part.substr(name.size());
    return rest.empty() || (rest.size() > 2 && rest.starts_with(" #") &&
                            rest.find_first_not_of("0123456789", 2) == std::string_view::npos);
  }

  bool from_top_;
  std::vector<std::string> parts_;  ///< Never empty.
};

/// The whole path of a layer, also of one whose own name starts with "/".
LayerPath whole_layer_path(const std::string& path) { return LayerPath("/" + path); }

/// Each node's group, as a position in `nodes`, or -1.
std::vector<int> layer_parents(const std::vector<LayerNode>& nodes) {
  std::vector<int> parents;
  std::vector<int> open;
  for (int i = 0; i < std::ssize(nodes); ++i) {
    while (!open.empty() && nodes[open.back()].level >= nodes[i].level) open.pop_back();
    parents.push_back(open.empty() ? -1 : open.back());
    if (nodes[i].is_group) open.push_back(i);
  }
  return parents;
}

std::vector<std::string> distinct_layer_names(const std::vector<LayerNode>& nodes,
                                              const std::vector<int>& parents) {
  std::vector<std::string> names;
  std::map<std::pair<int, std::string>, std::vector<std::size_t>> namesakes;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    names.push_back(trimmed(nodes[i].name).empty() ? "unnamed" : nodes[i].name);
    namesakes[{parents[i], case_folded(trimmed(names[i]))}].push_back(i);
  }
  for (const auto& [key, members] : namesakes) {
    for (std::size_t n = 0; members.size() > 1 && n < members.size(); ++n)
      names[members[n]] = fmt::format("{} #{}", trimmed(names[members[n]]), n + 1);
  }
  return names;
}

/// A node, with what it takes over from its groups.
struct PlacedLayer {
  std::string path;
  std::size_t hidden_to = 0;  ///< The depth in the path of the innermost hidden layer or group.
};

std::vector<PlacedLayer> place_layers(const std::vector<LayerNode>& nodes, const fs::path& file) {
  constexpr std::size_t most_bytes = 1 << 22;  // A group's name is repeated for each of its members.
  const std::vector<int> parents = layer_parents(nodes);
  const std::vector<std::string> names = distinct_layer_names(nodes, parents);
  std::vector<PlacedLayer> placed;
  std::size_t bytes = 0;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    PlacedLayer layer = parents[i] < 0 ? PlacedLayer{} : placed[parents[i]];
    if (parents[i] >= 0) layer.path += '/';
    layer.path += names[i];
    if (!nodes[i].visible) layer.hidden_to = split(layer.path, '/').size();
    bytes += layer.path.size();
    if (bytes > most_bytes) throw Error(file, "the names of its layers are over the limit of 4 MiB");
    placed.push_back(std::move(layer));
  }
  return placed;
}

/// The paths of the layers that are marked, each with a leading "/" only where the path alone would fit
/// others too.
std::vector<std::string> exact_layer_names(const std::vector<ArtLayer>& layers,
                                           bool (*marked)(const ArtLayer&)) {
  std::vector<LayerPath> others;
  for (const ArtLayer& layer : layers) {
    if (!marked(layer)) others.push_back(whole_layer_path(layer.name));
  }
  std::vector<std::string> names;
  for (const ArtLayer& layer : layers) {
    if (!marked(layer)) continue;
    const LayerPath name(layer.name);
    const auto is_meant = [&](const LayerPath& other) { return name.named_depth_in(other) > 0; };
    const bool is_vague = layer.name.starts_with('/') || std::ranges::any_of(others, is_meant);
    names.push_back(fmt::format("{}{}", is_vague ? "/" : "", layer.name));
  }
  return names;
}

}  // namespace

std::vector<ArtLayer> choose_layers(const std::vector<LayerNode>& nodes, const LayerChoice& choice,
                                    const fs::path& file) {
  const std::vector<LayerPath> show(choice.show.begin(), choice.show.end());
  const std::vector<LayerPath> hide(choice.hide.begin(), choice.hide.end());
  const auto named_depth = [](const std::vector<LayerPath>& names, const std::string& path) {
    std::size_t furthest = 0;
    if (names.empty()) return furthest;
    const LayerPath layer = whole_layer_path(path);
    for (const LayerPath& name : names) furthest = std::max(furthest, name.named_depth_in(layer));
    return furthest;
  };
  std::vector<PlacedLayer> leaves;
  std::vector<PlacedLayer> placed = place_layers(nodes, file);
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    if (!nodes[i].is_group) leaves.push_back(std::move(placed[i]));
  }
  const bool shows_some =
      std::ranges::any_of(leaves, [&](const PlacedLayer& leaf) { return named_depth(show, leaf.path) > 0; });
  std::vector<ArtLayer> layers;
  for (const PlacedLayer& leaf : leaves) {
    const bool visible = leaf.hidden_to == 0;
    // Naming a group switches on that group and those around it, but not what is hidden inside it.
    const bool wanted =
        shows_some ? named_depth(show, leaf.path) >= std::max<std::size_t>(leaf.hidden_to, 1) : visible;
    layers.push_back({leaf.path, visible, wanted && named_depth(hide, leaf.path) == 0});
  }
  return layers;
}

bool names_a_layer(const std::string& name, const std::vector<ArtLayer>& layers) {
  const LayerPath wanted(name);
  return std::ranges::any_of(
      layers, [&](const ArtLayer& layer) { return wanted.named_depth_in(whole_layer_path(layer.name)) > 0; });
}

std::string suggest_layer(const std::string& name, const std::vector<ArtLayer>& layers) {
  std::set<std::string> names;
  for (const ArtLayer& layer : layers) {
    names.insert(layer.name);
    for (const std::string_view part : split(layer.name, '/')) names.emplace(part);
  }
  return did_you_mean(name, {names.begin(), names.end()});
}

void check_layer_choice(const LayerChoice& choice, const std::vector<ArtLayer>& layers,
                        const fs::path& file) {
  for (const std::vector<std::string>* names : {&choice.show, &choice.hide}) {
    for (const std::string& name : *names) {
      if (names_a_layer(name, layers)) continue;
      throw Error(file,
                  fmt::format("has no layer {}{}", in_quotes(name),
                              layers.empty() ? ", since it has no layers" : suggest_layer(name, layers)));
    }
  }
}

LayerChoice choice_that_shows(const std::vector<ArtLayer>& layers) {
  if (std::ranges::any_of(layers, [](const ArtLayer& layer) { return layer.shown && !layer.visible; }))
    return {exact_layer_names(layers, [](const ArtLayer& layer) { return layer.shown; }), {}};
  return {{}, exact_layer_names(layers, [](const ArtLayer& layer) { return layer.visible && !layer.shown; })};
}

std::string layer_choice_note(const LayerChoice& choice) {
  std::vector<std::string> parts;
  if (!choice.show.empty()) parts.push_back(fmt::format("only {}", fmt::join(choice.show, ", ")));
  if (!choice.hide.empty()) parts.push_back(fmt::format("without {}", fmt::join(choice.hide, ", ")));
  return parts.empty() ? "" : fmt::format(" ({})", fmt::join(parts, "; "));
}

std::vector<ArtLayer> read_art_layers(const fs::path& file) {
  constexpr std::size_t signature_bytes = 6;

  if (!is_aseprite(read_file(file, signature_bytes))) return {};
  return read_aseprite_layers(read_file(file), file);
}

}  // namespace hitlens::app
