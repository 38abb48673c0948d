#include <fmt/core.h>

#include <array>

#include "art/formats/formats.hpp"
#include "art/formats/image/codecs.hpp"
#include "art/formats/image/own_pictures.hpp"
#include "art/sequence.hpp"
#include "base/text.hpp"
#include "cli/command.hpp"
#include "collision/picture.hpp"
#include "io/json_value.hpp"
#include "os/os.hpp"
#include "os/paths.hpp"
#include "recording/tick_reader.hpp"
#include "scene/evaluated_scene.hpp"
#include "scene/report/junit.hpp"
#include "scene/scene_file.hpp"

namespace hitlens::app {
namespace {

using Status = CheckResult::Status;

struct CheckOptions {
  std::vector<std::string> paths;
  std::string junit;
  std::string images;
  Output output;
  bool update = false;
};

/// Whether a file found in a folder is a scene. JSON that does not parse may be one, so it counts.
bool is_scene_in_folder(const fs::path& file) {
  // A link to nothing may have been a folder of scenes.
  if (!file.has_extension()) return os::file_info(file).kind == os::FileInfo::Kind::absent;
  if (extension_of(file) != ".json" || is_art_file(file) || is_level_file(file) || is_recording_file(file))
    return false;
  bool scene = true;
  static_cast<void>(failure_of([&] {
    ParseContext context{file};
    const Json document = read_json(context);
    scene = document.is_object();
    if (!scene) return;
    JsonObject top(JsonValue(document, context));
    const auto format = top.find("format");
    const auto sprites = top.find("sprites");
    const bool other_format =
        format && !(format->json().is_string() && nearest_name(format->text(), {"hitlens-scene"}, 2));
    scene = top.find("expect") || (!other_format && (format || (sprites && sprites->json().is_array())));
  }));
  return scene;
}

/// Whether it is a list whose first item names two sprites and says something of them.
bool looks_like_expectations(const Json& value) {
  if (!value.is_array() || value.empty() || !value[0].contains("a") || !value[0].contains("b")) return false;
  return std::ranges::any_of(std::array{"hit", "exact_hit", "tunnels", "verdict", "overlap_pixels", "gap"},
                             [&](const char* key) { return value[0].contains(key); });
}

/// With its list under another key, or inside a sprite, a scene would pass by having nothing to fail.
void refuse_misplaced_expect(const Scene& scene, const fs::path& file) {
  const Json unknown = parse_unknown(scene.unknown);
  for (auto member = unknown.begin(); member != unknown.end(); ++member) {
    if (nearest_name(member.key(), {"expect", "expectations"}, 2) || looks_like_expectations(*member))
      throw Error(file, "unknown key " + in_quotes(member.key()) + R"(; did you mean "expect"?)");
  }
  for (const Sprite& sprite : scene.sprites) {
    if (sprite.unknown.empty()) continue;
    const Json own = parse_unknown(sprite.unknown);
    if (std::any_of(own.begin(), own.end(), looks_like_expectations))
      throw Error(file, "the sprite " + in_quotes(sprite.name) +
                            R"( holds expectations; move them to the scene's "expect")");
  }
}

/// One run of the command, over all its scenes.
class CheckRun {
 public:
  CheckRun(const CheckOptions& options, const Console& console) : options_(options), console_(console) {}

  int run() {
    if (options_.output.is_file() && junit_output().is_file() &&
        real_path(options_.junit) == real_path(options_.output.file))
      throw Error(options_.junit, "is given to both -o and --junit; choose another name for one");
    for (const std::string& path : options_.paths) {
      if (std::error_code ignored; !fs::is_directory(path, ignored)) {
        check_file(path);
        continue;
      }
      const std::size_t before = inputs_.size();
      walk_folder(
          path,
          [&](const fs::path& file) {
            if (is_scene_in_folder(file)) check_file(file);
          },
          [&](const Error& error) { add_broken(path, error.diagnostic()); });
      if (inputs_.size() == before && options_.paths.size() > 1)
        print_warning(console_, {{path}, "holds no scene that was not checked already"});
    }
    if (scenes_.empty())
      add_broken(options_.paths[0],
                 {{options_.paths[0]},
                  R"(no expectation was found; pin a pair in the window, or add "expect" to a scene)"});

    const std::size_t failed = count_of(scenes_, Status::failed);
    const std::size_t errors = count_of(scenes_, Status::error);
    lines_ +=
        fmt::format("{} in {}: {} passed, {} failed, {}\n",
                    counted(static_cast<int>(count_of(scenes_, Status::passed) + failed + errors), "check"),
                    counted(std::ssize(scenes_), "scene"), count_of(scenes_, Status::passed), failed,
                    counted(static_cast<int>(errors), "error"));
    options_.output.write(console_, inputs_, [&](std::ostream& out) {
      out << options_.output.paths_for(options_.paths)(lines_);
    });
    if (!options_.junit.empty()) write_junit_file();
    return errors > 0 ? exit_bad_input : failed > 0 ? exit_failed : exit_success;
  }

 private:
  [[nodiscard]] Output junit_output() const {
    return {.file = options_.junit, .force = options_.output.force};
  }

  void write_junit_file() {
    const SharedPaths paths(options_.paths);
    for (CheckedScene& scene : scenes_) {
      scene.path = paths(scene.path);
      for (CheckResult& result : scene.results) result.message = paths(result.message);
    }
    junit_output().write(console_, inputs_, [&](std::ostream& out) { write_junit(out, scenes_); });
  }

  void add_broken(const std::string& path, const Diagnostic& error) {
    print_error(console_, error);
    scenes_.push_back({path, {{{}, Status::error, error.text()}}});
  }

  void check_file(const fs::path& file) {
    if (!seen_.insert(real_path(file)).second) return;
    inputs_.push_back(file);
    if (const auto failure = failure_of([&] { check_scene(file); })) add_broken(file.string(), *failure);
  }

  /// Before the art is read, so that it is spared also when the scene turns out to be broken.
  void note_inputs(const Scene& scene) {
    if (options_.output.file.empty() && options_.junit.empty() && options_.images.empty()) return;
    std::set<std::string> assets;
    std::set<fs::path> sequences;
    for (const Sprite& sprite : scene.sprites) {
      const Appearance& look = sprite.appearance;
      assets.insert({look.asset.path, look.mask_asset});
      if (look.asset.sequence) sequences.insert({look.asset.path, look.mask_asset});
    }
    for (const fs::path& member : sequences) {
      const auto names = sequence_around(member);
      for (std::size_t i = 0; names && i < names->size(); ++i)
        inputs_.push_back(member.parent_path() / (*names)[i]);
    }
    for (const std::string& asset : assets) {
      inputs_.insert(inputs_.end(), {asset, hitbox_file_of(asset)});
      std::ranges::copy(atlas_pages(asset), std::back_inserter(inputs_));
    }
  }

  void check_scene(const fs::path& file) {
    refuse_recording(file);
    // An update is worked out again from the new file when someone saves the scene meanwhile.
    constexpr int most_tries = 3;
    for (int tries = 0; tries < most_tries; ++tries) {
      if (try_scene(file)) return;
    }
    throw Error(file, "keeps changing, so it is not updated; run the command again");
  }

  /// Gives false, and has written nothing, when the file changed before it could be updated.
  bool try_scene(const fs::path& file) {
    AssetCache assets;
    const FileStamp version = stamp_of(file);  // From before the reading, so that a change during it shows.
    ParseContext context{file};
    const Scene scene = read_scene(context);
    note_inputs(scene);
    const EvaluatedScene evaluated = evaluate_scene(scene, file, assets);
    refuse_misplaced_expect(scene, file);
    print_warnings(console_, context.warnings);
    print_warnings(console_, evaluated.warnings);
    if (scene.expect.empty()) {
      print_warning(console_, {{file}, "has no expectations"});
      return true;
    }

    CheckedScene checked{file.string(), run_checks(scene.expect, evaluated.evaluation)};
    // Results from art that is not whole are never accepted.
    if (options_.update && evaluated.is_whole && !accept_results(scene, context, version, checked.results))
      return false;
    for (CheckResult& result : checked.results) {
      if (result.status == Status::error) print_error(console_, {{file}, result.message});
      if (result.status == Status::failed)
        lines_ +=
            fmt::format("FAIL {}: {}: {}\n", printable(file.string()), result.check.title(), result.message);
      if (result.status == Status::failed && !options_.images.empty()) write_picture(file, result.check);
      result.check.body_a = result.check.body_b = {};  // Lets go of the pixels.
    }
    if (!evaluated.is_whole) {
      const Diagnostic error{{file}, "a part of its art could not be read, so its checks may not hold"};
      print_error(console_, error);
      checked.results.push_back({{}, Status::error, error.text()});
    }
    scenes_.push_back(std::move(checked));
    return true;
  }

  /// Gives false when the file is no longer that `version`.
  bool accept_results(Scene scene, const ParseContext& context, FileStamp version,
                      std::vector<CheckResult>& results) {
    std::string updates;
    for (CheckResult& result : results) {
      if (result.status != Status::failed) continue;
      if (!result.accepted) {
        result.message += "; it differs between frames, so --update cannot accept it";
        continue;
      }
      scene.expect[result.check.index] = with_conditions(result.check.expectation, *result.accepted);
      updates += fmt::format("UPDATED {}: {}: {}\n", printable(context.file.string()), result.check.title(),
                             result.message);
      result.status = Status::passed;
    }
    if (updates.empty()) return true;
    const std::string text = scene_text(scene, context.file);
    if (stamp_of(context.file) != version) return false;
    if (context.has_comments) {
      const fs::path original = keep_original(context.file);
      print_warning(console_, {{context.file},
                               "saving drops its comments, so the original is kept as " +
                                   original.filename().string()});
    }
    if (!write_text_if_unchanged(context.file, version, text)) return false;
    lines_ += updates;
    return true;
  }

  /// Named by numbers and plain letters only, so that no name can lead out of the folder or clash.
  void write_picture(const fs::path& scene_file, const Check& check) {
    std::string name =
        fmt::format("{}-{}-{}", scene_file.stem().string(), check.expectation.a, check.expectation.b)
            .substr(0, 120);
    std::ranges::replace_if(
        name, [](char c) { return c != '-' && (c < '0' || c > '9') && ((c | 32) < 'a' || (c | 32) > 'z'); },
        '_');
    std::error_code ignored;
    fs::create_directories(options_.images, ignored);
    const std::string stem = fmt::format("{:03}-{}", ++pictures_, name);
    fs::path file;
    for (int number = 1; file.empty() || (name_is_taken(file) && !is_own_picture(file)); ++number)
      file = os::joined(options_.images, numbered_name(stem, number) + ".png");
    refuse_overwriting(file, inputs_);
    const Image picture = draw_pair(check.body_a, check.body_b, detail_of(check.body_a, check.body_b), 640);
    write_file(file, signed_png(encode_png(picture), file.filename()));
    lines_ += "     " + printable(file.string()) + "\n";
  }

  const CheckOptions& options_;
  const Console& console_;
  std::vector<CheckedScene> scenes_;
  std::vector<fs::path> inputs_;
  std::set<fs::path> seen_;
  std::string lines_;
  int pictures_ = 0;
};

}  // namespace

Command add_check_command(CLI::App& app) {
  const auto options = std::make_shared<CheckOptions>();
  CLI::App* parser = app.add_subcommand("check", "Test the expectations of scenes");
  parser->add_option("PATH", options->paths, "Scenes, or folders of them")->type_name("")->required();
  parser->add_option("--junit", options->junit, "Write JUnit XML to this file")->type_name("FILE");
  parser->add_option("--images", options->images, "Write a PNG of each failure into this folder")
      ->type_name("DIR");
  parser->add_flag("--update", options->update,
                   "Accept the present results, and save the scenes that change");
  options->output.add_file_options(*parser);
  return {parser, [options](const Console& console) { return CheckRun(*options, console).run(); }};
}

}  // namespace hitlens::app
