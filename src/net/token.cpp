#include "net/token.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "base/base64.hpp"
#include "base/json_fields.hpp"
#include "net/crypto.hpp"

namespace troupe::net {
namespace {

constexpr std::int64_t us_per_second = 1'000'000;
constexpr double last_second = 1e12;

std::string signature_of(std::string_view text, std::string_view secret) {
  return to_base64_url(hmac_sha256(secret, text));
}

Time time_at(double seconds) {
  return {static_cast<std::int64_t>(std::clamp(seconds, 0.0, last_second)) * us_per_second};
}

Result<Claims> read_claims(std::string_view payload) {
  const Result<Json> json = parse_json(from_base64(payload).value_or(""));
  if (!json) return failure("", "the token's claims are not JSON");
  std::optional<Diagnostic> fault;
  JsonFields fields(*json, "the token", fault);
  Claims claims{.type = fields.string("type"),
                .id = fields.string("sub", ""),
                .start = time_at(fields.number("nbf", 0)),
                .expiry = time_at(fields.number("exp")),
                .name = fields.string("name", ""),
                .avatar = fields.string("avatar", "")};
  if (std::string invitation = fields.string("invitation", ""); !invitation.empty())
    claims.invitation = {std::move(invitation), time_at(fields.number("invitation_exp"))};
  for (const Json& attribute : fields.list("attributes")) {
    if (attribute.string() == nullptr) return failure("", "the token's attributes must be text");
    claims.attributes.push_back(*attribute.string());
  }
  if (fault) return failure("", fault->cause);
  return claims;
}

}  // namespace

std::string sign_token(const Claims& claims, std::string_view secret) {
  Json::Object payload;
  const auto put = [&](std::string_view name, const std::string& text) {
    if (!text.empty()) set(payload, name, text);
  };
  put("type", claims.type);
  put("sub", claims.id);
  put("name", claims.name);
  put("avatar", claims.avatar);
  if (claims.invitation) {
    put("invitation", claims.invitation->fingerprint);
    set(payload, "invitation_exp", claims.invitation->expiry.us / us_per_second);
  }
  put("jti", random_hex(8));
  if (!claims.attributes.empty())
    set(payload, "attributes", Json::Array(claims.attributes.begin(), claims.attributes.end()));
  if (claims.start != Time{}) set(payload, "nbf", claims.start.us / us_per_second);
  set(payload, "exp", claims.expiry.us / us_per_second);
  const std::string text = to_base64_url(R"({"alg":"HS256","typ":"JWT"})") + "." +
                           to_base64_url(to_compact_text(std::move(payload)));
  return text + "." + signature_of(text, secret);
}

Result<Token> read_token(std::string_view text, std::string_view secret) {
  if (text.size() > most_token_bytes)
    return failure("", fmt::format("the token is longer than the limit of {} bytes", most_token_bytes));
  if (std::count(text.begin(), text.end(), '.') != 2)
    return failure("", text.empty() ? "there is no token" : "this is not a token");
  // The header is never read, so it cannot choose a weaker algorithm.
  const std::string_view signed_text = text.substr(0, text.rfind('.'));
  if (!is_same_secret(text.substr(signed_text.size() + 1), signature_of(signed_text, secret)))
    return failure("", "the token was not signed by this world");
  Result<Claims> claims = read_claims(signed_text.substr(signed_text.find('.') + 1));
  if (!claims) return failure(claims.error());
  return Token{std::move(*claims), sha256_hex(signed_text)};
}

Result<Token> verify_token(std::string_view text, std::string_view secret, Time now) {
  Result<Token> token = read_token(text, secret);
  if (token && now < token->claims.start) return failure("", "the token is not yet in force");
  if (token && now >= token->claims.expiry) return failure("", "the token has expired");
  return token;
}

}  // namespace troupe::net
