#include "art/hitboxes/export/tile_pictures.hpp"

#include <fmt/core.h>

#include "art/formats/image/codecs.hpp"
#include "art/formats/image/own_pictures.hpp"
#include "base/text.hpp"
#include "io/files.hpp"
#include "os/paths.hpp"

namespace hitlens::app {
namespace {

bool has_pixels(const fs::path& file, const Image& image) {
  std::vector<Picture> pictures;
  return !failure_of([&] { pictures = read_image(file); }) && pictures.size() == 1 &&
         pictures[0].image == image;
}

/// Gives whether the folder is new.
bool make_picture_folder(const fs::path& folder) {
  std::error_code failed;
  const bool made = fs::create_directory(folder, failed);
  if (failed) throw Error(folder, "cannot be written: " + failed.message());
  return made;
}

}  // namespace

TilePictures::TilePictures(const fs::path& tileset, std::vector<fs::path> inputs)
    : inputs_(std::move(inputs)) {
  // Only hitlens's own pictures can be replaced, so only those inputs need comparing, which is slow.
  std::erase_if(inputs_, [](const fs::path& input) { return !is_own_picture(real_path(input)); });
  // A name that cannot be looked at is passed over for the next number.
  for (int number = 1;; ++number) {
    folder_ = os::joined(home_folder(tileset), numbered_name(tileset.stem().string() + "_frames", number));
    if (!name_is_taken(folder_) || is_folder(folder_)) break;
    in_the_way_.push_back(folder_);
  }
}

TilePictures::~TilePictures() {
  // A destructor cannot report, and what stays behind is only a hidden or an empty folder.
  std::error_code ignored;
  if (!staging_.empty()) fs::remove_all(staging_, ignored);
  if (made_folder_) fs::remove(folder_, ignored);  // This removes only an empty folder.
}

bool TilePictures::may_replace(const fs::path& file) const {
  // equivalent() fails for a file that is missing or cannot be looked at, and is_own_picture() refuses those.
  std::error_code ignored;
  const auto is_this_file = [&](const fs::path& input) { return fs::equivalent(file, input, ignored); };
  return std::ranges::none_of(inputs_, is_this_file) && is_own_picture(file);
}

void TilePictures::stage(const fs::path& name, const Image& image) {
  if (staging_.empty()) made_folder_ = make_picture_folder(folder_);
  for (int number = 1; staging_.empty(); ++number) {
    const fs::path hidden = folder_ / numbered_name(".hitlens-export", number);
    if (!name_is_taken(hidden) && make_picture_folder(hidden)) staging_ = hidden;
  }
  write_file(staging_ / name, signed_png(encode_png(image), name));
  staged_names_.push_back(name);
}

fs::path TilePictures::add(int frame, const Image& image) {
  for (int number = 1;; ++number) {
    fs::path file = folder_ / (numbered_name(std::to_string(frame), number) + ".png");
    // Such a file is used as it is. Signing it would let a later export replace what may be the user's.
    if (has_pixels(file, image)) return file;
    if (!name_is_taken(file) || may_replace(file)) {
      stage(file.filename(), image);
      return file;
    }
    in_the_way_.push_back(file);
  }
}

void TilePictures::commit(std::vector<std::string>& warnings) {
  for (const fs::path& name : staged_names_) {
    std::error_code failed;
    fs::rename(staging_ / name, folder_ / name, failed);
    if (failed) throw Error(folder_ / name, "cannot be written: " + failed.message());
  }
  if (in_the_way_.empty()) return;
  const std::string first = in_quotes(relative_name(in_the_way_[0], folder_.parent_path()));
  const std::int64_t others = std::ssize(in_the_way_) - 1;
  warnings.push_back(
      fmt::format("kept {}{}, which may be your own work; the tileset uses pictures under other names", first,
                  others > 0 ? " and " + counted(others, "other file") : ""));
}

}  // namespace hitlens::app
