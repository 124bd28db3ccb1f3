#include "cluster/membership.hpp"

#include <algorithm>
#include <array>

namespace troupe::cluster {
namespace {

using namespace std::chrono_literals;
using net::Clock;
using postgres::Connection;

constexpr auto lease_patience = 2s;
constexpr auto exchange_patience = 60s;  // One may hold all of a node's entities.
constexpr auto beat_period = 50ms;       // Visits are as frequent while something is awaited.
constexpr auto weighing_period = 900ms;
/// Longer than the nodes take to agree that one of them has fallen silent.
constexpr auto longest_deafness = 3s;
constexpr auto longest_stuck_drain = 5s;
/// For requests that are still following entities through a node that has none left.
constexpr auto forwarding_time = 300ms;
constexpr Time most_slew = 250_us;  // At each visit.

}  // namespace

Membership::Membership(net::NodeState& node, Options options, Admission admission)
    : node_(node),
      options_(std::move(options)),
      fingerprint_(std::move(admission.fingerprint)),
      radio_(std::move(admission.radio)),
      leases_(node.loop, options_.database_url, lease_patience),
      exchanges_(node.loop, options_.database_url, exchange_patience) {
  subscription_ = radio_->listen(Radio::all, [this](Radio::Message message) {
    node_.loop.post([this, message = std::move(message)] { hear(message); });
  });
  start_stay(admission.enrolment);
  node_.loop.post([this] { beat(); });
}

void Membership::warn(std::string cause, Severity severity) const {
  if (node_.options.warn) node_.options.warn({.severity = severity, .cause = std::move(cause)});
}

void Membership::start_stay(const Enrolment& enrolment) {
  const auto on_expelled = [this] {
    if (!options_.trial.is_fenced) return;
    // The stay is in the middle of a call.
    node_.loop.post([this, id = stay_->id] {
      if (stay_ && stay_->id == id) end_stay("this node has lost its lease on the world");
    });
  };
  stay_ = Stay::start({node_, *radio_, exchanges_, options_.trial, on_expelled}, enrolment);
  state_ = State::starting;
  lease_end_ = {};
  loads_ = {};
  is_open_ = was_refused_ = false;
  heard_enough_at_ = stored_enough_at_ = Clock::now();
  radio_->send(Radio::Kind::news, stay_->id, Radio::all);
}

void Membership::end_stay(const std::string& reason) {
  if (is_finishing_) return;
  warn(reason + "; it will join again");
  node_.workers.end_all({world::Parting::shutdown, reason});
  stay_.reset();
  on_departure_.clear();
  node_.world = world::World(node_.options.schema, node_.options.settings);
}

void Membership::depart(Finished departed) {
  on_departure_.push_back(std::move(departed));
  if (stay_->is_finishing()) return;
  stay_->finish([this, id = stay_->id](const Result<void>& stored) {
    // If this fails, the lease will run out instead.
    leases_.ask([id](Connection& database) { leave(database, id); },
                [this, stored, id](const Result<void>& /*left*/) {
                  radio_->send(Radio::Kind::news, id, Radio::all);
                  if (!stay_ || stay_->id != id) return;
                  for (const Finished& waiter : std::exchange(on_departure_, {})) waiter(stored);
                });
  });
}

void Membership::resign(const std::string& reason) {
  node_.workers.end_all({world::Parting::shutdown, reason});
  depart([this, reason](const Result<void>& /*stored*/) { end_stay(reason); });
}

void Membership::hear(const Radio::Message& message) {
  if (!stay_ || message.from == stay_->id || message.from == Radio::all) return;
  if (message.kind == Radio::Kind::news) visit();
  if (message.kind == Radio::Kind::beacon && stay_->mesh.has_gone(message.from))
    radio_->send(Radio::Kind::expelled, stay_->id, message.from);
}

/// A node hears its own beacon, unless it has been too busy to send one.
void Membership::check_radio() {
  if (!radio_->has_broker() || Clock::now() - beaten_at_ > net::duration_of(renewal_period * 2)) return;
  const bool is_deaf = radio_->heard().empty();
  if (is_deaf == std::exchange(is_deaf_, is_deaf)) return;
  is_deaf ? warn("NATS cannot be reached, and so neither can the other nodes' entities")
          : warn("NATS answers again", Severity::note);
}

void Membership::beat() {
  node_.loop.post_at(Clock::now() + beat_period, [this] { beat(); });
  const bool is_time = Clock::now() - beaten_at_ > net::duration_of(renewal_period) - beat_period / 2;
  if (is_time) {
    check_radio();
    beaten_at_ = Clock::now();
    radio_->send(Radio::Kind::beacon, stay_ ? stay_->id : Radio::all, Radio::all);
  }
  const bool is_hurried = stay_ && !is_out_of_touch_ && (!is_open_ || !stay_->has_recovered() || draining_);
  if (is_time || is_hurried) visit();
  if (draining_ && draining_->done) check_drained();
  record();
}

Standing Membership::standing() {
  if (state_ == State::starting && roll_.find(stay_->id) != nullptr && stay_->mesh.is_ready())
    state_ = State::serving;
  if (draining_) state_ = State::draining;
  if (Clock::now() - weighed_at_ > weighing_period || !is_open_) {
    weighed_at_ = Clock::now();
    loads_ = stay_->mesh.take_loads();
  }
  const world::Totals totals = node_.world.totals();
  return {state_, roll_.count_of(radio_->heard()), static_cast<std::int64_t>(totals.entities),
          static_cast<std::int64_t>(totals.workers), loads_};
}

bool Membership::is_admitted_by(const Roll& roll) const {
  if (!radio_->has_broker()) return roll.has_lapsed();
  const std::set<NodeId> heard = radio_->heard();
  return !heard.empty() && roll.admits_hearer_of(heard);
}

void Membership::visit() {
  is_visit_due_ = is_visiting_;
  if (std::exchange(is_visiting_, true)) return;
  const NodeId self = stay_ ? stay_->id : 0;
  const bool wants_ids = stay_ && stay_->mesh.ids_left() < IdBlock::size / 2;
  const auto work = [this, self, wants_ids, may_join = !draining_,
                     own = stay_ ? standing() : Standing{}](Connection& database) {
    Visit visit{self, Clock::now()};
    visit.is_renewed = self != 0 && renew(database, self, own);
    const Clock::time_point asked_at = Clock::now();
    visit.roll = read_roll(database);
    visit.read_at = Clock::now();
    visit.round_trip = visit.read_at - asked_at;
    if (visit.is_renewed) visit.has_changed_roll = steward_.attend(database, visit.roll, self);
    if (visit.is_renewed && wants_ids) visit.ids = take_ids(database);
    if (self == 0 && may_join && is_admitted_by(visit.roll))
      visit.enrolment = enrol(database, fingerprint_, options_.url);
    return visit;
  };
  leases_.ask(work, [this](Result<Visit> outcome) { conclude(std::move(outcome)); });
}

void Membership::conclude(Result<Visit> outcome) {
  is_visiting_ = false;
  const bool was_out_of_touch = std::exchange(is_out_of_touch_, !outcome);
  if (!was_out_of_touch && !outcome && node_.options.warn) node_.options.warn(outcome.error());
  if (was_out_of_touch && outcome) warn("the database answers again", Severity::note);
  if (!outcome) {
    heard_enough_at_ = stored_enough_at_ = Clock::now();
    // With neither service, it would never learn that it has been replaced.
    if (stay_ && roll_.nodes.size() > 1 && node_.clock.now() > lease_end_ && radio_->heard().empty())
      node_.workers.end_all({world::Parting::shutdown, "this node can reach neither its database nor NATS"});
    return;
  }
  keep_time(*outcome);
  if (!stay_ && outcome->roll.fingerprint != fingerprint_ && !std::exchange(was_refused_, true))
    warn("the world was started afresh with other schemas or settings; this node needs a restart with those");
  if (outcome->enrolment && !is_finishing_) start_stay(*outcome->enrolment);
  if (stay_ && stay_->id == outcome->node) follow(*outcome);
  if (is_visit_due_ || outcome->has_changed_roll) visit();
}

void Membership::keep_time(const Visit& visit) {
  const Time error = visit.roll.time - node_.clock.at(visit.read_at - visit.round_trip / 2);
  const Time doubt = net::time_of(visit.round_trip / 2);
  const Time certain = error - std::clamp(error, Time{} - doubt, doubt);
  node_.clock.advance(stay_ ? std::clamp(certain, Time{} - most_slew, most_slew) : certain);
}

void Membership::follow(const Visit& visit) {
  if (stay_->is_finishing()) return;
  if (!visit.is_renewed && options_.trial.is_fenced)
    return end_stay("this node has lost its lease on the world");
  lease_end_ = options_.trial.is_fenced ? node_.clock.at(visit.sent_at) + lease_in_use : Time::endless();
  stay_->mesh.set_lease_end(lease_end_);
  if (!visit.is_renewed) return;
  if (visit.ids) stay_->mesh.supply_ids(visit.ids->first, visit.ids->first + IdBlock::size);
  if (visit.has_changed_roll) radio_->send(Radio::Kind::news, stay_->id, Radio::all);
  const Roll::Node* before = roll_.find(stay_->id);
  const Roll::Node* after = visit.roll.find(stay_->id);
  if (before != nullptr && after != nullptr && before->standing.state != after->standing.state)
    radio_->send(Radio::Kind::news, stay_->id, Radio::all);
  roll_ = visit.roll;
  stay_->follow(roll_);
  is_open_ = is_open_ || (state_ == State::serving && stay_->has_recovered() && roll_.holders[0] != 0);

  std::vector<std::string> urls;
  for (const Roll::Node& node : roll_.nodes) {
    if (node.id != stay_->id && node.standing.state == State::serving && !node.url.empty() &&
        node.url != options_.url)
      urls.push_back(node.url);
  }
  node_.workers.set_other_nodes(std::move(urls));
  check_revocations();
  check_fitness();
}

void Membership::check_fitness() {
  const Clock::time_point now = Clock::now();
  // If NATS is down for all, none hears more than another, and each carries on with what it holds.
  if (roll_.count_of(radio_->heard()) >= roll_.most_heard().value_or(0)) heard_enough_at_ = now;
  if (!stay_->is_retrying() || roll_.nodes.size() == 1) stored_enough_at_ = now;
  if (!radio_->has_broker() && roll_.steward() != stay_->id) {
    resign("another server is using this database");
  } else if (now - heard_enough_at_ > longest_deafness) {
    resign("this node is cut off from the others");
  } else if (now - stored_enough_at_ > net::duration_of(lease_length)) {
    resign("this node cannot store its part of the world");
  }
}

void Membership::check_revocations() {
  if (std::exchange(revocations_, roll_.revocations) == roll_.revocations) return;
  exchanges_.ask([this](Connection& /*database*/) { return node_.storage.revocations(net::system_time()); },
                 [this](const Result<Result<net::Revocations>>& outcome) {
                   if (!*outcome) revocations_ = -1;
                   for (const auto& [fingerprint, expiry] : outcome->value_or(net::Revocations{})) {
                     if (node_.logins.revoke({fingerprint, expiry})) node_.workers.end_revoked(fingerprint);
                   }
                 });
}

void Membership::record() {
  if (stay_) stay_->record();
}

void Membership::look_ahead() {
  if (stay_) stay_->mesh.look_ahead(node_.clock.now());
}

void Membership::wind_down(const std::function<void()>& done) {
  draining_ = {.done = done, .progressed_at = Clock::now()};
}

void Membership::check_drained() {
  const std::size_t entities = node_.world.totals().entities;
  if (entities < draining_->entities) *draining_ = {draining_->done, entities, Clock::now()};
  const Clock::duration still = Clock::now() - draining_->progressed_at;
  std::vector<NodeId> heirs = roll_.serving();
  if (stay_) std::erase(heirs, stay_->id);
  const bool is_empty = stay_ && entities == 0 && still > forwarding_time &&
                        std::count(roll_.holders.begin(), roll_.holders.end(), stay_->id) == 0;
  if (!stay_ || heirs.empty() || is_empty || still > longest_stuck_drain)
    std::exchange(draining_->done, {})();
}

void Membership::finish(Finished finished) {
  is_finishing_ = true;
  if (!stay_) return finished({});
  depart(std::move(finished));
}

std::optional<std::string> Membership::why_closed() const {
  if (draining_) return "this node is stopping";
  if (!stay_ || stay_->is_finishing()) return "this node is outside its cluster";
  if (!is_open_) return "this node is joining its cluster";
  if (node_.clock.now() >= lease_end_) return "this node cannot reach its database";
  return std::nullopt;
}

std::optional<net::ClusterSurvey> Membership::survey() const {
  net::ClusterSurvey survey{.shard_m = node_.options.shard_m,
                            .shards = {mesh::shard_count, net::ClusterSurvey::Shard{}}};
  if (!stay_) return survey;
  const mesh::Survey own = stay_->mesh.survey();
  survey.node = stay_->id;
  survey.lease = std::clamp(lease_end_ - node_.clock.now(), Time{}, lease_in_use);
  survey.departures = own.departures;
  survey.arrivals = own.arrivals;
  survey.repairs = own.repairs;
  survey.gaps = own.gaps;
  const mesh::Loads loads = roll_.loads();
  for (mesh::Shard shard = 0; shard < mesh::shard_count; ++shard)
    survey.shards[shard] = {roll_.holders[shard], loads[shard]};
  for (const Roll::Node& node : roll_.nodes) {
    static constexpr std::array states{"starting", "serving", "draining"};
    const auto link = std::find_if(own.links.begin(), own.links.end(),
                                   [&](const mesh::Survey::Link& each) { return each.node == node.id; });
    const bool is_peer = link != own.links.end();
    survey.nodes.push_back(
        {node.id, node.url,
         is_peer && link->is_silent ? "silent" : states.at(static_cast<std::size_t>(node.standing.state)),
         static_cast<std::size_t>(std::count(roll_.holders.begin(), roll_.holders.end(), node.id)),
         node.standing.entities, node.standing.workers, is_peer ? link->lag : Time{}});
  }
  return survey;
}

}  // namespace troupe::cluster
