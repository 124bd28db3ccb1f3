#include "net/logins.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "net/clock.hpp"
#include "net/crypto.hpp"

namespace troupe::net {

Result<Pass> Logins::admit(std::string_view text) const {
  Result<Token> token = verify_token(text, options_.secret, system_time());
  if (!token) return failure(token.error());
  if (revoked_.contains(token->fingerprint)) return failure("", "the token has been revoked");
  if (token->claims.type == guest_type) {
    const std::vector<std::string>& attributes = token->claims.attributes;
    const bool is_invited = std::count(attributes.begin(), attributes.end(), invited_attribute) > 0;
    if (!options_.guests && !is_invited) return failure("", "this world has no guests");
    return Pass{std::move(*token), {.limits = options_.guests.value_or(GuestPolicy{}).limits}};
  }
  const auto type = options_.worker_types.find(token->claims.type);
  if (type == options_.worker_types.end())
    return failure("", fmt::format("this world has no worker type {}", in_quotes(token->claims.type)));
  return Pass{std::move(*token), type->second};
}

std::string new_worker_id(std::string_view type) {
  return fmt::format("{}-{}", type, random_hex(6));
}

}  // namespace troupe::net
