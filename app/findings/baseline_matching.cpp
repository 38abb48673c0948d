// Which warnings a baseline's entries accept. Each kind of place is known by what outlasts ordinary work on
// it.
#include <algorithm>
#include <cstdlib>
#include <tuple>

#include "base/rects.hpp"
#include "findings/baseline.hpp"

namespace hitlens::app {
namespace {

/// Pairs entries with the warnings that were found, each at most once.
class EntryMatcher {
 public:
  EntryMatcher(const BaselineEntries& entries, const BaselineEntries& found)
      : entries_(entries), found_(found), used_(entries.size()), known_(found.size()) {}

  /// Pairs those still alone that have the same `key_of` and for which `fits(entry, found)` holds.
  template <class KeyOf, class Fits>
  void pair_by(const KeyOf& key_of, const Fits& fits) {
    std::multimap<std::invoke_result_t<KeyOf, const BaselineEntry&>, std::size_t> alone;
    for (std::size_t i = 0; i < entries_.size(); ++i) {
      if (!is_used(i)) alone.emplace(key_of(entries_[i]), i);
    }
    for (std::size_t i = 0; i < found_.size() && !alone.empty(); ++i) {
      if (known_[i]) continue;
      const auto [first, last] = alone.equal_range(key_of(found_[i]));
      const auto match =
          std::find_if(first, last, [&](const auto& item) { return fits(entries_[item.second], found_[i]); });
      if (match == last) continue;
      known_[i] = true;
      used_[match->second] = &found_[i];
      alone.erase(match);
    }
  }
  template <class KeyOf>
  void pair_by(const KeyOf& key_of) {
    pair_by(key_of, [](const BaselineEntry&, const BaselineEntry&) { return true; });
  }

  [[nodiscard]] bool is_used(std::size_t entry) const { return used_[entry] != nullptr; }
  /// The warning that an entry accepts, or null.
  [[nodiscard]] const BaselineEntry* partner_of(std::size_t entry) const { return used_[entry]; }
  [[nodiscard]] bool is_known(std::size_t warning) const { return known_[warning]; }

 private:
  const BaselineEntries& entries_;
  const BaselineEntries& found_;
  std::vector<const BaselineEntry*> used_;
  std::vector<bool> known_;
};

// Each of these goes from the surest match to the least sure.

void match_in_art(EntryMatcher& matcher, const AuditedParts& parts) {
  matcher.pair_by(
      [](const BaselineEntry& e) { return std::tie(e.rule, e.frame, e.at.x, e.at.y, e.at.w, e.at.h); });
  matcher.pair_by([](const BaselineEntry& e) { return std::tie(e.rule, e.frame); },
                  [&](const BaselineEntry& entry, const BaselineEntry& found) {
                    const int drift = find_rule(parts.rules, found.rule)->drift;
                    return drift == 0 || std::max(std::abs(entry.at.x - found.at.x),
                                                  std::abs(entry.at.y - found.at.y)) <= drift;
                  });
  // A frame that was renamed, or that has only a number, which shifts when another is put in before it.
  matcher.pair_by([](const BaselineEntry& e) { return std::tie(e.rule, e.at.x, e.at.y, e.at.w, e.at.h); },
                  [&](const BaselineEntry& entry, const BaselineEntry&) {
                    return entry.frame.find_first_not_of("0123456789") == std::string::npos ||
                           !parts.frames.contains(entry.frame);
                  });
}

void match_in_level(EntryMatcher& matcher) {
  const auto what = [](const BaselineEntry& e) { return std::tie(e.rule, e.level, e.about); };
  matcher.pair_by([&](const BaselineEntry& e) { return std::tuple(what(e), e.at.x, e.at.y); });
  // Rows or columns were put in or taken out. Then each place keeps its distance from one of the corners.
  for (const Point corner : {Point{0, 0}, Point{1, 0}, Point{0, 1}, Point{1, 1}}) {
    matcher.pair_by([&](const BaselineEntry& e) {
      return std::tuple(what(e), e.at.x - e.bounds.x - corner.x * e.bounds.w,
                        e.at.y - e.bounds.y - corner.y * e.bounds.h);
    });
  }
  // It was resized on both sides. Then a place has moved by no more than the level has grown or shrunk.
  matcher.pair_by(what, [](const BaselineEntry& entry, const BaselineEntry& found) {
    const auto is_within = [](int move, int growth) {
      return std::min(growth, 0) <= move && move <= std::max(growth, 0);
    };
    const Point move =
        (found.at.origin() - found.bounds.origin()) - (entry.at.origin() - entry.bounds.origin());
    return is_within(move.x, found.bounds.w - entry.bounds.w) &&
           is_within(move.y, found.bounds.h - entry.bounds.h);
  });
  // The place itself grew or shrank.
  matcher.pair_by(what, [](const BaselineEntry& entry, const BaselineEntry& found) {
    return intersects(inflated(entry.at, 1), found.at);
  });
}

std::string_view family_of(const std::string& name, RuleList rules) {
  const Rule* rule = find_rule(rules, name);
  return rule != nullptr && rule->family != nullptr ? std::string_view(rule->family) : name;
}

/// "game.py:" for "game.py:372".
std::string_view without_line_number(const std::string& by) {
  const std::size_t end = by.find_last_not_of("0123456789");
  return end != std::string::npos && by[end] == ':' ? std::string_view(by).substr(0, end + 1) : by;
}

/// The entries of one cause in a game, under whichever recording and rule of its family.
auto game_cause(const BaselineEntry& e, RuleList rules) {
  return std::tuple(std::string(family_of(e.rule, rules)), e.about, e.by.value_or(""));
}
using GameCauses = std::map<std::tuple<std::string, std::string, std::string>, std::size_t>;

/// One entry for each cause. `positions` gives each cause's place among them.
BaselineEntries distinct_causes(const BaselineEntries& entries, RuleList rules, GameCauses& positions) {
  BaselineEntries distinct;
  for (const BaselineEntry& entry : entries) {
    if (!positions.try_emplace(game_cause(entry, rules), distinct.size()).second) continue;
    distinct.push_back(entry);
    distinct.back().rule = family_of(entry.rule, rules);
  }
  return distinct;
}

/// What the entries said of the warnings that were found.
struct Matches {
  std::vector<bool> is_known;        ///< For each warning.
  std::vector<bool> is_used;         ///< For each entry.
  std::vector<std::string> used_by;  ///< For each entry of a game: the test that it accepts.
};

/// An entry accepts its cause however often a playthrough meets it.
Matches match_in_game(const BaselineEntries& entries, const BaselineEntries& found, RuleList rules,
                      MovedTests moved_tests) {
  GameCauses entry_positions;
  GameCauses found_positions;
  const BaselineEntries accepted = distinct_causes(entries, rules, entry_positions);
  const BaselineEntries causes = distinct_causes(found, rules, found_positions);
  EntryMatcher matcher(accepted, causes);
  matcher.pair_by([](const BaselineEntry& e) { return std::tie(e.rule, e.about, e.by); });
  // An edit above a test gives it another line.
  if (moved_tests == MovedTests::are_followed) {
    matcher.pair_by([](const BaselineEntry& e) {
      return std::tuple(e.rule, e.about, std::string(without_line_number(e.by.value_or(""))));
    });
  }
  Matches matches;
  for (const BaselineEntry& entry : entries) {
    const BaselineEntry* partner = matcher.partner_of(entry_positions.at(game_cause(entry, rules)));
    matches.is_used.push_back(partner != nullptr);
    matches.used_by.push_back(partner != nullptr ? partner->by.value_or("") : "");
  }
  for (const BaselineEntry& warning : found)
    matches.is_known.push_back(matcher.is_known(found_positions.at(game_cause(warning, rules))));
  return matches;
}

Matches match_in_file(const BaselineEntries& entries, const BaselineEntries& found, const Finding& any,
                      const AuditedParts& parts) {
  EntryMatcher matcher(entries, found);
  if (std::holds_alternative<FramePlace>(any.place)) match_in_art(matcher, parts);
  if (std::holds_alternative<MapPlace>(any.place)) match_in_level(matcher);
  if (std::holds_alternative<CheckPlace>(any.place))
    matcher.pair_by([](const BaselineEntry& e) { return std::tie(e.rule, e.about); });
  Matches matches;
  for (std::size_t i = 0; i < entries.size(); ++i) matches.is_used.push_back(matcher.is_used(i));
  for (std::size_t i = 0; i < found.size(); ++i) matches.is_known.push_back(matcher.is_known(i));
  return matches;
}

/// One for each warning, and in a level one for each of its spots.
BaselineEntries entries_for(const std::string& path, const Findings& findings) {
  BaselineEntries all;
  for (const Finding& finding : findings) {
    if (!finding.is_warning()) continue;
    BaselineEntry entry{.path = path, .rule = finding.rule->name, .about = finding.fingerprint};
    if (const auto* map = std::get_if<MapPlace>(&finding.place)) {
      entry.level = map->level;
      entry.bounds = map->solid_bounds;
      for (const Rect spot : map->spots) all.emplace_back(entry).at = spot;
      continue;
    }
    if (const auto* art = std::get_if<FramePlace>(&finding.place)) {
      entry.frame = art->name;
      entry.at = finding.at;
    }
    if (const auto* ticks = std::get_if<TickPlace>(&finding.place)) entry.by = ticks->by;
    all.push_back(std::move(entry));
  }
  return all;
}

/// `is_known` is in the order of entries_for(). Gives how many findings were removed.
std::int64_t remove_known(Findings& findings, const std::vector<bool>& is_known) {
  std::int64_t removed = 0;
  std::size_t next = 0;
  Findings left;
  for (Finding& finding : findings) {
    bool stays = !finding.is_warning();
    if (auto* map = std::get_if<MapPlace>(&finding.place); map != nullptr && !stays) {
      std::vector<Rect> spots;
      for (const Rect spot : map->spots) {
        if (!is_known[next++]) spots.push_back(spot);
      }
      stays = !spots.empty();
      if (stays && spots[0] != finding.at) {
        finding.at = spots[0];
        finding.message = finding.evidence->message_at(finding.at);
      }
      map->spots = std::move(spots);
    } else if (!stays) {
      stays = !is_known[next++];
    }
    if (stays)
      left.push_back(std::move(finding));
    else
      removed += 1 + finding.unlisted;
  }
  findings = std::move(left);
  return removed;
}

void drop_repeats(BaselineEntries& entries) {
  std::set<std::tuple<std::string, std::string, std::string>> seen;
  BaselineEntries distinct;
  for (BaselineEntry& entry : entries) {
    if (!entry.by || seen.emplace(entry.rule, entry.about, *entry.by).second)
      distinct.push_back(std::move(entry));
  }
  entries = std::move(distinct);
}

}  // namespace

BaselineVerdict Baseline::sift(const fs::path& audited, Findings& findings, const AuditedParts& parts,
                               const RuleSettings& settings, MovedTests moved_tests) const {
  BaselineVerdict verdict{entry_path(audited)};
  static const BaselineEntries none;
  const auto listed = entries_.find(verdict.path);
  const BaselineEntries& own = listed != entries_.end() ? listed->second : none;
  verdict.present = entries_for(verdict.path, findings);
  const bool is_game = !verdict.present.empty() && verdict.present[0].by.has_value();
  const BaselineEntries& entries = is_game ? of_game_ : own;
  Matches matches{{}, std::vector<bool>(entries.size())};
  if (!verdict.present.empty()) {
    matches = is_game ? match_in_game(entries, verdict.present, parts.rules, moved_tests)
                      : match_in_file(entries, verdict.present, findings[0], parts);
    verdict.accepted = remove_known(findings, matches.is_known);
  }
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const BaselineEntry& entry = entries[i];
    if (matches.is_used[i] && is_game) verdict.borrowed.push_back({entry, matches.used_by[i]});
    if (matches.is_used[i] || entry.path != verdict.path) continue;
    const Rule* rule = find_rule(parts.rules, entry.rule);  // One that this version lacks did not run either.
    const bool was_tested = rule != nullptr && settings.runs(*rule) && parts.is_whole &&
                            !parts.skipped_levels.contains(entry.level);
    (was_tested ? verdict.unanswered : verdict.present).push_back(entry);
  }
  drop_repeats(verdict.present);
  return verdict;
}

}  // namespace hitlens::app
