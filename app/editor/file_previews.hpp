// Which files the picker lists, and what it shows of each.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "art/formats/image/image.hpp"
#include "base/progress.hpp"
#include "editor/prompts.hpp"

namespace hitlens::app {

/// The picker's filters for a request that wants art.
std::vector<FileRequest::Type> art_file_types();
/// Whether a name has one of the extensions, which spaces separate. Without any, every name has.
/// Hitbox files do not count as ".json": there may be one beside each image.
bool has_listed_type(std::string_view name, std::string_view extensions);

/// A small picture of a file's first frame, and a few words. Both are empty for a file that is not art.
struct FilePreview {
  Image picture;
  std::string words;    ///< "32 x 48, 6 frames"
  std::string failure;  ///< Why art cannot be read.
};
/// Reads the file, so it is for a job. It throws only Cancelled.
FilePreview preview_file(const fs::path& file, Progress& progress);

}  // namespace hitlens::app
