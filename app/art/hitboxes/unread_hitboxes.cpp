#include "art/hitboxes/unread_hitboxes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <set>
#include <utility>

#include "art/hitboxes/hitboxes.hpp"
#include "art/hitboxes/likely_grid.hpp"
#include "base/text.hpp"
#include "io/json.hpp"
#include "io/parse_context.hpp"

namespace hitlens::app {
namespace {

using UnreadKind = UnreadHitboxes::Kind;

/// The frames of one group that a reading lacks, by what they were saved on.
struct MissingFrames {
  std::vector<std::string> cells;        ///< Of a grid over this file.
  std::optional<std::string> cut_image;  ///< Another image of the sequence, whose cells have shapes.
  bool whole = false;
  int other_images = 0;
  HitboxGroup gone;
  bool has_present = false;  ///< Whether the group has shapes for any of the reading's frames.
};

/// Whether a shape for a cell ends well outside it, as those of larger cells do.
bool overflows_cells(const Hitboxes& saved, const Grid& grid) {
  const auto overflows = [&](const Shape& shape) {
    // A quarter of a cell is more than a fit strays, and less than the next larger grid adds.
    return std::ranges::any_of(shape.outline(),
                               [&](Vec2 p) { return p.x > 1.25 * grid.w || p.y > 1.25 * grid.h; });
  };
  for (const auto& group : saved.groups) {
    for (const auto& [key, shapes] : group.second) {
      if (cell_of_key(key) && std::ranges::any_of(shapes, overflows)) return true;
    }
  }
  return false;
}

class UnreadFinder {
 public:
  UnreadFinder(const Hitboxes& saved, const Asset& asset, const AssetRef& ref)
      : saved_(saved),
        asset_(asset),
        ref_(ref),
        stem_(as_json_holds_it(fs::path(ref.path).stem().string())),
        is_sequence_(ref.sequence && asset.files.size() > 1 && !series_key(ref.path).empty()),
        other_images_(is_sequence_ || ref.grid ? Names() : other_images_in(ref.path, saved)) {
    for (std::string& key : hitbox_keys(asset)) keys_.insert(std::move(key));
  }

  std::vector<UnreadHitboxes> find() {
    Hitboxes gone;
    for (const auto& [name, group] : saved_.groups) {
      MissingFrames missing = sort_out(group);
      const std::string has = "group " + in_quotes(name) + " has shapes for ";
      if (!missing.cells.empty()) add_cells(has, missing);
      if (missing.whole) add_whole(has, missing);
      if (missing.cut_image) {
        add(missing.has_present ? UnreadKind::spare : UnreadKind::lacking,
            has + "parts of " + in_quotes(*missing.cut_image) + ", which are no frames of the sequence",
            "read that image by itself, without --sequence", std::nullopt);
        found_.back().file =
            hitbox_file_of((fs::path(ref_.path).parent_path() / *missing.cut_image).string());
      }
      if (missing.other_images > 0) {
        add(UnreadKind::other_images, has + counted(missing.other_images, "other image") + " of the series",
            "read the art with --sequence", as_sequence());
      }
      if (!missing.gone.empty()) gone.groups[name] = std::move(missing.gone);
    }
    if (std::ranges::count(found_, UnreadKind::lacking, &UnreadHitboxes::kind) == 0) add_larger_cells();
    for (std::string& sentence : stale_frames(gone, asset_))
      add(UnreadKind::gone, std::move(sentence), "", std::nullopt);
    std::ranges::stable_sort(found_, {}, &UnreadHitboxes::kind);
    return std::move(found_);
  }

 private:
  using Names = std::map<std::string, std::string>;

  [[nodiscard]] MissingFrames sort_out(const HitboxGroup& group) const {
    const bool can_be_cut = ref_.grid || is_sequence_ || asset_.frames.size() == 1;
    MissingFrames missing;
    for (const auto& [key, shapes] : group) {
      const std::size_t slash = key.find('/');
      if (keys_.contains(key)) {
        missing.has_present = true;
      } else if (other_images_.contains(key)) {
        ++missing.other_images;
      } else if (can_be_cut && cell_of_key(key)) {
        missing.cells.push_back(key);
      } else if (is_sequence_ && slash != std::string::npos) {
        missing.cut_image = key.substr(0, slash);
      } else if (key == stem_ && (ref_.grid || !series_key(ref_.path).empty())) {
        missing.whole = true;
      } else {
        missing.gone[key] = shapes;
      }
    }
    return missing;
  }

  void add(UnreadKind kind, std::string cause, std::string advice, std::optional<AssetRef> reading) {
    found_.push_back(
        {kind, hitbox_file_of(ref_.path), std::move(cause), std::move(advice), std::move(reading)});
  }

  [[nodiscard]] AssetRef with_grid(std::optional<Grid> grid) const {
    AssetRef other = ref_;
    other.grid = grid;
    other.sequence = false;
    return other;
  }

  [[nodiscard]] AssetRef as_sequence() const {
    AssetRef other = with_grid({});
    other.sequence = true;
    return other;
  }

  /// Worked out once, since it reads the sheet and tries many grids.
  const std::optional<Grid>& saved_grid() {
    if (std::exchange(grid_tried_, true)) return saved_grid_;
    // The grid is only advice. Without it, the warning about the unread shapes is still given.
    static_cast<void>(failure_of([&] {
      const auto sheet =
          ref_.grid || is_sequence_ ? load_asset(with_grid({})).frames[0].image : asset_.frames[0].image;
      saved_grid_ = likely_grid(saved_, *sheet, ref_.grid);
    }));
    return saved_grid_;
  }

  void add_for_grid(UnreadKind kind, const std::string& cause) {
    const char* alone = is_sequence_ ? ", and without --sequence" : "";
    if (const std::optional<Grid> grid = saved_grid()) {
      std::string flags = fmt::format("--grid {}x{}", grid->w, grid->h);
      if (grid->margin > 0) flags += fmt::format(" --margin {}", grid->margin);
      if (grid->spacing > 0) flags += fmt::format(" --spacing {}", grid->spacing);
      add(kind, cause + fmt::format("; they fit cells of {} x {}", grid->w, grid->h),
          "read the art with " + flags + alone, with_grid(grid));
    } else {
      add(kind, cause, fmt::format("read the art with the --grid that they were made on{}", alone),
          std::nullopt);
    }
  }

  void add_cells(const std::string& has, const MissingFrames& missing) {
    const auto cells = counted(std::ssize(missing.cells), "cell");
    if (ref_.grid && asset_.frames.size() > 1) {
      // With another grid, even the keys that fit a cell mean other pixels than their shapes were made for.
      add_for_grid(UnreadKind::lacking, fmt::format("{}{} more than this grid has, such as {}", has, cells,
                                                    in_quotes(missing.cells[0])));
    } else {
      add_for_grid(missing.has_present ? UnreadKind::spare : UnreadKind::lacking,
                   has + cells + " of a grid, but the picture is read whole");
    }
  }

  void add_whole(const std::string& has, const MissingFrames& missing) {
    const UnreadKind kind = missing.has_present ? UnreadKind::spare : UnreadKind::lacking;
    if (ref_.grid) {
      add(kind, has + "the whole picture, but it is cut by a grid", "read the art without --grid",
          with_grid({}));
    } else {
      add(kind, has + "a sequence, but the file is read alone", "read the art with --sequence",
          as_sequence());
    }
  }

  /// A finer grid has a frame for every key, so only the shapes' sizes show that it is the wrong one.
  void add_larger_cells() {
    if (ref_.grid && overflows_cells(saved_, *ref_.grid) && saved_grid())
      add_for_grid(UnreadKind::lacking, "the shapes were made for larger cells than this grid's");
  }

  const Hitboxes& saved_;
  const Asset& asset_;
  const AssetRef& ref_;
  std::string stem_;
  bool is_sequence_;
  Names other_images_;
  std::set<std::string> keys_;
  bool grid_tried_ = false;
  std::optional<Grid> saved_grid_;
  std::vector<UnreadHitboxes> found_;
};

}  // namespace

Diagnostic UnreadHitboxes::diagnostic() const {
  return {{file}, advice.empty() ? cause : cause + ". To get them, " + advice};
}

std::vector<UnreadHitboxes> unread_hitboxes(const Hitboxes& saved, const Asset& asset, const AssetRef& ref) {
  if (saved.groups.empty()) return {};
  return UnreadFinder(saved, asset, ref).find();
}

std::vector<UnreadHitboxes> hitboxes_of_other_art(HitboxReader& reader, const Hitboxes& saved,
                                                  const Asset& asset, const AssetRef& ref,
                                                  const std::string& only_group) {
  std::vector<UnreadHitboxes> found;
  for (const std::string& other : reader.other_art_with_hitboxes(ref, asset)) {
    ParseContext context{hitbox_file_of(other)};
    const std::string name = in_quotes(fs::path(other).filename().string());
    const Hitboxes theirs = read_hitbox_file(context);
    for (const auto& [group, frames] : theirs.groups) {
      if (frames.empty() || saved.groups.contains(group) || (!only_group.empty() && group != only_group))
        continue;
      found.push_back(
          {UnreadKind::lacking, context.file,
           fmt::format("group {} has shapes for the frames of {}, but the same pixels are read as {}",
                       in_quotes(group), name, in_quotes(fs::path(ref.path).filename().string())),
           "name " + name + " as the art", AssetRef{.path = other, .color_key = ref.color_key}});
      break;
    }
  }
  return found;
}

std::vector<UnreadHitboxes> all_unread_hitboxes(HitboxReader& reader, const Hitboxes& saved,
                                                const Asset& asset, const AssetRef& ref) {
  std::vector<UnreadHitboxes> found = unread_hitboxes(saved, asset, ref);
  std::ranges::move(hitboxes_of_other_art(reader, saved, asset, ref), std::back_inserter(found));
  std::ranges::stable_sort(found, {}, &UnreadHitboxes::kind);
  return found;
}

HitboxGroup shapes_without_frames(const HitboxGroup& group, const Asset& asset) {
  HitboxGroup rest = group;
  for (const std::string& key : hitbox_keys(asset)) rest.erase(key);
  return rest;
}

}  // namespace hitlens::app
