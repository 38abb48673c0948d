// Each release's commands, against what that release gave for them. Exit statuses, data and saved files are
// pinned. Wording is not, and a later release may add keys and columns.
#include <fmt/core.h>

#include <map>
#include <pugixml.hpp>
#include <set>
#include <sstream>

#include "base/text.hpp"
#include "common/process.hpp"

namespace hitlens::app {
namespace {

/// Whether `now` is `then`, apart from keys that were added to its objects and the words of a `message`.
bool only_gained_keys(const Json& then, const Json& now) {
  if (then.is_array()) return now.is_array() && std::ranges::equal(then, now, only_gained_keys);
  if (!then.is_object()) return then == now;
  for (auto member = then.begin(); member != then.end(); ++member) {
    if (!now.contains(member.key())) return false;
    const Json& value = now[member.key()];
    if (member.key() == "message" ? !value.is_string() : !only_gained_keys(*member, value)) return false;
  }
  return true;
}

/// A file is saved in its format's newest version, with the same content.
Json in_newest_version(Json saved) {
  const Json format = saved.is_object() ? saved.value("format", Json()) : Json();
  if (format == "hitlens-scene") saved["version"] = 2;
  if (format == "hitlens-lint-baseline") saved.update({{"format", "hitlens-baseline"}, {"version", 2}});
  return saved;
}

bool only_gained_columns(const std::string& then, const std::string& now) {
  return std::ranges::equal(split(then, '\n'), split(now, '\n'), [](auto old_row, auto row) {
    return row == old_row || row.starts_with(std::string(old_row) + ",");
  });
}

/// The words of a report in text, Markdown or HTML, without its tags and the punctuation between cells.
std::vector<std::string> words_of_report(std::string report) {
  bool in_tag = false;
  for (char& c : report) {
    const bool is_markup = in_tag || c == '<' || c == '|' || c == ':';
    in_tag = (in_tag || c == '<') && c != '>';
    if (is_markup) c = ' ';
  }
  std::vector<std::string> words;
  std::istringstream stream(report);
  for (std::string word; stream >> word;) {
    if (word != "x") words.push_back(word);
  }
  return words;
}

/// A report gives a verdict after the names of its two sprites, and may give it more than once.
std::map<std::string, std::set<std::string>> verdicts_by_pair(const std::string& report) {
  const std::vector<std::string> words = words_of_report(report);
  std::map<std::string, std::set<std::string>> verdicts;
  for (std::size_t i = 2; i < words.size(); ++i) {
    if (words[i] == "HIT" || words[i] == "APART" || words[i] == "BOXES")
      verdicts[fmt::format("{} x {}", words[i - 2], words[i - 1])].insert(words[i]);
  }
  return verdicts;
}

/// A report for people may change its words and layout, but each pair keeps its verdict.
bool kept_its_verdicts(const std::string& then, const std::string& now) {
  const auto released = verdicts_by_pair(then);
  auto present = verdicts_by_pair(now);
  return !released.empty() &&
         std::ranges::all_of(released, [&](const auto& pair) { return present[pair.first] == pair.second; });
}

/// What a CI server goes by: each element of a JUnit file with its names and counts, and not its message.
std::string junit_outline(pugi::xml_node parent) {
  std::string outline;
  for (const pugi::xml_node node : parent.children()) {
    if (node.type() != pugi::node_element) continue;
    outline += node.name();
    for (const char* key : {"name", "classname", "tests", "failures", "errors"})
      outline += fmt::format(",{}", node.attribute(key).value());
    outline += fmt::format("({})", junit_outline(node));
  }
  return outline;
}

bool kept_its_test_cases(const std::string& then, const std::string& now) {
  pugi::xml_document released;
  pugi::xml_document present;
  return released.load_string(then.c_str()) && present.load_string(now.c_str()) &&
         junit_outline(released) == junit_outline(present);
}

bool lines_only_gained_keys(const std::string& then, const std::string& now) {
  return std::ranges::equal(
      split(trimmed(then), '\n'), split(trimmed(now), '\n'),
      [](auto old_line, auto line) { return only_gained_keys(Json::parse(old_line), Json::parse(line)); });
}

/// Roles forgive some findings, as the changelog says. The others keep every key.
bool kept_its_grave_findings(const std::string& then, const std::string& now) {
  const auto grave_part = [](Json audit) {
    Json grave = Json::array();
    for (const Json& finding : audit["findings"]) {
      if (finding["rule"] == "phantom-hit" || finding["rule"] == "tunnel") grave.push_back(finding);
    }
    audit["findings"] = grave;
    for (const char* count : {"warning_count", "note_count"}) audit[count] = audit[count].is_number();
    return audit;
  };
  return only_gained_keys(grave_part(Json::parse(then)), grave_part(Json::parse(now)));
}

bool is_as_released(const std::string& name, const std::string& then, const std::string& now) {
  if (name == "audit.json") return kept_its_grave_findings(then, now);
  if (name.ends_with(".jsonl")) return lines_only_gained_keys(then, now);
  if (name.ends_with(".json"))
    return only_gained_keys(in_newest_version(Json::parse(then)), Json::parse(now));
  if (name.ends_with(".csv")) return only_gained_columns(then, now);
  if (name.ends_with(".png")) return decode_still_png(then, name) == decode_still_png(now, name);
  if (name == "junit.xml") return kept_its_test_cases(then, now);
  if (name.starts_with("report.")) return kept_its_verdicts(then, now);
  return then == now;
}

void expect_commands_as_released(const std::string& version) {
  const TestPath release = source_folder() / "tests/compatibility" / version;
  std::istringstream commands(read_file(release / "commands.txt"));
  int ran = 0;
  for (std::string line; std::getline(commands, line);) {
    if (line.starts_with('#')) continue;
    SCOPED_TRACE(line);
    Scratch scratch;
    for (const auto& file :
         fs::directory_iterator(release / "files"))  // MinGW's fs::copy() copies no folder.
      scratch.text(file.path().filename().string(), read_file(file.path()));
    const std::vector<std::string_view> words = split(line, ' ');
    const CliResult result = run_hitlens_in(scratch / "", {words.begin() + 2, words.end()});
    EXPECT_EQ(std::to_string(result.status), words[0]) << result.err;
    const std::string name(words[1]);
    if (name == "-") continue;
    const std::string now = fs::exists(scratch / name) ? read_file(scratch / name) : result.out;
    EXPECT_TRUE(is_as_released(name, read_file(release / "outputs" / name), now))
        << (name.ends_with(".png") ? "" : now);
    ++ran;
  }
  EXPECT_EQ(ran, std::distance(fs::directory_iterator(release / "outputs"), {}));
}

}  // namespace

TEST(Compatibility, EveryCommandOfRelease10GivesItsOutput) { expect_commands_as_released("1.0"); }

TEST(Compatibility, EveryCommandOfRelease11GivesItsOutput) { expect_commands_as_released("1.1"); }

TEST(Compatibility, JsonMayOnlyGainKeys) {
  EXPECT_TRUE(is_as_released("a.json", R"({"a": [{"b": 1}]})", R"({"c": 2, "a": [{"b": 1, "d": 3}]})"));
  EXPECT_FALSE(is_as_released("a.json", R"({"a": [{"b": 1}]})", R"({"a": [{"b": 2}]})"));
  EXPECT_FALSE(is_as_released("a.json", R"({"a": [1, 2]})", R"({"a": [2, 1]})"));
  EXPECT_FALSE(is_as_released("a.json", R"({"a": null})", "{}"));
  EXPECT_TRUE(is_as_released("a.jsonl", "{}\n{\"a\": 1}\n", "{\"b\": 2}\n{\"a\": 1}\n"));
  EXPECT_FALSE(is_as_released("a.jsonl", "{}\n{\"a\": 1}\n", "{}\n{\"a\": 2}\n"));
}

TEST(Compatibility, AMessageMayBeReworded) {
  EXPECT_TRUE(is_as_released("a.json", R"({"message": "one"})", R"({"message": "two"})"));
  EXPECT_FALSE(is_as_released("a.json", R"({"message": "one"})", "{}"));
}

TEST(Compatibility, CsvMayOnlyGainColumns) {
  EXPECT_TRUE(is_as_released("a.csv", "a,b\n1,2\n", "a,b,c\n1,2,3\n"));
  EXPECT_FALSE(is_as_released("a.csv", "a,b\n1,2\n", "a,b\n1,23\n"));
}

TEST(Compatibility, AFailedTestCaseMustStayFailed) {
  const std::string then = R"(<testcase name="a"><failure message="one">one</failure></testcase>)";
  EXPECT_TRUE(is_as_released("junit.xml", then, R"(<testcase name="a"><failure message="two"/></testcase>)"));
  EXPECT_FALSE(is_as_released("junit.xml", then, R"(<testcase name="a"/>)"));
}

TEST(Compatibility, AReportMayChangeItsLayout) {
  EXPECT_TRUE(is_as_released("report.html", "<tr><td>ship</td><td>rock</td><td>HIT</td><td>By 2 px</td></tr>",
                             "<h3>ship x rock: <b>HIT</b></h3><p>Two pixels overlap."));
}

TEST(Compatibility, AReportWithSwappedVerdictsIsNotAsReleased) {
  for (const char* name : {"report.txt", "report.md", "report.html"}) {
    const std::string released = read_file(source_folder() / "tests/compatibility/1.0/outputs" / name);
    // The first pair hits and the second is apart. Both words are still there after the swap.
    std::string swapped = released;
    swapped.replace(released.find("APART"), 5, "HIT").replace(released.find("HIT"), 3, "APART");
    EXPECT_TRUE(is_as_released(name, released, released)) << name;
    EXPECT_FALSE(is_as_released(name, released, swapped)) << name;
  }
}

}  // namespace hitlens::app
