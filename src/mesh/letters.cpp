#include "mesh/letters.hpp"

#include "world/codec.hpp"

namespace troupe::mesh {
namespace {

using world::is;

struct Layout {
  template <class M>
  static auto of(M& m) {
    if constexpr (is<M, Wish, Writership, Baggage, world::Coordinates, world::Login, world::Permissions,
                     world::Quotas>) {
      return of_part(m);
    } else if constexpr (std::is_convertible_v<M, Letter>) {
      return of_letter(m);
    } else {
      return world::ProtocolLayout::of(m);
    }
  }

  template <class M>
  static auto of_part(M& m) {
    if constexpr (is<M, Wish>) return std::tie(m.kind, m.id, m.low_x, m.low_z, m.high_x, m.high_z);
    if constexpr (is<M, Writership>) return std::tie(m.component, m.worker, m.is_warned);
    if constexpr (is<M, Baggage>) return std::tie(m.tether, m.transient, m.writers, m.watchers);
    if constexpr (is<M, world::Coordinates>) return std::tie(m.x, m.y, m.z);
    if constexpr (is<M, world::Login>)
      return std::tie(m.id, m.type, m.attributes, m.permissions, m.quotas, m.voucher);
    if constexpr (is<M, world::Permissions>)
      return std::tie(m.create, m.remove, m.query, m.queried, m.system, m.command_unread);
    if constexpr (is<M, world::Quotas>) return std::tie(m.component_bytes, m.commands, m.query_tests);
  }

  template <class M>
  static auto of_letter(M& m) {
    if constexpr (is<M, letter::Joined>) return std::tie(m.login, m.worker, m.joined_at, m.post);
    if constexpr (is<M, letter::Left>) return std::tie(m.worker);
    if constexpr (is<M, letter::Dismissal>) return std::tie(m.worker, m.why);
    if constexpr (is<M, letter::Wishes>) return std::tie(m.are_all, m.added, m.dropped);
    if constexpr (is<M, letter::CaughtUp>) return std::tie();
    if constexpr (is<M, letter::Whole>) return std::tie(m.term, m.entity, m.writers, m.has_gap);
    if constexpr (is<M, letter::Moved>) return std::tie(m.entity, m.to, m.is_quiet);
    if constexpr (is<M, letter::Updated>) return std::tie(m.entity, m.component, m.update, m.is_quiet);
    if constexpr (is<M, letter::Hidden, letter::Leaving, letter::Cleared, letter::Seek>)
      return std::tie(m.entity);
    if constexpr (is<M, letter::Errand>)
      return std::tie(m.entity, m.origin, m.worker, m.request, m.is_for_handler, m.hops, m.sent_at);
    if constexpr (is<M, letter::Reply>) return std::tie(m.worker, m.response);
    if constexpr (is<M, letter::Found>) return std::tie(m.entity, m.is_here);
    if constexpr (is<M, letter::Poll>) return std::tie(m.ticket, m.worker, m.query);
    if constexpr (is<M, letter::Findings>) return std::tie(m.response);
  }
};

}  // namespace

void append(std::string& bytes, const Letter& letter) {
  world::Writer<Layout>{bytes}(letter);
}

Letter read_letter(wire::Reader& bytes) {
  Letter letter;
  world::Parser<Layout>{bytes}(letter);
  return letter;
}

std::string bytes_of(const Baggage& baggage) {
  std::string bytes;
  world::Writer<Layout>{bytes}(baggage);
  return bytes;
}

Baggage read_baggage(std::string_view bytes) {
  Baggage baggage;
  wire::Reader reader(bytes);
  world::Parser<Layout>{reader}(baggage);
  return reader.failed() ? Baggage{} : baggage;
}

}  // namespace troupe::mesh
