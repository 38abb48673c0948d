#include "recording/tuning/tuned_hitboxes.hpp"

#include <algorithm>

#include "art/hitboxes/hitboxes.hpp"
#include "art/hitboxes/polygons.hpp"
#include "base/text.hpp"
#include "io/json_value.hpp"
#include "recording/roles/role.hpp"

namespace hitlens::app {
namespace {

/// Each shape of one sprite is held against each of the other's, in every step of every encounter.
constexpr std::size_t most_tuned_points = 1000;

Shapes read_tuned_shapes(const JsonValue& field) {
  Shapes shapes;
  std::size_t points = 0;
  for (const JsonValue& item : field.json().is_object() ? std::vector{field} : field.items()) {
    const Shape& shape = shapes.emplace_back(read_shape(JsonObject(item)));
    points += shape.points.size();
    for (const Ring& hole : shape.holes) points += hole.size();
    if (points > most_tuned_points) field.fail("a hitbox to try is limited to 1,000 points");
  }
  return shapes;
}

TunedHitbox read_tuned_hitbox(JsonObject fields) {
  // A recording may name its art by numbers.
  const auto name_in = [](const JsonValue& field) {
    return number_in(field.json()) ? compact_json(field.json()) : field.text();
  };
  TunedHitbox hitbox{name_in(fields.need("layer"))};
  if (hitbox.layer.empty()) fields.need("layer").expected("the name of a layer");
  if (const auto art = fields.find("art")) hitbox.art = name_in(*art);
  hitbox.shapes = read_tuned_shapes(fields.need("shapes"));
  static_cast<void>(fields.unknown());  // It warns of a misspelt key.
  return hitbox;
}

}  // namespace

bool TunedHitbox::fits_layer(const SpriteProperties& sprite) const {
  return names_layer(layer, sprite.layer) || names_layer(layer, sprite.kind());
}

bool TunedHitbox::fits_art(const SpriteProperties& sprite) const {
  if (!art || *art == sprite.art) return true;
  std::string path = "/" + lower_case(art->starts_with("./") ? art->substr(2) : *art);
  std::ranges::replace(path, '\\', '/');
  return ("/" + lower_case(art_file_of(sprite))).ends_with(path) || same_ignoring_case(*art, sprite.art);
}

const Shapes* tuned_shapes_of(const TunedHitboxes& hitboxes, const SpriteProperties& sprite) {
  const Shapes* best = nullptr;
  int best_rank = 0;
  for (const TunedHitbox& hitbox : hitboxes) {
    if (!hitbox.fits_art(sprite) || !hitbox.fits_layer(sprite)) continue;
    // Several pictures may come from one file, and two layers may differ only in letter case.
    const int rank = (!hitbox.art                 ? 0
                      : *hitbox.art == sprite.art ? 4
                                                  : 2) +
                     (hitbox.layer == sprite.kind() ? 1 : 0);
    if (rank < best_rank) continue;
    best = &hitbox.shapes;
    best_rank = rank;
  }
  return best;
}

std::string art_file_of(const SpriteProperties& sprite) {
  if (!sprite.source.empty()) return sprite.source;
  const AssetRef& asset = sprite.appearance.asset;
  return asset.embedded || asset.path.empty() ? sprite.art : asset.path;
}

TunedHitboxes read_tuning(const Json& document, ParseContext& context) {
  JsonObject top(JsonValue(document, context));
  top.check_format(tuning_format, 1);
  TunedHitboxes hitboxes;
  const std::vector<JsonValue> items = top.need("hitboxes").items();
  constexpr std::size_t most_hitboxes = 10'000;
  if (items.size() > most_hitboxes) top.need("hitboxes").fail("a tuning file is limited to 10,000 hitboxes");
  for (const JsonValue& item : items) hitboxes.push_back(read_tuned_hitbox(JsonObject(item)));
  return hitboxes;
}

Json json_of(const TunedHitbox& hitbox) {
  return {{"layer", hitbox.layer},
          {"art", hitbox.art ? Json(*hitbox.art) : Json()},
          {"shapes", json_of(hitbox.shapes)}};
}

}  // namespace hitlens::app
