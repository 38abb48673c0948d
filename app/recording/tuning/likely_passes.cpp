#include "recording/tuning/likely_passes.hpp"

#include <algorithm>
#include <numbers>
#include <tuple>

#include "base/trace.hpp"

namespace hitlens::app {
namespace {

/// How b moves from a at that step, in pixels a tick.
Vec2 velocity_at(std::span<const EncounterStep> steps, std::size_t step) {
  const EncounterStep& from = steps[step > 0 ? step - 1 : 0];
  const EncounterStep& to = steps[std::min(std::max<std::size_t>(step, 1), steps.size() - 1)];
  return (to.offset() - from.offset()) * (1.0 / std::max(1, to.tick - from.tick));
}

std::size_t telling_step(const PlayedEncounter& encounter) {
  return encounter.recorded_hit >= 0 ? static_cast<std::size_t>(encounter.recorded_hit) : encounter.nearest;
}

}  // namespace

LikelyPasses::LikelyPasses(const Play& play, const std::vector<bool>& is_wanted) : play_(play) {
  for (const Meetings& meetings : meetings_of(is_wanted)) add_meetings(meetings);
}

std::vector<LikelyPasses::Meetings> LikelyPasses::meetings_of(const std::vector<bool>& is_wanted) const {
  std::vector<Meetings> all;
  std::vector<std::optional<std::size_t>> of_contact;
  std::vector<bool> is_alone = is_wanted;
  for (const ContactRole& role : play_.contacts) {
    std::optional<std::size_t>& position = of_contact.emplace_back();
    const PlayLayer* const first = play_.find_layer(role.contact.a);
    const PlayLayer* const second = play_.find_layer(role.contact.b);
    if (first == nullptr || second == nullptr || !is_tunable(role.role)) continue;
    const auto a = static_cast<std::uint32_t>(std::min(first, second) - play_.layers.data());
    const auto b = static_cast<std::uint32_t>(std::max(first, second) - play_.layers.data());
    if (!is_wanted[a] && !is_wanted[b]) continue;
    is_alone[a] = is_alone[b] = false;
    position =
        std::ranges::find(all, std::tuple(a, b, role.role),
                          [](const Meetings& known) { return std::tuple(known.a, known.b, known.role); }) -
        all.begin();
    if (position == all.size()) all.push_back({a, b, role.role, role.slack});
    all[*position].slack = std::min(all[*position].slack, role.slack);
  }
  for (const PlayedEncounter& encounter : play_.encounters) {
    const std::optional<std::size_t> position = of_contact[encounter.contact];
    if (position && encounter.recorded != Ending::clear) all[*position].met.push_back(&encounter);
  }
  for (std::uint32_t layer = 0; layer < is_alone.size(); ++layer) {
    if (is_alone[layer])
      all.push_back({layer, layer, play_.layers[layer].role == Role::rewards ? Role::rewards : Role::hurts});
  }
  return all;
}

void LikelyPasses::add_meetings(const Meetings& meetings) {
  const std::vector<const PlayedEncounter*>& met = meetings.met;
  if (std::ssize(met) < fewest_encounters) return add_from_all_sides(meetings, 1, 1);
  // One seed shows few of the directions that things can come from. The others count as this many encounters,
  // and never for less than a tenth.
  constexpr double unseen = 4;
  const double prior = std::max(0.1, unseen / (unseen + static_cast<double>(met.size())));
  constexpr std::size_t most_recorded = 48;
  const std::size_t count = std::min(met.size(), most_recorded);
  std::vector<double> speeds;
  for (std::size_t i = 0; i < count; ++i) {
    const PlayedEncounter& encounter = *met[i * met.size() / count];
    add_recorded(encounter, telling_step(encounter), (1 - prior) / static_cast<double>(count), 0);
    speeds.push_back(length(velocity_at(play_.steps_of(encounter), telling_step(encounter))));
  }
  // What comes slowly is judged most strictly, since 2 ticks forgive it least.
  std::ranges::sort(speeds);
  add_from_all_sides(meetings, speeds[count / 4] / 2, prior);
}

/// Each group has its turn, however rarely it was shown, and within a group each art by its time on show.
std::vector<std::uint32_t> LikelyPasses::sample_of(std::uint32_t layer, std::size_t count) const {
  std::vector<ArtGroup> groups = play_.layers[layer].groups;
  for (std::uint32_t art = 0; groups.empty() && art < play_.arts.size(); ++art) {
    if (play_.arts[art].layer == layer) groups = {{art}};
  }
  for (ArtGroup& group : groups)
    std::erase_if(group, [&](std::uint32_t art) { return !play_.arts[art].is_fitted; });
  std::vector<std::uint32_t> poses;
  for (std::size_t i = 0; i < count; ++i) {
    const ArtGroup& group = groups[i * groups.size() / count];
    // The square root lets a rare frame, such as that of a jump, have a say.
    const auto share_of = [&](std::uint32_t art) {
      return std::sqrt(1 + static_cast<double>(play_.arts[art].sightings));
    };
    double place = 0;
    for (const std::uint32_t art : group) place += share_of(art);
    place *= std::fmod((static_cast<double>(i) + 0.5) * std::numbers::sqrt2, 1.0);
    const auto chosen = std::find_if(group.begin(), group.end() - 1,
                                     [&](std::uint32_t art) { return (place -= share_of(art)) < 0; });
    const std::vector<std::uint32_t>& shown = play_.arts[*chosen].poses;
    poses.push_back(shown[i % shown.size()]);
  }
  return poses;
}

void LikelyPasses::add_from_all_sides(const Meetings& meetings, double speed, double weight) {
  constexpr std::size_t directions = 16;
  const std::size_t groups =
      std::max(play_.layers[meetings.a].groups.size(), play_.layers[meetings.b].groups.size());
  const std::size_t count = directions * std::max<std::size_t>(groups, 2);
  const std::vector<std::uint32_t> a = sample_of(meetings.a, count);
  const std::vector<std::uint32_t> b = sample_of(meetings.b, count);
  for (std::size_t i = 0; i < count; ++i) {
    const double angle = 2 * std::numbers::pi * static_cast<double>(i % directions) / directions;
    // Each round of directions meets other poses, and b's groups are spread over a's.
    const std::size_t other =
        meetings.a == meetings.b
            ? i
            : (i % directions + (i + i / directions) % (count / directions) * directions);
    add({.direction{std::cos(angle), std::sin(angle)},
         .speed = speed,
         .role = meetings.role,
         .slack = meetings.slack},
        a[i], b[other], weight / static_cast<double>(count));
  }
}

void LikelyPasses::add_recorded(const PlayedEncounter& encounter, std::size_t step, double weight,
                                double stress) {
  const EncounterStep& at = play_.steps_of(encounter)[step];
  const Vec2 velocity = velocity_at(play_.steps_of(encounter), step);
  const double speed = length(velocity);
  const ContactRole& role = play_.contacts[encounter.contact];
  // Two that stand still are taken to have come head-on.
  const Vec2 way = speed > 0 ? velocity : at.offset() != Vec2{} ? at.offset() * -1 : Vec2{1, 0};
  add({.direction = way * (1 / length(way)),
       .speed = speed,
       .role = role.role,
       .slack = role.slack,
       .recorded = at.offset(),
       .stress = stress},
      at.pose_a, at.pose_b, weight);
}

void LikelyPasses::stress(const PlayedEncounter& encounter, std::size_t step) {
  constexpr double weight = 0.01;
  constexpr double lane_stress = 2;  // With the weight, a fault in that lane costs as much as all grazes do.
  add_recorded(encounter, step, weight, lane_stress);
}

const std::vector<Vec2>& LikelyPasses::edge_of(std::uint32_t pose) {
  const auto [known, is_new] = edges_.try_emplace(pose);
  if (!is_new) return known->second;
  const RasterPtr raster = play_.poses[pose].placed();
  if (!raster->usable()) return known->second;
  for (const Shape& part : trace(raster->mask())) {
    // Clockwise, the solid pixel is to the right of each step along the outline.
    const double turn = signed_area(part.points) > 0 ? 0.5 : -0.5;
    for (std::size_t i = 0; i < part.points.size(); ++i) {
      const Vec2 side = part.points[(i + 1) % part.points.size()] - part.points[i];
      const Vec2 along = side * (1 / length(side));
      const Vec2 first =
          vec_of(raster->box.origin()) + part.points[i] + along * 0.5 + Vec2{-along.y, along.x} * turn;
      for (int step = 0; step < std::lround(length(side)); ++step)
        known->second.push_back(first + along * step);
    }
  }
  return known->second;
}

void LikelyPasses::add(Pass pass, std::uint32_t pose_a, std::uint32_t pose_b, double weight) {
  stop_if_cancelled();
  pass.a = {&edge_of(pose_a), play_.poses[pose_a].to_placed};
  pass.b = {&edge_of(pose_b), play_.poses[pose_b].to_placed};
  if (!pass.a.edge->empty() && !pass.b.edge->empty())
    passes_.push_back({Lanes(pass), pose_a, pose_b, weight, pass.role, pass.stress > 0});
}

}  // namespace hitlens::app
