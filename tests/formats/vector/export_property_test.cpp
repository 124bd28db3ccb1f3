#include <array>
#include <cmath>

#include "playback.hpp"
#include "score/rules.hpp"
#include "troupe/base/random.hpp"

namespace troupe::test {
namespace {

namespace channel = robot::channel;

class ScoreMaker {
 public:
  explicit ScoreMaker(std::uint64_t seed) : random_(seed) {}

  /// Curves of every shape, with effects, an inner timeline and a repeat.
  Score curves() {
    Score score{.timelines = {{"c"}, {"inner", {{"lids", curve("eye.left.upper_lid_y", 0, 1)}}}}};
    score.effects.push_back(
        {"wobble", Wave{.channels = {"face.center_y", "head.angle"}, .period = 90_ms + time(600)}, 8});
    score.timelines[0].tracks = {{"a", curve("face.angle", -400, 400)},
                                 {"b", curve("eye.right.scale_x", -1, 3)},
                                 {"c", curve("lights.middle.green", 0, 1.2)},
                                 {"d", curve("head.angle", -30, 50)},
                                 {"e", curve("lift.height", 20, 100)},
                                 {"f", Launches{{{time(2000), "wobble"}, {time(2000), "inner"}}}}};
    add_repeat(score.timelines[0]);
    return score;
  }

  /// Moves and drives off the grid, each of which ends before the next begins.
  Score motion() {
    Moves head{Motor::head};
    Drives drives;
    for (Time start = time(100); start < 3000_ms; start += 600_ms) {
      head.items.push_back({start, 300_ms + time(300), real(-22, 45)});
      drives.items.push_back({start, 100_ms + time(500), Drive::Path::straight, real(-150, 150)});
    }
    return {.timelines = {{"c", {{"head", head}, {"treads", drives}}}}};
  }

  /// Items of every kind, crowded together, overlapping and out of range.
  Score crowd(std::int64_t repeat_count) {
    Score score = curves();
    Timeline& timeline = score.timelines[0];
    timeline.profile = chance() ? Profile::full : Profile::firmware;
    timeline.tracks.resize(static_cast<std::size_t>(whole(0, 6)));
    for (int copy = 0; copy < 2; ++copy) add_items(timeline.tracks);
    timeline.repeats = {{0_ms, 1500_ms + time(1000), repeat_count}};
    if (repeat_count == 1 && chance()) timeline.end = 2500_ms + time(500);
    return score;
  }

 private:
  double real(double low, double high) { return random_.at(++draws_).between(low, high); }
  int whole(int low, int high) { return static_cast<int>(random_.at(++draws_).integer(low, high)); }
  bool chance() { return whole(0, 1) == 0; }
  Time time(int up_to_ms) { return whole(0, 9) == 0 ? Time{} : Time{whole(0, up_to_ms * 1000)}; }

  Curve curve(std::string name, double low, double high) {
    Curve curve{{std::move(name)}};
    for (int i = whole(1, 6); i > 0; --i) {
      const Easing easing{static_cast<Easing::Shape>(whole(0, 11)), static_cast<Easing::End>(whole(0, 2))};
      curve.items.push_back({time(3000), {real(low, high)}, easing, chance() ? time(100) : Time{}});
    }
    return curve;
  }

  void add_repeat(Timeline& timeline) {
    const Time start = time(1000);
    timeline.repeats.push_back({start, start + 100_ms + time(1000), whole(1, 3)});
  }

  template <class Content, class Make>
  Track track(Content content, const Make& make) {
    for (int i = whole(0, 25); i > 0; --i) content.items.emplace_back(make()).time = time(1500);
    return {"t", std::move(content)};
  }

  SoundCue cue() {
    SoundCue cue{.groups = {{}}, .parameters = {{{7}, real(0, 1), time(99), whole(-1, 9)}}};
    for (int i = whole(0, 7); i > 0; --i) {
      cue.groups[0].push_back({{static_cast<std::uint32_t>(whole(0, 5))}, real(-1, 2), real(-0.2, 2)});
    }
    return cue;
  }

  void add_items(std::vector<Track>& tracks) {
    const auto move = [this] { return Move{{}, time(300), real(-300, 300), real(0, 300)}; };
    const auto drive = [this] {
      return Drive{{}, time(300), static_cast<Drive::Path>(whole(0, 2)), real(-1e5, 1e5), real(-3, 3)};
    };
    const auto sprite = [this] {
      return SpriteKey{{}, std::array{"SpriteBox_40", "hat", ""}.at(whole(0, 2)), "a"};
    };
    tracks.insert(
        tracks.end(),
        {track(Moves{Motor::head}, move), track(Moves{Motor::lift}, move), track(Drives{}, drive),
         track(HeadingRecords{}, [] { return HeadingRecord{}; }),
         track(Turns{},
               [this] {
                 return Turn{{}, time(300), real(-1e6, 1e6), real(-999, 999)};
               }),
         track(Signals{},
               [this] {
                 return Signal{{}, chance() ? "TTS_BEGIN" : "bow", chance()};
               }),
         track(Sounds{}, [this] { return cue(); }), track(Sprites{}, sprite), track(Flipbooks{}, [] {
           return Flipbook{{}, "a"};
         })});
  }

  Random random_;
  std::uint64_t draws_ = 0;
};

double tolerance_of(std::size_t index) {
  if (index < channel::face + 3) return 0.101;
  if (index < channel::lights) return 0.0041;
  return index < channel::head ? 1.0 / 64 + 1e-6 : 1.001;
}

std::int64_t ticks_in(const Score& score) {
  return must(played_lengths(score)).front() / robot::tick;
}

TEST(VectorExportProperty, TheRobotAcceptsAnyScoreAndSkipsNoneOfIt) {
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    const Score score = ScoreMaker(seed).crowd(seed % 20 == 0 ? 45 : 1);
    const ExportOptions options = with_sequences_of(seed % 3 + 1);
    Report report;
    const std::string bytes =
        write_clips(score, seed % 3 == 0 ? vector_json_format : vector_bin_format, report, options);
    ASSERT_EQ(rejections_and_skips(bytes, options), "") << "seed " << seed;
  }
}

TEST(VectorExportProperty, CurvesPlayedByTheFirmwareStayWithinTheStatedError) {
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    const Score score = ScoreMaker(seed).curves();
    const auto meant = play_ticks(score, "c", ticks_in(score));
    const auto shown = play_ticks(read_clips(write_clips(score, vector_bin_format)), "c", ticks_in(score));
    for (std::size_t tick = 0; tick < meant.size(); ++tick) {
      // The motors need the first tick to reach where their curves begin.
      for (std::size_t i = 0; i < (tick == 0 ? channel::head : channel::floor); ++i) {
        const double error = shown[tick][i] - meant[tick][i];
        ASSERT_LE(std::abs(i == channel::face ? std::remainder(error, 360) : error), tolerance_of(i))
            << "seed " << seed << ", tick " << tick << ", " << robot::vector_body().channels()[i].name;
      }
    }
  }
}

TEST(VectorExportProperty, MovesAndDrivesStayWithinHalfATickAndEndInTheSamePlace) {
  constexpr double half_tick_s = 0.0165;
  constexpr double fastest_head = 67 / (0.9 * 0.267);
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    const Score score = ScoreMaker(seed).motion();
    const auto meant = play_ticks(score, "c", ticks_in(score) + 3);
    const auto shown =
        play_ticks(read_clips(write_clips(score, vector_bin_format)), "c", ticks_in(score) + 3);
    for (std::size_t tick = 0; tick < meant.size(); ++tick) {
      ASSERT_NEAR(shown[tick][channel::head], meant[tick][channel::head], 0.5 + fastest_head * half_tick_s)
          << seed;
      ASSERT_NEAR(shown[tick][channel::floor], meant[tick][channel::floor], 2 + 220 * half_tick_s) << seed;
    }
    EXPECT_NEAR(shown.back()[channel::head], meant.back()[channel::head], 0.5) << seed;
    EXPECT_NEAR(shown.back()[channel::floor], meant.back()[channel::floor], 2) << seed;
  }
}

}  // namespace
}  // namespace troupe::test
