// Markup from Mustache templates.
#pragma once

#include <iosfwd>
#include <memory>
#include <string>

#include "io/json.hpp"

namespace hitlens::app {

/// Text that is safe between tags and in a quoted attribute.
std::string html_text(const std::string& text);

/// A template file of the program's. The build turns `FOLDER/NAME.mustache` into a string literal, which
/// `#include "FOLDER/NAME.mustache.inc"` gives. Any thread may use one.
class HtmlTemplate {
 public:
  explicit HtmlTemplate(const char* source);

  /// `{{key}}` goes through html_text(). Null, false, an empty text and an empty list skip their section.
  void write(std::ostream& out, const Json& values) const;
  [[nodiscard]] std::string filled(const Json& values) const;

 private:
  struct Parsed;
  std::shared_ptr<const Parsed> parsed_;
};

}  // namespace hitlens::app
