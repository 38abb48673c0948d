#include "scene/evaluated_scene.hpp"

#include <fmt/core.h>

#include <map>
#include <set>

#include "art/hitboxes/defects.hpp"
#include "art/hitboxes/unread_hitboxes.hpp"
#include "base/text.hpp"
#include "collision/test_rules.hpp"
#include "scene/scene_file.hpp"
#include "scene/scene_hitboxes.hpp"

namespace hitlens::app {
namespace {

std::set<const LoadedFile*> assets_of(const Evaluation& evaluation) {
  std::set<const LoadedFile*> assets;
  for (const Body& body : evaluation.bodies)
    assets.insert({body.raster->source.loaded(), body.raster->source.mask_asset.get()});
  assets.erase(nullptr);
  return assets;
}

void require_sound_tests(const Evaluation& evaluation, const fs::path& file) {
  const std::vector<TestRule>& rules = evaluation.tests.value();
  // The groups of a hitbox file that cannot be read would quietly take no part.
  if (std::ranges::any_of(rules, [](const TestRule& rule) { return rule.collider_a || rule.collider_b; })) {
    for (const auto& entry : evaluation.rules.hitboxes) {
      if (entry.second->error) throw Error(*entry.second->error);
    }
  }
  const GroupsByLayer layers = groups_by_layer(evaluation);
  for (std::size_t i = 0; i < rules.size(); ++i) {
    if (const auto fault = fault_of(rules[i], layers)) throw Error(file, fmt::format("tests[{}]", i), *fault);
  }
}

void require_whole(const Evaluation& evaluation, const fs::path& file) {
  for (std::size_t i = 0; i < evaluation.bodies.size(); ++i) {
    const auto require_usable = [&](const Body& body) {
      const auto fail = [&](const Diagnostic& fault) {
        throw Error(fault.within({file, fmt::format("sprites[{}] {}", i, in_quotes(evaluation.names()[i]))}));
      };
      if (!body.raster->usable()) fail(body.raster->why_unusable());
      // What is missing from it could be what a check is about.
      if (!body.raster->faults().empty()) fail(body.raster->faults()[0]);
    };
    require_usable(evaluation.bodies[i]);
    for (const auto& other : evaluation.other_bodies(evaluation.bodies[i].id)) require_usable(other.body);
  }
  if (evaluation.tests) require_sound_tests(evaluation, file);
  if (evaluation.too_many_pairs) throw too_many_pairs_in(file);
}

bool is_fault_of_a_body(const Diagnostic& fault, const Evaluation& evaluation) {
  for (const Body& body : evaluation.bodies) {
    if (body.raster->error == fault) return true;
    for (const auto& other : evaluation.other_bodies(body.id)) {
      if (other.body.raster->error == fault) return true;
    }
  }
  return false;
}

std::set<Diagnostic> layer_slips(const Evaluation& evaluation, const fs::path& file) {
  if (!evaluation.tests) return {};
  NamedLayers named;
  for (const TestRule& rule : *evaluation.tests) {
    named.add(rule.a);
    named.add(rule.b);
  }
  std::set<Diagnostic> warnings;
  for (const std::string& layer : evaluation.layers()) {
    if (const auto slip = named.case_mismatch(layer)) warnings.insert(Diagnostic{{file, "tests"}, *slip});
  }
  return warnings;
}

/// For shapes that were saved on another reading of a sprite's art, unless another sprite has that reading.
std::set<Diagnostic> unread_hitbox_warnings(const Evaluation& evaluation) {
  std::map<const Asset*, const AssetRef*> assets;
  for (const Body& body : evaluation.bodies)
    assets.try_emplace(body.raster->source.asset.get(), &body.raster->source.appearance.asset);
  assets.erase(nullptr);
  std::set<std::pair<std::string, std::optional<Grid>>> readings;
  for (const auto& entry : assets) readings.emplace(entry.second->path, entry.second->grid);
  std::set<Diagnostic> warnings;
  HitboxReader reader;
  for (const auto& [asset, ref] : assets) {
    for (const auto& unread :
         all_unread_hitboxes(reader, *evaluation.rules.hitboxes_of(ref->path), *asset, *ref)) {
      if (unread.kind != UnreadHitboxes::Kind::lacking) continue;
      const bool is_read = unread.reading && !unread.reading->sequence &&
                           readings.contains({unread.reading->path, unread.reading->grid});
      if (!is_read) warnings.insert(unread.diagnostic());
    }
  }
  return warnings;
}

/// Those of the layers, of the assets and their own colliders, and one for each collider that has shapes for
/// frames that are gone.
std::set<Diagnostic> warnings_of(const Evaluation& evaluation, const fs::path& file) {
  std::set<Diagnostic> warnings = layer_slips(evaluation, file);
  std::set<std::pair<const Asset*, std::string>> colliders;
  const auto look_at = [&](const Body& body) {
    const RasterSource& source = body.raster->source;
    const auto& name = source.appearance.collider;
    if (const auto lack = body.raster->lack_of_solids()) warnings.insert(*lack);
    if (!name || !source.asset || !colliders.emplace(source.asset.get(), *name).second) return;
    if (!source.hitboxes->groups.contains(*name)) return;  // The asset's own groups cannot be stale.
    const Hitboxes group{{{*name, source.hitboxes->groups.at(*name)}}};
    for (const UnreadHitboxes& unread : unread_hitboxes(group, *source.asset, source.appearance.asset)) {
      if (unread.kind == UnreadHitboxes::Kind::gone) warnings.insert(unread.diagnostic());
    }
  };
  std::set<const Asset*> seen;
  for (const Body& body : evaluation.bodies) {
    const RasterSource& source = body.raster->source;
    if (seen.insert(source.asset.get()).second) {
      const Shared<Hitboxes> saved = evaluation.rules.hitboxes_of(source.appearance.asset.path);
      for (const Diagnostic& defect : own_defect_warnings(*saved, source.asset)) warnings.insert(defect);
    }
    look_at(body);
    for (const auto& other : evaluation.other_bodies(body.id)) look_at(other.body);
  }
  for (const LoadedFile* asset : assets_of(evaluation))
    warnings.insert(asset->warnings.begin(), asset->warnings.end());
  return warnings;
}

}  // namespace

Error too_many_pairs_in(const fs::path& scene) {
  return Error(
      scene,
      "its sprites form more pairs than the limit of 5,000,000 for a report; spread them out or hide some");
}

std::vector<fs::path> input_files(const Evaluation& evaluation) {
  std::vector<fs::path> files;
  for (const LoadedFile* asset : assets_of(evaluation))
    files.insert(files.end(), asset->files.begin(), asset->files.end());
  for (const auto& entry : evaluation.rules.hitboxes) files.push_back(hitbox_file_of(entry.first));
  std::set<std::string_view> paths;
  for (const Body& body : evaluation.bodies) {
    // By name too, so that art which is damaged or still loading counts.
    const Appearance& appearance = body.raster->source.appearance;
    if (paths.insert(appearance.asset.path).second)
      files.insert(files.end(), {appearance.asset.path, hitbox_file_of(appearance.asset.path)});
    if (!appearance.mask_asset.empty() && !body.raster->source.mask_asset)
      files.emplace_back(appearance.mask_asset);
  }
  return files;
}

std::vector<fs::path> EvaluatedScene::inputs() const {
  std::vector<fs::path> files = input_files(evaluation);
  files.push_back(file);
  files.insert(files.end(), other_inputs.begin(), other_inputs.end());
  return files;
}

PairDetail EvaluatedScene::detail(const Pair& pair) const {
  stop_if_cancelled();  // Every report asks this of each pair, so this is where an export is stopped.
  return detail_of(evaluation.body_a(pair), evaluation.body_b(pair));
}

const std::optional<FairnessFigures>& EvaluatedScene::fairness(const Pair& pair) const {
  const SpriteRaster& a = *evaluation.body_a(pair).raster;
  const SpriteRaster& b = *evaluation.body_b(pair).raster;
  const auto [known, is_new] = known_fairness.try_emplace({a.id, b.id});
  if (const auto found = is_new ? fairness_of(a, b) : std::nullopt) known->second = found->figures;
  return known->second;
}

std::string EvaluatedScene::fairness_sentence(const Pair& pair) const {
  // A group that a rule picks, such as a fist's hit box, is not meant to stand in for the whole art.
  if (pair.collider_a != ColliderId::own || pair.collider_b != ColliderId::own) return "";
  if (evaluation.body_a(pair).raster->lacks_shapes() || evaluation.body_b(pair).raster->lacks_shapes())
    return "";
  const auto& figures = fairness(pair);
  return figures ? figures->sentence() : "";
}

std::string collider_text(const SpriteRaster& raster) {
  if (raster.is_backdrop()) return "none: a backdrop";
  if (raster.is_only_shapes()) return "shapes, with no picture";
  const auto misfit = collider_misfit(raster);
  if (raster.roles) return std::string(solid_collider) + ", " + raster.roles->solid_from();
  if (!misfit) return "pixels";
  return fmt::format("{}: misses {}, adds {}", raster.source.appearance.collider.value(),
                     misfit->missed.mask.count(), misfit->added.mask.count());
}

EvaluatedScene evaluate_scene(Scene scene, const fs::path& file, AssetCache& assets) {
  const std::vector<Diagnostic> about_hitboxes = load_hitboxes(scene);
  const Snapshot snapshot = snapshot_of(scene);
  scene.sprites = std::vector<Sprite>();  // Frees them before the masks are made.
  EvaluatedScene evaluated{file, evaluate(snapshot, assets), std::move(scene.expect)};
  std::set<Diagnostic> warnings = unread_hitbox_warnings(evaluated.evaluation);
  try {
    require_whole(evaluated.evaluation, file);
  } catch (const Error& error) {
    // A missing group is often one that was saved on another reading of the art.
    if (warnings.empty() || is_fault_of_a_body(*warnings.begin(), evaluated.evaluation)) throw;
    throw Error(error.diagnostic().followed_by(". Note that " + warnings.begin()->text()));
  }
  warnings.merge(warnings_of(evaluated.evaluation, evaluated.file));
  warnings.insert(about_hitboxes.begin(), about_hitboxes.end());
  evaluated.is_whole = std::ranges::all_of(assets_of(evaluated.evaluation), &LoadedFile::is_whole);
  evaluated.warnings.assign(warnings.begin(), warnings.end());
  return evaluated;
}

EvaluatedScene evaluate_scene_file(const fs::path& file, AssetCache& assets) {
  ParseContext context{file};
  EvaluatedScene evaluated = evaluate_scene(read_scene(context), file, assets);
  evaluated.warnings.insert(evaluated.warnings.begin(), context.warnings.begin(), context.warnings.end());
  return evaluated;
}

SpriteIds one_sprite_per_asset(const Evaluation& evaluation) {
  std::set<std::pair<const Asset*, int>> seen;
  SpriteIds sprites;
  for (const Body& body : evaluation.bodies) {
    const RasterSource& source = body.raster->source;
    if (body.raster->has_frame() && !body.is_backdrop() &&
        seen.emplace(source.collision_asset().get(), source.threshold).second)
      sprites.push_back(body.id);
  }
  return sprites;
}

}  // namespace hitlens::app
