#include "editor/session/lost_art.hpp"

#include <set>

#include "base/text.hpp"

namespace hitlens::app {

void notice_lost_art(const Evaluation& evaluation, std::string& status) {
  const std::string opening = "Showing the last good picture";
  std::set<Diagnostic> causes;
  for (const Body& body : evaluation.bodies) {
    const auto& cause = body.raster->source.load_error;
    if (body.raster->usable() && cause) causes.insert(*cause);
  }
  if (causes.empty()) {
    if (status.starts_with(opening)) status.clear();
    return;
  }
  status = opening + (causes.size() > 1 ? " of " + counted(std::ssize(causes), "file") : "") + ". ";
  status += causes.begin()->text();
}

}  // namespace hitlens::app
