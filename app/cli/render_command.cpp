#include <fmt/core.h>

#include "art/formats/image/codecs.hpp"
#include "art/formats/image/own_pictures.hpp"
#include "base/limits.hpp"
#include "cli/command.hpp"
#include "cli/tick_options.hpp"
#include "collision/picture.hpp"
#include "io/files.hpp"
#include "recording/report/camera_picture.hpp"
#include "scene/evaluated_scene.hpp"

namespace hitlens::app {
namespace {

struct RenderOptions {
  std::string scene;
  Output output;
  TickOptions tick;
  int zoom = 0;  ///< 0 chooses one.
  bool camera = false;
};

void write_picture(const RenderOptions& options, const Image& image, const std::vector<fs::path>& inputs,
                   const Console& console) {
  // Signed, so that the next render can tell it from art and replace it.
  const std::string png = signed_png(encode_png(image), {});
  options.output.write(console, inputs, [&](std::ostream& out) { out << png; });
}

int render_camera(const RenderOptions& options, const ProjectFinder& projects, const Console& console) {
  const fs::path file = options.scene;
  options.tick.require_recording(file);
  TickSearch search(file, projects.art_settings_in(file));
  const std::int64_t number = options.tick.tick.value();
  const Tick& tick = search.find({options.tick.run, number}, number);
  print_warnings(console, search.reader().warnings());
  const Location place = at_line(file, tick.line);
  if (!tick.camera)
    throw Error(
        {place, fmt::format("tick {} has no camera; leave out --camera to draw all its sprites", number)});
  check_image_size(file, tick.camera->w, tick.camera->h, 1, place.place + ": camera");
  AssetCache assets(projects.art_settings_in(file));
  const CameraPicture picture = draw_camera_picture(tick, assets);
  for (const Diagnostic& fault : picture.faults) print_warning(console, {place, fault.cause});
  write_picture(options, picture.image, search.reader().art_files(), console);
  return search.reader().is_whole() && picture.faults.empty() ? exit_success : exit_bad_input;
}

int render(const RenderOptions& options, const ProjectFinder& projects, const Console& console) {
  const std::string extension = extension_of(options.output.file);
  if (!extension.empty() && extension != ".png")
    throw Error(options.output.file, "render writes PNG; end the name with .png");
  if (options.camera) return render_camera(options, projects, console);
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
  write_picture(options, draw_scene(evaluated.evaluation, view, zoom), evaluated.inputs(), console);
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
  CLI::Option* zoom = parser->add_option("--zoom", options->zoom,
                                         "Picture pixels to a world pixel; by default what suits the scene");
  whole_number(zoom, 1, 64);
  CLI::Option* tick = options->tick.add_options(*parser);
  parser
      ->add_flag("--camera", options->camera,
                 "Draw just what the game's camera saw, at its size and with no marks")
      ->needs(tick)
      ->excludes(zoom);
  return {parser, [options](const Console& console, const ProjectFinder& projects) {
            return render(*options, projects, console);
          }};
}

}  // namespace hitlens::app
