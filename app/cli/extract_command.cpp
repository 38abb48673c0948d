#include "base/text.hpp"
#include "cli/tick_options.hpp"
#include "recording/tick_scene.hpp"
#include "recording/tick_writer.hpp"

namespace hitlens::app {
namespace {

struct ExtractOptions {
  std::string recording;
  TickOptions first;
  std::optional<std::int64_t> last_tick;
  Output output;
};

/// The scene is saved all the same, since that is where a missing picture can be put right.
std::vector<Diagnostic> unreadable_art_of(const Scene& scene) {
  AssetCache assets;
  std::set<Diagnostic> faults;
  for (const Sprite& sprite : scene.sprites) {
    if (const auto& error = assets.shown_by(sprite.appearance).error) faults.insert(*error);
  }
  return {faults.begin(), faults.end()};
}

/// Gives whether all that the scene was made from could be read.
bool extract_scene(const ExtractOptions& options, const ArtSettingsOf& art, TickName name,
                   const Console& console) {
  const std::string& file = options.output.file;
  if (is_recording_file(file))
    throw Error(file, "is a recording's name; add --last-tick to save one, or end a scene's in .json");
  TickSearch search(options.recording, art);
  const TestedTick tested = find_tested_tick(search, name);
  const UpdateLock lock(file);
  options.output.guard(search.reader().art_files());
  AssetCache assets(art);
  const Scene saved = save_tick_scene(scene_of_tested_tick(tested, assets), file);
  print_warnings(console, search.reader().warnings());
  print_warnings(console, warnings_about_copies(tested, options.recording));
  const std::vector<Diagnostic> unreadable = unreadable_art_of(saved);
  print_warnings(console, unreadable);
  return search.reader().is_whole() && unreadable.empty();
}

/// Gives whether the recording could be read up to the range's end.
bool extract_range(const ExtractOptions& options, const ArtSettingsOf& art, TickName first, std::int64_t last,
                   const Console& console) {
  if (last < first.number) throw Error("--last-tick must not be before --tick");
  TickSearch search(options.recording, art);
  const Tick* tick = &search.find(first, last);
  const UpdateLock lock(options.output.file);
  options.output.guard(search.reader().art_files());
  const std::vector<Diagnostic> warnings =
      save_recording(options.output.file, first, {first.run, last}, [&](TickWriter& writer) {
        for (const Tick& lead_in : search.before()) writer.write(lead_in);
        for (; tick != nullptr && tick->run->number == first.run && tick->number <= last;
             tick = search.reader().next()) {
          writer.write(*tick);
          if (tick->number == last && !writer.wants_next()) return;
        }
        writer.finish(tick);
      });
  print_warnings(console, search.reader().warnings());
  print_warnings(console, warnings);
  return search.reader().is_whole();
}

int extract_ticks(const ExtractOptions& options, const ArtSettingsOf& art, const Console& console) {
  if (!options.output.is_file())
    throw Error("extract writes a file, and art beside it; give -o a file's name");
  const TickName first{options.first.run, options.first.tick.value()};
  const bool is_whole = options.last_tick ? extract_range(options, art, first, *options.last_tick, console)
                                          : extract_scene(options, art, first, console);
  return is_whole ? exit_success : exit_bad_input;
}

}  // namespace

Command add_extract_command(CLI::App& app) {
  const auto options = std::make_shared<ExtractOptions>();
  CLI::App* parser = app.add_subcommand(
      "extract", "Save a tick of a recording as a scene, or some ticks as a smaller recording");
  parser->add_option("RECORDING", options->recording, "The recording")->type_name("")->required();
  options->first.add_options(*parser)->required();
  add_tick_option(*parser, "--last-tick", options->last_tick,
                  "Save the ticks up to this one as a recording, in place of a scene");
  options->output.add_file_options(*parser, "The file to write")->required();
  return {parser, [options](const Console& console, const ProjectFinder& projects) {
            return extract_ticks(*options, projects.art_settings_in(options->recording), console);
          }};
}

}  // namespace hitlens::app
