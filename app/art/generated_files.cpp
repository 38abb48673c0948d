// What engines and their tools write into a project by themselves, which a walk leaves out.
#include "art/art_walk.hpp"

#include <algorithm>
#include <initializer_list>
#include <string>
#include <string_view>

#include "art/formats/formats.hpp"
#include "base/text.hpp"
#include "io/files.hpp"

namespace hitlens::app {
namespace {

bool has_entries(const fs::path& folder, std::initializer_list<const char*> names) {
  return std::ranges::all_of(names, [&](const char* name) { return is_on_disk(folder / name); });
}

bool has_file_of_type(const fs::path& folder, std::string_view extension) {
  std::error_code failed;
  for (fs::directory_iterator it(folder, failed); !failed && it != fs::directory_iterator();
       it.increment(failed)) {
    if (extension_of(it->path()) == extension) return true;
  }
  return false;
}

}  // namespace

bool is_generated_folder(const fs::path& folder) {
  const std::string name = lower_case(folder.filename().string());
  const fs::path parent = folder.parent_path();
  const auto is_one_of = [&](std::initializer_list<std::string_view> names) {
    return std::ranges::find(names, name) != names.end();
  };
  const bool unity = is_one_of({"library", "temp", "logs", "obj", "build", "builds"}) &&
                     has_entries(parent, {"Assets", "ProjectSettings"});
  const bool cocos_creator = is_one_of({"library", "temp", "build"}) &&
                             has_entries(parent, {"assets", "settings"}) &&
                             (has_entries(parent, {"project.json"}) || has_entries(parent, {"package.json"}));
  // GameMaker stores each frame once more for each of its layers, and leaves them when it deletes a sprite's
  // .yy.
  const bool gamemaker =
      name == "layers" && (has_file_of_type(parent, ".yy") || has_file_of_type(parent / ".." / "..", ".yyp"));
  return name == "node_modules" || unity || cocos_creator || gamemaker;
}

bool is_generated_image(const fs::path& file) {
  // GameMaker renders a sheet for each font and tile set, into that resource's own folder.
  const fs::path kind = file.parent_path().parent_path().filename();
  return (kind == "fonts" || kind == "tilesets") && extension_of(file) == ".png" &&
         has_file_of_type(file.parent_path(), ".yy");
}

}  // namespace hitlens::app
