// `hitlens check`, which is the audit's part for scenes, with pictures of what fails.
#include <fmt/core.h>

#include <mutex>

#include "art/formats/image/codecs.hpp"
#include "art/formats/image/own_pictures.hpp"
#include "cli/findings_options.hpp"
#include "collision/picture.hpp"
#include "os/paths.hpp"
#include "scene/scene_audit.hpp"

namespace hitlens::app {
namespace {

struct CheckOptions {
  FindingsOptions shared;
  std::string junit;
  std::string images;
  bool updates = false;
};

/// Numbers and plain letters only, so that no name can lead out of the folder or clash.
std::string picture_stem(int number, const fs::path& scene, const Expectation& expectation) {
  std::string name =
      fmt::format("{}-{}-{}", scene.stem().string(), expectation.a, expectation.b).substr(0, 120);
  std::ranges::replace_if(
      name, [](char c) { return c != '-' && (c < '0' || c > '9') && ((c | 32) < 'a' || (c | 32) > 'z'); },
      '_');
  return fmt::format("{:03}-{}", number, name);
}

fs::path write_failure_picture(const fs::path& folder, const std::string& stem, const Check& check,
                               const std::vector<fs::path>& inputs) {
  std::error_code ignored;  // Writing the picture then fails, and says why.
  fs::create_directories(folder, ignored);
  fs::path file;
  for (int number = 1; file.empty() || (name_is_taken(file) && !is_own_picture(file)); ++number)
    file = os::joined(folder, numbered_name(stem, number) + ".png");
  refuse_overwriting(file, inputs);
  const Image picture = draw_pair(check.body_a, check.body_b, detail_of(check.body_a, check.body_b), 640);
  write_file(file, signed_png(encode_png(picture), file.filename()));
  return file;
}

void write_failure_pictures(Report& report, const fs::path& folder, const std::vector<fs::path>& inputs) {
  int count = 0;
  for (FileAudit& scene : report.files) {
    for (const Finding& finding : scene.findings) {
      const Check& check = dynamic_cast<const CheckEvidence&>(*finding.evidence).check;
      const auto failure = failure_of([&] {
        const fs::path file = write_failure_picture(
            folder, picture_stem(++count, scene.name, check.expectation), check, inputs);
        scene.details->changes.push_back(
            fmt::format("The picture of {} is {}", check.title(), file.string()));
      });
      if (failure) scene.add_error(*failure);
    }
  }
}

/// The same report, for a file that travels.
Report with_shared_paths(Report report, const std::vector<std::string>& paths) {
  report.paths = SharedPaths(paths);
  report.subject = report.paths(report.subject);
  for (FileAudit& file : report.files) file.name = report.paths(file.name);
  return report;
}

int run_check(const CheckOptions& options, const ProjectFinder& projects, const Console& console) {
  const FindingsOptions& shared = options.shared;
  const Output junit{.file = options.junit, .force = shared.output.force};
  if (shared.output.is_file() && junit.is_file() && real_path(junit.file) == real_path(shared.output.file))
    throw Error(junit.file, "is given to both -o and --junit; choose another name for one");
  AuditRequest request = shared.request(FileKind::scene, console);
  request.files.only_kind = FileKind::scene;
  request.updates_checks = options.updates;
  request.keeps_checks = !options.images.empty();
  if (junit.is_file()) request.outputs.emplace_back(junit.file);
  std::mutex mutex;
  std::vector<fs::path> inputs;
  request.guard_inputs = [&](const std::vector<fs::path>& more) {
    const std::scoped_lock lock(mutex);
    inputs.insert(inputs.end(), more.begin(), more.end());
  };

  Report report = run_with_progress(request, projects, console);
  report.command = "check";
  if (report.is_whole() && !report.judged_any())
    report.errors.push_back(
        {{shared.paths[0]},
         R"(no expectation was found; pin a pair in the window, or add "expect" to a scene)"});
  if (!options.images.empty()) write_failure_pictures(report, options.images, inputs);
  shared.output.guard(inputs);
  const int status = shared.finish(report, console);
  if (!junit.file.empty())
    junit.write(console, inputs, [&](std::ostream& out) {
      write_findings_junit(out, with_shared_paths(report, shared.paths));
    });
  return status;
}

}  // namespace

Command add_check_command(CLI::App& app) {
  const auto options = std::make_shared<CheckOptions>();
  CLI::App* parser = app.add_subcommand("check", "Test the expectations of scenes");
  parser->add_option("PATH", options->shared.paths, "Scenes, or folders of them")->type_name("")->required();
  parser->add_option("--junit", options->junit, "Also write JUnit XML, to this file")->type_name("FILE");
  parser->add_option("--images", options->images, "Write a PNG of each failure into this folder")
      ->type_name("DIR");
  parser->add_flag("--update", options->updates,
                   "Accept the present results, and save the scenes that change");
  options->shared.add_options(*parser);
  return {parser,
          [options](const Console& console, const ProjectFinder& projects) {
            return run_check(*options, projects, console);
          },
          Command::ProjectUse::reports};
}

}  // namespace hitlens::app
