// What the contact sheet keeps of one asset.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "art/hitboxes/frame_data.hpp"
#include "art/hitboxes/hitbox_reader.hpp"
#include "project/project_finder.hpp"

namespace hitlens::app {

/// A small picture and some figures. It does not hold the asset, so that many thousands fit in memory.
struct SheetFigures {
  struct Group {
    std::string name;
    Color color;
    bool saved = false;          ///< It is in the hitbox file, and not only in the art.
    std::vector<Ring> outlines;  ///< On the pictured frame, in its pixels.
  };

  std::shared_ptr<const Image> thumbnail;  ///< Of the first frame with the most groups. Null for bad art.
  Point size;                              ///< Of that frame.
  ShapeBounds extent;                      ///< Of that frame and its shapes.
  std::vector<Group> groups;
  int frames = 0;
  std::optional<double> error;  ///< As AssetCard::error. Absent without hitboxes.
  std::int64_t vertices = 0;    ///< In all frames.
  int findings = 0;
  std::string first_finding;
  std::string fault;   ///< Why the art, or its hitbox file, could not be read.
  std::string unread;  ///< Why saved shapes are not shown: they are for another reading of the art.
  std::vector<std::string> other_images;  ///< Those of its series that its hitbox file has shapes for.
  /// Of the art, first, and of the hitbox files, from before the reading, so that a change during it is
  /// noticed.
  FileTrail versions;
};

/// How a sheet reads its art, which is as the commands do. Any thread may use it.
struct SheetReading {
  ProjectFinder projects;
  std::optional<int> threshold;  ///< It wins over the project's.
  HitboxesByAsset unsaved;       ///< These stand in for their files.

  [[nodiscard]] AssetRef ref_of(const std::string& path) const;
  [[nodiscard]] int threshold_of(const std::string& path) const;
  [[nodiscard]] Shared<Hitboxes> hitboxes_of(const AssetRef& ref, HitboxReader& reader) const;
};

/// Any thread may call it. A bad file gives a `fault`.
SheetFigures read_sheet_figures(const std::string& path, const SheetReading& reading, int thumbnail_side,
                                HitboxReader& reader);

/// One asset of the sheet.
struct SheetCell {
  std::string path;                     ///< As a scene would hold it.
  std::string name;                     ///< The path from the sheet's folder, fit to be shown.
  std::optional<SheetFigures> figures;  ///< Absent until it is read.
  bool selected = false;
};

}  // namespace hitlens::app
