#pragma once

#include <gmock/gmock.h>

#include <chrono>
#include <deque>
#include <thread>

#include "base/wire.hpp"
#include "support/http_client.hpp"
#include "support/support.hpp"
#include "troupe/net/client.hpp"
#include "troupe/schema/values.hpp"
#include "world/standard.hpp"

namespace troupe::test {

namespace op = world::op;
namespace component = world::component;

inline constexpr schema::ComponentId note = 1000;
inline constexpr const char* note_schema = R"(
  package test;
  type Text { string text = 1; }
  component Note { id = 1000; string text = 1; event Text said; command Text echo(Text); })";

/// Tries again and again, and fails the test if it takes far too long.
inline void eventually(const std::function<bool()>& is_so) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(60);
  while (!is_so()) {
    if (std::chrono::steady_clock::now() > deadline) throw std::runtime_error("what was awaited never came");
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
}

/// A `Note`, or a `Text`.
inline std::string text_data(std::string_view text) {
  std::string data;
  wire::put_bytes_field(data, 1, text);
  return data;
}

/// Everybody may read it, and workers with that attribute write all of it.
inline schema::Entity persistent_note(const std::string& writer, std::string_view text = "") {
  const world::Requirement writers{{writer}};
  const world::Acl acl{.read = {{}},
                       .write = {{component::acl, writers}, {component::position, writers}, {note, writers}}};
  return {0,
          {{component::acl, world::acl_data(acl)},
           {component::position, world::position_data({})},
           {component::persistence, ""},
           {note, text_data(text)}}};
}

/// It shows the worker with that attribute every entity that has a Position.
inline schema::Entity camera(const schema::Schema& schema, const std::string& watcher) {
  const Json interest = must(parse_json(R"({"component_interest": [{"key": 58, "value": {"queries": [
      {"constraint": {"component_constraint": [54]}, "full_snapshot_result": [true]}]}}]})"));
  const world::Acl acl{.read = {{watcher}}, .write = {{component::interest, {{watcher}}}}};
  return {0,
          {{component::acl, world::acl_data(acl)},
           {component::position, world::position_data({})},
           {component::interest, must(schema::from_json(schema, component::interest, interest))}}};
}

inline std::string bearer(const std::string& token) {
  return "Authorization: Bearer " + token + "\r\n";
}

/// A client whose calls wait for what a test expects.
struct Worker {
  explicit Worker(const net::ClientOptions& options)
      : client(must(net::Client::connect(options))), id(next<op::Welcome>().worker) {}

  /// Polls until it is so. The ops are kept for `next`.
  void until(const std::function<bool()>& is_so) {
    eventually([&] {
      for (world::Op& op : client.poll()) unread.push_back(std::move(op));
      return is_so();
    });
  }

  /// Skips ops of other kinds.
  template <class Kind>
  Kind next() {
    until([&] {
      while (!unread.empty() && !std::holds_alternative<Kind>(unread.front())) unread.pop_front();
      return !unread.empty();
    });
    Kind found = std::get<Kind>(unread.front());
    unread.pop_front();
    return found;
  }

  op::Response ask(world::Request request) {
    const world::RequestId asked = client.ask(std::move(request));
    op::Response response = next<op::Response>();
    EXPECT_EQ(response.request, asked);
    return response;
  }

  schema::EntityId create(schema::Entity entity) {
    const op::Response response = ask(world::request::Create{.entity = std::move(entity)});
    EXPECT_EQ(response.status, world::Status::success) << response.message;
    return response.number;
  }

  void watch_all() { create(camera(client.schema(), world::attribute_of_worker(id))); }

  void write(schema::EntityId entity, std::string_view text) {
    client.send(world::request::Update{.entity = entity, .component = note, .update = {text_data(text)}});
  }

  /// Empty if it is not in view.
  [[nodiscard]] std::optional<std::string> text_of(schema::EntityId entity) const {
    const schema::Components* components = client.components(entity);
    if (components == nullptr) return std::nullopt;
    return std::string(wire::bytes_of(components->at(note), 1));
  }

  net::Client client;
  std::deque<world::Op> unread;
  std::string id;
};

/// For 127.0.0.1 alone, signed by itself.
struct Certificate {
  Certificate() {
    const Outcome made = run_program({"openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt",
                                      "ec_paramgen_curve:P-256", "-nodes", "-subj", "/CN=test", "-addext",
                                      "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", file});
    if (made.status != 0) throw std::runtime_error(made.err);
  }

  TemporaryFolder folder;
  std::string file = folder / "certificate.pem";
  std::string key = folder / "key.pem";
};

}  // namespace troupe::test
