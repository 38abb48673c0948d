#include "editor/analyses.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace hitlens::app {

std::string AnalysisStatus::why_absent() const {
  if (state == State::failed) return "This could not be worked out: " + printable(failure);
  return state == State::cancelled ? "This was cancelled." : "Working it out...";
}

bool Analyses::any_gave_up() const {
  return std::ranges::any_of(answers_, [](const auto& entry) { return entry.second.gave_up(); });
}

void Analyses::retry() {
  std::erase_if(answers_, [](const auto& entry) { return entry.second.gave_up(); });
}

void Analyses::clear() {
  for (const auto& entry : answers_) jobs_.forget(&entry.second);
  answers_.clear();
}

}  // namespace hitlens::app
