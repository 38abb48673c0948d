#include "scene/report/report_model.hpp"

#include <fmt/core.h>

#include "art/art_layers.hpp"
#include "base/rects.hpp"
#include "base/text.hpp"
#include "io/shared_paths.hpp"
#include "scene/checks.hpp"
#include "scene/engines/engine_pairs.hpp"

namespace hitlens::app {
namespace {

// Past these a document is slow to open and nobody reads it. Each table says what it left out.
constexpr std::size_t most_rows = 2000;
constexpr std::size_t most_assets = 60;
constexpr std::size_t most_frames = 48;

std::string left_out(std::size_t shown, std::size_t total, const char* what, const char* where) {
  return shown < total ? fmt::format("Left out: {} of {} {}. {}", total - shown, total, what, where) : "";
}

void model_pairs(const EvaluatedScene& evaluated, ReportModel& model) {
  model.pairs = evaluated.evaluation.pairs;
  if (model.pairs.size() > most_rows) {
    std::stable_partition(model.pairs.begin(), model.pairs.end(), [&](const Pair& pair) {
      return pair.verdict == Verdict::hit || pair.path_hits || pair.exact_only ||
             (evaluated.judge && engine_hit(evaluated, pair));
    });
    model.pairs.resize(most_rows);
  }
  Table& table = model.pair_table;
  table.head = {"A", "B", "Verdict", "Overlap", "Gap", "Intersection", "Explanation"};
  constexpr int after_verdict = 3;
  if (evaluated.judge) table.head.insert(table.head.begin() + after_verdict, engine_heading(evaluated));
  for (const Pair& pair : model.pairs) {
    const PairDetail detail = evaluated.detail(pair);
    const std::string fairness = evaluated.fairness_sentence(pair);
    table.rows.push_back({side_text(evaluated.evaluation, evaluated.evaluation.body_a(pair)),
                          side_text(evaluated.evaluation, evaluated.evaluation.body_b(pair)),
                          evaluated.label_of(pair), std::to_string(pair.overlap_pixels),
                          detail.gap ? number_text(detail.gap->distance) : "",
                          rect_text(detail.boxes.value_or(BoxOverlap{}).world),
                          evaluated.explanation(pair, detail) + (fairness.empty() ? "" : " " + fairness)});
    std::vector<std::string>& row = table.rows.back();
    if (evaluated.judge) row.insert(row.begin() + after_verdict, engine_label(evaluated, pair));
  }
  table.left_out = left_out(table.rows.size(), evaluated.evaluation.pairs.size(), "pairs",
                            "Hits come first; the JSON and CSV reports list every pair.");
}

Table model_sprites(const EvaluatedScene& evaluated, const fs::path& folder) {
  Table table{{"Sprite", "Asset", "Box", "Tight box", "Solid pixels", "Collider"}};
  for (const Body& body : evaluated.evaluation.bodies) {
    if (table.rows.size() == most_rows) break;
    table.rows.push_back({evaluated.name(body.id) + (body.hidden ? " (hidden)" : ""),
                          relative_name(body.raster->source.appearance.asset.path, folder),
                          rect_text(body.box), rect_text(body.tight_box()),
                          std::to_string(body.solid_pixels()), collider_text(*body.raster)});
  }
  table.left_out = left_out(table.rows.size(), evaluated.evaluation.bodies.size(), "sprites",
                            "The JSON report lists them all.");
  return table;
}

Table model_checks(const EvaluatedScene& evaluated, ExpectationText expectation_text) {
  Table table{{"Result", "Pair", "Expectation", "Difference"}};
  std::vector<CheckResult> results = run_checks(evaluated.expect, evaluated.evaluation);
  std::stable_partition(results.begin(), results.end(), [](const CheckResult& result) {
    return result.status != CheckResult::Status::passed;
  });
  for (std::size_t i = 0; i < std::min(results.size(), most_rows); ++i) {
    table.rows.push_back({status_label(results[i].status), results[i].check.title(),
                          expectation_text(results[i].check.expectation),
                          SharedPaths({evaluated.file.string()})(results[i].message)});
  }
  table.left_out = left_out(table.rows.size(), results.size(), "checks",
                            "Failures come first; hitlens check runs them all.");
  return table;
}

AssetSheet model_asset(const RasterSource& source, const fs::path& folder) {
  const AssetRef ref = source.collision_ref();
  AssetSheet sheet{fmt::format("{}{}, at threshold {}", relative_name(ref.path, folder),
                               layer_choice_note(ref.layers), source.threshold),
                   source.collision_asset(), source.threshold};
  sheet.frames.head = {"Frame", "Size", "Tight box", "Solid pixels", "Share of the box"};
  const std::vector<Frame>& frames = sheet.asset->frames;
  for (std::size_t i = 0; i < std::min(frames.size(), most_frames); ++i) {
    const Mask mask = frames[i].image->mask(source.threshold);
    const Rect box = frames[i].image->rect();
    sheet.frames.rows.push_back(
        {frames[i].name, size_text(box), rect_text(mask.bounds()), std::to_string(mask.count()),
         number_text(100.0 * static_cast<double>(mask.count()) / static_cast<double>(area_of(box)), 0) +
             "%"});
  }
  sheet.frames.left_out =
      left_out(sheet.frames.rows.size(), frames.size(), "frames", "hitlens inspect lists them all.");
  sheet.findings.head = {"Severity", "Rule", "Frame", "Finding"};
  const std::vector<Finding> findings = lint_asset(*sheet.asset, ref, source.threshold);
  for (std::size_t i = 0; i < std::min(findings.size(), most_frames); ++i) {
    sheet.findings.rows.push_back({name_of(findings[i].severity), findings[i].rule->name,
                                   frames[findings[i].in_frames().frame].name, full_message(findings[i])});
  }
  sheet.findings.left_out = left_out(sheet.findings.rows.size(), findings.size(), "findings",
                                     "hitlens lint --notes lists them all.");
  return sheet;
}

}  // namespace

ReportModel model_report(const EvaluatedScene& evaluated, ExpectationText expectation_text) {
  const fs::path folder = home_folder(evaluated.file);
  ReportModel model{"Hitbox report: " + evaluated.file.filename().string(),
                    fmt::format("{}. Alpha threshold {}.", summary_text(evaluated.evaluation),
                                evaluated.evaluation.rules.alpha_threshold)};
  if (evaluated.judge) model.summary += " " + engine_summary(evaluated);
  model_pairs(evaluated, model);
  model.sprites = model_sprites(evaluated, folder);
  model.checks = model_checks(evaluated, expectation_text);
  const SpriteIds users = one_sprite_per_asset(evaluated.evaluation);
  for (std::size_t i = 0; i < std::min(users.size(), most_assets); ++i)
    model.assets.push_back(model_asset(evaluated.body(users[i]).raster->source, folder));
  model.assets_left_out = left_out(model.assets.size(), users.size(), "assets",
                                   "hitlens inspect and hitlens lint take any number.");
  return model;
}

}  // namespace hitlens::app
