#include "cli/command.hpp"

#include <fmt/core.h>

#include "art/art_walk.hpp"
#include "art/formats/formats.hpp"
#include "art/hitboxes/defects.hpp"
#include "art/hitboxes/unread_hitboxes.hpp"
#include "art/report/asset_cards.hpp"
#include "base/text.hpp"
#include "cli/ordered_jobs.hpp"
#include "level/formats/unread_levels.hpp"
#include "level/report/level_reports.hpp"

namespace hitlens::app {
namespace {

/// What is kept of one file until all are written. Only the member for the chosen format is filled.
struct InspectedFile {
  std::string path;
  std::string text;  ///< For text and CSV.
  std::shared_ptr<Json> json;
  AssetCard card;
  std::vector<Diagnostic> warnings;
  std::optional<Diagnostic> failure;  ///< Of the art, or of only its hitbox file.
  std::vector<Diagnostic> faults;     ///< Of a level or of saved shapes, whose other parts were read.
  std::vector<fs::path> other_inputs;
  int threshold = 1;
  bool was_read = false;
  bool is_whole = true;  ///< As Asset::is_whole.
};

InspectedFile inspect_level_file(const std::string& path, const LevelFile& loaded, const RoleChoices& choices,
                                 int threshold, const std::string& format) {
  const LevelInspection inspection = inspect_levels(path, loaded, choices, threshold);
  InspectedFile file{.warnings = loaded.warnings,
                     .other_inputs = loaded.files,
                     .threshold = threshold,
                     .was_read = true,
                     .is_whole = loaded.is_whole};
  for (const auto& level : loaded.levels)
    file.faults.insert(file.faults.end(), level->faults.begin(), level->faults.end());
  if (format == "text") file.text = inspection_text(inspection);
  if (format == "csv") file.text = inspection_csv(inspection);
  if (format == "json") file.json = std::make_shared<Json>(inspection_json(inspection));
  if (format == "html") file.card = asset_card(inspection);
  return file;
}

/// Whether the shapes are those of another file that the command was given too.
bool is_inspected_too(const UnreadHitboxes& unread, const AssetRef& ref,
                      const std::vector<std::string>& paths) {
  if (!unread.reading || unread.reading->path == ref.path) return false;
  return std::ranges::count(paths, full_path(unread.reading->path), full_path) > 0;
}

/// Asking for the cells of a picture that has shapes only as a whole is a way to look at a sheet, and no
/// fault.
bool fails_inspection(const UnreadHitboxes& unread, const AssetRef& ref) {
  const bool cuts_whole =
      ref.grid && unread.reading && unread.reading->path == ref.path && !unread.reading->grid;
  return unread.kind == UnreadHitboxes::Kind::lacking && !cuts_whole;
}

/// `total` is the number of files in the run, and `paths` are those that it was given.
InspectedFile inspect_file(const fs::path& path, const ArtOptions& art, const std::string& format,
                           std::size_t total, const SharedPaths& shared,
                           const std::vector<std::string>& paths, const ProjectFinder& projects,
                           HitboxReader& reader) {
  const int threshold = art.threshold_for(path, projects);
  const AssetRef ref = art.ref_for(path.string(), projects);
  // In a folder, a Godot scene is there for its sprites.
  if (std::ranges::count(paths, path.string()) > 0 ? is_level_file(path) || unread_level_kind(path) != nullptr
                                                   : is_only_a_level(path))
    return inspect_level_file(shared(ref.path), load_levels(level_ref_of(ref, art.level.name)),
                              {art.level.solid, projects.settings_of(path).level_roles}, threshold, format);
  const auto asset = std::make_shared<const Asset>(load_asset(ref));
  ParseContext context{hitbox_file_of(ref.path)};
  const Hitboxes saved = *reader.read(ref, context.warnings);
  Inspection inspection = inspect_asset(shared(ref.path), asset, ref, saved, threshold);

  InspectedFile file;
  file.threshold = threshold;
  file.was_read = true;
  file.is_whole = asset->is_whole;
  file.failure = inspection.hitbox_fault;
  if (file.failure) inspection.hitbox_fault = shared.shortened(*file.failure);
  file.warnings = asset->warnings;
  file.warnings.insert(file.warnings.end(), context.warnings.begin(), context.warnings.end());
  std::vector<Diagnostic> about_frames;
  // One is enough to send the user to the file.
  for (const UnreadHitboxes& unread : all_unread_hitboxes(reader, saved, *asset, ref)) {
    if (unread.kind == UnreadHitboxes::Kind::other_images && total > 1) continue;
    if (is_inspected_too(unread, ref, paths)) continue;
    std::vector<Diagnostic>& messages = fails_inspection(unread, ref) ? file.faults : about_frames;
    if (messages.empty()) messages.push_back(unread.diagnostic());
  }
  file.warnings.insert(file.warnings.end(), about_frames.begin(), about_frames.end());
  for (const std::string& other : reader.other_sources(ref))
    file.other_inputs.push_back(hitbox_file_of(other));
  for (const auto& found : {defect_warnings(saved, context.file), own_defect_warnings(saved, asset)})
    file.warnings.insert(file.warnings.end(), found.begin(), found.end());
  if (format == "text") file.text = inspection_text(inspection);
  if (format == "csv") file.text = inspection_csv(inspection);
  if (format == "json") file.json = std::make_shared<Json>(inspection_json(inspection));
  if (format == "html") file.card = asset_card(inspection, GroupColors(saved), total);
  return file;
}

/// In the order of the walk, and so are the messages.
std::vector<InspectedFile> inspect_files(const ArtWalk& walk, const std::vector<std::string>& paths,
                                         const ArtOptions& art, const std::string& format,
                                         const SharedPaths& shared, const ProjectFinder& projects,
                                         const Console& console) {
  std::vector<InspectedFile> files;
  const bool shows_progress = console.err_is_terminal && walk.size() > 1;
  HitboxReader reader;
  const auto inspect = [&](const fs::path& file) {
    return inspect_file(file, art, format, walk.size(), shared, paths, projects, reader);
  };
  work_through<InspectedFile>(walk, inspect, [&](const fs::path& path, Outcome<InspectedFile>& outcome) {
    InspectedFile& file = files.emplace_back();
    if (auto* inspected = std::get_if<InspectedFile>(&outcome)) file = std::move(*inspected);
    if (const auto* failure = std::get_if<Failure>(&outcome)) file.failure = failure->diagnostic;
    file.path = path.empty() ? "A folder" : path.string();
    if (shows_progress) console.err << "\r\x1b[K";
    print_warnings(console, file.warnings);
    for (const Diagnostic& fault : file.faults) print_error(console, fault);
    if (file.failure) print_error(console, *file.failure);
    if (shows_progress && files.size() < walk.size())
      console.err << fmt::format("{} of {}", files.size(), walk.size());
    if (shows_progress) console.err.flush();
  });
  return files;
}

void write_inspected_json(std::ostream& out, const std::vector<InspectedFile>& files, int threshold) {
  JsonWriter json(out);
  json.fields({{"format", "hitlens-inspect"}, {"version", 1}, {"alpha_threshold", threshold}});
  json.open_list("assets");
  for (const InspectedFile& file : files) {
    if (!file.was_read) continue;
    if (file.threshold != threshold) (*file.json)["alpha_threshold"] = file.threshold;
    json.item(*file.json);
  }
  json.close_list();
  json.finish();
}

void write_inspected_html(std::ostream& out, std::vector<InspectedFile>& files,
                          const std::vector<std::string>& paths, int threshold, const SharedPaths& shared) {
  std::vector<AssetCard> cards;
  cards.reserve(files.size());
  for (InspectedFile& file : files)
    cards.push_back(file.was_read
                        ? std::move(file.card)
                        : faulty_card(shared(file.path), shared(file.failure.value_or(Diagnostic{}))));
  const std::string more = paths.size() > 1 ? fmt::format(" and {} more", paths.size() - 1) : "";
  write_assets_page(out, shared(paths[0]) + more, threshold, std::move(cards));
}

}  // namespace

int inspect_art(const std::vector<std::string>& paths, const ArtOptions& art, const Output& output,
                const ProjectFinder& projects, const Console& console) {
  const std::string& format = output.formats[output.chosen()].first;
  if (format != "text" && format != "json" && format != "csv" && format != "html")
    throw Error(paths[0], "a report on art is text, json, csv or html; " + format + " is for scenes");
  static_cast<void>(art.reading());  // Refuses a malformed option once, not once a file.
  const SharedPaths shared = output.paths_for(paths);
  std::vector<InspectedFile> files =
      inspect_files(ArtWalk(paths, output.guarded_file(),
                            {.sequences = art.sequence, .excluded = project_exclusions(paths, projects)}),
                    paths, art, format, shared, projects, console);
  if (std::ranges::none_of(files, &InspectedFile::was_read)) return exit_bad_input;

  std::vector<fs::path> inputs;  // The walk has guarded the art.
  for (const InspectedFile& file : files) {
    inputs.push_back(hitbox_file_of(file.path));
    inputs.insert(inputs.end(), file.other_inputs.begin(), file.other_inputs.end());
  }
  // The project file may give other art another one, which that art then states.
  const int threshold = std::ranges::find_if(files, &InspectedFile::was_read)->threshold;
  output.write(console, inputs, [&](std::ostream& out) {
    if (format == "json") write_inspected_json(out, files, threshold);
    if (format == "html") write_inspected_html(out, files, paths, threshold, shared);
    if (format == "csv") out << inspection_csv_head();
    for (const InspectedFile& file : files) out << file.text;
  });
  const bool all_sound = std::ranges::all_of(
      files, [](const InspectedFile& file) { return !file.failure && file.faults.empty() && file.is_whole; });
  return all_sound ? exit_success : exit_bad_input;
}

Command add_inspect_command(CLI::App& app) {
  struct Options {
    std::vector<std::string> paths;
    ArtOptions art;
    Output output;
  };
  const auto options = std::make_shared<Options>();
  options->output.formats = {{"text", ".txt"}, {"json", ".json"}, {"csv", ".csv"}, {"html", ".html"}};
  CLI::App* parser = app.add_subcommand(
      "inspect", "List each frame's figures and hitboxes, the frame data, or a level's layers");
  parser->add_option("PATH", options->paths, "Art files, folders of them, or levels")
      ->type_name("")
      ->required();
  options->output.add_options(*parser);
  options->art.add_options(*parser);
  options->art.level.add_options(*parser);
  return {parser, [options](const Console& console, const ProjectFinder& projects) {
            return inspect_art(options->paths, options->art, options->output, projects, console);
          }};
}

}  // namespace hitlens::app
