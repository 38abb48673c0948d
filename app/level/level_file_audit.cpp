#include "level/level_file_audit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "art/formats/formats.hpp"
#include "base/text.hpp"
#include "level/report/level_reports.hpp"
#include "level/roles/role_words.hpp"
#include "level/rules/level_rules.hpp"

namespace hitlens::app {
namespace {

struct UsedRoleEntries : Evidence {
  std::set<std::size_t> entries;
};

/// Audits one level after another, and remembers what went wrong.
class LevelSeries {
 public:
  LevelSeries(const LevelFile& loaded, const LevelFileOptions& options) : loaded_(loaded), options_(options) {
    const std::string& start = options.each.start;
    is_start_in_any_ = !start.empty() && is_in_any_level(start);
  }

  void add(const std::shared_ptr<const Level>& level, Progress& progress) {
    const auto roles = std::make_shared<const LevelRoles>(level, options_.roles);
    if (!roles->any_collides()) {
      audits_.push_back({roles, roles->colliding_mask(), {}, "none"});
      // Games build their menus and backdrops from tile maps too.
      const bool is_a_picture = level->has_no_edges && !options_.is_only_file && roles->spots().empty();
      return add_not_judged("nothing solid",
                            "nothing is solid, so the level was not judged; give its walls the role solid",
                            nothing_is_solid(*roles).diagnostic(), is_a_picture);
    }
    ++with_solids_;
    const LevelAuditOptions own = options_for(*level);
    try {
      audits_.push_back(audit_level(roles, own, progress));
    } catch (const Error& error) {
      if (typed_position(own.start)) throw;  // It was typed for this very level.
      start_errors_.push_back(error.diagnostic());
      LevelAuditOptions plain = own;
      plain.start.clear();
      plain.goals.clear();
      plain.closed.clear();
      audits_.push_back(audit_level(roles, plain, progress));
      add_not_judged(
          "no start",
          "it has no actor or no one start, so where the actor can go was not judged; give it a start, or "
          "audit it with --level and --start",
          {{level->file, level->place()}, error.diagnostic().cause});
    }
  }

  FreshAudit finish() && {
    // Then the fault lies in what was asked for, and not in one of the levels.
    if (with_solids_ > 0 && start_errors_.size() == with_solids_ && !options_.are_for_many)
      throw Error(start_errors_[0]);
    FreshAudit fresh = file_audit_of(loaded_, std::move(audits_));
    std::ranges::move(problems_, std::back_inserter(fresh.audit.problems));
    fresh.audit.judged_any = with_solids_ > 0;
    return fresh;
  }

 private:
  /// Where the given start does not apply to this level, its start is guessed.
  [[nodiscard]] LevelAuditOptions options_for(const Level& level) const {
    LevelAuditOptions own = options_.each;
    const bool is_first = &level == loaded_.levels[0].get() && !follows_unread_level();
    const bool is_for_another =
        typed_position(own.start) ? !is_first : is_start_in_any_ && objects_named(level, own.start).empty();
    if (is_for_another) own.start.clear();
    std::erase_if(own.goals, [&](const std::string& goal) {
      return objects_named(level, goal).empty() && (options_.are_for_many || is_in_any_level(goal));
    });
    return own;
  }

  [[nodiscard]] bool is_in_any_level(const std::string& name) const {
    return std::ranges::any_of(loaded_.levels,
                               [&](const auto& level) { return !objects_named(*level, name).empty(); });
  }

  [[nodiscard]] bool follows_unread_level() const {
    const Level& first = *loaded_.levels[0];
    return !first.unread_names.empty() && first.unread_names[0] == first.all_names[0];
  }

  /// `why` has the particulars. Of a whole game's levels only the finding has them, so that they fold.
  void add_not_judged(const char* subject, const std::string& problem, const Diagnostic& why,
                      bool is_note = false) {
    if (options_.is_only_file) problems_.push_back(why);
    LevelAudit& audit = audits_.back();
    audit.add({.rule = &rule::not_judged,
               .subject = subject,
               .problem = options_.is_only_file ? problem : "it was not judged: " + why.cause,
               .places{{audit.level().bounds}},
               .is_shared = true,
               .is_note = is_note},
              options_.each.rules);
  }

  const LevelFile& loaded_;
  const LevelFileOptions& options_;
  bool is_start_in_any_ = false;
  std::size_t with_solids_ = 0;
  std::vector<LevelAudit> audits_;
  std::vector<Diagnostic> start_errors_;
  std::vector<Diagnostic> problems_;
};

/// The keys that the whole file has for its first level, and that `levels[]` has for each.
Json level_keys(const LevelAudit& audit) {
  Json exits = Json::array();
  for (const Side side : audit.exits) exits.push_back(side_names()[static_cast<std::size_t>(side)]);
  Json goals = Json::array();
  for (const auto& [spot, reached] : audit.goals) {
    const Rect at = spot.thing.area();
    goals.push_back({{"name", spot.name()},
                     {"role", name_of(spot.role)},
                     {"at", json_of(Rect{at.x, at.y, std::max(at.w, 1), std::max(at.h, 1)})},
                     {"reached", reached ? Json(*reached) : Json()}});
  }
  return {{"level", audit.level().name},
          {"solid_from", audit.roles->solid_from()},
          {"roles", role_counts_json(*audit.roles)},
          {"guessed_roles", guessed_kinds(*audit.roles)},
          {"actor", json_of(audit.actor)},
          {"actor_from", audit.actor_from},
          {"exits", audit.reachable ? exits : Json()},
          {"goals", std::move(goals)}};
}

FileDetails details_of_levels(const std::vector<LevelAudit>& levels) {
  const Level& first = levels[0].level();
  const bool several = levels.size() + first.unread_names.size() > 1;
  const auto used = std::make_shared<UsedRoleEntries>();
  FileDetails details{.keys = level_keys(levels[0]), .evidence = used};
  details.extent = several ? counted(std::ssize(levels), "level") : first.place();
  if (!several && first.all_names.size() > 1) details.extent += fmt::format(" of {}", first.all_names.size());
  for (const LevelAudit& audit : levels) {
    const std::string exits = audit.reachable ? " " + audit.exits_sentence() : "";
    if (several) details.text += printable("Level " + in_quotes(audit.level().name)) + "\n";
    details.text += fmt::format("{0}Solid: {1}.\n{0}Actor: {2}.{3}\n", several ? "  " : "",
                                printable(audit.roles->solid_from()), printable(audit.actor_from), exits);
    const std::vector<std::string> guessed = guessed_kinds(*audit.roles);
    if (!guessed.empty())
      details.text +=
          printable(fmt::format("{}Guessed: {}.", several ? "  " : "", fmt::join(guessed, "; "))) + "\n";
    if (const std::string goals = audit.goals_sentence(); !goals.empty())
      details.text += (several ? "  " : "") + goals + "\n";
    if (!audit.solid->bounds().empty()) details.guesses.push_back("solid is " + audit.roles->solid_from());
    details.guesses.insert(details.guesses.end(), guessed.begin(), guessed.end());
    used->entries.insert(audit.roles->used_entries().begin(), audit.roles->used_entries().end());
    if (!audit.actor_guess.empty()) details.guesses.push_back("the actor is " + audit.actor_guess);
    details.keys["levels"].push_back(level_keys(audit));
  }
  details.keys["unread_levels"] = first.unread_names;
  return details;
}

/// `levels[]` says how each level fared, which a baseline may have changed since the audit.
void count_by_level(FileAudit& file, const std::vector<LevelAudit>& levels) {
  std::map<std::string_view, Counts> counts;
  for (const Finding& finding : file.findings) counts[finding.in_map().level].add(finding);
  for (std::size_t i = 0; i < levels.size(); ++i) {
    const Level& level = levels[i].level();
    const Counts own = counts[level.name];
    file.details->keys["levels"][i].update(
        {{"passed", own.warnings == 0 && level.faults.empty() && !levels[i].solid->bounds().empty()},
         {"warning_count", own.warnings},
         {"note_count", own.notes}});
  }
}

}  // namespace

std::set<std::size_t> role_entries_used_in(const FileAudit& file) {
  const auto* used = dynamic_cast<const UsedRoleEntries*>(file.about().evidence.get());
  return used != nullptr ? used->entries : std::set<std::size_t>();
}

FreshAudit file_audit_of(const LevelFile& loaded, std::vector<LevelAudit> levels) {
  FreshAudit fresh{.audit{.kind = FileKind::level,
                          .problems = loaded.warnings,
                          .is_whole = loaded.is_whole,
                          .details = std::make_shared<FileDetails>(details_of_levels(levels))},
                   .inputs = loaded.files,
                   .parts{.rules = level_rules}};
  const std::vector<std::string>& names = levels[0].level().all_names;
  fresh.parts.skipped_levels.insert(names.begin(), names.end());
  for (LevelAudit& audit : levels) {
    fresh.parts.skipped_levels.erase(audit.level().name);
    for (const Diagnostic& fault : audit.level().faults) fresh.audit.add_error(fault);
    std::ranges::move(std::exchange(audit.findings, {}), std::back_inserter(fresh.audit.findings));
  }
  fresh.finish = [kept = std::move(levels)](FileAudit& file, const PictureLimits* pictures,
                                            const SharedPaths&) {
    count_by_level(file, kept);
    if (pictures != nullptr) illustrate_levels(kept, file, *pictures);
  };
  return fresh;
}

FreshAudit audit_level_file(const LevelFile& loaded, const LevelFileOptions& options, Progress& progress) {
  LevelSeries series(loaded, options);
  for (const auto& level : loaded.levels) series.add(level, progress);
  return std::move(series).finish();
}

Mask actor_mask(const std::string& given, std::vector<fs::path>& inputs) {
  if (std::error_code unknown; !fs::exists(given, unknown)) {  // What cannot be looked at is no file to use.
    const auto size = parse_size(given);
    if (!size)
      throw Error(
          "the actor must be a size such as 12x24, with sides within the limit of 16384, or a file of art, "
          "not " +
          in_quotes(given));
    return {size->x, size->y, true};
  }
  if (is_only_a_level(given)) throw Error(given, "is a level, so it cannot be the actor");
  const Asset art = load_asset({given});
  inputs.insert(inputs.end(), art.files.begin(), art.files.end());
  return art.frames[0].image->mask(1);
}

}  // namespace hitlens::app
