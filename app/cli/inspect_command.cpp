#include <sstream>

#include "cli/command.hpp"
#include "report/inspect.hpp"

namespace hitlens::app {
namespace {

struct InspectOptions {
  std::vector<std::string> paths;
  ArtOptions art;
  Output output{.formats{{"text", ".txt"}, {"json", ".json"}}};
};

/// One file that cannot be read does not stop the rest.
int inspect(const InspectOptions& options, const Console& console) {
  const bool as_json = options.output.chosen() == 1;
  std::ostringstream text;
  std::vector<Json> entries;
  std::vector<fs::path> inputs(options.paths.begin(), options.paths.end());
  std::size_t failures = 0;
  for (const std::string& path : options.paths) {
    const AssetRef ref = options.art.ref_for(path);
    if (!options.output.file.empty()) std::ranges::copy(atlas_pages(path), std::back_inserter(inputs));
    const auto failure = failure_of([&] {
      const Asset asset = load_asset(ref);
      print_warnings(console, asset.warnings);

      if (as_json) entries.push_back(inspect_asset(path, asset, options.art.threshold));
      if (!as_json) write_inspection_text(text, path, asset, options.art.threshold);
    });
    if (failure) print_error(console, *failure);
    failures += failure ? 1 : 0;
  }
  if (failures == options.paths.size()) return exit_bad_input;

  options.output.write(console, inputs, [&](std::ostream& out) {
    out << text.str();
    if (!as_json) return;
    JsonWriter json(out);
    json.fields({{"format", "hitlens-inspect"}, {"version", 1}, {"alpha_threshold", options.art.threshold}});
    json.list("assets", entries.size(), [&](std::size_t i) { return entries[i]; });
    json.finish();
  });
  return failures > 0 ? exit_bad_input : exit_success;
}

}  // namespace

Command add_inspect_command(CLI::App& app) {
  const auto options = std::make_shared<InspectOptions>();
  CLI::App* parser = app.add_subcommand("inspect", "List each frame's size and mask figures");
  parser->add_option("ASSET", options->paths, "Images, atlases or Aseprite files")->type_name("")->required();
  options->output.add_options(*parser);
  options->art.add_options(*parser);
  return {parser, [options](const Console& console) { return inspect(*options, console); }};
}

}  // namespace hitlens::app
