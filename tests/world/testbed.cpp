#include "testbed.hpp"

#include <fmt/format.h>

#include "troupe/schema/values.hpp"
#include "world/limits.hpp"

namespace troupe::world::test {
namespace {

std::string brief(const op::CriticalSection& op) {
  return op.is_open ? "{" : "}";
}
std::string brief(const op::AddEntity& op) {
  return fmt::format("+{}", op.entity);
}
std::string brief(const op::RemoveEntity& op) {
  return fmt::format("-{}", op.entity);
}
std::string brief(const op::AddComponent& op) {
  return fmt::format("+{}.{}", op.entity, op.component);
}
std::string brief(const op::RemoveComponent& op) {
  return fmt::format("-{}.{}", op.entity, op.component);
}
std::string brief(const op::AuthorityChange& op) {
  return fmt::format("{}.{}={}", op.entity, op.component, static_cast<int>(op.authority));
}
std::string brief(const op::ComponentUpdate& op) {
  return fmt::format("{}.{}~", op.entity, op.component);
}

}  // namespace

const std::shared_ptr<const schema::Schema>& test_schema() {
  static const std::vector<schema::Source> sources{{"test.schema", std::string(schema_source)}};
  static const auto compiled =
      std::make_shared<const schema::Schema>(must(schema::compile_for_world(sources)));
  return compiled;
}

std::string data_of(ComponentId component, std::string_view json) {
  return must(schema::from_json(*test_schema(), component, must(parse_json(json))));
}

std::string value_of(std::string_view type, std::string_view json) {
  return must(schema::from_json(*test_schema(), type, must(parse_json(json))));
}

schema::Update update_of(ComponentId component, std::string_view json) {
  return must(schema::update_from_json(*test_schema(), component, must(parse_json(json))));
}

std::string query(std::string_view constraint, std::string_view terms) {
  return fmt::format(R"({{"constraint": {}, {}}})", constraint, terms);
}

std::string interest_of(const std::vector<std::string>& queries, ComponentId key) {
  return data_of(component::interest,
                 fmt::format(R"({{"component_interest": [{{"key": {}, "value": {{"queries": [{}]}}}}]}})",
                             key, fmt::join(queries, ",")));
}

Requirement only(std::string_view worker_id) {
  return {{attribute_of_worker(worker_id)}};
}

schema::Entity thing(Coordinates at, const Requirement& writers, const Requirement& readers) {
  Acl acl{readers};
  for (const ComponentId id :
       {component::acl, component::position, component::persistence, component::interest, alpha, beta})
    acl.write[id] = writers;
  return {
      0,
      {{component::acl, acl_data(acl)}, {component::position, position_data(at)}, {alpha, ""}, {beta, ""}}};
}

void Client::take(std::string_view frame) {
  frames.emplace_back(frame);
  for (wire::Reader reader(frame); !reader.empty();)
    must(replica.apply(must(read_server_message(reader)), ops));
}

std::string Client::story() const {
  std::vector<std::string> words;
  for (const Op& op : ops) {
    std::visit(
        [&](const auto& each) {
          if constexpr (requires { brief(each); }) words.push_back(brief(each));
        },
        op);
  }
  return fmt::format("{}", fmt::join(words, " "));
}

std::vector<EntityId> Client::sees() const {
  std::vector<EntityId> ids;
  for (const auto& entry : replica.entities()) ids.push_back(entry.first);
  std::sort(ids.begin(), ids.end());
  return ids;
}

const std::string& Client::data(EntityId entity, ComponentId component) const {
  return replica.entities().at(entity).components.at(component);
}

Authority Client::authority(EntityId entity, ComponentId component) const {
  const auto seen = replica.entities().find(entity);
  if (seen == replica.entities().end() || !seen->second.authority.contains(component)) return Authority::none;
  return seen->second.authority.at(component);
}

Client& Testbed::join(std::string id, std::string type, Permissions permissions) {
  return join({.id = std::move(id), .type = std::move(type), .permissions = std::move(permissions)});
}

Client& Testbed::join(Login login) {
  return clients.emplace_back(Client{world.join(login, now), std::move(login)});
}

Client& Testbed::watch(const std::vector<std::string>& queries, Coordinates at) {
  Client& client = join(fmt::format("watcher{}", clients.size()));
  const Requirement own = only(client.login.id);
  add({0,
       {{component::acl, acl_data({own, {{component::position, own}}})},
        {component::position, position_data(at)},
        {component::interest, interest_of(queries)}}});
  return client;
}

void Testbed::leave(Client& client) {
  world.leave(std::exchange(client.key, 0));
}

void Testbed::send(const Client& client, const Request& request) {
  std::string frame;
  append(frame, request);
  wire::Reader reader(frame);
  world.handle(client.key, std::get<Request>(must(read_client_message(reader))), now);
}

void Testbed::update(const Client& client, EntityId entity, ComponentId component, std::string_view json) {
  send(client, request::Update{0, entity, component, update_of(component, json)});
}

void Testbed::move(const Client& client, EntityId entity, Coordinates to) {
  send(client, request::Update{0, entity, component::position, {position_data(to)}});
}

void Testbed::set_acl(const Client& client, EntityId entity, const Acl& acl) {
  send(client, request::AddComponent{0, entity, component::acl, acl_data(acl)});
}

op::Response Testbed::ask(const Client& client, const Request& request) {
  send(client, request);
  if (const std::optional<Changes> changes = world.take_changes(false)) world.committed(changes->serial);
  tick();
  return client.heard<op::Response>().at(0);
}

void Testbed::tick(int count) {
  for (Client& client : clients) {
    client.frames.clear();
    client.ops.clear();
  }
  for (int i = 0; i < count; ++i) world.tick(now += tick_, *this);
}

Client& Testbed::client_of(WorkerKey worker) {
  const auto client =
      std::find_if(clients.begin(), clients.end(), [&](const Client& each) { return each.key == worker; });
  if (client == clients.end()) throw std::logic_error("the world spoke to a worker that has left");
  return *client;
}

void Testbed::send(WorkerKey worker, std::string_view frame) {
  EXPECT_LE(frame.size(), limits::frame_bytes);
  client_of(worker).take(frame);
}

void Testbed::dismiss(WorkerKey worker, const op::Disconnect& why) {
  client_of(worker).dismissal = why;
}

}  // namespace troupe::world::test
