#include "report/study.hpp"

#include <fmt/core.h>

#include <set>

#include "scene/scene_file.hpp"
#include "support/text.hpp"

namespace hitlens::app {

namespace {

std::set<const Asset*> assets_of(const Evaluation& evaluation) {
  std::set<const Asset*> assets;
  for (const Body& body : evaluation.bodies)
    assets.insert({body.look->source.asset.get(), body.look->source.mask_asset.get()});
  assets.erase(nullptr);
  return assets;
}

}  // namespace

std::vector<fs::path> art_files(const Evaluation& evaluation) {
  std::vector<fs::path> files;
  for (const Asset* asset : assets_of(evaluation))
    files.insert(files.end(), asset->files.begin(), asset->files.end());
  return files;
}

std::vector<fs::path> Study::inputs() const {
  std::vector<fs::path> files = art_files(evaluation);
  files.push_back(file);
  std::ranges::copy(hitbox_files(scene), std::back_inserter(files));
  return files;
}

std::string FairnessFigures::sentence() const {
  return fmt::format(
      "The hitboxes hit without the art at {} (worst {} px), and miss the art at {} (worst {} px).",
      counted(false_hits, "position"), number_text(worst_false_hit, 1), false_misses,
      number_text(worst_false_miss, 1));
}

const std::optional<FairnessFigures>& Study::fairness(const Pair& pair) const {
  const auto [known, is_new] = known_fairness.try_emplace({body(pair.a).look->id, body(pair.b).look->id});
  Progress unwatched;
  if (const auto found =
          is_new ? fairness_of(*body(pair.a).look, *body(pair.b).look, unwatched) : std::nullopt)
    known->second = FairnessFigures::of(*found);
  return known->second;
}

std::string Study::collider_text(int index) const {
  const auto misfit = collider_misfit(*body(index).look);
  if (!misfit) return "pixels";
  return fmt::format("{}: misses {}, adds {}", scene.sprites[index].appearance.collider.value(),
                     misfit->missed.mask.count(), misfit->added.mask.count());
}

Study make_study(Scene scene, const fs::path& file, AssetCache& assets) {
  Study study{file, std::move(scene)};
  const std::vector<std::string> about_hitboxes = load_hitboxes(study.scene);
  study.evaluation = evaluate(study.scene, assets);
  for (int i = 0; i < std::ssize(study.scene.sprites); ++i) {
    const Look& look = *study.body(i).look;
    if (!look.usable())
      throw Error(file, fmt::format("sprites[{}] {}", i, in_quotes(study.name(i))), look.error);
  }
  if (study.evaluation.too_many_pairs) {
    throw Error(
        file,
        "its sprites form more pairs than the limit of 5,000,000 for a report; spread them out or hide some");
  }
  std::set<std::string> warnings(about_hitboxes.begin(), about_hitboxes.end());
  std::set<std::pair<const Asset*, std::string>> colliders;
  for (const Body& body : study.evaluation.bodies) {
    const LookSource& source = body.look->source;
    const auto& name = source.appearance.collider;
    if (!name || !colliders.emplace(source.asset.get(), *name).second) continue;
    if (const auto stale = stale_frames(*name, source.hitboxes->groups.at(*name), *source.asset))
      warnings.insert(Error(hitbox_file_of(source.appearance.asset.path), *stale).what());
  }
  for (const Asset* asset : assets_of(study.evaluation))
    warnings.insert(asset->warnings.begin(), asset->warnings.end());
  study.warnings.assign(warnings.begin(), warnings.end());
  return study;
}

Study load_study(const fs::path& file, AssetCache& assets) {
  Source source{file};
  Study study = make_study(read_scene(source), file, assets);
  study.warnings.insert(study.warnings.begin(), source.warnings.begin(), source.warnings.end());
  return study;
}

std::vector<int> one_sprite_per_asset(const Evaluation& evaluation) {
  std::set<std::pair<const Asset*, int>> seen;
  std::vector<int> sprites;
  for (int i = 0; i < std::ssize(evaluation.bodies); ++i) {
    const Look& look = *evaluation.bodies[i].look;
    if (look.usable() && seen.emplace(look.source.collision_asset().get(), look.source.threshold).second)
      sprites.push_back(i);
  }
  return sprites;
}

}  // namespace hitlens::app
