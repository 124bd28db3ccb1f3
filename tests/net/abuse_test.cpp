#include <cmath>
#include <random>

#include "hosting.hpp"
#include "raw_socket.hpp"

namespace troupe::test {
namespace {

using testing::HasSubstr;
using world::Parting;
using world::Status;

/// Whatever another does, a bystander must stay connected and be served.
class Abuse : public Hosting {
 protected:
  void open() {
    start();
    bystander.emplace(join("admin", "bystander"));
    entity = bystander->create(persistent_note("workerId:bystander"));
  }

  /// It sees the bystander's entity, and reads only when a test has it do so.
  RawSocket& open_with_slow_viewer() {
    open();
    bystander->create(camera(*options.schema, "viewer"));
    slow_viewer.emplace(port).log_in(token("viewer"));
    return *slow_viewer;
  }

  void TearDown() override {
    slow_viewer.reset();
    bystander->write(entity, "unharmed");
    bystander->until([&] { return bystander->text_of(entity) == "unharmed"; });
    for (const world::Op& op : bystander->unread) EXPECT_FALSE(std::holds_alternative<op::Disconnect>(op));
  }

  static void expect_parting(RawSocket& socket, Parting parting, const std::string& reason) {
    const auto why = socket.next<op::Disconnect>();
    EXPECT_EQ(why.parting, parting) << why.reason;
    EXPECT_THAT(why.reason, HasSubstr(reason));
  }

  /// Until the world holds back the updates of a viewer that does not read.
  void write_until_congested() {
    for (char letter = 'a'; metric("troupe_congested_workers") == 0; letter = letter == 'a' ? 'b' : 'a')
      write(std::string(100'000, letter));
  }

  void write(const std::string& text) {
    bystander->write(entity, text);
    bystander->until([&] { return bystander->text_of(entity) == text; });
  }

  std::optional<Worker> bystander;
  std::optional<RawSocket> slow_viewer;
  schema::EntityId entity = 0;
};

TEST_F(Abuse, MalformedFramesGetAReason) {
  open();
  const std::string hello = RawSocket::bytes_of(world::Hello{.token = token("viewer")});
  const std::string create = RawSocket::bytes_of(world::request::Create{1, persistent_note("a")});
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "empty"},
      {"\x7F", "kind"},
      {create.substr(0, 9), "cut short"},
      {hello, "first, and once"},
      {std::string(limits::frame_bytes + 1, '\2'), "limit of 1048576 bytes"}};
  for (const auto& [frame, reason] : cases) {
    RawSocket socket(port);
    socket.log_in(token("viewer"));
    socket.send_frame(frame);
    expect_parting(socket, Parting::bad_message, reason);
  }
}

TEST_F(Abuse, StrangersMustSayHelloFirstAndBriefly) {
  open();
  const auto expect_refused = [&](const std::string& frame, RawSocket::Opcode opcode,
                                  const std::string& reason) {
    RawSocket socket(port);
    socket.send_frame(frame, opcode);
    expect_parting(socket, Parting::bad_message, reason);
  };
  expect_refused("hello", RawSocket::text, "must be binary");
  expect_refused(RawSocket::bytes_of(world::request::Delete{1, entity}), RawSocket::binary,
                 "Hello must come first");
  expect_refused(RawSocket::bytes_of(world::Hello{.version = 0}), RawSocket::binary, "no version 0");
  expect_refused(std::string(20'000, '\1'), RawSocket::binary, "limit of 16384 bytes");
}

TEST_F(Abuse, RandomBytesEndOnlyTheirSender) {
  open();
  std::mt19937 random(1);
  const std::string create =
      RawSocket::bytes_of(world::request::Create{1, camera(*options.schema, "nobody")});
  for (int round = 0; round < 100; ++round) {
    RawSocket socket(port);
    socket.send(world::Hello{.token = token("admin")});
    std::string damaged = create;
    for (int i = 0; i < 3; ++i) damaged[1 + random() % (damaged.size() - 1)] = static_cast<char>(random());
    socket.send_frame(damaged);
    socket.send_frame("\xFF");
    EXPECT_EQ(socket.next<op::Disconnect>().parting, Parting::bad_message);
    RawSocket(port).write(damaged);
  }
}

TEST_F(Abuse, BadTokensGetAReason) {
  open();
  const std::string good = token("admin");
  const std::string forged = net::sign_token({.type = "admin", .expiry = net::system_time() * 2}, "a guess");
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "there is no token"},
      {"password", "not a token"},
      {forged, "not signed by this world"},
      {good.substr(0, good.rfind('.') + 1), "not signed by this world"},
      {token("admin", "bystander", Time{-1'000'000}), "expired"},
      {token("wizard"), "no worker type \"wizard\""},
      {token("guest"), "has no guests"}};
  for (const auto& [bad, reason] : cases) {
    RawSocket socket(port);
    socket.send(world::Hello{.token = bad});
    expect_parting(socket, Parting::refused, reason);
    EXPECT_EQ(request(port, "GET /operator/overview", bearer(bad)).status, 401);
  }
}

TEST_F(Abuse, PositionsThatAreNoNumbersGetAReason) {
  open();
  bystander->watch_all();
  Worker sender = join("admin", "sender");
  schema::Entity wanted = persistent_note("workerId:sender");
  const schema::EntityId own = sender.create(wanted);
  for (const double x : {std::nan(""), HUGE_VAL, -1e300}) {
    wanted.components[component::position] = world::position_data({x, 0, 0});
    EXPECT_EQ(sender.ask(world::request::Create{.entity = wanted}).status, Status::application_error);
    sender.client.send(world::request::Update{
        .entity = own, .component = component::position, .update = {world::position_data({x, 0, 0})}});
    EXPECT_THAT(sender.next<op::Complaint>().reason, HasSubstr("coordinate"));
  }
  write("later");
  EXPECT_EQ(world::read_position(bystander->client.components(own)->at(component::position)),
            world::Coordinates{});
}

TEST_F(Abuse, HugeQueriesGetAReason) {
  open();
  std::string leaf;
  wire::put_varint_field(leaf, 8, component::position);
  std::string wide;
  std::string deep = leaf;
  for (int i = 0; i < 10'000; ++i) wire::put_bytes_field(wide, 10, leaf);
  for (int i = 0; i < 5000; ++i) wire::put_bytes_field(deep, 9, std::exchange(deep, {}));
  Worker sender = join("admin");
  for (const auto& [constraint, limit] :
       {std::pair{wide, "128|256"}, {deep, "128|256"}, {wide + wide, "limit of 65536"}}) {
    std::string query;
    wire::put_bytes_field(query, 1, constraint);
    const op::Response response = sender.ask(world::request::Query{.query = query});
    EXPECT_EQ(response.status, Status::application_error);
    EXPECT_THAT(response.message, testing::ContainsRegex(limit));
  }
}

TEST_F(Abuse, FloodsGetAReason) {
  options.worker_types["viewer"].limits = {
      .messages_per_second = 50, .bytes_per_second = 10'000, .frame_bytes = 16 << 10};
  open();
  const auto flood = [&](const std::string& frame, RawSocket::Opcode opcode, int count,
                         const std::string& reason) {
    RawSocket socket(port);
    socket.log_in(token("viewer"));
    for (int i = 0; i < count; ++i) socket.send_frame(frame, opcode);
    expect_parting(socket, Parting::flooding, reason);
  };
  flood(RawSocket::bytes_of(world::request::Release{}), RawSocket::binary, 2000, "50 messages a second");
  flood(RawSocket::bytes_of(world::request::Query{.query = std::string(10'000, 'x')}), RawSocket::binary, 50,
        "10000 bytes a second");
  flood(std::string(125, 'x'), RawSocket::pong, 3000, "10000 bytes a second");
  EXPECT_EQ(metric(R"(troupe_disconnects_total{reason="flooding"})"), 3);
}

TEST_F(Abuse, ASlowClientGetsMergedUpdates) {
  options.limits.lag = 60'000_ms;
  RawSocket& slow = open_with_slow_viewer();
  write_until_congested();
  eventually([&] { return metric("troupe_lag_seconds") > 0.1 && metric("troupe_queued_bytes") > 0; });
  write_until_congested();
  for (const char* text : {"first", "second", "last"}) write(text);
  std::string fields;
  while ((fields = slow.next<op::ComponentUpdate>().update.fields).size() > 100) {
  }
  EXPECT_EQ(fields, text_data("last"));
}

TEST_F(Abuse, AFrameThatTheSystemTookInPartArrivesWhole) {
  options.limits.lag = 60'000_ms;
  RawSocket& slow = open_with_slow_viewer();
  std::vector<std::string> texts;
  for (int i = 0; metric("troupe_queued_bytes") == 0; ++i)
    write(texts.emplace_back(60'001, static_cast<char>('a' + i % 26)));
  slow.send_frame("", RawSocket::ping);  // Its pong must not fall inside that frame.
  for (const std::string& text : texts)
    EXPECT_TRUE(slow.next<op::ComponentUpdate>().update.fields == text_data(text));
}

TEST_F(Abuse, AClientThatStaysSlowIsDisconnected) {
  options.limits.lag = 1000_ms;
  RawSocket& slow = open_with_slow_viewer();
  for (int i = 0; metric(R"(troupe_disconnects_total{reason="too_slow"})") == 0; ++i)
    write(std::string(20'000 + i, 'x'));
  expect_parting(slow, Parting::too_slow, "more than 1000 ms behind");
}

TEST_F(Abuse, AQueueHasASize) {
  options.worker_types["viewer"].limits.queue_bytes = 1 << 20;
  options.snapshot.assign(10, persistent_note("viewer", std::string(400'000, 'x')));
  open();
  RawSocket slow(port);
  slow.send(world::Hello{.token = token("viewer")});
  eventually([&] { return metric(R"(troupe_disconnects_total{reason="too_slow"})") == 1; });
  expect_parting(slow, Parting::too_slow, "more than 1048576 bytes behind");
}

using Limits = Hosting;

TEST_F(Limits, SilenceEndsAConnection) {
  options.limits.hello = 20_ms;
  start();
  EXPECT_THAT(RawSocket(port).next<op::Disconnect>().reason, HasSubstr("no Hello came within 20 ms"));
  stop();
  options.limits = {.silence = 50_ms};
  start();
  RawSocket socket(port);
  socket.send(world::Hello{.token = token("viewer")});
  EXPECT_THAT(socket.next<op::Disconnect>().reason, HasSubstr("nothing was heard for 50 ms"));
}

TEST_F(Limits, AFullWorldStillLetsAWorkerReplaceItself) {
  options.limits.workers = 1;
  start();
  const Worker first = join("viewer", "ann");
  EXPECT_THAT(refusal_of(token("viewer", "bob")), HasSubstr("the world is full"));
  EXPECT_EQ(join("viewer", "ann").id, "ann");
}

TEST_F(Limits, OneAddressHasOnlySoManyRequests) {
  options.limits.requests_per_second = 1;
  start();
  EXPECT_EQ(request(port, "GET /health", "").status, 200);
  eventually([&] { return request(port, "GET /health", "").status == 429; });
  eventually([&] { return request(port, "GET /health", "").status == 200; });
}

TEST_F(Limits, OneAddressHasOnlySoManyConnections) {
  options.limits.connections_per_address = 2;
  start();
  const RawSocket first(port);
  std::optional<RawSocket> second(port);
  EXPECT_THAT(refusal_of(token("viewer")), HasSubstr("cannot be reached"));
  second.reset();
  eventually([&] { return refusal_of(token("viewer")) == "no error"; });
}

}  // namespace
}  // namespace troupe::test
