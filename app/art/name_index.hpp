// Finding frames and animations by name.
#pragma once

#include <cstddef>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace hitlens::app {

/// Finds the items of one list by their `name`, and suggests a name for one that is not there, both
/// without going over the list each time. Any number of threads may ask at once.
///
/// It reads the names at the first question, and again when the list's length has changed. A copy starts
/// blank, so the items of a copied or moved list may be renamed until it is first asked.
class NameIndex {
 public:
  NameIndex() = default;
  NameIndex(const NameIndex& /*other*/) noexcept {}
  NameIndex& operator=(const NameIndex& other) noexcept {
    if (this != &other) known_.reset();
    return *this;
  }

  /// The position of the first item of that name.
  template <class Named>
  [[nodiscard]] std::optional<int> find(const std::vector<Named>& list, std::string_view name) const {
    const std::scoped_lock lock(mutex_);
    return names_of(list).find(name);
  }

  /// As did_you_mean(). After many different wrong names it may miss the nearest, or give nothing.
  template <class Named>
  [[nodiscard]] std::string suggestion(const std::vector<Named>& list, const std::string& wrong) const {
    const std::scoped_lock lock(mutex_);
    return names_of(list).suggestion(wrong);
  }

 private:
  /// The names of the list as it was read, and the work that has been done on them.
  class Names {
   public:
    explicit Names(std::vector<std::string> names);
    Names(const Names&) = delete;
    Names& operator=(const Names&) = delete;

    [[nodiscard]] std::size_t size() const { return names_.size(); }
    [[nodiscard]] std::optional<int> find(std::string_view name) const;
    std::string suggestion(const std::string& wrong);

   private:
    std::string suggestion_from_neighbours(const std::string& wrong);

    std::vector<std::string> names_;  ///< Never changed, because the views below point into it.
    std::unordered_map<std::string_view, int> positions_;
    std::map<std::string, std::string> searched_;  ///< Each full search's answer, by the wrong name.
    std::vector<std::string_view> sorted_;         ///< Empty until the full searches are used up.
  };

  template <class Named>
  Names& names_of(const std::vector<Named>& list) const {
    if (known_ && known_->size() == list.size()) return *known_;
    std::vector<std::string> names;
    names.reserve(list.size());
    for (const Named& item : list) names.push_back(item.name);
    return known_.emplace(std::move(names));
  }

  mutable std::mutex mutex_;
  mutable std::optional<Names> known_;
};

}  // namespace hitlens::app
