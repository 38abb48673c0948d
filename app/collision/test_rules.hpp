// The layers and hitbox groups that a scene's tests can name.
#pragma once

#include "collision/evaluate.hpp"

namespace hitlens::app {

/// For each layer that has a sprite, the hitbox groups of its sprites' assets.
using GroupsByLayer = std::map<std::string, std::set<std::string>>;
GroupsByLayer groups_by_layer(const Evaluation& evaluation);

/// Why a rule can never make a pair, with the nearest name: it names a layer or a group that is not there.
std::optional<std::string> fault_of(const TestRule& rule, const GroupsByLayer& layers);

/// The layers that rules name. A sprite's layer that differs from one only in letter case is nearly always a
/// typing error, which would quietly leave the sprite untested.
class NamedLayers {
 public:
  void add(const std::string& layer);
  [[nodiscard]] std::optional<std::string> case_mismatch(const std::string& layer) const;

 private:
  std::set<std::string> names_;
  std::map<std::string, std::string> by_folded_name_;
};

/// Drops the pairs that have none of these sprites or layers. Each text is a name, or several with commas
/// between them. Throws Error for a name that is neither.
void keep_only_pairs_of(Evaluation& evaluation, const std::vector<std::string>& lists, const fs::path& file);

}  // namespace hitlens::app
