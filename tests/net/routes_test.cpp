#include <future>

#include "disk/files.hpp"
#include "hosting.hpp"
#include "net/crypto.hpp"
#include "schema_files/files.hpp"

namespace troupe::test {
namespace {

using testing::HasSubstr;
using world::Parting;

using Routes = Hosting;

TEST_F(Routes, PagesComeFromTheirFolderAlone) {
  start();
  EXPECT_THAT(request(port, "GET /", "").body, HasSubstr("`./run serve` builds them"));
  stop();
  std::filesystem::create_directories(folder / "pages/assets");
  write_bytes(folder / "pages/index.html", "<p>stage");
  write_bytes(folder / "pages/assets/main.js", "1");
  options.pages = reader_within(folder / "pages");
  start();
  const HttpReply page = request(port, "GET /", "");
  EXPECT_EQ(page.body, "<p>stage");
  EXPECT_THAT(page.header("Content-Security-Policy"), HasSubstr("script-src 'self'"));
  EXPECT_EQ(request(port, "GET /assets/main.js", "").header("Content-Type"), "text/javascript");
  for (const std::string path :
       {"/../world.db", "/%2e%2e/world.db", "/assets/../../world.db", "/%00", "/assets/", "*"})
    EXPECT_EQ(request(port, "GET " + path, "").status, 404) << path;
  EXPECT_EQ(request(port, "DELETE /assets/x", "").header("Allow"), "GET, PUT");
  EXPECT_EQ(request(port, "GET /world", "").status, 400);
}

TEST_F(Routes, MetricsCountWhatHappens) {
  std::atomic<int> ticks = 0;
  options.before_tick = [&](world::World& /*world*/, Time /*now*/) { ++ticks; };
  start();
  Worker worker = join("admin");
  const schema::EntityId entity = worker.create(persistent_note("admin"));
  worker.write(entity, "x");
  worker.until([&] { return worker.text_of(entity) == "x"; });
  EXPECT_EQ(metric("troupe_workers"), 1);
  EXPECT_EQ(metric("troupe_updates_sent_total"), 1);
  for (const char* name : {"troupe_sent_bytes_total", "troupe_tick_seconds_count",
                           "process_cpu_seconds_total", "process_resident_memory_bytes"})
    EXPECT_GT(metric(name), 0) << name;
  stop();
  EXPECT_GT(ticks, 1);
}

TEST_F(Routes, AnAssetIsCheckedKeptAndNeverRun) {
  options.assets = {"from the start"};
  start();
  const std::string bytes = "<script>alert(1)</script>";
  const std::string path = "/assets/" + net::sha256_hex(bytes);
  EXPECT_EQ(net::sha256_hex("abc").substr(0, 16), "ba7816bf8f01cfea");
  EXPECT_EQ(request(port, "PUT " + path, "", bytes).status, 401);
  EXPECT_THAT(request(port, "PUT " + path, bearer(token("viewer")), bytes).body,
              HasSubstr("lacks the permission"));
  EXPECT_EQ(operate("PUT " + path, "other bytes").status, 422);
  EXPECT_EQ(request(port, "HEAD " + path, "").status, 404);
  EXPECT_EQ(operate("PUT " + path, bytes).status, 200);
  stop();
  start();
  const HttpReply reply = request(port, "GET " + path, "");
  EXPECT_EQ(reply.body, bytes);
  EXPECT_EQ(reply.header("Content-Type"), "application/octet-stream");
  EXPECT_EQ(reply.header("X-Content-Type-Options"), "nosniff");
  EXPECT_THAT(reply.header("Cache-Control"), HasSubstr("immutable"));
  EXPECT_EQ(request(port, "GET /assets/" + net::sha256_hex("from the start"), "").body, "from the start");
}

TEST_F(Routes, AssetsAreReadOnlyWhenTheyAreNotAmongTheLastUsed) {
  options.assets = {"aaaa", "bbbb", "cccc", "larger than the cache"};
  options.limits.asset_cache_bytes = 8;
  start();
  const auto reads_after = [&](const std::string& bytes) {
    EXPECT_EQ(request(port, "GET /assets/" + net::sha256_hex(bytes), "").body, bytes);
    return disk.reads.load();
  };
  std::vector<int> reads;
  for (const int asset : {0, 1, 0, 2, 3, 0, 2, 1}) reads.push_back(reads_after(options.assets[asset]));
  EXPECT_THAT(reads, testing::ElementsAre(1, 2, 2, 3, 4, 4, 4, 5));
}

TEST_F(Routes, AssetsThatAreBeingReadHoldUpNothingElse) {
  options.assets = {"at hand", "on the disk"};
  start();
  const std::string at_hand = "/assets/" + net::sha256_hex("at hand");
  const std::string on_disk = "/assets/" + net::sha256_hex("on the disk");
  EXPECT_EQ(request(port, "GET " + at_hand, "").status, 200);
  std::vector<std::future<HttpReply>> downloads(20);
  std::unique_lock stalled(disk.stall_reads);
  for (auto& download : downloads)
    download = std::async(std::launch::async, [&] { return request(port, "GET " + on_disk, ""); });
  eventually([&] { return disk.reads == 2; });

  const HttpReply head = request(port, "HEAD " + on_disk, "");
  EXPECT_EQ(head.header("Content-Length"), "11");
  EXPECT_EQ(head.body, "");
  EXPECT_EQ(request(port, "GET " + at_hand, "").body, "at hand");
  EXPECT_EQ(request(port, "GET /stage.json", "").status, 200);
  EXPECT_EQ(operate("PUT /assets/" + net::sha256_hex("new"), "new").status, 200);
  EXPECT_EQ(operate("POST /operator/kick", R"({"worker": "nobody"})").status, 404);
  stalled.unlock();
  for (auto& download : downloads) EXPECT_EQ(download.get().body, "on the disk");
  EXPECT_EQ(disk.reads, 2);
}

TEST_F(Routes, BodiesPastTheirLimitAreRefusedUnread) {
  start();
  const auto announce = [&](std::string_view line, const std::string& header) {
    return HttpReply(
        round_trip(port, fmt::format("{} HTTP/1.1\r\n{}{}\r\n\r\n", line, bearer(token("admin")), header)));
  };
  EXPECT_THAT(announce("PUT /assets/x", "Content-Length: 67108865").body,
              HasSubstr("limit of 67108864 bytes"));
  EXPECT_EQ(announce("POST /guest", "Content-Length: 20000").status, 413);
  EXPECT_EQ(announce("POST /guest", "Content-Length: 18446744073709551615").status, 413);
  EXPECT_EQ(announce("POST /guest", "Transfer-Encoding: chunked").status, 411);
}

TEST_F(Routes, OtherOriginsMayUseAllButTheGuestsDoor) {
  start();
  const HttpReply preflight = request(port, "OPTIONS /assets/x", "");
  EXPECT_EQ(preflight.header("Access-Control-Allow-Origin"), "*");
  EXPECT_THAT(preflight.header("Access-Control-Allow-Headers"), HasSubstr("Authorization"));
  EXPECT_EQ(request(port, "PUT /assets/x", "").header("Access-Control-Allow-Origin"), "*");
  EXPECT_EQ(request(port, "POST /guest", "").header("Access-Control-Allow-Origin"), "");
}

TEST_F(Routes, AnOperatorSeesEntitiesWritersAndWorkers) {
  options.snapshot = {persistent_note("viewer", "<b>")};
  options.snapshot[0].id = 4'000'000'000'000'001;
  start();
  Worker worker = join("viewer", "ann");
  worker.next<op::AuthorityChange>();
  for (const char* line : {"GET /operator/overview", "GET /operator/entities/1", "GET /operator/snapshot",
                           "POST /operator/kick", "POST /operator/revoke"})
    EXPECT_EQ(request(port, line, bearer(token("viewer"))).status, 403) << line;

  const std::string overview = operate("GET /operator/overview").body;
  EXPECT_THAT(overview, HasSubstr(R"({"id":"4000000000000001","type":"","x":0,"y":0,"z":0,"mover":"ann"})"));
  EXPECT_THAT(overview, HasSubstr(R"("attributes":["viewer","workerId:ann"])"));
  const std::string entity = operate("GET /operator/entities/4000000000000001").body;
  EXPECT_THAT(entity, HasSubstr(R"("test.Note":{"text":"<b>"})"));
  EXPECT_THAT(entity,
              HasSubstr(R"({"component":"test.Note","component_id":1000,"worker":"ann","successor":""})"));
  for (const std::string id : {"", "5", "-1", "4000000000000001x", "99999999999999999999"})
    EXPECT_EQ(operate("GET /operator/entities/" + id).status, 404) << id;
}

TEST_F(Routes, ASnapshotHoldsThePersistentEntities) {
  start();
  Worker worker = join("admin");
  worker.watch_all();
  const schema::EntityId id = worker.create(persistent_note("admin", "kept"));
  for (const std::string query : {"", "?format=json"}) {
    write_bytes(folder / "snapshot", operate("GET /operator/snapshot" + query).body);
    EXPECT_THAT(must(schema::load_snapshot(*options.schema, folder / "snapshot")),
                testing::ElementsAre(schema::Entity{id, *worker.client.components(id)}));
  }
}

TEST_F(Routes, AKickEndsOneConnectionAndARevocationAllOfATokensForGood) {
  start();
  const std::string shared = token("viewer");
  std::array workers{Worker(login(shared)), Worker(login(shared)), Worker(login(shared)), join("viewer")};
  const auto kick = [&](const Worker& worker, bool revoke) {
    return operate("POST /operator/kick",
                   fmt::format(R"({{"worker": "{}", "revoke": {}}})", worker.id, revoke))
        .status;
  };
  EXPECT_EQ(kick(workers[0], false), 200);
  EXPECT_EQ(workers[0].next<op::Disconnect>().parting, Parting::kicked);
  EXPECT_EQ(kick(workers[0], false), 404);
  EXPECT_EQ(kick(workers[1], true), 200);
  EXPECT_EQ(workers[2].next<op::Disconnect>().reason, "the token has been revoked");
  EXPECT_EQ(metric("troupe_workers"), 1);
  EXPECT_EQ(operate("POST /operator/kick", "[").status, 422);
  stop();
  start();
  EXPECT_THAT(refusal_of(shared), HasSubstr("revoked"));
}

TEST_F(Routes, AConnectionOutlivesItsTokensExpiryButNotItsRevocation) {
  start();
  const std::string brief = token("admin", "", 3000_ms);
  Worker worker(login(brief));
  eventually([&] { return request(port, "GET /operator/overview", bearer(brief)).status == 401; });
  worker.create(persistent_note("admin"));
  EXPECT_EQ(operate("POST /operator/revoke", R"({"token": ")" + brief + "\"}").status, 200);
  EXPECT_EQ(worker.next<op::Disconnect>().parting, Parting::refused);
}

}  // namespace
}  // namespace troupe::test
