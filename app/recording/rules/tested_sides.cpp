#include "recording/rules/tested_sides.hpp"

#include <fmt/core.h>

#include "base/text.hpp"

namespace hitlens::app {

void TestedSides::start_tick(const Tick& tick) {
  line_ = tick.line;
  max_step_ = log_.options().max_step.value_or(tick.run->max_step);
}

void TestedSides::warn(const std::string& cause) { log_.warn({at_line(file_, line_), cause}, cause); }

void TestedSides::report_no_pixels(const PlacedSprite& placed, const Diagnostic& error) {
  log_.audit().is_whole = false;
  const SpriteProperties& properties = *placed.sprite.properties;
  const std::string about_art =
      properties.appearance.shapes
          ? " and any shapes like it are not judged: " + error.text()
          : fmt::format(" and any sprite that shows the art {} in the same way are not judged: {}",
                        in_quotes(properties.source.empty() ? properties.art : properties.source),
                        error.text());
  log_.warn({at_line(file_, line_), placed.sprite.label() + about_art}, about_art);
}

std::optional<PlacedSprite> TestedSides::origin_of(const RecordedSprite& tested) {
  const SpriteTrack* const track = tracks_.find(tested.id);
  if (track == nullptr || !track->before) return std::nullopt;
  // A backdrop has no pixels, so a sprite that was one until this test came with the pixels that it has now.
  const auto at = [&](const RecordedSprite& earlier, Vec2 position) {
    const bool was_backdrop = earlier.properties->appearance.backdrop;
    return tracks_.place({tested.id, position, was_backdrop ? tested.properties : earlier.properties});
  };
  const RecordedSprite& drawn = track->now.sprite;
  if (tracks_.moved_after_drawing(*track, tested.position)) return at(drawn, drawn.position);
  const RecordedSprite& before = track->before->sprite;
  // A game that tests first and moves afterwards tests each sprite where the previous tick left it.
  if (track->two_before && tested.position == before.position && tested.position != drawn.position)
    return at(before, *track->two_before);
  return track->before->pixels ? *track->before : at(before, before.position);
}

TestedSide TestedSides::side_of(const PlacedSprite& now, std::optional<PlacedSprite>& from) {
  if (!from || (from->sprite.properties->hidden && !now.sprite.properties->hidden) || !has_pixels(*from))
    return {&now};
  const Vec2 step = now.sprite.position - from->sprite.position;
  const bool is_long = dot(step, step) > max_step_ * max_step_;
  return {&now, &*from,
          is_long ? !tracks_.continues_motion(now.sprite, step) : tracks_.starts_again(now.sprite, step)};
}

}  // namespace hitlens::app
