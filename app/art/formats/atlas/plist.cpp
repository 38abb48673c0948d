#include "art/formats/atlas/plist.hpp"

#include "base/text.hpp"

namespace hitlens::app {
namespace {

/// A key that is followed by another has no value.
PlistValue value_after(pugi::xml_node key) {
  return PlistValue(XmlFile::is(key.next_sibling(), "key") ? pugi::xml_node() : key.next_sibling());
}

}  // namespace

PlistValue PlistValue::top(const XmlFile& xml) {
  return PlistValue(XmlFile::is(xml.root(), "plist") ? xml.root().first_child() : xml.root());
}

PlistValue PlistValue::operator[](std::string_view key) const {
  for (const pugi::xml_node child : node_.children()) {
    if (XmlFile::is(child, "key") && same_ignoring_case(trimmed(child.child_value()), key))
      return value_after(child);
  }
  return PlistValue();
}

std::vector<std::pair<std::string, PlistValue>> PlistValue::members() const {
  std::vector<std::pair<std::string, PlistValue>> found;
  for (const pugi::xml_node key : XmlFile::children(node_, "key"))
    found.emplace_back(key.child_value(), value_after(key));
  return found;
}

std::vector<PlistValue> PlistValue::items() const {
  std::vector<PlistValue> found;
  if (!XmlFile::is(node_, "array")) return found;
  for (const pugi::xml_node child : node_.children()) found.emplace_back(child);
  return found;
}

bool PlistValue::is_true() const {
  // Cocos takes any text but these for true.
  const std::string word = lower_case(trimmed(node_.child_value()));
  return XmlFile::is(node_, "true") || (!word.empty() && word != "0" && word != "false");
}

}  // namespace hitlens::app
