#include <fmt/format.h>
#include <gmock/gmock.h>

#include "testbed.hpp"
#include "troupe/base/random.hpp"

namespace troupe::world::test {
namespace {

template <class Message>
std::string bytes_of(const Message& message) {
  std::string frame;
  append(frame, message);
  return frame;
}

std::string in_hex(std::string_view bytes) {
  return fmt::format("{:02x}", fmt::join(std::vector<std::uint8_t>(bytes.begin(), bytes.end()), ""));
}

const schema::Update update{"f", {2, 3}, "e"};
const schema::Entity sample_entity{300, {{55, ""}}};

// Clients are written against these bytes, so they never change.
const std::vector<std::pair<ClientMessage, std::string>> from_workers{
    {Hello{1, "t", false, true}, "010101740001"},
    {Ping{1}, "02000000000000f03f"},
    {request::Update{1, 300, 54, update, true}, "0301ac02360166020203016501"},
    {request::AddComponent{1, 2, 3, "d"}, "040102030164"},
    {request::RemoveComponent{1, 2, 3}, "05010203"},
    {request::Command{1, 2, 3, 4, {5}, "p"}, "0601020304050170"},
    {request::Answer{1, true, "r"}, "0701010172"},
    {request::Reserve{1, 2}, "080102"},
    {request::Create{1, sample_entity}, "0901ac0203ba0300"},
    {request::Delete{1, 2}, "0a0102"},
    {request::Query{1, "q"}, "0b010171"},
    {request::Release{1, 2}, "0c0102"},
};

const std::vector<std::pair<ServerMessage, std::string>> from_world{
    {op::Welcome{"w", 2, {"a"}, 0.5, {3}, {4}}, "0101017702010161000000000000e03f0304"},
    {op::Disconnect{Parting::kicked, "r"}, "02060172"},
    {op::Tick{{300}}, "03ac02"},
    {op::CriticalSection{true}, "0401"},
    {op::AddEntity{1}, "0501"},
    {op::RemoveEntity{1}, "0601"},
    {op::AddComponent{1, 2, "d"}, "0701020164"},
    {op::RemoveComponent{1, 2}, "080102"},
    {op::AuthorityChange{1, 3, Authority::loss_imminent}, "09010302"},
    {op::ComponentUpdate{1, 2, update}, "0a010201660202030165"},
    {op::CommandRequest{1, 2, 3, 4, {5}, "c", {"a"}, "p"}, "0b010203040501630101610170"},
    {op::Response{1, Status::not_found, "m", 2, "p", {sample_entity}}, "0c0103016d02017001ac0203ba0300"},
    {op::Complaint{"r"}, "0d0172"},
    {op::Gap{1}, "0e01"},
    {Pong{1, {2}}, "0f000000000000f03f02"},
    {SchemaPart{"s"}, "100173"},
    {Place{1, -1, 1, -2}, "1101010203"},
    {Moves{{{1, -1, 0, 0}, {2, 0, 0, 1}}}, "12080101000002000002"},
    {OtherNodes{{"u"}}, "13010175"},
};

template <class Examples, class Read>
void expect_exact(const Examples& examples, Read read) {
  for (const auto& [message, hex] : examples) {
    const std::string bytes = bytes_of(message);
    EXPECT_EQ(in_hex(bytes), hex);
    wire::Reader whole(bytes);
    EXPECT_EQ(bytes_of(must(read(whole))), bytes);
    EXPECT_TRUE(whole.empty());
    for (std::size_t size = 0; size < bytes.size(); ++size) {
      wire::Reader cut(std::string_view(bytes).substr(0, size));
      EXPECT_FALSE(read(cut)) << hex << " cut to " << size;
    }
  }
}

TEST(Protocol, EveryMessageHasItsDocumentedBytesAndIsRefusedIfCutShort) {
  expect_exact(from_workers, read_client_message);
  expect_exact(from_world, read_server_message);
}

TEST(Protocol, DamagedRequestsLeaveAWorldThatOthersCanStillFollow) {
  Testbed bed;
  schema::Entity seed = thing({}, only("vandal"));
  seed.components[component::interest] =
      interest_of({query(R"({"relative_sphere_constraint": [{"radius": 9}]})")});
  for (int i = 0; i < 9; ++i) bed.add(seed);
  const Client& vandal = bed.join("vandal", "server", {.create = true, .query = true});
  const Client& watcher = bed.watch({query(R"({"component_constraint": [54]})")});
  const std::vector<Request> requests{
      request::Update{1, 1, alpha, update_of(alpha, R"({"fields": {"tags": []}, "events": [{"ping": {}}]})")},
      request::Update{0, 2, component::position, {position_data({1, 2, 3})}},
      request::AddComponent{1, 3, component::interest, seed.components[component::interest]},
      request::AddComponent{1, 4, component::acl, seed.components[component::acl]},
      request::Command{1, 5, alpha, 1},
      request::Create{1, seed},
      request::Query{1, value_of("troupe.EntityQuery", R"({"constraint": {"sphere_constraint": [{}]}})")},
  };
  for (std::uint64_t round = 0; round < 4000; ++round) {
    const Random random = Random(1).at(round);
    std::string frame = bytes_of(ClientMessage(requests[round % requests.size()]));
    frame[random.at(0).bits() % frame.size()] = static_cast<char>(random.at(1).bits());
    wire::Reader reader(frame);
    const Result<ClientMessage> message = read_client_message(reader);
    if (const Request* request = message ? std::get_if<Request>(&*message) : nullptr)
      bed.world.handle(vandal.key, *request, bed.now);
    if (round % 50 == 0) bed.tick();
  }
  bed.tick();
  EXPECT_GT(bed.world.totals().requests_refused, 500);
  EXPECT_GT(watcher.sees().size(), 9);
  for (const EntityId id : watcher.sees()) {
    schema::Components truth = bed.world.survey_entity(id).value().entity.components;
    truth[component::position] = watcher.data(id, component::position);
    EXPECT_EQ(watcher.replica.entities().at(id).components, truth);
  }
}

}  // namespace
}  // namespace troupe::world::test
