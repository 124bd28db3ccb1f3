#include "net/routes/expulsion.hpp"

#include "base/json_fields.hpp"
#include "net/routes/replies.hpp"

namespace troupe::net {
namespace {

/// On the world's thread.
void revoke(NodeState& node, const TokenMark& token) {
  node.logins.revoke(token);
  node.workers.end_revoked(token.fingerprint);
}

Response store_revocation(NodeState& node, const TokenMark& token) {
  const Result<void> stored = node.storage.revoke(token.fingerprint, token.expiry);
  return stored ? json_reply(Json::Object{{"revoked", true}}) : storage_refusal(stored.error());
}

}  // namespace

Response post_kick(NodeState& node, std::string_view body) {
  const Result<Json> json = parse_json(body);
  if (!json) return refusal(Status::unprocessable, json.error().cause);
  std::optional<Diagnostic> fault;
  JsonFields fields(*json, "the request", fault);
  const std::string id = fields.string("worker");
  const bool is_revoked = fields.boolean("revoke", false);
  if (fault) return refusal(Status::unprocessable, fault->cause);

  const std::optional<TokenMark> token = node.loop.call([&]() -> std::optional<TokenMark> {
    const world::Login* login = node.world.login_of(id);
    if (login == nullptr) return std::nullopt;
    TokenMark its_token = mark_in(login->voucher);
    const Member* member = node.workers.find(id);  // Null if it is on another node.
    if (is_revoked && member != nullptr && member->pass.is_uninvited_guest())
      node.logins.keep_out(member->address, node.clock.now());
    const world::op::Disconnect why{world::Parting::kicked, "an operator has ended this connection"};
    node.workers.end_each([&](const Member& each) { return &each == member; }, why);
    node.world.dismiss(id, why);
    node.keeper->record();  // So that the kick reaches another node ahead of the revocation.
    if (is_revoked) revoke(node, its_token);
    return its_token;
  });
  if (!token) return refusal(Status::not_found, "no such worker is connected");
  return is_revoked ? store_revocation(node, *token) : json_reply(Json::Object{{"revoked", false}});
}

Response post_revoke(NodeState& node, std::string_view body) {
  const Result<Json> json = parse_json(body);
  if (!json) return refusal(Status::unprocessable, json.error().cause);
  std::optional<Diagnostic> fault;
  const std::string text = JsonFields(*json, "the request", fault).string("token");
  if (fault) return refusal(Status::unprocessable, fault->cause);
  // One that has expired may still have connections.
  const Result<Token> token = read_token(text, node.options.secret);
  if (!token) return refusal(Status::unprocessable, token.error().cause);
  node.loop.call([&] { revoke(node, token->mark()); });
  return store_revocation(node, token->mark());
}

}  // namespace troupe::net
