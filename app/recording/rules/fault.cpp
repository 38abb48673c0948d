#include "recording/rules/fault.hpp"

namespace hitlens::app {
namespace {

constexpr std::optional<Severity> nothing;

/// What only a guess forgives stays in view, since the guess may be wrong.
std::optional<Severity> note_if_guessed(bool is_grave, const ContactRole& role) {
  return is_grave && role.is_guess ? Severity::note : nothing;
}

/// Notes about its overhanging art would only be noise.
bool is_proven_wall(const ContactRole& role) { return role.role == Role::solid && role.has_blocked; }

std::optional<Severity> severity_of_false_hit(Grade grade, const ContactRole& role) {
  if (role.role != Role::hurts && role.role != Role::none)
    return note_if_guessed(grade == Grade::far_apart || (grade == Grade::plain && !is_proven_wall(role)),
                           role);
  if (grade == Grade::resting && role.role == Role::none) return Severity::note;
  return warning_if(grade != Grade::slight);
}

std::optional<Severity> severity_of_miss(Grade grade, const ContactRole& role) {
  if (role.role == Role::none) return warning_if(grade == Grade::half_through);
  if (role.role == Role::rewards) return grade != Grade::slight ? Severity::warning : nothing;
  return note_if_guessed(grade == Grade::half_through && !is_proven_wall(role), role);
}

}  // namespace

Grade grade_in_role(const Fault& fault, const ContactRole& role) {
  if (fault.rule == &rule::stuck) {
    if (role.wall == WallKind::full) return Grade::plain;
    const bool may_be_grass = fault.grade == Grade::resting && role.wall == WallKind::unknown;
    return may_be_grass || role.passable_art.contains(fault.wall_art) ? Grade::slight : fault.grade;
  }
  const bool is_stomp =
      role.is_stomped && fault.faller && (fault.contact.side(*fault.faller) == 1) == role.is_turned_round;
  return is_stomp ? Grade::slight : fault.grade;
}

std::optional<Severity> severity_in_role(const Rule* broken, Grade grade, const ContactRole& role) {
  if (role.role == Role::ignore && role.is_unheard) return nothing;
  if (role.role == Role::ignore && (!role.is_guess || broken == &rule::tunnel || broken == &rule::not_swept))
    return note_if_guessed(broken == &rule::tunnel, role);
  if (broken == &rule::tunnel) return Severity::warning;
  if (broken == &rule::not_swept) return Severity::note;
  if (broken == &rule::stuck)
    return role.role == Role::solid ? warning_if(grade != Grade::slight || !role.is_guess) : nothing;
  return broken == &rule::missed_hit ? severity_of_miss(grade, role) : severity_of_false_hit(grade, role);
}

}  // namespace hitlens::app
