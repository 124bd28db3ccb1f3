#include <gmock/gmock.h>

#include "bench/support/heap.hpp"
#include "haptics/contours.hpp"
#include "haptics/feeling.hpp"
#include "haptics/flatten.hpp"
#include "troupe/base/random.hpp"

namespace troupe::test {
namespace {

using testing::HasSubstr;

constexpr std::array forms{Form::square, Form::triangle, Form::sine, Form::sawtooth_up, Form::sawtooth_down};

float largest_step(const Samples& samples) {
  float largest = std::abs(samples[0]);
  for (std::size_t i = 1; i < samples.size(); ++i)
    largest = std::max(largest, std::abs(samples[i] - samples[i - 1]));
  return largest;
}

/// Every kind of effect, overlapping at odd times, in a repeat.
Score medley(std::uint64_t seed) {
  std::vector<Effect> effects = {
      {"0", Haptic{Periodic{150_ms, 7042_us, Form::sawtooth_up, Style::sharp, {30_ms, 1, 40_ms}}}, 0.4},
      {"1", Haptic{Periodic{300_ms, 90_ms, forms.at(seed % 5)}, 1}, 0.5},
      {"2", Haptic{MagSweep{200_ms, 0.2, Style::strong, {80_ms}}}, 0.6},
      {"3", Haptic{Transient{0.9}}, 0.7},
      {"4", Haptic{Contour{{{0_ms, 0.5}, {60_ms, 0}, {60_ms, 0.4}, {130_ms, 0.1}},
                           {{0_ms, 0}, {90_ms, 1}},
                           {{20_ms}, {30_ms, 0.5}}}}},
      {"5", Haptic{Interpolated{{{0, 0.2, 40_ms}, {1, 0.6, 80_ms}}, 0.3, 200_ms}}},
      {"6", Haptic{Waveform{.rate_hz = 100, .samples = {0, 9000, -9000, 20000, 0, -300}}}}};
  Launches launches;
  for (std::uint64_t i = 0; i < 14; ++i)
    launches.items.push_back({Time{Random(seed).at(i).integer(0, 900'000)}, std::to_string(i % 7)});
  return score_of({launches, curve_of("haptic.gain", {{100_ms, 1}, {800_ms, 0.3}})}, {{200_ms, 600_ms, 1}},
                  effects);
}

TEST(Synthesis, EachWaveHasItsOwnHarmonics) {
  constexpr double pi = std::numbers::pi;
  const std::array<std::array<double, 3>, 5> harmonics{{{4 / pi, 0, 4 / pi / 3},
                                                        {8 / pi / pi, 0, 8 / pi / pi / 9},
                                                        {1, 0, 0},
                                                        {2 / pi, 1 / pi, 2 / pi / 3},
                                                        {2 / pi, 1 / pi, 2 / pi / 3}}};
  on_each_simd_target([&](std::string_view target) {
    for (std::size_t i = 0; i < forms.size(); ++i) {
      const Samples samples = Feeling(launching(Periodic{1000_ms, 20_ms, forms.at(i)}, 0.5)).next(1000_ms);
      for (int n = 0; n < 3; ++n)
        EXPECT_NEAR(amplitude_at_hz(samples, 50 * (n + 1)), 0.5 * harmonics.at(i).at(n), 0.01) << target << i;
      EXPECT_EQ(samples[40] > 0, forms.at(i) != Form::sawtooth_down);
    }
  });
}

TEST(Synthesis, NoWaveAliases) {
  // 312.5 Hz does not divide the rate, so what folded back would lie between its harmonics.
  for (const Form form : forms) {
    Feeling feeling(launching(Periodic{2000_ms, 3200_us, form}));
    feeling.next(8_ms);
    const Samples samples = feeling.next(160_ms);
    double strongest = 0;
    for (int i = 1; i < 64; ++i)
      strongest = std::max(strongest, i % 5 != 0 ? amplitude_at_hz(samples, 62.5 * i) : 0);
    EXPECT_LT(strongest, 0.001) << static_cast<int>(form);  // −60 dB.
  }
}

TEST(Synthesis, AWaveformAtAHighRateLosesWhatWouldAlias) {
  Waveform waveform{.rate_hz = 48'000};
  for (int i = 0; i < 9600; ++i) {
    const double turn = 2 * std::numbers::pi * i / 48'000;
    waveform.samples.push_back(
        static_cast<std::int16_t>(16384 * std::sin(200 * turn) + 8192 * std::sin(7700 * turn)));
  }
  const Samples samples = Feeling(launching(waveform)).next(200_ms);
  EXPECT_NEAR(amplitude_at_hz(samples, 200), 0.5, 0.01);
  EXPECT_LT(amplitude_at_hz(samples, 300), 0.002);
}

TEST(Synthesis, NothingClicks) {
  // At this rate, any jump would be far larger than the steps of a wave or of a ramp of 1 ms.
  for (const char* device : {"voice-coil", "lra", "erm"}) {
    for (std::uint64_t seed = 0; seed < 5; ++seed) {
      Feeling feeling(medley(seed), *stock_device(device), 96'000);
      Samples all;
      const auto go_on = [&] {
        const Samples more = feeling.next(201_ms);
        all.insert(all.end(), more.begin(), more.end());
      };
      go_on();
      feeling.player.seek(700_ms);
      go_on();
      feeling.synthesiser.set_gain(3);
      feeling.synthesiser.set_interpolant(1);
      go_on();
      feeling.player.set_rate(0.5);
      go_on();
      feeling.player.stop();
      go_on();
      EXPECT_GT(peak_of(all), 0.3);
      EXPECT_LT(largest_step(all), 0.05) << device << seed;
      EXPECT_EQ(all.back(), 0) << device << seed;
    }
  }
}

TEST(Synthesis, BlocksChangeNothingAndAllocateNothing) {
  const Samples whole = Feeling(medley(1), *stock_device("gamepad"), 44'100).next(1500_ms);
  Feeling feeling(medley(1), *stock_device("gamepad"), 44'100);
  Samples pieces(whole.size());
  const std::size_t before = allocation_count();
  for (std::size_t at = 0, size = 1; at < pieces.size(); at += size, size = size * 7 % 501)
    feeling.synthesiser.render(feeling.player,
                               std::span(pieces).subspan(at, std::min(size, pieces.size() - at)));
  EXPECT_EQ(allocation_count(), before);
  EXPECT_EQ(pieces, whole);
  EXPECT_NEAR(feeling.player.now().ms(), 1500, 4.4);
}

TEST(Synthesis, FramesSignalAndFlattenedContourAgree) {
  const Device plain{.actuators = {{.kind = Actuator::Kind::erm, .follows_style = false}}, .composite = true};
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    const Score score = medley(seed);
    const Samples drive = Feeling(score, plain).next(2000_ms);
    const Contour flat = must(flatten(clip_of(score), clip_of(score).duration(), Taps::folded, plain, 0));
    Performing take(score);
    int apart = 0;
    for (Time time; time < 2000_ms; time += 1_ms) {
      const float shown = take.at(time, level);
      EXPECT_NEAR(amplitude_at(flat.amplitude, time), shown, 0.015) << seed << " " << time;
      apart += std::abs(drive[time.us / 125] - shown) > 0.01 ? 1 : 0;
    }
    EXPECT_LT(apart, 80) << seed;  // The signal has a ramp at each start and end.
  }
}

TEST(Synthesis, AnLraPlaysEveryWaveAtItsResonanceAndALongOneAsPulses) {
  const Samples fast =
      Feeling(launching(Periodic{1000_ms, 4_ms, Form::sine, Style::smooth}), "lra").next(1000_ms);
  EXPECT_GT(amplitude_at_hz(fast, 173), 0.9);
  Feeling slow(launching(Periodic{1000_ms, 100_ms, Form::square, Style::smooth}), "lra");
  EXPECT_GT(peak_of(slow.next(51_ms)), 0.95);
  EXPECT_EQ(peak_of(slow.next(47_ms)), 0);
}

TEST(Synthesis, AGamepadSharesOneActuatorBySharpness) {
  const Samples dull = Feeling(launching(MagSweep{.sharpness = 0}), "gamepad").next(100_ms);
  const Samples sharp = Feeling(launching(MagSweep{.sharpness = 1}), "gamepad").next(100_ms);
  EXPECT_EQ(std::pair(peak_of(dull, 0, 2), peak_of(dull, 1, 2)), std::pair(1.0F, 0.0F));
  EXPECT_EQ(std::pair(peak_of(sharp, 0, 2), peak_of(sharp, 1, 2)), std::pair(0.0F, 1.0F));
}

struct Response {
  float early;
  float steady;
  float after;
};

Response response_of(const char* device, Style style) {
  Samples samples = Feeling(launching(MagSweep{400_ms, 0.707, style}, 0.5), device).next(500_ms);
  must(ActuatorModel::create(*stock_device(device))).feel(samples);
  const auto peak_at = [&](int ms) { return peak_of(std::span(samples).subspan(8L * ms, 96)); };
  return {peak_at(12), peak_at(380), peak_at(420)};
}

TEST(ActuatorModel, OverdriveStartsAMotorSoonerAndBrakingStopsItSooner) {
  for (const char* device : {"lra", "erm"}) {
    const Response smooth = response_of(device, Style::smooth);
    const Response strong = response_of(device, Style::strong);
    const Response sharp = response_of(device, Style::sharp);
    EXPECT_NEAR(smooth.steady, device == std::string("lra") ? 0.5 : 0.25,
                0.02);  // An ERM's goes by the square.
    EXPECT_NEAR(sharp.steady, smooth.steady, 0.01);
    EXPECT_GT(strong.early, 1.25 * smooth.early) << device;
    EXPECT_NEAR(strong.after, smooth.after, 0.01) << device;
    EXPECT_LT(sharp.after, 0.25 * strong.after) << device;
  }
}

TEST(ActuatorModel, AnErmStallsUnderAWeakDrive) {
  Samples samples(4000, 0.15F);
  must(ActuatorModel::create(*stock_device("erm"))).feel(samples);
  EXPECT_EQ(peak_of(samples), 0);
}

TEST(Devices, AProfileIsData) {
  Report report;
  const Device device =
      must(read_device(R"({"actuators": [{"name": "a", "kind": "LRA", "resonance_hz": 235}, // Left.
      {"name": "b", "kind": "erm", "stal": 0},]})",
                       report));
  EXPECT_TRUE(device.composite);
  EXPECT_EQ(device.actuators[0].low_hz, 235);
  EXPECT_THAT(text_of(report), HasSubstr(R"(did you mean "stall")"));
  EXPECT_THAT(error_of(read_device(R"({"actuators": [{"name": "a", "kind": "lra", "q": 0}]})", report)),
              HasSubstr(R"(actuator "a": error: its q)"));
  EXPECT_THAT(error_of(Synthesiser::create({})), HasSubstr("from 1 to 16 actuators"));
  EXPECT_THAT(error_of(Synthesiser::create(device, 100)), HasSubstr("8,000"));
}

}  // namespace
}  // namespace troupe::test
