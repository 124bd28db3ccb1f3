#include "production/take.hpp"

#include <gmock/gmock.h>

#include "devices/vector/course.hpp"
#include "production/passes.hpp"
#include "troupe/robot/hardware.hpp"

namespace troupe::production {
namespace {

using testing::ElementsAre;
using testing::Pair;

class Unheard final : public Listener {
 public:
  std::unique_ptr<Meter> begin(std::string /*label*/, std::int64_t /*total*/) override { return nullptr; }

 private:
  void hear(Diagnostic /*diagnostic*/) override {}
};

/// Its channel counts the seconds for which it has played. It waits at 1 s, and has an event after two hours.
constexpr std::string_view long_ramp = R"({"troupe": 1, "timelines": [{"name": "ramp", "tracks": [
  {"name": "x", "type": "curve", "channel": "x",
   "items": [{"time_ms": 0, "value": 0}, {"time_ms": 8192000, "value": 8192}]},
  {"name": "events", "type": "event",
   "items": [{"time_ms": 1000, "name": "door", "waits": true}, {"time_ms": 7200000, "name": "late"}]}]}]})";

class TakeRun : public testing::Test {
 protected:
  Take take(std::string_view text = long_ramp) {
    document_.score = read_score(text, report_).value().score;
    return Take::of(Pick{&document_, document_.score.timelines[0].name}, arguments, assets_, casting_,
                    listener_)
        .value();
  }

  static std::vector<std::pair<std::string_view, Time>> events_of(const Take::Run& run) {
    std::vector<std::pair<std::string_view, Time>> events;
    for (const Event& event : run.events()) events.emplace_back(event.name, event.time);
    return events;
  }

  PlayArguments arguments;

 private:
  Report report_;
  Document document_{"ramp.troupe", "troupe"};
  Unheard listener_;
  Assets assets_{listener_};
  Casting casting_{arguments.character, false, listener_};
};

TEST_F(TakeRun, OneStepOfAnySizeReleasesTheWaitsAndKeepsTheEventsThatItPasses) {
  const Take ramp = take();
  Take::Run run(ramp);
  run.advance(8'000'500_ms);
  EXPECT_FLOAT_EQ(run.frame().channels()[0], 8000);
  EXPECT_THAT(events_of(run), ElementsAre(Pair("door", 1000_ms), Pair("late", 7'200'500_ms)));
  run.advance(8'000'500_ms);
  EXPECT_THAT(events_of(run), ElementsAre());
}

TEST_F(TakeRun, ItsTimeCountsFromWhereTheTakeStarts) {
  arguments.from = 7'199'000_ms;
  const Take ramp = take();
  Take::Run run(ramp);
  run.advance(2000_ms);
  EXPECT_FLOAT_EQ(run.frame().channels()[0], 7201);
  EXPECT_THAT(events_of(run), ElementsAre(Pair("late", 1000_ms)));
}

TEST_F(TakeRun, ALoopFromTheMiddleOfADriveNeverLurchesTheRobot) {
  arguments.again_from = 1500_ms;
  arguments.until = 5000_ms;
  const Take loop = take(R"({"drive": [{"Name": "BodyMotionKeyFrame", "triggerTime_ms": 0,
      "durationTime_ms": 2000, "radius_mm": "STRAIGHT", "speed": 40}]})");
  const devices::Programme programme{
      .body = loop.body(), .length = loop.length(), .begin = [&] { return pass_through(loop, nullptr); }};
  devices::vector::Course course(programme);
  const auto pass = programme.begin();
  float fastest = 0;
  for (Time time; time < loop.length(); time += robot::tick) {
    if (const auto wheels = course.at(pass->at(time)).wheels)
      fastest = std::max(fastest, std::abs(wheels->left_mm_per_s));
  }
  EXPECT_GE(pass->at(loop.length()).cuts, 5);
  EXPECT_NEAR(fastest, 40, 0.1);
}

}  // namespace
}  // namespace troupe::production
