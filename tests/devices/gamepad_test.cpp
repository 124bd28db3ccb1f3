#include <SDL.h>
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "devices/sdl/sdl_kinds.hpp"
#include "devices/simulated.hpp"
#include "troupe/formats/table/formats.hpp"

namespace troupe::devices {
namespace {

using namespace test;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// SDL's own virtual gamepad, which notes each change of its motors as "TIME: FIRST SECOND", in percent.
class Gamepads : public testing::Test {
 protected:
  Gamepads() { SDL_InitSubSystem(SDL_INIT_JOYSTICK); }
  ~Gamepads() override { SDL_QuitSubSystem(SDL_INIT_JOYSTICK); }

  void plug_in(bool has_triggers) {
    SDL_VirtualJoystickDesc pad{.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION,
                                .type = SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                .name = "Virtual test pad",
                                .userdata = this,
                                .Rumble = note<&Gamepads::grips>};
    if (has_triggers) pad.RumbleTriggers = note<&Gamepads::triggers>;
    index = SDL_JoystickAttachVirtualEx(&pad);
    ASSERT_GE(index, 0) << SDL_GetError();
  }

  /// Each effect is steady, and is an actuator, a start, a duration and a magnitude.
  Result<void> play(const std::vector<std::array<double, 4>>& effects, double sharpness = 0.5) {
    std::vector<std::string> library;
    std::vector<std::string> tracks;
    for (const auto& [actuator, start, duration, magnitude] : effects) {
      const std::size_t name = library.size();
      library.push_back(fmt::format(R"({{"name": "{}", "type": "haptic", "kind": "magsweep", "actuator": {},
          "duration_ms": {}, "magnitude": {}, "sharpness": {}}})",
                                    name, actuator, duration, magnitude, sharpness));
      tracks.push_back(fmt::format(
          R"({{"name": "{0}", "type": "launch", "items": [{{"time_ms": {1}, "effect": "{0}"}}]}})", name,
          start));
    }
    const std::string text =
        fmt::format(R"({{"troupe": 1, "effects": [{}], "timelines": [{{"name": "t", "tracks": [{}]}}]}})",
                    fmt::join(library, ","), fmt::join(tracks, ","));
    const Programme programme = programme_of(must(read_score(text, report)).score);
    return gamepad_kind.open("test pad", programme, report).and_then([&](auto pad) {
      return follow(*pad, programme, clock, {}, report);
    });
  }

  std::vector<std::string> grips;
  std::vector<std::string> triggers;
  int index = -1;
  SimulatedClock clock;
  Report report;

 private:
  template <auto notes>
  static int note(void* test, Uint16 first, Uint16 second) {
    auto& self = *static_cast<Gamepads*>(test);
    (self.*notes)
        .push_back(fmt::format("{}: {:.0f} {:.0f}", self.clock.now().ms(), first / 655.35, second / 655.35));
    return 0;
  }
};

TEST_F(Gamepads, BothMotorsAndTheTriggersStartAndStopOnTime) {
  plug_in(true);
  must(play({{0, 0, 100, 1}, {1, 50, 100, 0.5}, {2, 200, 50, 0.25}, {3, 225, 75, 0.75}}));
  EXPECT_THAT(grips, ElementsAre("0: 100 0", "50: 100 50", "100: 0 50", "150: 0 0"));
  EXPECT_THAT(triggers, ElementsAre("200: 25 0", "225: 25 75", "250: 0 75", "300: 0 0"));
  EXPECT_EQ(text_of(report), "");
}

TEST_F(Gamepads, SharpnessSharesOneActuatorBetweenTheGrips) {
  plug_in(true);
  must(play({{0, 0, 100, 0.8}}, 0.25));
  EXPECT_THAT(grips, ElementsAre("0: 80 40", "100: 0 0"));
  EXPECT_THAT(triggers, IsEmpty());
}

TEST_F(Gamepads, TriggersThatAPadLacksAreUnavailable) {
  plug_in(false);
  must(play({{1, 0, 50, 1}, {2, 50, 50, 1}}));
  EXPECT_THAT(grips, ElementsAre("0: 0 100", "50: 0 0"));
  EXPECT_THAT(text_of(report), HasSubstr("it has 2 motors, so actuator 2 is Unavailable"));
}

TEST_F(Gamepads, AnInterruptionStopsEveryMotor) {
  plug_in(true);
  clock.stop = 40_ms;
  must(play({{0, 0, 1000, 1}, {3, 0, 1000, 1}}));
  EXPECT_THAT(grips, ElementsAre("0: 100 0", "40: 0 0"));
  EXPECT_THAT(triggers, ElementsAre("0: 0 100", "40: 0 0"));
}

TEST_F(Gamepads, UnpluggingIsAWarning) {
  plug_in(true);
  clock.before_waiting = [&] {
    if (clock.now() == 20_ms) SDL_JoystickDetachVirtual(index);
  };
  must(play({{0, 0, 100, 1}, {1, 50, 100, 1}}));
  EXPECT_THAT(grips, ElementsAre("0: 100 0"));
  EXPECT_EQ(clock.now(), 150_ms);
  EXPECT_THAT(text_of(report), HasSubstr("25 ms: warning: it was unplugged"));
}

TEST_F(Gamepads, AreListedWithTheirMotors) {
  EXPECT_NE(error_of(play({{0, 0, 10, 1}})), "no error");
  plug_in(true);
  const std::vector<Listing> pads = gamepad_kind.list(report);
  ASSERT_FALSE(pads.empty());
  EXPECT_EQ(pads.back().name, fmt::format("gamepad:{}", pads.size()));
  EXPECT_EQ(pads.back().description, "Virtual test pad, 4 motors");
  EXPECT_THAT(grips, IsEmpty());
}

}  // namespace
}  // namespace troupe::devices
