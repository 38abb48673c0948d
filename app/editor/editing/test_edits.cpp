#include "editor/editing/test_edits.hpp"

#include <algorithm>
#include <set>
#include <string>
#include <vector>

namespace hitlens::app {
namespace {

bool covers_cell(const TestRule& rule, const TestRule& cell) {
  return (covers_layer(rule.a, cell.a) && covers_layer(rule.b, cell.b) &&
          rule.collider_a == cell.collider_a && rule.collider_b == cell.collider_b) ||
         (covers_layer(rule.a, cell.b) && covers_layer(rule.b, cell.a) &&
          rule.collider_a == cell.collider_b && rule.collider_b == cell.collider_a);
}

}  // namespace

bool is_tested(const TestRules& tests, const TestRule& cell) {
  if (!tests) return !cell.collider_a && !cell.collider_b;
  return std::ranges::any_of(*tests, [&](const TestRule& rule) { return covers_cell(rule, cell); });
}

void set_tested(Session& session, const TestRule& cell, bool tested) {
  if (is_tested(session.scene().tests, cell) == tested) return;
  const std::set<std::string> layers(session.evaluation().layers().begin(),
                                     session.evaluation().layers().end());
  const auto layers_of = [&](const std::string& side) {
    return side == every_layer ? layers : std::set{side};
  };
  TestRules kept = std::vector<TestRule>();
  for (const TestRule& rule :
       session.scene().tests.value_or(std::vector{TestRule{every_layer, every_layer}})) {
    if (!covers_cell(rule, cell)) {
      kept->push_back(rule);
      continue;
    }
    for (const std::string& a : layers_of(rule.a)) {
      for (const std::string& b : layers_of(rule.b)) {
        const TestRule part{a, b, rule.collider_a, rule.collider_b, rule.unknown};
        if (!covers_cell(part, cell) && !is_tested(kept, part)) kept->push_back(part);
      }
    }
  }
  if (tested) kept->push_back(cell);
  set_tests(session, std::move(kept));
}

void set_tests(Session& session, TestRules tests) {
  session.document.edit().tests = std::move(tests);
  session.commit("Tests");
}

void remove_test(Session& session, int index) {
  TestRules tests = session.scene().tests;
  if (tests && index < std::ssize(*tests)) tests->erase(tests->begin() + index);
  set_tests(session, std::move(tests));
}

}  // namespace hitlens::app
