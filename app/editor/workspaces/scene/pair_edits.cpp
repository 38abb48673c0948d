#include "editor/workspaces/scene/pair_edits.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.hpp"
#include "collision/pair_queries.hpp"
#include "collision/pair_text.hpp"
#include "editor/editing/edits.hpp"
#include "scene/checks.hpp"

namespace hitlens::app {
namespace {

/// Whether a side of an expectation is about this sprite, in the frame that it shows.
bool is_about(const std::string& name, const std::optional<FrameRef>& frame, const std::string& sprite,
              const SpriteRaster& shown) {
  if (name != sprite) return false;
  int tested = shown.own_frame;
  return !failure_of([&] { tested = shown.frame_index(frame); }) && tested == shown.frame;
}

bool tests_the_same(const Expectation& e, const ExplainedPair& pair, const Evaluation& evaluation) {
  const auto names = [&](const Body& a, const Body& b) {
    const auto by = [&](const ColliderName& collider, const Body& body) {
      return body.collider() ==
             (collider ? std::string_view(*collider) : evaluation.body(body.id).collider());
    };
    return is_about(e.a, e.frame_a, evaluation.name(a.id), *a.raster) && by(e.collider_a, a) &&
           is_about(e.b, e.frame_b, evaluation.name(b.id), *b.raster) && by(e.collider_b, b);
  };
  return !e.all_frames && (names(pair.a, pair.b) || names(pair.b, pair.a));
}

/// The conditions as a scene's file has them, without the braces and quotes.
std::string pinned_text(const Expectation& expectation) {
  std::string text = json_line(written_conditions(expectation));
  std::erase(text, '"');
  return printable(std::string_view(text).substr(1, text.size() - 2));
}

bool check_holds(const Expectation& expectation, const Evaluation& evaluation) {
  return run_checks({expectation}, evaluation).at(0).status == CheckResult::Status::passed;
}

/// The pin takes the place of the first of `replaced`, and the others go.
Continuation add_pin(SceneWorkspace& workspace, const Expectation& pin,
                     const std::vector<Expectation>& replaced, const std::string& status) {
  return [=, &w = workspace] {
    std::vector<Expectation>& all = w.session.document.edit().expect;
    const auto place = std::ranges::find_first_of(all, replaced) - all.begin();
    std::erase_if(all, [&](const Expectation& old) { return std::ranges::count(replaced, old) > 0; });
    all.insert(all.begin() + place, pin);
    w.session.commit("Pin");
    w.prompts.status = status;
  };
}

}  // namespace

void resolve(Session& session, const ExplainedPair& pair) {
  move_by_pixels(session.document, pair.mover().id, pair.resolving_move(session.evaluation()));
  session.commit("Resolve");
}

void move_to_contact(Session& session, const ExplainedPair& pair) {
  move_by_pixels(session.document, pair.mover().id,
                 move_to_contact(pair.mover(), pair.other()).value_or(Point{}));
  session.commit("Move to Contact");
}

void pin_pair(SceneWorkspace& workspace, const ExplainedPair& pair) {
  const Session& session = workspace.session;
  const SpriteRaster& a = *pair.a.raster;
  const SpriteRaster& b = *pair.b.raster;
  const bool posed = a.frame != a.own_frame || b.frame != b.own_frame;
  const auto frame_of = [&](const SpriteRaster& shown) {
    const auto& asset = shown.source.asset;
    return posed && asset && asset->frames.size() > 1 ? std::optional(asset->reference_to(shown.frame))
                                                      : std::nullopt;
  };
  const Evaluation& evaluation = session.evaluation();
  const auto collider_of = [&](const Body& body) {
    return body.collider() != evaluation.body(body.id).collider() ? ColliderName(body.collider())
                                                                  : std::nullopt;
  };
  const Expectation pin = make_expectation(
      pair.name_a, pair.name_b, present_conditions(session.uncarried(pair.a), session.uncarried(pair.b)),
      frame_of(a), frame_of(b), collider_of(pair.a), collider_of(pair.b));
  const std::string what =
      fmt::format("{} x {}{}{}", side_text(evaluation, pair.a), side_text(evaluation, pair.b),
                  posed ? fmt::format(" at frames {} and {}", a.frame, b.frame) : "",
                  session.carried() > 0 ? ", at the start of the move" : "");
  std::vector<Expectation> contradicted;
  for (const Expectation& old : session.scene().expect) {
    if (!tests_the_same(old, pair, evaluation)) continue;
    if (!old.fault && std::ranges::is_permutation(old.conditions, pin.conditions)) {
      workspace.prompts.status = "Already pinned: " + what;
      return;
    }
    // While a move plays, the evaluation is not what checks are judged on.
    if (session.carried() > 0 || !check_holds(old, evaluation)) contradicted.push_back(old);
  }
  const Continuation add = add_pin(workspace, pin, {}, "Pinned " + what);
  if (contradicted.empty()) return add();
  std::string text = printable(what) + " already has a check that says something else.\n";
  for (const Expectation& old : contradicted) text += "\nThe check: " + pinned_text(old);
  text +=
      "\nThe pair now: " + pinned_text(pin) +
      "\n\nA check does not keep the sprites' places, so only one of the two can pass. To test both places, "
      "duplicate the sprites and pin the copies.";
  workspace.prompts.questions.push_back(
      {"Replace the check?",
       text,
       {{"Keep Both", add},
        {"Replace", add_pin(workspace, pin, contradicted, "Replaced the check of " + what)},
        {"Cancel", nullptr}}});
}

void remove_check(Session& session, int index) {
  std::vector<Expectation>& all = session.document.edit().expect;
  if (index < std::ssize(all)) all.erase(all.begin() + index);
  session.commit("Remove Check");
}

}  // namespace hitlens::app
