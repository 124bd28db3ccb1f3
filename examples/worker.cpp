// worker URL TOKEN: makes an entity, and walks it round a circle for as long as the world will have it.

#include <cmath>
#include <iostream>

#include "troupe/net/client.hpp"
#include "troupe/schema/values.hpp"

using namespace troupe;

constexpr schema::ComponentId position = 54;
constexpr const char* walker = R"({
  "improbable.Metadata": {"entity_type": "walker"},
  "improbable.Position": {},
  "improbable.EntityAcl": {
    "read_acl": {"attribute_set": [{"attribute": []}]},
    "component_write_acl": [{"key": 54, "value": {"attribute_set": [{"attribute": ["physics"]}]}}]}})";

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
  Result<net::Client> client =
      argc == 3 ? net::Client::connect({argv[1], argv[2]}) : failure("", "give a URL and a token");
  if (!client) {
    std::cerr << to_string(client.error()) << '\n';
    return 1;
  }
  client->send(world::request::Create{
      .entity = schema::entity_from_json(client->schema(), *parse_json(walker)).value()});

  while (!client->has_ended()) {
    for (const world::Op& op : client->poll(50_ms)) {
      if (const auto* complaint = std::get_if<world::op::Complaint>(&op))
        std::cerr << complaint->reason << '\n';
      if (const auto* end = std::get_if<world::op::Disconnect>(&op)) std::cerr << end->reason << '\n';
    }
    const double angle = client->now().seconds() / 2;
    const Json place =
        Json::Object{{"coords", Json::Object{{"x", 3 * std::cos(angle)}, {"z", 3 * std::sin(angle)}}}};
    const schema::Update step{.fields = schema::from_json(client->schema(), position, place).value()};
    for (const schema::EntityId entity : client->entities()) {
      if (client->authority(entity, position) != world::Authority::none)
        client->send(world::request::Update{
            .entity = entity, .component = position, .update = step, .is_quiet = true});
    }
  }
}
