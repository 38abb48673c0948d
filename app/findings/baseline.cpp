// The baseline's file. baseline_matching.cpp holds findings against it.
#include "findings/baseline.hpp"

#include <algorithm>
#include <tuple>

#include "base/limits.hpp"
#include "io/json_value.hpp"

namespace hitlens::app {
namespace {

constexpr const char* baseline_format = "hitlens-baseline";
constexpr int baseline_version = 2;

/// Version 1 held only the lint's warnings, and was named so. Its entries mean the same in version 2.
void migrate_baseline(Json& document) {
  if (document.is_object() && document.value("format", Json()) == "hitlens-lint-baseline" &&
      document.value("version", Json(1)) == 1)
    document["format"] = baseline_format;
}

Rect entry_rect(const std::optional<JsonValue>& value) {
  if (!value) return {};
  JsonObject rect(*value);
  const auto side = [&](std::string_view key) {
    return rect.need(key).integer(-4 * limits::coordinate,
                                  4 * limits::coordinate);  // A level's may be negative.
  };
  return {side("x"), side("y"), side("w"), side("h")};
}

/// Of a recording's entry, whichever playthrough it came from.
auto identity(const BaselineEntry& e) { return std::tie(e.rule, e.about, e.by); }

/// Behind a link to nothing, such as a share that is not mounted, a file may still be there.
bool is_surely_deleted(const fs::path& file) {
  std::error_code failed;  // So may one that cannot be looked for.
  for (fs::path above = file; above.has_relative_path(); above = above.parent_path()) {
    if (fs::exists(above, failed) || failed) return above != file && !failed;
    if (fs::is_symlink(above, failed)) return false;
  }
  return true;
}

auto order_in_file(const BaselineEntry& e) {
  return std::tie(e.rule, e.level, e.frame, e.about, e.by, e.at.y, e.at.x, e.at.w, e.at.h);
}

}  // namespace

Json json_of(const BaselineEntry& entry) {
  Json json{{"path", entry.path}, {"rule", entry.rule}};
  if (!entry.frame.empty()) json["frame"] = entry.frame;
  if (!entry.level.empty()) json["level"] = entry.level;
  if (!entry.about.empty()) json["about"] = entry.about;
  if (entry.by) json["by"] = *entry.by;
  if (!entry.at.empty()) json["at"] = json_of(entry.at);
  if (!entry.bounds.empty()) json["bounds"] = json_of(entry.bounds);
  return json;
}

Baseline::Baseline(const fs::path& file, bool may_be_new)
    : file_(file),
      folder_(full_path(file).parent_path()),
      real_folder_(real_path(folder_)),
      stamp_(stamp_of(file)) {
  std::error_code unknown;  // A file that cannot be looked at counts as absent, and cannot be saved either.
  const bool exists = fs::exists(file, unknown);
  if (!exists && !may_be_new)
    throw Error(file, "there is no such baseline; add --update-baseline to make it");
  if (exists && !(may_be_new && fs::is_regular_file(file, unknown) && stamp_.size == 0)) read();
}

void Baseline::read() {
  ParseContext context{file_};
  Json document = read_json(context);
  migrate_baseline(document);
  if (!document.is_object() || document.value("format", Json()) != baseline_format)
    throw Error(file_, "is not a baseline, so it is left as it is; choose another name");
  JsonObject top(JsonValue(document, context));
  top.check_format(baseline_format, baseline_version);
  for (const JsonValue& item : top.need("warnings").items()) {
    JsonObject keys(item);
    const auto text = [&](std::string_view key) { return keys.find(key) ? keys.need(key).text() : ""; };
    BaselineEntry entry{entry_path(resolve_path(keys.need("path").text(), folder_, context)),
                        keys.need("rule").text(), text("frame"), text("level"), text("about")};
    if (keys.find("by")) entry.by = text("by");
    entry.at = entry_rect(keys.find("at"));
    entry.bounds = entry_rect(keys.find("bounds"));
    if (entry.by) of_game_.push_back(entry);
    entries_[entry.path].push_back(std::move(entry));
  }
}

std::string Baseline::entry_path(const fs::path& audited) const {
  // Inside the baseline's folder links are not followed, since they may lead elsewhere on another machine.
  // The folder may itself be named by way of a link, while a relative path starts at its real place.
  for (const fs::path* folder : {&folder_, &real_folder_}) {
    const std::string name = relative_name(full_path(audited), *folder);
    if (!name.starts_with("../")) return as_json_holds_it(name);
  }
  return as_json_holds_it(relative_name(real_path(audited), real_folder_));
}

std::vector<BaselineVerdict> Baseline::deleted_files(
    const std::function<bool(const fs::path&, const std::string& rule)>& was_run) const {
  std::vector<BaselineVerdict> verdicts;
  for (const auto& [path, entries] : entries_) {
    if (!is_surely_deleted(folder_ / path)) continue;
    BaselineVerdict& verdict = verdicts.emplace_back(BaselineVerdict{path});
    for (const BaselineEntry& entry : entries)
      (was_run(folder_ / path, entry.rule) ? verdict.unanswered : verdict.present).push_back(entry);
  }
  return verdicts;
}

void Baseline::save(const std::vector<BaselineVerdict>& verdicts) const {
  std::map<std::string, BaselineEntries> all = entries_;
  for (const BaselineVerdict& verdict : verdicts) all[verdict.path] = verdict.present;
  for (const BaselineVerdict& verdict : verdicts) {
    for (const BorrowedEntry& borrowed : verdict.borrowed) {
      // Its test is now listed at the new line. Left over, the entry would accept yet another.
      if (!borrowed.has_moved() || !is_surely_deleted(folder_ / borrowed.entry.path)) continue;
      std::erase_if(all[borrowed.entry.path],
                    [&](const BaselineEntry& e) { return identity(e) == identity(borrowed.entry); });
    }
  }
  const auto write = [&](std::ostream& out) {
    JsonWriter json(out);
    json.fields({{"format", baseline_format}, {"version", baseline_version}});
    json.open_list("warnings");
    for (auto& [path, entries] : all) {
      std::ranges::sort(entries, {}, order_in_file);
      for (const BaselineEntry& entry : entries) json.item(json_of(entry));
    }
    json.close_list();
    json.finish();
  };
  write_file(file_, write, [&] {
    if (stamp_of(file_) != stamp_)
      throw Error(file_, "changed during the run, so it is left as it is; run the command again");
  });
}

bool shares_a_moved_test(const BaselineVerdict& verdict, const std::vector<BaselineVerdict>& all) {
  return std::ranges::any_of(verdict.borrowed, [&](const BorrowedEntry& own) {
    const auto is_rival = [&](const BorrowedEntry& other) {
      return identity(other.entry) == identity(own.entry) && other.by != own.by;
    };
    return own.has_moved() && std::ranges::any_of(all, [&](const BaselineVerdict& other) {
             return std::ranges::any_of(other.borrowed, is_rival);
           });
  });
}

BaselineEntries mended_entries(const std::vector<BaselineVerdict>& verdicts) {
  std::set<decltype(identity(BaselineEntry()))> in_use;
  for (const BaselineVerdict& verdict : verdicts) {
    for (const BorrowedEntry& borrowed : verdict.borrowed) in_use.insert(identity(borrowed.entry));
  }
  BaselineEntries mended;
  for (const BaselineVerdict& verdict : verdicts) {
    for (const BaselineEntry& entry : verdict.unanswered) {
      if (!in_use.contains(identity(entry))) mended.push_back(entry);
    }
  }
  return mended;
}

}  // namespace hitlens::app
