#include "recording/report/tuning_page.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "art/report/svg.hpp"
#include "art/report/thumbnail.hpp"
#include "art/report/web_picture.hpp"
#include "base/rects.hpp"
#include "base/text.hpp"
#include "findings/html.hpp"
#include "recording/report/finding_clips.hpp"
#include "recording/tuning/paste_lines.hpp"
#include "recording/tuning/tuning_report.hpp"

namespace hitlens::app {
namespace {

constexpr std::size_t most_changes_shown = 8;
constexpr std::size_t most_arts_of_a_hitbox = 4;
constexpr std::size_t most_hitbox_picture_bytes = std::size_t{384} << 10;
constexpr int hitbox_picture_side = 200;  ///< In the page.

/// A template shows one line of text at a time.
Json code_lines(const std::string& code) {
  Json lines = Json::array();
  if (code.empty()) return lines;
  for (const std::string_view line :
       split(std::string_view(code).substr(0, code.find_last_not_of('\n') + 1), '\n'))
    lines.push_back({{"line", line}});
  return lines;
}

/// The art upright, with the game's shapes and the proposed ones.
Json art_with_shapes(const Play& play, const ShownArt& art, const Shapes& proposed,
                     const SharedPaths& paths) {
  const Image& image = *play.pose_of(art).upright->art;
  const Shapes of_game = play.game_shapes(play.pose_of(art));
  const Rect all = united(image.rect(), united(pixel_bounds(of_game), pixel_bounds(proposed)));
  const Rect view = inflated(all, 1 + std::max(all.w, all.h) / 40);
  const double fit = static_cast<double>(hitbox_picture_side) / std::max(view.w, view.h);
  const double zoom = fit >= 1 ? std::floor(fit) : fit;
  Json shapes = Json::array();
  for (const Shape& shape : of_game) shapes.push_back({{"part", "game"}, {"path", svg_path(shape)}});
  for (const Shape& shape : proposed) shapes.push_back({{"part", "proposed"}, {"path", svg_path(shape)}});
  return {{"file", cut_for_page(paths(art.file))},
          {"png", png_address(shrunk_to_fit(image, hitbox_picture_side), PngEffort::usual)},
          {"frame", json_of(image.rect())},
          {"view", json_of(view)},
          {"width", std::max(1.0, std::round(view.w * zoom))},
          {"has_game", !of_game.empty()},
          {"shapes", std::move(shapes)}};
}

/// The lower, the more a reader wants to see it: a new fault, a mended one, another ending, another tick.
int rank_of_change(const ChangedEncounter& change) {
  const auto is_fault = [](Ending ending) {
    return ending == Ending::false_hit || ending == Ending::missed_hit;
  };
  if (change.was == change.becomes) return is_fault(change.was) ? 2 : 3;
  return is_fault(change.becomes) ? 0 : is_fault(change.was) ? 1 : 2;
}

/// One of each kind of change in each contact, before a second of any.
std::vector<const ChangedEncounter*> changes_to_show(const Play& play, const Trial& trial) {
  std::map<std::tuple<Contact, Ending, Ending>, std::size_t> seen;
  std::vector<std::tuple<bool, std::size_t, int, const ChangedEncounter*>> ranked;
  for (const ChangedEncounter& change : trial.changes) {
    const Contact& contact = play.contacts[play.encounters[change.encounter].contact].contact;
    const int rank = rank_of_change(change);
    ranked.emplace_back(rank == 3, seen[{contact, change.was, change.becomes}]++, rank, &change);
  }
  std::ranges::sort(ranked);
  std::vector<const ChangedEncounter*> chosen(std::min(ranked.size(), most_changes_shown));
  for (std::size_t i = 0; i < chosen.size(); ++i) chosen[i] = std::get<3>(ranked[i]);
  std::ranges::stable_sort(chosen, {},
                           [](const ChangedEncounter* change) { return rank_of_change(*change); });
  return chosen;
}

std::string change_sentence(const Play& play, const ChangedEncounter& change) {
  const PlayedEncounter& encounter = play.encounters[change.encounter];
  std::string text = fmt::format("With the game's shapes it is {}, and with the proposed ones {}",
                                 ending_text(change.was), ending_text(change.becomes));
  if (change.hit < 0 || encounter.recorded_hit < 0) return text + ".";
  const auto tick = [&](std::int32_t step) {
    return play.tick_of(encounter, static_cast<std::size_t>(step)).number;
  };
  const std::int64_t later = tick(change.hit) - tick(encounter.recorded_hit);
  if (later == 0) return text + " in the same tick.";
  return fmt::format("{}, {} {}.", text, counted(std::abs(later), "tick"), later > 0 ? "later" : "sooner");
}

class TuningPage {
 public:
  TuningPage(const std::vector<RecordingToGather>& recordings, const Play& play, const Proposal& proposal,
             const SharedPaths& paths)
      : play_(play),
        proposal_(proposal),
        paths_(paths),
        lines_(paste_lines(play, proposal.hitboxes)),
        changes_(changes_to_show(play, proposal.trial)) {
    std::map<std::uint32_t, PairFigures> makers;
    for (const ChangedEncounter* change : changes_) {
      const std::uint32_t place = play.encounters[change->encounter].recording;
      PairFigures& maker =
          makers.try_emplace(place, recordings[place].file, recordings[place].options.art, paths)
              .first->second;
      figures_.push_back(maker.make(shown_pair(*change), true));
    }
  }

  void write(std::ostream& out) {
    static const HtmlTemplate form(
#include "recording/report/tuning_page.mustache.inc"
    );
    std::vector<const Clip*> wanted;
    std::size_t still_bytes = 0;
    Json changes = Json::array();
    // A clip needs its still picture.
    std::size_t shown = 0;
    for (; shown < figures_.size() && (still_bytes += figures_[shown].still.size()) <= most_still_bytes;
         ++shown) {
      if (figures_[shown].clip) wanted.push_back(figures_[shown].clip.get());
    }
    const PageClips clips(wanted);
    for (std::size_t i = 0; i < shown; ++i)
      changes.emplace_back(change_values(*changes_[i], figures_[i]))["clip"] =
          clips.html_of(figures_[i].clip.get());
    const Trial& trial = proposal_.trial;
    std::vector<PageLink> links{{"hitboxes", "Hitboxes"}};
    if (shown > 0) links.push_back({"changes", "What changes"});
    write_page_start(out, "Hitboxes for " + recordings_text(),
                     counted(std::ssize(play_.encounters), "encounter"), links);
    form.write(out, {{"sentence", proposal_text(proposal_)},
                     {"is_whole", play_.is_whole()},
                     {"counts", trial_json(trial)},
                     {"where", lines_.where},
                     {"layers", layer_values()},
                     {"has_shared_code", !lines_.shared_code.empty()},
                     {"shared_code", code_lines(lines_.shared_code)},
                     {"has_changes", shown > 0},
                     {"changes", std::move(changes)},
                     {"changes_left_out",
                      trial.changes.size() > shown ? Json(trial.changes.size() - shown) : Json()}});
    clips.write_shared_parts(out);
    write_page_end(out);
  }

 private:
  [[nodiscard]] std::string name_of_recording(std::size_t place) const {
    return cut_for_page(paths_(play_.recordings[place].file.generic_string()));
  }
  [[nodiscard]] std::string recordings_text() const {
    return play_.recordings.size() > 1 ? counted(std::ssize(play_.recordings), "recording")
                                       : name_of_recording(0);
  }

  [[nodiscard]] ShownPair shown_pair(const ChangedEncounter& change) const {
    const PlayedEncounter& encounter = play_.encounters[change.encounter];
    return {.run = play_.run_of(encounter),
            .tick = play_.tick_of(encounter, change.step).number,
            .pair = play_.pair_at(encounter, change.step),
            .by = play_.contacts[encounter.contact].contact.by,
            .kind = encounter.kind,
            .proposed = &proposal_.hitboxes};
  }

  [[nodiscard]] Json change_values(const ChangedEncounter& change, const PairFigure& figure) const {
    const ShownPair shown = shown_pair(change);
    const std::string ticks = ticks_text({.run = shown.run->number, .first = shown.tick, .last = shown.tick});
    return {
        {"file",
         play_.recordings.size() > 1 ? name_of_recording(play_.encounters[change.encounter].recording) : ""},
        {"place", cut_for_page(ticks + ", " + shown.title())},
        {"message", change_sentence(play_, change)},
        {"picture", figure.still}};
  }

  Json block_values(const PasteBlock& block) {
    Json arts = Json::array();
    bool has_game = false;
    for (const std::uint32_t place : block.arts) {
      if (arts.size() == most_arts_of_a_hitbox || picture_bytes_ > most_hitbox_picture_bytes) break;
      const ShownArt& art = play_.arts[place];
      Json values = art_with_shapes(play_, art, *play_.tuned_shapes(proposal_.hitboxes, art), paths_);
      picture_bytes_ += compact_json(values).size();
      has_game = has_game || values["has_game"] == true;
      if (picture_bytes_ <= most_hitbox_picture_bytes) arts.push_back(std::move(values));
    }
    return {{"more", block.arts.size() > arts.size()
                         ? counted(std::ssize(block.arts) - std::ssize(arts), "picture")
                         : ""},
            {"first_file", cut_for_page(paths_(block.files[0]))},
            {"has_arts", !arts.empty()},
            {"has_game", has_game},
            {"arts", std::move(arts)},
            {"code", code_lines(block.code)}};
  }

  /// Those that get a hitbox come first.
  Json layer_values() {
    std::vector<LayerVerdict> verdicts = proposal_.layers;
    std::ranges::stable_sort(verdicts, {}, &LayerVerdict::kind);
    Json all = Json::array();
    for (const LayerVerdict& verdict : verdicts) {
      const std::string& name = play_.layers[verdict.layer].name;
      Json blocks = Json::array();
      for (const PasteBlock& block : lines_.blocks) {
        if (block.layer == name) blocks.push_back(block_values(block));
      }
      constexpr int longest_verdict = 1000;  // It names up to ten contacts.
      all.push_back({{"name", cut_for_page(name)},
                     {"verdict", cut_for_page(verdict_text(play_, proposal_, verdict), longest_verdict)},
                     {"blocks", std::move(blocks)}});
    }
    return all;
  }

  const Play& play_;
  const Proposal& proposal_;
  const SharedPaths& paths_;
  PasteLines lines_;
  std::vector<const ChangedEncounter*> changes_;
  std::vector<PairFigure> figures_;  ///< One for each of those.
  std::size_t picture_bytes_ = 0;
};

}  // namespace

void write_tuning_html(std::ostream& out, const std::vector<RecordingToGather>& recordings, const Play& play,
                       const Proposal& proposal, const SharedPaths& paths) {
  TuningPage(recordings, play, proposal, paths).write(out);
}

}  // namespace hitlens::app
