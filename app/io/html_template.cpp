#include "io/html_template.hpp"

#include <algorithm>
#include <cstdint>
#include <kainjow/mustache.hpp>
#include <ostream>

#include "base/text.hpp"

namespace hitlens::app {
namespace {

namespace mustache = kainjow::mustache;

mustache::data mustache_data(const Json& value) {
  if (value.is_object()) {
    mustache::data object;
    for (const auto& [key, item] : value.items()) object[key] = mustache_data(item);
    return object;
  }
  if (value.is_array()) {
    mustache::list items;
    items.reserve(value.size());
    for (const Json& item : value) items.push_back(mustache_data(item));
    return mustache::data(items);
  }
  if (value.is_number_integer()) return {std::to_string(value.get<std::int64_t>())};
  if (value.is_number()) return {compact_json(value)};
  if (value.is_string() && !value.get_ref<const std::string&>().empty())
    return {value.get_ref<const std::string&>()};
  return {value.is_boolean() && value.get<bool>()};
}

}  // namespace

std::string html_text(const std::string& text) {
  const auto is_plain = [](char c) {
    return c >= ' ' && c <= '~' && c != '<' && c != '>' && c != '&' && c != '"';
  };
  if (std::ranges::all_of(text, is_plain)) return text;  // Nearly every value, and a page has thousands.
  std::string out;
  for (const char c : printable(text))
    out += c == '<'   ? "&lt;"
           : c == '>' ? "&gt;"
           : c == '&' ? "&amp;"
           : c == '"' ? "&quot;"
                      : std::string(1, c);
  return out;
}

struct HtmlTemplate::Parsed {
  /// render() is not const only so that it can note a fault in a partial or a lambda, which no template has.
  mutable mustache::mustache form;
};

HtmlTemplate::HtmlTemplate(const char* source) {
  mustache::mustache form(source);
  require(form.is_valid(), "its own templates are well formed");
  form.set_custom_escape(html_text);
  parsed_ = std::make_shared<const Parsed>(Parsed{std::move(form)});
}

void HtmlTemplate::write(std::ostream& out, const Json& values) const {
  parsed_->form.render(mustache_data(values), out);
}

std::string HtmlTemplate::filled(const Json& values) const {
  std::string text;
  const mustache::mustache::render_handler append = [&](const std::string& part) { text += part; };
  parsed_->form.render(mustache_data(values), append);
  return text;
}

}  // namespace hitlens::app
