// The baselines of one run: which holds for a project, and what came of each at the end.
#pragma once

#include <functional>
#include <map>
#include <vector>

#include "findings/audit.hpp"
#include "project/project_audit.hpp"

namespace hitlens::app {

/// A baseline, and how this run's files compare with it.
struct UsedBaseline {
  Baseline file;
  std::vector<BaselineVerdict> verdicts;
};

/// Opens each baseline once, however many projects name it.
class RunBaselines {
 public:
  /// Whether the run would have looked at a file with a rule, had the file been there.
  using WouldHaveRun = std::function<bool(const fs::path& file, const std::string& rule)>;

  explicit RunBaselines(const AuditRequest& request) : request_(request) {}

  /// The baseline of a project's files, or of those without one. Null when they have none. Ask once for each.
  /// Throws Error when it is damaged, or is an output of the run.
  UsedBaseline* open_for(const Project* project);
  [[nodiscard]] bool empty() const { return by_real_path_.empty(); }

  /// Tells the report what was accepted and what is mended, and with `updates` saves the baselines.
  void settle(Report& report, bool updates, const WouldHaveRun& would_have_run);

 private:
  const AuditRequest& request_;
  std::map<fs::path, UsedBaseline> by_real_path_;
  std::vector<const Project*> awaiting_;  ///< They name a baseline that has not been made yet.
};

}  // namespace hitlens::app
