// Shared objects that are used again, for what a recording needs anew for each sprite in each tick.
#pragma once

#include <atomic>
#include <cstddef>
#include <memory>
#include <utility>

namespace hitlens::app {

/// One thread takes objects. Each comes back when its last owner lets go, on any thread, and even after the
/// recycler is gone. It never holds more objects than were in use at once.
template <class Value>
class Recycler {
 public:
  /// A new object, or one that an earlier call gave, as its `tidy(Value*)` left it.
  template <class Tidy>
  std::shared_ptr<Value> take(Tidy tidy) {
    Slot*& spare = store_->spare;
    // Those that came back lately go on top, since they are still in the processor's cache.
    if (store_->returned.load(std::memory_order_relaxed) != nullptr) {
      for (Slot* slot = store_->returned.exchange(nullptr, std::memory_order_acquire); slot != nullptr;)
        slot = std::exchange(slot->next, std::exchange(spare, slot));
    }
    Slot* const slot = spare != nullptr ? std::exchange(spare, spare->next) : new Slot;
    slot->store = store_;
    return {&slot->value, tidy, InSlot<Value>{slot}};
  }

 private:
  struct Store;
  struct Slot {
    std::shared_ptr<Store> store;  ///< Only while it is in use.
    Slot* next = nullptr;
    /// For the shared pointer's counts, which would otherwise be allocated each time.
    alignas(void*) std::byte counts[48];
    Value value{};
  };
  /// Two lists of slots. The taker empties `returned` all at once, so it needs no lock.
  struct Store {
    Slot* spare = nullptr;
    std::atomic<Slot*> returned = nullptr;

    ~Store() {
      for (Slot* slot : {spare, returned.load()}) {
        while (slot != nullptr) delete std::exchange(slot, slot->next);
      }
    }
  };
  /// The allocator of the counts. Freeing them is the last that a shared pointer does, so it returns the
  /// slot.
  template <class Counts>
  struct InSlot {
    using value_type = Counts;

    explicit InSlot(Slot* own) : slot(own) {}
    template <class Other>
    InSlot(const InSlot<Other>& other) : slot(other.slot) {}

    Counts* allocate(std::size_t /*count*/) {
      static_assert(sizeof(Counts) <= sizeof(Slot::counts) && alignof(Counts) <= alignof(void*));
      return reinterpret_cast<Counts*>(slot->counts);
    }
    void deallocate(Counts* /*counts*/, std::size_t /*count*/) {
      Slot* const returning = slot;
      const std::shared_ptr<Store> store = std::move(returning->store);
      returning->next = store->returned.load(std::memory_order_relaxed);
      while (!store->returned.compare_exchange_weak(returning->next, returning, std::memory_order_release,
                                                    std::memory_order_relaxed)) {
      }
    }
    friend bool operator==(InSlot, InSlot) = default;

    Slot* slot;
  };

  std::shared_ptr<Store> store_ = std::make_shared<Store>();
};

}  // namespace hitlens::app
