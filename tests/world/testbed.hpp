#pragma once

#include <deque>
#include <string>
#include <vector>

#include "support/support.hpp"
#include "world/replica.hpp"
#include "world/world.hpp"

namespace troupe::world::test {

using troupe::test::error_of;
using troupe::test::must;

/// Two components of one shape: `value`, `tags`, `note` and transient `scratch`; the event `ping`, and the
/// command `echo`.
inline constexpr ComponentId alpha = 1000;
inline constexpr ComponentId beta = 1001;

inline constexpr std::string_view schema_source = R"(
  package test;
  type Ping { int32 number = 1; bytes padding = 2; }
  type State {
    int32 value = 1;
    list<int32> tags = 2;
    option<string> note = 3;
    transient list<int32> scratch = 4;
  }
  component Alpha { id = 1000; data State; event Ping ping; command Ping echo(Ping); }
  component Beta { id = 1001; data State; event Ping ping; command Ping echo(Ping); }
)";
const std::shared_ptr<const schema::Schema>& test_schema();

/// From JSON text.
std::string data_of(ComponentId component, std::string_view json);
std::string value_of(std::string_view type, std::string_view json);
schema::Update update_of(ComponentId component, std::string_view json);

/// A `QueryConstraint`'s JSON with a full result, or with `terms` in place of that.
std::string query(std::string_view constraint, std::string_view terms = R"("full_snapshot_result": [true])");
/// Queries that go with authority over `key`.
std::string interest_of(const std::vector<std::string>& queries, ComponentId key = component::position);

inline const Requirement anyone{{}};
Requirement only(std::string_view worker_id);

/// With `alpha` and `beta`, which `writers` may write, as they may every standard component.
schema::Entity thing(Coordinates at, const Requirement& writers = {}, const Requirement& readers = anyone);

/// A worker that hears the world only through its frames.
struct Client {
  WorkerKey key = 0;
  Login login;
  Replica replica;
  std::vector<std::string> frames;  ///< Of the last tick, as are the ops.
  std::vector<Op> ops;
  std::optional<op::Disconnect> dismissal;

  template <class Kind>
  [[nodiscard]] std::vector<Kind> heard() const {
    std::vector<Kind> found;
    for (const Op& op : ops) {
      if (const Kind* each = std::get_if<Kind>(&op)) found.push_back(*each);
    }
    return found;
  }

  void take(std::string_view frame);
  /// The ops that change the view, in brief: "{ +7 +7.54 7.54=1 } 7.54~".
  [[nodiscard]] std::string story() const;
  [[nodiscard]] std::vector<EntityId> sees() const;
  [[nodiscard]] const std::string& data(EntityId entity, ComponentId component) const;
  [[nodiscard]] Authority authority(EntityId entity, ComponentId component) const;
};

/// A world, its clients and a clock. Requests go through the protocol's bytes.
class Testbed : private Outbox {
 public:
  explicit Testbed(const Settings& settings = {}) : world(test_schema(), settings), tick_(settings.tick) {}

  Client& join(std::string id, std::string type = "client", Permissions permissions = {});
  Client& join(Login login);
  /// One that sees what these queries match, and the Position of an entity of its own at `at`.
  Client& watch(const std::vector<std::string>& queries, Coordinates at = {});
  void leave(Client& client);

  EntityId add(schema::Entity entity) { return must(world.create(std::move(entity))); }
  void send(const Client& client, const Request& request);
  void update(const Client& client, EntityId entity, ComponentId component, std::string_view json);
  void move(const Client& client, EntityId entity, Coordinates to);
  void set_acl(const Client& client, EntityId entity, const Acl& acl);
  /// Sends it, commits and ticks.
  op::Response ask(const Client& client, const Request& request);

  void tick(int count = 1);

  World world;
  Time now = milliseconds(1'000'000);
  std::deque<Client> clients;

 private:
  void send(WorkerKey worker, std::string_view frame) override;
  void dismiss(WorkerKey worker, const op::Disconnect& why) override;
  Client& client_of(WorkerKey worker);

  Time tick_;
};

inline const Permissions all_permissions{.create = true, .remove = true, .query = true, .system = true};

}  // namespace troupe::world::test
