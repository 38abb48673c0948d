#include <fmt/core.h>

#include <ostream>

#include "base/text.hpp"
#include "collision/pair_text.hpp"
#include "io/files.hpp"
#include "scene/engines/engine_pairs.hpp"
#include "scene/report/report.hpp"

namespace hitlens::app {

void write_text_report(std::ostream& out, const EvaluatedScene& evaluated) {
  out << fmt::format("{}: {}. Alpha threshold {}.\n\n", printable(evaluated.file.filename().string()),
                     summary_text(evaluated.evaluation), evaluated.evaluation.rules.alpha_threshold);
  if (evaluated.judge) out << engine_summary(evaluated) << "\n\n";

  const fs::path folder = home_folder(evaluated.file);
  std::vector<std::vector<std::string>> rows{
      {"Sprite", "Box", "Tight box", "Solid pixels", "Collider", "Asset"}};
  for (const Body& body : evaluated.evaluation.bodies) {
    rows.push_back({evaluated.name(body.id) + (body.hidden ? " (hidden)" : ""), rect_text(body.box),
                    rect_text(body.tight_box()), std::to_string(body.solid_pixels()),
                    collider_text(*body.raster),
                    relative_name(body.raster->source.appearance.asset.path, folder)});
  }
  out << aligned(rows, "");

  for (const Pair& pair : evaluated.evaluation.pairs) {
    const PairDetail detail = evaluated.detail(pair);
    out << fmt::format("\n{}: {}\n", printable(pair_title(evaluated.evaluation, pair)),
                       evaluated.label_of(pair));
    out << "  " << evaluated.explanation(pair, detail) << "\n";
    if (const std::string fairness = evaluated.fairness_sentence(pair); !fairness.empty())
      out << "  " << fairness << "\n";
    rows = {{"Overlapping pixels", std::to_string(pair.overlap_pixels)}};
    if (evaluated.judge)
      rows.insert(rows.begin(), {engine_heading(evaluated), engine_label(evaluated, pair)});
    for (const Fact& fact : pair_facts(detail, evaluated.names_of(pair)))
      rows.push_back({fact.label, fact.value});
    out << aligned(rows, "  ");
  }
}

}  // namespace hitlens::app
