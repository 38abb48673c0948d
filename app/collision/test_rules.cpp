#include "collision/test_rules.hpp"

#include "art/hitboxes/own_hitboxes.hpp"
#include "base/text.hpp"

namespace hitlens::app {
namespace {

std::optional<std::string> fault_of_side(const std::string& layer, const ColliderName& collider,
                                         const GroupsByLayer& layers) {
  std::vector<std::string> names;
  if (layer != every_layer && !layers.contains(layer)) {
    for (const auto& entry : layers) names.push_back(entry.first);
    return "no sprite is on the layer " + in_quotes(layer) + did_you_mean(layer, names);
  }
  if (!collider || *collider == pixels_collider) return std::nullopt;
  for (const auto& [name, groups] : layers) {
    if (!covers_layer(layer, name)) continue;
    if (groups.contains(*collider)) return std::nullopt;
    names.insert(names.end(), groups.begin(), groups.end());
  }
  names.emplace_back(pixels_collider);
  return "no sprite" + (layer == every_layer ? "" : " on the layer " + in_quotes(layer)) +
         " has a hitbox group " + in_quotes(*collider) + did_you_mean(*collider, names);
}

}  // namespace

GroupsByLayer groups_by_layer(const Evaluation& evaluation) {
  GroupsByLayer layers;
  std::set<std::pair<std::string_view, std::string_view>> seen;
  for (std::size_t i = 0; i < evaluation.bodies.size(); ++i) {
    const std::string& path = evaluation.bodies[i].raster->source.appearance.asset.path;
    if (!seen.emplace(evaluation.layers()[i], path).second) continue;
    std::set<std::string>& groups = layers[evaluation.layers()[i]];
    if (evaluation.bodies[i].is_level()) groups.insert(solid_collider);
    groups.merge(
        hitbox_group_names(*evaluation.rules.hitboxes_of(path), evaluation.bodies[i].raster->source.asset));
  }
  return layers;
}

std::optional<std::string> fault_of(const TestRule& rule, const GroupsByLayer& layers) {
  if (auto fault = fault_of_side(rule.a, rule.collider_a, layers)) return fault;
  return fault_of_side(rule.b, rule.collider_b, layers);
}

void NamedLayers::add(const std::string& layer) {
  if (names_.insert(layer).second) by_folded_name_.emplace(case_folded(layer), layer);
}

std::optional<std::string> NamedLayers::case_mismatch(const std::string& layer) const {
  if (names_.empty() || names_.contains(layer)) return std::nullopt;
  const auto alike = by_folded_name_.find(case_folded(layer));
  if (alike == by_folded_name_.end()) return std::nullopt;
  return "sprites on the layer " + in_quotes(layer) + " are not tested as " + in_quotes(alike->second) +
         ", since letter case counts in a layer's name";
}

void keep_only_pairs_of(Evaluation& evaluation, const std::vector<std::string>& lists, const fs::path& file) {
  std::set<std::string> known(evaluation.names().begin(), evaluation.names().end());
  known.insert(evaluation.layers().begin(), evaluation.layers().end());
  std::set<std::string> wanted;
  for (const std::string& list : lists) {
    // A name may itself hold a comma.
    for (const std::string_view part :
         known.contains(list) ? std::vector<std::string_view>{list} : split(list, ',')) {
      const std::string name(known.contains(std::string(part)) ? part : trimmed(part));
      if (!known.contains(name)) {
        throw Error(file, "--only",
                    "there is no sprite or layer " + in_quotes(name) +
                        did_you_mean(name, {known.begin(), known.end()}));
      }
      wanted.insert(name);
    }
  }
  const auto is_wanted = [&](SpriteId id) {
    return wanted.contains(evaluation.name(id)) || wanted.contains(evaluation.layer(id));
  };
  std::erase_if(evaluation.pairs, [&](const Pair& pair) { return !is_wanted(pair.a) && !is_wanted(pair.b); });
}

}  // namespace hitlens::app
