#include "net/routes/guests.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/json_fields.hpp"
#include "base/text.hpp"
#include "net/routes/replies.hpp"

namespace troupe::net {
namespace {

constexpr Time token_life = milliseconds(600'000);
constexpr int most_name_characters = 32;
constexpr std::size_t most_avatar_bytes = 256;

Allowances logins_under(const GuestPolicy& policy) {
  const auto per_minute = static_cast<double>(policy.logins_per_minute);
  return {per_minute / 60, per_minute};
}

}  // namespace

Result<Guest> read_guest(std::string_view body) {
  const Result<Json> json = parse_json(body);
  if (!json) return failure(json.error());
  std::optional<Diagnostic> fault;
  JsonFields fields(*json, "the request", fault);
  Guest guest{fields.string("name"), fields.string("avatar", "")};
  if (fault) return failure(*fault);
  guest.name.erase(guest.name.find_last_not_of(' ') + 1).erase(0, guest.name.find_first_not_of(' '));
  const auto starts_character = [](char byte) { return (byte & 0xC0) != 0x80; };
  if (guest.name.empty() ||
      std::count_if(guest.name.begin(), guest.name.end(), starts_character) > most_name_characters)
    return failure("", fmt::format("a name must have from 1 to {} characters", most_name_characters));
  if (printable(guest.name) != guest.name) return failure("", "a name cannot hold control characters");
  if (guest.avatar.size() > most_avatar_bytes) return failure("", "there is no such avatar");
  return guest;
}

GuestRoute::GuestRoute(NodeState& node)
    : node_(node), logins_(logins_under(node.options.guests.value_or(GuestPolicy{}))) {}

Response GuestRoute::post(const Request& request, std::string_view invitation) {
  if (!node_.options.guests && invitation.empty())
    return refusal(Status::forbidden, "this world has no guests");
  const Result<Guest> guest = read_guest(request.body);
  if (!guest) return refusal(Status::unprocessable, guest.error().cause);
  return node_.loop.call([&] { return admit(*guest, request.peer, invitation); });
}

Response GuestRoute::admit(const Guest& guest, const std::string& address, std::string_view invitation) {
  const NodeOptions& options = node_.options;
  std::optional<TokenMark> invited_by;
  Time expiry = system_time() + token_life;
  if (!options.guests) {
    const Result<Pass> pass = node_.logins.admit(invitation);
    if (!pass) return refusal(Status::unauthorized, pass.error().cause);
    if (pass->is_guest()) return refusal(Status::forbidden, "a guest's token is no invitation");
    invited_by = pass->token.mark();
    expiry = std::min(expiry, invited_by->expiry);  // After that, its revocation may be forgotten.
  } else if (const auto admitted = node_.logins.admit_uninvited(address, node_.clock.now()); !admitted) {
    return refusal(Status::forbidden, admitted.error().cause);
  }
  const world::Login login{.id = new_worker_id(guest_type), .type = std::string(guest_type)};
  if (options.guest_entity) {
    const Result<schema::Entity> entity = options.guest_entity(login, guest);
    if (!entity) return refusal(Status::unprocessable, entity.error().cause);
  }
  if (const auto reason = node_.workers.no_room_for_guest(address, invited_by.has_value()))
    return refusal(Status::unavailable, *reason);

  if (!logins_.spend_one(address, node_.clock.now()))
    return refusal(Status::too_many_requests, "too many guests have come from this address; wait a minute");

  const Claims claims{.type = login.type,
                      .id = login.id,
                      .expiry = expiry,
                      .name = guest.name,
                      .avatar = guest.avatar,
                      .invitation = std::move(invited_by)};
  return json_reply(Json::Object{{"token", sign_token(claims, options.secret)}, {"worker", login.id}});
}

}  // namespace troupe::net
