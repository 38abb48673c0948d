#include "scene/appearance_read.hpp"

#include <fmt/core.h>

#include <charconv>
#include <cstdint>

#include "base/limits.hpp"
#include "base/text.hpp"

namespace hitlens::app {
namespace {

Pivot read_pivot(const JsonValue& field) {
  if (field.json().is_string())
    return {field.choice({"asset", "center"}) == 0 ? Pivot::Kind::asset : Pivot::Kind::center};
  const auto [x, y] = field.two();
  return {
      Pivot::Kind::point,
      {x.number(-limits::coordinate, limits::coordinate), y.number(-limits::coordinate, limits::coordinate)}};
}

Vec2 read_scale(const JsonValue& field) {
  const auto factor = [](const JsonValue& one) {
    const double value = one.number(-limits::level_side, limits::level_side);
    if (value == 0) one.fail("a scale cannot be 0; to take a sprite out, set \"hidden\"");
    return value;
  };
  const auto [x, y] = field.json().is_array() ? field.two() : std::pair(field, field);
  return {factor(x), factor(y)};
}

Grid read_grid(JsonObject& fields) {
  Grid grid{fields.need("w").integer(1, limits::image_side), fields.need("h").integer(1, limits::image_side)};
  if (const auto field = fields.find("margin")) grid.margin = field->integer(0, limits::image_side);
  if (const auto field = fields.find("spacing")) grid.spacing = field->integer(0, limits::image_side);
  return grid;
}

std::vector<std::string> read_layer_names(const JsonValue& field) {
  constexpr std::size_t most_names = 10'000;
  if (!field.json().is_array()) field.expected(R"(a list of names, such as ["shadow"])");
  if (field.json().size() > most_names) field.fail("there are more than the limit of 10,000 names");
  std::vector<std::string> names;
  for (const JsonValue& item : field.items()) names.push_back(item.text());
  return names;
}

}  // namespace

ColorKey read_color_key(const JsonValue& field) {
  const auto key = field.json().is_string() ? ColorKey::parse(field.text()) : std::nullopt;
  if (!key) field.expected(R"("#RRGGBB" or "corner")");
  return *key;
}

Color read_tint(const JsonValue& field) {
  std::string text = field.json().is_string() ? field.text() : "";
  if (text.size() == 7) text += "ff";
  std::uint32_t value = 0;
  const char* const end = text.data() + text.size();
  if (text.size() != 9 || text[0] != '#' || std::from_chars(text.data() + 1, end, value, 16).ptr != end)
    field.expected(R"(a colour, as "#rrggbbaa")");
  return rgb(value >> 8).with_alpha(static_cast<int>(value & 0xFFU));
}

std::string tint_text(Color tint) {
  return fmt::format("#{:02x}{:02x}{:02x}{:02x}", tint.r, tint.g, tint.b, tint.a);
}

const std::string& AppearanceReader::path_of(const JsonValue& field) {
  const auto [known, is_new] = paths_.try_emplace(field.text());
  if (trimmed(known->first).empty()) field.fail("is empty; name a file");
  if (is_new) known->second = resolve_path(known->first, folder_, field.context()).string();
  return known->second;
}

Appearance AppearanceReader::read(JsonObject& fields, std::string& unknown_in_grid) {
  Appearance appearance;
  if (const auto field = fields.find("alpha_threshold")) appearance.alpha_threshold = field->integer(1, 255);
  if (const auto field = fields.find("frame")) {
    appearance.frame =
        field->json().is_string() ? FrameRef(field->text()) : FrameRef(field->integer(0, limits::coordinate));
  }
  if (const auto field = fields.find("animation")) appearance.animation = field->text();
  if (const auto field = fields.find("color_key")) appearance.asset.color_key = read_color_key(*field);
  if (const auto field = fields.find("mask_asset")) appearance.mask_asset = path_of(*field);
  if (const auto field = fields.find("collider")) appearance.collide_by(field->text());
  if (const auto field = fields.find("pivot")) appearance.pivot = read_pivot(*field);
  if (const auto field = fields.find("flip_x")) appearance.flip_x = field->boolean();
  if (const auto field = fields.find("flip_y")) appearance.flip_y = field->boolean();
  if (const auto field = fields.find("scale")) appearance.scale = read_scale(*field);
  if (const auto field = fields.find("rotation")) appearance.rotation = field->number(-1e15, 1e15);
  if (const auto field = fields.find("backdrop")) appearance.backdrop = field->boolean();
  if (const auto field = fields.find("grid")) {
    JsonObject grid(*field);
    appearance.asset.grid = read_grid(grid);
    unknown_in_grid = grid.unknown();
  }
  AssetRef& asset = appearance.asset;
  if (const auto field = fields.find("show_layers")) asset.layers.show = read_layer_names(*field);
  if (const auto field = fields.find("hide_layers")) asset.layers.hide = read_layer_names(*field);
  if (const auto field = fields.find("sequence")) asset.sequence = field->boolean();
  if (const auto field = fields.find("level")) appearance.level = field->text();
  if (const auto field = fields.find("solid")) appearance.solid = read_layer_names(*field);
  return appearance;
}

}  // namespace hitlens::app
