#include "art/rules/lint_baseline.hpp"

#include <algorithm>
#include <cstdlib>
#include <tuple>

#include "base/limits.hpp"
#include "io/json_value.hpp"

namespace hitlens::app {
namespace {

constexpr const char* baseline_format = "hitlens-lint-baseline";

auto accepted_order(const AcceptedWarning& w) {
  return std::tie(w.rule, w.frame, w.at.y, w.at.x, w.at.w, w.at.h);
}

Rect accepted_place(const JsonValue& value) {
  JsonObject rect(value);
  const auto side = [&](std::string_view key) { return rect.need(key).integer(0, limits::coordinate); };
  return {side("x"), side("y"), side("w"), side("h")};
}

/// Whether a warning is the entry's, in the same frame. A frame can have several specks, so one is known by
/// its place, give or take a small edit. The other rules warn once a frame.
bool is_near_entry(const AcceptedWarning& entry, const AcceptedWarning& found) {
  constexpr int small_edit = 4;
  return found.rule != "stray-pixel" ||
         (std::abs(entry.at.x - found.at.x) <= small_edit && std::abs(entry.at.y - found.at.y) <= small_edit);
}

/// Pairs the warnings of one file with its entries, each at most once.
class EntryMatcher {
 public:
  EntryMatcher(const AcceptedWarnings& entries, const AcceptedWarnings& found)
      : entries_(entries), found_(found), used_(entries.size()), known_(found.size()) {}

  /// Pairs those still alone that have the same `key_of` and for which `fits(entry, found)` holds.
  template <class KeyOf, class Fits>
  void pair_by(const KeyOf& key_of, const Fits& fits) {
    std::multimap<std::invoke_result_t<KeyOf, const AcceptedWarning&>, std::size_t> alone;
    for (std::size_t i = 0; i < entries_.size(); ++i) {
      if (!used_[i]) alone.emplace(key_of(entries_[i]), i);
    }
    for (std::size_t i = 0; i < found_.size(); ++i) {
      if (known_[i]) continue;
      const auto [first, last] = alone.equal_range(key_of(found_[i]));
      const auto match =
          std::find_if(first, last, [&](const auto& item) { return fits(entries_[item.second], found_[i]); });
      if (match == last) continue;
      known_[i] = true;
      used_[match->second] = true;
      alone.erase(match);
    }
  }

  [[nodiscard]] bool is_used(std::size_t entry) const { return used_[entry]; }
  [[nodiscard]] bool is_known(std::size_t warning) const { return known_[warning]; }

 private:
  const AcceptedWarnings& entries_;
  const AcceptedWarnings& found_;
  std::vector<bool> used_;
  std::vector<bool> known_;
};

/// From the surest match to the least sure.
EntryMatcher matched_entries(const AcceptedWarnings& entries, const AcceptedWarnings& found,
                             const Asset& asset) {
  EntryMatcher matcher(entries, found);
  const auto always = [](const AcceptedWarning&, const AcceptedWarning&) { return true; };
  matcher.pair_by(accepted_order, always);
  matcher.pair_by([](const AcceptedWarning& w) { return std::tie(w.rule, w.frame); }, is_near_entry);
  // A frame that was renamed, or that has only a number, which shifts when another is put in before it.
  matcher.pair_by([](const AcceptedWarning& w) { return std::tie(w.rule, w.at.x, w.at.y, w.at.w, w.at.h); },
                  [&](const AcceptedWarning& entry, const AcceptedWarning&) {
                    return entry.frame.find_first_not_of("0123456789") == std::string::npos ||
                           !asset.find_frame(entry.frame);
                  });
  return matcher;
}

void add_unanswered(BaselineVerdict& verdict, const AcceptedWarning& entry,
                    const std::set<std::string>& disabled) {
  // A rule that this version does not know was not run either.
  const bool was_run = !disabled.contains(entry.rule) && std::ranges::count(lint_rules(), entry.rule) > 0;
  (was_run ? verdict.mended : verdict.present).push_back(entry);
}

}  // namespace

Json accepted_json(const std::string& path, const AcceptedWarning& warning) {
  Json entry{{"path", path}, {"rule", warning.rule}};
  if (!warning.frame.empty()) entry["frame"] = warning.frame;
  entry["at"] = json_of(warning.at);
  return entry;
}

LintBaseline::LintBaseline(const fs::path& file, bool may_be_new)
    : file_(file), folder_(full_path(file).parent_path()), stamp_(stamp_of(file)) {
  std::error_code ignored;
  const bool exists = fs::exists(file, ignored);
  if (!exists && !may_be_new)
    throw Error(file, "there is no such baseline; add --update-baseline to make it");
  if (exists && !(may_be_new && fs::is_regular_file(file, ignored) && stamp_.size == 0)) read();
}

void LintBaseline::read() {
  ParseContext context{file_};
  const Json document = read_json(context);
  if (!document.is_object() || !document.contains("format") || document["format"] != baseline_format)
    throw Error(file_, "is not a lint baseline, so it is left as it is; choose another name");
  JsonObject top(JsonValue(document, context));
  top.check_format(baseline_format, 1);
  for (const JsonValue& item : top.need("warnings").items()) {
    JsonObject entry(item);
    const auto frame = entry.find("frame");
    entries_[name_of(resolve_path(entry.need("path").text(), folder_, context))].push_back(
        {entry.need("rule").text(), frame ? frame->text() : "", accepted_place(entry.need("at"))});
  }
}

std::string LintBaseline::name_of(const fs::path& art) const {
  // Inside the baseline's folder links are not followed, since they may lead elsewhere on another machine.
  const std::string name = relative_name(full_path(art), folder_);
  return name.starts_with("../") ? relative_name(real_path(art), real_path(folder_)) : name;
}

BaselineVerdict LintBaseline::sift(const fs::path& art, const Asset& asset, Findings& findings,
                                   const std::set<std::string>& disabled) const {
  BaselineVerdict verdict;
  verdict.path = name_of(art);
  AcceptedWarnings found;
  for (const Finding& finding : findings) {
    if (finding.warning)
      found.push_back(
          {finding.rule, asset.frames.size() > 1 ? asset.frames[finding.frame].name : "", finding.at});
  }
  verdict.present = found;
  const auto listed = entries_.find(verdict.path);
  if (listed == entries_.end()) return verdict;

  const EntryMatcher matcher = matched_entries(listed->second, found, asset);
  for (std::size_t i = 0; i < listed->second.size(); ++i) {
    if (!matcher.is_used(i)) add_unanswered(verdict, listed->second[i], disabled);
  }
  Findings left;
  std::size_t warning = 0;
  for (Finding& finding : findings) {
    if (!finding.warning || !matcher.is_known(warning++)) left.push_back(std::move(finding));
  }
  verdict.known = static_cast<int>(findings.size() - left.size());
  findings = std::move(left);
  return verdict;
}

std::vector<BaselineVerdict> LintBaseline::deleted_files(const std::function<bool(const fs::path&)>& in_scope,
                                                         const std::set<std::string>& disabled) const {
  std::vector<BaselineVerdict> verdicts;
  for (const auto& [path, entries] : entries_) {
    std::error_code failed;  // A file that cannot be looked for may still be there.
    if (fs::exists(folder_ / path, failed) || failed || !in_scope(folder_ / path)) continue;
    verdicts.emplace_back().path = path;
    for (const AcceptedWarning& entry : entries) add_unanswered(verdicts.back(), entry, disabled);
  }
  return verdicts;
}

void LintBaseline::save(WarningsByPath changes) const {
  changes.insert(entries_.begin(), entries_.end());  // Only where there is no change.
  const auto write = [&](std::ostream& out) {
    JsonWriter json(out);
    json.fields({{"format", baseline_format}, {"version", 1}});
    json.open_list("warnings");
    for (auto& [path, warnings] : changes) {
      std::ranges::sort(warnings, {}, accepted_order);
      for (const AcceptedWarning& warning : warnings) json.item(accepted_json(path, warning));
    }
    json.close_list();
    json.finish();
  };
  write_file(file_, write, [&] {
    if (stamp_of(file_) != stamp_)
      throw Error(file_, "changed while the lint ran, so it is left as it is; run it again");
  });
}

}  // namespace hitlens::app
