#include "cli/shape_queue.hpp"

#include <set>

#include "cli/command.hpp"

namespace hitlens::app {

AssetShapes* ShapeQueue::next() {
  if (current_) {
    for (const std::string& warning : current_->warnings)
      messages_.push_back({Diagnostic{{current_->ref.path}, warning}});
    current_.reset();
  }
  while (!current_ && (started_ < files_.size() || !running_.empty())) {
    while (started_ < files_.size() && !running_.full()) running_.start(files_[started_++], work_);
    auto [taken, outcome] = running_.take();
    const std::string path = taken.string();
    if (auto* file = std::get_if<ShapedFile>(&outcome)) {
      for (const Diagnostic& warning : file->warnings) messages_.push_back({warning});
      if (file->ignored_saved_shapes) with_saved_shapes_.push_back(path);
      current_ = std::move(file->shapes);
    } else if (const auto* failure = std::get_if<Failure>(&outcome)) {
      // Among many files, a cause such as a lack of memory is no use without the file's name.
      messages_.push_back(
          {files_.size() == 1 ? failure->diagnostic : failure->diagnostic.within({path}), true});
      ++failures_;
    }
  }
  return current_ ? &*current_ : nullptr;
}

void ShapeQueue::print_messages(const Console& console) const {
  std::set<Diagnostic> printed;  // Several assets may take their shapes from one file.
  for (const Message& message : messages_) {
    if (message.is_error) {
      print_error(console, message.diagnostic);
    } else if (printed.insert(message.diagnostic).second) {
      print_warning(console, message.diagnostic);
    }
  }
}

}  // namespace hitlens::app
