#include <gmock/gmock.h>

#include <atomic>
#include <chrono>
#include <csignal>
#include <thread>

#include "devices/ensemble.hpp"
#include "devices/simulated.hpp"
#include "support/scores.hpp"

namespace troupe::devices {
namespace {

using namespace test;
using testing::ElementsAre;
using testing::HasSubstr;

/// What the probe of each name does when shown a moment, and whether it has been let go.
struct Script {
  std::function<Result<void>(const Moment&)> show = [](const Moment&) { return Result<void>(); };
  Result<void> released;
  std::atomic<bool> is_finished = false;
  std::atomic<bool> is_free = false;
};
std::map<std::string, Script> scripts;

class Probe : public Device {
 public:
  explicit Probe(Script& script) : script_(script) {}
  ~Probe() override { script_.is_free = true; }

  [[nodiscard]] Time period() const override { return 30_ms; }
  [[nodiscard]] Time latency() const override { return 5_ms; }
  Result<void> show(const Moment& moment) override { return script_.show(moment); }
  Result<void> finish(const std::function<bool()>& /*is_stopped*/, Report& /*report*/) override {
    script_.is_finished = true;
    return {};
  }
  Result<void> release() override { return script_.released; }

 private:
  Script& script_;
};

Result<std::unique_ptr<Device>> open_probe(const std::string& which, const Programme& /*programme*/,
                                           Report& /*report*/) {
  if (which == "absent") return failure({}, "it is not there");
  return std::make_unique<Probe>(scripts[which]);
}

const Kind probe_kind{.name = "probe", .open = open_probe};

Programme ramp(Time length) {
  return programme_of(score_of({curve_of("level", {{0_ms, 0}, {length, 1}})}));
}

class Following : public testing::Test {
 protected:
  /// The clock's time, and the moment's, in milliseconds.
  std::vector<std::pair<double, double>> shown(Time length, Time lead, Time first_takes = {}) {
    std::vector<std::pair<double, double>> times;
    script.show = [&](const Moment& moment) {
      times.emplace_back(clock.now().ms(), moment.time.ms());
      EXPECT_NEAR(moment.frame.channels()[0], fraction(moment.time, length), 1e-6);
      clock.spend(std::exchange(first_takes, Time{}));
      return Result<void>();
    };
    Probe probe(script);
    must(follow(probe, ramp(length), clock, lead, report));
    return times;
  }

  Script script;
  SimulatedClock clock;
  Report report;
};

using At = std::pair<double, double>;

TEST_F(Following, ADeviceIsAheadByItsLeadAndSeesTheVeryEnd) {
  EXPECT_THAT(shown(70_ms, 40_ms), ElementsAre(At{-40, 0}, At{-10, 30}, At{20, 60}, At{30, 70}));
  EXPECT_TRUE(script.is_finished);
  EXPECT_EQ(text_of(report), "");
}

TEST_F(Following, LateFramesAreDroppedNotQueued) {
  EXPECT_THAT(shown(150_ms, {}, 100_ms), ElementsAre(At{0, 0}, At{100, 90}, At{120, 120}, At{150, 150}));
  EXPECT_THAT(text_of(report), HasSubstr("2 of 6 frames were late"));
}

TEST_F(Following, AStallPastTheEndStillShowsTheLastFrame) {
  EXPECT_THAT(shown(100_ms, {}, 500_ms), ElementsAre(At{0, 0}, At{500, 100}));
}

TEST_F(Following, AStoppedClockShowsNoMore) {
  clock.stop = 45_ms;
  EXPECT_THAT(shown(150_ms, {}), ElementsAre(At{0, 0}, At{30, 30}));
  EXPECT_FALSE(script.is_finished);
}

class Together : public testing::Test {
 protected:
  Together() { scripts.clear(); }

  Result<Ensemble> open(const std::string& second = "b", Time latency = {}) {
    const std::vector<Part> parts = {{{&probe_kind, "a"}, &programme},
                                     {{&probe_kind, second, latency}, &programme}};
    return Ensemble::open(parts, report);
  }

  Result<void> play(const std::function<bool()>& is_stopped = [] { return false; }) {
    return must(open()).play(is_stopped, report);
  }

  Programme programme = ramp(3'600'000_ms);
  Report report;
};

TEST_F(Together, TheSlowestDeviceSetsTheRunUp) {
  EXPECT_EQ(must(open("b", 200_ms)).run_up() - must(open()).run_up(), 200_ms);
}

TEST_F(Together, AStuckDeviceDelaysNoOther) {
  std::atomic<int> frames = 0;
  scripts["a"].show = [&](const Moment&) {
    while (frames < 5) std::this_thread::sleep_for(std::chrono::milliseconds(1));
    return Result<void>();
  };
  scripts["b"].show = [&](const Moment&) {
    ++frames;
    return Result<void>();
  };
  must(play([&] { return frames >= 5; }));
  EXPECT_TRUE(scripts["a"].is_free && scripts["b"].is_free);
  EXPECT_FALSE(scripts["a"].is_finished || scripts["b"].is_finished);
}

TEST_F(Together, AFailureStopsAllAndNamesItsDevice) {
  scripts["b"].show = [](const Moment&) -> Result<void> { return failure({}, "it broke"); };
  EXPECT_EQ(error_of(play()), "probe:b: error: it broke");
  EXPECT_TRUE(scripts["a"].is_free && scripts["b"].is_free);
}

TEST_F(Together, EveryDeviceThatMayNotHaveStoppedIsNamed) {
  scripts["a"].released = scripts["b"].released = failure({}, "it may be moving");
  EXPECT_EQ(error_of(play([] { return true; })), "probe:b: error: it may be moving");
  EXPECT_THAT(text_of(report), HasSubstr("probe:a: error: it may be moving"));
}

TEST_F(Together, ASignalTakesEffectOnlyOnceTheDevicesAreFree) {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    const auto play_until_signal = [&] {
      std::signal(signal, SIG_DFL);
      scripts["a"].show = [&](const Moment&) { return std::raise(signal), Result<void>(); };
      Ensemble ensemble = must(open());
      must(std::move(ensemble).play([] { return false; }, report));
      if (scripts["a"].is_free && scripts["b"].is_free) std::fputs("free", stderr);
    };
    EXPECT_EXIT(play_until_signal(), testing::KilledBySignal(signal), "free");
  }
}

TEST(Interruptions, LeaveAProgramsOwnHandlersAndItsChildrenAlone) {
  static std::atomic<int> heard = 0;
  const auto own = +[](int /*signal*/) { ++heard; };
  const auto before = std::signal(SIGHUP, own);
  {
    const Interruption interruption;
    std::raise(SIGHUP);
    EXPECT_EQ(heard, 1);
    EXPECT_EQ(Interruption::held(), 0);
    EXPECT_EXIT(std::raise(SIGTERM), testing::KilledBySignal(SIGTERM), "");
  }
  EXPECT_EQ(std::signal(SIGHUP, before), own);
}

TEST_F(Together, AnExceptionOnAnyThreadLetsEveryDeviceGo) {
  EXPECT_THROW((void)play([]() -> bool { throw std::runtime_error("the host's"); }), std::runtime_error);
  EXPECT_TRUE(scripts["a"].is_free && scripts["b"].is_free);

  scripts.clear();
  scripts["b"].show = [](const Moment&) -> Result<void> { throw std::bad_alloc(); };
  EXPECT_THROW((void)play(), std::bad_alloc);
  EXPECT_TRUE(scripts["a"].is_free && scripts["b"].is_free);
}

TEST_F(Together, OneThatCannotOpenLetsTheOthersGo) {
  EXPECT_EQ(error_of(open("absent")), "probe:absent: error: it is not there");
  EXPECT_TRUE(scripts["a"].is_free);
  EXPECT_THAT(error_of(open("A")), HasSubstr("is named twice"));
}

TEST(Choices, HaveAKindANameAndALatency) {
  const auto read = [](std::string_view text) {
    const Choice choice = must(parse_choice(text));
    return choice.name() + " " + to_string(choice.latency);
  };
  EXPECT_EQ(read("Speaker"), "speaker 0 ms");
  EXPECT_EQ(read("gamepad:2@-12.5"), "gamepad:2 -12.5 ms");
  EXPECT_EQ(read("vmc:[::1]:9000@+40MS"), "vmc:[::1]:9000 40 ms");
  EXPECT_EQ(read("speaker:me@home@0"), "speaker:me@home 0 ms");
  EXPECT_THAT(error_of(parse_choice("gampad")), HasSubstr("gamepad"));
  for (const char* bad : {"vmc@", "vmc@soon", "vmc@5001", "vmc@nan", "vmc@1e300"})
    EXPECT_THAT(error_of(parse_choice(bad)), HasSubstr("is not a number within")) << bad;
}

}  // namespace
}  // namespace troupe::devices
