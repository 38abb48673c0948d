// The palette of a level's kinds, and the choice of a role for those that are picked.
#include <fmt/core.h>

#include "backend/imgui_bridge.hpp"
#include "base/key.hpp"
#include "base/text.hpp"
#include "level/report/role_colors.hpp"
#include "ui/panes/panes.hpp"
#include "ui/workspaces/level/level_panes.hpp"

namespace hitlens::app {
namespace {

const char* meaning_of(LevelRole role) {
  constexpr const char* meanings[] = {"A wall or a floor. A line is a wall with no thickness.",
                                      "A platform that only stops a fall.",
                                      "It is climbed, also through a platform.",
                                      "It throws the player.",
                                      "A platform that moves.",
                                      "It ends the attempt.",
                                      "Where the player begins.",
                                      "Both a start and a goal.",
                                      "What must be reached.",
                                      "Nothing that the player meets."};
  return meanings[static_cast<std::size_t>(role)];
}

std::string role_text(const StampRole& own) {
  if (own.is_unknown) return "unknown";
  return own.role == LevelRole::none
             ? ""
             : name_of(own.role) + (own.source == StampRole::Source::guess ? "?" : "");
}

const char* source_text(const StampRole& own) {
  constexpr const char* texts[] = {"A guess.", "The level's file says so.", "You said so.",
                                   "The choice of what is solid says so."};
  return own.role == LevelRole::none ? "It has no role." : texts[static_cast<std::size_t>(own.source)];
}

/// The keys of an entry that give a role as it is now, but for `changed`.
Json settings_like(const StampRole* now, LevelRole role, const Json& changed = Json::object()) {
  Json settings{{"role", name_of(role)}};
  if (now != nullptr && now->source == StampRole::Source::project) {
    if (now->shape == RoleShape::Kind::cell || now->shape == RoleShape::Kind::pixels)
      settings["shape"] = now->shape == RoleShape::Kind::cell ? "cell" : "pixels";
    if (now->may_not_stop) settings["passable"] = true;
    if (now->height > 0 && role == LevelRole::spring) settings["height"] = json_of(now->height);
  }
  settings.merge_patch(changed);
  return settings;
}

void post_role(Ui& ui, const Json& settings) {
  ui.post([own = std::make_shared<const Json>(settings)](LevelWorkspace& w) { w.give_role(*own); });
}

void draw_scope(const RolePicker& picker, Ui& ui) {
  std::vector<std::string> labels;
  for (const RoleScope& scope : picker.scopes()) labels.push_back(printable(scope.label));
  auto chosen = static_cast<int>(picker.scope());
  ImGui::SetNextItemWidth(-1);
  if (choose("##scope", chosen, labels))
    ui.post([chosen](LevelWorkspace& w) { w.picker.choose_scope(chosen); });
  ui.mark("Role scope");
  if (!picker.keys().contains("tiles")) return;
  std::string tiles = picker.keys()["tiles"];
  ImGui::SetNextItemWidth(-1);
  if (ImGui::InputText("##tiles", &tiles)) ui.post([tiles](LevelWorkspace& w) { w.picker.set_tiles(tiles); });
  ui.mark("Role tiles");
  tip("Their ids. Type a range such as 0-127, or Shift+click a second tile.");
}

void draw_role_buttons(const RolePicker& picker, Ui& ui) {
  const StampRole* now = picker.common_role();
  for (const LevelRole role : all_level_roles) {
    if (role != all_level_roles[0]) same_line_if_fits(name_of(role));

    if (toggle_button(ui, name_of(role), now != nullptr && now->role == role && !now->is_unknown))
      post_role(ui, settings_like(now, role));
    const ImVec2 far = ImGui::GetItemRectMax();
    ImGui::GetWindowDrawList()->AddRectFilled({ImGui::GetItemRectMin().x + ui.px(4), far.y - ui.px(2)},
                                              {far.x - ui.px(4), far.y}, packed(color_of(role)));
    ui.mark("role " + name_of(role));
    tip(fmt::format("{}\n\nA click saves it in {} for every level, and Undo takes it back.", meaning_of(role),
                    project_file_name));
  }
  same_line_if_fits("Guess");
  if (button(ui, "Guess", picker.has_entry())) post_role(ui, Json::object());
  tip("Takes out the entry for just these.");
}

void draw_role_details(const StampRole& now, Ui& ui) {
  if (now.role >= LevelRole::start) return;
  const std::vector<std::string> shapes{"Usual shape", "Whole cell", "Its pixels", "Given shapes"};
  auto shape = static_cast<int>(now.shape);
  ImGui::SetNextItemWidth(ui.px(108));
  if (choose("##shape", shape,
             {shapes.begin(), shapes.end() - (now.shape == RoleShape::Kind::given ? 0 : 1)}) &&
      shape < 3)
    post_role(ui, settings_like(&now, now.role,
                                {{"shape", shape == 0 ? Json() : Json(shape == 1 ? "cell" : "pixels")}}));
  ui.mark("Role shape");
  tip("What it covers. As usual, that is a tile's own shapes, a marker's slope, or else all of it.");
  if (!collides(now.role) && now.role != LevelRole::hazard) return;
  same_line_if_fits("Passable");
  if (bool passable = now.may_not_stop; ImGui::Checkbox("Passable", &passable))
    post_role(ui, settings_like(&now, now.role, {{"passable", passable ? Json(true) : Json()}}));
  ui.mark("Passable");
  tip("The player can break it, open it or drop through it, so it keeps no one from a goal.");
}

void draw_pick(const RolePicker& picker, Ui& ui) {
  if (!picker.has_pick())
    return hint("Click a tile or an object, on the map or below, and choose its role. A ? marks a guess.");
  const std::string title = printable(picker.title());
  ui.fonts.need(title);
  text(shortened(title, ImGui::GetContentRegionAvail().x));
  tip(title);
  draw_scope(picker, ui);
  draw_role_buttons(picker, ui);
  const StampRole* now = picker.common_role();
  if (now != nullptr) draw_role_details(*now, ui);
  hint(fmt::format("{} here. {}{}", picker.count(), now != nullptr ? source_text(*now) : "They differ.",
                   picker.others_there() > 0 ? " Click again for what lies under it." : ""));
}

/// The stamp's art, fitted into a square.
Image kind_picture(const Stamp& stamp, int side) {
  const Stamp& art = stamp.look ? *stamp.look : stamp;
  Image picture(side, side, art.image ? Color{} : art.fill);
  const Rect box = art.image ? art.art_box : Rect{};
  const double step = std::max(box.w, box.h) / static_cast<double>(side);
  for (int y = 0; y < side && art.image; ++y) {
    for (int x = 0; x < side; ++x)
      picture.at(x, y) =
          art.color_at(pixel_at(centre_of(box) + Vec2{x + 0.5 - side / 2.0, y + 0.5 - side / 2.0} * step));
  }
  return picture;
}

/// The kinds, for one frame.
class KindPalette {
 public:
  KindPalette(const RolePicker& picker, Ui& ui)
      : picker_(picker), roles_(*picker.roles()), ui_(ui), side_(ui.px(26)) {}

  void draw() {
    const std::vector<ThingKind>& kinds = picker_.kinds();
    for (std::size_t i = 0; i < kinds.size(); ++i) {
      const ThingKind& kind = kinds[i];
      const bool starts_layer = i == 0 || kinds[i - 1].layer != kind.layer;
      ImGui::PushID(static_cast<int>(i));
      if (starts_layer) draw_heading(kind);
      if (is_open_ && kind.is_tile) draw_tile(kind, !starts_layer && kinds[i - 1].is_tile);
      if (is_open_ && !kind.is_tile) draw_row(kind);
      ImGui::PopID();
    }
  }

 private:
  /// Layers of mere scenery start folded.
  void draw_heading(const ThingKind& first) {
    const LevelLayer& layer = *first.layer;
    const std::string name = printable(layer.name);
    const bool has_role = std::ranges::any_of(picker_.kinds(), [&](const ThingKind& kind) {
      return kind.layer == &layer &&
             (!kind.is_tile || role_of(kind).role != LevelRole::none || picker_.holds(layer, kind.stamp));
    });
    const bool starts_open = has_role || !layer.has_cells() || !roles_.any_collides();
    auto& switched = ui_.state<std::set<std::string>>();
    is_open_ = starts_open != switched.contains(layer.name);
    ui_.fonts.need(name);
    if (ImGui::ArrowButton("fold", is_open_ ? ImGuiDir_Down : ImGuiDir_Right) &&
        switched.erase(layer.name) == 0)
      switched.insert(layer.name);
    ui_.mark("fold " + layer.name);
    ImGui::SameLine();
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() + ImGui::GetStyle().FramePadding.y);
    if (text_row(0, shortened(name, ImGui::GetContentRegionAvail().x), false, theme::accent))
      ui_.post([roles = picker_.roles(), &layer](LevelWorkspace& w) { w.picker.pick_layer(layer); });
    ui_.mark("layer " + layer.name);
    tip("Click to give the whole layer a role.");
  }

  [[nodiscard]] const StampRole& role_of(const ThingKind& kind) const {
    return roles_.of(*kind.layer, kind.stamp);
  }

  void draw_picture(const ThingKind& kind, ImVec2 corner, float side) {
    const Stamp& stamp = kind.layer->stamps[kind.stamp];
    const auto key = key_of(ui_.textures.key_for(roles_.shared_level()), roles_.level().index_of(*kind.layer),
                            kind.stamp, side);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImVec2 far{corner.x + side, corner.y + side};
    list.AddRectFilled(corner, far, packed(palette::checker_light));
    bridge::add_crisp_image(
        list, ui_.textures.get(key, [&] { return kind_picture(stamp, static_cast<int>(side)); }), corner, far,
        packed(palette::white));
  }

  void take_click(const ThingKind& kind, bool clicked) {
    const StampRole& own = role_of(kind);
    ui_.mark("kind " + kind.name + " on " + kind.layer->name);
    if (ImGui::IsItemHovered())
      tip(printable(
          fmt::format("{}: {} times. {} {}", kind.name, kind.count, role_text(own), source_text(own))));
    if (!clicked) return;
    const Modifiers keys{ImGui::GetIO().KeyShift, ImGui::GetIO().KeyCtrl};
    ui_.post([roles = picker_.roles(), kind, keys](LevelWorkspace& w) {
      w.picker.pick_kind(*kind.layer, kind.stamp, keys);
    });
  }

  /// Its picture, over a bar in its role's colour that holds its count.
  void draw_tile(const ThingKind& kind, bool follows_tile) {
    const float gap = ui_.px(3);
    const float bar = ImGui::GetTextLineHeight();
    if (follows_tile) ImGui::SameLine(0, gap);
    if (follows_tile && ImGui::GetContentRegionAvail().x < side_) ImGui::NewLine();
    const bool clicked = ImGui::InvisibleButton("tile", {side_, side_ + bar});
    if (!ImGui::IsItemVisible()) return;
    const ImVec2 corner = ImGui::GetItemRectMin();
    const ImVec2 far = ImGui::GetItemRectMax();
    const LevelRole role = role_of(kind).role;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    draw_picture(kind, corner, side_);
    const std::string count = kind.count < 1000
                                  ? std::to_string(kind.count)
                                  : fmt::format("{}k", std::min<std::int64_t>(kind.count / 1000, 99));
    if (role != LevelRole::none)
      list.AddRectFilled({corner.x, corner.y + side_}, far, packed(color_of(role)));
    list.AddText(
        {corner.x + std::round((side_ - ImGui::CalcTextSize(count.c_str()).x) / 2), corner.y + side_},
        packed(role != LevelRole::none ? theme::backdrop : theme::muted), count.c_str());
    if (picker_.holds(*kind.layer, kind.stamp))
      list.AddRect({corner.x - 1, corner.y - 1}, {far.x + 1, far.y + 1}, packed(palette::white), 0, 0,
                   ui_.px(2));
    take_click(kind, clicked);
  }

  void draw_row(const ThingKind& kind) {
    const StampRole& own = role_of(kind);
    const std::string role = role_text(own);
    // The pane is narrow, so a class or a name stands alone.
    const bool is_quoted = kind.name.starts_with("class \"") || kind.name.starts_with("name \"");
    const std::string_view bare = std::string_view(kind.name).substr(is_quoted ? kind.name.find('"') + 1 : 0);
    const std::string name =
        printable(fmt::format("{}  {}", kind.count, bare.substr(0, bare.size() - (is_quoted ? 1 : 0))));
    const float line = ImGui::GetTextLineHeight();
    const float role_width = ImGui::CalcTextSize(role.c_str()).x;
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ui_.fonts.need(name);
    ImGui::SetCursorScreenPos({corner.x + line + ui_.px(6), corner.y});
    const bool clicked =
        text_row(1, shortened(name, ImGui::GetContentRegionAvail().x - role_width - ui_.px(8)),
                 picker_.holds(*kind.layer, kind.stamp));
    take_click(kind, clicked);
    if (ImGui::IsItemVisible()) draw_picture(kind, corner, line);
    align_right(role_width);
    text(role, own.is_unknown ? theme::warning : color_of(own.role));
  }

  const RolePicker& picker_;
  const LevelRoles& roles_;
  Ui& ui_;
  float side_;
  bool is_open_ = true;
};

}  // namespace

void draw_level_roles(const LevelWorkspace& workspace, Ui& ui) {
  const RolePicker& picker = workspace.picker;
  bold(ui, "Roles");
  if (!picker.roles())
    return hint(
        "The level's tiles and objects are listed here once it is read, unless it collides by its tiles' "
        "pixels.");
  // It keeps its height, so that the palette does not move under the mouse.
  ImGui::BeginChild("pick", {0, 9.6F * ImGui::GetFrameHeightWithSpacing()});
  draw_pick(picker, ui);
  ImGui::EndChild();
  ImGui::Separator();
  ImGui::BeginChild("kinds");
  KindPalette(picker, ui).draw();
  ImGui::EndChild();
}

void draw_level_spots(const LevelWorkspace& workspace, Ui& ui) {
  struct SpotSearch {
    std::string text;
  };
  const RolesPtr& roles = workspace.picker.roles();
  if (!roles || roles->spots().empty())
    return hint("This level has no start, door or goal yet. Click one on the map, and give it that role.");
  std::string& search = ui.state<SpotSearch>().text;
  ImGui::SetNextItemWidth(ui.px(260));
  ImGui::InputTextWithHint("##search", "Search by name or role", &search);
  ui.mark("Search spots");
  std::set<const Placed*> missed;
  if (const auto& listed = workspace.level()->listed) {
    for (const AuditedGoal& goal : listed->audit.goals) {
      if (goal.reached == false) missed.insert(goal.spot.thing.placed);
    }
  }
  std::vector<const LevelSpot*> found;
  for (const LevelSpot& spot : roles->spots()) {
    if (search.empty() ||
        contains_ignoring_case(name_of(spot.role) + " " + spot.name() + " " + spot.thing.stamp().label,
                               trimmed(search)))
      found.push_back(&spot);
  }
  ImGui::BeginChild("spots");
  if (found.empty()) hint("None has that in its name.");
  clipped_rows(found.size(), [&](int i) {
    const LevelSpot& spot = *found[i];
    const std::string line = printable(fmt::format(
        "{}{}  {}  at {}{}", name_of(spot.role), spot.is_guess ? "?" : "", spot.name(),
        point_text(spot.thing.area().origin()), missed.contains(spot.thing.placed) ? ", out of reach" : ""));
    ui.fonts.need(line);
    if (text_row(i, line, false, missed.contains(spot.thing.placed) ? theme::warning : color_of(spot.role)))
      ui.post([roles, thing = spot.thing](LevelWorkspace& w) { w.go_to_thing(thing); });
    ui.mark(fmt::format("spot {}", i));
  });
  ImGui::EndChild();
}

}  // namespace hitlens::app
