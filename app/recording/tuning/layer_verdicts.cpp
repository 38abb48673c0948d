#include "recording/tuning/layer_verdicts.hpp"

#include <algorithm>
#include <set>

#include "art/hitboxes/shape.hpp"
#include "base/text.hpp"
#include "recording/tuning/shape_search.hpp"

namespace hitlens::app {
namespace {

bool is_in(const ContactRole& role, const PlayLayer& layer) {
  return role.contact.a == layer.name || role.contact.b == layer.name;
}

bool has_contact(const Play& play, const PlayLayer& layer) {
  return std::ranges::any_of(play.contacts, [&](const ContactRole& role) { return is_in(role, layer); });
}

/// The layers that the user asked about.
std::vector<bool> asked_layers(const Play& play, const std::vector<std::string>& only) {
  std::vector<bool> asked(play.layers.size());
  std::vector<std::string> names;
  // Where the game tested nothing that came near, there is only the art to go by.
  const bool has_contacts =
      std::ranges::any_of(play.layers, [&](const PlayLayer& layer) { return has_contact(play, layer); });
  for (const PlayLayer& layer : play.layers) {
    asked[names.size()] = only.empty() && (!has_contacts || has_contact(play, layer));
    names.push_back(layer.name);
  }
  for (const std::string& name : only) {
    const auto is_meant = [&](const std::string& layer) {
      return play.find_layer(name) != nullptr ? layer == name : !name.empty() && names_layer(name, layer);
    };
    if (std::ranges::none_of(names, is_meant))
      throw Error({}, "--only", "no sprites are on a layer " + in_quotes(name) + did_you_mean(name, names));
    for (std::size_t i = 0; i < names.size(); ++i) asked[i] = asked[i] || is_meant(names[i]);
  }
  return asked;
}

/// Whether what the game tests is known, and not just taken to be the pixels.
bool has_known_shapes(const Play& play, const PlayLayer& layer) {
  return layer.tested_as == ClaimKind::pixels ||
         std::ranges::any_of(layer.groups, [&](const ArtGroup& group) {
           return std::ranges::any_of(group, [&](std::uint32_t art) {
             return !play.game_shapes(play.pose_of(play.arts[art])).empty();
           });
         });
}

/// Whether the game's shapes lie on the art wherever that hurts, and cover it wherever it rewards. Then no
/// fault is this layer's, and a hurtbox that is small on purpose stays so.
bool is_blameless(const Play& play, const PlayLayer& layer) {
  const bool hurts = can_hurt(play, layer);
  const bool rewards = has_role(play, layer, Role::rewards);
  const auto is_fair = [&](std::uint32_t position) {
    const Pose& pose = play.poses[position];
    const Shapes shapes = play.game_shapes(pose);
    if (shapes.empty() || pose.upright->exact) return layer.tested_as == ClaimKind::pixels;
    const Misfit misfit = misfit_of(shapes, pose.upright->mask());
    // A fringe of one pixel is within the slack.
    const auto is_thin = [](const PlacedMask& wrong) { return shrunk(wrong.mask, 1).count() == 0; };
    return hurts ? is_thin(misfit.added) : !rewards || is_thin(misfit.missed);
  };
  return std::ranges::all_of(layer.groups, [&](const ArtGroup& group) {
    return std::ranges::all_of(group, [&](std::uint32_t art) {
      if (!play.arts[art].is_fitted) return true;
      std::vector<std::uint32_t> poses = play.arts[art].poses;
      std::ranges::sort(poses);
      return std::all_of(poses.begin(), std::unique(poses.begin(), poses.end()), is_fair);
    });
  });
}

/// Tells whether a layer can keep the game's shapes.
class FairnessJudge {
 public:
  FairnessJudge(const Play& play, const std::vector<LayerVerdict>& verdicts)
      : play_(play), can_change_(play.layers.size()), is_blameless_(play.layers.size()) {
    for (const LayerVerdict& verdict : verdicts) {
      can_change_[verdict.layer] = verdict.gets_hitbox();
      is_blameless_[verdict.layer] = verdict.gets_hitbox() && is_blameless(play, play.layers[verdict.layer]);
    }
    for (const PlayedEncounter& encounter : play.encounters) {
      const auto [a, b] = play.layers_of(encounter);
      if (encounter.warnings != FaultCounts{}) at_fault_.insert({{a, b}, {b, a}});
    }
  }

  [[nodiscard]] bool is_fair(const LayerVerdict& verdict) const {
    const PlayLayer& layer = play_.layers[verdict.layer];
    bool has_warning = false;
    bool can_blame_other = true;
    for (auto pair = at_fault_.lower_bound({verdict.layer, 0});
         pair != at_fault_.end() && pair->first == verdict.layer; ++pair) {
      has_warning = true;
      can_blame_other = can_blame_other && can_change_[pair->second] && !is_blameless_[pair->second];
    }
    if (has_warning) return is_blameless_[verdict.layer] && can_blame_other;
    if (layer.tested_as == ClaimKind::pixels) return true;
    if (layer.encounters < fewest_encounters) return false;
    constexpr std::int64_t enough_to_trust = 20;  // Without the game's shapes, only its record speaks for it.
    constexpr double rare = 0.01;
    if (!verdict.risk_before) return layer.encounters >= enough_to_trust;
    return is_blameless_[verdict.layer] || *verdict.risk_before < rare;
  }

 private:
  const Play& play_;
  std::vector<bool> can_change_;
  std::vector<bool> is_blameless_;
  std::set<std::pair<std::uint32_t, std::uint32_t>>
      at_fault_;  ///< The layers of each warning, both ways round.
};

/// Whether it is a pickup or a shot whose other side gets a hurtbox, which is smaller than its art.
bool must_make_up_for_another(const Play& play, const PlayLayer& layer,
                              const std::vector<LayerVerdict>& verdicts) {
  return !can_hurt(play, layer) && std::ranges::any_of(verdicts, [&](const LayerVerdict& verdict) {
    const PlayLayer& other = play.layers[verdict.layer];
    return verdict.gets_hitbox() && can_hurt(play, other) &&
           std::ranges::any_of(play.contacts, [&](const ContactRole& role) {
             return role.role == Role::rewards && is_in(role, layer) && is_in(role, other);
           });
  });
}

}  // namespace

bool has_role(const Play& play, const PlayLayer& layer, Role role) {
  return std::ranges::any_of(play.contacts, [&](const ContactRole& contact) {
    return contact.role == role && is_in(contact, layer);
  });
}

bool can_hurt(const Play& play, const PlayLayer& layer) {
  return std::ranges::any_of(play.contacts, [&](const ContactRole& role) {
    return is_in(role, layer) &&
           (role.role == Role::hurts || (role.role == Role::none && role.encounters > 0));
  });
}

std::vector<LayerVerdict> first_verdicts(const Play& play, const std::vector<std::string>& only) {
  const std::vector<bool> asked = asked_layers(play, only);
  const bool has_encounters =
      std::ranges::any_of(play.layers, [](const PlayLayer& layer) { return layer.encounters > 0; });
  std::vector<LayerVerdict> verdicts;
  for (std::uint32_t i = 0; i < play.layers.size(); ++i) {
    const PlayLayer& layer = play.layers[i];
    const bool is_unknown =
        only.empty() && has_encounters && layer.role == Role::none && layer.encounters == 0;
    const bool can_be_tuned = !layer.groups.empty() && is_tunable(layer.role) && !is_unknown;
    if (asked[i])
      verdicts.push_back({i, can_be_tuned ? LayerVerdict::Kind::tuned : LayerVerdict::Kind::not_tunable});
  }
  return verdicts;
}

void settle_verdicts(std::vector<LayerVerdict>& verdicts, const Play& play, LikelyPasses& passes) {
  ShapeSearch as_it_is(play, passes);
  const FairnessJudge judge(play, verdicts);
  for (LayerVerdict& verdict : verdicts) {
    if (!verdict.gets_hitbox()) continue;
    if (has_known_shapes(play, play.layers[verdict.layer]))
      verdict.risk_before = as_it_is.fault_chance(verdict.layer);
    if (judge.is_fair(verdict)) verdict.kind = LayerVerdict::Kind::already_fair;
  }
  for (LayerVerdict& verdict : verdicts) {
    const PlayLayer& layer = play.layers[verdict.layer];
    if (verdict.kind == LayerVerdict::Kind::already_fair && must_make_up_for_another(play, layer, verdicts))
      verdict.kind = LayerVerdict::Kind::tuned;
    if (verdict.gets_hitbox() && layer.encounters < fewest_encounters)
      verdict.kind = LayerVerdict::Kind::by_art_alone;
  }
}

}  // namespace hitlens::app
