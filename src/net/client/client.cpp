#include "troupe/net/client.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "net/client/link.hpp"
#include "net/client/url.hpp"
#include "world/limits.hpp"
#include "world/replica.hpp"
#include "world/request_id.hpp"

namespace troupe::net {
namespace {

namespace op = world::op;

constexpr Time longest_wait = milliseconds(86'400'000);

}  // namespace

class Client::Parts {
 public:
  Parts(SocketAddress address, const ClientOptions& options)
      : link({std::move(address), options.ca_file},
             {.token = options.token,
              .wants_exact_positions = options.wants_exact_positions,
              .wants_schema = true},
             options.reconnects) {}

  /// Until there are ops, or the deadline.
  void listen(Clock::time_point deadline) {
    do {
      if (has_ended) return;
      Link::Heard heard = link.take(ops.empty() ? deadline : Clock::now());
      for (world::ServerMessage& message : heard.messages) {
        if (!has_ended) take(std::move(message));
      }
      has_ended = has_ended || heard.is_last;
    } while (ops.empty() && Clock::now() < deadline);
  }

  world::RequestId new_id() {
    do {
      ++last_id_;
    } while (last_id_ == 0 || pending_.contains(last_id_));
    return last_id_;
  }

  void send(world::Request request, world::RequestId id) {
    if (!is_connected) {
      if (id != 0) ops.emplace_back(op::Response{id, world::Status::timeout, "there is no connection"});
      return;
    }
    const world::ClientMessage message(std::move(request));
    std::string bytes;
    world::append(bytes, message);
    if (bytes.size() > limits::frame_bytes) {
      const std::string reason =
          fmt::format("the request is larger than the limit of {} bytes", limits::frame_bytes);
      ops.push_back(id != 0 ? world::Op(op::Response{id, world::Status::application_error, reason})
                            : op::Complaint{reason});
      return;
    }
    const auto* update = std::get_if<world::request::Update>(&std::get<world::Request>(message));
    if (update != nullptr && update->is_quiet) replica.apply_own(*update);
    if (id != 0) pending_.insert(id);
    link.send(stay_, bytes);
  }

  Link link;
  world::Replica replica;
  std::optional<schema::Schema> schema;
  std::vector<world::Op> ops;  // For the next poll.
  bool is_connected = false;
  bool has_ended = false;

 private:
  void take(world::ServerMessage message) {
    const auto* its_op = std::get_if<world::Op>(&message);
    if (const auto* why = std::get_if<op::Disconnect>(its_op)) return part(*why);
    if (const auto* section = std::get_if<op::CriticalSection>(its_op)) is_in_section_ = section->is_open;
    held_.push_back(std::move(message));
    if (is_in_section_) return;
    for (world::ServerMessage& each : held_) {
      if (const Result<void> applied = apply(std::move(each)); !applied) {
        link.quit();
        has_ended = true;
        return part(
            {world::Parting::bad_message, "the world's message makes no sense: " + applied.error().cause});
      }
    }
    held_.clear();
  }

  Result<void> apply(world::ServerMessage message) {
    if (const auto* bundle = std::get_if<world::SchemaPart>(&message)) {
      return parse_json(bundle->text).and_then(schema::read_bundle).map([&](schema::Schema read) {
        schema = std::move(read);
      });
    }
    const auto* its_op = std::get_if<world::Op>(&message);
    if (const auto* response = std::get_if<op::Response>(its_op)) pending_.erase(response->request);
    if (std::get_if<op::Welcome>(its_op) != nullptr) {
      ++stay_;
      is_connected = true;
    }
    return replica.apply(std::move(message), ops);
  }

  void part(const op::Disconnect& why) {
    held_.clear();
    is_in_section_ = false;
    is_connected = false;
    replica.clear(ops);
    for (const world::RequestId id : std::exchange(pending_, {}))
      ops.emplace_back(op::Response{id, world::Status::timeout, "the connection ended before the answer"});
    ops.emplace_back(why);
  }

  std::vector<world::ServerMessage> held_;  // A critical section that has not closed.
  bool is_in_section_ = false;
  std::set<world::RequestId> pending_;
  world::RequestId last_id_ = 0;
  std::uint64_t stay_ = 0;
};

Result<Client> Client::connect(const ClientOptions& options) {
  Result<SocketAddress> address = address_of(options.url, options.ca_file);
  if (!address) return failure(address.error());
  auto parts = std::make_unique<Parts>(std::move(*address), options);
  parts->listen(Clock::now() + std::chrono::minutes(1));
  const world::Op* first = parts->ops.empty() ? nullptr : parts->ops.data();
  if (std::get_if<op::Welcome>(first) != nullptr) return Client(std::move(parts));
  const auto* why = std::get_if<op::Disconnect>(first);
  return failure("", why != nullptr ? why->reason : "the world sent no welcome");
}

Client::Client(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Client::Client(Client&& other) noexcept = default;
Client& Client::operator=(Client&& other) noexcept = default;
Client::~Client() = default;

std::vector<world::Op> Client::poll(Time wait) {
  parts_->listen(Clock::now() + duration_of(std::clamp(wait, Time{}, longest_wait)));
  return std::exchange(parts_->ops, {});
}

world::RequestId Client::ask(world::Request request) {
  world::RequestId id = parts_->new_id();
  if (!world::set_id(request, id)) id = 0;
  parts_->send(std::move(request), id);
  return id;
}

void Client::send(world::Request request) {
  world::set_id(request, 0);
  parts_->send(std::move(request), 0);
}

bool Client::is_connected() const {
  return parts_->is_connected;
}

bool Client::has_ended() const {
  return parts_->has_ended && parts_->ops.empty();
}

std::vector<world::EntityId> Client::entities() const {
  std::vector<world::EntityId> ids;
  for (const auto& [id, seen] : parts_->replica.entities()) ids.push_back(id);
  std::sort(ids.begin(), ids.end());
  return ids;
}

const schema::Components* Client::components(world::EntityId entity) const {
  const auto found = parts_->replica.entities().find(entity);
  return found != parts_->replica.entities().end() ? &found->second.components : nullptr;
}

world::Authority Client::authority(world::EntityId entity, world::ComponentId component) const {
  const auto found = parts_->replica.entities().find(entity);
  if (found == parts_->replica.entities().end()) return world::Authority::none;
  const auto held = found->second.authority.find(component);
  return held != found->second.authority.end() ? held->second : world::Authority::none;
}

const schema::Schema& Client::schema() const {
  return parts_->schema.value();
}

Time Client::now() const {
  return parts_->link.world_time();
}

}  // namespace troupe::net
