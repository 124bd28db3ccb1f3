#pragma once

#include <map>
#include <string>
#include <string_view>

#include "net/node_options.hpp"
#include "net/storage.hpp"
#include "net/token.hpp"

namespace troupe::net {

/// A token in force, and what its bearer may do.
struct Pass {
  Token token;
  WorkerType type;

  [[nodiscard]] bool is_guest() const { return token.claims.type == guest_type; }
  [[nodiscard]] bool is_uninvited_guest() const { return is_guest() && !token.claims.invitation; }
};

/// Decides which tokens a world takes.
class Logins {
 public:
  Logins(const NodeOptions& options, Revocations revoked) : options_(options), revoked_(std::move(revoked)) {}

  /// Tokens go by the system's clock, as do those who make them.
  [[nodiscard]] Result<Pass> admit(std::string_view text) const;
  /// False if it had been already.
  bool revoke(const TokenMark& token) { return revoked_.emplace(token.fingerprint, token.expiry).second; }

  /// For as long as the policy says, no guest comes from there without an invitation.
  void keep_out(const std::string& address, Time now);
  [[nodiscard]] Result<void> admit_uninvited(const std::string& address, Time now) const;

 private:
  const NodeOptions& options_;
  Revocations revoked_;
  std::map<std::string, Time> kept_out_until_;
};

/// For a `Login`, so that any node can stop its worker from coming back.
std::string voucher_of(const Token& token);
/// What must be revoked for that. A guest can get a new token for the asking, so it is whatever let it ask.
TokenMark mark_in(std::string_view voucher);

/// An id that no other worker has.
std::string new_worker_id(std::string_view type);

}  // namespace troupe::net
