#include "base/error.hpp"

#include <cstdio>
#include <cstdlib>

namespace hitlens::app {
namespace {

template <class Kind>
bool is_a(const std::exception& thrown) {
  return dynamic_cast<const Kind*>(&thrown) != nullptr;
}

}  // namespace

std::string Diagnostic::text() const {
  return (where.file.empty() ? "" : where.file.string() + ": ") +
         (where.place.empty() ? "" : where.place + ": ") + cause;
}

Failure Failure::from(const std::exception& thrown) {
  if (is_a<std::bad_alloc>(thrown)) return {Kind::out_of_memory, "there is not enough memory"};
  // The core library reports its size limits as length errors.
  if (is_a<OverLimit>(thrown) || is_a<std::length_error>(thrown)) return {Kind::over_limit, thrown.what()};
  if (is_a<std::runtime_error>(thrown)) return {Kind::bad_input, thrown.what()};
  return {Kind::defect, std::string("a fault in hitlens, not in your files: ") + thrown.what()};
}

void fail_assertion(const char* assumption) {
  std::fprintf(stderr, "hitlens: a fault in the program: it assumed that %s\n", assumption);
  std::abort();
}

}  // namespace hitlens::app
