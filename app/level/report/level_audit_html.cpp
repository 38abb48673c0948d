// An audit of levels as one page: each map with its marks, and a card for each finding.
#include <fmt/format.h>

#include <ostream>

#include "art/report/web_picture.hpp"
#include "base/rects.hpp"
#include "base/text.hpp"
#include "findings/html.hpp"
#include "level/report/level_reports.hpp"
#include "level/report/level_sketch.hpp"

namespace hitlens::app {
namespace {

constexpr std::size_t most_level_cards = 200;
constexpr std::size_t most_marks_a_finding = 25;
// In pixels. A project may have hundreds of levels, so those with nothing to point at get a smaller map.
constexpr int sharp_map_side = 2600;
constexpr int rough_map_side = 800;

/// One level's part of the page.
struct LevelSection {
  const LevelAudit& audit;
  std::string id;         ///< Comes before each id in it. Empty when the page has one level.
  std::size_t cards = 0;  ///< How many of its findings get a mark and a close-up.
  int map_side = 0;       ///< In pixels.
};

std::string svg_rect(Rect r, const char* kind) {
  return fmt::format(R"(<rect class="{}" x="{}" y="{}" width="{}" height="{}"/>)", kind, r.x, r.y, r.w, r.h);
}

/// Starts an SVG in the map's coordinates, with the level's picture in it.
std::string level_svg_start(const LevelAudit& audit, Rect view, int side, const std::string& attributes) {
  const Image picture = draw_level_view(*audit.solid, audit.reach ? &*audit.reach : nullptr, view, side);
  const int step = step_to_fit(view, side);
  return fmt::format(
      R"(<svg {} viewBox="{} {} {} {}"><image x="{}" y="{}" width="{}" height="{}" href="{}"/>{})",
      attributes, view.x, view.y, view.w, view.h, view.x, view.y, picture.w * step, picture.h * step,
      png_address(picture), audit.actor ? svg_rect(*audit.actor, "actor") : "");
}

std::string svg_way(const LevelFinding& finding) {
  std::vector<std::string> points(finding.way.size());
  std::ranges::transform(finding.way, points.begin(), [](Point p) { return fmt::format("{},{}", p.x, p.y); });
  return points.empty() ? "" : fmt::format(R"(<polyline points="{}"/>)", fmt::join(points, " "));
}

void write_level_map(std::ostream& out, const LevelSection& section) {
  const LevelAudit& audit = section.audit;
  const Rect whole =
      united(united(audit.level().bounds, audit.solid->bounds()), audit.actor.value_or(Rect{}));
  // The page is about 1200 pixels wide, and the map at most 800 high. This is one of those in map pixels.
  const double unit = std::max(whole.w / 1200.0, whole.h / 800.0);
  if (whole.empty()) return;
  out << (section.id.empty() ? R"(<h2 id="map">Map</h2>)" : "") << R"(<p class="muted">Blue is solid)"
      << (audit.reach
              ? ", green is where the actor can go from the white box, and a dashed line is its way out"
              : "")
      << ". Click a mark for its finding.</p>\n"
      << level_svg_start(audit, inflated(whole, static_cast<int>(std::ceil(14 * unit))), section.map_side,
                         R"(class="map" role="img" aria-label="The level")")
      << "\n";
  for (std::size_t i = section.cards; i-- > 0;) {  // The first goes on top.
    const LevelFinding& finding = audit.findings[i];
    out << fmt::format(R"(<a href="#{}f{}" class="{}">{})", section.id, i + 1,
                       is_warning(finding.rule) ? "warn" : "note", svg_way(finding));
    for (std::size_t k = 0; k < std::min(finding.places.size(), most_marks_a_finding); ++k) {
      const Vec2 at = centre_of(finding.places[k].at);
      out << fmt::format(
          R"(<g><title>{}</title>{}<g transform="translate({} {}) scale({}) "><circle r="11"/><text>{}</text></g></g>)",
          html_text(finding.message(k)), svg_rect(finding.places[k].at, "place"), at.x, at.y,
          number_text(unit, 4), i + 1);
    }
    out << "</a>\n";
  }
  out << "</svg>\n";
}

/// The exact shapes, which show what is less than a pixel.
std::string svg_pieces(const LevelMask& solid, Rect view) {
  constexpr int most_pieces = 200;
  std::string path;
  int count = 0;
  solid.for_each_piece(view, [&](const LevelMask::Piece& piece) {
    if (++count > most_pieces) return;
    for (const Shape& shape : solid.shapes_around(piece, view)) {
      for (const Vec2& point : shape.points) {
        const Vec2 p = point + vec_of(piece.placed->at);
        path += fmt::format("{}{} {}", &point == shape.points.data() ? "M" : "L", number_text(p.x, 3),
                            number_text(p.y, 3));
      }
      path += "Z";
    }
  });
  return count > most_pieces ? "" : fmt::format(R"(<path class="pieces" d="{}"/>)", path);
}

void write_level_card(std::ostream& out, const LevelSection& section, std::size_t index) {
  const LevelAudit& audit = section.audit;
  constexpr std::size_t most_listed = 100;
  const LevelFinding& finding = audit.findings[index];
  const Rect at = finding.places[0].at;
  // Three by two, as the card is, with a tile or so around the place.
  const int margin = finding.rule == LevelRule::lip ? 16 : 2 * audit.level().tile_size;
  const int half = std::max((at.w + margin) / 3, (at.h + margin) / 2) + 1;
  const Point middle = pixel_at(centre_of(at));
  const Rect view{middle.x - half * 3 / 2, middle.y - half, 3 * half, 2 * half};
  out << fmt::format(R"(<figure class="pair finding {}" id="{}f{}">)",
                     is_warning(finding.rule) ? "warn" : "note", section.id, index + 1)
      << level_svg_start(audit, view, 480, R"(class="map")") << svg_pieces(*audit.solid, view)
      << svg_way(finding) << svg_rect(at, "place")
      << fmt::format("</svg><figcaption><b>{}. At {}</b><br>{}", index + 1, point_text(at.origin()),
                     html_text(finding.message(0)));
  if (finding.places.size() > 1) {
    out << "<details><summary>" << counted(std::ssize(finding.places) - 1, "more place") << "</summary><ul>";
    for (std::size_t k = 1; k < std::min(finding.places.size(), most_listed); ++k)
      out << "<li>" << point_text(finding.places[k].at.origin()) << " "
          << html_text(finding.places[k].where()) << "</li>";
    out << (finding.places.size() > most_listed ? "<li>--format json lists more.</li>" : "")
        << "</ul></details>";
  }
  out << "</figcaption></figure>\n";
}

void write_level_section(std::ostream& out, const LevelSection& section) {
  const LevelAudit& audit = section.audit;
  std::map<LevelRule, std::vector<std::size_t>> by_rule;
  for (std::size_t i = 0; i < audit.findings.size(); ++i) by_rule[audit.findings[i].rule].push_back(i);
  out << "<p><b>Solid:</b> " << html_text(audit.solid_from) << ".<br><b>Actor:</b> "
      << html_text(audit.actor_from) << ". " << audit.exits_sentence() << "</p>\n";
  write_level_map(out, section);
  for (const auto& [rule, findings] : by_rule) {
    const char* severity = is_warning(rule) ? "warning" : "note";
    out << fmt::format(
               R"(<{5} id="{4}{0}">{0} <small class="{1}">{2}</small></{5}><p class="muted">{3}</p><div class="cards">)",
               name_of(rule), tone_of(severity), counted(std::ssize(findings), severity),
               level_rule_meaning(rule), section.id, section.id.empty() ? "h2" : "h3")
        << "\n";
    Table rest{{"At", "Finding"}};
    for (const std::size_t i : findings) {
      stop_if_cancelled();
      if (i < section.cards)
        write_level_card(out, section, i);
      else
        rest.rows.push_back(
            {point_text(audit.findings[i].places[0].at.origin()), audit.findings[i].message()});
    }
    out << "</div>\n";
    if (!rest.rows.empty()) write_html_table(out, rest, "");
  }
}

/// A table of the levels, and then each one. The close-ups and the sharp maps go to the first findings.
void write_level_sections(std::ostream& out, const std::vector<LevelAudit>& levels) {
  out << R"(<h2 id="levels">Levels</h2><div class="scroll"><table><thead><tr>)";
  for (const char* head : {"Level", "Warnings", "Notes"}) out << "<th><button>" << head << "</button></th>";
  out << "</tr></thead><tbody>\n";
  for (std::size_t i = 0; i < levels.size(); ++i) {
    out << fmt::format(R"(<tr><td><a href="#level{}-">{}</a></td><td>{}</td><td>{}</td></tr>)", i + 1,
                       html_text(levels[i].level().name), levels[i].warning_count(), levels[i].note_count())
        << "\n";
  }
  out << "</tbody></table></div>\n";
  std::size_t cards_left = most_level_cards;
  for (std::size_t i = 0; i < levels.size(); ++i) {
    const std::size_t cards = std::min(levels[i].findings.size(), cards_left);
    cards_left -= cards;
    const LevelSection section{levels[i], fmt::format("level{}-", i + 1), cards,
                               cards > 0 ? sharp_map_side : rough_map_side};
    out << fmt::format(R"(<h2 id="{}">{} <small class="{}">{}</small></h2>)", section.id,
                       html_text(levels[i].level().name), levels[i].warning_count() > 0 ? "warn" : "muted",
                       levels[i].counts())
        << "\n";
    write_level_section(out, section);
  }
}

}  // namespace

void write_level_audit_html(std::ostream& out, const fs::path& file, const LevelFileAudit& audit,
                            const SharedPaths& paths) {
  const LevelAudit& first = audit.levels[0];
  if (audit.levels.size() + audit.unread_levels.size() > 1) {
    write_page_start(out, "Audit of " + file.filename().string(),
                     counted(std::ssize(audit.levels), "level") + ": " + audit.counts(),
                     {{"levels", "Levels"}});
  } else {
    std::vector<PageLink> links{{"map", "Map"}};
    for (const LevelFinding& finding : first.findings) {
      const char* name = name_of(finding.rule).c_str();
      if (links.back().id != name) links.push_back({name, name});
    }
    write_page_start(out, "Audit of " + level_title(file.filename(), first.level()), audit.counts(), links);
  }
  for (const Diagnostic& problem : audit.problems)
    out << fmt::format(R"(<p class="notice {}">{}</p>)", audit.is_whole ? "warn" : "bad",
                       html_text(paths(problem)))
        << "\n";
  if (audit.levels.size() + audit.unread_levels.size() > 1) {
    write_level_sections(out, audit.levels);
  } else {
    write_level_section(out, {first, "", std::min(first.findings.size(), most_level_cards), sharp_map_side});
  }
  write_page_end(out);
}

}  // namespace hitlens::app
