// Finds art that will collide in surprising ways.
#pragma once

#include <set>

#include "art/asset.hpp"

namespace hitlens::app {

/// One thing that a rule found, in one frame or in several.
struct Finding {
  int frame = 0;  ///< The one that `message` and `at` are about.
  std::string rule;
  bool warning = false;     ///< Otherwise it is a note.
  std::string message;      ///< The place, the effect on collisions and the remedy.
  Rect at;                  ///< In the frame's pixels.
  std::string cause;        ///< Findings of one rule and severity fold into one when this is the same.
  int weight = 0;           ///< The first of the heaviest speaks for those that it is folded with.
  std::vector<int> frames;  ///< All that have it, in order.

  [[nodiscard]] const char* severity() const { return warning ? "warning" : "note"; }
};
using Findings = std::vector<Finding>;

const std::vector<std::string>& lint_rules();

/// What every rule that is not `disabled` finds, frame by frame. `ref` says how the asset was read.
Findings lint_each_frame(const Asset& asset, const AssetRef& ref, int threshold,
                         const std::set<std::string>& disabled);

/// One finding for each cause among those of lint_each_frame(), in the order of their first frames.
Findings folded_findings(Findings each, std::string_view unfolded_rule = {});

/// Both of the above.
Findings lint_asset(const Asset& asset, const AssetRef& ref, int threshold,
                    const std::set<std::string>& disabled = {});

}  // namespace hitlens::app
