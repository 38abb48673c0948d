#include "recording/tuning/tuning_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ostream>

#include "base/text.hpp"
#include "recording/report/roles_report.hpp"
#include "recording/tuning/likely_passes.hpp"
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

Json counts_json(const FaultCounts& counts) { return {{"false_hits", counts.false_hits}, {"missed_hits", counts.missed_hits}}; }

std::string file_names_text(const Play& play, const SharedPaths& paths) {
  if (play.recordings.size() > 1) return counted(std::ssize(play.recordings), "recording");
  return printable(paths(play.recordings[0].file.generic_string()));
}

}  // namespace

std::string verdict_text(const Play& play, const Proposal& proposal, const LayerVerdict& verdict) {
  const PlayLayer& layer = play.layers[verdict.layer];
  const std::string encounters = counted(layer.encounters, "encounter");
  if (verdict.kind == LayerVerdict::Kind::not_tunable)
    return layer.groups.empty() ? "is not tuned, since it has no picture." : "is not tuned, since its role is " + name_of(layer.role) + ".";
  if (verdict.kind == LayerVerdict::Kind::already_fair) return "is already fair, in " + encounters + ", and keeps its hitbox.";
  const bool is_one = std::ranges::count(proposal.hitboxes, layer.name, &TunedHitbox::layer) == 1;
  const auto own = std::ranges::find(proposal.hitboxes, layer.name, &TunedHitbox::layer);
  const std::string gets = is_one ? shapes_text(own->shapes)
                           : layer.groups.size() == 1 ? "one hitbox"
                                                      : fmt::format("a hitbox for each of {} kinds of art", layer.groups.size());
  std::string text = verdict.kind == LayerVerdict::Kind::tuned
                         ? fmt::format("gets {}, fitted to {}.", gets, encounters)
                         : fmt::format("gets {}, fitted to the art alone: it has too few encounters ({} of the {} that it takes).", gets,
                                       layer.encounters, fewest_encounters);
  const std::vector<std::string> meant = contact_texts(play, layer, true);
  if (!meant.empty()) text += fmt::format(" It is for: {}.", fmt::join(meant, "; "));
  const std::vector<std::string> others = contact_texts(play, layer, false);
  if (!others.empty()) text += fmt::format(" Keep the present shape for: {}.", fmt::join(others, "; "));
  return text;
}

std::string proposal_text(const Proposal& proposal) {
  if (proposal.hitboxes.empty()) return "No hitbox needs to change.";
  return "The proposal " + trial_text(proposal.trial) + ".";
}

void write_tuning_text(std::ostream& out, const Play& play, const Proposal& proposal, const SharedPaths& paths) {
  out << proposal_text(proposal) << "\n\n";
  for (const LayerVerdict& verdict : proposal.layers)
    out << printable(play.layers[verdict.layer].name + " " + verdict_text(play, proposal, verdict)) << "\n";
  if (!proposal.hitboxes.empty()) out << "\n" << paths(paste_text(play, proposal.hitboxes));
  const Trial& trial = proposal.trial;
  out << fmt::format("\n{}: unfair hits {} before and {} after, missed hits {} before and {} after\n", file_names_text(play, paths),
                     trial.before.false_hits, trial.after.false_hits, trial.before.missed_hits, trial.after.missed_hits);
}

Json trial_json(const Trial& trial) {
  const std::optional<TickName>& tick = trial.first_changed_tick;
  return {{"before", counts_json(trial.before)},
          {"after", counts_json(trial.after)},
          {"first_changed_tick", tick ? Json(tick->number) : Json()},
          {"first_changed_run", tick ? Json(tick->run) : Json()}};
}

void write_tuning_json(std::ostream& out, const Play& play, const Proposal& proposal, const SharedPaths& paths) {
  JsonWriter json(out);
  Json recordings = Json::array();
  for (const PlayedRecording& recording : play.recordings) recordings.push_back(paths(recording.file.generic_string()));
  json.fields({{"format", tuning_format},
               {"version", 1},
               {"recordings", recordings},
               {"engine", play.engine.empty() ? Json() : Json(play.engine)},
               {"summary", proposal_text(proposal)}});
  json.fields(trial_json(proposal.trial));
  json.list("hitboxes", proposal.hitboxes.size(), [&](std::size_t i) { return json_of(proposal.hitboxes[i]); });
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
