// The selected pair: its verdict, the three stages, the magnifier and the figures.

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "backend/imgui_bridge.hpp"
#include "base/rects.hpp"
#include "base/text.hpp"
#include "collision/picture.hpp"
#include "ui/canvas/canvas_colors.hpp"
#include "ui/canvas/overlays.hpp"
#include "ui/panes/panes.hpp"

namespace hitlens::app {
namespace {

/// A group has the colour that it has on the canvas.
Color pair_side_color(const Body& body, Color by_pixels) {
  return body.raster->exact ? collider_color(body) : by_pixels;
}

/// The reports' figures, with each move given for the sprite that the sentence and the canvas move.
std::vector<Fact> named_pair_facts(const ExplainedPair& pair) {
  PairDetail detail = pair.detail;
  if (!boxes_matter(pair.a, pair.b)) detail.boxes.reset();
  detail.separation.reset();
  detail.sweep.reset();
  std::vector<Fact> facts;
  const PairNames names = pair.names();
  if (const auto& separation = pair.detail.separation)
    facts.push_back({"Separation", names.move_text(*separation, names.b_moves_out)});
  if (const auto& sweep = pair.detail.sweep; sweep && sweep->last_free) {
    facts.push_back({"Last free", names.move_text(*sweep->last_free, names.b_sweeps)});
    facts.push_back({"First hit", names.move_text(sweep->first_hit, names.b_sweeps)});
  }
  for (Fact& fact : pair_facts(detail, names)) facts.push_back(std::move(fact));
  return facts;
}

void draw_pair_title(Ui& ui, const Evaluation& evaluation, const ExplainedPair& pair) {
  const Verdict verdict = pair.detail.pair.verdict;
  const auto [label, color] = shown_verdict(verdict, pair.a, pair.b);
  const float verdict_width = ImGui::CalcTextSize(label).x * 1.06F;
  const float name_width = (ImGui::GetContentRegionAvail().x - verdict_width - ui.px(40)) / 2;
  bold(ui, shortened(printable(side_text(evaluation, pair.a)), name_width),
       pair_side_color(pair.a, canvas_color::solid));
  ImGui::SameLine();
  text("x", theme::muted);
  ImGui::SameLine();
  bold(ui, shortened(printable(side_text(evaluation, pair.b)), name_width),
       pair_side_color(pair.b, canvas_color::partner));
  align_right(verdict_width);
  bold(ui, label, color);
}

void draw_remark(Ui& ui, const PairRemark& side) {
  const Color color = side.warning ? theme::warning : theme::text;
  bridge::push_font(ui.fonts.bold());
  // Any other start is the name of a test, whose letters must stay as they are.
  wrapped((side.sentence.starts_with("the game ") ? "T" + side.sentence.substr(1) : side.sentence) + ".",
          color);
  ImGui::PopFont();
  ui.mark("game side");
  ui.fonts.need(side.detail);
  if (!side.detail.empty()) tip(side.detail);
  std::string about = side.role;
  if (side.rule != nullptr)
    about = std::string(side.rule->name) + (side.warning ? ", a warning" : ", a note") +
            (about.empty() ? "" : ". " + about);
  ui.fonts.need(about);
  if (!about.empty()) hint(about + ".");
  ImGui::Separator();
}

void draw_stage(const char* name, bool passed, const std::string& figure) {
  text(name, theme::muted);
  const std::string result = passed ? "hit, " + figure : "miss";
  align_right(ImGui::CalcTextSize(result.c_str()).x);
  text(result, passed ? theme::text : theme::muted);
}

/// The part of the world that is worth magnifying.
Rect magnifier_area(const PairDetail& detail, const Body& a, bool with_boxes) {
  if (!detail.overlap_box.empty()) return inflated(detail.overlap_box, 4);
  const Rect nearest =
      detail.gap ? inflated(united(pixel_rect(detail.gap->pixel_a), pixel_rect(detail.gap->pixel_b)), 6)
                 : Rect{};
  const Rect both = with_boxes ? united(nearest, detail.boxes.value_or(BoxOverlap{}).world) : nearest;
  if (both.empty()) return a.box;
  return std::max(both.w, both.h) > 64 && !nearest.empty() ? nearest : inflated(both, 1);
}

void draw_magnifier(Ui& ui, const ExplainedPair& pair) {
  const Body& a = pair.a;
  const Body& b = pair.b;
  const bool with_boxes = boxes_matter(a, b);
  const Color colors[] = {pair_side_color(a, canvas_color::solid), pair_side_color(b, canvas_color::partner),
                          theme::text};
  const std::string names[] = {printable(pair.name_a), printable(pair.name_b), "Both"};
  const float gap = ui.px(6);
  const float side = std::floor((ImGui::GetContentRegionAvail().x - 2 * gap) / 3);
  for (int view = 0; view < 3; ++view) {
    if (view > 0) ImGui::SameLine(0, gap);
    ImGui::BeginGroup();
    text(shortened(names[view], side), colors[view]);
    ImGui::PushID(view);
    const Area area = take_area("magnifier", {side, std::min(side * 0.7F, ui.px(140))});
    ImGui::PopID();
    ImGui::EndGroup();
    Painter painter(ui, area,
                    camera_showing(magnifier_area(pair.detail, a.is_level() ? b : a, with_boxes), area));
    painter.checkerboard();
    if (view < 2) {
      const Body& body = view == 0 ? a : b;
      painter.art(body);
      painter.region(body, colors[view], Painter::Swatch::light);
    } else {
      painter.mask(a, colors[0].with_alpha(120));
      painter.mask(b, colors[1].with_alpha(120));
      painter.overlap(a, b);
    }
    painter.pixel_grid();
    if (const Verdict verdict = pair.detail.pair.verdict; pair.detail.boxes && with_boxes)
      painter.outline(pair.detail.boxes->world, palette::of(verdict).with_alpha(150),
                      palette::line_of(verdict));
  }
}

/// A sprite whose box meets that of `own`, and which no rule tests against it. Null when there is none.
const Body* untested_neighbour(const Evaluation& evaluation, const Body& own) {
  if (!evaluation.tests) return nullptr;
  const auto found = std::ranges::find_if(evaluation.bodies, [&](const Body& other) {
    return other.id != own.id && can_collide(own, other) && !intersection(own.box, other.box).empty() &&
           evaluation.tests_between(own.id, other.id).empty();
  });
  return found != evaluation.bodies.end() ? &*found : nullptr;
}

void draw_why_no_pair(const Workspace& workspace, Ui& ui) {
  if (workspace.stage.evaluation().bodies.size() < 2)
    return hint(can_run(workspace, "add")
                    ? "A pair takes two sprites. Drop images on the canvas, or choose File > Add Sprites."
                    : "There are not two bodies to make a pair of yet.");
  const Evaluation& evaluation = workspace.stage.evaluation();
  const SpriteIds& selected = workspace.selection.ids();
  const Body* other =
      selected.size() == 1 ? untested_neighbour(evaluation, evaluation.body(selected[0])) : nullptr;
  if (other == nullptr)
    return hint(can_run(workspace, "add")
                    ? "Select two sprites, or drag one onto another, to see how they collide."
                    : "Select two sprites to see how they collide.");
  hint("No rule tests " + printable(evaluation.name(selected[0])) + " against " +
       printable(evaluation.name(other->id)) +
       ". Select both to see how they collide, or tick their layers in the Layers tab.");
  ui.mark("untested pair");
}

}  // namespace

void draw_pair_pane(const Workspace& workspace, Ui& ui) {
  if (!workspace.pair()) {
    bold(ui, "Pair");
    return draw_why_no_pair(workspace, ui);
  }
  const ExplainedPair& pair = *workspace.pair();
  const PairDetail& detail = pair.detail;
  const Evaluation& evaluation = workspace.stage.evaluation();
  draw_pair_title(ui, evaluation, pair);
  if (const auto remark = workspace.remark_on_pair())
    draw_remark(ui, *remark);
  else if (evaluation.tests_between(pair.a.id, pair.b.id).empty())
    hint("No rule tests these two against each other.");
  wrapped(pair.sentence(), detail.sweep && detail.sweep->tunnels ? theme::warning : theme::text);
  action_button(workspace, ui, detail.pair.verdict == Verdict::hit ? "resolve" : "contact",
                detail.pair.verdict == Verdict::hit ? "Resolve" : "Move to Contact");
  action_row(workspace, ui, {{"pin", "Pin as a Check"}});
  if (pair.explanation.gave_up()) action_button(workspace, ui, "retry", "Try Again");
  ImGui::Separator();
  if (boxes_matter(pair.a, pair.b) || workspace.view.mode == TestMode::boxes)
    draw_stage("Boxes", detail.boxes.has_value(), size_text(detail.boxes.value_or(BoxOverlap{}).world));
  if (are_sprites(pair.a, pair.b))
    draw_stage("Tight boxes", !detail.tight_intersection.empty(), size_text(detail.tight_intersection));
  draw_stage("Pixels", detail.pair.overlap_pixels > 0, counted(detail.pair.overlap_pixels, "pixel"));
  draw_magnifier(ui, pair);
  fact_table("facts", named_pair_facts(pair));
}

}  // namespace hitlens::app
