#pragma once

#include <string_view>

#include "net/node_options.hpp"
#include "net/storage.hpp"
#include "net/token.hpp"

namespace troupe::net {

/// The attribute of a guest who showed another token to get in. A world without guests takes such a one.
inline constexpr std::string_view invited_attribute = "invited";

/// A token in force, and what its bearer may do.
struct Pass {
  Token token;
  WorkerType type;

  [[nodiscard]] bool is_guest() const { return token.claims.type == guest_type; }
};

/// Decides which tokens a world takes.
class Logins {
 public:
  Logins(const NodeOptions& options, Revocations revoked) : options_(options), revoked_(std::move(revoked)) {}

  /// Tokens go by the system's clock, as do those who make them.
  [[nodiscard]] Result<Pass> admit(std::string_view text) const;
  void revoke(const Token& token) { revoked_[token.fingerprint] = token.claims.expiry; }

 private:
  const NodeOptions& options_;
  Revocations revoked_;
};

/// An id that no other worker has.
std::string new_worker_id(std::string_view type);

}  // namespace troupe::net
