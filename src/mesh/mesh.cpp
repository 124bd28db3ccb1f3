#include "mesh/mesh.hpp"

#include "mesh/canvass.hpp"
#include "mesh/census.hpp"
#include "mesh/courier.hpp"
#include "mesh/customs.hpp"
#include "world/codec.hpp"

namespace troupe::mesh {

using world::is;

class Mesh::Parts final : world::Abroad {
 public:
  Parts(world::WorldParts& world, Post& its_post, NodeId id, double shard_m)
      : context{world, id}, post(its_post), customs(context, ghosts, herald, shard_m) {
    world.abroad = this;
    world.ledger.keep_fleeting();
    world.ids.supply(1, 1);
  }
  Parts(const Parts&) = delete;
  Parts& operator=(const Parts&) = delete;
  ~Parts() override { context.world.abroad = nullptr; }

  [[nodiscard]] bool has_gone(NodeId node) const {
    return node <= directory.newest && std::count(directory.nodes.begin(), directory.nodes.end(), node) == 0;
  }

  /// Null for this node, and one that has gone.
  Peer* meet(NodeId node, Time now) {
    if (Peer* known = context.peers.find(node)) return known;
    Peer* peer = node == context.id || has_gone(node) ? nullptr : context.peers.add(node, now);
    if (peer != nullptr) start_round(*peer);
    return peer;
  }

  void forget(const Peer& peer, Time now) {
    ghosts.forget(peer, now);
    census.forget(peer);
    herald.forget(peer);
    context.peers.remove(peer);
  }

  void receive(Peer& peer, std::string_view packet, Time now) {
    const Peer::Heard heard = peer.receive(packet, now);
    if (heard.is_new_round) repair(peer);
    for (wire::Reader reader(heard.letters); !reader.empty();) {
      Letter letter = read_letter(reader);
      if (reader.failed()) {
        peer.start_round();
        return repair(peer);
      }
      std::visit([&](auto& each) { take(peer, std::move(each), now); }, letter);
    }
  }

  void flush(Time now) {
    for (Peer& peer : context.peers) peer.flush(post, now);
  }

  Context context;
  Post& post;
  Directory directory;
  Census census{context};
  Herald herald{context};
  Ghosts ghosts{context};
  Customs customs;
  Courier courier{context, customs.successors()};
  Canvass canvass{context, customs.successors()};
  std::optional<std::string> stall;  // Why storage fails.
  std::uint64_t repairs = 0;

 private:
  void start_round(Peer& peer) {
    ghosts.doubt(peer);
    census.start_round(peer);
    herald.start_round(peer);
  }

  void repair(Peer& peer) {
    ++repairs;
    ghosts.note_loss(peer);
    start_round(peer);
  }

  template <class Kind>
  void take(Peer& peer, Kind letter, Time now) {
    if constexpr (is<Kind, letter::Moved, letter::Updated, letter::Hidden>) ghosts.take(peer, letter);
    if constexpr (is<Kind, letter::Leaving>) ghosts.take(peer, letter, now);
    if constexpr (is<Kind, letter::Joined, letter::Dismissal>) census.take(peer, std::move(letter));
    if constexpr (is<Kind, letter::Left>) census.take(letter);
    if constexpr (is<Kind, letter::Wishes>) herald.take(peer, letter);
    if constexpr (is<Kind, letter::Errand, letter::Cleared>) courier.take(std::move(letter), now);
    if constexpr (is<Kind, letter::Reply>) courier.take(std::move(letter));
    if constexpr (is<Kind, letter::Seek, letter::Found>) courier.take(peer, letter, now);
    if constexpr (is<Kind, letter::Poll, letter::Findings>) canvass.take(peer, std::move(letter));
  }

  void take(Peer& peer, letter::Whole whole, Time now) {
    const EntityId entity = whole.entity.id;
    if (!ghosts.take(peer, std::move(whole))) return;
    customs.note_holder(entity, peer.id, now);
    courier.resume(entity, now);
  }

  void take(Peer& peer, letter::CaughtUp /*letter*/, Time /*now*/) {
    peer.has_caught_up = true;
    census.prune(peer);
    ghosts.prune(peer);
  }

  void announce(const world::Worker& worker) override { census.announce(worker); }
  void see_off(const world::Worker& worker) override { census.see_off(worker); }

  void dismiss(const world::Worker& worker, const world::op::Disconnect& why) override {
    census.dismiss(worker, why);
  }

  bool divert(world::Worker& worker, world::Request& request, Time now) override {
    const auto* query = std::get_if<world::request::Query>(&request);
    if (query == nullptr) return courier.divert(worker, request, now);
    canvass.ask(worker, *query, now);
    return true;
  }

  [[nodiscard]] bool is_at_hand(Slot slot, Time now) const override {
    return context.is_in_charge(now) && courier.is_at_hand(slot);
  }

  [[nodiscard]] bool is_in_charge(Time now) const override { return context.is_in_charge(now); }

  void report(Time now) override {
    herald.report();
    customs.note_moves();
    canvass.report(now);
    for (const Slot slot : context.world.deleted) context.custody(slot) = {};
  }

  void conclude(Time now) override {
    if (stall) context.world.ledger.give_up(UINT64_MAX, *stall);
    if (!stall && context.is_in_charge(now)) customs.put_down_strays(now);
    for (Peer& peer : context.peers) {
      if (peer.has_fallen_silent(now)) ghosts.give_up_on(peer);
    }
    courier.report(now);
    census.tick(now);
    ghosts.tick(now);
    customs.tick(now);
    flush(now);
  }
};

Mesh::Mesh(world::World& world, Post& post, NodeId id, double shard_m)
    : parts_(std::make_unique<Parts>(world.parts(), post, id, shard_m)) {}
Mesh::~Mesh() = default;

void Mesh::set_lease_end(Time end) {
  parts_->context.lease_end = end;
}

void Mesh::let_go(Time now) {
  set_lease_end({});
  if (parts_->context.peers.all() != 0) parts_->customs.put_down_all(now);
}

void Mesh::follow(const Directory& directory, Time now) {
  Context& context = parts_->context;
  parts_->directory = directory;
  context.is_recovering = directory.is_recovering;
  for (auto peer = context.peers.begin(); peer != context.peers.end();) {
    if (const Peer& each = *peer++; has_gone(each.id)) parts_->forget(each, now);
  }
  for (const NodeId node : directory.nodes) parts_->meet(node, now);
  parts_->customs.set_holders(directory.holders);
  flush(now);
}

bool Mesh::has_gone(NodeId node) const {
  return parts_->has_gone(node);
}

void Mesh::supply_ids(EntityId first, EntityId end) {
  parts_->context.world.ids.supply(first, end);
}

EntityId Mesh::ids_left() const {
  return parts_->context.world.ids.left();
}

void Mesh::receive(NodeId from, std::string_view packet, Time now) {
  if (Peer* peer = parts_->meet(from, now)) parts_->receive(*peer, packet, now);
  flush(now);
}

void Mesh::flush(Time now) {
  parts_->flush(now);
}

void Mesh::look_ahead(Time now) {
  parts_->herald.tell_wishes();
  flush(now);
}

bool Mesh::is_ready() const {
  const Peers& peers = parts_->context.peers;
  return std::all_of(peers.begin(), peers.end(),
                     [](const Peer& peer) { return peer.has_caught_up || peer.is_silent(); });
}

bool Mesh::is_idle() const {
  return parts_->courier.is_idle();
}

std::optional<Consignment> Mesh::take_consignment(bool all) {
  return parts_->customs.take_consignment(all);
}

void Mesh::stored(std::uint64_t serial) {
  parts_->stall.reset();
  parts_->context.world.ledger.committed(serial);
}

void Mesh::stalled(std::string reason) {
  parts_->stall = std::move(reason);
}

Report Mesh::take_up(std::vector<Arrival> arrivals, Time now) {
  Report report;
  for (Arrival& arrival : arrivals) {
    const EntityId entity = arrival.row.entity.id;
    if (const Result<void> taken = parts_->customs.take_up(std::move(arrival)); !taken)
      report.items.push_back(taken.error());
    parts_->courier.resume(entity, now);
  }
  flush(now);
  return report;
}

Loads Mesh::take_loads() {
  return parts_->customs.take_loads();
}

Survey Mesh::survey() const {
  Survey survey{
      {}, parts_->customs.departures(), parts_->customs.arrivals(), parts_->repairs, parts_->ghosts.gaps()};
  for (const Peer& peer : parts_->context.peers)
    survey.links.push_back({peer.id, peer.is_silent(), peer.has_caught_up, peer.lag()});
  return survey;
}

}  // namespace troupe::mesh
