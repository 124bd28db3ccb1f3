#pragma once

#include <gmock/gmock.h>

#include <list>

#include "world/model.hpp"

namespace troupe::world::test {

/// Three nodes that serve one world, and their clients.
class Venue {
 public:
  static constexpr double precision_m = 0.05;
  static constexpr double shard_m = 16;

  virtual ~Venue() = default;

  /// With every permission but `system`.
  virtual Client& join(Login login, int node) = 0;
  virtual void leave(Client& client) = 0;
  virtual void send(const Client& client, const Request& request) = 0;
  /// Until every node has had its next tick, and each client has the ops of that alone.
  virtual void tick() = 0;
  [[nodiscard]] virtual Time tick_length() const = 0;
};

/// Holds a cluster to the brute-force model. In each round, workers on every node do random things to it and
/// to the model alike, and then it is checked on every tick until all is quiet. Each entity has one deed at
/// most in a round, so that their order cannot matter.
class Rounds {
 public:
  Rounds(Venue& venue, unsigned seed) : venue_(venue), dice_{std::mt19937(seed)} {}

  /// Gives the most ticks for which anything stayed other than one node would have had it.
  int play();

  int events_heard = 0;
  int ticks_with_two_writers = 0;

 private:
  struct Seat {
    Client* client = nullptr;
    ModelView view;  // When the round began.
  };
  using Key = std::tuple<std::string, EntityId, ComponentId>;  // With no worker, it is about who writes.

  Client* named(const std::string& id);
  void join_or_leave();
  void create();
  void act(EntityId id);
  void write(const Client& client, EntityId id, ComponentId component, ModelEntity& entity);

  int settle();
  /// Adds what is wrong, with the ticks that a limit on frequency excuses.
  void check_writer(EntityId id, ComponentId component, std::map<Key, int>& wrong);
  void check_view(const Client& client, std::map<Key, int>& wrong) const;
  void listen(const Client& client);
  void check_events();

  Venue& venue_;
  Dice dice_;
  ModelWorld model_;
  ModelWorld before_;
  std::list<Seat> seats_;
  std::map<std::pair<EntityId, ComponentId>, int> events_;  // Of this round.
  std::map<Key, int> heard_;                                // How often.
  std::set<Key> entered_;
  EntityId next_id_ = 0;
  int last_event_ = 0;
  int rounds_ = 0;
};

}  // namespace troupe::world::test
