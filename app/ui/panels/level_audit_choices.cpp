// The row above a level's findings: the actor, its start, and the sides that are closed.
#include <fmt/core.h>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "ui/panels/findings_pane.hpp"
#include "ui/widgets.hpp"

namespace hitlens::app {
namespace {

constexpr std::size_t most_audit_choices = 500;

/// One line of a drop-down list, and what choosing it does.
struct AuditChoice {
  std::string label;
  std::function<void(LevelView&)> take;
};

void draw_audit_choice(Ui& ui, const char* name, const std::string& shown, std::vector<AuditChoice> choices) {
  if (std::ranges::count(choices, shown, &AuditChoice::label) == 0)
    choices.insert(choices.begin(), {shown, [](LevelView&) {}});
  std::vector<std::string> labels(choices.size());
  std::ranges::transform(choices, labels.begin(), &AuditChoice::label);
  auto chosen = static_cast<int>(std::ranges::find(labels, shown) - labels.begin());
  ImGui::AlignTextToFramePadding();
  text(name, theme::muted);
  ImGui::SameLine();
  ImGui::PushID(name);
  ImGui::SetNextItemWidth(ui.px(118));
  if (choose("##choice", chosen, labels))
    ui.post([take = choices[chosen].take](Editor& e) { take(e.view.level); });
  ImGui::PopID();
  ui.mark(name);
}

void draw_actor_choice(const Editor& editor, Ui& ui, const AuditedLevel& audited) {
  const Evaluation& evaluation = editor.session.evaluation();
  const std::optional<Point>& size = editor.view.level.actor_size;
  const bool has_one = audited.listed && audited.listed->audit.actor;
  const std::string shown = size            ? "A box"
                            : audited.actor ? evaluation.name(*audited.actor)
                            : has_one       ? "The start's box"
                                            : "None";
  const int side = std::max(1, audited.level->tile_size * 3 / 4);
  std::vector<AuditChoice> choices{{"A box", [side](LevelView& view) {
                                      view.actor_size = view.actor_size.value_or(Point{side, side});
                                    }}};
  for (const Body& body : evaluation.bodies) {
    if (choices.size() == most_audit_choices) break;
    if (!body.active || body.is_level()) continue;
    choices.push_back({evaluation.name(body.id), [id = body.id](LevelView& view) {
                         std::tie(view.actor, view.actor_size) = std::pair(id, std::nullopt);
                       }});
  }
  if (choices.size() == 1)
    choices.push_back({"The start's box", [](LevelView& view) { view.actor_size.reset(); }});
  draw_audit_choice(ui, "Actor", shown, std::move(choices));
  if (!size) return;
  int sides[2] = {size->x, size->y};
  ImGui::SameLine();
  ImGui::SetNextItemWidth(ui.px(90));
  if (ImGui::DragInt2("##size", sides, 0.2F, 1, limits::image_side, "%d", ImGuiSliderFlags_AlwaysClamp))
    ui.post([to = Point{sides[0], sides[1]}](Editor& e) { e.view.level.actor_size = to; });
  ui.mark("Actor size");
  tip("Its width and height. Drag, or double-click to type.");
}

void draw_start_choice(const Editor& editor, Ui& ui, const AuditedLevel& audited) {
  constexpr const char* at_sprite = "Where it stands";
  const Level& level = *audited.level;
  const std::string& start = editor.view.level.start;
  std::string shown = audited.starts_at_sprite ? at_sprite
                      : !start.empty()         ? start
                      : level.likely_start     ? level.markers[*level.likely_start].title()
                                               : "None";
  const auto at = [](const std::string& text) {
    return [text](LevelView& view) { std::tie(view.start, view.starts_at_sprite) = std::pair(text, false); };
  };
  std::vector<AuditChoice> choices;
  if (audited.actor) choices.push_back({at_sprite, [](LevelView& view) { view.starts_at_sprite = true; }});
  if (level.likely_start) choices.push_back({level.markers[*level.likely_start].title(), at("")});
  const Point middle = pixel_at(editor.view.camera.centre) - audited.body.at;
  choices.push_back({"The middle of the view", at(fmt::format("{},{}", middle.x, middle.y))});
  for (const Marker& marker : level.markers) {
    if (marker.title().empty() || choices.size() == most_audit_choices) continue;
    const std::string place = fmt::format("{},{}", marker.box.x, marker.box.y);
    // By its id where it has one, so that the start follows the object when the level is edited.
    const std::string named = marker.id > 0 ? std::to_string(marker.id) : place;
    choices.push_back({marker.title() + " at " + place, at(named)});
    if (named == start && !audited.starts_at_sprite) shown = choices.back().label;
  }
  draw_audit_choice(ui, "Start", shown, std::move(choices));
}

}  // namespace

void draw_level_audit_choices(const Editor& editor, Ui& ui) {
  const AuditedLevel& audited = editor.level().value();
  const LevelView& view = editor.view.level;
  draw_actor_choice(editor, ui, audited);
  ImGui::SameLine();
  draw_start_choice(editor, ui, audited);
  same_line_if_fits("Closed   Left   Right   Top   Bottom        ");
  ImGui::AlignTextToFramePadding();
  text("Closed", theme::muted);
  for (const auto& [side, label] : {std::pair{Side::left, "Left"},
                                    {Side::right, "Right"},
                                    {Side::top, "Top"},
                                    {Side::bottom, "Bottom"}}) {
    ImGui::SameLine(0, side == Side::left ? -1 : ui.px(3));
    if (toggle_button(ui, label, view.closed.contains(side))) {
      ui.post([which = side](Editor& e) {
        if (e.view.level.closed.erase(which) == 0) e.view.level.closed.insert(which);
      });
    }
    ui.mark(std::string("Closed ") + label);
    tip("When it is on, an actor that can get out by this side is a leak.");
  }
  same_line_if_fits("Uncovered");
  if (toggle_button(ui, "Uncovered", view.finds_uncovered_art))
    ui.post([](Editor& e) { e.view.level.finds_uncovered_art = !e.view.level.finds_uncovered_art; });
  tip("Also lists the art on solid layers that has no collision. Much of that is meant so, such as grass.");
}

}  // namespace hitlens::app
