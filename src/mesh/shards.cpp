#include "mesh/shards.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <vector>

namespace troupe::mesh {
namespace {

class Sharing {
 public:
  Sharing(const Holders& holders, const Loads& loads, std::span<const NodeId> nodes)
      : holders_(holders), loads_(loads) {
    for (const NodeId node : nodes) burdens_[node] = 0;
    for (Shard shard = 0; shard < shard_count; ++shard) {
      mean_ += weight(shard) / static_cast<double>(nodes.size());
      if (!burdens_.contains(holders_[shard])) holders_[shard] = 0;
      if (holders_[shard] != 0) burdens_[holders_[shard]] += weight(shard);
    }
  }

  Holders run() {
    while (give(0, by_burden().front(), 2 * mean_ * static_cast<double>(burdens_.size()))) {
    }
    const auto is_near_even = [&](const auto& node) { return std::abs(node.second - mean_) <= mean_ / 4; };
    if (std::all_of(burdens_.begin(), burdens_.end(), is_near_even)) return holders_;
    while (even_out()) {
    }
    return holders_;
  }

 private:
  /// An empty shard counts a little, so that empty ground is shared too.
  [[nodiscard]] double weight(Shard shard) const { return static_cast<double>(loads_[shard]) + 1.0 / 64; }

  [[nodiscard]] std::vector<NodeId> by_burden() const {
    std::vector<NodeId> nodes;
    for (const auto& node : burdens_) nodes.push_back(node.first);
    std::stable_sort(nodes.begin(), nodes.end(),
                     [&](NodeId a, NodeId b) { return burdens_.at(a) < burdens_.at(b); });
    return nodes;
  }

  [[nodiscard]] int neighbours_held(Shard shard, NodeId node) const {
    constexpr Shard back = shards_across - 1;
    int count = 0;
    for (const auto& step : {std::pair<Shard, Shard>{1, 0}, {back, 0}, {0, 1}, {0, back}}) {
      const Shard x = (shard + step.first) % shards_across;
      const Shard z = (shard / shards_across + step.second) % shards_across;
      count += holders_[z * shards_across + x] == node ? 1 : 0;
    }
    return count;
  }

  /// Moves the shard that leaves the shortest border, of those in use that weigh less than `most`.
  bool give(NodeId from, NodeId to, double most) {
    const auto merit = [&](Shard shard) {
      return std::pair(loads_[shard] > 0, neighbours_held(shard, to) - neighbours_held(shard, from));
    };
    std::optional<Shard> best;
    for (Shard shard = 0; shard < shard_count; ++shard) {
      if (holders_[shard] == from && weight(shard) < most && (!best || merit(shard) > merit(*best)))
        best = shard;
    }
    if (!best) return false;
    holders_[*best] = to;
    burdens_[to] += weight(*best);
    if (from != 0) burdens_[from] -= weight(*best);
    return true;
  }

  /// A move must gain more than loads waver by, or the next plan would undo it.
  bool even_out() {
    const std::vector<NodeId> nodes = by_burden();
    return std::any_of(nodes.rbegin(), nodes.rend(), [&](NodeId node) {
      return give(node, nodes.front(), burdens_[node] - burdens_[nodes.front()] - mean_ / 10);
    });
  }

  Holders holders_;
  const Loads& loads_;
  std::map<NodeId, double> burdens_;
  double mean_ = 0;
};

}  // namespace

Holders share_out(Holders holders, const Loads& loads, std::span<const NodeId> nodes) {
  return nodes.empty() ? holders : Sharing(holders, loads, nodes).run();
}

}  // namespace troupe::mesh
