#include "base/error.hpp"

#include <cstdio>
#include <cstdlib>

#include "base/text.hpp"

namespace hitlens::app {
namespace {

template <class Kind>
bool is_a(const std::exception& thrown) {
  return dynamic_cast<const Kind*>(&thrown) != nullptr;
}

}  // namespace

Location::Location(fs::path in_file, std::string at_place, std::int64_t on_line)
    : file(std::move(in_file)), place(std::move(at_place)), line(on_line) {}

Location at_line(fs::path file, std::int64_t line) {
  return {std::move(file), "line " + std::to_string(line), line};
}

std::string Diagnostic::text() const {
  return (where.file.empty() ? "" : where.file.string() + ": ") +
         (where.place.empty() ? "" : where.place + ": ") + cause;
}

Diagnostic Diagnostic::within(Location outer) const {
  if (!where.file.empty() && where.file != outer.file) return {std::move(outer), text()};
  if (!where.place.empty()) outer.place += (outer.place.empty() ? "" : ": ") + where.place;
  if (where.line != 0) outer.line = where.line;
  return {std::move(outer), cause};
}

std::string printable(const Diagnostic& diagnostic) { return printable(diagnostic.text()); }

std::vector<std::string> texts_of(const std::vector<Diagnostic>& diagnostics) {
  std::vector<std::string> texts;
  texts.reserve(diagnostics.size());
  for (const Diagnostic& diagnostic : diagnostics) texts.push_back(diagnostic.text());
  return texts;
}

Failure Failure::from(const std::exception& thrown) {
  if (const auto* error = dynamic_cast<const Error*>(&thrown))
    return {is_a<OverLimit>(thrown) ? Kind::over_limit : Kind::bad_input, error->diagnostic()};
  if (is_a<std::bad_alloc>(thrown)) return {Kind::out_of_memory, {{}, "there is not enough memory"}};
  // The core library reports its size limits as length errors.
  if (is_a<std::length_error>(thrown)) return {Kind::over_limit, {{}, thrown.what()}};
  if (is_a<std::runtime_error>(thrown)) return {Kind::bad_input, {{}, thrown.what()}};
  return {Kind::defect, {{}, std::string("a fault in hitlens, not in your files: ") + thrown.what()}};
}

void fail_assertion(const char* assumption) {
  std::fprintf(stderr, "hitlens: a fault in the program: it assumed that %s\n", assumption);
  std::abort();
}

}  // namespace hitlens::app
