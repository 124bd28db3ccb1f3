#pragma once

#include <map>
#include <set>
#include <unordered_map>

#include "mesh/context.hpp"

namespace troupe::mesh {

/// Covers all that the live queries of this node's workers may match. Sorted, with each once.
std::vector<Wish> wishes_of(const world::WorldParts& world);

/// The other nodes' wishes, indexed by what they match.
class Demand {
 public:
  explicit Demand(const world::WorldParts& world) : world_(world) {}

  void take(PeerSet peer, const letter::Wishes& wishes);
  void forget(PeerSet peer);

  [[nodiscard]] std::uint64_t cell_of(const world::Coordinates& at) const;
  [[nodiscard]] PeerSet wishing_for(Slot slot) const;
  /// The entities for which that may have changed since the last call. One may come more than once.
  std::vector<Slot> take_affected();

 private:
  struct Wisher {
    std::set<Wish> wishes;
    std::unordered_map<std::uint64_t, std::uint32_t> cell_uses;
  };

  void count(PeerSet peer, const Wish& wish, bool is_added);

  const world::WorldParts& world_;
  std::map<PeerSet, Wisher> wishers_;
  std::unordered_map<std::uint64_t, PeerSet> cells_;
  std::map<Wish, PeerSet> vast_areas_;
  std::unordered_map<std::int64_t, PeerSet> entities_;
  std::map<std::int64_t, PeerSet> components_;
  std::vector<Wish> changed_;
};

}  // namespace troupe::mesh
