#pragma once

#include <cstdint>
#include <string>
#include <variant>

#include "troupe/world/ops.hpp"

/// What a worker asks of a world. One that has an id gets a `Response`.
namespace troupe::world {
namespace request {

/// Needs authority over the component, as do the next two.
struct Update {
  RequestId id = 0;
  EntityId entity = 0;
  ComponentId component = 0;
  schema::Update update;
  bool is_quiet = false;  ///< The sender does not hear it back.
};

struct AddComponent {
  RequestId id = 0;
  EntityId entity = 0;
  ComponentId component = 0;
  std::string data;
};

struct RemoveComponent {
  RequestId id = 0;
  EntityId entity = 0;
  ComponentId component = 0;
};

/// Goes to whichever worker has authority over the component.
struct Command {
  RequestId id = 0;
  EntityId entity = 0;
  ComponentId component = 0;
  std::uint32_t command = 0;  ///< Counted from 1.
  Time timeout;               ///< 0 is 5 seconds.
  std::string payload;
};

/// Answers a `CommandRequest`.
struct Answer {
  RequestId request = 0;
  bool is_refusal = false;
  std::string payload;  ///< For a refusal, its reason.
};

struct Reserve {
  RequestId id = 0;
  std::uint32_t count = 1;
};

struct Create {
  RequestId id = 0;
  schema::Entity entity;  ///< Its id is one that was reserved, or 0 for a new one.
};

struct Delete {
  RequestId id = 0;
  EntityId entity = 0;
};

struct Query {
  RequestId id = 0;
  std::string query;  ///< A `troupe.EntityQuery`.
};

/// Ends a warning of imminent loss early.
struct Release {
  EntityId entity = 0;
  ComponentId component = 0;
};

}  // namespace request

using Request = std::variant<request::Update, request::AddComponent, request::RemoveComponent,
                             request::Command, request::Answer, request::Reserve, request::Create,
                             request::Delete, request::Query, request::Release>;

}  // namespace troupe::world
