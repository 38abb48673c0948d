// The game's answer on the selected pair beside the pixels': "game.py:372 said hit; the nearest pixels are 6
// px apart".

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "editor/workspaces/replay/replay_workspace.hpp"

namespace hitlens::app {
namespace {

bool is_recorded_pair(const RecordedSprite& a, const RecordedSprite& b, const ExplainedPair& pair) {
  const SpriteId first = sprite_id_of(a.id);
  const SpriteId second = sprite_id_of(b.id);
  return (first == pair.a.id && second == pair.b.id) || (first == pair.b.id && second == pair.a.id);
}

/// The one that is staged, else the first on this pair that lasts over the tick.
const Finding* finding_on_pair(const ReplayWorkspace& replay, const ExplainedPair& pair) {
  const auto about_pair = [&](std::size_t index) {
    const Finding& finding = replay.audit().findings[index];
    return is_recorded_pair(pair_of(finding).a, pair_of(finding).b, pair) ? &finding : nullptr;
  };
  if (const auto current = replay.current_finding(); current && about_pair(*current) != nullptr)
    return about_pair(*current);
  for (const std::size_t index : replay.tick_findings()) {
    if (const Finding* finding = about_pair(index)) return finding;
  }
  return nullptr;
}

/// A hit, unless it was only a first filter.
const GameClaim* deciding_claim(const Tick& tick, const ExplainedPair& pair) {
  std::vector<const GameClaim*> misses;
  std::vector<const GameClaim*> hits;
  for (const GameClaim& claim : tick.claims) {
    if (is_recorded_pair(claim.a, claim.b, pair)) (claim.hit ? hits : misses).push_back(&claim);
  }
  const GameClaim* deciding = misses.empty() ? nullptr : misses.back();
  for (const GameClaim* hit : hits) {
    if (std::ranges::none_of(misses, [&](const GameClaim* miss) { return overrules(*miss, *hit); }))
      deciding = hit;
  }
  return deciding;
}

bool was_tested_elsewhere(const GameClaim& claim, const ExplainedPair& pair) {
  const bool in_order = sprite_id_of(claim.a.id) == pair.a.id;
  return claim.a.position != (in_order ? pair.a : pair.b).position ||
         claim.b.position != (in_order ? pair.b : pair.a).position;
}

bool is_always_tested(const Tick& tick, const ExplainedPair& pair) {
  const auto a = std::ranges::find(tick.sprites, game_id_of(pair.a.id), &RecordedSprite::id);
  const auto b = std::ranges::find(tick.sprites, game_id_of(pair.b.id), &RecordedSprite::id);
  if (a == tick.sprites.end() || b == tick.sprites.end()) return false;
  const auto covers = [](const auto& layers, const RecordedSprite& one, const RecordedSprite& other) {
    return covers_layer(layers.first, one.properties->layer) &&
           covers_layer(layers.second, other.properties->layer);
  };
  return std::ranges::any_of(tick.run->complete, [&](const auto& layers) {
    return covers(layers, *a, *b) || covers(layers, *b, *a);
  });
}

/// "Fly hurts Player (a guess)". Empty when the game never held the two sprites' layers against each other.
std::string role_side_text(const ReplayWorkspace& replay, const ExplainedPair& pair, const std::string& by) {
  const std::string one = replay.staged_sprite(pair.a.id).properties->kind();
  const std::string other = replay.staged_sprite(pair.b.id).properties->kind();
  const ContactRole* found = nullptr;
  for (const ContactRole& role : replay.audit().roles) {
    const bool fits = std::minmax(role.contact.a, role.contact.b) == std::minmax(one, other);
    if (fits && (found == nullptr || role.contact.by == by)) found = &role;
  }
  if (found == nullptr) return "";
  return printable(found->text()) + (found->is_guess && found->role != Role::none ? " (a guess)" : "");
}

/// Empty while that is not known.
std::string pixel_side_text(const ExplainedPair& pair) {
  const PairDetail& detail = pair.detail;
  if (!pair.a.active || !pair.b.active) return "";
  if (const std::int64_t pixels = detail.pair.overlap_pixels; pixels > 0)
    return counted(pixels, "pixel") + (pixels == 1 ? " overlaps" : " overlap");
  if (!detail.gap) return "no pixels overlap";
  if (detail.gap->distance == 0) return "the pixels are side by side, but none overlap";
  return "the nearest pixels are " + number_text(detail.gap->distance, 1) + " px apart";
}

}  // namespace

std::optional<PairRemark> ReplayWorkspace::remark_on_pair() const {
  if (!tick_ || !pair()) return std::nullopt;
  const Tick& now = *tick_;
  const ExplainedPair& two = *pair();
  const Finding* finding = finding_on_pair(*this, two);
  const Rule* rule = finding != nullptr ? finding->rule : nullptr;
  const GameClaim* claim = deciding_claim(now, two);
  const std::string role = role_side_text(*this, two,
                                          finding != nullptr ? finding->in_ticks().by
                                          : claim != nullptr ? claim->by
                                                             : "");
  // A finding's figures are those of its first tick.
  if (finding != nullptr && (first_tick(*finding).number == now.number || rule == &rule::tunnel)) {
    const CauseWords& words = *finding->cause_words;
    return PairRemark{rule, printable(words.sentence(finding->in_ticks().size, false) + words.where),
                      finding->is_warning(), role, printable(finding->message)};
  }

  std::string said = is_always_tested(now, two) ? "the game reported no hit" : "the game did not say";
  std::string then = "; ";
  if (claim != nullptr) {
    said =
        (claim->by.empty() ? "the game" : printable(claim->by)) + (claim->hit ? " said hit" : " said miss");
    if (was_tested_elsewhere(*claim, two)) then = " when they stood elsewhere; here ";
  }
  const std::string pixels = pixel_side_text(two);
  return PairRemark{rule, pixels.empty() ? said : said + then + pixels,
                    finding != nullptr && finding->is_warning(), role};
}

}  // namespace hitlens::app
