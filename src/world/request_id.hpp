#pragma once

#include "troupe/world/requests.hpp"

namespace troupe::world {

template <class Kind>
concept HasRequestId = requires(Kind kind) {
  kind.id;
};

/// 0 for a kind of request that has none.
inline RequestId id_of(const Request& request) {
  return std::visit(
      []<class Kind>(const Kind& kind) -> RequestId {
        if constexpr (HasRequestId<Kind>) return kind.id;
        return 0;
      },
      request);
}

/// False for a kind of request that has none.
inline bool set_id(Request& request, RequestId id) {
  return std::visit(
      [&]<class Kind>(Kind& kind) {
        if constexpr (HasRequestId<Kind>) kind.id = id;
        return HasRequestId<Kind>;
      },
      request);
}

}  // namespace troupe::world
