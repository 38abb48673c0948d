#include "recording/wardrobe.hpp"

#include <fmt/core.h>

#include "art/hitboxes/shape_read.hpp"
#include "base/text.hpp"
#include "recording/embedded_art.hpp"
#include "scene/versions.hpp"

namespace hitlens::app {
namespace {

constexpr auto art_key = static_cast<std::size_t>(SpriteKey::art);

/// A game may number its art instead of naming it.
std::optional<std::string> art_name_in(LineValue value) {
  if (const auto text = text_in(value)) return std::string(*text);
  if (const auto number = whole_number(value)) return std::to_string(*number);
  return std::nullopt;
}

std::string json_member(const CostumeKeys& keys, std::size_t key) {
  return keys.has(key) && !keys.value(key).empty()
             ? fmt::format("\"{}\":{},", sprite_key_names[key], keys.value(key))
             : "";
}

}  // namespace

void give_key(CostumeKeys& keys, std::size_t key, LineValue value) {
  std::string& text = keys.give(key);
  if (key == art_key && value.is_number()) {
    text = compact_json(art_name_in(value).value_or(""));
  } else if (!value.is_null()) {
    append_json(text, value);
    if (text == "{}") text = "[]";
  }
}

Wardrobe::Wardrobe(const fs::path& file, std::shared_ptr<ArtCatalog> catalog)
    : file_(file),
      full_file_(full_path(file)),
      catalog_(std::move(catalog)),
      appearances_(home_folder(file)) {}

Costume Wardrobe::read_keys(const std::string& members, std::vector<std::string>& faults) {
  context_.warnings.clear();
  const Json document = parse_json("{" + members + "}", context_);
  JsonObject fields(JsonValue(document, context_));
  Costume costume;
  std::string unknown_in_grid;
  costume.appearance = appearances_.read(fields, newest_scene_version, unknown_in_grid);
  if (const auto field = fields.find("art")) costume.art = field->text();
  if (const auto field = fields.find("name")) costume.name = field->text();
  if (const auto field = fields.find("layer")) costume.layer = field->text();
  if (const auto field = fields.find("hidden")) costume.hidden = field->boolean();
  if (const auto field = fields.find("shapes")) {
    for (const JsonValue& item : field->items()) costume.shapes.push_back(read_shape(JsonObject(item)));
  }
  for (const std::string& warning : context_.warnings) faults.push_back(bare_cause(warning));
  return costume;
}

/// A key with a bad value is taken out of `keys`, and the others still count.
Costume Wardrobe::read_costume(CostumeKeys& keys, std::vector<std::string>& faults) {
  const auto read_all = [&] {
    std::string members;
    for (std::size_t key = 0; key < sprite_key_names.size(); ++key) members += json_member(keys, key);
    return read_keys(members, faults);
  };
  if (Costume costume; !failure_of([&] { costume = read_all(); })) return costume;
  for (std::size_t key = 0; key < sprite_key_names.size(); ++key) {
    std::vector<std::string> ignored;
    if (!keys.has(key)) continue;
    if (const auto failure = failure_of([&] { read_keys(json_member(keys, key), ignored); })) {
      faults.push_back(bare_cause(*failure));
      keys.give(key);
    }
  }
  return read_all();
}

void Wardrobe::read_picture(ArtLine& art, LineValue asset, LineWarnings& warnings) {
  const auto failure = failure_of([&] {
    const auto written = text_in(asset);
    if (!written) throw Error("asset: must be text in quotes, not " + shown_value(asset));
    const Json text = std::string(*written);
    art.path = appearances_.path_of(JsonValue(text, context_, "asset"));
    if (stamp_of(art.path) == FileStamp{}) throw Error("asset: there is no file " + printable(art.path));
  });
  if (failure) warnings.add(bare_cause(*failure));
}

std::optional<std::string> Wardrobe::read_art(LineObject line, const LineCursor& at, LineWarnings& warnings) {
  std::optional<std::string> name;
  std::optional<LineValue> asset;
  std::optional<LineValue> png;
  CostumeKeys defaults;
  for (const auto field : line) {
    const std::size_t key = key_position(field.key, sprite_key_names);
    if (key == sprite_key_names.size()) {
      warnings.add_unknown_key(line, field.key, sprite_key_names);
    } else if (key == art_key) {
      name = art_name_in(field.value);
    } else if (key > art_key && !field.value.is_null()) {
      const auto known = static_cast<SpriteKey>(key);
      if (known == SpriteKey::asset) asset = field.value;
      if (known == SpriteKey::png) png = field.value;
      if (known != SpriteKey::asset && known != SpriteKey::png) give_key(defaults, key, field.value);
    }
  }
  ArtLine art;
  if (!name) {
    warnings.add("art: must be a name in quotes; the line is passed over");
  } else if (png) {
    const std::string_view text = text_in(*png).value_or("");
    if (!starts_as_png(text)) warnings.add("png: must be a PNG file in base64, not " + shown_value(*png));
    art.path = fmt::format("{}: line {}", file_.string(), at.line);
    art.embedded = embedded_art(full_file_, at, *name, text);
  } else if (asset) {
    read_picture(art, *asset, warnings);
  } else {
    warnings.add(fmt::format(R"(the art {} needs "asset" or "png")", in_quotes(*name)));
  }
  if (!name || art.path.empty()) return std::nullopt;
  std::vector<std::string> faults;
  if (!defaults.empty()) read_costume(defaults, faults);
  for (const std::string& fault : faults) warnings.add(fault);
  defaults.pack(art.defaults);
  catalog_->add(*name, at.offset, std::move(art));
  return name;
}

std::shared_ptr<const Outfit> Wardrobe::outfit_for(const std::string& packed) {
  const auto art_of = [&](const Costume& costume) {
    return catalog_->find(costume.art, art_range_.first, art_range_.second);
  };
  const auto known = outfits_.find(packed);
  if (known != outfits_.end() && known->second->art == art_of(known->second->costume)) return known->second;

  auto outfit = std::make_shared<Outfit>();
  outfit->keys = packed;
  CostumeKeys own;
  own.fill_from(packed);
  outfit->costume = read_costume(own, outfit->faults);
  outfit->art = art_of(outfit->costume);
  if (const ArtLine* art = outfit->art) {
    if (!art->defaults.empty()) {
      std::string sound;
      own.pack(sound);
      CostumeKeys all;
      all.fill_from(sound);
      all.fill_from(art->defaults);
      std::vector<std::string> already_told;
      outfit->costume = read_costume(all, already_told);
    }
    outfit->costume.appearance.asset.path = art->path;
    outfit->costume.appearance.asset.embedded = art->embedded;
  } else if (outfit->costume.art.empty()) {
    outfit->faults.emplace_back(R"(it has no "art", and is left out)");
  } else {
    outfit->faults.push_back(
        fmt::format("no earlier line gives the art {}; it is left out", in_quotes(outfit->costume.art)));
  }
  constexpr std::size_t most_kept = 20'000;  // About 20 MiB.
  if (outfits_.size() == most_kept) outfits_.clear();
  ++made_;
  return outfits_[packed] = std::move(outfit);
}

}  // namespace hitlens::app
