// The table of writers, and the text and JSON formats.
#include "findings/writers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <ostream>

#include "base/text.hpp"

namespace hitlens::app {
namespace {

constexpr std::array<FindingsWriter, 6> writer_table{{
    {"text", "Text", ".txt", write_findings_text},
    {"json", "JSON", ".json", write_findings_json},
    {"html", "HTML page", ".html", write_findings_html, true, true},
    {"junit", "JUnit XML", ".xml", write_findings_junit, false, true, true},
    {"sarif", "SARIF", ".sarif", write_findings_sarif, false, true, true},
    {"github", "GitHub annotations", "", write_findings_github, false, true, true},
}};

std::string comma_joined(const std::string& first, const std::string& second) {
  return first.empty() || second.empty() ? first + second : first + ", " + second;
}

void write_cause_row(std::ostream& out, const Report& report, const CauseRow& row) {
  const Finding& finding = row.first();
  const FileAudit& file = *row.findings[0].file;
  const std::string place = place_text(finding);
  if (file.kind == FileKind::scene) {
    out << printable(fmt::format("{} {}: {}: {} [{}]", finding.is_warning() ? "FAIL" : "NOTE", file.name,
                                 place, finding.message, finding.rule->name));
  } else {
    const bool needs_name = !report.is_one_file || file.kind == FileKind::art;
    out << printable(fmt::format("{}: {}: {} [{}]", comma_joined(needs_name ? file.name : "", place),
                                 name_of(finding.severity), row.summary(), finding.rule->name));
  }
  out << '\n';
  for (const std::string& line : {worst_text(row), others_text(row), remedy_text(report, row)}) {
    if (!line.empty()) out << "  " << printable(line) << '\n';
  }
}

/// A line for each rule. A rule's only row is its own summary.
void write_note_summaries(std::ostream& out, const Report& report, const std::vector<CauseRow>& rows) {
  std::map<std::string_view, std::vector<const CauseRow*>> by_rule;
  for (const CauseRow& row : rows) {
    if (row.counts.warnings == 0) by_rule[row.first().rule->name].push_back(&row);
  }
  for (const auto& [name, of_rule] : by_rule) {
    if (of_rule.size() == 1) {
      write_cause_row(out, report, *of_rule[0]);
      continue;
    }
    std::int64_t notes = 0;
    std::set<const FileAudit*> files;
    for (const CauseRow* row : of_rule) {
      notes += row->counts.notes;
      for (const FindingRef& ref : row->findings) files.insert(ref.file);
    }
    out << fmt::format("{} in {}, which --notes lists [{}]\n", counted(notes, "note"),
                       counted(std::ssize(files), "file"), name);
  }
}

void write_guesses(std::ostream& out, const Report& report) {
  std::map<std::string_view, std::vector<const FileAudit*>> files_by_guess;
  for (const FileAudit& file : report.files) {
    for (const std::string& guess : file.about().guesses) {
      std::vector<const FileAudit*>& files = files_by_guess[guess];
      if (files.empty() || files.back() != &file) files.push_back(&file);
    }
  }
  std::vector<std::pair<std::string_view, std::vector<const FileAudit*>>> guesses(files_by_guess.begin(),
                                                                                  files_by_guess.end());
  std::ranges::stable_sort(guesses, std::greater(), [](const auto& guess) { return guess.second.size(); });
  constexpr std::size_t most_lines = 12;
  for (std::size_t i = 0; i < std::min(guesses.size(), most_lines); ++i) {
    const auto& [guess, files] = guesses[i];
    out << printable(fmt::format(
               "In {}: {}", files.size() > 1 ? counted(std::ssize(files), "file") : files[0]->name, guess))
        << '\n';
  }
  if (guesses.size() > most_lines)
    out << fmt::format("{} more such lines are left out; --format json has each file's.\n",
                       guesses.size() - most_lines);
}

void write_mended(std::ostream& out, const BaselineEntries& mended) {
  constexpr std::size_t most_lines = 50;
  for (std::size_t i = 0; i < std::min(mended.size(), most_lines); ++i) {
    const BaselineEntry& entry = mended[i];
    out << printable(fmt::format(
               "{}: mended: The baseline's warning{}{} is gone. [{}]",
               comma_joined(entry.path, entry.frame.empty() ? "" : "frame " + in_quotes(entry.frame)),
               entry.about.empty() ? "" : " about " + entry.about,
               entry.at.empty() ? "" : " at " + point_text(entry.at.origin()), entry.rule))
        << '\n';
  }
}

/// Adds the keys of a finding's place.
struct PlaceKeys {
  Json& json;

  void operator()(const FramePlace& place) const {
    json["frame"] = place.frame;
    json["frames"] = place.frames;
  }
  void operator()(const CheckPlace& place) const { json["expect"] = place.index; }
  void operator()(const MapPlace& place) const {
    constexpr std::size_t most_places = 10'000;
    json["size"] = json_of(place.size);
    json["level"] = place.level;
    if (place.spots.size() > 1) {
      json["place_count"] = place.spots.size();
      Json& places = json["places"];
      for (std::size_t i = 0; i < std::min(place.spots.size(), most_places); ++i)
        places.push_back(json_of(place.spots[i]));
    }
    for (const Point corner : place.way) json["way"].push_back(json_of(corner));
  }
  void operator()(const TickPlace& place) const {
    json["run"] = place.run;
    json["tick"] = place.since.value_or(place.first);
    if (place.since) json["deepest_tick"] = place.first;
    json["last_tick"] = place.last;
    json["a"] = place.a ? Json(*place.a) : Json();
    json["b"] = place.b ? Json(*place.b) : Json();
    json["by"] = place.by.empty() ? Json() : Json(place.by);
    json["gap"] = json_of(place.gap);
  }
};

Json finding_json(const FileAudit& file, const Finding& finding) {
  // Key by key, which for tens of thousands of findings is much quicker than a braced list.
  Json json = Json::object();
  constexpr std::size_t most_keys = 14;
  json.get_ref<Json::object_t&>().reserve(most_keys);
  json["path"] = file.name;
  json["rule"] = finding.rule->name;
  json["severity"] = name_of(finding.severity);
  json["message"] = full_message(finding);
  json["cause"] = cause_in(file.name, finding);
  json["at"] = json_of(finding.at);
  std::visit(PlaceKeys{json}, finding.place);
  return json;
}

Json file_json(const FileAudit& file, bool with_own_keys) {
  const Counts counts = counts_of(file.findings);
  Json json = Json::object();
  json["path"] = file.name;
  json["kind"] = name_of(file.kind);
  json["passed"] = file.passed();
  json["warning_count"] = counts.warnings;
  json["note_count"] = counts.notes;
  if (with_own_keys) json.update(file.about().keys);
  return json;
}

void write_input_warnings(JsonWriter& json, const Report& report) {
  std::size_t room = 1000;  // Standard error has them all.
  json.open_list("input_warnings");
  report.for_each_diagnostic([&](const Diagnostic& diagnostic, bool) {
    if (room == 0) return;
    --room;
    json.item(report.paths(diagnostic.text()));
  });
  json.close_list();
}

}  // namespace

std::span<const FindingsWriter> findings_writers() { return writer_table; }

const FindingsWriter& findings_writer(std::string_view name) {
  const auto* found =
      std::ranges::find_if(writer_table, [&](const FindingsWriter& writer) { return writer.name == name; });
  require(found != writer_table.end(), "a format of findings is one of the table's");
  return *found;
}

std::string worst_text(const CauseRow& row) {
  if (!row.first().cause_words) return "";
  return (row.counts.all() > 1 ? "In the worst, " : "There, ") + row.first().message;
}

std::string others_text(const CauseRow& row) {
  if (row.counts.all() == 1) return "";
  constexpr std::size_t most_named = 4;
  const bool by_file = row.file_count > 1;
  const auto* first = std::get_if<TickPlace>(&row.first().place);
  const std::string own_ticks = first != nullptr ? ticks_text(*first) : "";
  std::vector<std::string> names;
  for (std::size_t i = 1; i < row.findings.size() && names.size() <= most_named; ++i) {
    const auto [file, finding] = row.findings[i];
    if (by_file && file == row.findings[i - 1].file) continue;
    const auto* ticks = std::get_if<TickPlace>(&finding->place);
    std::string name = by_file ? file->name : ticks != nullptr ? ticks_text(*ticks) : place_text(*finding);
    if (name.empty() || name == own_ticks || std::ranges::count(names, name) > 0) continue;
    names.push_back(names.size() < most_named ? std::move(name) : "...");
  }
  return fmt::format(
      "{} with this cause{}{}{}",
      row.counts.warnings > 0 && row.counts.notes > 0
          ? counted(row.counts.warnings, "warning") + " and " + counted(row.counts.notes, "note")
          : counted(row.counts.all(), name_of(row.first().severity)),
      by_file ? ", in " + counted(static_cast<std::int64_t>(row.file_count), "file") : "",
      names.empty() ? "" : "; also ", fmt::join(names, ", "));
}

std::string remedy_text(const Report& report, const CauseRow& row) {
  const auto remedy = report.remedies.find(row.cause);
  if (remedy == report.remedies.end()) return "";
  return fmt::format(R"(If it is meant, add this to "art" in {}: {})", remedy->second.project_file,
                     json_line(remedy->second.entry));
}

void write_findings_text(std::ostream& out, const Report& report) {
  const std::vector<CauseRow> rows = report.rows();
  for (const CauseRow& row : rows) {
    if (row.counts.warnings > 0 || report.lists_notes) write_cause_row(out, report, row);
  }
  if (!report.lists_notes) write_note_summaries(out, report, rows);
  for (const FileAudit& file : report.files) {
    for (const std::string& change : file.about().changes) out << printable(report.paths(change)) << '\n';
  }
  if (report.baseline) write_mended(out, report.baseline->mended);
  if (!report.is_one_file) {
    write_guesses(out, report);
  } else if (const std::string& details = report.files[0].about().text; !details.empty()) {
    out << (rows.empty() ? "" : "\n") << details;
  }
  for (const std::string& project : report.projects) out << "Project: " << printable(project) << '\n';
  out << printable(report.summary()) << '\n';
  if (!report.baseline) return;
  const BaselineOutcome& baseline = *report.baseline;
  const char* remedy = baseline.mended.empty() ? "" : " --update-baseline drops what is mended.";
  out << fmt::format("Baseline: {} accepted before, {} mended.{}\n", baseline.accepted,
                     baseline.mended.size(), baseline.is_updated ? " It is now up to date." : remedy);
}

void write_findings_json(std::ostream& out, const Report& report) {
  const Counts counts = report.counts();
  JsonWriter json(out);
  json.fields({{"format", "hitlens-" + report.command},
               {"version", 1},
               {"path", report.subject},
               {"project", report.projects.empty() ? Json() : Json(report.projects[0])},
               {"passed", report.passed()},
               {"warning_count", counts.warnings},
               {"note_count", counts.notes},
               {"file_count", report.judged_count()},
               {"unread_count", report.unread_count()}});
  json.fields(report.keys);
  if (report.is_one_file) {
    for (const auto& [key, value] : report.files[0].about().keys.items()) {
      const bool is_table = value.is_array() && !value.empty() && value[0].is_object();
      if (!is_table)
        json.field(key, value);
      else
        json.list(key, value.size(), [list = &value](std::size_t i) { return (*list)[i]; });
    }
  }
  json.open_list("findings");
  for (const FileAudit& file : report.files) {
    for (const Finding& finding : file.findings) json.item(finding_json(file, finding));
  }
  json.close_list();
  const std::vector<CauseRow> rows = report.rows();
  json.list("causes", rows.size(), [&](std::size_t i) {
    return Json{{"cause", rows[i].cause},
                {"rule", rows[i].first().rule->name},
                {"summary", rows[i].summary()},
                {"warning_count", rows[i].counts.warnings},
                {"note_count", rows[i].counts.notes}};
  });
  json.list("files", report.files.size(),
            [&](std::size_t i) { return file_json(report.files[i], !report.is_one_file); });
  json.open_list("remedies");
  for (const auto& [cause, remedy] : report.remedies)
    json.item({{"cause", cause}, {"art", remedy.entry}, {"project", remedy.project_file}});
  json.close_list();
  if (const auto& baseline = report.baseline) {
    json.field("accepted", baseline->accepted);
    json.list("mended", baseline->mended.size(), [&](std::size_t i) { return json_of(baseline->mended[i]); });
  }
  write_input_warnings(json, report);
  json.finish();
}

}  // namespace hitlens::app
