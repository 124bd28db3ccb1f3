#include "production/take.hpp"

#include <gmock/gmock.h>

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
  Take take() { return Take::of(Pick{&document_, "ramp"}, arguments, assets_, casting_, listener_).value(); }

  static std::vector<std::pair<std::string_view, Time>> events_of(const Take::Run& run) {
    std::vector<std::pair<std::string_view, Time>> events;
    for (const Event& event : run.events()) events.emplace_back(event.name, event.time);
    return events;
  }

  PlayArguments arguments;

 private:
  Report report_;
  Document document_{"ramp.troupe", "troupe", read_score(long_ramp, report_).value().score};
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

}  // namespace
}  // namespace troupe::production
