// The window with its editor.
#pragma once

#include <cstdint>
#include <vector>

#include "backend/window.hpp"
#include "project/project_finder.hpp"
#include "ui/layout.hpp"

namespace hitlens::app {

/// The main loop: it hands input to the editor, and has the panes draw it.
class Application {
 public:
  /// A scale of 0 follows the display. Throws Error when there can be no window.
  explicit Application(const fs::path& preferences_folder, float scale = 0,
                       const ProjectChoice& project = {});

  /// Draws after input and sleeps otherwise, until the user quits.
  void run();
  /// One frame, in two halves: everything but OpenGL's drawing, then that.
  void build_frame();
  void present(Image* capture = nullptr);

  // In this order, so that the textures go before the OpenGL context does.
  Window window;
  Ui ui;
  Editor editor;

 private:
  void take_keys(const FrameInput& input);
  void need_letters(const Workspace& workspace);
  void take_requests(const FrameInput& input);

  Layout layout_;
  float styled_scale_ = 0;
  bool save_after_panes_ = false;
  std::uint64_t lettered_ = 0;  ///< What need_letters() has seen.
};

/// The program without a subcommand. Gives the exit status.
int run_window(const std::vector<fs::path>& files, const ProjectChoice& project);

}  // namespace hitlens::app
