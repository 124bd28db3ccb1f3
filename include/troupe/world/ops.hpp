#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "troupe/base/time.hpp"
#include "troupe/schema/entity.hpp"

/// What a worker hears from a world, in order. docs/world-protocol.md has the rules of that order.
namespace troupe::world {

using schema::ComponentId;
using schema::EntityId;
using RequestId = std::uint32_t;  ///< 0 is none.

enum class Status : std::uint8_t {
  success = 1,
  timeout,  ///< It may have been carried out all the same.
  not_found,
  authority_lost,
  permission_denied,
  application_error,  ///< The request was invalid, or its handler refused it.
  internal_error,
};

enum class Authority : std::uint8_t { none, authoritative, loss_imminent };

/// Why a connection ended. After the first four, it is worth trying again.
enum class Parting : std::uint8_t {
  connection_lost = 1,
  shutdown,
  too_slow,
  full,
  refused,  ///< The token is forged, expired or revoked.
  kicked,
  replaced,  ///< Another connection has taken the worker's id.
  bad_message,
  flooding,
};

namespace op {

struct Welcome {
  std::string worker;
  EntityId entity = 0;  ///< The worker's own system entity.
  std::vector<std::string> attributes;
  double precision_m = 0;
  Time tick;
  Time time;  ///< World time counts from 1970.
};

struct Disconnect {
  Parting parting = Parting::connection_lost;
  std::string reason;
};

/// The world time of the ops that follow.
struct Tick {
  Time time;
};

/// The view is whole only outside a section.
struct CriticalSection {
  bool is_open = false;
};

struct AddEntity {
  EntityId entity = 0;
};

struct RemoveEntity {
  EntityId entity = 0;
};

struct AddComponent {
  EntityId entity = 0;
  ComponentId component = 0;
  std::string data;
};

struct RemoveComponent {
  EntityId entity = 0;
  ComponentId component = 0;
};

struct AuthorityChange {
  EntityId entity = 0;
  ComponentId component = 0;
  Authority authority = Authority::none;
};

struct ComponentUpdate {
  EntityId entity = 0;
  ComponentId component = 0;
  schema::Update update;
};

struct CommandRequest {
  RequestId request = 0;
  EntityId entity = 0;
  ComponentId component = 0;
  std::uint32_t command = 0;  ///< Counted from 1.
  Time timeout;
  std::string caller;
  std::vector<std::string> caller_attributes;
  std::string payload;
};

/// Ends any request that had an id.
struct Response {
  RequestId request = 0;
  Status status = Status::success;
  std::string message;
  std::int64_t number = 0;  ///< The id that was created, the first that was reserved, or a query's count.
  std::string payload;      ///< A command's answer.
  std::vector<schema::Entity> entities;  ///< A query's.
};

/// Why a message with no request id was refused.
struct Complaint {
  std::string reason;
};

/// A cluster had a fault. The view has the entity's true state again, but some of its events, or of this
/// worker's writes to it that had no id, may have been lost.
struct Gap {
  EntityId entity = 0;
};

}  // namespace op

using Op = std::variant<op::Welcome, op::Disconnect, op::Tick, op::CriticalSection, op::AddEntity,
                        op::RemoveEntity, op::AddComponent, op::RemoveComponent, op::AuthorityChange,
                        op::ComponentUpdate, op::CommandRequest, op::Response, op::Complaint, op::Gap>;

}  // namespace troupe::world
