#include "recording/run_header.hpp"

#include "base/limits.hpp"
#include "io/json_value.hpp"

namespace hitlens::app {
namespace {

void read_complete_pairs(const JsonValue& field, GameRun& run) {
  if (field.json().is_object() && field.json().empty()) return;  // Lua's empty list.
  for (const JsonValue& item : field.items()) {
    if (!item.json().is_array() || item.json().size() != 2)
      item.expected(R"(two layers, as ["player", "rocks"])");
    const auto [a, b] = item.two();
    run.complete.emplace_back(a.text(), b.text());
  }
}

}  // namespace

GameRun read_run_header(LineObject line, LineWarnings& warnings) {
  GameRun run;
  ParseContext context;
  const auto attempt = [&](const auto& work) {
    if (const auto failure = failure_of(work)) warnings.add(bare_cause(*failure));
  };
  Json document = Json::object();
  attempt([&] { document = parse_json(simdjson::minify(line), context); });
  JsonObject fields(JsonValue(document, context));
  const auto with = [&](std::string_view key, const auto& read) {
    attempt([&] {
      if (const auto field = fields.find(key)) read(*field);
    });
  };
  if (const auto failure = failure_of([&] { fields.check_format(recording_format, 1); })) {
    run.misfit = bare_cause(*failure);
    warnings.add(*run.misfit);
  }
  with("hz", [&](const JsonValue& field) { run.hz = field.number(0.001, 1e6); });
  with("alpha_threshold", [&](const JsonValue& field) { run.alpha_threshold = field.integer(1, 255); });
  with("rounding",
       [&](const JsonValue& field) { run.rounding = static_cast<Rounding>(field.choice(rounding_names())); });
  with("max_step", [&](const JsonValue& field) { run.max_step = field.number(0, limits::coordinate); });
  with("complete", [&](const JsonValue& field) { read_complete_pairs(field, run); });
  with("audit_from", [&](const JsonValue& field) {
    constexpr double last_whole_number = 0x1p53;
    run.audit_from = static_cast<std::int64_t>(field.number(-last_whole_number, last_whole_number));
  });
  static constexpr auto keys = std::to_array<std::string_view>(
      {"format", "version", "hz", "alpha_threshold", "rounding", "max_step", "complete", "audit_from"});
  for (const auto field : line) {
    if (key_position(field.key, keys) == keys.size()) warnings.add_unknown_key(line, field.key, keys);
  }
  for (const std::string& warning : context.warnings) warnings.add(bare_cause(warning));
  return run;
}

}  // namespace hitlens::app
