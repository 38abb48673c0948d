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
  const std::string about_art =
      fmt::format(" and any sprite that shows the art {} in the same way are not judged: {}",
                  in_quotes(placed.sprite.properties->art), error.text());
  log_.warn({at_line(file_, line_), placed.sprite.label() + about_art}, about_art);
}

std::optional<PlacedSprite> TestedSides::origin_of(const RecordedSprite& tested) {
  const SpriteTrack* const track = tracks_.find(tested.id);
  if (track == nullptr || !track->before) return std::nullopt;
  const RecordedSprite& before = track->before->sprite;
  // A game that tests first and moves afterwards tests each sprite where the previous tick left it.
  if (track->two_before && tested.position == before.position &&
      tested.position != track->now.sprite.position)
    return tracks_.place({tested.id, *track->two_before, before.properties});
  if (track->before->pixels) return track->before;
  return tracks_.place(before);
}

TestedSide TestedSides::side_of(const PlacedSprite& now, std::optional<PlacedSprite>& from) {
  if (!from || (from->sprite.properties->hidden && !now.sprite.properties->hidden) || !has_pixels(*from))
    return {&now};
  const Vec2 step = now.sprite.position - from->sprite.position;
  return {&now, &*from,
          dot(step, step) > max_step_ * max_step_ && !tracks_.continues_motion(now.sprite, step)};
}

}  // namespace hitlens::app
