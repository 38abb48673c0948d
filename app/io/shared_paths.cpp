#include "io/shared_paths.hpp"

#include <algorithm>
#include <set>

#include "io/files.hpp"
#include "os/paths.hpp"

namespace hitlens::app {
namespace {

std::string with_end_slash(const fs::path& folder) {
  const std::string text = os::path_text(folder);
  return text.ends_with('/') ? text : text + "/";
}

/// How much of a path that lies under no known folder comes before its last name.
std::size_t folders_length(std::string_view text) {
  const std::string_view path = text.substr(0, std::min(text.find(": "), text.find_first_of("\"\n")));
  const std::size_t last = path.find_last_of("/\\");
  return last == 0 ? 0 : last + 1;  // "/arm" is a layer's name.
}

}  // namespace

bool starts_as_absolute_path(std::string_view text) {
  if (text.size() < 3) return false;
  const bool is_letter = (text[0] | 0x20) >= 'a' && (text[0] | 0x20) <= 'z';
  const bool has_drive = is_letter && text[1] == ':' && (text[2] == '/' || text[2] == '\\');
  return has_drive || text.starts_with("\\\\") || (text[0] == '/' && text[1] != ' ');
}

SharedPaths::SharedPaths(const std::vector<std::string>& inputs) : shortens_(true) {
  const fs::path here = (full_path(".") / "").parent_path();
  std::set<fs::path> folders;
  for (const std::string& input : inputs) {
    const fs::path path = (full_path(input) / "").parent_path();
    const bool is_under_here =
        here.has_relative_path() && with_end_slash(path).starts_with(with_end_slash(here));
    folders.insert(is_under_here ? here : path.parent_path());
    if (!path.parent_path().has_relative_path() && path.has_filename())  // Such as /art, in a container.
      prefixes_.emplace_back(with_end_slash(path), with_end_slash(path.filename()));
  }
  for (const fs::path& folder : folders) {
    add_base(folder);
    if (real_path(folder) != folder) add_base(real_path(folder));
  }
  // A path starts from the outermost input's folder that holds it, so that files of one name stay apart.
  // Failing that, it goes up as few folders as it can.
  std::ranges::stable_sort(prefixes_, {}, [](const auto& prefix) { return prefix.second.size(); });
}

void SharedPaths::add_base(const fs::path& folder) {
  std::string up;
  // The root is left out, since the way from there would spell out the whole path.
  for (fs::path above = folder; above.has_relative_path(); above = above.parent_path(), up += "../")
    prefixes_.emplace_back(with_end_slash(above), up);
}

const std::pair<std::string, std::string>* SharedPaths::known_start(std::string_view path) const {
  const auto found =
      std::ranges::find_if(prefixes_, [&](const auto& one) { return path.starts_with(one.first); });
  return found != prefixes_.end() ? &*found : nullptr;
}

std::string SharedPaths::operator()(const std::string& text) const {
  if (!shortens_) return text;
  std::string shared;
  for (std::size_t at = 0; at < text.size();) {
    const std::string_view rest = std::string_view(text).substr(at);
    const bool starts_word =
        at == 0 || std::string_view(" \"(\n").find(text[at - 1]) != std::string_view::npos;
    if (starts_word && starts_as_absolute_path(rest)) {
      const auto* const prefix = known_start(rest);
      if (prefix != nullptr) shared += prefix->second;
      at += prefix != nullptr ? prefix->first.size() : folders_length(rest);
    }
    if (at < text.size()) shared += text[at++];
  }
  return shared.empty() && !text.empty() ? "." : shared;
}

Diagnostic SharedPaths::shortened(Diagnostic diagnostic) const {
  if (const std::string file = os::path_text(diagnostic.where.file);
      shortens_ && starts_as_absolute_path(file)) {
    const auto* const prefix = known_start(file);
    const std::string rest = prefix != nullptr ? prefix->second + file.substr(prefix->first.size())
                                               : file.substr(file.find_last_of("/\\") + 1);
    diagnostic.where.file = rest.empty() ? "." : rest;
  }
  // A cause may name other files, as the system or a library worded it, so it is searched as text.
  diagnostic.where.place = (*this)(diagnostic.where.place);
  diagnostic.cause = (*this)(diagnostic.cause);
  return diagnostic;
}

}  // namespace hitlens::app
