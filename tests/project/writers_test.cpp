// The formats for CI and the page, each read by a real reader; and the rules' entries.
#include "base/text.hpp"
#include "common/chromium.hpp"
#include "project/game_fixture.hpp"
#include "project/rule_table.hpp"

namespace hitlens::app {
namespace {

class Writers : public Game {
 protected:
  Writers() { add_one_fault_of_each_kind(); }

  /// What Microsoft's validator has against a file.
  std::string sarif_faults(const std::string& name) {
    const TestPath validator =
        source_folder() / "tests/consumers/node_modules/@microsoft/sarif-multitool-linux/Sarif.Multitool";
    const CliResult result =
        run_program({"env", "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1", validator, "validate", scratch / name,
                     "--level", "Error", "--config", scratch.text("offline.xml", offline_rules)});
    EXPECT_THAT(result.out, HasSubstr("Analysis completed successfully"));
    std::string faults;
    for (const std::string_view line : split(result.out, '\n')) {
      if (line.find(": error ") != std::string_view::npos) faults.append(line).push_back('\n');
    }
    return faults;
  }

  /// The rule that is turned off would fetch each address in the file.
  static constexpr const char* offline_rules = R"(<?xml version="1.0" encoding="utf-8"?>
<Properties><Properties Key="SARIF2006.UrisShouldBeReachable.Options"><Property Key="RuleEnabled" Value="Disabled" Type="Driver.RuleEnabledState"/></Properties></Properties>)";
};

TEST_F(Writers, SarifPassesTheValidator) {
  picture_on_magenta("art/a {0} [b] 100%.png");
  scratch.text("bad.png", "not a picture");
  EXPECT_EQ(run({"audit", "-o", "audit.sarif"}).status, 2);
  EXPECT_EQ(sarif_faults("audit.sarif"), "");
  Json sarif = json_file(scratch / "audit.sarif");
  EXPECT_EQ(sarif["runs"][0]["results"].size(), 5);
  EXPECT_EQ(sarif["runs"][0]["invocations"][0]["executionSuccessful"], false);

  sarif["runs"][0]["results"][0]["ruleIndex"] = 99;
  scratch.text("wrong.sarif", sarif.dump());
  EXPECT_NE(sarif_faults("wrong.sarif"), "");
}

TEST_F(Writers, JunitHasAFailureForEachCause) {
  scratch.text("bad.png", "not a picture");
  run({"audit", "-o", "audit.xml"});
  const CliResult read = run_program({"python3", "-c", R"(import sys, xml.etree.ElementTree as tree
all = tree.parse(sys.argv[1]).getroot()
print(all.get("tests"), all.get("failures"), all.get("errors"), [case.get("classname") for case in all.iterfind(".//testcase[failure]")]))",
                                      scratch / "audit.xml"});
  EXPECT_EQ(read.out, "6 4 1 ['art/ship.png', 'scene.json', 'cave.tmx', 'run.jsonl']\n");
}

TEST_F(Writers, GithubGetsAnAnnotationForEachCauseWorstFirst) {
  for (const char* name : {"a,1.png", "b.png"}) picture_on_magenta(name);
  const std::string text = run({"audit", "--format", "github"}).out;
  EXPECT_THAT(text, testing::ContainsRegex("^::warning file=run.jsonl,title=hitlens%3A phantom-hit::[^\n]*\n"
                                           "::warning file=a%2C1.png,title=hitlens%3A missing-color-key::"));
  EXPECT_EQ(count_of_text(text, "::warning "), 5);
}

TEST_F(Writers, AGamesTextCannotStartAGithubCommand) {
  playthrough("run.jsonl", {{.by = "x\n::error::made up"}});
  EXPECT_THAT(run({"audit", "--format", "github"}).out,
              AllOf(HasSubstr("made up"), Not(HasSubstr("\n::error"))));
}

TEST_F(Writers, NoFormatThatTravelsHoldsThisMachinesFolders) {
  scratch.text("bad.png", "not a picture");
  const std::string folder = (scratch / "").parent_path();
  for (const char* format : {"html", "junit", "sarif", "github"}) {
    for (const char* command : {"audit", "lint", "check"})
      EXPECT_THAT(cli({command, folder, "--format", format}).out,
                  AllOf(Not(IsEmpty()), Not(HasSubstr(folder))))
          << command << format;
  }
}

TEST_F(Writers, ThePageShowsTheWholeGameInChromium) {
  run({"audit", "-o", "audit.html"});
  const std::string probe = R"(<script>let errors = 0; onerror = () => ++errors; onload = () => {
    const all = selector => [...document.querySelectorAll(selector)];
    const seen = [all("h2").map(head => head.id), all(".cause .stage").length,
                  all("a[href^='#']").filter(link => !document.querySelector(link.getAttribute("href"))).length,
                  all("[src], image").filter(one => !(one.src ?? one.href.baseVal).startsWith("data:")).length];
    document.body.textContent = [...seen, errors].join(" ");
  }</script>)";
  // The sections, four pictures, no dead link, nothing from outside, and no error.
  EXPECT_THAT(page_in_chromium(scratch.text("page.html", probe + read_file(scratch / "audit.html"))),
              HasSubstr("<body>play,stray-pixel,check,lip,files,file2,file3 4 0 0 0</body>"));
}

TEST(Explain, EveryRuleHasAnEntry) {
  for (const Rule* rule : all_rules()) {
    const CliResult result = cli({"explain", rule->name});
    EXPECT_EQ(result.status, 0);
    EXPECT_THAT(result.out,
                AllOf(testing::StartsWith(rule->name), testing::ContainsRegex("Why it matters: [A-Z]"),
                      testing::ContainsRegex("What to do: [A-Z]")));
    EXPECT_THAT(cli({"explain"}).out, HasSubstr(rule->finds));
  }
}

TEST(Explain, AnUnknownRuleIsNamedWithTheNearest) {
  const CliResult result = cli({"explain", "pinhol"});
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr(R"(did you mean "pinhole"?)"));
}

TEST(Explain, TheManualHasTheSameEntries) {
  EXPECT_EQ(read_file(source_folder() / "docs/rules.md"), cli({"explain", "--markdown"}).out)
      << "Run: hitlens explain --markdown > docs/rules.md";
}

}  // namespace
}  // namespace hitlens::app
