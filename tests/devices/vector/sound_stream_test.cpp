#include "devices/vector/sdk/sound_stream.hpp"

#include <gmock/gmock.h>

#include "staging.hpp"
#include "troupe/robot/hardware.hpp"

namespace troupe::test {
namespace {

using namespace devices::vector;

/// A link that holds all that it is given until it is told to deliver.
class HeldLink final : public Connection {
 public:
  CallId start(Call call) override {
    if (!call.is_stream) calls_.push_back(std::move(call));
    return 1;
  }

  void write(CallId /*call*/, std::string message, bool /*is_last*/) override {
    // Two bytes a sample, and a few that wrap them.
    if (message.size() > 10) held += 1000_ms * (std::ssize(message) - 9) / 32'000;
  }

  void after(Time /*delay*/, std::function<void()> /*action*/) override {}

  /// The robot plays what it gets after what it has, or else at once.
  void deliver(Time now) {
    if (held > Time{}) plays_until = std::max(plays_until, now) + std::exchange(held, {});
    for (const Call& call : std::exchange(calls_, {})) call.on_end({});
  }

  Time held;
  Time plays_until;

 private:
  std::vector<Call> calls_;
};

struct Streamed {
  Time most_held;
  Time end;
  std::string told;
};

/// Eight seconds of sound, on a link that stalls after two.
Streamed stream_with_stall(Time stall) {
  Staging staging(score_of({Moves{Motor::head, {{0_ms, 8000_ms, 20}}}}));
  staging.add_sound(0_ms, 8000_ms);
  auto owned = std::make_unique<HeldLink>();
  HeldLink& link = *owned;
  Session session({}, std::move(owned));
  SoundStream sound(session, *staging.programme.sound);
  Time most_held;
  for (Time now; now < 8000_ms; now += robot::tick) {
    must(sound.advance(now));
    most_held = std::max(most_held, link.held);
    if (now < 2000_ms || now >= 2000_ms + stall) link.deliver(now);
  }
  Report report;
  sound.tell_of_drops(report);
  return {most_held, link.plays_until, text_of(report)};
}

TEST(RobotSound, AStallThatTheRobotsBufferCoversLosesNothing) {
  const Streamed streamed = stream_with_stall(300_ms);
  EXPECT_NEAR(streamed.end.ms(), 8000, 40);
  EXPECT_EQ(streamed.told, "");
}

TEST(RobotSound, ALongStallIsDroppedNotQueued) {
  const Streamed streamed = stream_with_stall(2500_ms);
  EXPECT_LT(streamed.most_held, 1100_ms);
  EXPECT_NEAR(streamed.end.ms(), 8000, 150);
  EXPECT_THAT(streamed.told, testing::HasSubstr("of the sound was late"));
}

}  // namespace
}  // namespace troupe::test
