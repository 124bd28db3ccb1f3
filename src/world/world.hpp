#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "troupe/base/diagnostic.hpp"
#include "troupe/schema/schema.hpp"
#include "troupe/world/requests.hpp"
#include "world/settings.hpp"
#include "world/standard.hpp"
#include "world/survey.hpp"

namespace troupe::world {

/// One stay of a worker in a world. Once that is over, whatever is done with the key has no effect.
using WorkerKey = std::uint64_t;

/// Where a tick's results go. Neither may call back into the world.
class Outbox {
 public:
  virtual ~Outbox() = default;
  virtual void send(WorkerKey worker, std::string_view frame) = 0;
  /// The world has dropped this worker, and its connection should be told why and closed.
  virtual void dismiss(WorkerKey worker, const op::Disconnect& why) = 0;
};

/// What storage must take in, in one transaction.
struct Changes {
  std::uint64_t serial = 0;
  std::vector<schema::Entity> saved;  ///< Whole, and with their transient fields empty.
  std::vector<EntityId> dropped;
  EntityId next_id = 1;  ///< No id from here up has been handed out.
};

struct WorldParts;

/// Entities, and who sees and writes them. Requests take effect as they come; workers hear of that at the
/// next tick.
class World {
 public:
  World(std::shared_ptr<const schema::Schema> schema, Settings settings);
  World(World&& other) noexcept;
  World& operator=(World&& other) noexcept;
  ~World();

  /// For the host, which needs no permission. An id of 0 asks for a new one.
  [[nodiscard]] Result<EntityId> create(schema::Entity entity);
  /// The same for one that storage already has. Components that the schema lacks are kept, but never sent.
  [[nodiscard]] Result<void> restore(schema::Entity entity);
  void remove(EntityId entity);
  /// The entity will be removed when the worker leaves. A worker has one such at most.
  void tether(EntityId entity, WorkerKey worker);
  /// No id below this will be handed out.
  void skip_ids(EntityId next_id);

  /// A worker of the same id is dismissed as replaced. The first frame that this one is sent is its welcome.
  WorkerKey join(Login login, Time now);
  void leave(WorkerKey worker);
  /// Of a worker on any node. Null if there is none of that id.
  [[nodiscard]] const Login* login_of(std::string_view id) const;
  void dismiss(std::string_view id, const op::Disconnect& why);
  void handle(WorkerKey worker, Request request, Time now);
  /// Whether this answers a command that the worker was given, and that has not ended.
  [[nodiscard]] bool awaits(WorkerKey worker, const request::Answer& answer) const;
  /// How many commands the worker has been given to answer, ended or not.
  [[nodiscard]] std::uint64_t commands_given(WorkerKey worker) const;
  /// A quiet update of Position, for a worker in this process. False if that was refused.
  bool move(WorkerKey worker, EntityId entity, const Coordinates& to, Time now);
  /// While its connection is behind, a worker's updates are held and merged, and entities enter slowly.
  void set_congested(WorkerKey worker, bool is_congested);

  void tick(Time now, Outbox& outbox);

  /// Creates, deletes and changes of an ACL, which requests are waiting on; with `all`, every other change
  /// of a persistent entity too. Empty if there is nothing to store or to wait for.
  std::optional<Changes> take_changes(bool all);
  /// Answers, at the next tick, the requests that waited for those changes and any before.
  void committed(std::uint64_t serial);
  /// Answers them with an internal error. What the changes held will be among the next.
  void failed_to_commit(const Changes& changes, std::string_view reason);

  /// The persistent entities as they would be stored, in order of id.
  [[nodiscard]] std::vector<schema::Entity> snapshot() const;

  [[nodiscard]] Totals totals() const;
  [[nodiscard]] std::vector<EntityMark> survey_entities() const;
  [[nodiscard]] std::optional<EntitySurvey> survey_entity(EntityId entity) const;
  [[nodiscard]] std::optional<WorkerSurvey> survey_worker(WorkerKey worker) const;

  /// For what joins it to other nodes.
  WorldParts& parts() { return *parts_; }

 private:
  std::unique_ptr<WorldParts> parts_;
};

}  // namespace troupe::world
