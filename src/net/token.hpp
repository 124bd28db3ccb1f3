#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "troupe/base/diagnostic.hpp"
#include "troupe/base/time.hpp"

namespace troupe::net {

/// Enough of a token to revoke it.
struct TokenMark {
  std::string fingerprint;
  Time expiry;
};

/// What a token says of its bearer.
struct Claims {
  std::string type;
  std::string id;  ///< If it is empty, each connection gets a new one.
  std::vector<std::string> attributes;
  Time start;  ///< From 1970, as is the next. A token holds whole seconds.
  Time expiry;
  std::string name;  ///< A guest's, as is the next.
  std::string avatar;
  std::optional<TokenMark> invitation;  ///< The token that a guest showed to get this one.
};

struct Token {
  Claims claims;
  std::string fingerprint;  ///< Tells it from all others, and is no secret.

  [[nodiscard]] TokenMark mark() const { return {fingerprint, claims.expiry}; }
  /// Whether revoking that one ends this one: it is the same, or its invitation.
  [[nodiscard]] bool rests_on(std::string_view other) const {
    return fingerprint == other || (claims.invitation && claims.invitation->fingerprint == other);
  }
};

inline constexpr std::size_t most_token_bytes = 8 << 10;

/// A JSON Web Token, signed with HS256. No two are alike.
std::string sign_token(const Claims& claims, std::string_view secret);

/// Fails unless `secret` signed it.
[[nodiscard]] Result<Token> read_token(std::string_view text, std::string_view secret);

/// The same, and it must be in force at `now`.
[[nodiscard]] Result<Token> verify_token(std::string_view text, std::string_view secret, Time now);

}  // namespace troupe::net
