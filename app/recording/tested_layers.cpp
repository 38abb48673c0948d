#include "recording/tested_layers.hpp"

namespace hitlens::app {

void TestedLayers::add(const Tick& tick) {
  for (const auto& [a, b] : tick.run->complete) add(a, b);
  for (const GameClaim& claim : tick.claims) add(claim.a.properties->layer, claim.b.properties->layer);
}

void TestedLayers::add(const std::string& a, const std::string& b) {
  if (!partners_[a].insert(b).second) return;
  partners_[b].insert(a);
  rules_.push_back({a, b});
}

}  // namespace hitlens::app
