#include "support/xml.hpp"

#include <cmath>

#include "support/limits.hpp"
#include "support/text.hpp"

namespace hitlens::app {

XmlFile::XmlFile(std::string text, Source& source) : text_(std::move(text)), source_(source) {
  const pugi::xml_parse_result result =
      document_.load_buffer(text_.data(), text_.size(), pugi::parse_default, pugi::encoding_utf8);
  if (!result) {
    throw Error(source.file, line_and_column(text_, static_cast<std::size_t>(result.offset)),
                std::string("the XML is truncated or damaged: ") + result.description());
  }
  struct TooDeep : pugi::xml_tree_walker {
    pugi::xml_node found;
    bool for_each(pugi::xml_node& node) override {
      if (depth() >= limits::nesting && node.type() == pugi::node_element) found = node;
      return found.empty();
    }
  } walker;
  if (!document_.traverse(walker)) fail(walker.found, "is nested deeper than the limit of 64 levels");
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
  throw Error(source_.file, line_and_column(text_, static_cast<std::size_t>(node.offset_debug())), cause);
}

}  // namespace hitlens::app
