#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "net/event_loop.hpp"
#include "troupe/base/diagnostic.hpp"
#include "troupe/base/time.hpp"
#include "world/slots.hpp"

namespace troupe::net {

/// What an operator may learn of a cluster, as one node sees it.
struct ClusterSurvey {
  struct Node {
    world::NodeId id = 0;
    std::string url;
    std::string_view state;
    std::size_t shards = 0;
    std::int64_t entities = 0;
    std::int64_t workers = 0;
    Time lag;  ///< Of its last message to this node.
  };
  struct Shard {
    world::NodeId node = 0;
    std::int64_t load = 0;
  };

  world::NodeId node = 0;  ///< 0 while this one is outside the cluster.
  double shard_m = 0;
  Time lease;  ///< What is left of it.
  std::vector<Node> nodes;
  std::vector<Shard> shards;
  // These rise for as long as `node` stays the same.
  std::uint64_t departures = 0;
  std::uint64_t arrivals = 0;
  std::uint64_t repairs = 0;
  std::uint64_t gaps = 0;
};

/// Keeps a node's world in storage, alone or as a part of a cluster. It is called on the world's thread, and
/// never waits.
class Keeper {
 public:
  using Finished = std::function<void(Result<void>)>;

  /// Between commits of everything. This and a commit must fit in the second that storage may be behind.
  static constexpr std::chrono::milliseconds period{400};

  virtual ~Keeper() = default;

  /// After each tick, and after requests.
  virtual void record() = 0;
  /// Half-way from one tick to the next.
  virtual void look_ahead() {}

  /// Hands on what others can take. Ticks go on until `done`.
  virtual void wind_down(const std::function<void()>& done) { done(); }
  /// Stores everything, for the last time.
  virtual void finish(Finished finished) = 0;

  /// How long ago storage last had all that the world held.
  [[nodiscard]] virtual Clock::duration lag() const = 0;
  [[nodiscard]] virtual bool is_failing() const = 0;
  /// Why no worker can join just now, if that is so.
  [[nodiscard]] virtual std::optional<std::string> why_closed() const { return std::nullopt; }
  /// Empty if this node has all of the world.
  [[nodiscard]] virtual std::optional<ClusterSurvey> survey() const { return std::nullopt; }
};

}  // namespace troupe::net
