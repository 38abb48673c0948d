#include "editor/workspaces/scene/scene_workspace.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <set>

#include "art/rules/lint.hpp"
#include "base/rects.hpp"
#include "editor/exports.hpp"
#include "editor/workspaces/scene/add_art.hpp"
#include "editor/workspaces/scene/sprite_drags.hpp"
#include "io/installation.hpp"
#include "level/level_file_audit.hpp"
#include "project/rule_table.hpp"
#include "scene/scene_audit.hpp"

namespace hitlens::app {

namespace {

FileAudit audit_of_checks(const fs::path& file, const std::vector<CheckResult>& results,
                          const RuleSettings& rules) {
  FileAudit audit{.kind = FileKind::scene,
                  .name = file.empty() ? "untitled" : file.string(),
                  .judged_any = !results.empty(),
                  .details = std::make_shared<FileDetails>()};
  for (const CheckResult& result : results) {
    const CheckPlace place{result.check.index, result.check.title()};
    RanCheck& ran =
        audit.details->checks.emplace_back(RanCheck{fmt::format("expect[{}] {}", place.index, place.title)});
    if (result.status == CheckResult::Status::error)
      audit.add_error(ran.error.emplace(Diagnostic{{file}, result.message}));
    if (result.status != CheckResult::Status::failed || !rules.runs(rule::check)) continue;
    audit.findings.push_back({.rule = &rule::check,
                              .severity = rules.severity(rule::check, Severity::warning),
                              .message = result.message,
                              .cause = ran.name,
                              .fingerprint = place.title,
                              .place = place});
  }
  return audit;
}

/// What an export of a scene's findings is made from, as it was when the user asked for it.
struct SceneToAudit {
  fs::path file;
  RuleSettings rules;
  std::vector<LintFindings::Reading> art;
  std::vector<Check> checks;
  std::optional<AuditedLevel> level;
  std::set<Diagnostic> errors;

  [[nodiscard]] Report report(const FindingsWriter& writer, const fs::path& output,
                              Progress& progress) const {
    const fs::path own = file.empty() ? output.parent_path() / "untitled" : file;
    Report whole{.errors{errors.begin(), errors.end()}, .paths = SharedPaths({own.string()})};
    whole.subject = whole.paths(own.string());
    const PictureLimits limits{.is_only_file = false};
    const auto add = [&](FreshAudit fresh, const fs::path& path) {
      fresh.audit.name = whole.paths(path.string());
      if (fresh.finish) fresh.finish(fresh.audit, writer.shows_pictures ? &limits : nullptr, whole.paths);
      whole.files.push_back(std::move(fresh.audit));
    };
    for (const auto& reading : art) {
      progress.report(whole.files.size(), art.size());
      add(audit_art(reading.ref, {reading.threshold, rules}), reading.ref.path);
    }
    std::vector<CheckResult> results;
    results.reserve(checks.size());
    for (const Check& check : checks) results.push_back(run_check(check, progress));
    add({audit_of_checks(own, results, rules)}, own);
    if (level)
      add(file_audit_of(*level->body.raster->source.level_file, {level->listed->audit}), level->level->file);
    return whole;
  }
};

/// On the scene's own places, wherever Play has carried the sprites.
std::vector<Check> checks_of(const Session& session) {
  std::vector<Check> prepared = prepare_checks(session.scene().expect, session.evaluation());
  for (Check& check : prepared) {
    if (check.error) continue;
    check.body_a = session.uncarried(check.body_a);
    check.body_b = session.uncarried(check.body_b);
  }
  return prepared;
}

}  // namespace

SceneWorkspace::SceneWorkspace(Editor& owner)
    : EditingWorkspace(owner), LevelHost(*this, Pane::level_in_scene) {
  front_pane = Pane::pairs;
  add_actions();
}

SceneWorkspace::SceneWorkspace(Editor& owner, const OpenedScene& opened) : SceneWorkspace(owner) {
  session.document.reset(opened.scene);
  take_as_origin(opened);
  if (!opened.context.warnings.empty())
    prompts.tell("The scene opened with warnings", opened.context.warnings);
}

std::string SceneWorkspace::state_text() const {
  return origin.file.empty() ? "new" : origin.is_demo ? "demo" : "saved";
}

bool SceneWorkspace::is_blank() const {
  const Document& document = session.document;
  return origin.file.empty() && !document.can_undo() && !document.can_redo() && !busy();
}

bool SceneWorkspace::add_art(const std::vector<Appearance>& art, std::optional<Vec2> at) {
  // Until the view is fitted, the camera says nothing about where the sprites are.
  add_sprites(*this, art,
              at.value_or(view.fit_pending ? centre_of(stage.evaluation().extent()) : view.camera.centre));
  return true;
}

Panes SceneWorkspace::panes() const {
  Panes wanted{.toolbar = Pane::scene_toolbar,
               .middle = Pane::scene_canvas,
               .left{Pane::scene_sprites, Pane::scene_assets},
               .right{Pane::pair, Pane::scene_sprite},
               .tabs{Pane::pairs, Pane::scene_layers, Pane::engines, Pane::timeline, Pane::frame_data,
                     Pane::hitboxes, Pane::scene_checks, Pane::findings},
               .dialogs{Pane::slicer}};
  if (level()) wanted.tabs.push_back(Pane::level_in_scene);
  return wanted;
}

std::optional<Gesture> SceneWorkspace::gesture_at(Vec2 world, Modifiers keys) {
  if (auto gesture = editing_hitboxes() ? hitbox_tool.press(world, keys) : handle_drag(*this, world, keys))
    return gesture;
  return selecting_gesture(*this, world, keys, [&] { return sprite_drag(*this, world); });
}

void SceneWorkspace::follow_stage() {
  EditingWorkspace::follow_stage();
  audit_shown_level(std::nullopt);
}

fs::path SceneWorkspace::project_folder() const {
  fs::path own = origin.file.parent_path();
  const std::vector<Sprite>& sprites = session.scene().sprites;
  if (sprites.empty() || editor.projects.in_folder(own) != nullptr) return own;
  return fs::path(sprites[0].appearance.asset.path).parent_path();
}

void SceneWorkspace::apply_to_level(SpriteId sprite, const char* label,
                                    const std::function<void(Appearance&)>& change) {
  change(session.document.edit_sprite(sprite).appearance);
  commit(label);
}

Answer<std::vector<CheckResult>> SceneWorkspace::check_results() const {
  if (stage.assets().busy()) return {};
  return analyses.ask({"Running checks"}, session.unposed_revision(), [&] {
    std::vector<Check> prepared = checks_of(session);
    constexpr int usual_combinations = 100;  // Two animations of ten frames.
    std::int64_t pixels = 0;
    for (const Check& check : prepared)
      pixels += (area_of(check.body_a.box) + area_of(check.body_b.box)) *
                (check.expectation.all_frames ? usual_combinations : 1);
    return Plan{pixels < 500'000, [checks = std::move(prepared)](Progress& progress) {
                  std::vector<CheckResult> results;
                  for (const Check& check : checks) {
                    progress.report(results.size(), checks.size());
                    results.push_back(run_check(check, progress));
                  }
                  return results;
                }};
  });
}

void SceneWorkspace::go_to_check(const Check& check) {
  const Body& a = check.body_a;
  const Body& b = check.body_b;
  if (check.error || !show_and_select({{a.id, a.raster->frame}, {b.id, b.raster->frame}})) return;
  selection.hold_colliders(a, b);
  view.camera.fit(united(stage.body(a.id).box, stage.body(b.id).box), 5 * view.handle_reach);
}

FindingList SceneWorkspace::findings() const {
  const bool has_checks = !session.scene().expect.empty();
  const auto checks = has_checks ? check_results() : Answer<std::vector<CheckResult>>();
  const FoldedPtr of_level = level() && level()->listed ? level()->listed->folded : nullptr;
  FileAudit unaudited_level{.kind = FileKind::level, .judged_any = false};
  if (level() && level()->status.gave_up())
    unaudited_level.add_error({{level()->level->file}, level()->status.why_absent()});
  if (checks.gave_up()) return finding_list(nullptr, checks, "");
  if ((has_checks && !checks) || (level() && !of_level && unaudited_level.is_whole)) return lint_.last_list();
  const std::uint64_t key =
      key_of(checks.key, level() ? level()->status.key : 0, of_level ? level()->listed->key : 0);
  return lint_.list(
      *this, key, [results = checks.value, of_level, unaudited_level, own = origin.file, settings = rules()] {
        std::vector<FileAudit> others{of_level ? of_level->report.files[0] : unaudited_level};
        if (results) others.push_back(audit_of_checks(own, *results, settings));
        return others;
      });
}

void SceneWorkspace::go_to_finding(std::size_t entry) {
  const Finding* finding = lint_.choose(entry);
  if (finding == nullptr) return;
  if (const auto* place = std::get_if<CheckPlace>(&finding->place)) {
    const auto results = check_results();
    if (results && place->index < std::ssize(*results)) go_to_check(results->at(place->index).check);
  } else if (std::holds_alternative<FramePlace>(finding->place)) {
    show_art_finding(lint_.chosen_sprite(), *finding);
  } else if (level()) {
    show_spot(*finding, lint_.chosen().spot);
  }
}

std::vector<const Rule*> SceneWorkspace::own_rules() const {
  std::vector<const Rule*> all;
  for (const FileKind kind : {FileKind::art, FileKind::scene, FileKind::level}) {
    if (kind != FileKind::level || level()) std::ranges::copy(rules_for(kind), std::back_inserter(all));
  }
  return all;
}

void SceneWorkspace::ask_to_export_own_findings() {
  const SceneToAudit scene{origin.file,        rules(), readings_to_lint(stage),
                           checks_of(session), level(), errors_of_bodies(stage)};
  ask_to_export_findings(*this,
                         [scene](const FindingsWriter& writer, const fs::path& output, Progress& progress) {
                           return scene.report(writer, output, progress);
                         });
}

}  // namespace hitlens::app
