#include "level/formats/ldtk_json.hpp"

#include <simdjson.h>

#include <cmath>
#include <cstring>

#include "base/limits.hpp"
#include "base/progress.hpp"

namespace hitlens::app {
namespace {

using LdtkElement = simdjson::dom::element;

/// Nothing for what is no number within the limit.
std::optional<int> ldtk_whole(LdtkElement value, double scale = 1) {
  double number = 0;
  if (value.get(number) != simdjson::SUCCESS || std::abs(number * scale) > limits::coordinate)
    return std::nullopt;
  return static_cast<int>(std::lround(number * scale));
}

LdtkTile ldtk_tile_of(LdtkElement item) {
  simdjson::dom::object fields;
  if (item.get(fields) != simdjson::SUCCESS) return {.flips = -1};
  int points = 0;
  bool is_sound = true;
  const auto whole = [&](LdtkElement value, double scale = 1) {
    const auto number = ldtk_whole(value, scale);
    is_sound = is_sound && number.has_value();
    return number.value_or(0);
  };
  const auto point = [&](LdtkElement value) {
    simdjson::dom::array both;
    if (value.get(both) != simdjson::SUCCESS || both.size() != 2) return Point{};
    ++points;
    return Point{whole(*both.begin()), whole(*++both.begin())};
  };
  LdtkTile tile;
  for (const auto [key, value] : fields) {
    if (key == "px") tile.at = point(value);
    if (key == "src") tile.source = point(value);
    if (key == "f") tile.flips = whole(value) & 3;
    if (key == "t") tile.id = whole(value);
    if (key == "a") tile.alpha = std::clamp(whole(value, 255), 0, 255);
  }
  return is_sound && points == 2 ? tile : LdtkTile{.flips = -1};
}

template <class Read>
Json packed_ldtk_list(simdjson::dom::array list, Read read) {
  std::vector<decltype(read(LdtkElement()))> items;
  items.reserve(list.size());
  for (const LdtkElement item : list) items.push_back(read(item));
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(items.data());
  return Json::binary({bytes, bytes + items.size() * sizeof(items[0])});
}

template <class Item>
std::vector<Item> unpacked_ldtk_list(const JsonValue& list) {
  if (!list.json().is_binary()) list.expected("a list");
  const Json::binary_t& bytes = list.json().get_binary();
  std::vector<Item> items(bytes.size() / sizeof(Item));
  if (!items.empty()) std::memcpy(items.data(), bytes.data(), bytes.size());
  return items;
}

/// `key` is the one that the value stands under.
Json ldtk_json_of(LdtkElement value, std::string_view key) {
  if (simdjson::dom::array list; value.get(list) == simdjson::SUCCESS) {
    stop_if_cancelled();
    if (key == "gridTiles" || key == "autoLayerTiles") return packed_ldtk_list(list, ldtk_tile_of);
    if (key == "intGridCsv")
      return packed_ldtk_list(list,
                              [](LdtkElement cell) { return std::max(ldtk_whole(cell).value_or(-1), -1); });
    Json items = Json::array();
    for (const LdtkElement item : list) items.push_back(ldtk_json_of(item, ""));
    return items;
  }
  if (simdjson::dom::object fields; value.get(fields) == simdjson::SUCCESS) {
    Json::object_t members;
    members.reserve(fields.size());
    for (const auto [name, field] : fields) members.emplace_back(name, ldtk_json_of(field, name));
    return members;
  }
  if (value.is_string()) return value.get_string().value_unsafe();
  if (value.is_bool()) return value.get_bool().value_unsafe();
  if (value.is_int64()) return value.get_int64().value_unsafe();
  return value.is_null() ? Json() : Json(value.get_double().value_unsafe());
}

}  // namespace

Json parse_ldtk(ParseContext& context) {
  std::string text = read_level_text(context);
  make_strict_json(text, context);
  simdjson::dom::parser parser;
  LdtkElement document;
  const simdjson::error_code error = parser.parse(text).get(document);
  if (error == simdjson::SUCCESS) return ldtk_json_of(document, "");
  if (error == simdjson::MEMALLOC) throw std::bad_alloc();
  parse_json(std::move(text), context);  // Only this parser says where the fault is.
  throw Error(context.file, std::string("invalid JSON: ") + simdjson::error_message(error));
}

std::vector<LdtkTile> ldtk_tiles_in(const JsonValue& list) { return unpacked_ldtk_list<LdtkTile>(list); }

std::vector<int> ldtk_values_in(const JsonValue& list) { return unpacked_ldtk_list<int>(list); }

}  // namespace hitlens::app
