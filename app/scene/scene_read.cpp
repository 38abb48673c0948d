#include "art/formats/formats.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "io/files.hpp"
#include "io/json_value.hpp"
#include "os/paths.hpp"
#include "scene/appearance_read.hpp"
#include "scene/migration.hpp"
#include "scene/scene_file.hpp"

namespace hitlens::app {
namespace {

std::vector<TestRule> read_tests(const JsonValue& field) {
  constexpr std::size_t most_rules = 10'000;
  const std::vector<JsonValue> items = field.items();
  if (items.size() > most_rules) field.fail("there are more than the limit of 10,000 for a scene");
  std::vector<TestRule> rules;
  for (const JsonValue& item : items) {
    JsonObject fields(item);
    TestRule rule{fields.need("a").text(), fields.need("b").text()};
    if (const auto name = fields.find("collider_a")) rule.collider_a = name->text();
    if (const auto name = fields.find("collider_b")) rule.collider_b = name->text();
    rule.unknown = fields.unknown();
    rules.push_back(std::move(rule));
  }
  return rules;
}

void name_the_unnamed(Scene& scene) {
  std::optional<Namer> namer;
  std::unordered_map<std::string_view, std::string> stems;
  std::unordered_map<std::string_view, std::string> sequence_stems;
  for (Sprite& sprite : scene.sprites) {
    if (!sprite.name.empty()) continue;
    if (!namer) namer.emplace(scene);
    const AssetRef& asset = sprite.appearance.asset;
    const auto [stem, is_new] = (asset.sequence ? sequence_stems : stems).try_emplace(asset.path);
    if (is_new) stem->second = default_name(asset);
    sprite.name = namer->unique(stem->second);
  }
}

/// Reads one scene.
class SceneReader {
 public:
  explicit SceneReader(ParseContext& context) : context_(context), appearances_(home_folder(context.file)) {}

  Scene read(Json document) {
    migrate_scene(document, context_);
    JsonObject top(JsonValue(document, context_));
    for (const char* key : {"format", "version"}) top.find(key);  // The migration has checked them.
    Scene scene;
    if (const auto field = top.find("alpha_threshold")) scene.rules.set_threshold(field->integer(1, 255));
    if (const auto field = top.find("rounding"))
      scene.rules.rounding = static_cast<Rounding>(field->choice(rounding_names()));
    const JsonValue sprites = top.need("sprites");
    scene.sprites.reserve(sprites.json().size());
    names_.reserve(sprites.json().size());
    for (const JsonValue& item : sprites.items()) scene.sprites.push_back(read_sprite(JsonObject(item)));
    name_the_unnamed(scene);

    if (const auto field = top.find("tests")) scene.tests = read_tests(*field);
    if (const auto field = top.find("expect")) {
      for (const JsonValue& item : field->items()) scene.expect.push_back(read_expectation(item));
    }
    scene.unknown = top.unknown(migrated_key_suffix);
    return scene;
  }

 private:
  Sprite read_sprite(JsonObject fields) {
    Sprite sprite;
    if (const auto field = fields.find("name")) {
      sprite.name = field->text();
      if (!sprite.name.empty() && !names_.insert(sprite.name).second) {
        field->fail("another sprite is already named " + in_quotes(sprite.name) + "; names must be unique");
      }
    }
    const JsonValue asset = fields.need("asset");
    const std::string& asset_path = appearances_.path_of(asset);
    sprite.appearance = appearances_.read(fields, sprite.unknown_in_grid);
    sprite.appearance.asset.path = asset_path;
    sprite.asset_is_absolute = os::is_absolute(asset.text());
    sprite.mask_is_absolute =
        !sprite.appearance.mask_asset.empty() && os::is_absolute(fields.need("mask_asset").text());
    if (const auto field = fields.find("x"))
      sprite.x = field->number(-limits::coordinate, limits::coordinate);
    if (const auto field = fields.find("y"))
      sprite.y = field->number(-limits::coordinate, limits::coordinate);
    if (const auto field = fields.find("move")) {
      const auto [x, y] = field->two();
      sprite.move = {x.integer(-limits::coordinate, limits::coordinate),
                     y.integer(-limits::coordinate, limits::coordinate)};
    }
    if (const auto field = fields.find("hidden")) sprite.hidden = field->boolean();
    if (const auto field = fields.find("locked")) sprite.locked = field->boolean();
    if (const auto field = fields.find("layer")) sprite.layer = field->text();
    if (const auto field = fields.find("tint")) sprite.tint = read_tint(*field);
    sprite.unknown = fields.unknown(migrated_key_suffix);
    return sprite;
  }

  ParseContext& context_;
  AppearanceReader appearances_;
  std::unordered_set<std::string> names_;
};

}  // namespace

Scene parse_scene(std::string text, ParseContext& context) {
  const ListLimit limit{"sprites", limits::sprites, "there are more than the limit of 200,000 for a scene"};
  return SceneReader(context).read(parse_json(std::move(text), context, limit));
}

Scene read_scene(ParseContext& context) {
  if (is_level_file(context.file))
    throw Error(context.file, "is a level, not a scene; name it as a sprite's asset, or use hitlens audit");
  try {
    return parse_scene(read_text(context), context);
  } catch (const OverLimit&) {
    throw;
  } catch (const Error&) {
    if (!is_art_file(context.file)) throw;
    throw Error(context.file, "is art, not a scene; hitlens inspect reads it");
  }
}

bool is_scene_file(const fs::path& file) {
  if (is_art_file(file) || is_level_file(file)) return false;
  bool json = extension_of(file) == ".json";
  // A file that cannot be read goes by its extension, and the reader that gets it says why.
  static_cast<void>(failure_of([&] {
    // An engine's file that holds no sprite is still no scene, and the art's reader says what it is.
    json = format_of(file) != Format::engine && (json || first_character(read_file(file, 8192)) == '{');
  }));
  return json;
}

}  // namespace hitlens::app
