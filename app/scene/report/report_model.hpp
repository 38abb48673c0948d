// What the Markdown and HTML reports say, apart from how they mark it up.
#pragma once

#include "art/rules/lint.hpp"
#include "findings/html.hpp"
#include "scene/evaluated_scene.hpp"

namespace hitlens::app {

/// One asset's frames and lint findings.
struct AssetSheet {
  std::string title;
  std::shared_ptr<const Asset> asset;
  int threshold = 1;
  Table frames;  ///< One row for each of the first frames.
  Table findings;
};

/// A whole document.
struct ReportModel {
  std::string title;
  std::string summary;
  std::vector<Pair> pairs;  ///< Those in `pair_table`: hits first when some are left out.
  Table pair_table;
  Table sprites;
  Table checks;
  std::vector<AssetSheet> assets;
  std::string assets_left_out;
};

/// How the table of checks shows an expectation.
using ExpectationText = std::string (*)(const Expectation&);

ReportModel model_report(const EvaluatedScene& evaluated, ExpectationText expectation_text);

}  // namespace hitlens::app
