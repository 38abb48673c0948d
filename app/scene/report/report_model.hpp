// What the Markdown and HTML reports say, apart from how they mark it up.
#pragma once

#include "art/rules/lint.hpp"
#include "findings/html.hpp"
#include "scene/evaluated_scene.hpp"
#include "scene/expectation.hpp"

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

/// An expectation in plain words: "ryo (frame 3) and ken should hit, and should overlap by at least 5
/// pixels."
std::string expectation_words(const Expectation& expectation);

}  // namespace hitlens::app
