// `hitlens audit` on long recordings: its speed over the game's own, and its memory.
#include <cmath>

#include "base/text.hpp"
#include "bench/harness.hpp"
#include "bench/long_recording.hpp"
#include "bench/program_cost.hpp"

namespace hitlens::app::bench {
namespace {

constexpr int audited_ticks = 36'000;

struct AuditCost {
  int ticks = 0;
  double seconds = 0;
  double peak_mib = 0;
  std::int64_t findings = 0;

  [[nodiscard]] std::string text() const {
    return fmt::format("{:.2f} s, {:.0f} times real time, peak memory {:.0f} MiB, {}", seconds,
                       ticks / 60.0 / seconds, peak_mib, counted(findings, "finding"));
  }
};

/// One run, since the longest takes half a minute. `write` makes the recording.
AuditCost cost_of_audit(int ticks, const std::function<void(const fs::path&, int)>& write) {
  const Scratch scratch;
  write(scratch / "game.jsonl", ticks);
  const ProgramCost cost = cost_of_program({"audit", scratch / "game.jsonl", "--format", "json"});
  if (!cost.result.err.empty()) throw Error(cost.result.err);
  const Json audit = cost.result.json();
  return {audit["ticks"].get<int>(), cost.seconds, cost.peak_mib,
          audit["warning_count"].get<std::int64_t>() + audit["note_count"].get<std::int64_t>()};
}

void write_rock_field(const fs::path& file, int ticks) { write_long_recording(file, ticks); }
void write_rock_field_as_all(const fs::path& file, int ticks) { write_long_recording(file, ticks, true); }

/// The hard case: 300 rocks that each have a new angle in every tick, and are all judged against each other.
void write_turning_rocks(const fs::path& file, int ticks) {
  fs::copy_file(source_folder() / "assets/sprites/rock.png", file.parent_path() / "rock.png");
  std::ofstream out(file, std::ios::binary);
  out << R"({"format":"hitlens-recording","version":1,"complete":[["*","*"]]})" << '\n'
      << R"({"art":"rock","asset":"rock.png","pivot":"center"})" << '\n';
  for (int tick = 0; tick < ticks; ++tick) {
    out << fmt::format(R"({{"tick":{},"all":[)", tick);
    for (int id = 0; id < 300; ++id) {
      out << fmt::format(R"({}{{"id":{},"art":"rock","x":{},"y":{},"rotation":{:.1f}}})", id > 0 ? "," : "",
                         id, (id * 613 + tick * (1 + id % 3)) % 2000, (id * id * 37 + tick * (id % 4)) % 1500,
                         std::fmod(id + tick * 1.7, 360));
    }
    out << "]}\n";
  }
}

void add_audit_row(const std::string& name, const std::function<std::string()>& note) {
  measure(
      "audit, " + name, [note] { return Sides{.note = note()}; }, 0, true);
}

}  // namespace

void add_audit_benchmarks() {
  add_audit_row("10 minutes", [] { return cost_of_audit(audited_ticks, write_rock_field).text(); });
  add_audit_row("10 minutes as `all`",
                [] { return cost_of_audit(audited_ticks, write_rock_field_as_all).text(); });
  add_audit_row("100 minutes", [] {
    const AuditCost ten = cost_of_audit(audited_ticks, write_rock_field);
    const AuditCost hundred = cost_of_audit(10 * audited_ticks, write_rock_field);
    return fmt::format("{}; {:.1f} times as long as 10 minutes", hundred.text(),
                       hundred.seconds / ten.seconds);
  });
  add_audit_row("1 minute, all turning and all judged",
                [] { return cost_of_audit(audited_ticks / 10, write_turning_rocks).text(); });
}

}  // namespace hitlens::app::bench
