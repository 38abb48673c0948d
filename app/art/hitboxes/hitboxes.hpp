// Named groups of shapes for each frame of an asset, and the files that hold them.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "art/asset.hpp"
#include "art/hitboxes/shape.hpp"
#include "base/shape.hpp"
#include "base/shared.hpp"
#include "io/json_value.hpp"

namespace hitlens::app {

/// The name that each frame's hitboxes go by. It is the frame's own name, unless an earlier frame has taken
/// that: then "_" and the frame's index are added, so two frames called "idle" are "idle" and "idle_1".
std::vector<std::string> hitbox_keys(const Asset& asset);
/// One of those keys, in constant time after the first call for an asset. Any thread may call it, and the
/// reference lasts as long as the asset.
const std::string& hitbox_key(const std::shared_ptr<const Asset>& asset, int frame);

/// Shapes by their frame's key, which unlike an index survives repacking an atlas.
using HitboxGroup = std::map<std::string, Shapes>;

/// All the hitboxes of one asset, in groups such as "hit" and "hurt": the content of a hitbox file.
struct Hitboxes {
  std::map<std::string, HitboxGroup> groups;
  /// The groups' own colours as they are written, normally "#RRGGBB". See GroupColors.
  std::map<std::string, std::string> colors;
  std::string unknown;              ///< Top-level keys that this version does not know, as JSON text.
  std::optional<Diagnostic> error;  ///< Why the file could not be read. It is then never written.

  /// Empty when there is no such group, or it has nothing for the frame with that key.
  [[nodiscard]] Shapes of(const std::string& group, const std::string& frame) const;
  /// Throws an Error about `file` that suggests the nearest name.
  [[nodiscard]] const HitboxGroup& group(const std::string& name, const fs::path& file) const;
  friend bool operator==(const Hitboxes&, const Hitboxes&) = default;
};

/// Hitboxes by the path of their asset.
using HitboxesByAsset = std::map<std::string, Shared<Hitboxes>>;

/// A sentence about the first frame that a group names and the asset does not have, if there is one.
/// It reads every frame, so ask once for each asset and group.
std::optional<std::string> stale_frames(const std::string& name, const HitboxGroup& group,
                                        const Asset& asset);
/// Those sentences for all the groups. It reads the frames once, however many groups there are.
std::vector<std::string> stale_frames(const Hitboxes& hitboxes, const Asset& asset);

/// Empty when there is no such file; a fault goes into `error`.
Hitboxes read_hitbox_file(ParseContext& context);
Hitboxes read_hitboxes(const Json& document, ParseContext& context);
std::string hitbox_text(const Hitboxes& hitboxes);
Json json_of(const Ring& ring);
Json json_of(const Shape& shape);
Json json_of(const Shapes& shapes);

/// The shapes that a file has for this asset: a hitbox file, a Tiled tileset, PhysicsEditor's Matter JSON,
/// or art with Aseprite slices. Throws Error when it has none.
Hitboxes read_shapes_for(ParseContext& context, const Asset& asset);
/// The same, with a warning for shapes whose frame the asset lacks. Throws Error when it lacks them all.
Hitboxes import_hitboxes(ParseContext& context, const Asset& asset);
Error no_shapes_for(const Asset& asset, const fs::path& file);

/// One shape as a hitbox file writes it. Throws Error.
Shape read_shape(JsonObject fields);

/// Whether the text is UTF-8, and has none of the characters that XML forbids even as an escape.
bool xml_can_hold(const std::string& text);

}  // namespace hitlens::app
