#include "io/xml.hpp"

#include <cmath>
#include <utility>

#include "base/limits.hpp"
#include "base/text.hpp"

namespace hitlens::app {

namespace {

/// pugixml has no such limit, and its tree for millions of nested elements would take half a gigabyte. So
/// this goes over the tags alone, before the tree is built.
void check_nesting(std::string_view text, const fs::path& file) {
  int depth = 0;
  for (std::size_t at = text.find('<'); at < text.size(); at = text.find('<', at)) {
    const std::string_view tag = text.substr(at);
    if (tag.starts_with("<!") || tag.starts_with("<?")) {
      at = text.find(tag.starts_with("<!--") ? "-->" : tag.starts_with("<![") ? "]]>" : ">", at);
      continue;
    }
    const bool closes = tag.starts_with("</");
    if (!closes && depth == limits::nesting)
      throw Error({location_in(file, text, at), "is nested deeper than the limit of 64 levels"});
    // To the tag's end; a '>' inside an attribute's quotes is not it.
    for (char quote = 0; at < text.size() && (quote != 0 || text[at] != '>'); ++at) {
      if (text[at] == '"' || text[at] == '\'')
        quote = quote == 0 ? text[at] : quote == text[at] ? '\0' : quote;
    }
    depth += closes ? -1 : text[at - 1] == '/' ? 0 : 1;
  }
}

}  // namespace

XmlFile::XmlFile(std::string text, ParseContext& context) : text_(std::move(text)), context_(context) {
  check_nesting(text_, context.file);
  const pugi::xml_parse_result result =
      document_.load_buffer(text_.data(), text_.size(), pugi::parse_default, pugi::encoding_utf8);
  if (result.status == pugi::status_out_of_memory) throw std::bad_alloc();
  if (!result) {
    throw Error({location_in(context.file, text_, static_cast<std::size_t>(result.offset)),
                 std::string("the XML is truncated or damaged: ") + result.description()});
  }
}

bool XmlFile::is(pugi::xml_node node, std::string_view name) { return same_ignoring_case(node.name(), name); }

std::vector<pugi::xml_node> XmlFile::children(pugi::xml_node node, std::string_view name) {
  std::vector<pugi::xml_node> found;
  for (const pugi::xml_node child : node.children()) {
    if (is(child, name)) found.push_back(child);
  }
  return found;
}

std::string XmlFile::text(pugi::xml_node node, std::string_view attribute) {
  for (const pugi::xml_attribute candidate : node.attributes()) {
    if (same_ignoring_case(candidate.name(), attribute)) return candidate.value();
  }
  return {};
}

std::optional<double> XmlFile::number(pugi::xml_node node, std::string_view attribute) const {
  const std::string written = text(node, attribute);
  if (written.empty()) return std::nullopt;
  const auto value = parse_number(written);
  if (!value || std::abs(*value) > limits::coordinate) {
    fail(node, std::string(attribute) + " must be a number within the limits -16777216 to 16777216, not " +
                   in_quotes(written));
  }
  return value;
}

int XmlFile::integer(pugi::xml_node node, std::string_view attribute, std::optional<int> fallback) const {
  const auto value = number(node, attribute);
  if (!value && !fallback) fail(node, "the attribute " + in_quotes(attribute) + " is missing");
  if (value && *value != std::floor(*value))
    fail(node, std::string(attribute) + " must be a whole number, not " + number_text(*value, 6));
  return value ? static_cast<int>(*value) : *fallback;
}

void XmlFile::fail(pugi::xml_node node, const std::string& cause) const {
  throw Error({location_in(context_.file, text_, static_cast<std::size_t>(node.offset_debug())), cause});
}

}  // namespace hitlens::app
