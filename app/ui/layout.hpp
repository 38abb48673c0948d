// The panes that fill the window, and their sizes.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "ui/ui.hpp"

namespace hitlens::app {

/// Sizes come from the shipped imgui.ini, which is never written, and then from the user's own.
class Layout {
 public:
  /// Needs a Dear ImGui context. With an empty folder nothing is kept.
  explicit Layout(const fs::path& preferences_folder);
  Layout(const Layout&) = delete;
  Layout& operator=(const Layout&) = delete;

  void draw(Workspace& workspace, Ui& ui);
  void reset();

 private:
  /// The column of panes at one side.
  void draw_side(Workspace& workspace, Ui& ui, const std::vector<Pane>& panes, Area area, const char* share);
  void load(const fs::path& file);
  void save() const;
  /// A bar that adds the mouse's movement, times `per_pixel`, to the size `name`.
  void splitter(Ui& ui, const char* name, Area area, float per_pixel, float lowest, float highest);

  fs::path user_file_;
  std::map<std::string, float> sizes_;  ///< In interface units, or in percent for a share.
};

}  // namespace hitlens::app
