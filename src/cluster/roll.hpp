#pragma once

#include <chrono>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "mesh/mesh.hpp"

namespace troupe::cluster {

using world::NodeId;

/// How long the database keeps a node's lease after a renewal.
inline constexpr Time lease_length = milliseconds(5000);
/// How long a node acts on it, from when it sent the renewal. The rest is for clocks and messages under way.
inline constexpr Time lease_in_use = milliseconds(4000);
inline constexpr Time renewal_period = milliseconds(500);
/// When the database has been away, every lease has run out. The living get this long to renew theirs.
inline constexpr std::chrono::seconds grace{2};

enum class State { starting, serving, draining };

/// What a node says of itself with each renewal.
struct Standing {
  State state = State::starting;
  std::int64_t hears = 0;  ///< How many nodes' beacons come to it, its own included.
  std::int64_t entities = 0;
  std::int64_t workers = 0;
  mesh::Loads loads{};
};

/// The cluster at one moment, as the database has it.
struct Roll {
  struct Node {
    NodeId id = 0;
    std::string url;
    Time lease;  ///< What is left of it, which may be less than nothing.
    Standing standing;

    /// It has missed two renewals at most.
    [[nodiscard]] bool is_fresh() const { return lease > lease_length - renewal_period * 3; }
  };

  Time time;  ///< By the database's clock, which is the world's.
  std::string name;
  std::string fingerprint;
  NodeId newest = 0;
  mesh::Holders holders{};
  std::int64_t revocations = 0;
  bool is_recovering = false;  ///< As in `mesh::Directory`.
  bool has_strays = false;     ///< Some entities have been put down, and wait to be taken up.
  std::vector<Node> nodes;     ///< Oldest first.

  /// Null if it has gone.
  [[nodiscard]] const Node* find(NodeId id) const;
  /// No lease has any time left.
  [[nodiscard]] bool has_lapsed() const;
  /// The node that expels others and shares out the shards. Two that both think so do no harm.
  [[nodiscard]] NodeId steward() const;
  [[nodiscard]] std::vector<NodeId> serving() const;
  [[nodiscard]] mesh::Loads loads() const;
  /// How many of the nodes are among these.
  [[nodiscard]] std::int64_t count_of(const std::set<NodeId>& heard) const;
  /// The most that any fresh node hears. Empty if there is none.
  [[nodiscard]] std::optional<std::int64_t> most_heard() const;
  /// Whether a newcomer that hears these would be in touch with the cluster.
  [[nodiscard]] bool admits_hearer_of(const std::set<NodeId>& heard) const;
};

}  // namespace troupe::cluster
