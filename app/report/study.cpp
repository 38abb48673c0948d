#include "report/study.hpp"

#include <fmt/core.h>

#include <set>

#include "scene/scene_file.hpp"
#include "support/text.hpp"

namespace hitlens::app {

std::vector<fs::path> Study::inputs() const {
  std::set<std::string> paths{file.string()};
  for (const Sprite& sprite : scene.sprites) paths.insert(sprite.appearance.asset.path);
  return {paths.begin(), paths.end()};
}

Study make_study(Scene scene, const fs::path& file, AssetCache& assets) {
  Study study{file, std::move(scene)};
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
  return study;
}

Study load_study(const fs::path& file, AssetCache& assets) {
  Source source{file};
  Study study = make_study(read_scene(source), file, assets);
  study.warnings.insert(study.warnings.begin(), source.warnings.begin(), source.warnings.end());
  return study;
}

}  // namespace hitlens::app
