#include "cli/output.hpp"

#include <algorithm>

#include "io/files.hpp"
#include "os/paths.hpp"

namespace hitlens::app {

void Output::add_options(CLI::App& parser, const std::string& format_flag) {
  std::vector<std::string> names;
  names.reserve(formats.size());
  for (const auto& entry : formats) names.push_back(entry.first);
  parser
      .add_option(format_flag, format, "The format; by default from the output's extension, else " + names[0])
      ->type_name("")
      ->transform(CLI::IsMember(names, CLI::ignore_case));
  add_file_options(parser);
}

CLI::Option* Output::add_file_options(CLI::App& parser, const char* help) {
  CLI::Option* option = parser.add_option("-o,--output", file, help)->type_name("FILE");
  parser.add_flag("--force", force, "Replace a file of yours, such as a scene, or a saved hitbox group");
  return option;
}

std::size_t Output::chosen() const {
  for (std::size_t i = 0; i < formats.size(); ++i) {
    if (format.empty() ? !formats[i].second.empty() && extension_of(file) == formats[i].second
                       : format == formats[i].first)
      return i;
  }
  return 0;
}

SharedPaths Output::paths_for(const std::vector<std::string>& inputs) const {
  const bool is_page = !formats.empty() && formats[chosen()].first == "html";
  const bool typed_absolute =
      std::ranges::any_of(inputs, [](const std::string& path) { return os::is_absolute(path); });
  return typed_absolute && !is_file() && !is_page ? SharedPaths() : SharedPaths(inputs);
}

void Output::guard(const std::vector<fs::path>& inputs) const {
  if (!is_file() || force) return;
  refuse_overwriting(file, inputs);
  refuse_replacing_users_file(file);
}

void Output::write(const Console& console, const std::vector<fs::path>& inputs,
                   const std::function<void(std::ostream&)>& writer) const {
  if (!is_file()) {
    writer(console.out);
    if (!console.out.flush()) throw Error("standard output cannot be written");
    return;
  }
  guard(inputs);
  // Again at the last moment, since a game or the window may have written there meanwhile.
  write_file(file, writer, [&] { guard({}); });
}

void refuse_overwriting_arguments(const CLI::App& parser) {
  std::vector<fs::path> named;
  for (const CLI::Option* option : parser.get_options()) {
    if (option->get_positional())
      named.insert(named.end(), option->results().begin(), option->results().end());
  }
  for (const char* flag : {"--output", "--junit"}) {
    const CLI::Option* option = parser.get_option_no_throw(flag);
    if (option != nullptr && option->count() > 0) refuse_overwriting(option->results().back(), named);
  }
}

}  // namespace hitlens::app
