#include "rounds.hpp"

#include <fmt/format.h>

namespace troupe::world::test {
namespace {

constexpr int reach_m = 40;
constexpr int most_ticks = 100;

bool holds(const ModelView& view, EntityId id, ComponentId component) {
  return view.contains(id) && view.at(id).contains(component);
}

}  // namespace

Client* Rounds::named(const std::string& id) {
  const auto seat = std::find_if(seats_.begin(), seats_.end(),
                                 [&](const Seat& each) { return each.client->login.id == id; });
  return seat != seats_.end() ? seat->client : nullptr;
}

void Rounds::join_or_leave() {
  const std::string& id = dice_.pick(names);
  if (Client* client = named(id); client == nullptr) {
    const Login login{id, dice_.pick(types), {dice_.chance(50) ? "red" : "blue"}, {}, dice_.chance(25)};
    seats_.push_back({&venue_.join(login, dice_.below(3))});
  } else if (seats_.size() > 5) {
    seats_.remove_if([&](const Seat& seat) { return seat.client == client; });
    venue_.leave(*client);
  }
}

/// By a worker that is seldom on the node that reserved the id, or on the one that will hold it.
void Rounds::create() {
  const EntityId id = next_id_++;
  ModelEntity& entity = model_[id] = {dice_.place(reach_m), random_acl(dice_), random_queries(dice_, id)};
  entity.data = {{component::acl, acl_data(entity.acl)},
                 {component::position, position_data(entity.at)},
                 {component::metadata, metadata_data(secret_of(id))},
                 {component::interest, interest_data(entity.queries)},
                 {alpha, data_of(alpha, random_state(dice_, id))}};
  venue_.send(*dice_.pick(seats_).client, request::Create{0, {id, entity.data}});
}

/// As a rule by its writer, and otherwise by anyone, to no effect.
void Rounds::act(EntityId id) {
  static const std::vector<ComponentId> targets{54, 54, 54, 54, 54, alpha, alpha, alpha, beta, beta, 50, 58};
  ModelEntity& entity = model_.at(id);
  const ComponentId component = dice_.pick(targets);
  const Client* writer = entity.writers.contains(component) ? named(entity.writers[component]) : nullptr;
  const Client& client = writer != nullptr && dice_.chance(90) ? *writer : *dice_.pick(seats_).client;
  if (dice_.chance(3)) {
    venue_.send(client, request::Delete{0, id});
    model_.erase(id);
    return;
  }
  ModelEntity untouched = entity;
  write(client, id, component, &client == writer ? entity : untouched);
  if (&client != writer) events_.erase({id, component});
}

void Rounds::write(const Client& client, EntityId id, ComponentId component, ModelEntity& entity) {
  if (component == component::position) {
    const Coordinates step = dice_.place(8);
    entity.at = dice_.chance(25) ? dice_.place(reach_m)
                                 : Coordinates{entity.at.x + step.x, entity.at.y, entity.at.z + step.z / 8};
    return venue_.send(client, request::Update{0, id, component, {position_data(entity.at)}});
  }
  if (component == component::acl) {
    entity.data[component] = acl_data(entity.acl = random_acl(dice_));
  } else if (component == component::interest) {
    entity.queries = random_queries(dice_, next_id_);
    if (!entity.queries.empty() && entity.queries[0].constraint.kind == "entity_id")
      entity.queries[0].constraint.id = dice_.pick(model_).first;
    entity.data[component] = interest_data(entity.queries);
  } else if (entity.data.contains(component) && dice_.chance(10)) {
    entity.data.erase(component);
    return venue_.send(client, request::RemoveComponent{0, id, component});
  } else {
    const bool had_it = entity.data.contains(component);
    const std::string state = random_state(dice_, id);
    entity.data[component] = data_of(component, state);
    if (had_it) {
      events_[{id, component}] = ++last_event_;
      const std::string update =
          fmt::format(R"({{"fields": {}, "events": [{{"ping": {{"number": {}}}}}]}})", state, last_event_);
      return venue_.send(client, request::Update{0, id, component, update_of(component, update)});
    }
  }
  venue_.send(client, request::AddComponent{0, id, component, entity.data[component]});
}

/// One worker believes that it writes a component if any is eligible, and it is eligible.
void Rounds::check_writer(EntityId id, ComponentId component, std::map<Key, int>& wrong) {
  ModelEntity& entity = model_.at(id);
  entity.writers.erase(component);
  int believers = 0;
  bool is_writable = false;
  for (const Seat& seat : seats_) {
    const bool is_eligible = may_write(seat.client->login, entity, component);
    const Authority authority = seat.client->authority(id, component);
    is_writable = is_writable || is_eligible;
    if (authority == Authority::none) continue;
    ++believers;
    if (is_eligible) entity.writers[component] = seat.client->login.id;
    if (authority == Authority::loss_imminent) wrong[{"warned", id, component}] = most_ticks;
  }
  if (believers > 1) ++ticks_with_two_writers;
  if (believers != (is_writable ? 1 : 0) || entity.writers.contains(component) != is_writable)
    wrong[{"", id, component}] = 0;
}

void Rounds::check_view(const Client& client, std::map<Key, int>& wrong) const {
  const ModelView view = view_of(model_, client.login);
  const auto& seen = client.replica.entities();
  for (const auto& [id, entity] : seen) {
    if (!view.contains(id)) wrong[{client.login.id, id, 0}] = 0;
    for (const auto& component : entity.components) {
      if (!holds(view, id, component.first)) wrong[{client.login.id, id, component.first}] = 0;
    }
  }
  for (const auto& [id, components] : view) {
    if (!seen.contains(id)) wrong[{client.login.id, id, 0}] = 0;
    for (const auto& [component, interval] : components) {
      if (!seen.contains(id) || !seen.at(id).components.contains(component)) {
        wrong[{client.login.id, id, component}] = 0;
      } else if (!has_current(client, model_.at(id), id, component, Venue::precision_m)) {
        const Time tick = venue_.tick_length();
        wrong[{client.login.id, id, component}] = static_cast<int>((interval + tick - 1_us) / tick);
      }
    }
  }
}

void Rounds::listen(const Client& client) {
  EXPECT_THAT(client.heard<op::Gap>(), testing::IsEmpty());
  for (const op::Complaint& complaint : client.heard<op::Complaint>()) ADD_FAILURE() << complaint.reason;
  for (const op::AddComponent& added : client.heard<op::AddComponent>())
    entered_.emplace(client.login.id, added.entity, added.component);
  for (const op::ComponentUpdate& update : client.heard<op::ComponentUpdate>()) {
    for (const std::string_view event : wire::all_bytes_of(update.update.events, 1)) {
      EXPECT_EQ(wire::number_of(event, 1), (events_[{update.entity, update.component}]));
      EXPECT_EQ((++heard_[{client.login.id, update.entity, update.component}]), 1) << "an event came twice";
      ++events_heard;
    }
  }
  for (const auto& [id, entity] : model_) {
    if (meets(client.login, entity.acl.read) ||
        (before_.contains(id) && meets(client.login, before_.at(id).acl.read)))
      continue;
    for (const std::string& frame : client.frames) EXPECT_EQ(frame.find(secret_of(id)), std::string::npos);
  }
}

/// Those who had a component in view all through the round have heard its event.
void Rounds::check_events() {
  for (const Seat& seat : seats_) {
    const ModelView view = view_of(model_, seat.client->login);
    for (const auto& event : events_) {
      const auto [id, component] = event.first;
      const Key key{seat.client->login.id, id, component};
      if (!holds(seat.view, id, component) || !holds(view, id, component) || entered_.contains(key)) continue;
      EXPECT_EQ(heard_[key], 1) << seat.client->login.id << " missed the event of " << id << "." << component;
    }
  }
}

int Rounds::settle() {
  constexpr int quiet_ticks = 4;
  std::map<Key, int> ages;
  int lag = 0;
  for (int ticks = 0, quiet = 0; quiet < quiet_ticks; ++ticks) {
    venue_.tick();
    std::map<Key, int> wrong;
    for (const auto& entry : model_) {
      for (const ComponentId component : written) check_writer(entry.first, component, wrong);
    }
    for (const Seat& seat : seats_) {
      listen(*seat.client);
      check_view(*seat.client, wrong);
    }
    std::erase_if(ages, [&](const auto& age) { return !wrong.contains(age.first); });
    for (const auto& [key, excused] : wrong) lag = std::max(lag, ++ages[key] - excused);
    // An event may still wait for a limit on frequency.
    const bool may_be_held = !events_.empty() && venue_.tick_length() * ticks < milliseconds(500);
    quiet = wrong.empty() && !may_be_held ? quiet + 1 : 0;
    if (ticks > most_ticks && !wrong.empty())
      throw std::runtime_error(
          fmt::format("round {}: it stays wrong: {}", rounds_, testing::PrintToString(ages)));
  }
  return lag;
}

int Rounds::play() {
  while (seats_.size() < 5) join_or_leave();
  if (next_id_ == 0) venue_.send(*seats_.front().client, request::Reserve{1, 10'000});
  while (next_id_ == 0) {
    venue_.tick();
    for (const op::Response& response : seats_.front().client->heard<op::Response>())
      next_id_ = response.number;
  }

  before_ = model_;
  for (Seat& seat : seats_) seat.view = view_of(model_, seat.client->login);
  events_.clear();
  heard_.clear();
  entered_.clear();
  // A worker that comes or goes moves authority about, which would cross the deeds.
  if (++rounds_ % 5 == 0) {
    join_or_leave();
  } else {
    for (const auto& entry : before_) {
      if (dice_.chance(60)) act(entry.first);
    }
    while (model_.size() < 30) create();
  }
  const int lag = settle();
  check_events();
  return lag;
}

}  // namespace troupe::world::test
