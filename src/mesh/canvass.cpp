#include "mesh/canvass.hpp"

namespace troupe::mesh {

using world::op::Response;

namespace {

Response response_of(const world::Refusal& refusal) {
  return {.status = refusal.status, .message = refusal.reason};
}

}  // namespace

void Canvass::ask(const world::Worker& worker, const world::request::Query& query, Time now) {
  world::WorldParts& world = context_.world;
  auto prepared = prepare_query(*world.schema, worker.login.permissions, query.query);
  if (!prepared) return world.roster.respond(worker.key, query.id, tl::unexpected(prepared.error()));
  if (!context_.is_in_charge(now)) return world.roster.respond(worker.key, query.id, lapse());
  if (!context_.hears_all()) return world.roster.respond(worker.key, query.id, out_of_reach());
  counts_[++last_ticket_] = {{worker.key, query.id, std::move(*prepared)},
                             now + world::Commands::usual_timeout,
                             context_.peers.all()};
  context_.peers.post(context_.peers.all(), letter::Poll{last_ticket_, worker.entity, query.query});
}

void Canvass::take(const Peer& peer, letter::Poll poll) {
  polls_.emplace_back(peer.id, std::move(poll));
}

void Canvass::take(const Peer& peer, letter::Findings findings) {
  const auto count = counts_.find(findings.response.request);
  if (count == counts_.end()) return;
  count->second.unanswered &= ~peer.bit;
  add(count, std::move(findings.response));
}

void Canvass::add(Counts::iterator count, Response part) {
  Count& tally = count->second;
  if (part.status == world::Status::success) {
    std::move(part.entities.begin(), part.entities.end(), std::back_inserter(tally.found));
    if (tally.unanswered != 0 || !tally.has_own_part) return;
    part = join_parts(tally.inquiry, std::move(tally.found));
  }
  part.request = tally.inquiry.request;
  context_.world.roster.respond(tally.inquiry.worker, std::move(part));
  counts_.erase(count);
}

/// An entity that is changing nodes counts on both, so that it cannot slip between their answers.
Response Canvass::answer(world::Worker& worker, const world::EntityQuery& query, Time now) {
  const world::WorldParts& world = context_.world;
  return answer_in_part(world.entities, world.authorities, worker, query, now, [&](Slot slot) {
    if (context_.is_ghost(slot)) return departed_.find(world.entities.id(slot)).has_value();
    return context_.holds(slot) || worker.node == world::this_node;
  });
}

Response Canvass::answer(const letter::Poll& poll, Time now) {
  world::Worker* worker = context_.world.roster.find_by_entity(poll.worker);
  if (worker == nullptr || !context_.is_in_charge(now)) return response_of(out_of_reach().value());
  const auto query = prepare_query(*context_.world.schema, worker->login.permissions, poll.query);
  return query ? answer(*worker, *query, now) : response_of(query.error());
}

void Canvass::report(Time now) {
  for (const auto& [node, poll] : std::exchange(polls_, {})) {
    letter::Findings findings{answer(poll, now)};
    findings.response.request = poll.ticket;
    if (Peer* peer = context_.peers.find(node)) peer->post(std::move(findings));
  }
  for (auto next = counts_.begin(); next != counts_.end();) {
    const auto count = next++;
    world::Worker* worker = context_.world.roster.find(count->second.inquiry.worker);
    if (worker == nullptr || now >= count->second.deadline) {
      add(count, response_of({world::Status::timeout, "a node did not answer the query in time"}));
    } else if (!std::exchange(count->second.has_own_part, true)) {
      add(count, answer(*worker, count->second.inquiry.query, now));
    }
  }
}

}  // namespace troupe::mesh
