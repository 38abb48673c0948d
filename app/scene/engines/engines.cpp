#include "scene/engines/engines.hpp"

namespace hitlens::app {

std::span<const Engine> engines() {
  using enum Engine::Model;
  static constexpr Engine all[] = {
      {"pygame", "pygame", 128, pygame, Rounding::truncate, "truncates",
       "pygame 2.1 and pygame-ce: mask.from_surface after transform.flip, scale and rotate, in a Rect that "
       "cuts positions toward zero. With a colour key, every pixel of another colour is solid.",
       "Not modelled: smoothscale, rotozoom, Mask.scale, FRect, pygame-ce's own scaling, a mask kept from "
       "before a transform, and a colour key without convert()."},
      {"pygame-2.3", "pygame 2.3+", 128, pygame, Rounding::nearest, "rounds",
       "pygame 2.3 and later: mask.from_surface after transform.flip, scale and rotate, in a Rect that "
       "rounds "
       "an assigned position. With a colour key, every pixel of another colour is solid.",
       "Not modelled: smoothscale, rotozoom, Mask.scale, a position given to Rect() or move(), a mask kept "
       "from before a transform, and a colour key without convert()."},
      {"gamemaker", "GameMaker", 1, gamemaker, std::nullopt, "samples",
       "Precise masks for each frame with a tolerance of 0, sampled as the HTML5 runtime does, with scale "
       "and "
       "rotation about a whole-pixel origin.",
       "Not modelled: one mask for all frames, other mask kinds and tolerances, a manual box, nine-slice, "
       "collision compatibility mode, native runtimes' rounding, and the last column that HTML5 drops from "
       "the other instance's box when one is turned."},
      {"godot", "Godot BitMap", 26, threshold, std::nullopt, "threshold only",
       "Threshold only: the default of 0.1 when a BitMap is made from an image's alpha.",
       "Not modelled: positions, scale, rotation, and polygons made from the BitMap."},
      {"flixel", "HaxeFlixel, Phaser, SFML", 1, threshold, std::nullopt, "threshold only",
       "Threshold only: HaxeFlixel's pixel test, Phaser's pointer test and the SFML wiki's test count any "
       "visible pixel.",
       "Not modelled: positions, scale and rotation."},
      {"unity", "Unity", 200, threshold, std::nullopt, "threshold only",
       "Threshold only, and approximate: a shape made from a sprite follows an alpha of about 200.",
       "Not modelled: its simplified outline, positions, scale and rotation."},
  };
  return all;
}

void apply_engine(Scene& scene, const Engine& engine) {
  scene.rules.set_threshold(engine.threshold);
  scene.rules.rounding = engine.rounding.value_or(scene.rules.rounding);
  for (Sprite& sprite : scene.sprites) {
    // With a colour key pygame does not look at alpha, and the lowest threshold comes closest to that.
    const bool keyed = engine.model == Engine::Model::pygame && sprite.appearance.asset.color_key;
    sprite.appearance.alpha_threshold = keyed ? std::optional(1) : std::nullopt;
  }
}

}  // namespace hitlens::app
