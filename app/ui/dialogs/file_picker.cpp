// A file picker drawn with Dear ImGui, so that it works on every desktop.

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/text.hpp"
#include "io/files.hpp"
#include "os/os.hpp"
#include "os/paths.hpp"
#include "project/project_files.hpp"
#include "ui/dialogs/picker_rows.hpp"
#include "ui/keyed_list.hpp"
#include "ui/panes/panes.hpp"

namespace hitlens::app {
namespace {

/// The dialog, and what it remembers while it is open.
class FilePicker {
 public:
  void draw(const Workspace& workspace, Ui& ui) {
    rows_.drop_unseen(workspace);
    const bool wanted = workspace.prompts.file_request && workspace.prompts.questions.empty();
    if (!workspace.prompts.file_request) request_.reset();
    if (wanted && !request_) start(*workspace.prompts.file_request);
    if (!begin_dialog(ui, "picker", wanted, request_ ? request_->title : "", {680, 560})) return;
    if (button(ui, "Up") || ui.keys == "Alt+Up") enter(folder_.parent_path());
    ImGui::SameLine();
    if (button(ui, "Home")) enter(os::user_home());
    for (const fs::path& drive : os::drives()) {
      ImGui::SameLine();
      if (button(ui, drive.root_name().string())) enter(drive);
    }
    ImGui::SameLine();
    ui.fonts.need(folder_.string());
    text(shortened(printable(folder_.string()), ImGui::GetContentRegionAvail().x), theme::muted);

    bool accepted = draw_entries(workspace, ui);
    accepted = draw_name(ui) || accepted;
    const bool saving = request_->kind == FileRequest::Kind::save;
    accepted = toggle_button(ui,
                             !replacing_.empty() ? "Replace"
                             : saving            ? "Save"
                                                 : "Open",
                             true) ||
               accepted;
    ImGui::SameLine();
    const bool cancelled = button(ui, "Cancel") || ui.keys == "Escape";
    ImGui::SameLine();
    text(shortened(printable(problem_), ImGui::GetContentRegionAvail().x), theme::warning);
    ui.keys.clear();
    ImGui::EndPopup();

    const std::vector<fs::path> files = accepted ? accept() : std::vector<fs::path>{};
    if (!cancelled && files.empty()) return;
    request_.reset();
    ui.post([files, type = static_cast<std::size_t>(type_)](Workspace& w) {
      w.editor.choose_files(files, type);
    });
  }

 private:
  struct Entry {
    std::string name;
    bool is_folder = false;
    bool chosen = false;
  };

  [[nodiscard]] const std::string& extension() const { return request_->types[type_].extension; }

  [[nodiscard]] fs::path typed_path() const {
    // Explorer's "Copy as path" puts it in quotes.
    const bool is_quoted = name_.size() > 2 && name_.starts_with('"') && name_.ends_with('"');
    const std::string name = is_quoted ? name_.substr(1, name_.size() - 2) : name_;
    return name.starts_with("~/") ? os::joined(os::user_home(), name.substr(2)) : os::joined(folder_, name);
  }

  void start(const FileRequest& request) {
    request_ = request;
    type_ = 0;
    name_ = request.name;
    enter(request.folder);
  }

  void enter(const fs::path& folder) {
    folder_ = (full_path(folder) / "").parent_path();
    entries_.clear();
    rows_.forget();
    cursor_ = -1;
    scroll_to_top_ = true;
    replacing_.clear();
    focus_name_ = true;
    std::error_code failed;
    for (fs::directory_iterator it(folder_, failed); !failed && it != fs::directory_iterator();
         it.increment(failed)) {
      std::error_code unknown;  // What cannot be looked at is listed as a file, and opening it says why.
      const Entry entry{it->path().filename().string(), it->is_directory(unknown)};
      if (!entry.name.starts_with('.') && (entry.is_folder || has_listed_type(entry.name, extension())))
        entries_.push_back(entry);
    }
    problem_ = failed ? "This folder cannot be read: " + failed.message() : "";
    std::ranges::sort(entries_, {},
                      [](const Entry& entry) { return std::pair(!entry.is_folder, lower_case(entry.name)); });
  }

  /// Home and End are the name field's while it holds a name that was typed.
  [[nodiscard]] std::optional<int> keyed_row(std::string_view keys) const {
    if (keys.starts_with("Shift+")) keys.remove_prefix(6);
    if ((keys == "Home" || keys == "End") && cursor_ < 0 && !name_.empty()) return std::nullopt;
    return row_after_key(keys, cursor_, static_cast<int>(entries_.size()));
  }

  /// A field that is being typed in keeps its own copy of the text, so a new name needs a new field.
  void renew_name_field() {
    ++name_field_;
    focus_name_ = true;
  }

  /// Gives whether a file was double-clicked.
  bool draw_entries(const Workspace& workspace, Ui& ui) {
    const std::optional<int> keyed = keyed_row(ui.keys);
    std::optional<int> clicked = keyed;
    ImGui::PushStyleColor(ImGuiCol_ChildBg, packed(theme::panel));
    ImGui::BeginChild("entries", {0, -2 * ImGui::GetFrameHeightWithSpacing()}, true);
    if (entries_.empty()) hint("Nothing here fits.");
    if (std::exchange(scroll_to_top_, false)) ImGui::SetScrollY(0);
    revealing_rows(static_cast<int>(entries_.size()), keyed, [&](int i) {
      const Entry& entry = entries_[i];
      ui.fonts.need(entry.name);
      if (rows_.draw(workspace, ui, i, folder_ / entry.name, entry.is_folder, entry.chosen)) clicked = i;
      ui.mark("file " + entry.name);
    });
    ImGui::EndChild();
    ImGui::PopStyleColor();
    if (!clicked) return false;

    const bool many = request_->kind == FileRequest::Kind::open_many;
    const bool range = many && ImGui::GetIO().KeyShift;
    const bool adding = many && ImGui::GetIO().KeyCtrl;
    const Entry entry = entries_[*clicked];
    if (!range || cursor_ < 0) anchor_ = *clicked;
    cursor_ = *clicked;
    if (keyed) renew_name_field();
    for (int i = 0; i < std::ssize(entries_); ++i) {
      const bool inside = i >= std::min(anchor_, *clicked) && i <= std::max(anchor_, *clicked);
      entries_[i].chosen = adding ? entries_[i].chosen != inside : inside;
    }
    replacing_.clear();
    if (!entry.is_folder || request_->kind != FileRequest::Kind::save) name_ = entry.name;
    if (!ImGui::IsMouseDoubleClicked(0)) return false;
    if (entry.is_folder && request_->kind == FileRequest::Kind::save) enter(folder_ / entry.name);
    return !entry.is_folder || request_->kind != FileRequest::Kind::save;
  }

  /// Gives whether Enter was pressed.
  bool draw_name(Ui& ui) {
    ImGui::SetNextItemWidth(-ui.px(200));
    if (std::exchange(focus_name_, false)) ImGui::SetKeyboardFocusHere();
    const std::string field = "##name" + std::to_string(name_field_);
    if (ImGui::InputTextWithHint(field.c_str(), "A name or a path", &name_,
                                 ImGuiInputTextFlags_AutoSelectAll)) {
      for (Entry& entry : entries_) entry.chosen = false;
      cursor_ = -1;
      replacing_.clear();
      problem_.clear();
    }
    ui.fonts.need(name_);
    std::vector<std::string> labels;
    for (const auto& type : request_->types)
      labels.push_back(type.label + (type.extension.empty() || type.extension.find(' ') != std::string::npos
                                         ? ""
                                         : " (" + type.extension + ")"));
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-FLT_MIN);
    const bool next_type = ui.keys == "Ctrl+Tab";
    if (next_type) type_ = (type_ + 1) % static_cast<int>(labels.size());
    if (choose("##type", type_, labels) || next_type) {
      renew_name_field();
      if (request_->kind == FileRequest::Kind::save && !name_.empty())
        name_ = fs::path(name_).replace_extension(extension()).string();
      enter(folder_);
    }
    return ui.keys == "Enter";
  }

  /// The named folder, or else the one that is shown. A double click goes into a folder instead.
  std::vector<fs::path> accept_folder() {
    const fs::path named = typed_path();
    if (!is_folder(named)) {
      problem_ = "That is not a folder.";
      return {};
    }
    if (!ImGui::IsMouseDoubleClicked(0)) return {named};
    name_.clear();
    enter(named);
    return {};
  }

  /// The chosen files, or none while the picker must stay open.
  std::vector<fs::path> accept() {
    focus_name_ = true;
    if (request_->kind == FileRequest::Kind::folder) return accept_folder();
    std::vector<fs::path> files;
    for (const Entry& entry : entries_) {
      if (entry.chosen && !entry.is_folder) files.push_back(folder_ / entry.name);
    }
    // While saving, the name stays as it is when a folder is chosen.
    if (request_->kind == FileRequest::Kind::save && cursor_ >= 0 && entries_[cursor_].is_folder) {
      enter(folder_ / entries_[cursor_].name);
      return {};
    }
    if (files.size() > 1 || name_.empty()) return files;

    fs::path file = typed_path();
    std::error_code
        unknown;  // What cannot be looked at counts as absent: it cannot be opened, and a save says why.
    if (is_folder(file)) {
      name_ = request_->name;
      enter(file);
      return {};
    }
    if (request_->kind != FileRequest::Kind::save) {
      if (fs::exists(file, unknown)) return {file};
      problem_ = "There is no such file.";
      return {};
    }
    if (!file.has_extension()) file += extension();
    if (!fs::exists(file, unknown) || replacing_ == file) return {file};
    replacing_ = file;
    problem_ = file.filename().string() + " already exists.";
    return {};
  }

  std::optional<FileRequest> request_;
  fs::path folder_;
  std::vector<Entry> entries_;
  std::string name_;
  std::string problem_;
  fs::path replacing_;  ///< The existing file that the user was warned about.
  int type_ = 0;
  int anchor_ = 0;
  int cursor_ = -1;  ///< The entry that the keys start from.
  int name_field_ = 0;
  bool scroll_to_top_ = false;
  PickerRows rows_;
  bool focus_name_ = false;
};

}  // namespace

void draw_file_picker(const Workspace& workspace, Ui& ui) { ui.state<FilePicker>().draw(workspace, ui); }

}  // namespace hitlens::app
