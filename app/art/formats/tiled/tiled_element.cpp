#include "art/formats/tiled/tiled_element.hpp"

#include "base/limits.hpp"
#include "base/text.hpp"

namespace hitlens::app {

void TiledElement::fail(const std::string& cause) const {
  if (json_) json_->fail(cause);
  xml_->fail(node_, cause);
}

std::optional<JsonValue> TiledElement::member(std::string_view key) const {
  if (listed_id_ && key == "id") return JsonValue(*listed_id_, *context_, json_->place());
  return JsonObject(*json_).find(key);
}

std::vector<std::pair<std::string, std::string>> TiledElement::keys() const {
  std::vector<std::pair<std::string, std::string>> all;
  for (const auto& [name, value] : json_->members())
    all.emplace_back(name, value.json().is_string() ? value.text() : compact_json(value.json()));
  return all;
}

bool TiledElement::is(std::string_view kind) const {
  if (!json_) return XmlFile::is(node_, kind);
  return text("type").empty() || same_ignoring_case(text("type"), kind);
}

std::string TiledElement::text(std::string_view key) const {
  if (!json_) return XmlFile::text(node_, key);
  const auto value = member(key);
  if (!value) return {};
  return value->json().is_string() ? value->text() : compact_json(value->json());
}

std::optional<double> TiledElement::number(std::string_view key) const {
  if (!json_) return xml_->number(node_, key);
  const auto value = member(key);
  if (!value) return std::nullopt;
  return value->number(-limits::coordinate, limits::coordinate);
}

int TiledElement::integer(std::string_view key, std::optional<int> fallback) const {
  if (!json_) return xml_->integer(node_, key, fallback);
  const auto value = member(key);
  if (!value && !fallback) fail("the key " + in_quotes(key) + " is missing");
  return value ? value->integer(-limits::coordinate, limits::coordinate) : *fallback;
}

bool TiledElement::marked(std::string_view key) const {
  if (!json_) return child(key).has_value();
  const auto value = member(key);
  return value && value->boolean();
}

std::optional<Ring> TiledElement::points(std::string_view key) const {
  if (json_ ? !member(key) : !child(key)) return std::nullopt;
  Ring ring;
  if (json_) {
    for (const TiledElement& point : children("", key))
      ring.push_back({point.number("x").value_or(0), point.number("y").value_or(0)});
    return ring;
  }
  const std::string written = child(key)->text("points");
  for (const std::string_view point : split(written, ' ')) {
    if (point.empty()) continue;
    const auto parts = split(point, ',');
    if (parts.size() != 2 || !parse_number(parts[0]) || !parse_number(parts[1]))
      child(key)->fail(in_quotes(point) + " is not a point");
    ring.push_back({*parse_number(parts[0]), *parse_number(parts[1])});
  }
  return ring;
}

Properties TiledElement::properties() const {
  // Before Tiled 1.2, JSON had the properties as keys.
  if (const auto old = json_ ? member("properties") : std::nullopt; old && old->json().is_object()) {
    const auto all = TiledElement(*old).keys();
    return {all.begin(), all.end()};
  }
  Properties all;
  for (const TiledElement& entry : wrapped("property", "properties"))
    all[entry.text("name")] = entry.text("value");
  return all;
}

std::optional<bool> TiledElement::flag(std::string_view key) const {
  const std::string written = lower_case(trimmed(text(key)));
  if (written.empty()) return std::nullopt;
  return written != "0" && written != "false";
}

std::string TiledElement::image_text(std::string_view attribute, std::string_view key) const {
  if (json_) return text(key);
  const auto image = child("image");
  return image ? image->text(attribute) : "";
}

std::optional<TiledElement> TiledElement::child(std::string_view name) const {
  if (json_) {
    const auto value = member(name);
    return value ? std::optional(TiledElement(*value)) : std::nullopt;
  }
  const auto nodes = XmlFile::children(node_, name);
  return nodes.empty() ? std::nullopt : std::optional(TiledElement(*xml_, nodes[0], *context_));
}

std::vector<TiledElement> TiledElement::children(std::string_view element, std::string_view key) const {
  std::vector<TiledElement> found;
  if (!json_) {
    for (const pugi::xml_node node : XmlFile::children(node_, element))
      found.emplace_back(*xml_, node, *context_);
  } else if (const auto list = member(key); list && list->json().is_object()) {
    for (const auto& [id, item] : list->members()) found.emplace_back(item).listed_id_.emplace(id);
  } else if (list) {
    for (const JsonValue& item : list->items()) found.emplace_back(item);
  }
  return found;
}

std::vector<TiledElement> TiledElement::wrapped(std::string_view element, std::string_view key) const {
  if (json_) return children(element, key);
  const auto wrapper = child(key);
  return wrapper ? wrapper->children(element, key) : std::vector<TiledElement>();
}

TiledDocument::TiledDocument(std::string text, ParseContext& context) : context_(context) {
  if (first_character(text) == '<')
    xml_.emplace(std::move(text), context);
  else
    json_ = parse_json(std::move(text), context);
}

TiledElement TiledDocument::root() const {
  return xml_ ? TiledElement(*xml_, xml_->root(), context_) : TiledElement(JsonValue(json_, context_));
}

}  // namespace hitlens::app
