#include "cli/command.hpp"

#include <fmt/format.h>

#include "support/files.hpp"
#include "support/text.hpp"

namespace hitlens::app {

void Output::add_options(CLI::App& parser, const std::string& format_flag) {
  std::vector<std::string> names;
  names.reserve(formats.size());
  for (const auto& entry : formats) names.push_back(entry.first);
  parser
      .add_option(format_flag, format, "The format; by default from the output's extension, else " + names[0])
      ->type_name("")
      ->transform(CLI::IsMember(names, CLI::ignore_case));
  parser.add_option("-o,--output", file, "Write to this file instead of standard output")->type_name("FILE");
}

std::size_t Output::chosen() const {
  for (std::size_t i = 0; i < formats.size(); ++i) {
    if (format.empty() ? extension_of(file) == formats[i].second : format == formats[i].first) return i;
  }
  return 0;
}

void Output::write(const Console& console, const std::vector<fs::path>& inputs,
                   const std::function<void(std::ostream&)>& writer) const {
  if (file.empty() || file == "-") {
    writer(console.out);
    if (!console.out.flush()) throw Error("standard output cannot be written");
    return;
  }
  refuse_overwriting(file, inputs);
  write_file(file, writer);
}

void print_warnings(const Console& console, const std::vector<std::string>& warnings) {
  for (const std::string& warning : warnings)
    console.err << "hitlens: warning: " << printable(warning) << "\n";
}

void print_error(const Console& console, const std::string& message) {
  console.err << "hitlens: " << printable(message) << "\n";
}

}  // namespace hitlens::app
