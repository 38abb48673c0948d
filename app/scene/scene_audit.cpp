#include "scene/scene_audit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "art/report/web_picture.hpp"
#include "art/sequence.hpp"
#include "base/text.hpp"
#include "collision/picture.hpp"
#include "findings/writers.hpp"
#include "io/html_template.hpp"
#include "io/json_value.hpp"
#include "scene/evaluated_scene.hpp"
#include "scene/scene_file.hpp"

namespace hitlens::app {
namespace {

using Status = CheckResult::Status;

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

/// By name, since the art may not be readable.
std::vector<fs::path> files_named_by(const Scene& scene) {
  std::vector<fs::path> files;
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
      files.push_back(member.parent_path() / (*names)[i]);
  }
  for (const std::string& asset : assets) {
    files.insert(files.end(), {asset, hitbox_file_of(asset)});
    std::ranges::copy(atlas_pages(asset), std::back_inserter(files));
  }
  return files;
}

/// The entry as it is written. A changed expectation is another one, and its place in the list does not
/// count.
std::string fingerprint_of(const Expectation& expectation) {
  return fmt::format("{} x {}: {}", expectation.a, expectation.b, json_line(written_conditions(expectation)));
}

void add_check_pictures(FileAudit& file, const PictureLimits* pictures, const SharedPaths& /*paths*/) {
  if (pictures == nullptr) return;
  static const HtmlTemplate form(R"(<img alt="The pair" src="{{png}}">)");
  for (const std::size_t i : findings_to_picture(file.findings, *pictures)) {
    const Check& check = dynamic_cast<const CheckEvidence&>(*file.findings[i].evidence).check;
    const Image picture = draw_pair(check.body_a, check.body_b, detail_of(check.body_a, check.body_b), 300);
    file.findings[i].picture = form.filled({{"png", png_address(picture)}});
  }
}

/// One reading of a scene, with its checks.
class SceneAttempt {
 public:
  SceneAttempt(const fs::path& file, const SceneAuditOptions& options, FreshAudit& fresh)
      : file_(file), options_(options), fresh_(fresh), audit_(fresh.audit), context_{file} {
    audit_ = {.kind = FileKind::scene, .judged_any = false, .details = std::make_shared<FileDetails>()};
  }

  /// Gives false, and has written nothing, when the file changed before it could be updated.
  bool run() {
    const Scene scene = read_scene(context_);
    std::ranges::move(files_named_by(scene), std::back_inserter(fresh_.inputs));
    AssetCache assets(options_.art);
    const EvaluatedScene evaluated = evaluate_scene(scene, file_, assets);
    refuse_misplaced_expect(scene, file_);
    audit_.problems = context_.warnings;
    audit_.problems.insert(audit_.problems.end(), evaluated.warnings.begin(), evaluated.warnings.end());
    if (scene.expect.empty()) {
      audit_.problems.push_back({{file_}, "has no expectations"});
      return true;
    }
    std::vector<CheckResult> results = run_checks(scene.expect, evaluated.evaluation);
    // Results from art that is not whole are never accepted.
    if (options_.updates && evaluated.is_whole && !accept(scene, results)) return false;
    for (CheckResult& result : results) add(result);
    if (!evaluated.is_whole)
      audit_.add_error({{file_}, "a part of its art could not be read, so its checks may not hold"});
    audit_.details->extent = counted(std::ssize(results), "check");
    audit_.judged_any = true;
    return true;
  }

 private:
  void add(CheckResult& result) {
    const CheckPlace place{result.check.index, result.check.title()};
    RanCheck& ran =
        audit_.details->checks.emplace_back(RanCheck{fmt::format("expect[{}] {}", place.index, place.title)});
    if (result.status == Status::error)
      audit_.add_error(ran.error.emplace(Diagnostic{{file_}, result.message}));
    ran.has_failed = result.status == Status::failed;
    if (!ran.has_failed || !options_.rules.runs(rule::check)) return;
    const std::string fingerprint = fingerprint_of(result.check.expectation);
    auto evidence = std::make_shared<CheckEvidence>();
    evidence->check = std::move(result.check);
    audit_.findings.push_back({.rule = &rule::check,
                               .severity = options_.rules.severity(rule::check, Severity::warning),
                               .message = result.message,
                               .cause = ran.name,
                               .fingerprint = fingerprint,
                               .place = place,
                               .evidence = std::move(evidence)});
  }

  bool accept(Scene scene, std::vector<CheckResult>& results) {
    std::vector<std::string> updates;
    for (CheckResult& result : results) {
      if (result.status != Status::failed) continue;
      if (!result.accepted) {
        result.message += "; it differs between frames, so --update cannot accept it";
        continue;
      }
      scene.expect[result.check.index] = with_conditions(result.check.expectation, *result.accepted);
      updates.push_back(
          fmt::format("UPDATED {}: {}: {}", file_.string(), result.check.title(), result.message));
      result.status = Status::passed;
    }
    if (updates.empty()) return true;
    const std::string text = scene_text(scene, file_);
    if (stamp_of(file_) != version_) return false;
    if (context_.has_comments) {
      const std::string original = keep_original(file_).filename().string();
      audit_.problems.push_back(
          {{file_}, "saving drops its comments, so the original is kept as " + original});
    }
    if (!write_text_if_unchanged(file_, version_, text)) return false;
    audit_.details->changes = std::move(updates);
    return true;
  }

  const fs::path& file_;
  const SceneAuditOptions& options_;
  FreshAudit& fresh_;
  FileAudit& audit_;
  FileStamp version_ = stamp_of(file_);  ///< From before the reading, so that a change during it shows.
  ParseContext context_;
};

}  // namespace

FreshAudit audit_scene(const fs::path& file, const SceneAuditOptions& options) {
  FreshAudit fresh{.inputs{file}, .parts{.rules = scene_rules}, .finish = add_check_pictures};
  const auto failure = failure_of([&] {
    // An update is worked out again from the new file when someone saves the scene meanwhile.
    constexpr int most_tries = 3;
    for (int tries = 0; tries < most_tries; ++tries) {
      if (SceneAttempt(file, options, fresh).run()) return;
    }
    throw Error(file, "keeps changing, so it is not updated; run the command again");
  });
  if (failure) fresh.audit.add_error(*failure);
  return fresh;
}

bool may_be_scene(const fs::path& file) {
  try {
    ParseContext context{file};
    const Json document = read_json(context);
    if (!document.is_object()) return false;
    JsonObject top(JsonValue(document, context));
    if (top.find("expect")) return true;
    if (const auto format = top.find("format"))
      return format->json().is_string() && nearest_name(format->text(), {"hitlens-scene"}, 2).has_value();
    // Games have files of their own with a list of sprites.
    const auto sprites = top.find("sprites");
    if (!sprites || !sprites->json().is_array()) return false;
    return sprites->json().empty() || std::ranges::any_of(sprites->items(), [](const JsonValue& sprite) {
             return sprite.json().is_object() && JsonObject(sprite).find("asset").has_value();
           });
  } catch (const Error&) {
    return true;  // Reading it as a scene reports this error.
  }
}

}  // namespace hitlens::app
