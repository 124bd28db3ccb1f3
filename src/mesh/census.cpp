#include "mesh/census.hpp"

namespace troupe::mesh {
namespace {

using world::Worker;

constexpr Time sweep_period = milliseconds(2000);

bool is_earlier(const Worker& worker, Time joined_at, EntityId entity) {
  return std::pair(worker.joined_at, worker.entity) < std::pair(joined_at, entity);
}

}  // namespace

letter::Joined Census::letter_of(const Worker& worker) const {
  return {worker.login, worker.entity, worker.joined_at, context_.world.authorities.post(worker.seat)};
}

std::set<EntityId> Census::workers_on(NodeId node) const {
  std::set<EntityId> workers;
  for (world::Seat seat = 0; seat < context_.world.roster.end(); ++seat) {
    const Worker* worker = context_.world.roster.at(seat);
    if (worker != nullptr && worker->node == node) workers.insert(worker->entity);
  }
  return workers;
}

void Census::announce(const Worker& worker) {
  const letter::Joined joined = letter_of(worker);
  if (context_.world.settings.layers.contains(worker.login.type)) posts_[worker.entity] = joined.post;
  context_.peers.post(context_.peers.all(), joined);
}

void Census::see_off(const Worker& worker) {
  if (posts_.erase(worker.entity) > 0) are_posts_unsettled_ = true;
  if (worker.node == world::this_node) context_.peers.post(context_.peers.all(), letter::Left{worker.entity});
}

void Census::dismiss(const Worker& worker, const world::op::Disconnect& why) {
  Peer* peer = context_.peers.find(worker.node);
  if (peer != nullptr)
    peer->post(letter::Dismissal{worker.entity, dismissed_[peer->id][worker.entity] = why});
}

void Census::start_round(Peer& peer) {
  for (const auto& [worker, why] : dismissed_[peer.id]) peer.post(letter::Dismissal{worker, why});
  unnamed_[peer.id] = workers_on(peer.id);
  for (const EntityId id : workers_on(world::this_node))
    peer.post(letter_of(*context_.world.roster.find_by_entity(id)));
}

void Census::remove_all(const std::set<EntityId>& workers) {
  for (const EntityId id : workers) take(letter::Left{id});
}

void Census::prune(const Peer& peer) {
  remove_all(std::exchange(unnamed_[peer.id], {}));
}

void Census::forget(const Peer& peer) {
  unnamed_.erase(peer.id);
  dismissed_.erase(peer.id);
  remove_all(workers_on(peer.id));
}

void Census::take(const Peer& peer, letter::Joined joined) {
  world::WorldParts& world = context_.world;
  unnamed_[peer.id].erase(joined.worker);
  if (dismissed_[peer.id].contains(joined.worker)) return;
  Worker* worker = world.roster.find(joined.login.id);
  if (worker == nullptr || worker->entity != joined.worker) {
    if (world.entities.find(joined.worker)) return;
    if (worker != nullptr && !is_earlier(*worker, joined.joined_at, joined.worker)) return;
    if (worker != nullptr) world.replace(*worker);
    worker = &world.join(std::move(joined.login), joined.worker, joined.joined_at, peer.id);
  }
  if (!world.settings.layers.contains(worker->login.type)) return;
  world.authorities.set_post(worker->seat, posts_[worker->entity] = joined.post);
  are_posts_unsettled_ = true;
}

void Census::take(const letter::Left& left) {
  for (auto& entry : dismissed_) entry.second.erase(left.worker);
  Worker* worker = context_.world.roster.find_by_entity(left.worker);
  if (worker != nullptr && worker->node != world::this_node) context_.world.leave(*worker);
}

void Census::take(Peer& peer, const letter::Dismissal& dismissal) {
  Worker* worker = context_.world.roster.find_by_entity(dismissal.worker);
  if (worker == nullptr) return peer.post(letter::Left{dismissal.worker});
  if (worker->node == world::this_node)
    context_.world.dismiss(*worker, dismissal.why.parting, dismissal.why.reason);
}

/// Two nodes may each give a worker the same post at once. Then the later worker takes another, or waits.
void Census::settle_posts() {
  world::WorldParts& world = context_.world;
  for (const auto& entry : posts_) {
    const Worker& worker = *world.roster.find_by_entity(entry.first);
    if (worker.node != world::this_node) continue;
    const std::size_t post = world.authorities.post(worker.seat);
    const bool has_rival = std::any_of(posts_.begin(), posts_.end(), [&](const auto& other) {
      const Worker& rival = *world.roster.find_by_entity(other.first);
      return other.second == post && rival.login.type == worker.login.type &&
             is_earlier(rival, worker.joined_at, worker.entity);
    });
    const std::size_t next = post == 0 || has_rival ? world.authorities.free_post(worker.seat) : post;
    if (next != post) world.authorities.set_post(worker.seat, next);
    if (next != entry.second) announce(worker);
  }
}

/// For a worker that left while its entity was between nodes, or in a lost node's storage.
void Census::sweep_tethers() {
  world::WorldParts& world = context_.world;
  for (const EntityId worker : std::exchange(missing_, {})) {
    if (world.roster.find_by_entity(worker) == nullptr) world.cut_tether(worker);
  }
  for (const auto& entry : world.tethered) {
    if (world.roster.find_by_entity(entry.first) == nullptr) missing_.insert(entry.first);
  }
}

void Census::tick(Time now) {
  if (std::exchange(are_posts_unsettled_, false)) settle_posts();
  if (now - swept_at_ < sweep_period || !context_.hears_all()) return;
  swept_at_ = now;
  sweep_tethers();
}

}  // namespace troupe::mesh
