#include "net/logins.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "base/wire.hpp"
#include "net/clock.hpp"
#include "net/crypto.hpp"

namespace troupe::net {

Result<Pass> Logins::admit(std::string_view text) const {
  Result<Token> token = verify_token(text, options_.secret, system_time());
  if (!token) return failure(token.error());
  if (revoked_.contains(token->fingerprint)) return failure("", "the token has been revoked");
  const std::optional<TokenMark>& invitation = token->claims.invitation;
  if (invitation && revoked_.contains(invitation->fingerprint))
    return failure("", "the invitation has been revoked");
  if (token->claims.type == guest_type) {
    if (!options_.guests && !invitation) return failure("", "this world has no guests");
    const GuestPolicy policy = options_.guests.value_or(GuestPolicy{});
    return Pass{std::move(*token), {.permissions = policy.permissions, .limits = policy.limits}};
  }
  const auto type = options_.worker_types.find(token->claims.type);
  if (type == options_.worker_types.end())
    return failure("", fmt::format("this world has no worker type {}", in_quotes(token->claims.type)));
  return Pass{std::move(*token), type->second};
}

void Logins::keep_out(const std::string& address, Time now) {
  std::erase_if(kept_out_until_, [&](const auto& entry) { return entry.second <= now; });
  kept_out_until_[address] = now + options_.guests.value_or(GuestPolicy{}).keep_out;
}

Result<void> Logins::admit_uninvited(const std::string& address, Time now) const {
  const auto found = kept_out_until_.find(address);
  if (found == kept_out_until_.end() || found->second <= now) return {};
  return failure("", "guests from this address are being kept out for a while");
}

std::string voucher_of(const Token& token) {
  const TokenMark mark = token.claims.invitation.value_or(token.mark());
  std::string voucher;
  wire::put_varint(voucher, static_cast<std::uint64_t>(mark.expiry.us));
  return voucher + mark.fingerprint;
}

TokenMark mark_in(std::string_view voucher) {
  wire::Reader reader(voucher);
  const Time expiry{static_cast<std::int64_t>(reader.varint())};
  return {std::string(reader.rest()), expiry};
}

std::string new_worker_id(std::string_view type) {
  return fmt::format("{}-{}", type, random_hex(6));
}

}  // namespace troupe::net
