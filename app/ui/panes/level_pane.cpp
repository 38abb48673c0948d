// The panes about a level: its layers and what is solid in each, and the audit's choices.

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "ui/panes/panes.hpp"

namespace hitlens::app {
namespace {

using LayerPart = LayerSolidity::Part;

void draw_level_choices(const LevelHost& owner, Ui& ui, const AuditedLevel& audited, bool chooses_solids) {
  const SpriteId id = audited.body.id;
  const Evaluation& evaluation = owner.host.stage.evaluation();
  if (evaluation.levels.size() > 1) {
    std::vector<std::string> names(evaluation.levels.size());
    std::ranges::transform(evaluation.levels, names.begin(),
                           [&](SpriteId one) { return evaluation.name(one); });
    auto chosen = static_cast<int>(std::ranges::find(evaluation.levels, id) - evaluation.levels.begin());
    ImGui::SetNextItemWidth(ui.px(130));
    if (choose("##sprite", chosen, names))
      ui.post([to = evaluation.levels[chosen]](LevelHost& w) { w.choices.level = to; });
    tip("The scene has several levels. This tab and the Findings tab are about this one.");
    ImGui::SameLine();
  }
  if (const std::vector<std::string>& names = audited.level->all_names; names.size() > 1) {
    auto chosen = static_cast<int>(std::ranges::find(names, audited.level->name) - names.begin());
    ImGui::SetNextItemWidth(ui.px(190));
    if (choose("##level", chosen, names)) {
      ui.post([name = names[chosen]](LevelHost& w) {
        w.change_level("Choose Level", [name](Appearance& level) { level.level = name; });
        w.host.jobs.edit_when_ready([&w] { w.host.view.fit_pending = true; });
      });
    }
    ui.mark("Which level");
    ImGui::SameLine();
  }
  const Appearance& appearance = audited.body.raster->source.appearance;
  int by_art = appearance.by_pixels ? 1 : 0;
  ImGui::SetNextItemWidth(ui.px(200));
  if (choose("##collider", by_art, {"Collides by what is solid", "Collides by its tiles' pixels"})) {
    ui.post([by_art](LevelHost& w) {
      w.change_level("Collider", [by_art](Appearance& level) {
        std::tie(level.by_pixels, level.collider) = std::pair(by_art == 1, std::nullopt);
      });
    });
  }
  ui.mark("Level collider");
  if (chooses_solids) same_line_if_fits("Guess Again");
  if (chooses_solids && button(ui, "Guess Again", !appearance.solid.empty()))
    ui.post([](LevelHost& w) {
      w.change_level("Guess What Is Solid", [](Appearance& level) { level.solid.clear(); });
    });
  same_line_if_fits("Export Outlines...");
  action_button(owner.host, ui, "export_outlines", "Export Outlines...");
}

void draw_grid_values(Ui& ui, const LevelLayer& layer, std::size_t index, const LayerSolidity& solidity) {
  const auto is_solid = [&](int value) {
    return solidity.part == LayerPart::all || std::ranges::count(solidity.values, value) > 0;
  };
  for (const GridValue& value : layer.values) {
    const std::string name = printable(value.name.empty() ? std::to_string(value.value) : value.name);
    if (&value != layer.values.data()) same_line_if_fits(name + "      ");
    ImGui::PushID(value.value);
    if (bool solid = is_solid(value.value); ImGui::Checkbox("##value", &solid)) {
      LayerSolidity changed{LayerPart::values};
      for (const GridValue& other : layer.values) {
        if (&other == &value ? solid : is_solid(other.value)) changed.values.push_back(other.value);
      }
      ui.post([=](LevelHost& w) { w.set_layer_solidity(index, changed); });
    }
    ui.mark("solid " + layer.name + "=" + name);
    ImGui::PopID();
    ImGui::SameLine(0, ui.px(4));
    text(name);
  }
}

void draw_layer_solidity(Ui& ui, const LevelLayer& layer, std::size_t index, const LayerSolidity& solidity) {
  if (layer.kind == LevelLayer::Kind::image) return;
  if (layer.kind == LevelLayer::Kind::int_grid) return draw_grid_values(ui, layer, index, solidity);
  for (const auto& [part, label, meaning] :
       {std::tuple{LayerPart::none, "None", "Nothing on this layer collides."},
        {LayerPart::marked, "Marked",
         "What has collision shapes, or a property or a class that says that it is solid."},
        {LayerPart::all, "All",
         "Everything on this layer: by its collision shapes if it has any, and else whole."}}) {
    if (part != LayerPart::none) ImGui::SameLine(0, ui.px(3));
    if (toggle_button(ui, label, solidity.part == part))
      ui.post([index, to = part](LevelHost& w) { w.set_layer_solidity(index, {to}); });
    ui.mark("solid " + layer.name + " " + label);
    tip(meaning);
  }
}

void draw_layer_table(Ui& ui, const Level& level, const LevelRoles* roles) {
  if (!ImGui::BeginTable("level layers", 3)) return;
  ImGui::TableSetupColumn("Shown", ImGuiTableColumnFlags_WidthStretch, 1);
  ImGui::TableSetupColumn("Kind", ImGuiTableColumnFlags_WidthFixed, ui.px(80));
  ImGui::TableSetupColumn(roles != nullptr ? "Solid" : "", ImGuiTableColumnFlags_WidthStretch, 1.2F);
  ImGui::TableHeadersRow();
  for (std::size_t index = level.layers.size(); index-- > 0;) {  // The top layer first, as in the editors.
    const LevelLayer& layer = level.layers[index];
    const std::string name = printable(layer.name);
    ui.fonts.need(name);
    ImGui::PushID(static_cast<int>(index));
    ImGui::TableNextColumn();
    if (bool shown = layer.shown; ImGui::Checkbox("##shown", &shown))
      ui.post([=](LevelHost& w) { w.show_level_layer(index, shown); });
    ui.mark("show " + layer.name);
    ImGui::SameLine();
    text(shortened(name, ImGui::GetContentRegionAvail().x), layer.visible ? theme::text : theme::muted);
    tip(name + (layer.visible ? "" : ", hidden in the file") +
        (layer.has_no_fixed_place ? ", with parallax or repeats" : ""));
    ImGui::TableNextColumn();
    text(layer.kind_name(), theme::muted);
    ImGui::TableNextColumn();
    if (roles != nullptr) draw_layer_solidity(ui, layer, index, roles->solidity()[index]);
    ImGui::PopID();
  }
  ImGui::EndTable();
}

/// A scene keeps its own choice of what is solid. A level's tab has the roles for that.
void draw_level_and_layers(const LevelHost& owner, Ui& ui, bool chooses_solids) {
  if (!owner.level()) return hint("The level's layers are listed here once it is read.");
  const AuditedLevel& audited = *owner.level();
  const SpriteRaster& raster = *audited.body.raster;
  draw_level_choices(owner, ui, audited, chooses_solids);
  if (raster.error) wrapped(printable(*raster.error), theme::error);
  if (raster.roles) {
    const std::string sentence = "Solid: " + printable(raster.roles->solid_from()) + ".";
    ui.fonts.need(sentence);
    wrapped(sentence, raster.roles->any_collides() ? theme::muted : theme::warning);
  }
  for (const Diagnostic& fault : audited.level->faults) wrapped(printable(fault), theme::warning);
  draw_layer_table(ui, *audited.level, chooses_solids ? raster.roles.get() : nullptr);
}

constexpr std::size_t most_audit_choices = 500;

/// One line of a drop-down list, and what choosing it does.
struct AuditChoice {
  std::string label;
  std::function<void(LevelHost&)> take;
};

void draw_audit_choice(Ui& ui, const char* name, const std::string& shown, std::vector<AuditChoice> choices) {
  if (std::ranges::count(choices, shown, &AuditChoice::label) == 0)
    choices.insert(choices.begin(), {shown, [](LevelHost&) {}});
  std::vector<std::string> labels(choices.size());
  std::ranges::transform(choices, labels.begin(), &AuditChoice::label);
  auto chosen = static_cast<int>(std::ranges::find(labels, shown) - labels.begin());
  ImGui::AlignTextToFramePadding();
  text(name, theme::muted);
  ImGui::SameLine(0, std::max(ui.px(8), ui.px(52) - ImGui::GetItemRectSize().x));
  ImGui::PushID(name);
  ImGui::SetNextItemWidth(ui.px(140));
  if (choose("##choice", chosen, labels))
    ui.post([take = choices[chosen].take](LevelHost& w) {
      take(w);
      w.host.commit("Audit Choice");
    });
  ImGui::PopID();
  ui.mark(name);
}

void draw_actor_choice(const LevelHost& owner, Ui& ui, const AuditedLevel& audited) {
  const Evaluation& evaluation = owner.host.stage.evaluation();
  const Project* project = owner.host.project();
  const bool by_project = project != nullptr && project->levels.actor;
  std::optional<Point> size = owner.choices.actor_size;
  if (!size && !audited.actor && by_project && project->actor_files.empty() && owner.saves_to_project())
    size = Point{project->levels.actor->width(), project->levels.actor->height()};
  const bool has_one = audited.listed && audited.listed->audit.actor;
  const std::string shown = size            ? "A box"
                            : audited.actor ? evaluation.name(*audited.actor)
                            : by_project    ? "The project's"
                            : has_one       ? (audited.starts_at_sprite ? "The probe" : "The start's box")
                                            : "None";
  const int side = std::max(1, audited.level->tile_size * 3 / 4);
  std::vector<AuditChoice> choices{
      {"A box", [box = size.value_or(Point{side, side})](LevelHost& w) { w.choices.actor_size = box; }}};
  for (const Body& body : evaluation.bodies) {
    if (choices.size() == most_audit_choices) break;
    if (!body.active || body.is_level() || body.raster->source.appearance.asset.embedded) continue;
    choices.push_back({evaluation.name(body.id), [id = body.id](LevelHost& w) {
                         std::tie(w.choices.actor, w.choices.actor_size) = std::pair(id, std::nullopt);
                       }});
  }
  // A level's own tab offers Drop the Actor's Art in its menu instead.
  const bool has_art = choices.size() > 1;
  if (!has_art || (by_project && find_action(owner.host, "probe_box") == nullptr))
    choices.push_back({by_project && !owner.saves_to_project() ? "The project's" : "The start's box",
                       &LevelHost::forget_actor});
  draw_audit_choice(ui, "Actor", shown, std::move(choices));
  if (!size) return;
  int sides[2] = {size->x, size->y};
  next_in_row(ui.px(90));
  if (ImGui::DragInt2("##size", sides, 0.2F, 1, limits::image_side, "%d", ImGuiSliderFlags_AlwaysClamp))
    ui.post([to = Point{sides[0], sides[1]}](LevelHost& w) { w.choices.actor_size = to; });
  ui.commit_when_released("Actor");
  ui.mark("Actor size");
  tip("Its width and height. Drag, or double-click to type.");
}

void draw_start_choice(const LevelHost& owner, Ui& ui, const AuditedLevel& audited) {
  constexpr const char* at_sprite = "Where it stands";
  const Level& level = *audited.level;
  const std::string& start = owner.choices.start;
  const LevelSpot* own = audited.own_start();
  std::string shown = audited.starts_at_sprite ? at_sprite
                      : !start.empty()         ? start
                      : own != nullptr         ? own->name()
                                               : "None";
  const auto at = [](const std::string& text) {
    return [text](LevelHost& w) {
      std::tie(w.choices.start, w.choices.starts_at_sprite) = std::pair(text, false);
    };
  };
  std::vector<AuditChoice> choices;
  if (audited.mover) choices.push_back({at_sprite, [](LevelHost& w) { w.choices.starts_at_sprite = true; }});
  if (own != nullptr) choices.push_back({own->name(), at("")});
  const Point middle = pixel_at(owner.host.view.camera.centre) - audited.body.at;
  choices.push_back({"The middle of the view", at(fmt::format("{},{}", middle.x, middle.y))});
  for (const Marker& marker : level.markers) {
    if (marker.title().empty() || choices.size() == most_audit_choices) continue;
    const std::string place = fmt::format("{},{}", marker.box.x, marker.box.y);
    // By its id, so that the start follows the object when the level is edited.
    const std::string& named = marker.id;
    choices.push_back({marker.title() + " at " + place, at(named)});
    if (named == start && !audited.starts_at_sprite) shown = choices.back().label;
  }
  draw_audit_choice(ui, "Start", shown, std::move(choices));
}

}  // namespace

static void draw_audit_choices(const LevelHost& owner, Ui& ui, const AuditedLevel& audited) {
  draw_actor_choice(owner, ui, audited);
  next_in_row(ui.px(200));
  draw_start_choice(owner, ui, audited);
  next_in_row(ui.px(260));
  ImGui::AlignTextToFramePadding();
  text("Closed", theme::muted);
  for (const auto& [side, label] : {std::pair{Side::left, "Left"},
                                    {Side::right, "Right"},
                                    {Side::top, "Top"},
                                    {Side::bottom, "Bottom"}}) {
    ImGui::SameLine(
        0, side == Side::left ? std::max(ui.px(8), ui.px(52) - ImGui::GetItemRectSize().x) : ui.px(3));
    if (ImGui::GetContentRegionAvail().x <
        ImGui::CalcTextSize(label).x + 2 * ImGui::GetStyle().FramePadding.x)
      ImGui::NewLine();
    if (toggle_button(ui, label, audited.closed.contains(side))) {
      std::set<Side> closed = audited.closed;
      if (closed.erase(side) == 0) closed.insert(side);
      ui.post([closed](LevelHost& w) {
        w.choices.closed = closed;
        w.host.commit("Closed Sides");
      });
    }
    ui.mark(std::string("Closed ") + label);
    tip("When it is on, an actor that can get out by this side is a leak.");
  }
}

void draw_level_actor(const LevelHost& owner, Ui& ui) {
  bold(ui, "Audit");
  if (!owner.level()) return hint("The actor and its start are chosen here, once the level is read.");
  const AuditedLevel& audited = *owner.level();
  draw_audit_choices(owner, ui, audited);
  action_button(owner.host, ui, "probe_art", "Actor's Art...");
  action_row(owner.host, ui, {{"probe_home", "Back to the Start"}});
  if (audited.actor && owner.saves_to_project())
    action_row(owner.host, ui, {{"keep_actor", "Keep for the Game"}});
  if (!audited.listed) return;
  if (audited.listed->audit.reachable)
    return hint("The actor is " + printable(audited.listed->audit.actor_from) + ".");
  hint(audited.own_start() != nullptr ? "Choose an actor to see where it can go."
                                      : "The level names no start. Give something that role, or drag the "
                                        "probe to where the player begins.");
}

void draw_level_in_scene(const LevelHost& owner, Ui& ui) {
  if (owner.level()) draw_audit_choices(owner, ui, *owner.level());
  draw_level_and_layers(owner, ui, true);
}

void draw_level_layers(const LevelHost& owner, Ui& ui) { draw_level_and_layers(owner, ui, false); }

}  // namespace hitlens::app
