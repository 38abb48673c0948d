#include "project/project_audit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <functional>
#include <list>
#include <map>

#include "art/formats/formats.hpp"
#include "art/rules/lint.hpp"
#include "base/executor.hpp"
#include "base/text.hpp"
#include "project/remedies.hpp"
#include "project/rule_table.hpp"
#include "project/run_baselines.hpp"
#include "project/unmatched_patterns.hpp"
#include "recording/report/recording_report.hpp"
#include "recording/report/roles_report.hpp"
#include "recording/tick_reader.hpp"
#include "scene/scene_audit.hpp"

namespace hitlens::app {
namespace {

/// Runs `work(index, progress)` for each index, from the last down, on all cores. An Error ends it.
void work_on_all_cores(std::size_t count, Progress& progress,
                       const std::function<void(std::size_t, Progress&)>& work) {
  if (count == 1) return work(0, progress);
  std::atomic<std::size_t> started = 0;
  std::atomic<std::size_t> done = 0;
  const auto take_turns = [&](Progress& own) {
    for (std::size_t turn = started++; turn < count; turn = started++) {
      own.report(0, 1);
      work(count - 1 - turn, own);
      ++done;
    }
    return true;
  };
  Executor executor;
  std::list<Job<bool>> workers;
  while (workers.size() < std::min(count, Executor::width(Lane::analysis)))
    workers.push_back(executor.start(Lane::analysis, take_turns));
  for (Job<bool>& worker : workers) {
    // A file can take long, so a cancelled run does not wait for its end. The executor then stops the
    // workers.
    while (!worker.state()->wait_until_done(std::chrono::milliseconds(20))) progress.report(done, count);
    if (const auto* failure = std::get_if<Failure>(&worker.wait())) throw Error(failure->diagnostic);
  }
  progress.report(done, count);
}

/// What holds for the files of one project, or of none.
struct ProjectSetup {
  const Project* project = nullptr;
  RuleSettings rules;
  UsedBaseline* baseline = nullptr;
};

class AuditRun {
 public:
  AuditRun(const AuditRequest& request, const ProjectFinder& projects)
      : request_(request), projects_(projects), exclusions_(request.files, projects), baselines_(request) {}

  Report run(Progress& progress) && {
    const std::vector<std::string>& paths = request_.files.paths;
    for (const std::string& path : paths)
      setup_of(is_folder(path) ? projects_.in_folder(path) : projects_.above(path));
    FileList list = list_files(request_.files, exclusions_);
    files_ = std::move(list.files);
    report_ = {.subject = request_.paths(paths[0]),
               .is_one_file = paths.size() == 1 && files_.size() == 1 && !is_folder(paths[0]),
               .files = std::vector<FileAudit>(files_.size()),
               .errors = std::move(list.errors),
               .paths = request_.paths};
    audit_each_file(progress);
    add_projects();
    add_unmatched_patterns();
    add_unmatched_contacts();
    add_unmatched_roles();
    if (files_.empty() && report_.errors.empty()) say_why_there_are_no_files(list.is_any_excluded);
    baselines_.settle(report_, request_.updates_baseline && are_projects_sound(),
                      std::bind_front(&AuditRun::would_have_run, this));
    add_remedies();
    return std::move(report_);
  }

 private:
  const ProjectSetup& setup_of(const Project* project) {
    const auto [known, is_new] = setups_.try_emplace(project);
    ProjectSetup& setup = known->second;
    if (!is_new) return setup;
    setup.project = project;
    setup.rules = project != nullptr ? project->rules.overridden_by(request_.rules) : request_.rules;
    setup.baseline = baselines_.open_for(project);
    return setup;
  }

  void audit_each_file(Progress& progress) {
    std::vector<const ProjectSetup*> setups;
    setups.reserve(files_.size());
    for (const ListedFile& file : files_) setups.push_back(&setup_of(projects_.above(file.path)));
    if (request_.updates_baseline && baselines_.empty())
      throw Error(R"(--update-baseline needs --baseline FILE, or a "baseline" in hitlens.json)");
    std::vector<BaselineVerdict> verdicts(baselines_.empty() ? 0 : files_.size());
    // From the last down, so that recordings and levels, which take longest, do not keep one core busy at the
    // end.
    work_on_all_cores(files_.size(), progress, [&](std::size_t i, Progress& own) {
      report_.files[i] = audit_file(files_[i], *setups[i], verdicts.empty() ? nullptr : &verdicts[i],
                                    MovedTests::are_followed, own);
    });
    std::vector<std::size_t> in_doubt;
    for (std::size_t i = 0; i < verdicts.size(); ++i) {
      if (shares_a_moved_test(verdicts[i], verdicts)) in_doubt.push_back(i);
    }
    for (const std::size_t i : in_doubt)
      report_.files[i] = audit_file(files_[i], *setups[i], &verdicts[i], MovedTests::are_new, progress);
    for (std::size_t i = 0; i < verdicts.size(); ++i) {
      if (!verdicts[i].path.empty()) setups[i]->baseline->verdicts.push_back(std::move(verdicts[i]));
      if (setups[i]->baseline == nullptr && request_.updates_baseline &&
          counts_of(report_.files[i].findings).warnings > 0)
        report_.files[i].add_error(
            {{files_[i].path},
             R"(its warnings are not accepted, since it has no project file with a "baseline")"});
    }
  }

  /// A setting that was not understood may have caused warnings, or hidden them, so nothing is accepted then.
  [[nodiscard]] bool are_projects_sound() const {
    return std::ranges::all_of(projects_.found(),
                               [](const Project* project) { return project->mistakes.empty(); });
  }

  /// One entry of one project file settles a colour key, and an entry has one threshold.
  void tell_keys_apart(Findings& findings, const fs::path& file, const Project* project) const {
    for (Finding& finding : findings) {
      if (finding.color_key.empty()) continue;
      if (const auto threshold = projects_.settings_of(file).alpha_threshold)
        finding.cause += fmt::format(" at threshold {}", *threshold);
      if (project != nullptr && setups_.size() > 1)
        finding.cause += " under " + request_.paths(project->file.generic_string());
    }
  }

  /// Runs on any thread.
  FileAudit audit_file(const ListedFile& file, const ProjectSetup& setup, BaselineVerdict* verdict,
                       MovedTests moved_tests, Progress& progress) const {
    FreshAudit fresh{.audit{.kind = file.kind, .judged_any = false}, .inputs{file.path}};
    const auto failure = failure_of([&] { fresh = fresh_audit(file, setup, progress); });
    if (request_.guard_inputs) request_.guard_inputs(fresh.inputs);
    FileAudit& audit = fresh.audit;
    audit.name = request_.paths(file.path.string());
    if (failure) {
      audit.add_error(*failure);
      return std::move(audit);
    }
    fresh.parts.is_whole = audit.is_whole && audit.why_unjudged.empty();
    if (setup.baseline != nullptr)
      *verdict = setup.baseline->file.sift(file.path, audit.findings, fresh.parts, setup.rules, moved_tests);
    tell_keys_apart(audit.findings, file.path, setup.project);
    // A page of many files has room for a few pictures of each.
    const PictureLimits limits = report_.is_one_file
                                     ? PictureLimits()
                                     : PictureLimits{.in_all = 12, .for_a_cause = 3, .is_only_file = false};
    if (fresh.finish) fresh.finish(audit, request_.with_pictures ? &limits : nullptr, request_.paths);
    if (!request_.keeps_checks || file.kind != FileKind::scene) {
      for (Finding& finding : audit.findings) finding.evidence.reset();  // It holds the file's content.
    }
    return std::move(audit);
  }

  FreshAudit fresh_audit(const ListedFile& file, const ProjectSetup& setup, Progress& progress) const {
    if (file.kind == FileKind::level) return fresh_level_audit(file.path, setup, progress);
    if (file.kind == FileKind::recording) {
      return audit_recording_file(
          file.path,
          {.rules = setup.rules,
           .roles = setup.project != nullptr ? setup.project->contacts : RoleEntries(),
           .slack = request_.slack,
           .max_step = request_.max_step,
           .art = projects_.art_settings_in(file.path)},
          progress, request_.tuning, request_.with_pictures);
    }
    if (request_.files.only_kind) refuse_recording(file.path);
    if (file.kind == FileKind::scene)
      return audit_scene(file.path, {setup.rules, projects_.art_settings_in(file.path),
                                     request_.updates_checks && are_projects_sound()});
    if (request_.files.only_kind && is_only_a_level(file.path))
      throw Error(file.path, "is a level, not art; hitlens audit finds its faults");
    const ArtSettings settings = projects_.settings_of(file.path);
    AssetRef ref = request_.art;
    ref.path = file.path.string();
    settings.complete(ref);
    return audit_art(ref, {settings.threshold_unless(request_.threshold), setup.rules, request_.for_scripts});
  }

  FreshAudit fresh_level_audit(const fs::path& file, const ProjectSetup& setup, Progress& progress) const {
    LevelFileOptions options = request_.levels;
    LevelAuditOptions& each = options.each;
    each.rules = setup.rules;
    options.is_only_file = report_.is_one_file;
    options.are_for_many = !report_.is_one_file ||
                           (!each.actor && each.start.empty() && each.closed.empty() && each.goals.empty());
    if (const Project* project = setup.project) {
      if (!each.actor) each.actor = project->levels.actor;
      if (each.closed.empty()) each.closed = project->levels.closed;
      each.fixed_starts = project->levels.fixed_starts;
      options.roles.entries = project->level_roles;
    }
    const LevelFile loaded = load_levels({.path = file.string(),
                                          .name = request_.level,
                                          .layers = request_.art.layers,
                                          .color_key = projects_.settings_of(file).color_key});
    return audit_level_file(loaded, options, progress);
  }

  void add_projects() {
    for (const Project* project : projects_.found()) {
      if (request_.guard_inputs) request_.guard_inputs(project->actor_files);
      report_.projects.push_back(request_.paths(project->file.generic_string()));
      report_.errors.insert(report_.errors.end(), project->mistakes.begin(), project->mistakes.end());
      report_.problems.insert(report_.problems.end(), project->warnings.begin(), project->warnings.end());
    }
  }

  void add_unmatched_patterns() {
    const auto add = [&](const std::vector<Diagnostic>& warnings) {
      report_.problems.insert(report_.problems.end(), warnings.begin(), warnings.end());
    };
    const std::vector<std::string>& paths = request_.files.paths;
    std::vector<WrittenPattern> of_flags;
    of_flags.reserve(request_.files.exclude.size());
    for (const std::string& pattern : request_.files.exclude)
      of_flags.push_back({pattern, {{}, "--exclude"}});
    if (!of_flags.empty())
      add(unmatched_patterns(of_flags, pattern_starts(request_.files), {paths.begin(), paths.end()}));
    // For a few named files it is not worth a walk through the whole game.
    if (std::ranges::none_of(paths, is_folder)) return;
    for (const Project* project : projects_.found())
      add(unmatched_patterns(project->patterns, {project->folder}, {project->folder}));
  }

  void add_unmatched_contacts() {
    std::map<const Project*, std::vector<const RecordedNames*>> recordings;
    for (std::size_t i = 0; i < files_.size(); ++i) {
      if (const RecordedNames* names = recorded_names_in(report_.files[i]))
        recordings[projects_.above(files_[i].path)].push_back(names);
    }
    for (const Project* project : projects_.found()) {
      if (!recordings.contains(project)) continue;
      for (Diagnostic& warning : unmatched_entries(project->contacts, recordings[project]))
        report_.problems.push_back(std::move(warning));
    }
  }

  /// An entry may be for any of a game's levels, so only a run over all of them can tell that it fits none.
  void add_unmatched_roles() {
    for (const Project* project : projects_.found()) {
      const auto is_whole_game = [&](const std::string& path) {
        return is_folder(path) && real_path(path) == real_path(project->folder);
      };
      if (!project->level_roles || request_.files.only_kind || !request_.level.empty() ||
          std::ranges::none_of(request_.files.paths, is_whole_game))
        continue;
      std::set<std::size_t> used;
      for (std::size_t i = 0; i < files_.size(); ++i) {
        if (projects_.above(files_[i].path) == project) used.merge(role_entries_used_in(report_.files[i]));
      }
      for (std::size_t i = 0; i < project->level_roles->list.size(); ++i) {
        if (!used.contains(i))
          report_.problems.push_back({project->level_roles->list[i].where, "fits nothing in any level"});
      }
    }
  }

  void say_why_there_are_no_files(bool is_any_excluded) {
    const std::optional<FileKind> kind = request_.files.only_kind;
    const char* wanted = !kind ? "art, scene, level or recording" : name_of(*kind);
    const char* why = is_any_excluded ? "that --exclude and the project file's exclude leave in"
                                      : "in a format that hitlens reads";
    report_.problems.push_back(
        {{request_.files.paths[0]}, fmt::format("holds no {} {}, so nothing was judged", wanted, why)});
  }

  /// Whether this run would have looked at a file with a rule, had the file been there.
  [[nodiscard]] bool would_have_run(const fs::path& file, const std::string& rule_name) const {
    const std::optional<FileKind> kind = request_.files.only_kind;
    const Rule* rule = find_rule(kind ? rules_for(*kind) : all_rules(), rule_name);
    const auto setup = setups_.find(projects_.above(file));
    if (rule == nullptr || setup == setups_.end() || !setup->second.rules.runs(*rule) ||
        exclusions_.covers(file))
      return false;
    const fs::path real = real_path(file);
    return std::ranges::any_of(request_.files.paths, [&](const std::string& path) {
      return is_folder(path) && !relative_name(real, real_path(path)).starts_with("../");
    });
  }

  void add_remedies() {
    std::vector<LintedArt> art;
    for (std::size_t i = 0; i < files_.size() && files_[i].kind == FileKind::art; ++i)
      art.push_back({files_[i].path, &report_.files[i].findings});
    const std::vector<std::string>& paths = request_.files.paths;
    // Without a project, its file would be made in the one folder that was named, or else here.
    const fs::path first = paths[0];
    const bool is_under_here = !relative_name(full_path(first), full_path(".")).starts_with("..");
    const fs::path folder = paths.size() == 1 && is_folder(first) ? first
                            : is_under_here                       ? "."
                                                                  : first.parent_path();
    report_.remedies = color_key_remedies(art, projects_, folder, std::ranges::all_of(paths, is_folder));
    for (auto& [cause, remedy] : report_.remedies) remedy.project_file = request_.paths(remedy.project_file);
  }

  const AuditRequest& request_;
  const ProjectFinder& projects_;
  Exclusions exclusions_;
  RunBaselines baselines_;
  std::vector<ListedFile> files_;
  std::map<const Project*, ProjectSetup> setups_;
  Report report_;
};

}  // namespace

Report audit_files(const AuditRequest& request, const ProjectFinder& projects, Progress& progress) {
  return AuditRun(request, projects).run(progress);
}

}  // namespace hitlens::app
