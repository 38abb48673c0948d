#include "recording/tick_writer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ostream>
#include <unordered_map>
#include <unordered_set>

#include "art/formats/formats.hpp"
#include "art/formats/image/codecs.hpp"
#include "base/base64.hpp"
#include "base/limits.hpp"
#include "base/vec.hpp"
#include "collision/asset_cache.hpp"
#include "level/formats/tile_map.hpp"
#include "recording/test_code.hpp"
#include "recording/tick_scene.hpp"
#include "scene/scene_file.hpp"

namespace hitlens::app {
namespace {

/// Hitbox groups, masks and frames' names all go by the art's file.
bool works_without_its_file(const Appearance& appearance) {
  return !appearance.collider && appearance.mask_asset.empty() && !appearance.asset.sequence &&
         !(appearance.frame && std::holds_alternative<std::string>(*appearance.frame));
}

Json camera_json(const Tick& tick) {
  if (!tick.camera) return {};
  const Vec2 corner = vec_of(tick.camera->origin()) + tick.camera_fraction;
  return {{"x", json_of(corner.x)}, {"y", json_of(corner.y)}, {"w", tick.camera->w}, {"h", tick.camera->h}};
}

}  // namespace

void WrittenArt::start_run() {
  names_.clear();
  taken_.clear();
}

/// Empty when the art must stay in its file.
std::string WrittenArt::png_of(const AssetRef& ref, bool may_embed) {
  if (ref.embedded) return ref.embedded->bytes();
  std::string png;
  // Art that cannot be read stays a path, so the audit of the range reports its fault.
  static_cast<void>(failure_of([&] {
    if (!may_embed || format_of(ref.path) != Format::image) return;
    const std::vector<Picture> pictures = read_image(ref.path);
    if (pictures.size() == 1) png = encode_png(pictures[0].image);
  }));
  files_read_.emplace_back(ref.path);
  // Base64 adds a third, and a line has a limit.
  return png.size() <= limits::text_bytes / 2 ? png : "";
}

void WrittenArt::note_needed(const AssetRef& ref, const std::string& level) {
  if (!linked_.emplace(ref, level).second) return;
  // A file that cannot be read is needed all the same, and whoever reads the recording is told its fault.
  AssetCache assets;
  const LoadedFile* loaded = assets.get(ref, level).loaded();
  std::vector<fs::path> files = loaded != nullptr ? loaded->files : std::vector<fs::path>{ref.path};
  // A hitbox file that cannot be looked at could not be sent along either.
  if (std::error_code ignored; fs::exists(hitbox_file_of(ref.path), ignored))
    files.push_back(hitbox_file_of(ref.path));
  for (const fs::path& file : files) files_needed_.insert(file.string());
  files_read_.insert(files_read_.end(), files.begin(), files.end());
}

Json WrittenArt::tile_map_json(const EmbeddedTileMap& embedded) {
  TileMap map = embedded.read();
  std::map<std::string, std::string> names;
  for (const auto& [name, sheet] : embedded.sheets)
    names[name] =
        keys_of({.art = name, .appearance{sheet.ref}, .source = sheet.source})["art"].get<std::string>();
  for (MapTile& tile : map.tiles) {
    if (tile.art) tile.art = names.at(*tile.art);
  }
  return json_of(map);
}

const std::string& WrittenArt::name_for(const SpriteProperties& properties, Json& keys) {
  Json line{{"art", properties.art}};
  for (const char* key : {"asset", "grid", "color_key", "show_layers", "hide_layers", "sequence", "level"}) {
    if (keys.contains(key)) line[key] = keys[key];
    keys.erase(key);
  }
  const AssetRef& ref = properties.appearance.asset;
  const bool may_embed = ref.embedded || works_without_its_file(properties.appearance);
  const auto [entry, is_new] =
      names_.try_emplace({properties.art, ref, properties.appearance.level, may_embed}, properties.art);
  std::string& name = entry->second;
  if (!is_new) return name;
  // A game may use one name for several pictures in turn.
  for (std::size_t number = names_.size(); !taken_.insert(name).second; ++number)
    name = fmt::format("{} ({})", properties.art, number);
  line["art"] = name;
  if (!properties.source.empty()) line["source"] = properties.source;
  if (properties.appearance.tile_map) {
    line.erase("asset");
    line["tile_map"] = tile_map_json(*properties.appearance.tile_map);
  } else if (const std::string png = png_of(ref, may_embed); !png.empty()) {
    line.erase("asset");
    line["png"] = to_base64(png);
  } else {
    note_needed(ref, properties.appearance.level);
  }
  out_ << compact_json(line) << '\n';
  return name;
}

Json WrittenArt::keys_of(const SpriteProperties& properties) {
  const Appearance& appearance = properties.appearance;
  Sprite sprite{properties.name, appearance};
  sprite.hidden = properties.hidden;
  sprite.layer = properties.layer;
  sprite.tint = properties.tint;
  if (appearance.asset.embedded) sprite.appearance.asset.path = "embedded";  // Its own may be any text.
  Json keys = sprite_json(sprite, folder_);
  for (const char* key : {"x", "y"}) keys.erase(key);
  if (properties.name.empty()) keys.erase("name");
  if (appearance.shapes || !properties.shapes.empty()) keys["shapes"] = json_of(properties.shapes);
  if (appearance.shapes) {
    for (const char* key : {"asset", "collider"}) keys.erase(key);
    return keys;
  }
  const std::string& art = name_for(properties, keys);
  keys["art"] = art;
  // The label must stay the same.
  if (properties.name.empty() && properties.layer == default_layer && art != properties.art)
    keys["name"] = properties.kind();
  if (!appearance.mask_asset.empty()) note_needed(appearance.mask_ref());
  return keys;
}

void TickWriter::start_run(const GameRun& run) {
  Json header{{"format", "hitlens-recording"}, {"version", 1}, {"hz", json_of(run.hz)}};
  if (!run.engine.empty()) header["engine"] = run.engine;
  header["alpha_threshold"] = run.alpha_threshold;
  header["rounding"] = rounding_names()[static_cast<std::size_t>(run.rounding)];
  header["max_step"] = json_of(run.max_step);
  for (const auto& [a, b] : run.complete) header["complete"].push_back(Json::array({a, b}));
  std::optional<std::int64_t> audit_from = run.audit_from;
  if (run.number == first_.run) audit_from = std::max(first_.number, audit_from.value_or(first_.number));
  if (audit_from) header["audit_from"] = *audit_from;
  std::optional<std::int64_t> audit_to = run.audit_to;
  constexpr std::int64_t highest_tick = std::int64_t{1}
                                        << 53;  // `--last-tick` may be past any that can be read.
  if (run.number == last_.run) audit_to = std::min(last_.number, audit_to.value_or(highest_tick));
  if (audit_to) header["audit_to"] = *audit_to;
  out_ << compact_json(header) << '\n';
  run_ = run.number;
  art_.start_run();
  sprites_.clear();
  camera_ = {};
  codes_written_ = 0;
}

Json TickWriter::changed_keys(const RecordedSprite& sprite, const RecordedSprite* known) {
  Json keys{{"id", sprite.id}};
  if (known == nullptr || known->position != sprite.position)
    keys.update({{"x", json_of(sprite.position.x)}, {"y", json_of(sprite.position.y)}});
  if (known != nullptr && known->properties == sprite.properties) return keys;
  const Json now = art_.keys_of(*sprite.properties);
  const Json before = known != nullptr ? art_.keys_of(*known->properties) : Json::object();
  for (auto key = now.begin(); key != now.end(); ++key) {
    if (!before.contains(key.key()) || before[key.key()] != *key) keys[key.key()] = *key;
  }
  for (auto key = before.begin(); key != before.end(); ++key) {
    if (!now.contains(key.key())) keys[key.key()] = nullptr;
  }
  return keys;
}

void TickWriter::add_changes(Json& line, const RecordedSprite& sprite, const RecordedSprite* known) {
  if (known == nullptr || known->properties != sprite.properties) {
    Json keys = changed_keys(sprite, known);
    if (keys.size() > 1) line["set"].push_back(std::move(keys));
  } else if (known->position != sprite.position) {
    Json& move = line["move"];
    move.push_back(sprite.id);
    move.push_back(json_of(sprite.position.x));
    move.push_back(json_of(sprite.position.y));
  }
}

void TickWriter::add_sprites(Json& line, const Tick& tick) {
  std::unordered_map<GameId, const RecordedSprite*> known(sprites_.size());
  std::vector<GameId> order;  // As a reader will have it after `set`, which adds sprites at the end.
  for (const RecordedSprite& sprite : sprites_) {
    known.emplace(sprite.id, &sprite);
    order.push_back(sprite.id);
  }
  for (const RecordedSprite& sprite : tick.sprites) {
    if (known.try_emplace(sprite.id).second) order.push_back(sprite.id);
  }
  // Only `all` takes a sprite away at the start of a tick.
  if (sprites_.empty() || order.size() != tick.sprites.size()) {
    line["all"] = Json::array();
    for (const RecordedSprite& sprite : tick.sprites) line["all"].push_back(changed_keys(sprite, nullptr));
    return;
  }
  for (const RecordedSprite& sprite : tick.sprites) add_changes(line, sprite, known.at(sprite.id));
  // Those that are still in their places at the bottom need not be listed.
  const auto first_moved = std::ranges::mismatch(tick.sprites, order, {}, &RecordedSprite::id).in1;
  for (auto sprite = first_moved; sprite != tick.sprites.end(); ++sprite) line["order"].push_back(sprite->id);
}

void TickWriter::add_claims(Json& line, const Tick& tick) {
  if (tick.claims.empty()) return;
  std::unordered_map<GameId, const RecordedSprite*> by_id(tick.sprites.size());
  for (const RecordedSprite& sprite : tick.sprites) by_id.emplace(sprite.id, &sprite);
  const auto side = [&](const RecordedSprite& tested) {
    const auto known = by_id.find(tested.id);
    Json keys = changed_keys(tested, known != by_id.end() ? known->second : nullptr);
    return keys.size() > 1 ? keys : Json(tested.id);
  };
  for (const GameClaim& claim : tick.claims) {
    Json written{{"a", side(claim.a)}, {"b", side(claim.b)}};
    if (!claim.by.empty()) written["by"] = claim.by;
    if (claim.kind != ClaimKind::unknown)
      written["kind"] = claim_kind_names[static_cast<std::size_t>(claim.kind)];
    line[claim.hit ? "hits" : "misses"].push_back(std::move(written));
  }
}

/// Writes what was only counted or was lost, so that a range of a damaged recording does not pass for a whole
/// one.
static void add_gaps(Json& line, const Tick& tick) {
  for (const auto& [by, hits, misses, why] : tick.unjudged)
    line["unjudged"].push_back({{"by", by}, {"hits", hits}, {"misses", misses}, {"why", why}});
  for (const CountedTests& tests : tick.clear)
    line["clear"].push_back({{"by", tests.by}, {"misses", tests.misses}});
  for (const std::string& reason : tick.lost) line["lost"].push_back(reason);
  if (tick.is_damaged) line["lost"].push_back("a part of the original could not be read here");
}

void TickWriter::note_long_steps(const Tick& tick) {
  std::unordered_map<GameId, Vec2> before(sprites_.size());
  for (const RecordedSprite& sprite : sprites_) before.emplace(sprite.id, sprite.position);
  const auto went_far = [&](const RecordedSprite& sprite) {
    const auto known = before.find(sprite.id);
    return known != before.end() && length(sprite.position - known->second) > tick.run->max_step;
  };
  // A game that tests before it moves tests the step of the tick before.
  const bool tested_long_step = std::ranges::any_of(tick.claims, [&](const GameClaim& claim) {
    return had_long_step_ || went_far(claim.a) || went_far(claim.b);
  });
  had_long_step_ = std::ranges::any_of(tick.sprites, went_far);
  wants_next_ = had_long_step_ || tested_long_step;
}

void TickWriter::finish(const Tick* next) {
  if (!wants_next_ || next == nullptr || next->run->number != run_) return;
  // Whether the step goes on is left to the audit, so that a range is judged by the same code as the whole.
  write({.run = next->run,
         .number = next->number,
         .sprites = next->sprites,
         .camera = next->camera,
         .camera_fraction = next->camera_fraction});
}

void TickWriter::write(const Tick& tick) {
  if (tick.run->number != run_) start_run(*tick.run);
  note_long_steps(tick);
  Json line{{"tick", tick.number}};
  add_sprites(line, tick);
  add_claims(line, tick);
  add_gaps(line, tick);
  for (; tick.code && codes_written_ < tick.code->size(); ++codes_written_)
    line["test_code"].push_back(json_of(*(*tick.code)[codes_written_]));
  if (!tick.gone.empty()) line["gone"] = tick.gone;
  if (const Json camera = camera_json(tick); camera != camera_) line["camera"] = camera_ = camera;
  if (!tick.note.empty()) line["note"] = tick.note;
  out_ << compact_json(line) << '\n';

  sprites_ = tick.sprites;
  const std::unordered_set<GameId> gone(tick.gone.begin(), tick.gone.end());
  std::erase_if(sprites_, [&](const RecordedSprite& sprite) { return gone.contains(sprite.id); });
}

std::vector<Diagnostic> save_recording(const fs::path& file, TickName first, TickName last,
                                       const std::function<void(TickWriter&)>& write) {
  std::vector<Diagnostic> warnings;
  write_file(file, [&](std::ostream& out) {
    TickWriter writer(out, home_folder(file), first, last);
    write(writer);
    refuse_overwriting(file, writer.art().files_read());
    for (const std::string& path : writer.art().files_needed())
      warnings.push_back({{path}, "is not inside " + file.filename().string() + "; send it along"});
  });
  return warnings;
}

void save_ticks(const Recording& recording, std::size_t first, std::size_t last, const fs::path& file,
                Progress& progress) {
  require(first <= last && last < recording.tick_count(), "the ticks to save are in the recording");
  refuse_overwriting(file, {recording.file()});
  const TickName name = recording.name_of(first);
  std::size_t start = first - std::min(first, lead_in_ticks);
  while (recording.name_of(start).run != name.run) ++start;
  TickReader reader = recording.reader_at(start);
  save_recording(file, name, recording.name_of(last), [&](TickWriter& writer) {
    for (std::size_t index = start; index <= last; ++index) {
      progress.report(index - start, last + 1 - start);
      const Tick* tick = reader.next();
      if (tick == nullptr) throw Error(recording.file(), "changed while it was being read");
      writer.write(*tick);
    }
    if (writer.wants_next()) writer.finish(reader.next());
  });
}

}  // namespace hitlens::app
