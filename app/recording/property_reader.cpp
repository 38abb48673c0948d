#include "recording/property_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "art/formats/image/codecs.hpp"
#include "art/hitboxes/hitboxes.hpp"
#include "base/base64.hpp"
#include "base/shape_transform.hpp"
#include "base/text.hpp"
#include "io/shared_paths.hpp"
#include "level/formats/tile_map.hpp"
#include "recording/line_json.hpp"

namespace hitlens::app {
namespace {

std::string_view without_data_url(std::string_view text) {
  return text.starts_with("data:") ? text.substr(text.find(',') + 1) : text;
}

/// Reads an art line again, and gives the text of its value that has that hash.
std::string value_on_line(const fs::path& file, const LineCursor& at, std::size_t hash) {
  LineSource source(file, at);
  LineParser parser;
  std::optional<LineObject> object;
  // The line was sound when it was first read, so a failure means that the file has changed, as said below.
  if (const auto line = source.peek())
    static_cast<void>(failure_of([&] { object = parser.parse(line->text); }));
  if (object) {
    for (const auto field : *object) {
      if (std::string text = plain_text(field.value); std::hash<std::string_view>()(text) == hash)
        return text;
    }
  }
  throw Error({at_line(file, at.line), "this picture is no longer there; the file was written anew"});
}

std::string read_embedded_png(const fs::path& file, const LineCursor& at, std::size_t hash) {
  if (auto bytes = from_base64(without_data_url(value_on_line(file, at, hash)))) return *std::move(bytes);
  throw Error({at_line(file, at.line), "png: is not base64"});
}

constexpr auto art_key = static_cast<std::size_t>(SpriteKey::art);
constexpr auto shapes_key = static_cast<std::size_t>(SpriteKey::shapes);

/// A game may number its art instead of naming it.
std::optional<std::string> art_name_in(LineValue value) {
  if (const auto text = text_in(value)) return std::string(*text);
  if (const auto number = whole_number(value)) return std::to_string(*number);
  return std::nullopt;
}

std::string json_member(const SpriteKeyValues& keys, std::size_t key) {
  return keys.has(key) && !keys.value(key).empty()
             ? fmt::format("\"{}\":{},", sprite_key_names[key], keys.value(key))
             : "";
}

/// Whether the value of `png` starts as a PNG file does.
bool starts_as_png(std::string_view text) {
  return from_base64(without_data_url(text).substr(0, 16)).value_or("").starts_with("\x89PNG");
}

/// A picture that is read from its line when it is asked for. `png` is only used to know it again.
std::shared_ptr<const EmbeddedImage> embedded_art(const fs::path& file, const LineCursor& line,
                                                  std::string name, std::string_view png) {
  auto image = std::make_shared<EmbeddedImage>();
  image->name = std::move(name);
  // As text, the path takes a fraction of the memory, and a game may embed a picture every tick.
  image->bytes = [path = file.native(), line, hash = std::hash<std::string_view>()(png)] {
    return read_embedded_png(path, line, hash);
  };
  return image;
}

/// An absolute path would pass the user's folders on to reports, so only its file's name is kept.
std::string art_source_in(LineValue value, LineWarnings& warnings) {
  const std::optional<std::string_view> text = text_in(value);
  if (!text) warnings.add_remark("source: must be a path in quotes, not " + shown_value(value));
  std::string source(text.value_or(""));
  const bool is_absolute = starts_as_absolute_path(source);
  std::ranges::replace(source, '\\', '/');
  return is_absolute ? source.substr(source.rfind('/') + 1) : source;
}

/// Makes a sprite that has no art collide by its shapes. They get a frame of one clear pixel in their middle,
/// so that the mask is no larger than they are, however far they lie from the sprite's position.
void collide_by_shapes_alone(SpriteProperties& properties) {
  static const auto clear_pixel = std::make_shared<const EmbeddedImage>(
      EmbeddedImage{"shapes", [png = encode_png(Image(1, 1))] { return png; }});
  const Appearance given = properties.appearance;
  // With no frame to mirror them in, the flips are about the shapes' (0, 0). That keeps them within the
  // limit.
  const auto flips = ShapeTransform::scaling({given.flip_x ? -1.0 : 1.0, given.flip_y ? -1.0 : 1.0});
  for (Shape& shape : properties.shapes) shape = flips.shape(shape).value();
  const Vec2 middle = vec_of(pixel_at(centre_of(pixel_bounds(properties.shapes))));
  for (Shape& shape : properties.shapes) shape.move(Vec2{} - middle);
  properties.appearance = {.asset{.path = "(no picture)", .embedded = clear_pixel},
                           .collider = game_shapes_group,
                           .pivot{Pivot::Kind::point, given.pivot.point - middle},
                           .scale = given.scale,
                           .rotation = given.rotation,
                           .backdrop = given.backdrop,
                           .shapes = std::make_shared<const Shapes>(properties.shapes)};
}

}  // namespace

// Packed, each key is a letter for its position, its value and a newline, which no value holds.

std::string& SpriteKeyValues::give(std::size_t key) {
  given_ |= 1U << key;
  values_[key].clear();
  return values_[key];
}

void SpriteKeyValues::fill_from(std::string_view packed) {
  while (!packed.empty()) {
    const auto key = static_cast<std::size_t>(packed[0] - 'A');
    const std::size_t end = packed.find('\n');
    if (!has(key)) give(key) = packed.substr(1, end - 1);
    packed.remove_prefix(end + 1);
  }
}

void SpriteKeyValues::pack(std::string& packed) const {
  packed.clear();
  for (std::uint32_t left = given_; left != 0; left &= left - 1) {
    const int key = std::countr_zero(left);
    const std::string& text = values_[static_cast<std::size_t>(key)];
    if (text.empty()) continue;
    packed += static_cast<char>('A' + key);
    packed += text;
    packed += '\n';
  }
}

void give_key(SpriteKeyValues& keys, std::size_t key, LineValue value) {
  std::string& text = keys.give(key);
  if (key == art_key && value.is_number()) {
    text = compact_json(art_name_in(value).value_or(""));
  } else if (!value.is_null()) {
    append_json(text, value);
    if (text == "{}") text = "[]";
  }
}

PropertyReader::PropertyReader(const fs::path& file, std::shared_ptr<ArtCatalog> catalog)
    : file_(file),
      full_file_(full_path(file)),
      catalog_(std::move(catalog)),
      appearances_(home_folder(file)) {}

SpriteProperties PropertyReader::read_keys(const std::string& members, std::vector<Diagnostic>& faults) {
  context_.warnings.clear();
  const Json document = parse_json("{" + members + "}", context_);
  JsonObject fields(JsonValue(document, context_));
  SpriteProperties properties;
  std::string unknown_in_grid;
  properties.appearance = appearances_.read(fields, unknown_in_grid);
  if (const auto field = fields.find("art")) properties.art = field->text();
  if (const auto field = fields.find("name")) properties.name = field->text();
  if (const auto field = fields.find("layer")) properties.layer = field->text();
  if (const auto field = fields.find("hidden")) properties.hidden = field->boolean();
  if (const auto field = fields.find("tint")) properties.tint = read_tint(*field);
  if (const auto field = fields.find("shapes")) {
    for (const JsonValue& item : field->items()) properties.shapes.push_back(read_shape(JsonObject(item)));
  }
  faults.insert(faults.end(), context_.warnings.begin(), context_.warnings.end());
  return properties;
}

/// A key with a bad value is taken out of `keys`, and the others still count.
SpriteProperties PropertyReader::read_properties(SpriteKeyValues& keys, std::vector<Diagnostic>& faults) {
  const auto read_all = [&] {
    std::string members;
    for (std::size_t key = 0; key < sprite_key_names.size(); ++key) members += json_member(keys, key);
    return read_keys(members, faults);
  };
  // A failure here names only the first bad key, so the loop below reports each one.
  if (SpriteProperties properties; !failure_of([&] { properties = read_all(); })) return properties;
  for (std::size_t key = 0; key < sprite_key_names.size(); ++key) {
    std::vector<Diagnostic> repeated;  // The last reading gives these warnings again.
    if (!keys.has(key)) continue;
    if (const auto failure = failure_of([&] { read_keys(json_member(keys, key), repeated); })) {
      faults.push_back(*failure);
      keys.give(key);
    }
  }
  return read_all();
}

void PropertyReader::read_picture(ArtLine& art, LineValue asset, LineWarnings& warnings) {
  const auto failure = failure_of([&] {
    const auto written = text_in(asset);
    if (!written) throw Error("asset: must be text in quotes, not " + shown_value(asset));
    const Json text = std::string(*written);
    art.path = appearances_.path_of(JsonValue(text, context_, "asset"));
    if (stamp_of(art.path) == FileStamp{}) throw Error("asset: there is no file " + printable(art.path));
  });
  if (failure) warnings.add(*failure);
}

TileSheet PropertyReader::tile_sheet(const std::string& name) {
  const ArtLine* const art = catalog_->find(name, art_range_.first, art_range_.second);
  if (art == nullptr) throw Error("tile_map: no earlier line gives the art " + in_quotes(name));
  if (art->tile_map)
    throw Error(fmt::format("tile_map: the art {} is a tile map, not a picture", in_quotes(name)));
  SpriteKeyValues defaults;
  defaults.fill_from(art->defaults);
  std::vector<Diagnostic> already_told;
  AssetRef ref{.path = art->path,
               .color_key = read_properties(defaults, already_told).appearance.asset.color_key,
               .embedded = art->embedded};
  art->settings.complete(ref);
  return {std::move(ref), art->source};
}

/// A map with a fault is kept too, so that its sprites are not judged by an earlier one of that name.
void PropertyReader::read_tile_map(ArtLine& art, LineValue value, const LineCursor& at,
                                   LineWarnings& warnings) {
  auto map = std::make_shared<EmbeddedTileMap>();
  const std::string text = plain_text(value);
  ParseContext context;
  const auto failure = failure_of([&] {
    if (!value.is_object()) throw Error("tile_map: must be an object, not " + shown_value(value));
    for (const MapTile& tile : parse_tile_map(text, context, "tile_map").tiles) {
      if (tile.art && !map->sheets.contains(*tile.art)) map->sheets.emplace(*tile.art, tile_sheet(*tile.art));
    }
  });
  for (const Diagnostic& warning : context.warnings) warnings.add(warning);
  if (failure) warnings.add(*failure);
  map->read = [failure, name = art.path, file = full_file_, at, hash = std::hash<std::string_view>()(text)] {
    if (failure) throw Error(failure->within({name}));
    ParseContext already_told;
    return parse_tile_map(value_on_line(file, at, hash), already_told);
  };
  art.tile_map = std::move(map);
}

std::optional<std::string> PropertyReader::read_art(LineObject line, const LineCursor& at,
                                                    LineWarnings& warnings) {
  const auto fields = fields_of(line, sprite_key_names, warnings);
  const auto field = [&](SpriteKey key) { return fields[static_cast<std::size_t>(key)]; };
  SpriteKeyValues defaults;
  for (std::size_t key = art_key + 1; key < fields.size(); ++key) {
    const auto known = static_cast<SpriteKey>(key);
    if (fields[key] && (known < SpriteKey::asset || known > SpriteKey::source))
      give_key(defaults, key, *fields[key]);
  }
  std::optional<std::string> name =
      field(SpriteKey::art) ? art_name_in(*field(SpriteKey::art)) : std::nullopt;
  if (!name) {
    warnings.add("art: must be a name in quotes; the line is passed over");
    return std::nullopt;
  }
  ArtLine art;
  if (const auto source = field(SpriteKey::source)) art.source = art_source_in(*source, warnings);
  const auto png = field(SpriteKey::png);
  const auto tile_map = field(SpriteKey::tile_map);
  if (png || tile_map) {
    const std::string_view text = png ? text_in(*png).value_or("") : "";
    if (png && !starts_as_png(text))
      warnings.add("png: must be a PNG file in base64, not " + shown_value(*png));
    art.path = fmt::format("{}: line {}", file_.string(), at.line);
    art.embedded = embedded_art(full_file_, at, art.source.empty() ? *name : art.source, text);
    if (!png) read_tile_map(art, *tile_map, at, warnings);
  } else if (const auto asset = field(SpriteKey::asset)) {
    read_picture(art, *asset, warnings);
  } else {
    warnings.add(fmt::format(R"(the art {} needs "asset" or "png", or else "tile_map")", in_quotes(*name)));
  }
  if (art.path.empty()) return std::nullopt;
  std::vector<Diagnostic> faults;
  if (!defaults.empty()) read_properties(defaults, faults);
  for (const Diagnostic& fault : faults) warnings.add(fault);
  defaults.pack(art.defaults);
  catalog_->add(*name, at.offset, std::move(art));
  return name;
}

std::shared_ptr<const ResolvedKeys> PropertyReader::resolve(const std::string& packed) {
  const auto art_of = [&](const SpriteProperties& properties) {
    return catalog_->find(properties.art, art_range_.first, art_range_.second);
  };
  const auto known = resolved_.find(packed);
  if (known != resolved_.end() && known->second->art == art_of(known->second->properties))
    return known->second;

  auto resolved = std::make_shared<ResolvedKeys>();
  resolved->keys = packed;
  SpriteKeyValues own;
  own.fill_from(packed);
  resolved->properties = read_properties(own, resolved->faults);
  resolved->art = art_of(resolved->properties);
  if (const ArtLine* art = resolved->art) {
    if (!art->defaults.empty()) {
      std::string sound;
      own.pack(sound);
      SpriteKeyValues all;
      all.fill_from(sound);
      all.fill_from(art->defaults);
      std::vector<Diagnostic> already_told;
      resolved->properties = read_properties(all, already_told);
    }
    Appearance& appearance = resolved->properties.appearance;
    appearance.asset.path = art->path;
    appearance.asset.embedded = art->embedded;
    appearance.tile_map = art->tile_map;
    resolved->properties.source = art->source;
    art->settings.complete(appearance.asset);
    if (uses_project_threshold_ && !appearance.alpha_threshold)
      appearance.alpha_threshold = art->settings.alpha_threshold;
  } else if (!json_member(own, shapes_key).empty() && resolved->properties.art.empty()) {
    collide_by_shapes_alone(resolved->properties);
  } else if (resolved->properties.art.empty()) {
    resolved->faults.push_back({{}, R"(it has no "art" and no "shapes", and is left out)"});
  } else {
    resolved->faults.push_back({{},
                                fmt::format("no earlier line gives the art {}; it is left out",
                                            in_quotes(resolved->properties.art))});
  }
  constexpr std::size_t most_kept = 20'000;  // About 20 MiB.
  if (resolved_.size() == most_kept) resolved_.clear();
  ++made_;
  return resolved_[packed] = std::move(resolved);
}

}  // namespace hitlens::app
