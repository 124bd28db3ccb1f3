#include "hosting.hpp"

namespace troupe::test {
namespace {

using testing::HasSubstr;
using world::Parting;
using world::Status;

using Clients = Hosting;

TEST_F(Clients, GetTheSchemaAndSeeEachOthersChanges) {
  start();
  Worker writer = join("admin", "writer");
  Worker watcher = join("admin");
  EXPECT_EQ(watcher.client.schema().component("test.Note")->id, note);
  watcher.watch_all();
  const schema::EntityId entity = writer.create(persistent_note("workerId:writer", "hello"));
  watcher.until([&] { return watcher.text_of(entity) == "hello"; });
  EXPECT_EQ(writer.client.authority(entity, note), world::Authority::authoritative);
  EXPECT_EQ(watcher.client.authority(entity, note), world::Authority::none);

  writer.client.send(world::request::Update{
      .entity = entity, .component = note, .update = {text_data("quiet")}, .is_quiet = true});
  EXPECT_EQ(writer.text_of(entity), "quiet");
  watcher.until([&] { return watcher.text_of(entity) == "quiet"; });
}

TEST_F(Clients, GetPositionsQuantisedUnlessTheyAsk) {
  options.settings.precision_m = 0.25;
  start();
  net::ClientOptions exacting = login(token("admin"));
  exacting.wants_exact_positions = true;
  Worker exact(exacting);
  Worker rough = join("admin");
  Worker writer = join("admin", "writer");
  const schema::EntityId entity = writer.create(persistent_note("workerId:writer"));
  exact.watch_all();
  rough.watch_all();
  writer.client.send(world::request::Update{
      .entity = entity, .component = component::position, .update = {world::position_data({1.3, 0, 0})}});
  const auto x_seen_by = [&](Worker& worker) {
    const auto x = [&] {
      return world::read_position(worker.client.components(entity)->at(component::position)).x;
    };
    worker.until([&] { return x() != 0; });
    return x();
  };
  EXPECT_EQ(x_seen_by(exact), 1.3);
  EXPECT_EQ(x_seen_by(rough), 1.25);
}

TEST_F(Clients, AnswerCommands) {
  start();
  Worker handler = join("admin");
  Worker caller = join("viewer", "caller");
  const schema::EntityId entity = handler.create(persistent_note("admin"));
  caller.client.ask(world::request::Command{
      .entity = entity, .component = note, .command = 1, .timeout = 60'000_ms, .payload = text_data("hi")});
  const auto asked = handler.next<op::CommandRequest>();
  EXPECT_EQ(asked.caller, "caller");
  EXPECT_EQ(handler.client.ask(world::request::Answer{.request = asked.request, .payload = asked.payload}),
            0);
  EXPECT_EQ(caller.next<op::Response>().payload, text_data("hi"));
}

TEST_F(Clients, GetACriticalSectionWholeThoughItSpansFrames) {
  options.snapshot.assign(20, persistent_note("viewer", std::string(300'000, 'x')));
  start();
  net::Client client = must(net::Client::connect(login(token("viewer"))));
  std::size_t first_count = 0;
  eventually([&] {
    int depth = 0;
    for (const world::Op& op : client.poll()) {
      if (const auto* section = std::get_if<op::CriticalSection>(&op)) depth += section->is_open ? 1 : -1;
    }
    EXPECT_EQ(depth, 0);
    if (first_count == 0) first_count = client.entities().size();
    return client.entities().size() == 20;
  });
  EXPECT_GT(first_count, 3) << "three fit in one frame";
}

TEST_F(Clients, ComeBackAfterARestartToAnEmptiedView) {
  start();
  Worker worker = join("admin");
  const schema::EntityId entity = worker.create(persistent_note("admin", "kept"));
  const world::RequestId pending = worker.client.ask(world::request::Command{
      .entity = entity, .component = note, .command = 1, .timeout = 60'000_ms, .payload = text_data("")});
  worker.next<op::CommandRequest>();
  stop();
  EXPECT_EQ(worker.next<op::RemoveEntity>().entity, entity);
  const auto response = worker.next<op::Response>();
  EXPECT_EQ(std::pair(response.request, response.status), std::pair(pending, Status::timeout));
  EXPECT_EQ(worker.next<op::Disconnect>().parting, Parting::shutdown);
  EXPECT_THAT(worker.client.entities(), testing::IsEmpty());
  EXPECT_FALSE(worker.client.is_connected() || worker.client.has_ended());
  EXPECT_EQ(worker.ask(world::request::Reserve{}).message, "there is no connection");

  start();
  worker.next<op::Welcome>();
  worker.until([&] { return worker.text_of(entity) == "kept"; });
  EXPECT_EQ(worker.ask(world::request::Reserve{}).status, Status::success);
}

TEST_F(Clients, StayAwayOnceReplaced) {
  start();
  Worker first = join("admin", "only");
  Worker second = join("admin", "only");
  EXPECT_EQ(first.next<op::Disconnect>().parting, Parting::replaced);
  EXPECT_TRUE(first.client.has_ended());
  EXPECT_EQ(second.ask(world::request::Reserve{}).status, Status::success);
}

TEST_F(Clients, SendWhatIsLeftAsTheyGo) {
  start();
  join("admin").client.send(world::request::Create{.entity = persistent_note("admin", "parting gift")});
  eventually([&] {
    return operate("GET /operator/snapshot?format=json").body.find("parting gift") != std::string::npos;
  });
}

TEST_F(Clients, RefuseARequestThatNoFrameCouldHold) {
  start();
  Worker worker = join("admin");
  EXPECT_THAT(worker.ask(world::request::Query{.query = std::string(2 << 20, 'x')}).message,
              HasSubstr("limit of 1048576 bytes"));
  EXPECT_EQ(worker.ask(world::request::Reserve{}).status, Status::success);
}

TEST_F(Clients, KeepTheWorldsTime) {
  start();
  const auto world_time = [&] {
    return Time::from_ms(*must(parse_json(operate("GET /operator/overview").body)).find("time_ms")->number())
        .value();
  };
  const Worker worker = join("viewer");
  eventually([&] {
    const Time before = world_time();
    const Time estimate = worker.client.now();
    return before <= estimate && estimate <= world_time();
  });
}

TEST_F(Clients, TrustOnlyACertificateThatIsVouchedForAndNamesTheHost) {
  const Certificate certificate;
  tls = must(net::Tls::for_server(certificate.file, certificate.key));
  start();
  const auto secure = [&](const char* host, const std::string& ca_file) {
    return net::ClientOptions{
        .url = fmt::format("wss://{}:{}/world", host, port), .token = token("admin"), .ca_file = ca_file};
  };
  Worker worker(secure("127.0.0.1", certificate.file));
  const std::string long_text(200'000, 'x');
  EXPECT_TRUE(worker.text_of(worker.create(persistent_note("admin", long_text))) == long_text);
  EXPECT_THAT(error_of(net::Client::connect(secure("127.0.0.1", ""))), HasSubstr("not trusted: self-signed"));
  EXPECT_THAT(error_of(net::Client::connect(secure("localhost", certificate.file))),
              HasSubstr("not trusted: hostname mismatch"));
  EXPECT_THAT(error_of(net::Client::connect(secure("127.0.0.1", certificate.key))),
              HasSubstr("not a certificate"));
  EXPECT_THAT(refusal_of(token("admin")), HasSubstr("cannot be reached"));
}

TEST_F(Clients, SayWhyAnAddressIsNoGood) {
  for (const char* url :
       {"", "127.0.0.1:80", "ftp://127.0.0.1", "ws://", "ws://127.0.0.1:99999", "ws://127.0.0.1:1/a b"})
    EXPECT_THAT(error_of(net::Client::connect({.url = url})), HasSubstr("is not a world's address")) << url;
  start();
  EXPECT_THAT(error_of(net::Client::connect({.url = login("").url + "/health"})),
              HasSubstr("opens no WebSocket"));
}

}  // namespace
}  // namespace troupe::test
