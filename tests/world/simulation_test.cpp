#include <fmt/format.h>

#include <list>

#include "audit.hpp"

namespace troupe::world::test {
namespace {

constexpr int reach_m = 40;

/// Random workers do random things to a world and to the model alike.
class Simulation {
 public:
  explicit Simulation(unsigned seed)
      : dice_{std::mt19937(seed)},
        bed_({.precision_m = precision_m,
              .cell_m = 7.0 + seed % 3 * 9,
              .handover = milliseconds(seed % 3 * 100),
              .layers = {{"physics", {{{-20, -20}, {20, -20}, {0, 20}}}}}}) {}

  /// With few deeds, most queries stay still, and so take the incremental path.
  void tick(int deeds) {
    if (dice_.chance(10)) join_or_leave();
    while (audits_.size() < 4) join_or_leave();
    while (model_.size() < 30) create();
    for (int left = deeds; left > 0; --left) act();
    for (auto& [client, audit] : audits_) {
      if (dice_.chance(audit.is_congested ? 30 : 3)) audit.is_congested = !audit.is_congested;
      bed_.world.set_congested(client->key, audit.is_congested);
    }
    bed_.tick();
    check_writers();
    for (auto& [client, audit] : audits_) {
      audit.check(model_, departed_, bed_.now);
      events_heard += std::exchange(audit.events_heard, 0);
      updates_held += std::exchange(audit.updates_held, 0);
    }
    departed_.clear();
    added_.clear();
  }

  [[nodiscard]] std::uint64_t handovers() const { return bed_.world.totals().handovers; }

  int events_heard = 0;
  int updates_held = 0;

 private:
  static constexpr double precision_m = 0.05;

  Client* named(const std::string& id) {
    const auto entry = std::find_if(audits_.begin(), audits_.end(),
                                    [&](const auto& each) { return each.first->login.id == id; });
    return entry != audits_.end() ? entry->first : nullptr;
  }

  void revoke_ineligible() {
    for (auto& entry : model_) {
      std::erase_if(entry.second.writers, [&](const auto& writer) {
        const Client* client = named(writer.second);
        return client == nullptr || !may_write(client->login, entry.second, writer.first);
      });
    }
  }

  void join_or_leave() {
    const std::string& id = dice_.pick(names);
    if (Client* client = named(id)) {
      audits_.remove_if([&](const auto& each) { return each.first == client; });
      bed_.leave(*client);
      return revoke_ineligible();
    }
    Client& client = bed_.join(
        {id, dice_.pick(types), {dice_.chance(50) ? "red" : "blue"}, all_permissions, dice_.chance(25)});
    audits_.emplace_back(&client, Audit(client, precision_m));
  }

  void create() {
    const EntityId id = highest_id_ += 200;  // The workers' own entities lie between.
    ModelEntity& entity = model_[id] = {dice_.place(reach_m), random_acl(dice_), random_queries(dice_, id)};
    entity.data = {{component::acl, acl_data(entity.acl)},
                   {component::position, position_data(entity.at)},
                   {component::metadata, metadata_data(secret_of(id))},
                   {component::interest, interest_data(entity.queries)},
                   {alpha, data_of(alpha, random_state(dice_, id))}};
    bed_.add({id, entity.data});
  }

  /// As a rule by its writer, and otherwise by anyone, to no effect.
  void act() {
    auto& [id, entity] = dice_.pick(model_);
    static const std::vector<ComponentId> targets{54,    54,    54,   54,   54, 54, alpha,
                                                  alpha, alpha, beta, beta, 50, 58};
    const ComponentId component = dice_.pick(targets);
    const Client* writer = entity.writers.contains(component) ? named(entity.writers[component]) : nullptr;
    const Client& client = writer != nullptr && dice_.chance(90) ? *writer : *dice_.pick(audits_).first;
    if (dice_.chance(2) && model_.size() > 1) {
      bed_.send(client, request::Delete{0, id});
      departed_.insert(model_.extract(id));
    } else if (dice_.chance(5)) {
      bed_.send(client, request::Release{id, component});
      if (client.authority(id, component) == Authority::loss_imminent && &client == writer)
        entity.writers.erase(component);
    } else {
      ModelEntity untouched = entity;
      write(client, id, component, &client == writer ? entity : untouched, &client == writer);
      revoke_ineligible();
    }
  }

  void write(const Client& client, EntityId id, ComponentId component, ModelEntity& entity, bool counts) {
    if (component == component::position) {
      const Coordinates step = dice_.place(8);
      entity.at = dice_.chance(10)
                      ? dice_.place(reach_m)
                      : Coordinates{entity.at.x + step.x / 4, entity.at.y, entity.at.z + step.z / 64};
      return bed_.move(client, id, entity.at);
    }
    if (component == component::acl) {
      entity.data[component] = acl_data(entity.acl = random_acl(dice_));
    } else if (component == component::interest) {
      entity.queries = random_queries(dice_, highest_id_);
      if (!entity.queries.empty() && entity.queries[0].constraint.kind == "entity_id")
        entity.queries[0].constraint.id = dice_.pick(model_).first;
      entity.data[component] = interest_data(entity.queries);
    } else if (!entity.data.contains(component)) {
      entity.data[component] = data_of(component, random_state(dice_, id));
      if (counts) added_.emplace(id, component);
    } else if (dice_.chance(10) && !added_.contains({id, component})) {
      entity.data.erase(component);
      return bed_.send(client, request::RemoveComponent{0, id, component});
    } else {
      return update(client, id, component, entity, counts);
    }
    bed_.send(client, request::AddComponent{0, id, component, entity.data[component]});
  }

  /// Of one field, with an event.
  void update(const Client& client, EntityId id, ComponentId component, ModelEntity& entity, bool counts) {
    const bool has_tags = wire::find(entity.data[component], 2).has_value();
    const bool flips_tags = dice_.chance(40);
    const std::uint64_t value = flips_tags ? wire::number_of(entity.data[component], 1) : dice_.below(99);
    const std::string tags = fmt::format(R"("tags": [{}])", has_tags != flips_tags ? "1, 2" : "");
    const std::string number = fmt::format(R"("value": {})", value);
    entity.data[component] =
        data_of(component, fmt::format(R"({{{}, {}, "note": ["{}"]}})", number, tags, secret_of(id)));
    bed_.update(client, id, component,
                fmt::format(R"({{"fields": {{{}}}, "events": [{{"ping": {{"number": {}}}}}]}})",
                            flips_tags ? tags : number, ++events_));
    if (!counts) return;
    for (auto& each : audits_)
      each.second.expect_event(id, component, events_, added_.contains({id, component}));
  }

  /// Exactly one worker believes that it writes a component if any is eligible, and it is eligible.
  void check_writers() {
    for (auto& [id, entity] : model_) {
      for (const ComponentId component : written) {
        entity.writers.erase(component);
        bool is_writable = false;
        for (const auto& each : audits_) {
          const Client& client = *each.first;
          const bool is_eligible = may_write(client.login, entity, component);
          is_writable = is_writable || is_eligible;
          if (client.authority(id, component) == Authority::none) continue;
          EXPECT_TRUE(is_eligible);
          EXPECT_TRUE(entity.writers.emplace(component, client.login.id).second) << "two writers";
        }
        EXPECT_EQ(entity.writers.contains(component), is_writable) << id << "." << component;
      }
    }
  }

  Dice dice_;
  Testbed bed_;
  ModelWorld model_;
  ModelWorld departed_;
  std::set<std::pair<EntityId, ComponentId>> added_;
  std::list<std::pair<Client*, Audit>> audits_;
  EntityId highest_id_ = 0;
  int events_ = 0;
};

TEST(Simulation, EveryViewAgreesWithBruteForceOnEveryTick) {
  const char* asked = std::getenv("TROUPE_SEEDS");
  const int seeds = asked != nullptr ? std::stoi(asked) : 4;
  int events_heard = 0;
  int updates_held = 0;
  std::uint64_t handovers = 0;
  for (int seed = 1; seed <= seeds; ++seed) {
    Simulation simulation(seed);
    for (int tick = 0; tick < 150; ++tick) {
      simulation.tick(tick % 50 < 25 ? 25 : 3);
      ASSERT_FALSE(HasFailure()) << "seed " << seed << ", tick " << tick;
    }
    events_heard += simulation.events_heard;
    updates_held += simulation.updates_held;
    handovers += simulation.handovers();
  }
  EXPECT_GT(events_heard, 100 * seeds);
  EXPECT_GT(updates_held, 100 * seeds);
  EXPECT_GT(handovers, 10 * seeds);
}

}  // namespace
}  // namespace troupe::world::test
