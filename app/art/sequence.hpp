// Numbered images, such as walk_01.png and walk_02.png, as one animation.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "art/asset.hpp"

namespace hitlens::app {

class ArtSource;

/// What the paths of numbered images have in common: "art/walk_.png" for "art/walk_01.png". Nothing for a
/// name that has no number.
std::optional<std::string> series_of(const std::string& path);

/// The names of the files in an image's folder that differ from its own only in their last number, in the
/// order of those numbers. Null when the file is not an image with a number in its name.
std::shared_ptr<const std::vector<std::string>> sequence_of(const fs::path& image);
/// The same, but null for a file that is alone, or that cannot be read; loading it gives the error.
std::shared_ptr<const std::vector<std::string>> sequence_around(const fs::path& file);

/// The sequence that the source's file is in, without a colour key. Nothing when it has no other member.
std::optional<Asset> read_sequence(ArtSource& source);

}  // namespace hitlens::app
