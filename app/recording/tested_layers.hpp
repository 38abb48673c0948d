// Which layers a game is known to test against each other.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "recording/tick.hpp"

namespace hitlens::app {

class TestedLayers {
 public:
  /// Adds the run's `complete` pairs, and the layers of the tick's claims.
  void add(const Tick& tick);
  void add(const std::string& a, const std::string& b);

  /// One for each two layers, in the order of their adding.
  [[nodiscard]] const std::vector<TestRule>& rules() const { return rules_; }
  /// Whether that layer is tested against any.
  [[nodiscard]] bool has(const std::string& layer) const {
    return partners_.contains(layer) || partners_.contains(every_layer);
  }

 private:
  std::vector<TestRule> rules_;
  std::map<std::string, std::set<std::string>> partners_;
};

}  // namespace hitlens::app
