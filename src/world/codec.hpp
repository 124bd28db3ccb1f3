#pragma once

#include <optional>
#include <tuple>
#include <type_traits>
#include <variant>

#include "schema/changes.hpp"
#include "world/protocol.hpp"

// Messages as their members, one after another. A layout's `of` gives those in the order in which they
// travel.

namespace troupe::world {

template <class Message, class... Kinds>
constexpr bool is = (std::is_same_v<std::remove_const_t<Message>, Kinds> || ...);

/// Of docs/world-protocol.md.
struct ProtocolLayout {
  template <class M>
  static auto of(M& m) {
    if constexpr (std::is_convertible_v<M, Request>) {
      return of_request(m);
    } else if constexpr (std::is_convertible_v<M, Op>) {
      return of_op(m);
    } else {
      return of_other(m);
    }
  }

 private:
  template <class M>
  static auto of_request(M& m) {
    if constexpr (is<M, request::Update>) return std::tie(m.id, m.entity, m.component, m.update, m.is_quiet);
    if constexpr (is<M, request::AddComponent>) return std::tie(m.id, m.entity, m.component, m.data);
    if constexpr (is<M, request::RemoveComponent>) return std::tie(m.id, m.entity, m.component);
    if constexpr (is<M, request::Command>)
      return std::tie(m.id, m.entity, m.component, m.command, m.timeout, m.payload);
    if constexpr (is<M, request::Answer>) return std::tie(m.request, m.is_refusal, m.payload);
    if constexpr (is<M, request::Reserve>) return std::tie(m.id, m.count);
    if constexpr (is<M, request::Create, request::Delete>) return std::tie(m.id, m.entity);
    if constexpr (is<M, request::Query>) return std::tie(m.id, m.query);
    if constexpr (is<M, request::Release>) return std::tie(m.entity, m.component);
  }

  template <class M>
  static auto of_op(M& m) {
    if constexpr (is<M, op::Welcome>)
      return std::tie(m.worker, m.entity, m.attributes, m.precision_m, m.tick, m.time);
    if constexpr (is<M, op::Disconnect>) return std::tie(m.parting, m.reason);
    if constexpr (is<M, op::Tick>) return std::tie(m.time);
    if constexpr (is<M, op::CriticalSection>) return std::tie(m.is_open);
    if constexpr (is<M, op::AddEntity, op::RemoveEntity, op::Gap>) return std::tie(m.entity);
    if constexpr (is<M, op::AddComponent>) return std::tie(m.entity, m.component, m.data);
    if constexpr (is<M, op::RemoveComponent>) return std::tie(m.entity, m.component);
    if constexpr (is<M, op::AuthorityChange>) return std::tie(m.entity, m.component, m.authority);
    if constexpr (is<M, op::ComponentUpdate>) return std::tie(m.entity, m.component, m.update);
    if constexpr (is<M, op::CommandRequest>) {
      return std::tie(m.request, m.entity, m.component, m.command, m.timeout, m.caller, m.caller_attributes,
                      m.payload);
    }
    if constexpr (is<M, op::Response>)
      return std::tie(m.request, m.status, m.message, m.number, m.payload, m.entities);
    if constexpr (is<M, op::Complaint>) return std::tie(m.reason);
  }

  template <class M>
  static auto of_other(M& m) {
    if constexpr (is<M, Hello>) return std::tie(m.version, m.token, m.wants_exact_positions, m.wants_schema);
    if constexpr (is<M, Ping>) return std::tie(m.client_time);
    if constexpr (is<M, Pong>) return std::tie(m.client_time, m.world_time);
    if constexpr (is<M, SchemaPart>) return std::tie(m.text);
    if constexpr (is<M, OtherNodes>) return std::tie(m.urls);
    if constexpr (is<M, schema::Update>) return std::tie(m.fields, m.cleared, m.events);
  }
};

/// Its alternative at `index`, or else its last, with default values.
template <class Variant, std::size_t At = 0>
Variant alternative(std::size_t index) {
  if constexpr (At + 1 < std::variant_size_v<Variant>) {
    if (index > At) return alternative<Variant, At + 1>(index);
  }
  return Variant(std::in_place_index<At>);
}

template <class Layout>
struct Writer {
  std::string& out;

  template <class Value>
  void operator()(const Value& value) const {
    if constexpr (std::is_integral_v<Value> || std::is_enum_v<Value>) {
      wire::put_varint(out, static_cast<std::uint64_t>(value));
    } else {
      std::apply([&](const auto&... member) { ((*this)(member), ...); }, Layout::of(value));
    }
  }
  template <class Item>
  void operator()(const std::vector<Item>& items) const {
    (*this)(items.size());
    for (const Item& item : items) (*this)(item);
  }
  template <class Item>
  void operator()(const std::optional<Item>& item) const {
    (*this)(item.has_value());
    if (item) (*this)(*item);
  }
  template <class... Kinds>
  void operator()(const std::variant<Kinds...>& choice) const {
    (*this)(choice.index());
    std::visit(*this, choice);
  }
  void operator()(double value) const { wire::put_double(out, value); }
  void operator()(Time time) const { (*this)(time.us); }
  void operator()(const std::string& bytes) const { wire::put_bytes(out, bytes); }
  void operator()(const schema::Entity& entity) const {
    (*this)(entity.id);
    (*this)(schema::pack(entity.components));
  }
};

/// A fault is left in `in`.
template <class Layout>
struct Parser {
  wire::Reader& in;

  template <class Number>
  void number(Number& value, std::uint64_t least, std::uint64_t most) const {
    const std::uint64_t given = in.varint();
    if (given < least || given > most) return in.fail();
    value = static_cast<Number>(given);
  }

  template <class Value>
  void operator()(Value& value) const {
    if constexpr (std::is_integral_v<Value>) {
      number(value, 0, sizeof value == 4 ? UINT32_MAX : UINT64_MAX);
    } else {
      std::apply([&](auto&... member) { ((*this)(member), ...); }, Layout::of(value));
    }
  }
  template <class Item>
  void operator()(std::vector<Item>& items) const {
    for (std::uint64_t left = in.varint(); left > 0 && !in.failed(); --left) (*this)(items.emplace_back());
  }
  template <class Item>
  void operator()(std::optional<Item>& item) const {
    if (in.varint() != 0) (*this)(item.emplace());
  }
  template <class... Kinds>
  void operator()(std::variant<Kinds...>& choice) const {
    std::size_t index = 0;
    number(index, 0, sizeof...(Kinds) - 1);
    choice = alternative<std::variant<Kinds...>>(index);
    std::visit(*this, choice);
  }
  void operator()(bool& value) const { number(value, 0, 1); }
  void operator()(Time& time) const { number(time.us, 0, Time::endless().us); }
  void operator()(Status& value) const { number(value, 1, std::uint64_t(Status::internal_error)); }
  void operator()(Parting& value) const { number(value, 1, std::uint64_t(Parting::flooding)); }
  void operator()(Authority& value) const { number(value, 0, std::uint64_t(Authority::loss_imminent)); }
  void operator()(double& value) const { value = in.real(); }
  void operator()(std::string& bytes) const { bytes = in.bytes(); }
  void operator()(schema::Entity& entity) const {
    (*this)(entity.id);
    Result<schema::Components> components = schema::unpack(in.bytes());
    if (!components) return in.fail();
    entity.components = std::move(*components);
  }
};

}  // namespace troupe::world
