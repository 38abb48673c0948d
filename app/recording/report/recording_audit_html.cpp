#include "recording/report/recording_audit_html.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <ostream>

#include "base/text.hpp"
#include "findings/html.hpp"
#include "recording/report/audit_report.hpp"
#include "recording/report/finding_picture.hpp"

namespace hitlens::app {
namespace {

constexpr std::size_t most_finding_pictures = 200;
constexpr std::size_t most_finding_picture_bytes = std::size_t{6} << 20;
constexpr std::size_t most_audit_rows = 1000;  ///< In one table.

struct RuleOnPage {
  TickRule rule;
  const char* meaning;
};
/// Those that give warnings come first.
constexpr std::array<RuleOnPage, 9> rules_on_page{{
    {TickRule::phantom_hit, "The game said hit, but the pixels are apart and not about to touch."},
    {TickRule::missed_hit, "The game said miss, but the pixels touch."},
    {TickRule::tunnel, "The game said miss, but one passed through the other between two ticks."},
    {TickRule::early_hit, "The game said hit before the pixels touched; they were on their way to."},
    {TickRule::faint_hit, "The game said hit, and only nearly transparent pixels touch."},
    {TickRule::not_swept, "A step was too long to tell from a jump, so what lay on its way was not judged."},
    {TickRule::overruled_hit,
     "Another test said miss at the same place, so the hit was taken for a first filter."},
    {TickRule::not_judged, "The game ran tests that could not be held against any pixels."},
    {TickRule::missing_layer,
     "A layer's name in `complete` does not fit the sprites, so its pairs were not judged."},
}};

/// The game's text has no limit, and the page repeats it.
std::string cut_for_page(const std::string& text) {
  constexpr int most_characters = 300;
  std::size_t at = 0;
  for (int i = 0; i < most_characters && at < text.size(); ++i) next_character(text, at);
  return at < text.size() ? text.substr(0, at) + "..." : text;
}

std::string share_cell(std::int64_t part, std::int64_t whole) {
  if (whole == 0) return "<td></td>";
  const double percent = 100.0 * static_cast<double>(part) / static_cast<double>(whole);
  // One false hit in a million must not read as none.
  return fmt::format(R"(<td class="share"><span><i style="width:{0:.1f}%"></i></span>{0:.1f}%</td>)",
                     part > 0 ? std::max(percent, 0.1) : 0);
}

/// The places of the findings in the order in which they deserve a picture: the first of each cause, then the
/// second of each, and so on. Thus one frequent bug does not hide a rare one.
std::vector<std::size_t> picture_order(const std::vector<TickFinding>& findings) {
  std::map<std::tuple<TickRule, std::string_view, std::string_view, std::string_view>, int> seen;
  std::vector<std::tuple<int, bool, std::size_t>> ranks;
  ranks.reserve(findings.size());
  for (const TickFinding& finding : findings) {
    const auto [a, b] = std::minmax(finding.pair.a.properties->layer, finding.pair.b.properties->layer);
    ranks.emplace_back(seen[{finding.rule, finding.by, a, b}]++, !finding.warning, ranks.size());
  }
  std::ranges::sort(ranks);
  std::vector<std::size_t> order(std::min(ranks.size(), most_finding_pictures));
  for (std::size_t i = 0; i < order.size(); ++i) order[i] = std::get<2>(ranks[i]);
  return order;
}

class AuditPage {
 public:
  AuditPage(std::ostream& out, const fs::path& file, const RecordingAudit& audit, const SharedPaths& paths)
      : out_(out), file_(file), audit_(audit), paths_(paths) {
    for (std::size_t i = 0; i < audit.findings.size(); ++i) {
      by_rule_[audit.findings[i].rule].push_back(i);
    }
  }

  void write(Progress& progress) {
    draw_pictures(progress);
    std::vector<PageLink> links{{"tests", "Tests"}};
    for (const RuleOnPage& entry : rules_on_page) {
      const char* name = name_of(entry.rule).c_str();
      if (by_rule_.contains(entry.rule)) links.push_back({name, name});
    }
    if (!audit_.coverage.empty()) links.push_back({"coverage", "Not judged"});
    if (!audit_.warnings.empty()) links.push_back({"problems", "Problems"});
    write_page_start(out_, "Audit of " + file_.filename().string(), summary(), links);
    write_overview();
    write_tests();
    write_coverage();
    for (const RuleOnPage& entry : rules_on_page) write_rule(entry);
    write_problems();
    write_page_end(out_);
  }

 private:
  void draw_pictures(Progress& progress) {
    AssetCache assets;
    std::size_t bytes = 0;
    const std::vector<std::size_t> order = picture_order(audit_.findings);
    for (const std::size_t place : order) {
      progress.report(pictures_.size(), order.size());
      const TickFinding& finding = audit_.findings[place];
      std::string& picture = pictures_[place];
      if (const auto failure = failure_of([&] { picture = finding_picture(finding, assets); }))
        picture = R"(<p class="left-out">No picture: )" + html_text(cut_for_page(paths_(*failure))) + "</p>";
      assets.drop_unused_embedded();
      bytes += picture.size();
      if (bytes > most_finding_picture_bytes) break;
    }
  }

  [[nodiscard]] std::string summary() const {
    if (!audit_.judged_any) return counted(audit_.ticks, "tick") + ", none of which could be judged";
    return fmt::format("{}: {} and {}", counted(audit_.ticks, "tick"),
                       counted(audit_.warning_count, "warning"), counted(audit_.note_count, "note"));
  }

  [[nodiscard]] std::int64_t warnings_of(TickRule rule) const {
    return std::ranges::count_if(by_rule_.at(rule),
                                 [&](std::size_t place) { return audit_.findings[place].warning; });
  }

  void write_overview() {
    if (!audit_.judged_any) {
      out_ << R"(<p class="notice warn">)" << html_text(audit_.why_unjudged()) << "</p>\n";
    } else if (audit_.warning_count + audit_.note_count == 0) {
      out_ << fmt::format(R"(<p class="notice {}">Nothing was found in the claims that were judged.</p>)",
                          audit_.is_whole ? "good" : "muted");
    }
    if (!audit_.is_whole)
      out_
          << R"(<p class="notice bad">The audit is not whole: see the <a href="#problems">problems</a>.</p>)";
    if (by_rule_.empty()) return;
    out_ << R"(<div class="tiles">)";
    for (const RuleOnPage& entry : rules_on_page) {
      if (!by_rule_.contains(entry.rule)) continue;
      out_ << fmt::format(R"(<a href="#{0}"><strong class="{1}">{2}</strong><b>{0}</b>{3}</a>)",
                          name_of(entry.rule), warnings_of(entry.rule) > 0 ? "warn" : "muted",
                          by_rule_.at(entry.rule).size(), entry.meaning);
    }
    out_
        << "</div>\n"
        << R"(<p class="muted">In the pictures, amber outlines are the game's own shapes, a white line is the )"
           "gap, and a pink chequer is where the pixels touch. A dashed line is a move, seen from the slower "
           "sprite; the dotted pink frame is where it first touches.</p>\n";
    if (audit_.findings_left_out > 0) {
      write_left_out(out_, fmt::format("Left out: {} past the audit's limit. Only the totals count them.",
                                       counted(audit_.findings_left_out, "finding")));
    }
  }

  void write_tests() {
    out_ << R"(<h2 id="tests">Tests in the game</h2>)" << '\n';
    if (audit_.tests.empty()) {
      out_ << R"(<p class="muted">The game recorded no tests.</p>)" << '\n';
      return;
    }
    std::vector<TestTally> tests = audit_.tests;
    std::ranges::stable_sort(tests, std::greater(),
                             [](const TestTally& test) { return test.false_hits + test.false_misses; });
    tests.resize(std::min(tests.size(), most_audit_rows));
    out_ << R"(<div class="scroll"><table><thead><tr>)";
    for (const char* head : {"Test", "Hits", "False hits", "Share of false hits", "Misses", "False misses",
                             "Overruled", "Not judged"})
      out_ << "<th><button>" << head << "</button></th>";
    out_ << "</tr></thead><tbody>\n";
    for (const TestTally& test : tests) {
      out_ << fmt::format(
          "<tr><td>{}</td><td>{}</td><td>{}</td>{}<td>{}</td><td>{}</td><td>{}</td><td>{}</td></tr>\n",
          test.by.empty() ? "(unnamed)" : html_text(cut_for_page(test.by)), test.hits, test.false_hits,
          share_cell(test.false_hits, test.hits), test.misses, test.false_misses, test.overruled,
          test.not_judged);
    }
    out_ << "</tbody></table></div>\n";
    if (tests.size() < audit_.tests.size()) {
      write_left_out(out_, fmt::format("Left out: {} of {} tests. Those with the most faults come first.",
                                       audit_.tests.size() - tests.size(), audit_.tests.size()));
    }
  }

  void write_coverage() {
    if (audit_.coverage.empty()) return;
    out_ << R"(<h2 id="coverage">Not judged</h2>)" << '\n';
    std::vector<CoverageFinding> findings = audit_.coverage;
    std::ranges::stable_sort(findings, std::greater(), &CoverageFinding::warning);
    Table table{{"Severity", "Rule", "When", "Finding"}};
    for (std::size_t i = 0; i < std::min(findings.size(), most_audit_rows); ++i) {
      table.rows.push_back({findings[i].warning ? "warning" : "note", name_of(findings[i].rule),
                            finding_ticks_text(findings[i]), cut_for_page(findings[i].message)});
    }
    if (findings.size() > most_audit_rows)
      table.left_out =
          fmt::format("Left out: {} more, which --format json lists.", findings.size() - most_audit_rows);
    write_html_table(out_, table, "");
  }

  void write_card(const TickFinding& finding, const std::string& picture) {
    out_ << fmt::format(R"(<figure class="pair finding"><div class="stage">{}</div><figcaption>)"
                        R"(<b class="a">{}</b> and <b class="b">{}</b>, {}{}<br>{}</figcaption></figure>)",
                        picture, html_text(cut_for_page(finding.pair.a.label())),
                        html_text(cut_for_page(finding.pair.b.label())), finding_ticks_text(finding),
                        finding.warning ? "" : R"( <span class="muted">(a note)</span>)",
                        html_text(cut_for_page(finding.message)))
         << '\n';
  }

  void write_rule(const RuleOnPage& entry) {
    if (!by_rule_.contains(entry.rule)) return;
    const std::vector<std::size_t>& places = by_rule_.at(entry.rule);
    const std::int64_t warnings = warnings_of(entry.rule);
    const std::int64_t notes = std::ssize(places) - warnings;
    const std::string counts = (warnings > 0 ? counted(warnings, "warning") : "") +
                               (warnings > 0 && notes > 0 ? ", " : "") +
                               (notes > 0 ? counted(notes, "note") : "");
    out_ << fmt::format(R"(<h2 id="{0}">{0} <small class="{1}">{2}</small></h2><p class="muted">{3}</p>)",
                        name_of(entry.rule), tone_of(warnings > 0 ? "warning" : "note"), counts,
                        entry.meaning)
         << R"(<div class="cards">)" << '\n';
    Table rest{{"When", "Sprites", "Finding"}};
    std::size_t unpictured = 0;
    for (const std::size_t place : places) {
      const TickFinding& finding = audit_.findings[place];
      if (const auto picture = pictures_.find(place); picture != pictures_.end()) {
        write_card(finding, picture->second);
      } else if (++unpictured <= most_audit_rows) {
        rest.rows.push_back(
            {finding_ticks_text(finding),
             cut_for_page(fmt::format("{} and {}", finding.pair.a.label(), finding.pair.b.label())),
             cut_for_page(finding.message)});
      }
    }
    out_ << "</div>\n";
    if (unpictured == 0) return;
    write_left_out(out_,
                   fmt::format("Left out: the pictures of {} of {} findings. The first of each test and "
                               "pair of layers get one before the others.",
                               unpictured, places.size()));
    if (unpictured > rest.rows.size())
      rest.left_out =
          fmt::format("Left out: {} more, which --format json lists.", unpictured - rest.rows.size());
    write_html_table(out_, rest, "");
  }

  void write_problems() {
    if (audit_.warnings.empty()) return;
    out_ << R"(<h2 id="problems">Problems with the recording</h2><ul class="warn">)" << '\n';
    const std::size_t shown = std::min(audit_.warnings.size(), most_audit_rows);
    for (std::size_t i = 0; i < shown; ++i)
      out_ << "<li>" << html_text(paths_(audit_.warnings[i])) << "</li>\n";
    out_ << "</ul>\n";
    if (shown < audit_.warnings.size())
      write_left_out(out_, fmt::format("Left out: {} more.", audit_.warnings.size() - shown));
  }

  std::ostream& out_;
  const fs::path& file_;
  const RecordingAudit& audit_;
  const SharedPaths& paths_;
  // These two name a finding by its place in the audit.
  std::map<TickRule, std::vector<std::size_t>> by_rule_;
  std::map<std::size_t, std::string> pictures_;
};

}  // namespace

const char* tick_rule_meaning(TickRule rule) {
  return std::ranges::find(rules_on_page, rule, &RuleOnPage::rule)->meaning;
}

void write_recording_audit_html(std::ostream& out, const fs::path& file, const RecordingAudit& audit,
                                const SharedPaths& paths, Progress& progress) {
  AuditPage(out, file, audit, paths).write(progress);
}

}  // namespace hitlens::app
