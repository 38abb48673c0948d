#include <fmt/core.h>

#include <atomic>
#include <numeric>
#include <set>

#include "art/art_walk.hpp"
#include "art/formats/formats.hpp"
#include "art/formats/image/own_pictures.hpp"
#include "art/formats/tiled/tileset.hpp"
#include "art/hitboxes/defects.hpp"
#include "art/hitboxes/export/beside_art.hpp"
#include "art/hitboxes/fit_frames.hpp"
#include "art/hitboxes/hitboxes.hpp"
#include "art/hitboxes/unread_hitboxes.hpp"
#include "base/text.hpp"
#include "cli/command.hpp"
#include "cli/shape_queue.hpp"

namespace hitlens::app {
namespace {

struct ShapesOptions {
  std::vector<std::string> paths;
  ArtOptions art;
  Output output;
  FitOptions fit;
  std::string kind = "polygons";
  std::string frame;
  std::string animation;
  std::string combine;
  std::string hitboxes;
  std::string group;
  double pixels_per_metre = 32;
  double scale = 1;
  bool y_up = false;
  bool saved = false;

  [[nodiscard]] bool fits() const { return hitboxes.empty() && !saved; }
  /// Whether the shapes go into each asset's hitbox file, and not into one export.
  [[nodiscard]] bool beside_art() const { return output.format == "hitboxes"; }
  [[nodiscard]] bool to_tiled() const { return output.formats[output.chosen()].first == "tiled"; }
};

std::vector<int> chosen_frames(const ShapesOptions& options, const Asset& asset) {
  if (!options.frame.empty()) {
    // By key first, which is the only name that reaches the second of two frames called the same.
    const std::vector<std::string> keys = hitbox_keys(asset);
    const auto found = std::ranges::find(keys, options.frame);
    return {found != keys.end() ? static_cast<int>(found - keys.begin()) : asset.frame_index(options.frame)};
  }
  std::vector<int> frames(asset.frames.size());
  std::iota(frames.begin(), frames.end(), 0);
  if (options.animation.empty()) return frames;
  const std::set<int> played(asset.animation(options.animation).frames.begin(),
                             asset.animation(options.animation).frames.end());
  return {played.begin(), played.end()};
}

void refuse_misuse(const ShapesOptions& options) {
  if (!std::isfinite(options.fit.tolerance) || !std::isfinite(options.pixels_per_metre))
    throw Error("--tolerance and --pixels-per-metre must be numbers");
  if (!std::isfinite(options.scale)) throw Error("--scale must be a number");
  static_cast<void>(options.art.reading());  // Refuses a malformed option once, not once a file.
  if (options.scale != 1 && (options.beside_art() || options.to_tiled()))
    throw Error("--scale does not go with --to hitboxes or tiled, whose shapes lie on the art's own pixels");
  if (!options.beside_art()) return;
  if (!options.output.file.empty()) throw Error("--to hitboxes writes beside each asset, so it takes no -o");
  if (options.saved) throw Error("--to hitboxes does not go with --saved, which reads the same files");
  if (options.fits() && options.group.empty()) throw Error("--to hitboxes needs --group NAME, such as hurt");
  if (options.group == "pixels")
    throw Error("--group cannot be \"pixels\", which means the art's own pixels");
}

/// The deepest folder that holds, or is, each of the paths.
fs::path common_folder(const std::vector<std::string>& paths) {
  std::optional<fs::path> common;
  for (const std::string& path : paths) {
    // Adding a slash and taking the parent gives a folder itself, with or without a slash of its own.
    const fs::path folder = (is_folder(path) ? full_path(path) / "" : full_path(path)).parent_path();
    if (!common) common = folder;
    const auto holds_folder = [&] {
      return std::mismatch(common->begin(), common->end(), folder.begin(), folder.end()).first ==
             common->end();
    };
    while (!holds_folder() && common->has_relative_path()) common = common->parent_path();
  }
  return common.value_or(fs::path());
}

/// One run of the command.
class ShapesRun {
 public:
  ShapesRun(const ShapesOptions& options, const ProjectFinder& projects, const Console& console)
      : options_(options), projects_(projects), console_(console) {
    several_ = options.paths.size() > 1 || is_folder(options.paths[0]);
    root_ = common_folder(options.paths);
    job_ = {.title = (several_ ? root_.filename() : fs::path(options.paths[0]).stem()).string(),
            .scale = options.scale,
            .pixels_per_metre = options.pixels_per_metre,
            .y_up = options.y_up,
            .file = options.output.file == "-" ? "" : options.output.file};
  }

  int run() {
    const std::vector<fs::path> files = several_ ? list_files() : std::vector<fs::path>{options_.paths[0]};
    for (const fs::path& file : files) listed_.insert(full_path(file));
    refuse_project_mistakes(files);
    ShapeQueue queue(files, [this, job = job_](const fs::path& file) { return shape_file(file, job); });
    // Before the output is opened, so that a run in which every file is bad leaves it alone.
    AssetShapes* const first = queue.next();
    if (first == nullptr) {
      queue.print_messages(console_);
      if (queue.failures() == 0) throw Error(options_.paths[0], "has no shapes to export");
      return exit_bad_input;
    }
    if (options_.beside_art()) {
      int saved = 1;
      while (queue.next() != nullptr) ++saved;
      console_.out << "Saved the hitboxes of " << counted(saved, "asset") << "\n";
    } else {
      write(files, first, queue);
    }
    queue.print_messages(console_);
    mention_saved_shapes(queue.with_saved_shapes());
    return unreadable_folders_ + queue.failures() > 0 || lacks_frames_ ? exit_bad_input : exit_success;
  }

 private:
  /// Shapes that are fitted by the wrong settings must not be saved.
  void refuse_project_mistakes(const std::vector<fs::path>& files) const {
    for (const fs::path& file : files) {
      const Project* project = projects_.above(file);
      if (project != nullptr && !project->mistakes.empty()) throw Error(project->mistakes[0]);
    }
  }

  /// Each file once, however many of the paths lead to it.
  std::vector<fs::path> list_files() {
    std::vector<fs::path> files;
    std::set<fs::path> seen;
    WalkOptions walk{.sequences = options_.art.sequence,
                     .excluded = project_exclusions(options_.paths, projects_)};
    if (options_.to_tiled() && is_exported_tileset(job_.file)) walk.unseen = real_path(job_.file);
    ArtWalk(options_.paths, options_.output.guarded_file(), walk)
        .for_each(
            [&](const fs::path& file) {
              if (!is_picture_of_output(file) && seen.insert(full_path(file)).second) files.push_back(file);
            },
            [&](const Diagnostic& error) {
              print_error(console_, error);
              ++unreadable_folders_;
            });
    return files;
  }

  /// A tileset that is exported into its own art's folder must not take in its pictures the next time.
  [[nodiscard]] bool is_picture_of_output(const fs::path& file) const {
    return options_.to_tiled() && !job_.file.empty() &&
           file.parent_path().filename() == job_.file.stem().string() + "_frames" && is_own_picture(file) &&
           std::ranges::find(options_.paths, file.string()) == options_.paths.end();
  }

  /// Runs on any thread.
  [[nodiscard]] ShapedFile shape_file(const fs::path& file, const ShapeExport& job) const {
    ShapedFile result;
    if (is_only_a_level(file))
      throw Error(file, "is a level, whose outlines are an export of their own; give it alone");
    AssetShapes shapes{.ref = options_.art.ref_for(file.string(), projects_)};
    shapes.threshold = options_.art.threshold_for(file, projects_);
    shapes.asset = std::make_shared<Asset>(load_asset(shapes.ref));
    shapes.frames = chosen_frames(options_, *shapes.asset);
    if (several_) shapes.name = printable(relative_name(full_path(file), root_));
    result.warnings = shapes.asset->warnings;
    if (!shapes.asset->is_whole) lacks_frames_ = true;
    if (options_.fits()) {
      fit(shapes);
      result.ignored_saved_shapes = !options_.beside_art() && has_hitbox_file(shapes.ref);
    } else if (!take_existing(shapes, result.warnings)) {
      return result;
    }
    if (options_.beside_art()) {
      save_beside_art(shapes, options_.output.force, reader_, result.warnings);
    } else {
      shape_formats()[options_.output.chosen()].prepare(shapes, job);
    }
    result.shapes = std::move(shapes);
    return result;
  }

  [[nodiscard]] bool has_hitbox_file(const AssetRef& ref) const {
    return stamp_of(hitbox_file_of(ref.path)) != FileStamp{} || !reader_.other_sources(ref).empty();
  }

  void fit(AssetShapes& shapes) const {
    FitOptions how = options_.fit;
    how.kind = static_cast<FitKind>(std::ranges::find(fit_names(), options_.kind) - fit_names().begin());
    const Combine combine = options_.combine.empty()      ? Combine::each
                            : options_.combine == "union" ? Combine::union_of
                                                          : Combine::intersection_of;
    shapes.hitboxes.groups[options_.group.empty() ? "body" : options_.group] =
        fit_frames(*shapes.asset, shapes.frames, shapes.threshold, how, combine, shapes.warnings);
  }

  /// Gives false, with a warning, for one of several assets that has not saved the shapes asked for: not all
  /// the art in a folder collides.
  bool take_existing(AssetShapes& shapes, std::vector<Diagnostic>& warnings) const {
    const bool may_lack = several_ && options_.saved;
    ParseContext context{options_.saved ? hitbox_file_of(shapes.ref.path) : fs::path(options_.hitboxes)};
    if (options_.saved) {
      shapes.hitboxes = *reader_.read(shapes.ref, context.warnings);
      if (shapes.hitboxes.error) throw Error(*shapes.hitboxes.error);
      refuse_hitboxes_of_other_art(shapes);
      if (!has_hitbox_file(shapes.ref)) {
        if (!may_lack) throw Error(context.file, "does not exist, so the art has no saved shapes");
        warnings.push_back({{shapes.ref.path}, "has no hitbox file, so it is left out"});
        return false;
      }
      if (shapes.hitboxes.groups.empty()) throw no_shapes_for(*shapes.asset, context.file);
    } else {
      shapes.hitboxes = read_shapes_for(context, *shapes.asset);
    }
    warnings.insert(warnings.end(), context.warnings.begin(), context.warnings.end());
    const auto failure = failure_of([&] {
      if (options_.group.empty()) return;
      shapes.hitboxes.groups = {{options_.group, shapes.hitboxes.group(options_.group, context.file)}};
    });
    if (failure && !may_lack) throw Error(*failure);
    if (!failure) check_frames(shapes, context.file, warnings);
    const auto found = failure ? std::vector{*failure} : defect_warnings(shapes.hitboxes, context.file);
    warnings.insert(warnings.end(), found.begin(), found.end());
    return !failure;
  }

  /// Such as those of an atlas's image, which a folder's walk passes over for the atlas.
  void refuse_hitboxes_of_other_art(const AssetShapes& shapes) const {
    for (const UnreadHitboxes& unread :
         hitboxes_of_other_art(reader_, shapes.hitboxes, *shapes.asset, shapes.ref, options_.group)) {
      if (unread.reading && !listed_.contains(full_path(unread.reading->path)))
        throw Error(unread.diagnostic());
    }
  }

  /// Throws when shapes would be missing from the export because the art is read another way, and when none
  /// of them has a frame.
  void check_frames(const AssetShapes& shapes, const fs::path& file,
                    std::vector<Diagnostic>& warnings) const {
    using Kind = UnreadHitboxes::Kind;
    const std::vector<std::string> keys = hitbox_keys(*shapes.asset);
    const std::set<std::string_view> frames(keys.begin(), keys.end());
    const bool any_fits = std::ranges::any_of(shapes.hitboxes.groups, [&](const auto& group) {
      return std::ranges::any_of(group.second,
                                 [&](const auto& entry) { return frames.contains(entry.first); });
    });
    for (UnreadHitboxes& unread : unread_hitboxes(shapes.hitboxes, *shapes.asset, shapes.ref)) {
      if (unread.kind == Kind::other_images && several_ && options_.saved) continue;  // They are read too.
      if (!options_.saved) unread.file = file;
      if (unread.kind == Kind::lacking || !any_fits) throw Error(unread.diagnostic());
      warnings.push_back(unread.diagnostic());
    }
  }

  void write(const std::vector<fs::path>& files, AssetShapes* first, ShapeQueue& queue) {
    job_.threshold = first->threshold;
    job_.inputs = first->asset->files;
    job_.inputs.insert(job_.inputs.end(), files.begin(), files.end());
    std::vector<fs::path> inputs = job_.inputs;
    inputs.emplace_back(options_.hitboxes);
    for (const fs::path& file : files) {
      inputs.push_back(hitbox_file_of(file.string()));
      for (const std::string& other : reader_.other_sources(options_.art.ref_for(file.string(), projects_)))
        inputs.push_back(hitbox_file_of(other));
    }
    job_.next_asset = [first, &queue]() mutable {
      return first != nullptr ? std::exchange(first, nullptr) : queue.next();
    };
    options_.output.write(console_, inputs, [&](std::ostream& out) {
      shape_formats()[options_.output.chosen()].write(out, job_);
    });
    for (const std::string& warning : job_.warnings) print_warning(console_, {{options_.paths[0]}, warning});
  }

  void mention_saved_shapes(const std::vector<std::string>& paths) const {
    if (paths.empty()) return;
    const std::string others =
        paths.size() > 1 ? ", as have " + counted(std::ssize(paths) - 1, "other asset") : "";
    const fs::path own = hitbox_file_of(paths[0]);
    const bool is_all = !several_ && reader_.other_sources(options_.art.ref_for(paths[0], projects_)).empty();
    const std::string or_file = is_all ? " or --hitboxes " + own.string() : "";
    print_warning(console_, {{paths[0]},
                             fmt::format("has a hitbox file{}, but these shapes are newly fitted; to export "
                                         "the saved ones, use --saved{}",
                                         others, or_file)});
  }

  const ShapesOptions& options_;
  const ProjectFinder& projects_;
  const Console& console_;
  bool several_ = false;  ///< Also for a folder of one file, so that its names do not change with a second.
  fs::path root_;         ///< Where the assets' names start.
  ShapeExport job_;
  std::set<fs::path> listed_;  ///< The full paths of the run's files.
  mutable HitboxReader reader_;
  mutable std::atomic<bool> lacks_frames_ = false;  ///< Some art could be read only in part.
  int unreadable_folders_ = 0;
};

constexpr std::array shapes_art_flags{"--hitboxes",     "--saved", "--group",     "--fit",
                                      "--max-vertices", "--frame", "--animation", "--combine"};

/// A Godot scene may hold a tile map and sprites. A flag or a format that is for art asks for the sprites.
bool asks_for_outlines(const ShapesOptions& options, const CLI::App& parser) {
  if (options.paths.size() != 1) return false;
  const auto is_given = [&](const char* flag) { return parser.count(flag) > 0; };
  const bool wants_art = std::ranges::any_of(shapes_art_flags, is_given) || options.beside_art() ||
                         options.output.format == "matter";
  return wants_art ? is_only_a_level(options.paths[0]) : is_level_file(options.paths[0]);
}

int export_level(const ShapesOptions& options, const CLI::App& parser, const ProjectFinder& projects,
                 const Console& console) {
  for (const char* flag : shapes_art_flags) {
    if (parser.count(flag) > 0)
      throw Error(options.paths[0], std::string(flag) + " is for art, and this is a level");
  }
  if (!options.beside_art()) refuse_misuse(options);
  if (options.scale != 1 && extension_of(options.output.file) == ".tmx")
    throw Error("--scale does not go with a Tiled map");
  const ShapeExport job{
      .scale = options.scale, .pixels_per_metre = options.pixels_per_metre, .y_up = options.y_up};
  return run_level_shapes(options.paths[0], options.art, options.output, job,
                          parser.count("--tolerance") > 0 ? options.fit.tolerance : 0, projects, console);
}

}  // namespace

Command add_shapes_command(CLI::App& app) {
  const auto o = std::make_shared<ShapesOptions>();
  for (const ShapeFormat& format : shape_formats())
    o->output.formats.emplace_back(format.name, format.extension);
  o->output.formats.emplace_back("hitboxes", ".hitboxes.json");  // No single extension, so only by name.
  CLI::App* parser =
      app.add_subcommand("shapes", "Fit collision shapes or measure existing ones, and export them");
  parser->add_option("PATH", o->paths, "Art files, folders of them, or one level")->type_name("")->required();
  o->output.add_options(*parser, "--to");
  CLI::Option* existing = parser
                              ->add_option("--hitboxes", o->hitboxes,
                                           "Take the shapes from a hitbox file, a Tiled tileset, "
                                           "PhysicsEditor's JSON, or art that has its own")
                              ->type_name("FILE");
  CLI::Option* saved =
      parser->add_flag("--saved", o->saved, "Take the shapes from each asset's own hitbox file")
          ->excludes(existing);
  parser->add_option("--group", o->group, "Only this group of those shapes, or the name for fitted ones")
      ->type_name("NAME");
  parser->add_option("--fit", o->kind, "What to fit; by default polygons")
      ->type_name("")
      ->check(CLI::IsMember(fit_names()))
      ->excludes(existing, saved);
  CLI::Option* tolerance =
      parser
          ->add_option("--tolerance", o->fit.tolerance,
                       "How many pixels a polygon may stray; by default 1, and 0 in a level")
          ->check(CLI::Range(0.0, 16384.0))
          ->excludes(existing, saved);
  whole_number(
      parser->add_option("--max-vertices", o->fit.most_vertices, "A vertex budget for each frame's polygons"),
      3, 1000000)
      ->excludes(existing, saved)
      ->excludes(tolerance);
  CLI::Option* frame = parser->add_option("--frame", o->frame, "Only this frame, by name or else by index")
                           ->type_name("FRAME");
  parser->add_option("--animation", o->animation, "Only this animation's frames")
      ->type_name("NAME")
      ->excludes(frame);
  parser->add_option("--combine", o->combine, "Fit one shape to all those frames")
      ->type_name("")
      ->check(CLI::IsMember({"union", "intersection"}))
      ->excludes(existing, saved);
  parser
      ->add_option("--scale", o->scale,
                   "Multiply the shapes by this, for art that the game shows at another size")
      ->check(CLI::Range(0.001, 1000.0));
  parser->add_option("--pixels-per-metre", o->pixels_per_metre, "For Box2D; by default 32")
      ->check(CLI::Range(0.001, 100000.0));
  parser->add_flag("--y-up", o->y_up, "For Box2D: y runs up");
  o->art.add_options(*parser);
  o->art.level.add_options(*parser);
  return {parser, [o, parser](const Console& console, const ProjectFinder& projects) {
            if (asks_for_outlines(*o, *parser)) return export_level(*o, *parser, projects, console);
            refuse_misuse(*o);
            o->group = as_json_holds_it(o->group);
            return ShapesRun(*o, projects, console).run();
          }};
}

}  // namespace hitlens::app
