#include <map>
#include <random>

#include "schema_files/files.hpp"
#include "serving.hpp"

namespace troupe::test {
namespace {

namespace asks = world::request;
using Clock = std::chrono::steady_clock;
using schema::EntityId;
using namespace std::chrono_literals;

/// Keeps a world busy, and remembers what it was promised.
class Load {
 public:
  void start(Worker& worker) {
    on_success_.clear();
    echoes_.clear();
    asked_at_.clear();
    last_stored_ask_ = {};
    if (counter_ == 0) counter_ = worker.create(persistent_note("physics", "0"));
  }

  void step(Worker& worker) {
    hear(worker.client.poll(2_ms));
    worker.write(counter_, std::to_string(++count_));
    for (int i = 0; i < 20 && on_success_.size() < 100; ++i) ask_something(worker.client);
  }

  void hear(const std::vector<world::Op>& ops) {
    for (const world::Op& op : ops) {
      const auto* echo = std::get_if<op::ComponentUpdate>(&op);
      if (echo != nullptr && echo->entity == counter_) echoes_[Clock::now()] = number_in(echo->update.fields);
      const auto* response = std::get_if<op::Response>(&op);
      if (response == nullptr) continue;
      const auto note_success = on_success_.extract(response->request);
      const Clock::time_point asked = asked_at_.extract(response->request).mapped();
      if (response->status != world::Status::success) continue;
      last_stored_ask_ = std::max(last_stored_ask_, asked);
      note_success.mapped()(response->number);
      ++acknowledged;
    }
  }

  /// The count that a crash at that time must leave stored, if any is old enough. It is that of a second
  /// before, unless the commit that was under way had already taken more than its share of that second.
  [[nodiscard]] std::optional<int> count_owed(Clock::time_point crash) const {
    constexpr auto share_of_a_commit = 400ms;
    const Clock::duration commit_time = crash - last_stored_ask_;
    const Clock::duration stall = std::max<Clock::duration>(commit_time - share_of_a_commit, 0s);
    const auto too_recent = echoes_.upper_bound(crash - 1s - stall);
    return too_recent == echoes_.begin() ? std::nullopt : std::optional(std::prev(too_recent)->second);
  }

  void note_crash(Clock::time_point crash) {
    const std::optional<int> owed = count_owed(crash);
    least_count_ = owed.value_or(least_count_);
    crashes_after_a_second += owed ? 1 : 0;
  }

  void check(const std::vector<schema::Entity>& stored) {
    std::map<EntityId, schema::Components> found;
    for (const schema::Entity& entity : stored) found[entity.id] = entity.components;
    for (const EntityId id : deleted_) ASSERT_FALSE(found.contains(id)) << "a delete was lost: " << id;
    for (const auto& [id, version] : acl_versions_) {
      ASSERT_TRUE(found.contains(id)) << "a create was lost: " << id;
      const world::Requirement readers = world::read_acl(found[id].at(component::acl)).read;
      ASSERT_GE(readers.size() == 1 ? 0 : std::stoi(readers[1][0]), version) << "an ACL was lost: " << id;
    }
    if (counter_ == 0) return;
    ASSERT_GE(number_in(found.at(counter_).at(note)), least_count_) << "state is over a second behind";
  }

  int acknowledged = 0;
  int crashes_after_a_second = 0;

 private:
  static int number_in(std::string_view data) { return std::stoi(std::string(wire::bytes_of(data, 1))); }

  world::RequestId ask(net::Client& client, world::Request request) {
    const Clock::time_point now = Clock::now();
    const world::RequestId id = client.ask(std::move(request));
    asked_at_[id] = now;
    return id;
  }

  void ask_something(net::Client& client) {
    if (acl_versions_.size() < 50 + random_() % 500) {
      on_success_[ask(client, asks::Create{.entity = persistent_note("physics")})] = [this](EntityId id) {
        EXPECT_GT(id, std::exchange(highest_id_, id)) << "an id came twice";
        acl_versions_[id] = 0;
      };
      return;
    }
    const EntityId id = std::next(acl_versions_.begin(), random_() % acl_versions_.size())->first;
    if (random_() % 3 == 0) {
      acl_versions_.erase(id);  // It may be there or not, until the answer.
      on_success_[ask(client, asks::Delete{.entity = id})] = [this, id](EntityId /*id*/) {
        deleted_.push_back(id);
      };
      return;
    }
    world::Acl acl = world::read_acl(persistent_note("physics").components[component::acl]);
    acl.read.push_back({std::to_string(++count_)});
    const asks::Update edit{.entity = id, .component = component::acl, .update = {world::acl_data(acl)}};
    on_success_[ask(client, edit)] = [this, id, version = count_](EntityId /*none*/) {
      if (acl_versions_.contains(id)) acl_versions_[id] = version;
    };
  }

  std::mt19937 random_{1};
  std::map<world::RequestId, std::function<void(EntityId)>> on_success_;
  std::map<world::RequestId, Clock::time_point> asked_at_;
  Clock::time_point last_stored_ask_;  // When the newest request that has been acknowledged was made.
  std::map<EntityId, int> acl_versions_;
  std::vector<EntityId> deleted_;
  EntityId highest_id_ = 0;
  EntityId counter_ = 0;  // Its updates are never acknowledged.
  int count_ = 0;
  int least_count_ = 0;
  std::map<Clock::time_point, int> echoes_;
};

TEST_F(Serving, TwentyCrashesUnderLoadLoseNothingThatWasAcknowledged) {
  constexpr int crashes = 20;
  const std::string login = token();
  const schema::Schema any_schema = must(schema::compile({}));
  Load load;
  for (int round = 0;; ++round) {
    Server server({world});
    write_bytes(folder / "snapshot", server.operate("GET /operator/snapshot").body);
    ASSERT_NO_FATAL_FAILURE(load.check(must(schema::load_snapshot(any_schema, folder / "snapshot"))))
        << "after crash " << round;
    if (round == crashes) break;

    Worker worker({.url = server.url, .token = login, .reconnects = false});
    load.start(worker);
    for (const int enough = load.acknowledged + 200;
         load.acknowledged < enough && !worker.client.has_ended();)
      load.step(worker);
    while (round % 2 == 1 && !load.count_owed(Clock::now()) && !worker.client.has_ended()) load.step(worker);
    const Clock::time_point due = Clock::now() + (round % 2 == 0 ? 0ms : 100ms) + round * 19ms;
    while (Clock::now() < due) load.step(worker);
    ASSERT_TRUE(worker.client.is_connected());
    const Clock::time_point crash = Clock::now();
    server.program.end(SIGKILL);
    while (!worker.client.has_ended()) load.hear(worker.client.poll(100_ms));
    load.note_crash(crash);
  }
  EXPECT_GE(load.crashes_after_a_second, crashes / 2);
  RecordProperty("acknowledged", load.acknowledged);
}

}  // namespace
}  // namespace troupe::test
