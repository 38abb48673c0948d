#include "editor/stage/level_host.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "art/art_layers.hpp"
#include "editor/exports.hpp"
#include "level/outlines.hpp"

namespace hitlens::app {

namespace {

bool can_be_actor(const Body& body) {
  return body.active && body.raster->has_frame() && !body.raster->tight.empty();
}

std::optional<SpriteId> actor_sprite(const Evaluation& evaluation, const LevelChoices& choices) {
  if (choices.actor_size) return std::nullopt;
  if (choices.actor && evaluation.has(*choices.actor) && can_be_actor(evaluation.body(*choices.actor)))
    return choices.actor;
  const auto first = std::ranges::find_if(evaluation.bodies, can_be_actor);
  return first != evaluation.bodies.end() ? std::optional(first->id) : std::nullopt;
}

/// A start or a closed side that does not fit the level leaves the rules that need none.
ListedAudit listed_audit(const LevelFile& file, const RolesPtr& roles, LevelAuditOptions options,
                         Progress& progress) {
  const auto& level = file.levels[0];
  FileAudit audited{.kind = FileKind::level,
                    .name = level->file.string(),
                    .errors = level->faults,
                    .problems = file.warnings,
                    .is_whole = file.is_whole};
  ListedAudit listed;
  try {
    listed.audit = audit_level(roles, options, progress);
  } catch (const Error& error) {
    if (options.start.empty() && options.closed.empty()) throw;
    options.start.clear();
    options.closed.clear();
    listed.audit = audit_level(roles, options, progress);
    audited.add_error(error.diagnostic());
  }
  audited.findings = listed.audit.findings;
  Report report{.is_one_file = true};
  report.files.push_back(std::move(audited));
  listed.folded = std::make_shared<const FoldedFindings>(std::move(report));
  return listed;
}

}  // namespace

Answer<ListedAudit> LevelHost::ask_for_audit(AuditedLevel& now) const {
  const Evaluation& evaluation = host.stage.evaluation();
  const Body* mover = now.mover ? &evaluation.body(*now.mover) : nullptr;
  const bool uses_mover = now.actor || now.starts_at_sprite;
  now.start = choices.start;
  if (now.starts_at_sprite) {
    const Point corner = evaluation.body(now.mover.value()).box.origin() - now.body.at;
    now.start = fmt::format("{},{}", corner.x, corner.y);
  }
  const Point size = choices.actor_size.value_or(Point{});
  // By family, so that an actor that plays its animation does not start the audit again on each frame.
  std::uint64_t key = key_of(now.body.raster->id, mover != nullptr && uses_mover ? mover->raster->family : 0,
                             size.x, size.y, std::hash<std::string>()(now.start), host.settings_revision());
  for (const Side side : now.closed) key = key_of(key, side);
  return host.analyses.ask({"Auditing the level"}, key, [&] {
    LevelAuditOptions options{flag_actor(now), now.start, {}, now.closed, host.rules()};
    if (const Project* project = host.project()) {
      if (!options.actor) options.actor = project->levels.actor;
      options.fixed_starts = project->levels.fixed_starts;
    }
    const RasterSource& source = now.body.raster->source;
    return Plan{false, [file = source.level_file, own = now.body.raster->roles,
                        chosen = RoleChoices{source.appearance.solid, source.level_roles}, options,
                        key](Progress& progress) {
                  // A level that collides by its art has no roles yet.
                  ListedAudit listed = listed_audit(
                      *file, own ? own : std::make_shared<const LevelRoles>(file->levels[0], chosen), options,
                      progress);
                  listed.key = key;
                  return listed;
                }};
  });
}

std::optional<Mask> LevelHost::flag_actor(const AuditedLevel& audited) const {
  if (const auto& size = choices.actor_size) return Mask(size->x, size->y, true);
  if (audited.mover && (audited.actor || audited.starts_at_sprite))
    return host.stage.body(*audited.mover).mask();
  return std::nullopt;
}

LevelAuditOptions LevelHost::level_flags() const {
  const AuditedLevel& audited = level_.value();
  return {flag_actor(audited), audited.start, {}, choices.closed.value_or(std::set<Side>())};
}

void LevelHost::audit_shown_level(const std::optional<LevelProbe>& probe) {
  const Evaluation& evaluation = host.stage.evaluation();
  std::optional<AuditedLevel> earlier = std::exchange(level_, std::nullopt);
  if (evaluation.levels.empty()) return;
  const bool is_there = choices.level && std::ranges::count(evaluation.levels, *choices.level) > 0;
  const Body& body = evaluation.body(is_there ? *choices.level : evaluation.levels[0]);
  AuditedLevel& now = level_.emplace(AuditedLevel{body, body.raster->source.level_file->levels[0]});
  const Project* project = host.project();
  // That a scene's first sprite is the actor is only a guess, so the project's word comes before it.
  const bool is_the_projects = project != nullptr && project->levels.actor && !choices.actor;
  if (probe ? probe->is_art : !is_the_projects) now.actor = actor_sprite(evaluation, choices);
  now.mover = probe && can_be_actor(evaluation.body(probe->id)) ? probe->id : now.actor;
  const bool lacks_start = choices.start.empty() && now.own_start() == nullptr;
  now.starts_at_sprite =
      now.mover && (choices.starts_at_sprite || (lacks_start && (!probe || probe->was_moved)));
  now.closed = choices.closed.value_or(project != nullptr ? project->levels.closed : std::set<Side>());
  if (earlier && earlier->body.id == body.id && earlier->level->name == now.level->name) {
    now.status = std::move(earlier->status);
    now.listed = std::move(earlier->listed);
  } else if (!earlier && body.raster->roles && !body.raster->roles->any_collides()) {
    host.front_pane = layers_pane_;  // What is solid must be chosen first.
  } else if (!earlier) {
    host.front_pane = Pane::findings;
  }
  if (host.mouse.pressed()) return;
  const Answer<ListedAudit> answer = ask_for_audit(now);
  now.status = static_cast<const AnalysisStatus&>(answer);
  if (answer.state != AnalysisStatus::State::working) now.listed = answer.value;
}

void LevelHost::change_level(const char* label, const std::function<void(Appearance&)>& change) {
  const Body& body = level_.value().body;
  Appearance changed = body.raster->source.appearance;
  change(changed);
  host.stage.assets().shown_by(changed);
  host.jobs.edit_when_ready([this, id = body.id, label, change] {
    if (host.stage.evaluation().has(id)) apply_to_level(id, label, change);
  });
}

void LevelHost::show_level_layer(std::size_t layer, bool shown) {
  std::vector<ArtLayer> layers = level_.value().body.raster->source.level_file->layers;
  if (layer >= layers.size()) return;
  layers[layer].shown = shown;
  change_level(shown ? "Show Layer" : "Hide Layer",
               [choice = choice_that_shows(layers)](Appearance& read) { read.asset.layers = choice; });
}

void LevelHost::set_layer_solidity(std::size_t layer, const LayerSolidity& solidity) {
  const AuditedLevel& audited = level_.value();
  if (!audited.body.raster->roles || layer >= audited.level->layers.size()) return;
  std::vector<LayerSolidity> layers = audited.body.raster->roles->solidity();
  layers[layer] = solidity;
  const std::vector<std::string> list = solid_list(*audited.level, layers);
  if (list.empty()) {
    host.prompts.status = "Something must be solid; choose another layer first";
    return;
  }
  change_level("Choose What Is Solid", [list](Appearance& read) { read.solid = list; });
}

void LevelHost::forget_actor() {
  std::tie(choices.actor, choices.actor_size) = std::pair(std::nullopt, std::nullopt);
}

void LevelHost::show_spot(const Finding& finding, std::size_t spot) {
  const AuditedLevel& audited = level_.value();
  const MapPlace& in_map = finding.in_map();
  Rect place = in_map.spots.at(spot);
  // A fault of a pixel or less needs a closer look than a wall or a way out does.
  constexpr int thin = 2;
  const int margin =
      in_map.way.empty() && std::min(place.w, place.h) <= thin ? 10 : 2 * audited.level->tile_size;
  for (const Point corner : in_map.way) place = united(place, pixel_rect(corner));
  shown_evidence_ = finding.evidence;
  shown_spot_ = spot;
  host.view.camera.fit(inflated(place, margin).moved(audited.body.at));
}

void LevelHost::ask_to_export_outlines() {
  const RasterPtr raster = level_.value().body.raster;
  std::vector<FileRequest::Type> types;
  for (const OutlineFormat& format : outline_formats()) types.push_back({format.label, format.extension});
  const auto write = [&editor = host.editor, raster, types](const std::vector<fs::path>& files,
                                                            std::size_t type) {
    const fs::path& file = files[0];
    start_export(
        editor, file,
        [raster, file, format = outline_formats()[type_of_saved(types, file, type)]](Progress& progress) {
          const Level& whole = raster->solid.level()->level();
          if (!whole.faults.empty()) throw Error(whole.faults[0]);
          const LevelOutlines outlines = level_outlines(*raster->roles, 0, progress);
          write_file(file, [&](std::ostream& out) { format.write(out, whole, outlines, {}); });
          return std::vector<std::string>();
        });
  };
  host.prompts.file_request = {"Export Merged Outlines",
                               FileRequest::Kind::save,
                               types,
                               host.working_folder(),
                               level_->level->file.stem().string() + "-outlines.json",
                               write};
}

void LevelHost::add_outlines_action(Actions& all) {
  ActionTable<LevelHost> t(all, *this);
  t.group("File");
  t.add("export_outlines", "Export Merged Outlines...", "", &LevelHost::ask_to_export_outlines,
        [](const LevelHost& own) {
          return own.level() && own.level()->body.raster->roles &&
                 own.level()->body.raster->roles->any_collides();
        })
      .starts_group = false;
}

void LevelHost::add_level_view_actions(Actions& all) {
  ActionTable<LevelHost> t(all, *this);
  t.group("View/Level");
  t.add_switch("show_solid", "Roles", "", host.view.level_solid);
  t.add_switch("show_reach", "Where the Actor Can Go", "", host.view.level_reachable);
  t.add_switch("show_level_findings", "The Level's Findings", "", host.view.level_findings);
}

}  // namespace hitlens::app
