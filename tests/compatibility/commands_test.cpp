// Each release's commands, against what that release printed for them.
#include <sstream>

#include "base/text.hpp"
#include "common/process.hpp"

namespace hitlens::app {
namespace {

/// Whether `now` is `then`, apart from keys that were added to its objects.
bool only_gained_keys(const Json& then, const Json& now) {
  if (then.is_array()) return now.is_array() && std::ranges::equal(then, now, only_gained_keys);
  if (!then.is_object()) return then == now;
  for (auto member = then.begin(); member != then.end(); ++member) {
    if (!now.contains(member.key()) || !only_gained_keys(*member, now[member.key()])) return false;
  }
  return true;
}

bool only_gained_columns(const std::string& then, const std::string& now) {
  return std::ranges::equal(split(then, '\n'), split(now, '\n'), [](auto old_row, auto row) {
    return row == old_row || row.starts_with(std::string(old_row) + ",");
  });
}

/// Whether the lines of `then` are all in `now`, in their order.
bool only_gained_lines(const std::string& then, const std::string& now) {
  const std::vector<std::string_view> lines = split(now, '\n');
  auto next = lines.begin();
  for (const std::string_view line : split(then, '\n')) {
    next = std::find(next, lines.end(), line);
    if (next == lines.end()) return false;
    ++next;
  }
  return true;
}

/// A page is for people, so its layout may change, but it still says what each cell of its tables said.
/// Only the cells that held JSON are now in words.
bool kept_its_cells(const std::string& then, const std::string& now) {
  for (std::size_t at = 0; (at = then.find("<td", at)) != std::string::npos;) {
    at = then.find('>', at) + 1;
    const std::string cell = then.substr(at, then.find('<', at) - at);
    if (!cell.starts_with('{') && now.find(cell) == std::string::npos) return false;
  }
  return true;
}

bool lines_only_gained_keys(const std::string& then, const std::string& now) {
  return std::ranges::equal(
      split(trimmed(then), '\n'), split(trimmed(now), '\n'),
      [](auto old_line, auto line) { return only_gained_keys(Json::parse(old_line), Json::parse(line)); });
}

bool is_as_released(const std::string& name, const std::string& then, const std::string& now) {
  if (name.ends_with(".jsonl")) return lines_only_gained_keys(then, now);
  if (name.ends_with(".json")) return only_gained_keys(Json::parse(then), Json::parse(now));
  if (name.ends_with(".csv")) return only_gained_columns(then, now);
  if (name.ends_with(".png")) return decode_still_png(then, name) == decode_still_png(now, name);
  if (name.ends_with(".html")) return kept_its_cells(then, now);
  if (name == "inspect.txt") return only_gained_lines(then, now);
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

TEST(Compatibility, OnlyAnAdditionPassesForTheSameOutput) {
  EXPECT_TRUE(is_as_released("a.json", R"({"a": [{"b": 1}]})", R"({"c": 2, "a": [{"b": 1, "d": 3}]})"));
  EXPECT_FALSE(is_as_released("a.json", R"({"a": [{"b": 1}]})", R"({"a": [{"b": 2}]})"));
  EXPECT_FALSE(is_as_released("a.json", R"({"a": null})", "{}"));
  EXPECT_TRUE(is_as_released("a.jsonl", "{}\n{\"a\": 1}\n", "{\"b\": 2}\n{\"a\": 1}\n"));
  EXPECT_FALSE(is_as_released("a.jsonl", "{}\n{\"a\": 1}\n", "{}\n{\"a\": 2}\n"));
  EXPECT_TRUE(is_as_released("a.csv", "a,b\n1,2\n", "a,b,c\n1,2,3\n"));
  EXPECT_FALSE(is_as_released("a.csv", "a,b\n1,2\n", "a,b\n1,23\n"));
  EXPECT_TRUE(is_as_released("inspect.txt", "a\nb\n", "a\nc\nb\n"));
  EXPECT_FALSE(is_as_released("inspect.txt", "a\nb\n", "b\na\n"));
  EXPECT_FALSE(is_as_released("a.html", "<td>HIT</td>", "<td>APART</td>"));
}

}  // namespace hitlens::app
