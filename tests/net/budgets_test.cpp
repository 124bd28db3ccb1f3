#include "net/budgets.hpp"

#include <set>

#include "hosting.hpp"
#include "raw_socket.hpp"

namespace troupe::test {
namespace {

namespace asks = world::request;
using testing::HasSubstr;
using world::Parting;

class Budgets : public Hosting {
 protected:
  Budgets() { limits() = {.messages_per_second = 5, .bytes_per_second = 1024, .frame_bytes = 16 << 10}; }

  net::ClientLimits& limits() { return options.worker_types["viewer"].limits; }
};

TEST_F(Budgets, AnswersCostNothingEvenIfLateButOneTooManyDoes) {
  start();
  Worker caller = join("admin");
  const schema::EntityId entity = caller.create(persistent_note("viewer"));
  RawSocket handler(port);
  handler.log_in(token("viewer"));
  const std::string payload = text_data(std::string(15'000, 'x'));
  const auto command = [&](Time timeout) {
    caller.client.ask(asks::Command{.entity = entity, .component = note, .command = 1, .timeout = timeout});
  };
  constexpr int count = 100;
  for (int i = 0; i < count; ++i) command(60'000_ms);
  for (int i = 0; i < count; ++i)
    handler.send(asks::Answer{handler.next<op::CommandRequest>().request, false, payload});
  for (int i = 0; i < count; ++i) ASSERT_EQ(caller.next<op::Response>().status, world::Status::success);

  for (int i = 0; i < count; ++i) command(1000_ms);
  for (int i = 0; i < count; ++i) ASSERT_EQ(caller.next<op::Response>().status, world::Status::timeout);
  command(60'000_ms);
  op::CommandRequest request;
  do {
    request = handler.next<op::CommandRequest>();
    handler.send(asks::Answer{request.request, false, payload});
  } while (request.timeout <= 1000_ms);
  ASSERT_EQ(caller.next<op::Response>().status, world::Status::success);

  for (int i = 0; i < count; ++i) handler.send(asks::Answer{request.request, false, payload});
  EXPECT_EQ(handler.next<op::Disconnect>().parting, Parting::flooding);
}

TEST_F(Budgets, ComingBackBringsNoNewAllowance) {
  start();
  const std::string shared = token("viewer");
  for (const bool has_id : {true, false}) {
    // One of these fits the allowance. The rate would need minutes to pay for them all.
    std::optional<op::Disconnect> parting;
    for (int visit = 0; visit < 20 && !parting; ++visit) {
      Worker worker(login(has_id ? token("viewer", "ann") : shared));
      worker.client.ask(asks::Query{.query = std::string(15'000, 'x')});
      worker.until([&] {
        return !worker.unread.empty() &&
               (std::holds_alternative<op::Response>(worker.unread.back()) || worker.client.has_ended());
      });
      if (const auto* why = std::get_if<op::Disconnect>(&worker.unread.back())) parting = *why;
      EXPECT_NE(operate("POST /operator/kick", R"({"worker": ")" + worker.id + "\"}").status, 422);
    }
    EXPECT_THAT(parting.value_or(op::Disconnect{}).reason, HasSubstr("1024 bytes a second")) << has_id;
  }
}

TEST_F(Budgets, AHelloTooManyMayBeTriedAgainAndReplacesNobody) {
  limits().hellos_per_minute = 1;
  start();
  const Worker first = join("viewer", "ann");
  RawSocket second(port);
  second.send(world::Hello{.token = token("viewer", "ann")});
  const auto why = second.next<op::Disconnect>();
  EXPECT_EQ(why.parting, Parting::full);
  EXPECT_THAT(why.reason, HasSubstr("its limit of Hellos in a minute is 1"));
  EXPECT_EQ(metric("troupe_workers"), 1);
}

TEST(SharedToken, HasABudgetForEachConnectionAndKeepsThemUntilTheyAreFull) {
  const net::Pass pass{{.fingerprint = "shared"}, {.limits = {.hellos_per_minute = 2}}};
  net::Budgets budgets;
  const auto hellos_taken = [&](Time now) {
    std::vector<std::shared_ptr<net::Budget>> held(50);
    for (auto& budget : held) budget = budgets.take(pass, now);
    std::erase(held, nullptr);
    return std::set(held.begin(), held.end()).size();
  };
  EXPECT_EQ(hellos_taken(0_ms), 50);
  EXPECT_EQ(hellos_taken(0_ms), 50);
  EXPECT_EQ(hellos_taken(20'000_ms), 0);
  EXPECT_EQ(hellos_taken(31'000_ms), 50);
}

}  // namespace
}  // namespace troupe::test
