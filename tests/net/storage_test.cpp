#include "net/sqlite.hpp"

#include "hosting.hpp"
#include "saved_world.hpp"

namespace troupe::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using world::Status;

class Sqlite : public testing::Test {
 protected:
  [[nodiscard]] std::unique_ptr<net::Storage> open() const { return must(net::open_sqlite(path)); }

  TemporaryFolder folder;
  std::filesystem::path path = folder / "it's a world?.db";
};

TEST_F(Sqlite, KeepsWhatWasCommitted) {
  EXPECT_FALSE(must(open()->load()));
  const schema::Entity kept{std::int64_t{1} << 60, {{54, std::string("a\0b", 3)}, {55, ""}}};
  must(open()->commit({.saved = {{1, {}}, {kept.id, {{99, "old"}}}}, .next_id = 2}));
  must(open()->commit({.saved = {kept}, .dropped = {1, 7}, .next_id = kept.id + 1}));
  const net::StoredWorld stored = must(open()->load()).value();
  EXPECT_THAT(stored.entities, ElementsAre(kept));
  EXPECT_EQ(stored.next_id, kept.id + 1);
}

TEST_F(Sqlite, KeepsAssetsOfAnySize) {
  std::string large(5'000'001, '\0');
  for (std::size_t i = 0; i < large.size(); i += 1000) large[i] = static_cast<char>(i % 251);
  must(open()->put_asset("large", large));
  must(open()->put_asset("empty", ""));
  EXPECT_TRUE(must(open()->asset("large")) == large);
  EXPECT_EQ(must(open()->asset("empty")), "");
  EXPECT_EQ(must(open()->asset("' OR 1 --")), std::nullopt);
}

TEST_F(Sqlite, KeepsRevocationsUntilTheirTokensExpire) {
  must(open()->revoke("early", 1_ms));
  must(open()->revoke("late", 9_ms));
  EXPECT_EQ(must(open()->revocations(5_ms)), (net::Revocations{{"late", 9_ms}}));
}

TEST_F(Sqlite, OpensADatabaseOfVersion1Whole) {
  std::filesystem::copy_file("tests/saved/world-1.db", path);
  expect_saved_world(*open());
}

TEST_F(Sqlite, IsForOneServerAtATime) {
  const auto first = open();
  EXPECT_THAT(error_of(net::open_sqlite(path)), HasSubstr("another server is using this database"));
}

TEST_F(Sqlite, LeavesAloneAFileThatItCannotUse) {
  const auto refusal = [&] {
    const std::string before = read_bytes(path);
    std::string message = error_of(net::open_sqlite(path));
    EXPECT_TRUE(read_bytes(path) == before);
    std::filesystem::remove(path);
    return message;
  };
  write_bytes(path, std::string(5000, 'x'));
  EXPECT_THAT(refusal(), HasSubstr("not a database"));
  net::sqlite::Database(path).execute("CREATE TABLE recipes (name)");
  EXPECT_THAT(refusal(), HasSubstr("not a world's"));
  open().reset();
  net::sqlite::Database(path).execute("PRAGMA user_version = 2");
  EXPECT_THAT(refusal(), HasSubstr("of version 2, and this Troupe reads up to 1"));
}

using Recording = Hosting;

TEST_F(Recording, ACreateIsAcknowledgedOnlyOnceStoredAndTicksDoNotWait) {
  start();
  Worker writer = join("admin");
  const schema::EntityId first = writer.create(persistent_note("admin"));
  std::unique_lock stalled(disk.stall);
  writer.client.ask(world::request::Create{.entity = persistent_note("admin")});
  for (const char* text : {"one", "two", "three"}) {
    writer.write(first, text);
    writer.until([&] { return writer.text_of(first) == text; });
  }
  for (const world::Op& op : writer.unread) EXPECT_FALSE(std::holds_alternative<op::Response>(op));
  eventually([&] { return metric("troupe_storage_lag_seconds") > 0.5; });
  stalled.unlock();
  EXPECT_EQ(writer.next<op::Response>().status, Status::success);
}

TEST_F(Recording, AFailureIsToldAndThenMadeGood) {
  std::atomic<int> warnings = 0;
  options.warn = [&](const Diagnostic& /*fault*/) { ++warnings; };
  start();
  Worker writer = join("admin");
  disk.is_full = true;
  const op::Response response =
      writer.ask(world::request::Create{.entity = persistent_note("admin", "kept")});
  EXPECT_EQ(response.status, Status::internal_error);
  EXPECT_THAT(response.message, HasSubstr("the disk is full"));
  EXPECT_EQ(request(port, "GET /health", "").status, 503);
  disk.is_full = false;
  eventually([&] { return request(port, "GET /health", "").status == 200; });
  EXPECT_EQ(warnings, 1);

  writer.create(persistent_note("admin"));
  disk.is_full = true;
  writer.ask(world::request::Create{.entity = persistent_note("admin", "lost")});
  stop();
  EXPECT_THAT(error_of(outcome), HasSubstr("the disk is full"));
  disk.is_full = false;
  start();
  EXPECT_THAT(operate("GET /operator/snapshot?format=json").body, HasSubstr("kept"));
  stop();
}

TEST_F(Recording, StoppingStoresTheLastUpdateOfPersistentEntitiesAlone) {
  start();
  Worker writer = join("admin");
  schema::Entity fleeting = persistent_note("admin");
  fleeting.components.erase(component::persistence);
  const schema::EntityId kept = writer.create(persistent_note("admin"));
  const schema::EntityId lost = writer.create(fleeting);
  writer.write(kept, "last words");
  writer.until([&] { return writer.text_of(kept) == "last words"; });
  stop();
  const net::StoredWorld stored = must(must(net::open_sqlite(folder / "world.db"))->load()).value();
  ASSERT_EQ(stored.entities.size(), 1);
  EXPECT_EQ(stored.entities[0].components.at(note), text_data("last words"));
  EXPECT_GT(stored.next_id, lost);
}

TEST_F(Recording, ASnapshotsEntityThatNobodyMayReadGetsAWarning) {
  const auto told = std::make_shared<Report>();
  options.warn = [told](const Diagnostic& item) { told->items.push_back(item); };
  options.snapshot = {persistent_note("admin")};
  options.snapshot[0].id = 7;
  options.snapshot[0].components[world::component::acl] =
      world::acl_data({.write = {{world::component::position, {{"admin"}}}}});
  start();
  stop();
  EXPECT_NE(text_of(*told).find("entity 7: warning: its read ACL admits nobody"), std::string::npos);
}

TEST_F(Recording, ASnapshotIsUsedOnceAndFixturesAtEveryStart) {
  options.snapshot = {persistent_note("admin"), persistent_note("admin")};
  options.snapshot[1].id = 1;
  options.fixtures = {camera(*options.schema, "nobody")};
  start();
  EXPECT_EQ(metric("troupe_entities"), 3);
  for (const schema::EntityId id : {1, 2})
    EXPECT_EQ(join("admin").ask(world::request::Delete{.entity = id}).status, Status::success);
  stop();
  start();
  EXPECT_EQ(metric("troupe_entities"), 1);
}

}  // namespace
}  // namespace troupe::test
