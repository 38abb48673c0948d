#include "level/roles/conventions.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include "base/text.hpp"

namespace hitlens::app {
namespace {

/// The words of a name: "PlayerSpawn_2" has "player" and "spawn".
class NameWords {
 public:
  explicit NameWords(std::string_view name) {
    char before = ' ';
    const auto is_lower = [](char c) { return c >= 'a' && c <= 'z'; };
    const auto is_upper = [](char c) { return c >= 'A' && c <= 'Z'; };
    for (std::size_t i = 0; i < name.size(); before = name[i++]) {
      const char c = name[i];
      if (!is_lower(c) && !is_upper(c)) continue;
      const bool ends_capitals = is_upper(c) && i + 1 < name.size() && is_lower(name[i + 1]);  // "NPCPoint"
      if (!is_lower(before) ? !is_upper(before) || ends_capitals : is_upper(c)) words_.emplace_back();
      words_.back() += is_upper(c) ? static_cast<char>(c - 'A' + 'a') : c;
    }
  }

  /// `list` has words between spaces. Each fits its plural too, and one that ends in * any ending. Two words
  /// of the name may stand for one of the list, so "oneway" fits "One Way".
  [[nodiscard]] bool has(std::string_view list) const {
    for (std::size_t i = 0; i < words_.size(); ++i) {
      if (is_listed(words_[i], list) || (i > 0 && is_listed(words_[i - 1] + words_[i], list, true)))
        return true;
    }
    return false;
  }
  /// Whether it has words, and no others than those.
  [[nodiscard]] bool has_only(std::string_view list) const {
    return !words_.empty() &&
           std::ranges::all_of(words_, [&](const std::string& word) { return is_listed(word, list); });
  }

 private:
  static bool is_listed(std::string_view word, std::string_view list, bool is_joined = false) {
    for (std::size_t at = 0; at < list.size();) {
      const std::string_view entry = list.substr(at, list.find(' ', at) - at);
      at += entry.size() + 1;
      if (entry.ends_with('*')
              ? !is_joined && word.starts_with(entry.substr(0, entry.size() - 1))
              : word == entry || (word.ends_with('s') && word.substr(0, word.size() - 1) == entry))
        return true;
    }
    return false;
  }

  std::vector<std::string> words_;
};

constexpr std::string_view denying_words = "no non not without bg background shadow";
constexpr std::string_view collision_words = "collis* collid* solid* blocking blocker impassable unwalkable";
constexpr std::string_view wall_words = "wall block blocked bound boundary boundaries barrier obstacle";
constexpr std::string_view ground_words = "ground floor terrain";

struct RoleWords {
  std::string_view words;
  NamedRole named;
};

/// The first row that fits wins, so "enemy wall" is no wall and "spike trigger" is a hazard.
constexpr RoleWords role_words[] = {
    {"enemy enemies monster mob npc boss camera deco* text label hint tutorial dialog* sound music particle "
     "bullet projectile",
     {LevelRole::ignore, false, true}},
    {"breakable destructible destructable crumbl* fragile", {LevelRole::solid, true}},
    {"movingplatform elevator lift mover", {LevelRole::mover}},
    {"oneway solidtop jumpthrough jumpthru passthrough dropthrough fallthrough semisolid",
     {LevelRole::one_way}},
    {"solidleft solidright solidbottom", {LevelRole::solid, true}},
    {"ladder climb*", {LevelRole::ladder}},
    {"rope vine", {LevelRole::ladder, false, true}},
    {"spike* lava acid hazard* kill* death* deadly lethal dangerzone", {LevelRole::hazard}},
    {"saw sawblade laser trap damage danger pit", {LevelRole::hazard, true}},
    {"spring bouncer trampoline jumppad bouncepad", {LevelRole::spring}},
    {"goal finish win victory levelend endlevel endstage stageend endpoint nextlevel", {LevelRole::goal}},
    {"door doorway portal teleport* warp transition exit entrance", {LevelRole::door}},
    {"coin gem fruit crystal diamond pickup collectible collectable checkpoint savepoint flag key",
     {LevelRole::goal, false, true}},
    {"trigger sensor event zone light", {LevelRole::ignore}},
    {"water air sky none empty walkable", {LevelRole::ignore, false, true}}};

bool is_switched_on(std::string_view value) {
  const std::string said = lower_case(trimmed(value));
  return said == "true" || said == "1" || said == "yes";
}

}  // namespace

std::optional<NamedRole> role_in_name(std::string_view name) {
  const NameWords words(name);
  if (words.has(denying_words)) return NamedRole{LevelRole::ignore};
  for (const auto& [list, named] : role_words) {
    // "WaterCollision" is a wall, whatever it looks like.
    if (words.has(list) && !(named.is_loose && !words.has("enemy enemies npc camera bullet projectile") &&
                             words.has(collision_words)))
      return named;
  }
  if (words.has_only("end")) return NamedRole{LevelRole::goal};
  const bool is_plain_wall =
      words.has("wall barrier obstacle") &&
      words.has_only("wall barrier obstacle invisible left right top bottom box rect tile");
  if (words.has(collision_words) || is_plain_wall) return NamedRole{LevelRole::solid};
  return std::nullopt;
}

std::optional<NamedRole> role_in_properties(const Properties& properties) {
  for (const auto& [name, value] : properties) {
    // A script's command, such as "teleport town.tmx,4,9".
    const std::string_view command = std::string_view(value).substr(0, value.find(' '));
    if (!value.empty() && value != "false" &&
        (NameWords(name).has("teleport*") || (command != value && NameWords(command).has("teleport"))))
      return NamedRole{LevelRole::door};
    const auto named = is_switched_on(value) && value != "1" ? role_in_name(name) : std::nullopt;
    if (named && !named->is_loose && named->role != LevelRole::ignore &&
        (named->role != LevelRole::solid || named->may_not_stop))
      return named;
    if (value == "1" && NameWords(name).has("oneway ladder")) return role_in_name(name);
  }
  return std::nullopt;
}

std::optional<bool> says_solid(const Properties& properties) {
  std::optional<bool> solid;
  for (const auto& [name, value] : properties) {
    const NameWords words(name);
    const bool is_on = is_switched_on(value);
    if (!is_on && words.has_only("collide collidable")) return false;
    std::optional<bool> said;
    if (same_ignoring_case(name, "bodytype"))
      said = same_ignoring_case(trimmed(value), "static");  // What moves is no part of the level.
    // "ge" is the prefix of the Grid Engine plug-in.
    if (words.has_only("is has can ge collide collidable collision collider solid blocked blocking wall "
                       "obstacle impassable") &&
        !words.has_only("is has can ge"))
      said = is_on;
    if (said) solid = *said || solid.value_or(false);
  }
  return solid;
}

std::vector<std::string> classes_in(const Properties& properties) {
  std::vector<std::string> classes;
  for (const auto& [name, value] : properties) {
    if (NameWords(name).has_only("type class cls kind")) classes.push_back(value);
  }
  return classes;
}

bool names_collision(std::string_view name) {
  const NameWords words(name);
  return words.has(collision_words) && !words.has(denying_words);
}

bool names_walls(std::string_view name) {
  const NameWords words(name);
  return words.has(wall_words) && !words.has(denying_words);
}

bool names_ground(std::string_view name) {
  const NameWords words(name);
  return (words.has(ground_words) || words.has("platform")) &&
         words.has_only("ground floor terrain platform tile layer main map object box static");
}

bool names_platform(std::string_view name) { return NameWords(name).has("platform"); }

bool names_slope(std::string_view name) { return NameWords(name).has("slope ramp"); }

bool names_scenery(std::string_view name) {
  return NameWords(name).has("bg background back backdrop deco* detail above below overlay");
}

bool names_markers(std::string_view name) { return NameWords(name).has("collis* collid* marker meta debug"); }

std::optional<Vec2> open_corner_of_slope(std::string_view name) {
  const NameWords words(name);
  for (const auto& [word, corner] : {std::pair{"topleft", Vec2{0, 0}},
                                     {"topright", {1, 0}},
                                     {"bottomleft", {0, 1}},
                                     {"bottomright", {1, 1}}}) {
    if (words.has(word)) return corner;
  }
  return std::nullopt;
}

int start_likeness(std::string_view name) {
  // Any other word, as in "enemy spawn" or "player trap", makes it something else.
  const NameWords words(name);
  if (!words.has_only("player hero start starting spawn spawner spawnpoint startpoint playerstart "
                      "playerspawn point position pos location level"))
    return 0;
  return (words.has("player* hero") ? 2 : 0) + (words.has("start* spawn* playerstart playerspawn") ? 1 : 0);
}

bool names_bare_spawn(std::string_view name) {
  return start_likeness(name) == 1 && NameWords(name).has("spawn*");
}

}  // namespace hitlens::app
