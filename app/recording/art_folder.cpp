#include "recording/art_folder.hpp"

#include <fmt/core.h>

#include "art/asset.hpp"
#include "base/text.hpp"
#include "io/files.hpp"
#include "os/paths.hpp"

namespace hitlens::app {
namespace {

/// Only what every file system takes, and none reads as a path or tells apart by case.
std::string plain_file_word(const std::string& text, const char* when_empty) {
  constexpr std::size_t longest = 40;
  std::string word;
  for (const char c : lower_case(text)) {
    if ((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9')) {
      word += c;
    } else if (!word.empty() && word.back() != '_') {
      word += '_';
    }
    if (word.size() == longest) break;
  }
  if (word.ends_with('_')) word.pop_back();
  return word.empty() ? when_empty : word;
}

/// A link counts as something there, wherever it points.
fs::file_type type_in_place(const fs::path& path) {
  std::error_code failed;
  const fs::file_type type = fs::symlink_status(path, failed).type();
  if (type == fs::file_type::none) throw Error(path, "cannot be written: " + failed.message());
  return type;
}

bool is_free_or_holds(const fs::path& file, const std::string& bytes) {
  const fs::file_type type = type_in_place(file);
  return type == fs::file_type::not_found ||
         (type == fs::file_type::regular && read_file(file, bytes.size() + 1) == bytes);
}

}  // namespace

ArtFolder::~ArtFolder() {
  std::error_code ignored;
  for (; !made_.empty(); made_.pop_back()) fs::remove(made_.back(), ignored);
}

const fs::path& ArtFolder::folder() {
  if (!folder_.empty()) return folder_;
  std::error_code failed;
  if (fs::is_other(scene_file_, failed))
    throw Error(scene_file_, "is not a regular file, so the scene's art cannot be written beside it");
  const std::string name =
      os::joined(home_folder(scene_file_), real_path(scene_file_).stem()).string() + "_art";
  for (int number = 1; folder_.empty(); ++number) {
    const fs::path path = number == 1 ? name : fmt::format("{}_{}", name, number);
    const fs::file_type type = type_in_place(path);
    if (type == fs::file_type::not_found) {
      if (fs::create_directory(path, failed)) made_.push_back(path);
      if (failed) throw Error(scene_file_, "cannot be written: " + failed.message());
    }
    if (type == fs::file_type::not_found || type == fs::file_type::directory) folder_ = path;
  }
  return folder_;
}

void ArtFolder::write_if_absent(const fs::path& file, const std::string& bytes) {
  if (type_in_place(file) != fs::file_type::not_found) return;
  write_file(file, bytes);
  made_.push_back(file);
}

fs::path ArtFolder::add(const std::string& name, const std::string& extension, const std::string& bytes,
                        const HitboxText& hitbox_text) {
  const std::string stem = plain_file_word(name, "art");
  while (true) {
    // Even the first has a number, since Windows keeps names such as "con.png" for devices.
    fs::path file = os::joined(
        folder(), fmt::format("{}-{}.{}", stem, ++last_number_[stem], plain_file_word(extension, "png")));
    if (!is_free_or_holds(file, bytes)) continue;
    const std::string hitboxes = hitbox_text(file);
    const fs::path hitbox_file = hitbox_file_of(file.string());
    if (!hitboxes.empty() && !is_free_or_holds(hitbox_file, hitboxes)) continue;
    write_if_absent(file, bytes);
    if (!hitboxes.empty()) write_if_absent(hitbox_file, hitboxes);
    return file;
  }
}

}  // namespace hitlens::app
