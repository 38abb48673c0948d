#include "editor/finding_list.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "recording/report/roles_report.hpp"

namespace hitlens::app {

namespace {

std::size_t spot_count(const Finding& finding) {
  const auto* in_map = std::get_if<MapPlace>(&finding.place);
  return in_map != nullptr ? in_map->spots.size() : 1;
}

std::string short_file_name(const FileAudit& file) { return fs::path(file.name).filename().string(); }

/// The tiles, the two layers, or else the game's test. Empty for art, whose file says more.
std::string subject_of_finding(const Finding& finding) {
  const auto* ticks = std::get_if<TickPlace>(&finding.place);
  return ticks != nullptr && finding.fingerprint.empty() ? ticks->by : finding.fingerprint;
}

const ContactRole* role_applied_to(const FindingRef& ref) {
  const auto* ticks = std::get_if<TickPlace>(&ref.finding->place);
  const RecordedNames* names = recorded_names_in(*ref.file);
  return ticks != nullptr && ticks->contact && names != nullptr ? &names->roles.at(*ticks->contact) : nullptr;
}

int rows_when_folded(const FindingGroup& group) { return group.remedy ? 2 : 1; }
int rows_above_entries(const FindingGroup& group) {
  return rows_when_folded(group) + (group.role != nullptr ? 2 : 0);
}

}  // namespace

FoldedFindings::FoldedFindings(Report audited) : report(std::move(audited)) {
  constexpr std::size_t most_spots = 20'000;  // The canvas goes through a level's in every frame.
  std::vector<std::vector<std::size_t>> first_entries(report.files.size());
  for (std::size_t file = 0; file < report.files.size(); ++file) {
    const Findings& findings = report.files[file].findings;
    for (std::size_t i = 0; i < findings.size(); ++i) {
      first_entries[file].push_back(entries.size());
      const std::size_t spots =
          std::min(spot_count(findings[i]), std::max<std::size_t>(1, most_spots / findings.size()));
      for (std::size_t spot = 0; spot < spots; ++spot) entries.push_back({file, i, spot});
    }
  }
  for (const CauseRow& row : report.rows()) {
    FindingGroup group{row.first().rule, row.cause, row.counts, row.file_count};
    group.summary = row.summary();
    group.role = role_applied_to(row.findings[0]);
    if (const auto remedy = report.remedies.find(row.cause); remedy != report.remedies.end())
      group.remedy.emplace(remedy->second);
    for (const FindingRef& ref : row.findings) {
      std::size_t entry =
          first_entries[ref.file - report.files.data()][ref.finding - ref.file->findings.data()];
      do {
        entries[entry].group = groups.size();
        entries[entry].place_in_group = group.entries.size();
        group.entries.push_back(entry);
      } while (++entry < entries.size() && entries[entry].spot > 0);
    }
    groups.push_back(std::move(group));
  }
  for (const FileAudit& file : report.files) {
    const RecordedNames* names = recorded_names_in(file);
    for (std::size_t i = 0; names != nullptr && i < names->roles.size(); ++i)
      roles.push_back(&names->roles[i]);
  }
  std::ranges::stable_sort(roles, std::greater(), &ContactRole::encounters);
  report.for_each_diagnostic([&](const Diagnostic& diagnostic, bool) { problems.push_back(diagnostic); });
}

FindingText FoldedFindings::text_of(const FindingEntry& entry) const {
  const Finding& found = finding(entry);
  const std::string file = short_file_name(report.files[entry.file]);
  if (const auto* ticks = std::get_if<TickPlace>(&found.place))
    return {ticks_text(*ticks), ticks->sprites.empty() ? subject_of_finding(found) : ticks->sprites,
            found.message};
  if (const auto* map = std::get_if<MapPlace>(&found.place)) {
    const Rect spot = map->spots[entry.spot];
    return {"at " + point_text(spot.origin()), "",
            entry.spot > 0 && found.evidence ? found.evidence->message_at(spot) : found.message};
  }
  const std::string place = place_text(found);
  return {place.empty() ? "at " + point_text(found.at.origin()) : place, file, full_message(found)};
}

FindingText FoldedFindings::text_of(const FindingGroup& group) const {
  const FindingEntry& first = entries[group.entries[0]];
  const Finding& found = finding(first);
  const std::int64_t count = std::max<std::int64_t>(group.counts.all(), std::ssize(group.entries));
  std::string subject = short_file_name(report.files[first.file]);
  if (group.file_count > 1)
    subject = counted(static_cast<std::int64_t>(group.file_count), "file");
  else if (std::string own = subject_of_finding(found); !own.empty())
    subject = std::move(own);
  return {fmt::format("{}  ({})", group.rule->name, count), subject, group.summary};
}

FindingList finding_list(const FoldedPtr& found, const AnalysisStatus& status, const std::string& if_clean) {
  using Tone = FindingList::Tone;
  if (status.gave_up())
    return {.summary = "Not audited", .tone = Tone::warning, .advice = status.why_absent(), .gave_up = true};
  if (!found) return {.summary = "Auditing...", .advice = status.why_absent()};
  const Report& report = found->report;
  const Counts counts = report.counts();
  FindingList list{found, counts.text(),
                   counts.warnings > 0 || !report.is_whole() ? Tone::warning : Tone::clean, if_clean};
  if (report.baseline && report.baseline->accepted > 0)
    list.summary += fmt::format("; the baseline accepts {} more", report.baseline->accepted);
  if (!report.is_whole())
    list.advice = "What could not be read was not judged. Click Problems to see why.";
  else if (!report.judged_any())
    list = {found, "Nothing was judged", Tone::plain, "There is nothing to audit yet."};
  return list;
}

FindingRows::FindingRows(const FoldedFindings& found, const std::function<bool(const FindingGroup&)>& is_open)
    : found_(found) {
  starts_.reserve(found.groups.size() + 1);
  for (const FindingGroup& group : found.groups)
    starts_.push_back(starts_.back() +
                      (is_open(group) ? rows_above_entries(group) + static_cast<int>(group.entries.size())
                                      : rows_when_folded(group)));
}

FindingRows::Row FindingRows::at(int row) const {
  const auto index = static_cast<std::size_t>(std::ranges::upper_bound(starts_, row) - starts_.begin() - 1);
  const FindingGroup& group = found_.groups[index];
  const int place = row - starts_[index] - rows_above_entries(group);
  if (place >= 0) return {Row::Kind::entry, index, group.entries[place]};
  if (row == starts_[index]) return {Row::Kind::heading, index, group.entries[0]};
  if (row < starts_[index] + rows_when_folded(group)) return {Row::Kind::remedy, index, group.entries[0]};
  return {place == -1 ? Row::Kind::role_choice : Row::Kind::role, index, group.entries[0]};
}

int FindingRows::row_of(std::size_t entry) const {
  const FindingEntry& listed = found_.entries[entry];
  const int row = starts_[listed.group] + rows_above_entries(found_.groups[listed.group]) +
                  static_cast<int>(listed.place_in_group);
  return row < starts_[listed.group + 1] ? row : starts_[listed.group];
}

}  // namespace hitlens::app
