#include "serving.hpp"

namespace troupe::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

TEST_F(Serving, AnEmptyDescriptionIsAWorld) {
  describe("{}");
  const Server server({world / "world.json"});
  EXPECT_THAT(server.url, testing::MatchesRegex(R"(http://127\.0\.0\.1:[0-9]+/)"));
  EXPECT_EQ(server.inspector, server.url + "inspector.html#token=" + server.token);
  EXPECT_EQ(server.operate("GET /operator/overview").status, 200);
  const Json stage = must(parse_json(server.operate("GET /stage.json").body));
  EXPECT_EQ(*stage.find("name"), Json("my world"));
  EXPECT_EQ(*stage.find("guests"), Json(false));
}

TEST_F(Serving, ATokenCarriesIdAndAttributesAndTheSecretIsPrivate) {
  const std::string login =
      token({"--type", "physics", "--id", "p1", "--attribute", "north", "--attribute", "a b"});
  const Server server({world});
  net::Client client = must(net::Client::connect({server.url, login}));
  EXPECT_THAT(std::get<op::Welcome>(client.poll().at(0)).attributes,
              testing::UnorderedElementsAre("physics", "workerId:p1", "north", "a b"));
  EXPECT_EQ(fs::status(world / ".troupe/secret").permissions(),
            fs::perms::owner_read | fs::perms::owner_write);
  EXPECT_THAT(run("token", {"--type", "fysics"}).err, HasSubstr("choose from operator, physics"));
  fs::permissions(world / ".troupe/secret", fs::perms::others_read, fs::perm_options::add);
  EXPECT_THAT(run("token", {"--type", "physics"}).err, HasSubstr("other users may read this secret"));
}

TEST_F(Serving, TheSecretMayComeFromTheEnvironment) {
  const auto token_under = [&](const std::string& secret) {
    return run_program(
        {"env", "TROUPE_WORLD_SECRET=" + secret, TROUPE_PROGRAM, "token", world, "--type", "physics"});
  };
  EXPECT_THAT(token_under("short").err, HasSubstr("32 characters or more"));
  const Server server({world});
  const auto refusal = [&](const std::string& secret) {
    const std::string line = token_under(secret).out;
    return error_of(net::Client::connect({server.url, line.substr(0, line.size() - 1)}));
  };
  EXPECT_THAT(refusal(std::string(32, 'x')), HasSubstr("not signed by this world"));
  EXPECT_EQ(refusal(read_bytes(world / ".troupe/secret")), "no error");
}

TEST_F(Serving, ASecondServerOnOneDatabaseIsRefused) {
  const Server first({world});
  const Outcome second = run("serve", {"--port", "0"});
  EXPECT_EQ(second.status, 1);
  EXPECT_THAT(second.err, HasSubstr("another server is using this database"));
  EXPECT_THAT(run("serve", {"--port", std::to_string(first.port), "--database", folder / "other.db"}).err,
              HasSubstr("already in use"));
}

TEST_F(Serving, ASnapshotOfOneWorldStartsAnother) {
  Server first({world});
  Worker worker({first.url, token()});
  const schema::EntityId entity = worker.create(persistent_note("physics", "carried over"));
  write_bytes(folder / "taken.snapshot", first.operate("GET /operator/snapshot").body);
  EXPECT_EQ(first.program.end(SIGTERM), 0);
  EXPECT_EQ(worker.next<op::Disconnect>().parting, world::Parting::shutdown);

  const Server second({world, "--database", folder / "new.db", "--snapshot", folder / "taken.snapshot"});
  EXPECT_THAT(second.operate(fmt::format("GET /operator/entities/{}", entity)).body,
              HasSubstr("carried over"));
  EXPECT_THAT(Server({world, "--snapshot", folder / "taken.snapshot"}).program.errors(),
              HasSubstr("the snapshot is not used"));
}

TEST_F(Serving, ADatabaseOutlivesAComponentButNotAChangeOfItsFields) {
  schema::EntityId entity = 0;
  {
    const Server first({world});
    Worker worker({first.url, token()});
    worker.create(persistent_note("physics"));
    entity = worker.create(persistent_note("physics", "still here"));
  }
  write_bytes(world / "schema/note.schema", "package test;");
  EXPECT_THAT(Server({world}).program.errors(),
              HasSubstr("warning: the database holds components that the schemas lack: 1000"));

  write_bytes(world / "schema/note.schema",
              "package test; component Note { id = 1000; Number text = 1; } type Number { double a = 14; }");
  EXPECT_THAT(run("serve", {"--port", "0"}).err,
              testing::AllOf(HasSubstr(fmt::format("the database, entity {}, test.Note", entity)),
                             HasSubstr("start a new database")));

  write_bytes(world / "schema/note.schema", note_schema);
  EXPECT_THAT(Server({world}).operate(fmt::format("GET /operator/entities/{}", entity)).body,
              HasSubstr("still here"));
}

TEST_F(Serving, TheDescriptionSetsQuotas) {
  describe(R"({"schemas": ["schema"], "proxies": "::1", "limits": {"asset_cache_bytes": 0},
    "guests": {"most_per_address": 1, "keep_out_ms": 0, "hellos_per_minute": 1, "command_unread": true, "query_tests": 9},
    "workers": {"physics": {"permissions": ["create"], "component_bytes": 500, "commands": 0}}})");
  const Server server({world});
  EXPECT_THAT(server.program.errors(), testing::Not(HasSubstr("warning")));
  Worker worker({server.url, token()});
  const schema::EntityId entity = worker.create(persistent_note("physics"));
  EXPECT_THAT(
      worker.ask(world::request::Create{.entity = persistent_note("physics", std::string(500, 'x'))}).message,
      HasSubstr("500"));
  EXPECT_THAT(worker.ask(world::request::Command{.entity = entity, .component = note, .command = 1}).message,
              HasSubstr("limit of 0 commands"));
}

TEST_F(Serving, HttpsNeedsACertificateAndItsKey) {
  const Certificate certificate;
  EXPECT_EQ(run("serve", {"--tls-cert", certificate.file}).status, 2);
  EXPECT_THAT(run("serve", {"--tls-cert", certificate.file, "--tls-key", Certificate().key}).err,
              HasSubstr("not the certificate's private key"));
  EXPECT_THAT(run("serve", {"--tls-cert", folder / "absent", "--tls-key", certificate.key}).err,
              HasSubstr("no such file"));
  const Server server({world, "--tls-cert", certificate.file, "--tls-key", certificate.key});
  const Outcome fetched =
      run_program({"env", "NODE_EXTRA_CA_CERTS=" + certificate.file, "node", "-e",
                   "require('https').get(process.argv[1], (reply) => reply.pipe(process.stdout))",
                   server.url + "health"});
  EXPECT_EQ(fetched.out, R"({"status":"ok"})") << fetched.err;
  EXPECT_EQ(Worker({server.url, token({"--type", "physics", "--id", "p"}), certificate.file}).id, "p");
}

TEST_F(Serving, TheExampleWorkerWalksItsEntity) {
  const Server server({world});
  Worker watcher({server.url, server.token});
  watcher.watch_all();
  const RunningProgram example({EXAMPLE_WORKER, server.url, token()});
  for (int steps = 0; steps < 3; ++steps) {
    const schema::Components* walker = watcher.client.components(watcher.next<op::ComponentUpdate>().entity);
    const world::Coordinates at = world::read_position(walker->at(component::position));
    EXPECT_NEAR(std::hypot(at.x, at.z), 3, 0.01);
  }
}

TEST_F(Serving, TheDescriptionSetsPrecisionLayersAndPermissions) {
  describe(
      "\xEF\xBB\xBF"
      R"({ // As a person might save it.
    "Schemas": ".\\schema", "precision_m": 0.5, "tick_hz": 100, "handover_ms_of": {"test.Note": 0},
    "workers": {"physics": {"permissions": ["Create"], "layer": {"columns": 2, "size_m": [100, 100]},},},})");
  const Server server({world});
  EXPECT_THAT(server.program.errors(), testing::Not(HasSubstr("warning")));
  const auto welcome =
      std::get<op::Welcome>(must(net::Client::connect({server.url, server.token})).poll().at(0));
  EXPECT_EQ(std::pair(welcome.precision_m, welcome.tick), std::pair(0.5, 10_ms));
  std::array workers{Worker({server.url, token()}), Worker({server.url, token()})};
  for (const int side : {0, 1}) {
    schema::Entity entity = persistent_note("physics");
    entity.components[component::position] = world::position_data({side == 0 ? -10.0 : 10.0, 0, 0});
    const schema::EntityId id = workers[0].create(entity);
    workers[side].until(
        [&] { return workers[side].client.authority(id, note) == world::Authority::authoritative; });
    EXPECT_EQ(workers[0].ask(world::request::Delete{.entity = id}).status, world::Status::permission_denied);
  }
}

TEST_F(Serving, AFaultInTheDescriptionIsPlacedAndExplained) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"[]", "a world must be an object"},
      {"{\n\"tick_hz\": 0}", R"(world.json: line 2: error: "tick_hz" must be a number from 1 to 1000)"},
      {R"({"guests": "yes"})", "true, false or an object"},
      {R"({"schemas": ["absent"]})", "absent"},
      {R"({"handover_ms_of": {"Position": 1}})", "there is no component \"Position\""},
      {R"({"handover_ms_of": 1})", "must be an object"},
      {R"({"workers": {"guest": {}}})", "set \"guests\" instead"},
      {R"({"workers": {"a": {"permissions": ["fly"]}}})", "there is no permission \"fly\""},
      {R"({"workers": {"a": {"queried": [54]}}})", "must be text"},
      {R"({"workers": {"a": {"layer": {"columns": 2}}}})", "has no \"size_m\""},
      {R"({"workers": {"a": {"layer": {"points": [[1, 2, 3]]}}}})", "two numbers"},
      {R"({"proxies": ["localhost"]})", "\"localhost\" is not an IP address"},
      {R"({"guests": {"command_unread": 1}})", "true or false"},
      {R"({"limits": {"workers": -1}})", "a whole number from 1"}};
  for (const auto& [text, message] : cases) {
    describe(text);
    const Outcome outcome = run("token", {"--type", "operator"});
    EXPECT_EQ(outcome.status, 1) << text;
    EXPECT_THAT(outcome.err, HasSubstr(message));
  }
  describe(R"({"gests": true})");
  EXPECT_THAT(run("token", {"--type", "operator"}).err, HasSubstr("did you mean \"guests\""));
  fs::remove(world / "world.json");
  EXPECT_THAT(run("serve", {}).err, HasSubstr("{} is an empty world"));
}

}  // namespace
}  // namespace troupe::test
