// Lets other work follow an audit, and share the pixels and the moves that it has worked out.
#pragma once

#include "recording/encounters/encounter.hpp"

namespace hitlens::app {

/// It changes nothing in the audit's result.
class AuditWatcher {
 public:
  virtual ~AuditWatcher() = default;

  /// It also sees the unclaimed pairs of `complete` layers that are at most this many pixels apart.
  [[nodiscard]] virtual int margin() const = 0;
  /// For each pair that is judged. One that is not claimed has no contact.
  virtual void see(const Observation& seen, const std::string& by, TickName tick, SpriteTracks& tracks) = 0;
  virtual void end_tick(const Tick& tick, SpriteTracks& tracks) = 0;
};

}  // namespace hitlens::app
