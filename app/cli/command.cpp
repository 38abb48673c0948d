#include "cli/command.hpp"

#include <fmt/format.h>

#include "art/formats/formats.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "cli/layer_flags.hpp"
#include "io/files.hpp"
#include "project/project_files.hpp"
#include "recording/tick_reader.hpp"

namespace hitlens::app {

CLI::Option* whole_number(CLI::Option* option, int lowest, int highest) {
  return option->check(CLI::Range(lowest, highest))->transform([](std::string text) {
    return text.erase(0, std::min(text.find_first_not_of('0'), std::max<std::size_t>(text.size(), 1) - 1));
  });
}

std::optional<double> pixels_given(const std::string& flag, const std::optional<std::string>& text) {
  if (!text) return std::nullopt;
  const std::optional<double> pixels = parse_number(*text);
  if (pixels.value_or(-1) < 0)
    throw Error(flag + " must be a number of pixels, 0 or more, not " + in_quotes(*text));
  return pixels;
}

void add_names_option(CLI::App& parser, const char* flag, std::vector<std::string>& chosen, const char* help,
                      const char* type, const std::vector<std::string>& choices) {
  parser.add_option(flag, chosen, help)
      ->type_name(type)
      ->delimiter(',')
      ->allow_extra_args(false)
      ->transform(CLI::IsMember(choices, CLI::ignore_case,
                                [](const std::string& name) { return std::string(trimmed(name)); }));
}

void LevelOptions::add_options(CLI::App& parser) {
  parser.add_option("--level", name, "Only this level of an LDtk project")->type_name("NAME");
  add_layer_list(parser, "--solid", solid,
                 "What is solid in a level: layers, or LAYER=VALUE; by default guessed");
}

void ArtOptions::add_options(CLI::App& parser) {
  whole_number(parser.add_option("--threshold", threshold, "The lowest alpha that is solid; by default 1"), 1,
               255);
  parser.add_option("--color-key", color_key, "A colour to make transparent: #RRGGBB, or corner")
      ->type_name("KEY");
  CLI::Option* cells =
      parser.add_option("--grid", grid, "Cut the image into cells of this size")->type_name("WxH");
  whole_number(parser.add_option("--margin", margin, "Pixels before the grid's first cell"), 0,
               limits::image_side)
      ->needs(cells);
  whole_number(parser.add_option("--spacing", spacing, "Pixels between the grid's cells"), 0,
               limits::image_side)
      ->needs(cells);
  add_layer_flags(parser, layers);
  parser.add_flag("--sequence", sequence, "Read numbered images, such as walk_01.png, as one animation");
}

AssetRef ArtOptions::ref_for(const std::string& path, const ProjectFinder& projects) const {
  refuse_recording(path);
  if ((!level.name.empty() || !level.solid.empty()) && !level_kind_of(path))
    throw Error(path, "--level and --solid are for levels, and this is none");
  AssetRef ref = reading();
  ref.path = path;
  projects.settings_of(path).complete(ref);
  return ref;
}

int ArtOptions::threshold_for(const fs::path& path, const ProjectFinder& projects) const {
  return projects.settings_of(path).threshold_unless(threshold);
}

AssetRef ArtOptions::reading() const {
  AssetRef ref{"", std::nullopt, ColorKey::parse(color_key), layers, sequence};
  if (!color_key.empty() && !ref.color_key)
    throw Error("--color-key must be #RRGGBB or corner, not " + in_quotes(color_key));
  if (grid.empty()) return ref;
  const auto size = parse_size(grid);
  if (!size)
    throw Error("--grid must be like 16x24, with sides within the limit of 16384, not " + in_quotes(grid));
  ref.grid = Grid{size->x, size->y, margin, spacing};
  return ref;
}

std::function<bool(const fs::path&)> project_exclusions(const std::vector<std::string>& named,
                                                        const ProjectFinder& projects) {
  const Exclusions exclusions({named}, projects);
  // Whoever asks to see art that the audits leave out must get it.
  if (std::ranges::any_of(named, [&](const std::string& path) { return exclusions.covers(path); }))
    return nullptr;
  return [exclusions](const fs::path& path) { return exclusions.covers(path); };
}

void print_warning(const Console& console, const Diagnostic& warning) {
  console.err << "hitlens: warning: " << printable(warning) << "\n";
}

void print_warnings(const Console& console, const std::vector<Diagnostic>& warnings) {
  for (const Diagnostic& warning : warnings) print_warning(console, warning);
}

void print_error(const Console& console, const Diagnostic& error) {
  console.err << "hitlens: " << printable(error) << "\n";
}

}  // namespace hitlens::app
