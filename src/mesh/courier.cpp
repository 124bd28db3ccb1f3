#include "mesh/courier.hpp"

#include "world/codec.hpp"
#include "world/request_id.hpp"

namespace troupe::mesh {
namespace {

namespace request = world::request;
using letter::Errand;

constexpr std::uint32_t most_hops = 8;
constexpr std::size_t most_halted = 200'000;

/// 0 if it concerns none that exists.
EntityId entity_of(const world::Request& asked) {
  return std::visit(
      []<class Kind>(const Kind& kind) -> EntityId {
        if constexpr (std::is_same_v<Kind, request::Create>) {
          return kind.entity.id;
        } else if constexpr (requires { kind.entity; }) {
          return kind.entity;
        }
        return 0;
      },
      asked);
}

/// Empty unless it needs authority.
std::optional<ComponentId> component_written_by(const world::Request& asked) {
  return std::visit(
      []<class Kind>(const Kind& kind) -> std::optional<ComponentId> {
        if constexpr (world::is<Kind, request::Update, request::AddComponent, request::RemoveComponent>)
          return kind.component;
        return std::nullopt;
      },
      asked);
}

/// Such a request is dropped in silence unless the worker has authority.
bool is_bare_write(const world::Request& asked) {
  return world::id_of(asked) == 0 && !std::holds_alternative<request::Command>(asked) &&
         !std::holds_alternative<request::Create>(asked) && !std::holds_alternative<request::Delete>(asked);
}

}  // namespace

bool Courier::is_at_hand(Slot slot) const {
  const EntityId id = context_.world.entities.id(slot);
  return !context_.is_ghost(slot) && !halts_.contains(id) && !routes_.find(id);
}

bool Courier::divert(world::Worker& worker, world::Request& request, Time now) {
  if (std::holds_alternative<request::Answer>(request)) return false;
  world::Roster& roster = context_.world.roster;
  if (!context_.is_in_charge(now)) {
    roster.respond(worker.key, world::id_of(request), lapse());
    return true;
  }
  const EntityId entity = entity_of(request);
  const std::optional<Slot> slot = context_.world.entities.find(entity);
  if (slot ? is_at_hand(*slot) : entity <= 0 || is_bare_write(request)) return false;

  const bool is_command = std::holds_alternative<request::Command>(request);
  if (const world::Outcome allowed = is_command ? world::Commands::check_quota(worker) : 0; !allowed) {
    roster.respond(worker.key, world::id_of(request), allowed);
    return true;
  }
  tickets_.issue(worker, request, now);
  route({entity, context_.id, worker.entity, std::move(request)}, now);
  return true;
}

std::optional<NodeId> Courier::next_stop(const Errand& errand, Time now) const {
  const std::optional<Slot> slot = context_.world.entities.find(errand.entity);
  if (slot ? !context_.is_ghost(*slot) : context_.world.ids.is_reserved(errand.entity, now))
    return context_.id;
  if (errand.is_for_handler) return context_.id;
  // Others' errands follow the entity step by step, so that none overtakes another.
  const std::optional<NodeId> successor = successors_.find(errand.entity);
  if (successor && (errand.hops > 0 || !slot)) return successor;
  if (slot) return context_.custody(*slot).source;
  return errand.hops == 0 ? routes_.find(errand.entity) : std::nullopt;
}

bool Courier::lacks_authority(const Errand& errand) const {
  const std::optional<ComponentId> component =
      errand.request ? component_written_by(*errand.request) : std::nullopt;
  const std::optional<Slot> slot = context_.world.entities.find(errand.entity);
  const world::Worker* worker = context_.world.roster.find_by_entity(errand.worker);
  return component && slot && worker != nullptr &&
         context_.world.authorities.holder(*slot, *component) != worker->seat;
}

void Courier::route(Errand errand, Time now) {
  if (lacks_authority(errand)) return carry_out(std::move(errand), now);
  const bool is_ours = errand.hops == 0;
  if (is_ours && halts_.contains(errand.entity)) return wait(std::move(errand), now);
  const std::optional<NodeId> next = next_stop(errand, now);
  if (!next) return seek(std::move(errand), now);
  if (*next == 0 || (is_ours && clear_old_route(errand.entity, *next, now)))
    return wait(std::move(errand), now);
  if (*next == context_.id) return carry_out(std::move(errand), now);
  send(std::move(errand), *next, now);
}

bool Courier::clear_old_route(EntityId entity, NodeId next, Time now) {
  const std::optional<NodeId> old = routes_.find(entity);
  if (!old || *old == next) return false;
  routes_.erase(entity);
  Peer* peer = context_.peers.reachable(*old);
  if (peer == nullptr) return false;
  peer->post(Errand{.entity = entity, .origin = context_.id, .hops = 1});
  halts_[entity] = {.since = now, .is_clearing = true};
  return true;
}

void Courier::seek(Errand errand, Time now) {
  if (!errand.request || errand.hops >= most_hops) return carry_out(std::move(errand), now);
  if (!context_.hears_all()) return refuse(errand, out_of_reach().value());
  if (context_.peers.all() == 0) return carry_out(std::move(errand), now);
  const EntityId entity = errand.entity;
  if (halts_.try_emplace(entity, Halt{.since = now, .unanswered = context_.peers.all()}).second)
    context_.peers.post(context_.peers.all(), letter::Seek{entity});
  wait(std::move(errand), now);
}

void Courier::wait(Errand errand, Time now) {
  if (halted_ >= most_halted) return refuse(errand, out_of_reach().value());
  ++halted_;
  halts_.try_emplace(errand.entity, Halt{.since = now}).first->second.errands.push_back(std::move(errand));
}

void Courier::send(Errand errand, NodeId to, Time now) {
  Peer* peer = context_.peers.reachable(to);
  if (peer == nullptr || errand.hops >= most_hops) return refuse(errand, out_of_reach().value());
  if (errand.hops++ == 0) {
    routes_.note(errand.entity, to, now);
    errand.sent_at = now;
  }
  peer->post(std::move(errand));
}

void Courier::carry_out(Errand errand, Time now) {
  if (!errand.request) {
    if (Peer* origin = context_.peers.find(errand.origin)) origin->post(letter::Cleared{errand.entity});
    if (errand.origin == context_.id) take(letter::Cleared{errand.entity}, now);
    return;
  }
  if (!context_.is_in_charge(now)) return refuse(errand, lapse().value());
  world::Worker* worker = context_.world.roster.find_by_entity(errand.worker);
  // Its origin may by now have sent later ones by another route.
  const bool is_stale = errand.hops > 0 && now - errand.sent_at > Peer::longest_silence;
  if (worker == nullptr || is_stale) return refuse(errand, out_of_reach().value());
  if (worker->node != world::this_node || tickets_.redeem(*errand.request))
    context_.world.handle(*worker, std::move(*errand.request), now);
}

void Courier::refuse(const Errand& errand, const world::Refusal& refusal) {
  if (!errand.request) return;
  letter::Reply reply{errand.worker, {world::id_of(*errand.request), refusal.status, refusal.reason}};
  if (errand.origin == context_.id) return take(std::move(reply));
  if (Peer* origin = context_.peers.find(errand.origin)) origin->post(std::move(reply));
}

std::vector<Errand> Courier::end_halt(EntityId entity) {
  std::vector<Errand> errands = std::move(halts_.extract(entity).mapped().errands);
  halted_ -= errands.size();
  return errands;
}

void Courier::resume(EntityId entity, Time now) {
  const auto found = halts_.find(entity);
  if (found == halts_.end()) return;
  const Halt halt{.since = found->second.since, .is_clearing = found->second.is_clearing};
  std::vector<Errand> errands = end_halt(entity);
  if (halt.is_clearing) halts_[entity] = halt;
  // Any of this node's that have come round are older than those that never left.
  std::stable_partition(errands.begin(), errands.end(), [](const Errand& errand) { return errand.hops > 0; });
  for (Errand& errand : errands) route(std::move(errand), now);
}

void Courier::take(Errand errand, Time now) {
  route(std::move(errand), now);
}

void Courier::take(const letter::Cleared& cleared, Time now) {
  const auto halt = halts_.find(cleared.entity);
  if (halt != halts_.end() && std::exchange(halt->second.is_clearing, false)) resume(cleared.entity, now);
}

void Courier::take(letter::Reply reply) {
  const world::Worker* worker = context_.world.roster.find_by_entity(reply.worker);
  if (worker != nullptr && worker->node == world::this_node)
    tickets_.respond(*worker, std::move(reply.response));
}

void Courier::take(Peer& peer, const letter::Seek& seek, Time now) {
  const bool is_here =
      next_stop({.entity = seek.entity}, now) == context_.id || successors_.find(seek.entity) == 0;
  peer.post(letter::Found{seek.entity, is_here});
}

void Courier::take(const Peer& peer, const letter::Found& found, Time now) {
  const auto halt = halts_.find(found.entity);
  if (halt == halts_.end() || (halt->second.unanswered & peer.bit) == 0) return;
  if ((halt->second.unanswered &= ~peer.bit) != 0 && !found.is_here) return;
  for (Errand& errand : end_halt(found.entity))
    found.is_here ? send(std::move(errand), peer.id, now) : carry_out(std::move(errand), now);
}

void Courier::give_up(EntityId entity, Time now) {
  if (halts_.at(entity).is_clearing) return take(letter::Cleared{entity}, now);
  for (const Errand& errand : end_halt(entity)) refuse(errand, out_of_reach().value());
}

void Courier::report(Time now) {
  world::WorldParts& world = context_.world;
  for (world::Commands::Outgoing& outgoing : world.commands.take_outgoing()) {
    world::Worker* caller = world.roster.find(outgoing.caller);
    if (caller == nullptr) continue;
    const bool is_local = caller->node == world::this_node;
    Errand errand{outgoing.command.entity,
                  is_local ? context_.id : caller->node,
                  caller->entity,
                  std::move(outgoing.command),
                  true,
                  1,
                  now};
    if (is_local) tickets_.issue(*caller, *errand.request, now);
    send(std::move(errand), outgoing.node, now);
  }
  for (auto& [key, response] : world.roster.take_foreign_mail()) {
    const world::Worker* worker = world.roster.find(key);
    if (Peer* peer = worker != nullptr ? context_.peers.find(worker->node) : nullptr)
      peer->post(letter::Reply{worker->entity, std::move(response)});
  }

  std::vector<EntityId> overdue;
  std::vector<EntityId> outdated;
  const auto is_outdated = [this](const Errand& errand) { return lacks_authority(errand); };
  for (const auto& [entity, halt] : halts_) {
    if (now - halt.since > Peer::longest_silence) {
      overdue.push_back(entity);
    } else if (std::any_of(halt.errands.begin(), halt.errands.end(), is_outdated)) {
      outdated.push_back(entity);
    }
  }
  for (const EntityId entity : outdated) resume(entity, now);
  for (const EntityId entity : overdue) give_up(entity, now);
  tickets_.tick(now);
  routes_.tick(now);
}

}  // namespace troupe::mesh
