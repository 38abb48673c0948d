#include "editor/level/audited_level.hpp"

namespace hitlens::app {
namespace {

std::optional<SpriteId> actor_sprite(const Evaluation& evaluation, const LevelView& view) {
  const auto can_act = [](const Body& body) {
    return body.active && body.raster->has_frame() && !body.raster->tight.empty();
  };
  if (view.actor_size) return std::nullopt;
  if (view.actor && evaluation.has(*view.actor) && can_act(evaluation.body(*view.actor))) return view.actor;
  const auto first = std::ranges::find_if(evaluation.bodies, can_act);
  return first != evaluation.bodies.end() ? std::optional(first->id) : std::nullopt;
}

ListedAudit listed_audit(LevelAudit audit, std::uint64_t key) {
  constexpr std::size_t most_entries = 20'000;  // The canvas goes through them in every frame.
  ListedAudit listed{std::move(audit), {}, key};
  const Findings& findings = listed.audit.findings;
  const std::size_t most_each =
      std::max<std::size_t>(1, most_entries / std::max<std::size_t>(findings.size(), 1));
  for (std::size_t i = 0; i < findings.size(); ++i) {
    for (std::size_t k = 0; k < std::min(places_of(findings[i]).places.size(), most_each); ++k)
      listed.entries.push_back({i, k});
  }
  return listed;
}

Answer<ListedAudit> ask_for_audit(Analyses& analyses, const Evaluation& evaluation, const LevelView& view,
                                  const AuditedLevel& now) {
  const Body* actor = now.actor ? &evaluation.body(*now.actor) : nullptr;
  LevelAuditOptions options{.start = view.start, .closed = view.closed};
  if (view.finds_uncovered_art) options.rules.set(rule::uncovered_art.name, RuleSettings::Choice::on);
  if (actor != nullptr && now.starts_at_sprite) {
    const Point corner = actor->box.origin() - now.body.at;
    options.start = std::to_string(corner.x) + "," + std::to_string(corner.y);
  }
  const Point size = view.actor_size.value_or(Point{});
  // By family, so that an actor that plays its animation does not start the audit again on each frame.
  std::uint64_t key = key_of(now.body.raster->id, actor != nullptr ? actor->raster->family : 0, size.x,
                             size.y, std::hash<std::string>()(options.start), view.finds_uncovered_art);
  for (const Side side : view.closed) key = key_of(key, side);
  return analyses.ask({"Auditing the level"}, key, [&] {
    if (view.actor_size) options.actor = Mask(size.x, size.y, true);
    if (actor != nullptr) options.actor = actor->mask();
    return Plan{false, [level = now.level, solid = now.body.raster->source.appearance.solid, options,
                        key](Progress& progress) {
                  return listed_audit(audit_level(level, choose_solids(*level, solid), options, progress),
                                      key);
                }};
  });
}

}  // namespace

std::optional<AuditedLevel> audit_scene_level(Analyses& analyses, const Evaluation& evaluation,
                                              const LevelView& view, std::optional<AuditedLevel> earlier,
                                              bool waits) {
  if (evaluation.levels.empty()) return std::nullopt;
  const bool is_there = view.level && std::ranges::count(evaluation.levels, *view.level) > 0;
  const Body& body = evaluation.body(is_there ? *view.level : evaluation.levels[0]);
  AuditedLevel now{body, body.raster->source.level_file->levels[0], actor_sprite(evaluation, view)};
  now.starts_at_sprite =
      now.actor && (view.starts_at_sprite || (view.start.empty() && !now.level->likely_start));
  if (earlier && earlier->body.id == body.id && earlier->level->name == now.level->name) {
    now.standing = std::move(earlier->standing);
    now.listed = std::move(earlier->listed);
  }
  if (waits) return now;
  const Answer<ListedAudit> answer = ask_for_audit(analyses, evaluation, view, now);
  now.standing = static_cast<const Standing&>(answer);
  if (answer.state != Standing::State::working) now.listed = answer.value;
  return now;
}

}  // namespace hitlens::app
