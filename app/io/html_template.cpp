#include "io/html_template.hpp"

#include <kainjow/mustache.hpp>
#include <sstream>

#include "base/text.hpp"

namespace hitlens::app {
namespace {

namespace mustache = kainjow::mustache;

mustache::data mustache_data(const Json& value) {
  if (value.is_object()) {
    mustache::data object;
    for (const auto& [key, item] : value.items()) object.set(key, mustache_data(item));
    return object;
  }
  if (value.is_array()) {
    mustache::data list(mustache::data::type::list);
    for (const Json& item : value) list.push_back(mustache_data(item));
    return list;
  }
  if (value.is_number()) return {compact_json(value)};
  if (value.is_string() && !value.get_ref<const std::string&>().empty()) return {value.get<std::string>()};
  return {value.is_boolean() && value.get<bool>()};
}

}  // namespace

std::string html_text(const std::string& text) {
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
  mustache::mustache form;
};

HtmlTemplate::HtmlTemplate(const char* source) {
  mustache::mustache form(source);
  require(form.is_valid(), "its own templates are well formed");
  form.set_custom_escape(html_text);
  parsed_ = std::make_shared<const Parsed>(Parsed{std::move(form)});
}

void HtmlTemplate::write(std::ostream& out, const Json& values) const {
  mustache::mustache(parsed_->form)
      .render(mustache_data(values), out);  // A copy, since render() is not const.
}

std::string HtmlTemplate::filled(const Json& values) const {
  std::ostringstream out;
  write(out, values);
  return std::move(out).str();
}

}  // namespace hitlens::app
