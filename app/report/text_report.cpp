#include <fmt/core.h>

#include <ostream>

#include "report/report.hpp"
#include "report/wording.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace hitlens::app {

void write_text_report(std::ostream& out, const Study& study) {
  out << fmt::format("{}: {}. Alpha threshold {}.\n\n", printable(study.file.filename().string()),
                     summary_text(study.evaluation), study.scene.rules.alpha_threshold);

  const fs::path folder = home_folder(study.file);
  std::vector<std::vector<std::string>> rows{
      {"Sprite", "Box", "Tight box", "Solid pixels", "Collider", "Asset"}};
  for (int i = 0; i < std::ssize(study.scene.sprites); ++i) {
    const Sprite& sprite = study.scene.sprites[i];
    const Body& body = study.body(i);
    rows.push_back({sprite.name + (sprite.hidden ? " (hidden)" : ""), rect_text(body.box),
                    rect_text(body.tight_box()), std::to_string(body.mask().count()), study.collider_text(i),
                    relative_name(sprite.appearance.asset.path, folder)});
  }
  out << aligned(rows, "");

  for (const Pair& pair : study.evaluation.pairs) {
    const PairDetail detail = study.detail(pair);
    out << fmt::format("\n{} x {}: {}\n", printable(study.name(pair.a)), printable(study.name(pair.b)),
                       verdict_label(pair.verdict));
    out << "  " << study.explanation(pair, detail) << "\n";
    if (const auto& fairness = study.fairness(pair)) out << "  " << fairness->sentence() << "\n";
    rows = {{"Overlapping pixels", std::to_string(pair.overlap_pixels)}};
    for (const Fact& fact : pair_facts(detail, study.name(pair.a), study.name(pair.b)))
      rows.push_back({fact.label, fact.value});
    out << aligned(rows, "  ");
  }
}

}  // namespace hitlens::app
