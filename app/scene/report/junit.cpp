#include "scene/report/junit.hpp"

#include <algorithm>
#include <pugixml.hpp>

#include "base/text.hpp"

namespace hitlens::app {
namespace {

void add_totals(pugi::xml_node node, const std::vector<CheckedScene>& scenes) {
  const std::size_t failures = count_of(scenes, CheckResult::Status::failed);
  const std::size_t errors = count_of(scenes, CheckResult::Status::error);
  node.append_attribute("tests") = count_of(scenes, CheckResult::Status::passed) + failures + errors;
  node.append_attribute("failures") = failures;
  node.append_attribute("errors") = errors;
}

}  // namespace

std::size_t count_of(const std::vector<CheckedScene>& scenes, CheckResult::Status status) {
  std::size_t count = 0;
  for (const CheckedScene& scene : scenes)
    count += std::ranges::count(scene.results, status, &CheckResult::status);
  return count;
}

void write_junit(std::ostream& out, const std::vector<CheckedScene>& scenes) {
  pugi::xml_document document;
  pugi::xml_node all = document.append_child("testsuites");
  all.append_attribute("name") = "hitlens";
  add_totals(all, scenes);
  for (const CheckedScene& scene : scenes) {
    pugi::xml_node suite = all.append_child("testsuite");
    suite.append_attribute("name") = printable(scene.path).c_str();
    add_totals(suite, {scene});
    for (const CheckResult& result : scene.results) {
      pugi::xml_node test = suite.append_child("testcase");
      const bool whole_scene = result.check.expectation == Expectation{};
      test.append_attribute("classname") = printable(scene.path).c_str();
      test.append_attribute("name") =
          (whole_scene ? "scene"
                       : "expect[" + std::to_string(result.check.index) + "] " + result.check.title())
              .c_str();
      if (result.status == CheckResult::Status::passed) continue;
      pugi::xml_node problem =
          test.append_child(result.status == CheckResult::Status::failed ? "failure" : "error");
      problem.append_attribute("message") = printable(result.message).c_str();
      problem.text() = printable(result.message).c_str();
    }
  }
  document.save(out, "  ");
}

}  // namespace hitlens::app
