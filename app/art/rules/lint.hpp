// Finds art that will collide in surprising ways.
#pragma once

#include "art/asset.hpp"
#include "findings/audit.hpp"

namespace hitlens::app {

/// Art's rows of the table of rules.
RuleList art_rules();

/// What the rules find, with one finding for each cause. `ref` says how the asset was read.
Findings lint_asset(const Asset& asset, const AssetRef& ref, int threshold, const RuleSettings& rules = {});

struct ArtAuditOptions {
  int threshold = 1;
  RuleSettings rules;
  /// `empty-mask` keeps a finding for each frame, whose message has the threshold that the frame needs.
  bool for_scripts = false;
};

/// Reads and lints a file. Until it is finished it has a finding for each frame, as a baseline needs them.
/// Throws Error.
FreshAudit audit_art(const AssetRef& ref, const ArtAuditOptions& options);

}  // namespace hitlens::app
