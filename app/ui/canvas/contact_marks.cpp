// Where pairs meet: the selected pair in full, and the others more quietly the more there are.

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/text.hpp"
#include "collision/pair_text.hpp"
#include "ui/canvas/overlays.hpp"
#include "ui/widgets.hpp"

namespace hitlens::app {
namespace {

/// With more than this many in view, frames or overlapping pixels would hide the art, and dots stand in.
constexpr std::size_t most_contacts_in_full = 40;
/// In screen pixels. Anything smaller has no room for a frame.
constexpr double smallest_contact_frame = 8;

struct SeenContact {
  const Pair* pair;
  Rect shared;
  bool hit;  ///< By the test that the canvas shows.
};

/// Draws at most one dot in each cell of a grid on the screen, so that dots never merge into a flood.
class ContactDots {
 public:
  explicit ContactDots(Painter& painter)
      : painter_(painter),
        cell_(painter.px(9)),
        columns_(static_cast<int>(painter.area().size().x / cell_) + 1),
        used_(static_cast<std::size_t>(columns_ * (static_cast<int>(painter.area().size().y / cell_) + 1))) {}

  /// Gives whether it was drawn.
  bool add(Vec2 world, Color color) {
    const ImVec2 at = painter_.to_screen(world);
    const Area area = painter_.area();
    if (!area.contains(at)) return false;
    char& used = used_[static_cast<int>((at.y - area.min.y) / cell_) * columns_ +
                       static_cast<int>((at.x - area.min.x) / cell_)];
    if (std::exchange(used, char{1}) != 0) return false;
    painter_.dot(world, color);
    return true;
  }

 private:
  Painter& painter_;
  float cell_;
  int columns_;
  std::vector<char> used_;
};

/// What a pair's frame goes around. A frame's box says nothing about two groups, so theirs is the tight one.
Rect contact_area(const Body& a, const Body& b, TestMode mode) {
  return both_are_groups(a, b) && mode != TestMode::boxes ? intersection(a.tight_box(), b.tight_box())
                                                          : intersection(a.box, b.box);
}

void paint_contact_label(const Workspace& workspace, Painter& painter, const SeenContact& contact) {
  const Evaluation& evaluation = workspace.stage.evaluation();
  const Pair& pair = *contact.pair;
  const Body& a = evaluation.body_a(pair);
  const Body& b = evaluation.body_b(pair);
  const TestMode mode = workspace.view.mode;
  const std::string verdict = mode == TestMode::boxes        ? "boxes hit, " + size_text(contact.shared)
                              : pair.verdict == Verdict::hit ? "hit, " + counted(pair.overlap_pixels, "pixel")
                              : mode == TestMode::pixels     ? "miss"
                                                             : "boxes only";
  const auto name = [&](const Body& body) {
    return shortened(printable(side_text(evaluation, body)), painter.px(140));
  };
  // Above both sprites, unless one is so large that the label would be far from the contact.
  const int above = !are_sprites(a, b) ? contact.shared.y : std::min(a.box.y, b.box.y);
  const int top = (contact.shared.y - above) * painter.zoom() < painter.px(200) ? above : contact.shared.y;
  painter.label({centre_of(contact.shared).x, static_cast<double>(top)}, {0.5F, 1},
                name(a) + " x " + name(b) + ": " + verdict, contact.hit ? palette::hit : palette::boxes_only);
}

}  // namespace

void paint_contacts(const Workspace& workspace, Painter& painter) {
  const View& view = workspace.view;
  const Evaluation& evaluation = workspace.stage.evaluation();
  const auto& selected = workspace.selection.pair();
  std::vector<SeenContact> hits;
  std::vector<SeenContact> near_misses;
  std::optional<SeenContact> focused;
  for (const Pair& pair : evaluation.pairs) {
    if (pair.verdict == Verdict::apart) continue;
    const Body& a = evaluation.body_a(pair);
    if (!painter.sees(a.box)) continue;  // In a large scene, most pairs end here.
    const Body& b = evaluation.body_b(pair);
    if (!evaluation.levels.empty() && clear_of_level(pair.verdict, a, b)) continue;
    const SeenContact contact{&pair, contact_area(a, b, view.mode),
                              pair.verdict == Verdict::hit || view.mode == TestMode::boxes};
    if (contact.shared.empty() || !painter.sees(contact.shared)) continue;
    if (selected && selected->is(evaluation, pair)) {
      focused = contact;
    } else if (contact.hit || view.mode == TestMode::both) {
      (contact.hit ? hits : near_misses).push_back(contact);
    }
  }

  const bool shows_pixels = view.overlap && view.mode != TestMode::boxes;
  const bool few_frames = hits.size() + near_misses.size() <= most_contacts_in_full;
  const auto extent = [&](const SeenContact& c) { return std::max(c.shared.w, c.shared.h) * painter.zoom(); };
  const auto frame = [&](const SeenContact& c, int opacity, float width) {
    const Verdict verdict = c.hit ? Verdict::hit : Verdict::boxes_only;
    painter.outline(c.shared, palette::of(verdict).with_alpha(opacity), palette::line_of(verdict), width);
    painter.legend(c.hit ? "Hit" : "Boxes only", palette::of(verdict),
                   c.hit ? Painter::Swatch::line : Painter::Swatch::dashed);
  };
  const auto pixels = [&](const SeenContact& c) {
    painter.overlap(evaluation.body_a(*c.pair), evaluation.body_b(*c.pair));
    painter.legend("Overlapping pixels", palette::hit, Painter::Swatch::chequer);
  };
  const auto framed = [&](const SeenContact& c) {
    return view.intersection && few_frames && extent(c) >= smallest_contact_frame;
  };
  const auto only = workspace.selection.only();
  const auto in_pixels = [&](const SeenContact& c) {
    // Under 4 screen pixels there is no shape to show, and none to earn a texture.
    return shows_pixels && (hits.size() <= most_contacts_in_full || only == c.pair->a || only == c.pair->b) &&
           extent(c) >= 4;
  };

  // The pairs of two sprites often share one frame, and then a hit's must go on top.
  for (const auto* contacts : {&near_misses, &hits}) {
    for (const SeenContact& c : *contacts) {
      if (framed(c)) frame(c, 150, 1);
    }
  }
  ContactDots dots(painter);
  bool dotted = false;
  for (const SeenContact& c : hits) {
    if ((shows_pixels || view.intersection) && !framed(c) && !in_pixels(c))
      dotted = dots.add(centre_of(c.shared), palette::hit) || dotted;
  }
  if (std::exchange(dotted, false)) painter.legend("Hit", palette::hit, Painter::Swatch::dot);
  for (const SeenContact& c : near_misses) {
    if (view.intersection && !few_frames && extent(c) >= smallest_contact_frame)
      dotted = dots.add(centre_of(c.shared), palette::boxes_only.with_alpha(170)) || dotted;
  }
  if (dotted) painter.legend("Boxes only", palette::boxes_only, Painter::Swatch::dot);
  for (const SeenContact& c : hits) {
    if (in_pixels(c)) pixels(c);
  }

  if (!focused) return;
  if (view.intersection) {
    if (view.mode == TestMode::boxes) painter.fill(focused->shared, palette::hit.with_alpha(60));
    if (focused->hit || view.mode == TestMode::both)
      frame(*focused, 255, focused->hit && shows_pixels ? 1 : 2);
    paint_contact_label(workspace, painter, *focused);
  }
  if (focused->hit && shows_pixels) pixels(*focused);
}

}  // namespace hitlens::app
