#include "net/node.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "net/crypto.hpp"
#include "net/node_state.hpp"
#include "net/routes/routes.hpp"

namespace troupe::net {
namespace {

using namespace std::chrono_literals;

constexpr auto farewell_timeout = 1s;

/// Where entities come from, and what to do about one that the world refuses.
struct Origin {
  std::string_view name;
  std::string_view remedy;
};
constexpr Origin from_database{
    "the database", "go back to the schemas and limits that it was stored under, or start a new database"};
constexpr Origin from_snapshot{"the snapshot",
                               "change the snapshot, or the world's schemas or limits, so that they agree"};
constexpr Origin from_stage{"the stage", "change the world's performers or limits"};

/// The world has named the entity already.
tl::unexpected<Diagnostic> fault_in(const Origin& origin, Diagnostic fault) {
  fault.place = fmt::format("{}, {}", origin.name, fault.place);
  if (fault.remedy.empty()) fault.remedy = origin.remedy;
  return failure(std::move(fault));
}

Result<void> create_all(world::World& world, std::vector<schema::Entity> entities, const Origin& origin) {
  // A new id could otherwise be one that comes later.
  std::stable_partition(entities.begin(), entities.end(), [](const auto& entity) { return entity.id != 0; });
  for (schema::Entity& entity : entities) {
    if (const auto created = world.create(std::move(entity)); !created)
      return fault_in(origin, created.error());
  }
  return {};
}

Result<void> restore_all(world::World& world, StoredWorld stored) {
  world.skip_ids(stored.next_id);
  for (schema::Entity& entity : stored.entities) {
    if (const auto restored = world.restore(std::move(entity)); !restored)
      return fault_in(from_database, restored.error());
  }
  return {};
}

void warn_of_unknown_components(const NodeOptions& options, const StoredWorld& stored) {
  std::set<schema::ComponentId> unknown;
  for (const schema::Entity& entity : stored.entities) {
    for (const auto& [id, data] : entity.components) {
      if (options.schema->component(id) == nullptr) unknown.insert(id);
    }
  }
  if (unknown.empty() || !options.warn) return;
  options.warn({.severity = Severity::warning,
                .cause = fmt::format("the database holds components that the schemas lack: {}",
                                     fmt::join(unknown, ", ")),
                .remedy = "they are kept, and no worker sees them until a schema has those ids again"});
}

void warn_of_unreadable(const NodeOptions& options, const std::vector<schema::Entity>& snapshot) {
  std::vector<schema::EntityId> ids;
  for (const schema::Entity& entity : snapshot) {
    const auto data = entity.components.find(world::component::acl);
    if (data == entity.components.end()) continue;
    const world::Acl acl = world::read_acl(data->second);
    if (acl.read.empty() && !acl.write.empty()) ids.push_back(entity.id);
  }
  if (ids.empty() || !options.warn) return;
  options.warn(
      {.severity = Severity::warning,
       .place = fmt::format("the snapshot, entity {}", ids.front()),
       .cause = fmt::format("its read ACL admits nobody, so nobody can write it either ({} in all are so)",
                            ids.size()),
       .remedy = "add the writers to `read_acl`"});
}

/// Takes the entities and assets out of `options`.
Result<world::World> load_world(NodeOptions& options, Storage& storage) {
  Result<std::optional<StoredWorld>> stored = storage.load();
  if (!stored) return failure(stored.error());
  std::vector<schema::Entity> snapshot = std::exchange(options.snapshot, {});
  if (*stored && !snapshot.empty() && options.warn) {
    options.warn({.severity = Severity::note,
                  .cause = "the database holds a world already, so the snapshot is not used",
                  .remedy = "a new database would start from it"});
  }
  *stored ? warn_of_unknown_components(options, **stored) : warn_of_unreadable(options, snapshot);
  world::World world(options.schema, options.settings);
  Result<void> done = *stored ? restore_all(world, std::move(**stored))
                              : create_all(world, std::move(snapshot), from_snapshot);
  if (done) done = create_all(world, std::exchange(options.fixtures, {}), from_stage);
  for (const std::string& asset : std::exchange(options.assets, {})) {
    if (done) done = storage.put_asset(sha256_hex(asset), asset);
  }
  if (!done) return failure(done.error());
  if (const std::optional<world::Changes> changes = world.take_changes(true)) {
    if (done = storage.commit(*changes); !done) return failure(done.error());
    world.committed(changes->serial);
  }
  return world;
}

}  // namespace

class Node::Parts {
 public:
  Parts(NodeOptions options, std::unique_ptr<Storage> storage, HttpServer server, world::World world,
        Revocations revoked)
      : storage_(std::move(storage)),
        server_(std::move(server)),
        state_(std::move(options), *storage_, server_.loop(), std::move(world), std::move(revoked)) {}

  EventLoop& loop() { return state_.loop; }

  Result<void> run() {
    tick_at(Clock::now());
    server_.run(service_of(state_));
    return outcome_;
  }

  void stop() {
    if (std::exchange(is_stopping_, true)) return;
    state_.workers.freeze();
    state_.recorder.finish([this](Result<void> stored) {
      outcome_ = std::move(stored);
      state_.workers.tick(Clock::now());  // For the answers that waited on that.
      stop_once(state_.workers.end_all({world::Parting::shutdown, "the world is stopping"}),
                Clock::now() + farewell_timeout);
    });
  }

 private:
  void tick_at(Clock::time_point due) {
    loop().post_at(due, [this, due] {
      if (!is_stopping_) tick(due);
    });
  }

  void tick(Clock::time_point due) {
    const Clock::time_point start = Clock::now();
    if (state_.options.before_tick) state_.options.before_tick(state_.world, state_.clock.at(start));
    state_.workers.tick(start);
    state_.recorder.record();
    const Clock::time_point end = Clock::now();
    state_.ticks.add(time_of(end - start));
    state_.ticks.lateness = time_of(start - due);
    // Ticks that run late are not made up for, and the sockets always get a share of the time.
    const Clock::duration length = duration_of(state_.options.settings.tick);
    tick_at(std::max(due + length, end + length / 4));
  }

  void stop_once(const std::function<bool()>& have_closed, Clock::time_point deadline) {
    if (have_closed() || Clock::now() > deadline) return server_.stop();
    loop().post_at(Clock::now() + 5ms, [=, this] { stop_once(have_closed, deadline); });
  }

  std::unique_ptr<Storage> storage_;
  HttpServer server_;
  NodeState state_;
  bool is_stopping_ = false;
  Result<void> outcome_;
};

Result<Node> Node::open(NodeOptions options, std::unique_ptr<Storage> storage, HttpServer server) {
  Result<world::World> world = load_world(options, *storage);
  if (!world) return failure(world.error());
  Result<Revocations> revoked = storage->revocations(system_time());
  if (!revoked) return failure(revoked.error());
  return Node(std::make_unique<Parts>(std::move(options), std::move(storage), std::move(server),
                                      std::move(*world), std::move(*revoked)));
}

Node::Node(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Node::Node(Node&& other) noexcept = default;
Node& Node::operator=(Node&& other) noexcept = default;
Node::~Node() = default;

Result<void> Node::run() {
  return parts_->run();
}

void Node::stop() {
  parts_->loop().post([parts = parts_.get()] { parts->stop(); });
}

void Node::stop_on_interrupt() {
  parts_->loop().post_on_interrupt([parts = parts_.get()] { parts->stop(); });
}

}  // namespace troupe::net
