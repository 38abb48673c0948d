#include "art/hitboxes/export/beside_art.hpp"

#include "art/hitboxes/hitbox_merge.hpp"
#include "base/text.hpp"
#include "io/parse_context.hpp"

namespace hitlens::app {
namespace {

Error group_is_taken(const fs::path& file, const std::string& name) {
  return {file, "already has a group " + in_quotes(name) + "; --force replaces it"};
}

/// Makes the change from `before` to `after` in the file as it is now, which another process may have
/// written.
void update_file_beside(const std::string& art, const Hitboxes& before, const Hitboxes& after, bool replace,
                        std::vector<Diagnostic>& warnings) {
  ParseContext context{hitbox_file_of(art)};
  const UpdateLock lock(context.file);
  const FileStamp version = stamp_of(context.file);
  const Hitboxes on_disk = read_hitbox_file(context);
  if (on_disk.error) throw Error(*on_disk.error);
  const MergedHitboxes merged = merge_hitboxes(before, after, on_disk);
  if (!merged.clashes.empty() && !replace) throw group_is_taken(context.file, *merged.clashes.begin());
  if (merged.hitboxes == on_disk) return;
  if (context.has_comments) {
    const std::string copy = keep_original(context.file).filename().string();
    warnings.push_back({{context.file}, "its comments are kept only in " + in_quotes(copy)});
  }
  if (!write_text_if_unchanged(context.file, version, hitbox_text(merged.hitboxes)))
    throw Error(context.file, "another program changed it meanwhile, so it was not written");
}

/// The own file if it has the group, and else the first that has.
fs::path file_with_group(const HitboxSources& sources, const std::string& own, const std::string& name) {
  if (sources.files().at(own)->groups.contains(name)) return hitbox_file_of(own);
  for (const auto& [path, file] : sources.files()) {
    if (file->groups.contains(name)) return hitbox_file_of(path);
  }
  return hitbox_file_of(own);
}

}  // namespace

void save_beside_art(const AssetShapes& shapes, bool replace, HitboxReader& reader,
                     std::vector<Diagnostic>& warnings) {
  std::vector<Diagnostic> about_reading;  // Left to the commands that use the saved shapes.
  const HitboxSources sources = reader.sources_of(shapes.ref, about_reading);
  const Shared<Hitboxes> before = sources.gathered();
  if (before->error) throw Error(*before->error);
  const std::vector<std::string> keys = hitbox_keys(*shapes.asset);
  Hitboxes after = *before;
  for (const auto& [name, group] : shapes.hitboxes.groups) {
    if (name == "pixels") {
      throw Error(hitbox_file_of(shapes.ref.path),
                  "a group cannot be called \"pixels\", which means the art's own pixels");
    }
    if (before->groups.contains(name) && !replace)
      throw group_is_taken(file_with_group(sources, shapes.ref.path, name), name);
    HitboxGroup& saved = after.groups[name];
    for (const int frame : shapes.frames)
      set_or_erase(saved, keys[frame], value_or_empty(group, keys[frame]));
  }
  for (const auto& [art, file] : sources.changed_to(after))
    update_file_beside(art, *sources.files().at(art), *file, replace, warnings);
}

}  // namespace hitlens::app
