#include "hosting.hpp"
#include "raw_socket.hpp"

namespace troupe::test {
namespace {

using testing::HasSubstr;
using world::Parting;

Json json_in(const HttpReply& reply) {
  return must(parse_json(reply.body));
}

class Guests : public Hosting {
 protected:
  Guests() {
    options.guests.emplace();
    options.stage = {{"room", "abc"}};
    options.guest_entity = [](const world::Login& login, const net::Guest& guest) -> Result<schema::Entity> {
      if (guest.avatar != "cat") return failure("", "there is no such avatar");
      return persistent_note(world::attribute_of_worker(login.id), guest.name);
    };
  }

  [[nodiscard]] HttpReply knock(std::string_view name, std::string_view avatar = "cat") const {
    return request(port, "POST /guest", "",
                   to_compact_text(Json::Object{{"name", name}, {"avatar", avatar}}));
  }
  [[nodiscard]] std::string guest_token(std::string_view name) const {
    return *json_in(knock(name)).find("token")->string();
  }

  static std::string from(const std::string& address) { return "X-Forwarded-For: " + address + "\r\n"; }
  [[nodiscard]] HttpReply knock_with(const std::string& headers) const {
    return request(port, "POST /guest", headers, R"({"name": "Ann", "avatar": "cat"})");
  }
  [[nodiscard]] std::string token_with(const std::string& headers) const {
    return *json_in(knock_with(headers)).find("token")->string();
  }
  void ban(const std::string& id) const {
    EXPECT_EQ(operate("POST /operator/kick", R"({"revoke": true, "worker": ")" + id + "\"}").status, 200);
  }
};

TEST_F(Guests, ComeOnlyWhereTheyAreAllowed) {
  start();
  EXPECT_EQ(request(port, "GET /stage.json", "").body, R"({"room":"abc","name":"Yard","guests":true})");
  const std::string earlier = guest_token("Ann");
  stop();
  options.guests.reset();
  start();
  EXPECT_EQ(knock("Ann").status, 403);
  EXPECT_THAT(refusal_of(earlier), HasSubstr("has no guests"));
}

TEST_F(Guests, OwnOnlyAnAvatarWhichGoesWhenTheyDo) {
  start();
  Worker watcher = join("admin");
  watcher.watch_all();
  const schema::EntityId other = watcher.create(persistent_note("admin"));
  const std::string its_token = guest_token(" Zoë \"<i>\" ");
  std::optional<Worker> guest(login(its_token));
  const schema::EntityId avatar = guest->next<op::AuthorityChange>().entity;
  watcher.until([&] { return watcher.text_of(avatar) == "Zoë \"<i>\""; });
  EXPECT_FALSE(watcher.client.components(avatar)->contains(component::persistence));

  namespace asks = world::request;
  for (const world::Request& asked :
       std::vector<world::Request>{asks::Create{.entity = persistent_note("guest")},
                                   asks::Delete{.entity = other}, asks::Reserve{}, asks::Query{}})
    EXPECT_EQ(guest->ask(asked).status, world::Status::permission_denied);
  EXPECT_EQ(guest->ask(asks::Update{.entity = other, .component = note}).status,
            world::Status::authority_lost);
  EXPECT_EQ(request(port, "PUT /assets/x", bearer(its_token)).status, 403);
  guest.reset();
  watcher.until([&] { return !watcher.text_of(avatar); });
}

TEST_F(Guests, NeedAGoodNameAndAvatar) {
  start();
  for (const std::string& name :
       {std::string(), std::string("  "), std::string("a\nb"), std::string(33, 'x')})
    EXPECT_EQ(knock(name).status, 422) << name;
  EXPECT_EQ(knock("ééééééééééééééééééééééééééééééé").status, 200);
  EXPECT_THAT(knock("Ann", "dog").body, HasSubstr("no such avatar"));
  for (const char* body : {"", "[]", R"({"name": 1})"})
    EXPECT_EQ(request(port, "POST /guest", "", body).status, 422) << body;
}

TEST_F(Guests, AreLimitedInNumberAndRate) {
  options.guests->most = 1;
  options.guests->logins_per_minute = 2;
  start();
  const std::string first = guest_token("Ann");
  const std::string second = guest_token("Bob");
  EXPECT_EQ(knock("Cy").status, 429);
  const Worker ann(login(first));
  EXPECT_THAT(refusal_of(second), HasSubstr("its limit of guests is 1"));
  EXPECT_EQ(knock("Cy").status, 503);
  const Worker ann_again(login(first));
  EXPECT_EQ(metric("troupe_guests"), 1);
}

TEST_F(Guests, HaveSmallQuotasAndCannotCommandWhatTheyMayNotRead) {
  start();
  Worker game = join("admin");
  schema::Entity secret = persistent_note("admin");
  secret.components[component::acl] = world::acl_data({.read = {{"admin"}}, .write = {{note, {{"admin"}}}}});
  const schema::EntityId hidden = game.create(secret);
  const schema::EntityId shown = game.create(persistent_note("admin"));
  Worker guest(login(guest_token("Ann")));
  const schema::EntityId avatar = guest.next<op::AuthorityChange>().entity;

  namespace asks = world::request;
  const auto write = [&](std::size_t size) {
    return guest
        .ask(asks::Update{.entity = avatar, .component = note, .update = {text_data(std::string(size, 'x'))}})
        .status;
  };
  EXPECT_EQ(write(2000), world::Status::success);
  EXPECT_EQ(write(2100), world::Status::application_error);
  EXPECT_EQ(guest.ask(asks::Command{.entity = hidden, .component = note, .command = 1}).status,
            world::Status::not_found);
  const asks::Command unanswered{.entity = shown, .component = note, .command = 1, .timeout = 60'000_ms};
  for (int i = 0; i < 16; ++i) guest.client.ask(unanswered);
  EXPECT_THAT(guest.ask(unanswered).message, HasSubstr("limit of 16 commands"));
}

TEST_F(Guests, GoWithTheirInvitationWhetherItIsRevokedOrOneOfThemIsBanned) {
  options.guests.reset();
  for (const bool is_by_kick : {false, true}) {
    start();
    const std::string invitation = token("viewer");
    const std::string unused = token_with(bearer(invitation));
    std::array guests{Worker(login(token_with(bearer(invitation)))),
                      Worker(login(token_with(bearer(invitation))))};
    const Worker anothers(login(token_with(bearer(token("viewer")))));
    if (is_by_kick) {
      ban(guests[0].id);
    } else {
      EXPECT_EQ(operate("POST /operator/revoke", R"({"token": ")" + invitation + "\"}").status, 200);
    }
    EXPECT_EQ(guests[1].next<op::Disconnect>().parting, Parting::refused);
    EXPECT_EQ(metric("troupe_guests"), 1);
    EXPECT_EQ(knock_with(bearer(token("viewer"))).status, 200);
    stop();
    start();
    EXPECT_EQ(knock_with(bearer(invitation)).status, 401);
    EXPECT_THAT(refusal_of(unused), HasSubstr("the invitation has been revoked"));
    stop();
  }
}

TEST_F(Guests, AnInvitationIsNoAttributeAndOutlastsItsGuestsTokens) {
  options.guests.reset();
  start();
  const std::string invitation = token("viewer", "", 300'000_ms);
  const std::string given = token_with(bearer(invitation));
  const net::Claims claims = must(net::read_token(given, options.secret)).claims;
  EXPECT_THAT(claims.attributes, testing::IsEmpty());
  EXPECT_EQ(claims.expiry, must(net::read_token(invitation, options.secret)).claims.expiry);
  EXPECT_THAT(refusal_of(net::sign_token(
                  {.type = "guest", .attributes = {"invited"}, .expiry = claims.expiry}, options.secret)),
              HasSubstr("has no guests"));
}

TEST_F(Guests, OneAddressHasOnlySoManyPlaces) {
  options.guests->most_per_address = 1;
  start();
  const std::string first = guest_token("Ann");
  const std::string second = guest_token("Bob");
  std::optional<Worker> ann(login(first));
  EXPECT_THAT(refusal_of(second), HasSubstr("limit of guests from one address is 1"));
  EXPECT_EQ(knock_with(from("192.0.2.1")).status, 503) << "only a proxy may name another address";
  EXPECT_EQ(refusal_of(first), "no error");
  ann.reset();
  eventually([&] { return metric("troupe_guests") == 0; });
  EXPECT_EQ(refusal_of(second), "no error");
}

TEST_F(Guests, AreToldApartBehindAProxy) {
  options.guests->most_per_address = 1;
  options.proxies = {"127.0.0.1"};
  start();
  RawSocket ann(port, from("192.0.2.1"));
  ann.log_in(guest_token("Ann"));
  RawSocket bob(port, from("2001:db8::1"));
  bob.log_in(guest_token("Bob"));
  for (const char* same :
       {"192.0.2.1", "::ffff:192.0.2.1", "192.0.2.2,  192.0.2.1", "192.0.2.1, 127.0.0.1", "2001:DB8::2"})
    EXPECT_EQ(knock_with(from(same)).status, 503) << same;
  for (const char* other : {"192.0.2.2", "192.0.2.1, 192.0.2.2", "2001:db8:0:1::1", "unknown", ","})
    EXPECT_EQ(knock_with(from(other)).status, 200) << other;
}

TEST_F(Guests, ABanKeepsTheAddressOutForAWhile) {
  options.proxies = {"127.0.0.1"};
  start();
  const std::string spare = guest_token("Ann");
  const Worker ann(login(guest_token("Ann")));
  ban(ann.id);
  EXPECT_EQ(knock("Ann").status, 403);
  EXPECT_THAT(refusal_of(spare), HasSubstr("kept out for a while"));
  EXPECT_EQ(knock_with(from("192.0.2.1")).status, 200);
  EXPECT_EQ(refusal_of(token("viewer")), "no error");
  stop();

  options.guests->keep_out = 50_ms;
  start();
  const Worker bob(login(guest_token("Bob")));
  ban(bob.id);
  eventually([&] { return knock("Bob").status == 200; });
}

}  // namespace
}  // namespace troupe::test
