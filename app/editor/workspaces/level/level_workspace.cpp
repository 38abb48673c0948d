#include "editor/workspaces/level/level_workspace.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "art/formats/image/codecs.hpp"
#include "base/limits.hpp"
#include "base/rects.hpp"
#include "collision/pair_queries.hpp"
#include "editor/common_actions.hpp"
#include "editor/editing/edits.hpp"
#include "editor/editing/hitbox_commands.hpp"
#include "editor/exports.hpp"
#include "editor/file_previews.hpp"
#include "editor/open.hpp"
#include "editor/stage/obstacles.hpp"
#include "editor/workspaces/scene/pair_edits.hpp"
#include "project/rule_table.hpp"

namespace hitlens::app {

namespace {

/// The box of the object that the audit starts from, or an empty one in the middle of the level.
Rect start_box_of(const Level& level, const RolesPtr& roles) {
  const Point middle = pixel_at(centre_of(level.bounds));
  return roles && roles->first_start() != nullptr ? roles->first_start()->thing.area()
                                                  : Rect{middle.x, middle.y, 0, 0};
}

AssetRef picture_of_probe(const Mask& shape, std::uint64_t key) {
  constexpr Color fill = rgb(0xD9DEE8);
  Image image(shape.width(), shape.height());
  for (int y = 0; y < image.h; ++y) {
    for (int x = 0; x < image.w; ++x) image.at(x, y) = shape.get({x, y}) ? fill : Color{};
  }
  return {.path = fmt::format("probe {}", key),
          .embedded = std::make_shared<const EmbeddedImage>(
              EmbeddedImage{"probe", [image] { return encode_png(image); }})};
}

}  // namespace

LevelWorkspace::LevelWorkspace(Editor& owner, fs::path level_file, LevelChoices first_choices,
                               std::string probe_art)
    : Workspace(owner),
      LevelHost(*this, Pane::findings),
      file_(std::move(level_file)),
      setup_{{.asset{scene_path(file_)}}, std::move(probe_art)} {
  choices = std::move(first_choices);
  steps_.push_back({"", setup_, choices});
  view.boxes = false;  // A level's own box says nothing.
  add_actions();
}

std::string LevelWorkspace::summary() const {
  if (!level()) return "";
  return fmt::format("{} pixels. Drag the probe to see what it touches, or click a thing for its role.",
                     size_text(level()->level->bounds));
}

Panes LevelWorkspace::panes() const {
  return {.toolbar = Pane::level_toolbar,
          .middle = Pane::level_canvas,
          .left{Pane::level_roles},
          .right{Pane::pair, Pane::level_actor},
          .tabs{Pane::findings, Pane::level_spots, Pane::level_layers}};
}

Appearance LevelWorkspace::probe_appearance(const Level& shown, Rect start) {
  if (is_probe_art()) return {.asset{setup_.probe_art}};
  const Project* own = project();
  const bool is_projects = !choices.actor_size && own != nullptr && own->levels.actor;
  // Without an actor, a box that passes through a gap of one tile.
  const int side = std::max(1, shown.tile_size * 3 / 4);
  const bool fits_start = !start.empty() && std::max(start.w, start.h) <= limits::image_side;
  const Point size = choices.actor_size.value_or(fits_start ? Point{start.w, start.h} : Point{side, side});
  const std::uint64_t key = is_projects ? key_of(editor.projects.revision()) : key_of(size.x, size.y);
  if (probe_picture_.first != key || !probe_picture_.second.embedded) {
    probe_picture_ = {key,
                      picture_of_probe(is_projects ? *own->levels.actor : Mask(size.x, size.y, true), key)};
    stage.assets().drop_unused_embedded();
  }

  Appearance appearance{.asset = probe_picture_.second};
  stage.assets().load_now(appearance);
  return appearance;
}

void LevelWorkspace::show_bodies() {
  Snapshot snapshot{
      .bodies{{.id = level_id_, .name = printable(file_.stem().string()), .appearance = setup_.level}}};
  const auto loaded = stage.assets().shown_by(setup_.level).level_file;
  if (!loaded) return stage.show(std::move(snapshot));
  // The level's roles say where the start is, so it goes on the stage first.
  const auto earlier = stage.snapshot().bodies;
  Snapshot first = snapshot;
  if (earlier.size() > 1) first.bodies.push_back(earlier[1]);
  stage.show(std::move(first));
  const Rect start = start_box_of(*loaded->levels[0], stage.body(level_id_).raster->roles);
  const Appearance appearance = probe_appearance(*loaded->levels[0], start);
  snapshot.bodies.push_back({.id = probe_id_,
                             .name = is_probe_art() ? default_name(appearance.asset) : "probe",
                             .appearance = appearance,
                             .position = vec_of(setup_.probe_at.value_or(Point{}))});
  stage.show(std::move(snapshot));
  select({probe_id_});
  if (setup_.probe_at) return;
  // It waits at the start, and out of any wall that is there.
  const Body& map = stage.body(level_id_);
  const Rect box = stage.body(probe_id_).box;
  Point at = start.origin() + Point{start.w / 2 - box.w / 2, start.h - box.h} - box.origin();
  const Body placed = stage.body(probe_id_).moved(at);
  if (can_collide(placed, map) && overlaps(placed, map) && is_near_surface(placed, map))
    at = at + separation(placed, map);
  stage.snapshot().bodies.back().position = vec_of(at);
  stage.evaluate(SpriteIds{probe_id_});
}

void LevelWorkspace::update_stage() {
  const auto wanted = [&] {
    const Point size = choices.actor_size.value_or(Point{});
    return std::pair(setup_, key_of(stage.assets().generation(), size.x, size.y));
  };
  if (shown_ == wanted()) return;
  if (shown_ && shown_->first.own_roles != setup_.own_roles) stage.assets().use_project(art_settings());
  show_bodies();
  shown_ = wanted();  // Afterwards, since loading the probe's picture is a new generation of art.
}

void LevelWorkspace::follow_stage() {
  audit_shown_level(has_probe()
                        ? std::optional(LevelProbe{probe_id_, is_probe_art(), setup_.probe_at.has_value()})
                        : std::nullopt);
  picker.follow(level() ? level()->body.raster->roles : nullptr, project_file().parent_path());
}

bool LevelWorkspace::add_art(const std::vector<Appearance>& art, std::optional<Vec2> at) {
  if (art.size() != 1) return false;
  setup_.probe_art = art[0].asset.path;
  if (at) setup_.probe_at = pixel_at(*at);
  choices.actor_size.reset();
  commit("Actor");
  return true;
}

std::optional<Gesture> LevelWorkspace::gesture_at(Vec2 world, Modifiers keys) {
  if (!has_probe()) return std::nullopt;
  const Body& body = stage.body(probe_id_);
  Point first = body.at;
  // In a large level the probe is small and often out of view, so a drag from elsewhere brings it there.
  const bool is_elsewhere =
      !inflated(body.box, static_cast<int>(view.world_reach())).contains(pixel_at(world));
  if (is_elsewhere) first = first + pixel_at(world) - pixel_at(centre_of(body.box));
  const auto drag = [this, first, world, is_away = std::make_shared<bool>(is_elsewhere)](Vec2 to, Modifiers) {
    if (std::exchange(*is_away, false)) {
      setup_.probe_at = first;
      refresh();
    }
    if (!has_probe()) return;
    const Point now = stage.body(probe_id_).at;
    const Point wanted = first + rounded(to - world) - now;
    setup_.probe_at = now + (view.solid_drag ? slide_among(stage.evaluation(), {probe_id_}, wanted) : wanted);
  };
  const auto click = [this, first, world, keys, is_elsewhere] {
    if (picker.pick_at(pixel_at(world), static_cast<int>(std::ceil(view.world_reach())), keys)) return;
    picker.clear();
    if (is_elsewhere) setup_.probe_at = first;
  };
  return Gesture{"Move the Probe", drag, click};
}

void LevelWorkspace::go_to_thing(const LevelThing& thing) {
  picker.pick_thing(thing);
  view.camera.fit(inflated(thing.area(), 5 * level().value().level->tile_size));
}

void LevelWorkspace::move_probe(Point by, const std::string& label) {
  setup_.probe_at = stage.body(probe_id_).at + by;
  commit(label);
}

void LevelWorkspace::apply_to_level(SpriteId /*sprite*/, const char* label,
                                    const std::function<void(Appearance&)>& change) {
  const std::string before = setup_.level.level;
  change(setup_.level);
  if (setup_.level.level != before) {  // The probe's place and the start were those of another level.
    setup_.probe_at.reset();
    choices.start.clear();
    choices.starts_at_sprite = false;
  }
  commit(label);
}

void LevelWorkspace::add_undo_step(const std::string& label, const std::function<void(bool)>& cross) {
  steps_.resize(++position_);
  steps_.push_back({label, setup_, choices, cross});
}

void LevelWorkspace::commit(const std::string& label) {
  save_choices();
  if (setup_ == steps_[position_].setup && choices == steps_[position_].choices) return;
  if (!joins_last_step_ || position_ == 0 || steps_[position_].label != label || steps_[position_].cross)
    ++position_;
  steps_.resize(position_);
  steps_.push_back({label, setup_, choices});
}

void LevelWorkspace::run_for_key(bool held, const std::function<void()>& action) {
  joins_last_step_ = held;
  action();
  joins_last_step_ = false;
}

void LevelWorkspace::restore() {
  setup_ = steps_[position_].setup;
  choices = steps_[position_].choices;
}

void LevelWorkspace::cross_step(bool forward) {
  const Step& crossed = forward ? steps_[++position_] : steps_[position_--];
  prompts.status = (forward ? "Redo " : "Undo ") + crossed.label;
  if (crossed.cross) crossed.cross(forward);
  restore();
}

FindingList LevelWorkspace::findings() const {
  if (!level()) {
    const auto& error = stage.body(level_id_).raster->error;
    if (!error) return finding_list(nullptr, {}, "");
    return {.summary = "The level cannot be read",
            .tone = FindingList::Tone::warning,
            .advice = printable(*error)};
  }
  const AuditedLevel& audited = *level();
  const RolesPtr& roles = audited.body.raster->roles;
  if (roles && !roles->any_collides())
    return {
        .summary = "Not audited",
        .tone = FindingList::Tone::warning,
        .advice = "Nothing in this level is solid yet. Click a wall on the map, and give it the role solid."};
  if (!audited.listed) return finding_list(nullptr, audited.status, "");
  const LevelAudit& audit = audited.listed->audit;
  FindingList list = finding_list(audited.listed->folded, audited.status,
                                  audit.reachable ? "No fault was found."
                                                  : "No fault was found in the shapes. With an actor and a "
                                                    "start, leaks and tight passages are looked for too.");
  if (audit.reachable) list.summary += ". " + audit.exits_sentence() + " " + audit.goals_sentence();
  const FoldedFindings& folded = *audited.listed->folded;
  const auto shown = std::ranges::find_if(folded.entries, [&](const FindingEntry& entry) {
    return is_shown_spot(folded.finding(entry), entry.spot);
  });
  if (list.found && shown != folded.entries.end())
    list.current = static_cast<std::size_t>(shown - folded.entries.begin());
  return list;
}

void LevelWorkspace::go_to_finding(std::size_t entry) {
  if (!level() || !level()->listed) return;
  const FoldedFindings& folded = *level()->listed->folded;
  if (entry < folded.entries.size())
    show_spot(folded.finding(folded.entries[entry]), folded.entries[entry].spot);
}

std::vector<const Rule*> LevelWorkspace::own_rules() const {
  return {rules_for(FileKind::level).begin(), rules_for(FileKind::level).end()};
}

void LevelWorkspace::ask_to_export_own_audit() {
  const Level& shown = *level().value().level;
  ask_to_export_audit(*this, {.files{.paths{file_.string()}},
                              .art{.layers = setup_.level.asset.layers},
                              .level = shown.all_names.size() > 1 ? shown.name : "",
                              .levels{level_flags(), {setup_.level.solid}}});
}

void LevelWorkspace::open_as_scene() {
  std::vector<Appearance> art{setup_.level};
  if (is_probe_art()) art.push_back({.asset{setup_.probe_art}});
  new_scene(editor).add_art(art, std::nullopt);
}

void LevelWorkspace::add_probe_actions() {
  ActionTable t(actions_, *this);
  t.group("Probe");
  t.add("probe_art", "Choose the Actor's Art...", "Ctrl+I", [](LevelWorkspace& w) {
    w.prompts.file_request = {
        "Choose the Actor's Art",
        FileRequest::Kind::open_one,
        art_file_types(),
        w.working_folder(),
        "",
        [&w](const std::vector<fs::path>& files, std::size_t) { drop_files(w.editor, files); }};
  });
  t.add(
      "keep_actor", "Keep the Actor's Art for the Game", "",
      [](LevelWorkspace& w) {
        w.save_actor(relative_name(std::exchange(w.setup_.probe_art, ""), w.project_file().parent_path()));
      },
      [](const LevelWorkspace& w) { return w.is_probe_art() && w.saves_to_project(); });
  t.add(
      "probe_box", "Drop the Actor's Art", "",
      [](LevelWorkspace& w) {
        w.setup_.probe_art.clear();
        w.commit("Actor");
      },
      &LevelWorkspace::is_probe_art);
  t.add(
      "probe_home", "Back to the Start", "Home",
      [](LevelWorkspace& w) {
        w.setup_.probe_at.reset();
        w.commit("Move the Probe");
      },
      [](const LevelWorkspace& w) { return w.setup_.probe_at.has_value(); });
  t.group("Probe");
  t.add(
      "resolve", "Resolve", "R",
      [](LevelWorkspace& w) { w.move_probe(w.pair()->resolving_move(w.stage.evaluation()), "Resolve"); },
      [](const LevelWorkspace& w) { return w.pair() && w.pair()->can_resolve(); });
  t.add(
      "contact", "Move to Contact", "C",
      [](LevelWorkspace& w) {
        w.move_probe(move_to_contact(w.pair()->mover(), w.pair()->other()).value_or(Point{}),
                     "Move to Contact");
      },
      [](const LevelWorkspace& w) { return w.pair() && w.pair()->can_move_to_contact(); });
  t.add_switch("solid_drag", "Solid Drag", "S", view.solid_drag);
}

void LevelWorkspace::add_actions() {
  ActionTable t(actions_, *this);
  const auto is_loaded = [](const LevelWorkspace& w) { return w.level().has_value(); };
  add_opening_actions(actions_, *this);
  t.group("File");
  t.add("as_scene", "Use in a New Scene", "E", &LevelWorkspace::open_as_scene, is_loaded);
  t.add("export_audit", "Export Findings...", "Ctrl+E", &LevelWorkspace::ask_to_export_own_audit, is_loaded);
  add_outlines_action(actions_);
  add_closing_actions(actions_, *this);
  t.group("Edit");
  t.add(
      "undo", "Undo", "Ctrl+Z", [](LevelWorkspace& w) { w.cross_step(false); },
      [](const LevelWorkspace& w) { return w.position_ > 0; });
  t.add(
      "redo", "Redo", "Ctrl+Shift+Z Ctrl+Y", [](LevelWorkspace& w) { w.cross_step(true); },
      [](const LevelWorkspace& w) { return w.position_ + 1 < w.steps_.size(); });
  add_nudge_actions(
      actions_, *this, [this](Point by) { move_probe(by, "Nudge"); }, [this] { return has_probe(); });
  add_pair_view_actions(actions_, *this);
  add_body_view_actions(actions_, *this);
  add_level_view_actions(actions_);
  add_zoom_actions(actions_, *this);
  add_probe_actions();
  add_last_actions(actions_, *this);
}

}  // namespace hitlens::app
