#include "recording/playback.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "io/json_value.hpp"
#include "recording/test_code.hpp"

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

enum class LineKey : std::uint8_t {
  tick,
  move,
  set,
  all,
  hits,
  misses,
  gone,
  camera,
  note,
  art,
  format,
  unjudged,
  lost,
  order,
  clear,
  test_code
};
constexpr auto line_key_names =
    std::to_array<std::string_view>({"tick", "move", "set", "all", "hits", "misses", "gone", "camera", "note",
                                     "art", "format", "unjudged", "lost", "order", "clear", "test_code"});

/// The whole pixels that `[x, y, w, h]`, or an object with those keys, covers, and what that cuts off x and
/// y.
std::optional<std::pair<Rect, Vec2>> camera_in(LineValue value, LineWarnings& warnings) {
  static constexpr auto keys = std::to_array<std::string_view>({"x", "y", "w", "h", "width", "height"});
  auto fields = fields_of(value, keys, warnings);
  if (!fields[2]) fields[2] = fields[4];
  if (!fields[3]) fields[3] = fields[5];
  std::array<double, 4> figures{};
  if (LineList list; value.get(list) == simdjson::SUCCESS && list.size() == figures.size()) {
    std::size_t count = 0;
    for (const LineValue item : list) fields[count++] = item;
  }
  for (std::size_t i = 0; i < figures.size(); ++i) {
    const std::optional<LineValue>& field = fields[i];
    const std::optional<double> figure = field ? number_within(*field, limits::coordinate) : std::nullopt;
    if (!figure) return std::nullopt;
    figures[i] = *figure;
  }
  const auto [x, y, w, h] = figures;
  if (w <= 0 || h <= 0) return std::nullopt;
  // The size does not depend on the corner, so that a view which follows the camera keeps its zoom.
  const Point corner = pixel_at({x, y});
  return std::pair(Rect{corner.x, corner.y, static_cast<int>(std::ceil(w)), static_cast<int>(std::ceil(h))},
                   Vec2{x, y} - vec_of(corner));
}

/// A key with a bad value gets a warning, and keeps its default.
GameRun read_run_header(LineObject line, LineWarnings& warnings) {
  GameRun run;
  ParseContext context;
  const auto attempt = [&](const auto& work) {
    if (const auto failure = failure_of(work)) warnings.add(*failure);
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
    run.header_fault = *failure;
    warnings.add(*run.header_fault);
  }
  with("engine", [&](const JsonValue& field) { run.engine = lower_case(field.text()); });
  with("hz", [&](const JsonValue& field) { run.hz = field.number(0.001, 1e6); });
  with("alpha_threshold", [&](const JsonValue& field) {
    run.alpha_threshold = field.integer(1, 255);
    run.is_threshold_stated = true;
  });
  with("rounding",
       [&](const JsonValue& field) { run.rounding = static_cast<Rounding>(field.choice(rounding_names())); });
  with("max_step", [&](const JsonValue& field) { run.max_step = field.number(0, limits::coordinate); });
  with("complete", [&](const JsonValue& field) { read_complete_pairs(field, run); });
  const auto tick_in = [](const JsonValue& field) {
    constexpr double last_whole_number = 0x1p53;
    return static_cast<std::int64_t>(field.number(-last_whole_number, last_whole_number));
  };
  with("audit_from", [&](const JsonValue& field) { run.audit_from = tick_in(field); });
  with("audit_to", [&](const JsonValue& field) { run.audit_to = tick_in(field); });
  static constexpr auto keys =
      std::to_array<std::string_view>({"format", "version", "engine", "hz", "alpha_threshold", "rounding",
                                       "max_step", "complete", "audit_from", "audit_to"});
  for (const auto field : line) {
    if (key_position(field.key, keys) == keys.size()) warnings.add_unknown_key(line, field.key, keys);
  }
  for (const Diagnostic& warning : context.warnings) warnings.add(warning);
  return run;
}

/// `list` is "unjudged" or "clear".
void read_counted_tests(LineValue value, const std::string& list, const TestPlaces& places,
                        LineWarnings& warnings, std::vector<CountedTests>& tests) {
  static constexpr auto keys = std::to_array<std::string_view>({"by", "hits", "misses", "why"});
  const std::optional<LineList> items = items_in(value, list, warnings);
  if (!items) return;
  const auto count_in = [](const std::optional<LineValue>& field) {
    constexpr std::int64_t most = 1'000'000'000;  // So that no sum over a file overflows.
    return field ? std::min(whole_number(*field).value_or(-1), most) : 0;
  };
  for (const LineValue item : *items) {
    const auto [by, hits, misses, why] = fields_of(item, keys, warnings);
    if ((!hits && !misses) || count_in(hits) < 0 || count_in(misses) < 0) {
      warnings.add(list + R"(: an entry must be an object with "hits" or "misses", each 0 or more)");
      continue;
    }
    tests.push_back({by ? places.shortened(plain_text(*by)) : "", count_in(hits), count_in(misses),
                     why ? plain_text(*why) : ""});
  }
}

/// What the recorder says that it left out. Each reason is a warning, and a loss.
void read_lost(LineValue value, LineWarnings& warnings, Tick& tick) {
  // Anything but a list of texts is the game's own key, as in "lost": true.
  LineList items;
  if (value.get(items) != simdjson::SUCCESS) return;
  for (const LineValue item : items) {
    const std::optional<std::string_view> reason = text_in(item);
    if (!reason) continue;
    constexpr std::size_t longest = 400;
    warnings.add("the recording is not whole: " +
                 printable(tick.lost.emplace_back(reason->substr(0, longest))));
  }
}

}  // namespace

struct Playback::Fields {
  std::array<std::optional<LineValue>, line_key_names.size()> values;

  [[nodiscard]] std::optional<LineValue> with_null(LineKey key) const {
    return values[static_cast<std::size_t>(key)];
  }
  std::optional<LineValue> operator[](LineKey key) const {
    const std::optional<LineValue> value = with_null(key);
    return value && !value->is_null() ? value : std::nullopt;
  }
};

Playback::Playback(const fs::path& file, const std::shared_ptr<ArtCatalog>& catalog, const Bookmark& from,
                   LineWarnings warnings)
    : file_(file),
      source_(file, from.cursor),
      warnings_(std::move(warnings)),
      property_reader_(file, catalog),
      sprites_(property_reader_, warnings_, home_folder(file)),
      state_(from.state),
      losses_told_(warnings_.losses()) {
  sprites_.restore(from.states);
}

Bookmark Playback::bookmark() const {
  Bookmark mark{source_.cursor(), state_, sprites_.states()};
  for (SpriteState& state : mark.states) {
    state.properties = nullptr;
    state.changed = true;
  }
  return mark;
}

std::vector<Diagnostic> Playback::messages() const {
  std::vector<Diagnostic> all = warnings_.messages(file_);
  if (unfinished_) {
    all.push_back({at_line(file_, source_.cursor().line),
                   "the last line is unfinished; the game is still writing it, or was stopped"});
  }
  return all;
}

const Tick* Playback::next_tick(bool in_full) {
  Step last = step(in_full);
  for (; last == Step::other_line; last = step(in_full)) stop_if_cancelled();
  return last == Step::tick ? &tick_ : nullptr;
}

Playback::Step Playback::step(bool in_full) {
  unfinished_ = false;
  std::optional<SourceLine> line = source_.peek();
  if (!line) return Step::end;
  if (line->text.starts_with('#') || line->text.starts_with("//")) line->text = {};  // A comment.
  const LineCursor at = source_.cursor();
  warnings_.set_line(at.line);
  std::optional<LineObject> object;
  if (line->kind == SourceLine::Kind::too_long) {
    warnings_.add("the line is over the limit of 64 MiB, and is passed over");
  } else if (line->kind == SourceLine::Kind::unfinished) {
    // Nothing can follow a whole object, so that need not wait for its newline. A failure only means that the
    // rest is not written yet, which messages() reports.
    if (line->text.ends_with('}')) static_cast<void>(failure_of([&] { object = parser_.parse(line->text); }));
    unfinished_ = !object && !line->text.empty();
    if (!object) return Step::end;
  } else if (!line->text.empty()) {
    object = parse(line->text);
  }
  source_.take();
  if (!object && (!line->text.empty() || line->kind == SourceLine::Kind::too_long)) state_.lost_a_line = true;
  return object ? read_line(*object, at, in_full) : Step::other_line;
}

std::optional<LineObject> Playback::parse(std::string_view text) {
  std::optional<LineObject> object;
  const auto failure = failure_of([&] { object = parser_.parse(text); });
  if (!failure) return object;
  // A game that was killed in mid-line and then appends to its file puts the new header on that line.
  const std::size_t header = text.rfind(R"({"format")");
  if (header != std::string_view::npos && header > 0) {
    // If that header is torn too, the line's own failure says all there is to say.
    static_cast<void>(failure_of([&] { object = parser_.parse(text.substr(header)); }));
  }
  const Diagnostic message = failure->followed_by("; the line is passed over");
  object ? warnings_.add_remark(message) : warnings_.add(message);
  return object;
}

Playback::Step Playback::read_line(LineObject line, const LineCursor& at, bool in_full) {
  Fields fields;
  bool has_unknown_keys = false;
  for (const auto field : line) {
    const std::size_t key = key_position(field.key, line_key_names);
    if (key < line_key_names.size() && std::exchange(fields.values[key], field.value))
      warnings_.add(fmt::format(R"("{}" appears twice; the later one counts)", line_key_names[key]));
    has_unknown_keys = has_unknown_keys || key == line_key_names.size();
  }
  const std::optional<LineValue> number = fields[LineKey::tick];
  if (!number && fields[LineKey::art]) {
    require_run();
    property_reader_.use_art_between(state_.header_offset, at.offset);
    const std::optional<std::string> name = property_reader_.read_art(line, at, warnings_);
    if (name && sprite_count() > 0) state_.new_art.insert(*name);
    return Step::other_line;
  }
  if (!number && fields[LineKey::format]) {
    drop_stray();
    start_run(read_run_header(line, warnings_));
    state_.header_offset = at.offset;
    state_.camera.reset();
    state_.code.reset();
    state_.new_art.clear();
    sprites_.restore({});
    return Step::other_line;
  }
  if (has_unknown_keys) {
    for (const auto field : line) warnings_.add_unknown_key(line, field.key, line_key_names);
  }
  if (!number)
    warnings_.add(R"(the line has none of the keys "tick", "art" and "format", and is passed over)");
  const std::optional<std::int64_t> previous = state_.last_number;
  if (!number || !accept_number(*number, at)) {
    state_.lost_a_line = true;
    return Step::other_line;
  }
  tick_.follows_lost_tick = std::exchange(state_.lost_a_line, false) && previous != tick_.number - 1;
  property_reader_.use_art_between(state_.header_offset, at.offset);
  property_reader_.use_project_threshold(!state_.run->is_threshold_stated);
  tick_.line = at.line;
  read_tick(fields, in_full);
  return Step::tick;
}

void Playback::start_run(GameRun run) {
  run.number = state_.run ? state_.run->number + 1 : 1;
  state_.run = std::make_shared<const GameRun>(std::move(run));
  state_.last_number.reset();
  state_.stray.reset();
}

void Playback::drop_stray() {
  if (std::exchange(state_.stray, std::nullopt)) warnings_.count_loss();
}

void Playback::require_run() {
  if (state_.run) return;
  warnings_.add_remark(
      fmt::format(R"(a header must come first: {{"format": "{}", "version": 1}})", recording_format));
  start_run({});
}

bool Playback::accept_number(LineValue value, const LineCursor& at) {
  require_run();
  const std::optional<std::int64_t> number = whole_number(value);
  if (!number) {
    warnings_.add(fmt::format("tick: must be a whole number up to 2^53, not {}; the line is passed over",
                              shown_value(value)));
    return false;
  }
  if (!state_.last_number || *number > *state_.last_number) {
    drop_stray();
    state_.last_number = tick_.number = *number;
    return true;
  }
  if (state_.stray && *number > state_.stray->number) {
    // The game counts afresh, so the line before was no stray. Go back to it.
    source_.seek(state_.stray->at);
    start_run(*state_.run);
    return false;
  }
  drop_stray();
  warnings_.add_remark(
      fmt::format("tick {} comes after tick {}, but ticks must increase; one such line is passed over, and a "
                  "series starts a new run",
                  *number, *state_.last_number));
  state_.stray = {at, *number};
  return false;
}

void Playback::read_camera(LineValue value) {
  if (const auto camera = camera_in(value, warnings_)) {
    state_.camera = camera->first;
    state_.camera_fraction = camera->second;
  } else if (value.is_null()) {
    state_.camera.reset();
  } else {
    warnings_.add_remark("camera: must be four numbers, as [x, y, w, h], with a size above 0");
  }
}

void Playback::read_tick(const Fields& fields, bool in_full) {
  if (!state_.new_art.empty()) sprites_.renew_art(std::exchange(state_.new_art, {}));
  if (const auto value = fields[LineKey::all]) sprites_.read_all(*value);
  if (const auto value = fields[LineKey::set]) sprites_.read_set(*value);
  if (const auto value = fields[LineKey::move]) sprites_.read_move(*value);
  if (const auto value = fields[LineKey::order]) sprites_.read_order(*value);
  if (const auto value = fields.with_null(LineKey::camera)) read_camera(*value);

  if (tick_.run != state_.run) tick_.run = state_.run;
  tick_.camera = state_.camera;
  tick_.camera_fraction = state_.camera ? state_.camera_fraction : Vec2{};
  tick_.claims.clear();
  tick_.unread_claims.clear();
  tick_.has_nameless_claims = false;
  tick_.unjudged.clear();
  tick_.clear.clear();
  tick_.lost.clear();
  tick_.gone.clear();
  tick_.note.clear();
  if (in_full) sprites_.copy_to(tick_.sprites);
  if (const auto value = fields[LineKey::note]; value && in_full) tick_.note = plain_text(*value);
  if (const auto value = fields[LineKey::hits]) sprites_.read_claims(*value, true, in_full, tick_);
  if (const auto value = fields[LineKey::misses]) sprites_.read_claims(*value, false, in_full, tick_);
  if (const auto value = fields[LineKey::gone]) sprites_.read_gone(*value, tick_.gone);
  if (const auto value = fields[LineKey::unjudged])
    read_counted_tests(*value, "unjudged", sprites_.places(), warnings_, tick_.unjudged);
  if (const auto value = fields[LineKey::clear])
    read_counted_tests(*value, "clear", sprites_.places(), warnings_, tick_.clear);
  if (const auto value = fields[LineKey::test_code])
    state_.code = with_test_code(state_.code, *value, sprites_.places(), warnings_);
  if (tick_.code != state_.code) tick_.code = state_.code;
  tick_.is_damaged = warnings_.losses() > losses_told_ || !tick_.unread_claims.empty();
  if (const auto value = fields[LineKey::lost]) read_lost(*value, warnings_, tick_);
  losses_told_ = warnings_.losses();
}

}  // namespace hitlens::app
