#include "recording/tuning/tuning_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ostream>

#include "base/text.hpp"
#include "recording/report/roles_report.hpp"
#include "recording/tuning/paste_lines.hpp"

namespace hitlens::app {
namespace {

/// "Fly hurts Player, at game.py:88" for each of the layer's contacts that had an encounter, each once.
std::vector<std::string> contact_texts(const Play& play, const PlayLayer& layer, bool tunable) {
  std::vector<std::string> texts;
  for (const ContactRole& role : play.contacts) {
    const Contact& contact = role.contact;
    if ((contact.a != layer.name && contact.b != layer.name) || is_tunable(role.role) != tunable ||
        role.role == Role::ignore || role.hits == 0)
      continue;
    const std::string text = role.text() + (contact.by.empty() ? "" : ", at " + contact.by);
    if (std::ranges::find(texts, text) == texts.end()) texts.push_back(text);
  }
  constexpr std::size_t most_named = 4;
  if (texts.size() > most_named + 1) {
    texts[most_named] = fmt::format("and {} more", texts.size() - most_named);
    texts.resize(most_named + 1);
  }
  return texts;
}

Json counts_json(const FaultCounts& counts) {
  return {{"false_hits", counts.false_hits}, {"missed_hits", counts.missed_hits}};
}

std::string file_names_text(const Play& play, const SharedPaths& paths) {
  if (play.recordings.size() > 1) return counted(std::ssize(play.recordings), "recording");
  return printable(paths(play.recordings[0].file.generic_string()));
}

std::string why_not_tuned(const PlayLayer& layer) {
  if (layer.groups.empty()) return "it has no picture";
  return is_tunable(layer.role) ? "it had no encounter and has no role"
                                : "its role is " + name_of(layer.role);
}

std::string hitbox_words(const PlayLayer& layer, const TunedHitboxes& hitboxes) {
  if (layer.groups.size() > 1)
    return fmt::format("a hitbox for each of {} kinds of art", layer.groups.size());
  const auto own = std::ranges::find(hitboxes, layer.name, &TunedHitbox::layer);
  return own != hitboxes.end() ? shapes_text(own->shapes) + " in its frame" : "a hitbox";
}

std::string percent_text(double share) {
  return share < 0.005 ? "under 1%" : number_text(100 * share, 0) + "%";
}

/// The first follows the layer's name.
std::vector<std::string> verdict_sentences(const Play& play, const Proposal& proposal,
                                           const LayerVerdict& verdict) {
  const PlayLayer& layer = play.layers[verdict.layer];
  const std::string encounters = counted(layer.encounters, "encounter");
  if (verdict.kind == LayerVerdict::Kind::not_tunable)
    return {"is not tuned, since " + why_not_tuned(layer) + "."};
  if (verdict.kind == LayerVerdict::Kind::already_fair)
    return {layer.tested_as == ClaimKind::pixels
                ? "is already fair: the game tests its pixels."
                : "is already fair, in " + encounters + ", and keeps its hitbox."};
  std::vector<std::string> sentences{
      fmt::format("gets {}, fitted to {}.", hitbox_words(layer, proposal.hitboxes),
                  verdict.kind == LayerVerdict::Kind::tuned
                      ? encounters
                      : fmt::format("the art alone: it has too few encounters ({} of the {} that it takes)",
                                    layer.encounters, fewest_encounters))};
  if (verdict.risk_before && verdict.risk_after && *verdict.risk_before > *verdict.risk_after + 0.02)
    sentences.push_back(fmt::format("In new play, expect a warning in {} of its passes, down from {}.",
                                    percent_text(*verdict.risk_after), percent_text(*verdict.risk_before)));
  const std::vector<std::string> meant = contact_texts(play, layer, true);
  if (!meant.empty()) sentences.push_back(fmt::format("Use it where {}.", fmt::join(meant, "; ")));
  const std::vector<std::string> others = contact_texts(play, layer, false);
  if (!others.empty())
    sentences.push_back(fmt::format("Keep the present shape where {}.", fmt::join(others, "; ")));
  return sentences;
}

}  // namespace

std::string verdict_text(const Play& play, const Proposal& proposal, const LayerVerdict& verdict) {
  return fmt::format("{}", fmt::join(verdict_sentences(play, proposal, verdict), " "));
}

std::string proposal_text(const Proposal& proposal) {
  if (proposal.hitboxes.empty())
    return proposal.trial.before == FaultCounts{} ? "No hitbox needs to change."
                                                  : "No hitbox is proposed, and the warnings stay.";
  return "The proposal " + trial_text(proposal.trial) + ".";
}

void write_tuning_text(std::ostream& out, const Play& play, const Proposal& proposal,
                       const SharedPaths& paths) {
  out << proposal_text(proposal) << "\n\n";
  std::vector<LayerVerdict> verdicts = proposal.layers;
  std::ranges::stable_sort(verdicts, {}, &LayerVerdict::kind);
  for (const LayerVerdict& verdict : verdicts) {
    std::string start = printable(play.layers[verdict.layer].name) + " ";
    for (const std::string& sentence : verdict_sentences(play, proposal, verdict))
      out << std::exchange(start, "  ") << printable(sentence) << "\n";
  }
  if (!proposal.hitboxes.empty()) out << "\n" << paste_text(play, proposal.hitboxes, paths);
  const Trial& trial = proposal.trial;
  out << fmt::format("\n{}: unfair hits {} before and {} after, missed hits {} before and {} after\n",
                     file_names_text(play, paths), trial.before.false_hits, trial.after.false_hits,
                     trial.before.missed_hits, trial.after.missed_hits);
}

Json trial_json(const Trial& trial) {
  const std::optional<TickName>& tick = trial.first_changed_tick;
  return {{"before", counts_json(trial.before)},
          {"after", counts_json(trial.after)},
          {"first_changed_tick", tick ? Json(tick->number) : Json()},
          {"first_changed_run", tick ? Json(tick->run) : Json()}};
}

void write_tuning_json(std::ostream& out, const Play& play, const Proposal& proposal,
                       const SharedPaths& paths) {
  JsonWriter json(out);
  Json recordings = Json::array();
  for (const PlayedRecording& recording : play.recordings)
    recordings.push_back(paths(recording.file.generic_string()));
  json.fields({{"format", tuning_format},
               {"version", 1},
               {"recordings", recordings},
               {"engine", play.engine.empty() ? Json() : Json(play.engine)},
               {"summary", proposal_text(proposal)}});
  json.fields(trial_json(proposal.trial));
  json.list("hitboxes", proposal.hitboxes.size(),
            [&](std::size_t i) { return json_of(proposal.hitboxes[i]); });
  json.list("layers", proposal.layers.size(), [&](std::size_t i) {
    constexpr std::array verdicts{"tuned", "by-art-alone", "already-fair", "not-tunable"};
    const LayerVerdict& verdict = proposal.layers[i];
    const PlayLayer& layer = play.layers[verdict.layer];
    return Json{{"layer", layer.name},
                {"role", json_of(layer.role)},
                {"encounters", layer.encounters},
                {"verdict", verdicts.at(static_cast<std::size_t>(verdict.kind))},
                {"message", layer.name + " " + verdict_text(play, proposal, verdict)}};
  });
  const PasteLines lines = paste_lines(play, proposal.hitboxes);
  json.list("paste", lines.blocks.size(), [&](std::size_t i) {
    Json files = Json::array();
    for (const std::string& file : lines.blocks[i].files) files.push_back(paths(file));
    return Json{{"layer", lines.blocks[i].layer}, {"files", files}, {"code", lines.blocks[i].code}};
  });
  json.field("shared_code", lines.shared_code);
  json.finish();
}

}  // namespace hitlens::app
