// What the editor asks of the user, and of the window.
#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/text.hpp"
#include "io/files.hpp"

namespace hitlens::app {

/// What to do once the user has answered. It may refer to the workspace that asked, since no tab closes while
/// a dialog waits.
using Continuation = std::function<void()>;

/// A message or a question that the user must answer before going on.
struct Question {
  struct Choice {
    std::string label;
    Continuation then;
  };

  std::string title;
  std::string text;
  std::vector<Choice> choices;  ///< Enter takes the first.
  std::size_t on_escape = choices.size() - 1;
};

/// A wish for the file picker.
struct FileRequest {
  enum class Kind : std::uint8_t { open_one, open_many, folder, save };
  struct Type {
    std::string label;
    std::string extension;  ///< Such as ".json"; empty for any file. To open, several with spaces between.
  };

  std::string title;
  Kind kind = Kind::open_one;
  std::vector<Type> types;
  fs::path folder;
  std::string name;
  std::function<void(const std::vector<fs::path>& files, std::size_t type)> then;
};

/// The type that a saved file is to have: the one that its extension names, else the one that was chosen.
inline std::size_t type_of_saved(const std::vector<FileRequest::Type>& types, const fs::path& file,
                                 std::size_t chosen) {
  const auto named = std::ranges::find(types, extension_of(file), &FileRequest::Type::extension);
  const bool is_kept = named == types.end() || named->extension.empty() || types[chosen].extension.empty() ||
                       types[chosen].extension == extension_of(file);
  return is_kept ? chosen : static_cast<std::size_t>(named - types.begin());
}

/// Things that only the window can do; it takes the request and clears it.
enum class WindowRequest : std::uint8_t { none, rename, reset_layout, about, palette, shortcuts, go_to_tick };

/// The dialogs that are open or waiting, and the status bar's message.
struct Prompts {
  std::deque<Question> questions;  ///< The first is shown.
  std::optional<FileRequest> file_request;
  WindowRequest window_request = WindowRequest::none;
  std::string status;  ///< The last thing done.

  [[nodiscard]] bool waiting_for_user() const { return file_request || !questions.empty(); }
  void tell(const std::string& title, const std::string& text) {
    questions.push_back({title, text, {{"OK", nullptr}}});
  }
  void tell(const std::string& title, const std::vector<Diagnostic>& diagnostics) {
    std::string lines;
    for (const Diagnostic& diagnostic : diagnostics) lines += printable(diagnostic) + "\n";
    tell(title, lines);
  }
  /// Runs `work`, and shows what went wrong under `title`. Gives whether it worked.
  bool attempt(const std::string& title, const std::function<void()>& work) {
    const auto failure = failure_of(work);
    if (failure) tell(title, printable(*failure));
    return !failure;
  }
};

}  // namespace hitlens::app
