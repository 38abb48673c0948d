#include "recording/roles/hit_effects.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "recording/roles/name_traits.hpp"

namespace hitlens::app {
namespace {

constexpr std::string_view vital_words =
    "health healths hp life lives live lifes shield armor armour heart hearts hitpoint hitpoints vida vidas "
    "salud vie vies vita vite leben levens nyawa";
constexpr std::string_view harm_words =
    "damage damaged takedamage dmg hurt die died dies dead death dying killed crash crashed explode lose "
    "lost isdead";
constexpr std::string_view prize_words = "score points point money cash fuel energy xp puntos pontos";
constexpr std::string_view edge_words = "left right top bottom";

/// One of a test's `then`: "a.health -= 1", or "enemies.remove(b)".
class Statement {
 public:
  explicit Statement(std::string_view text) {
    const std::vector<std::string_view> parts = split(text, ' ');
    const std::size_t bracket = parts[0].find('(');
    target_ = parts[0].substr(0, bracket);
    if (bracket != std::string_view::npos) {
      sign_ = "()";
      value_ = parts[0].substr(bracket + 1, parts[0].find(')', bracket) - bracket - 1);
    } else if (parts.size() == 3) {
      sign_ = parts[1];
      value_ = parts[2];
    }
    std::vector<std::string_view> names = split(target_, '.');
    // A sound is named after what has happened.
    is_sound_ = names.size() > 1 && names.back() == "play";
    name_ = names[names.size() - (is_sound_ ? 2 : 1)];
    words_ = words_in(name_);
    named_ = traits_of(target_);
    if (value_.starts_with('-') && sign_ != "=" && sign_ != "*=" && !(sign_ == "()" && has("move")))
      sign_ = sign_ == "-=" ? "+=" : "-=";
  }

  /// The side whose attribute or method it names.
  [[nodiscard]] std::optional<std::size_t> side() const { return side_in(target_); }
  /// The side that it takes out of the game.
  [[nodiscard]] std::optional<std::size_t> removed() const {
    if (sign_ == "()" && has("remove")) return side_in(value_);
    const bool removes = sign_ == "()" ? has("kill destroy") : target_.size() == 1 && value_ == "None";
    return removes ? side() : std::nullopt;
  }
  /// Whether its name shows that it is about an enemy or a thing, and so says nothing of the player.
  [[nodiscard]] bool is_about_another() const {
    return !side() && !named_.player && (named_.foe || named_.shot || named_.block);
  }

  [[nodiscard]] bool harms() const {
    if (has(vital_words) && (sign_ == "-=" || (sign_ == "=" && value_ == "0"))) return true;
    if (sign_ == "-=") return has("left remaining") && (named_.vehicle || has("tries attempts"));
    if (sign_ == "+=" && has("damage dmg")) return false;  // It may be a stronger weapon.
    if (has("alive")) return is_cleared();
    if (side() && has("hit") && !named_.wall && !has("box rect ground head ceiling"))
      return sign_ == "()" || value_ == "True";
    return !is_sound_ && ((has(harm_words) && is_set()) || (sign_ == "=" && has_in_value(harm_words)));
  }
  [[nodiscard]] bool wounds() const {
    return (has(vital_words) && sign_ == "-=") || (sign_ == "()" && has("take get") && has("damage"));
  }
  /// Whether it lowers something other than a place or a speed.
  [[nodiscard]] bool lowers() const {
    return sign_ == "-=" && !(words_.size() == 1 && has(edge_words)) && !has("x y dx dy vx vy vel speed");
  }
  [[nodiscard]] bool ends() const {
    if (side()) return false;
    if (name_ == "gamestate" && is_cleared()) return true;
    if (has("run running playing play active") && !has("can") && is_cleared()) return true;
    if (sign_ == "=" && has_in_value("over gameover")) return true;
    return is_set() && (has("gameover quit exit restart") || has(harm_words) || name_ == "reset" ||
                        (has("game") && has("over end reset close")));
  }
  [[nodiscard]] bool gains() const {
    const NameTraits named = traits_of(name_);
    const bool strengthens = (side() || named.player) && has("speed power size");
    if (sign_ == "+=")
      return strengthens || has(vital_words) || has(prize_words) || named.pickup || named.token;
    return is_set() && (has("collect collected pick picked pickup heal eat eaten powerup") ||
                        (sign_ == "()" && has("add increase increment") && has(prize_words)) ||
                        (is_sound_ && named.pickup));
  }
  [[nodiscard]] bool wins() const {
    if (named_.foe || has("computer cpu ai")) return false;
    if (has("level stage") && (sign_ == "+=" || (is_set() && has("next")))) return !side();
    return (has("win won victory complete completed") && is_set()) ||
           (sign_ == "=" && has_in_value("win won victory"));
  }
  [[nodiscard]] bool stops() const {
    if (sign_ != "=") return false;
    if (has_in_value(edge_words) && side_in(value_)) return side_in(value_) != side();
    if (side() && has(edge_words) && words_.size() == 1)
      return !parse_number(value_);  // A number is a start.
    if (value_ == "True") return has("ground grounded onground landed floor");
    return value_ == "0" && (has("dx dy") || (has("vel velocity") && has("x y")));
  }
  /// Whether it moves its side by a step. Any other new place may be the start, after a death.
  [[nodiscard]] bool pushes() const {
    if (!side()) return false;
    if (sign_ == "()") return has("move");
    if (sign_ == "=") return value_.ends_with(".move") && side_in(value_) == side();
    return sign_ != "*=" && words_.size() == 1 &&
           (has(edge_words) || has("x y centerx centery pos position"));
  }
  [[nodiscard]] bool places() const {
    return pushes() || (sign_ == "=" && has("x y rect pos position") && !parse_number(value_));
  }
  [[nodiscard]] bool is_upright() const { return has("y centery top bottom"); }
  [[nodiscard]] bool is_opaque() const {
    return sign_ == "()" ? !has("move") && name_ != "append"
                         : value_ == "True" || has(vital_words) || (!side() && sign_ != "=");
  }
  [[nodiscard]] bool draws() const { return sign_ == "()" && name_ == "blit"; }
  [[nodiscard]] bool is_sideways() const { return has("left right x dx") || has_in_value("left right"); }

 private:
  static std::optional<std::size_t> side_in(std::string_view name) {
    const std::string_view first = name.substr(0, name.find('.'));
    return first == "a" || first == "b" ? std::optional<std::size_t>(first == "b" ? 1 : 0) : std::nullopt;
  }
  static bool has_any(const std::vector<std::string>& words, std::string_view wanted) {
    const std::vector<std::string_view> list = split(wanted, ' ');
    return std::ranges::find_first_of(words, list) != words.end();
  }
  [[nodiscard]] bool has(std::string_view wanted) const { return has_any(words_, wanted); }
  [[nodiscard]] bool has_in_value(std::string_view wanted) const {
    return has_any(words_in(value_.substr(value_.rfind('.') + 1)), wanted);
  }
  [[nodiscard]] bool is_cleared() const {
    return sign_ == "=" && (value_ == "False" || value_ == "0" || value_ == "None");
  }
  /// Whether it makes so what its name says.
  [[nodiscard]] bool is_set() const { return sign_ != "-=" && !is_cleared(); }

  std::string_view target_;
  std::string_view name_;  ///< The part of the target that says what it is.
  std::string_view sign_;
  std::string_view value_;  ///< Or a call's argument.
  std::vector<std::string> words_;
  NameTraits named_;
  bool is_sound_ = false;
};

/// "Player.health -= 1" for "a.health -= 1".
std::string with_layers(std::string_view statement, const std::array<std::string, 2>& layers) {
  const auto is_in = [&](std::size_t i, std::string_view these) {
    return i >= statement.size() || these.find(statement[i]) != std::string_view::npos;
  };
  std::string text;
  for (std::size_t i = 0; i < statement.size(); ++i) {
    const bool is_side = is_in(i, "ab") && (i == 0 || is_in(i - 1, " (")) && is_in(i + 1, ". )");
    text += is_side ? layers.at(statement[i] == 'a' ? 0 : 1) : std::string(1, statement[i]);
  }
  return text;
}

/// Null for a statement that says nothing.
std::string* kind_of(const Statement& statement, HitEffects& effects) {
  if (const auto side = statement.removed()) return &effects.removes.at(*side);
  if (statement.is_about_another()) return nullptr;
  if (statement.harms()) return statement.side() ? &effects.harms.at(*statement.side()) : &effects.costs;
  if (statement.wins()) return &effects.wins;
  if (statement.ends()) return &effects.ends;
  if (statement.gains()) return &effects.gains;
  if (statement.stops()) return &effects.stops;
  return statement.pushes() ? &effects.pushes.at(*statement.side()) : nullptr;
}

}  // namespace

HitEffects effects_of(const TestCode& code) {
  HitEffects effects{.is_heard = code.is_heard, .blocks = code.blocks};
  for (const std::string& text : code.effects) {
    if (text == "return" || text == "break") {
      effects.may_leave = true;
      continue;
    }
    const bool is_question = text.starts_with("if ");
    const Statement statement(std::string_view(text).substr(is_question ? 3 : 0));
    if (is_question) {
      if (const auto side = statement.side()) effects.asks.at(*side) = true;
      continue;
    }
    effects.only_draws = statement.draws() && (effects.only_draws || !effects.are_read());
    effects.may_hide_more = effects.may_hide_more || (statement.is_opaque() && !statement.removed());
    if (const auto side = statement.side(); side && statement.places()) effects.places.at(*side) = true;
    ++effects.statements;
    for (const std::size_t side : {0, 1})
      effects.may_cost.at(side) =
          effects.may_cost.at(side) || (statement.lowers() && statement.side() != 1 - side);
    std::string* const kind = kind_of(statement, effects);
    if ((kind == &effects.stops && statement.is_sideways()) ||
        (statement.pushes() && !statement.is_upright()))
      effects.stops_sideways = true;
    if (const auto side = statement.side(); side && statement.wounds() && effects.wounds.at(*side).empty())
      effects.wounds.at(*side) = with_layers(text, code.layers);
    if (kind != nullptr && kind->empty()) *kind = with_layers(text, code.layers);
  }
  return effects;
}

}  // namespace hitlens::app
