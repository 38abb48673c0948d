// Saved shapes that one reading of the art has no frames for, and the reading that has.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "art/hitboxes/hitbox_reader.hpp"

namespace hitlens::app {

struct UnreadHitboxes {
  enum class Kind : std::uint8_t {
    lacking,       ///< They were saved on another reading, and this one lacks shapes because of it.
    spare,         ///< The same, but their group has shapes for this reading too.
    other_images,  ///< They are for other images of the series, which find them there.
    gone,          ///< The art no longer has their frame.
  };
  Kind kind = Kind::lacking;
  fs::path file;  ///< The hitbox file.
  std::string cause;
  std::string advice;               ///< For the command line and for a scene's text. It may be empty.
  std::optional<AssetRef> reading;  ///< The one that shows them, if it is known.

  /// With the file and the advice.
  [[nodiscard]] Diagnostic diagnostic() const;
};

/// For each group, one of each kind at most; those that are `lacking` come first. It may read the picture
/// again.
std::vector<UnreadHitboxes> unread_hitboxes(const Hitboxes& saved, const Asset& asset, const AssetRef& ref);

/// The groups that `saved` lacks and that an atlas's image has, or an image's atlas. With `only_group`, no
/// other group counts.
std::vector<UnreadHitboxes> hitboxes_of_other_art(HitboxReader& reader, const Hitboxes& saved,
                                                  const Asset& asset, const AssetRef& ref,
                                                  const std::string& only_group = "");

/// Both of the above.
std::vector<UnreadHitboxes> all_unread_hitboxes(HitboxReader& reader, const Hitboxes& saved,
                                                const Asset& asset, const AssetRef& ref);

/// The group's shapes for frames that the asset does not have.
HitboxGroup shapes_without_frames(const HitboxGroup& group, const Asset& asset);

}  // namespace hitlens::app
