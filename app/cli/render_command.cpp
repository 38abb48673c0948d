#include <fmt/core.h>

#include "art/formats/image/codecs.hpp"
#include "art/formats/image/own_pictures.hpp"
#include "base/limits.hpp"
#include "cli/command.hpp"
#include "cli/tick_options.hpp"
#include "collision/picture.hpp"
#include "io/files.hpp"
#include "scene/evaluated_scene.hpp"

namespace hitlens::app {
namespace {

struct RenderOptions {
  std::string scene;
  Output output;
  TickOptions tick;
  int zoom = 0;  ///< 0 chooses one.
};

int render(const RenderOptions& options, const ProjectFinder& projects, const Console& console) {
  const std::string extension = extension_of(options.output.file);
  if (!extension.empty() && extension != ".png")
    throw Error(options.output.file, "render writes PNG; end the name with .png");
  const EvaluatedScene evaluated = options.tick.evaluate_file(options.scene, projects);
  print_warnings(console, evaluated.warnings);

  const Rect view = scene_view(evaluated.evaluation);
  const double automatic = std::max(zoom_to_fit(view, 1280), std::min(zoom_to_fit(view, 8192), 1.0));
  const double zoom = options.zoom > 0 ? options.zoom : automatic;
  if (std::max(view.w, view.h) * zoom > limits::image_side) {
    throw Error(options.scene, fmt::format("at zoom {} the picture is {:.0f} x {:.0f}, over the limit of "
                                           "16384 pixels a side; lower --zoom or leave it out",
                                           zoom, view.w * zoom, view.h * zoom));
  }
  // Signed, so that the next render can tell it from art and replace it.
  const std::string png = signed_png(encode_png(draw_scene(evaluated.evaluation, view, zoom)), {});
  options.output.write(console, evaluated.inputs(), [&](std::ostream& out) { out << png; });
  return evaluated.is_whole ? exit_success : exit_bad_input;
}

}  // namespace

Command add_render_command(CLI::App& app) {
  const auto options = std::make_shared<RenderOptions>();
  CLI::App* parser = app.add_subcommand("render", "Draw a scene with its overlays as a PNG");
  parser->add_option("SCENE", options->scene, "The scene file, or a recording with --tick")
      ->type_name("")
      ->required();
  options->output.add_file_options(*parser, "The PNG to write")->required();
  whole_number(parser->add_option("--zoom", options->zoom,
                                  "Picture pixels to a world pixel; by default what suits the scene"),
               1, 64);
  options->tick.add_options(*parser);
  return {parser, [options](const Console& console, const ProjectFinder& projects) {
            return render(*options, projects, console);
          }};
}

}  // namespace hitlens::app
