#include "base/wav.hpp"
#include "formats/touch/touch_files.hpp"
#include "formats/xml/xml.hpp"

namespace troupe::test {
namespace {

Score one_of_each() {
  return score_of(
      {Launches{
          {{0_ms, "wave"}, {300_ms, "tap"}, {400_ms, "swell"}, {900_ms, "blend"}, {1200_ms, "recorded"}}}},
      {{0_ms, 350_ms, 1}},
      {{"wave", Haptic{Periodic{200_ms, 100_ms}}, 0.8},
       {"tap", Haptic{Transient{}}},
       {"swell", Haptic{Contour{{{0_ms, 0}, {400_ms, 1}}}}},
       {"blend", Haptic{Interpolated{{{0, 0.2}, {1, 1}}, 0.5, 200_ms}}},
       {"recorded", Haptic{Waveform{.rate_hz = 100, .samples = std::vector<std::int16_t>(20, 16384)}}}});
}

Score launching_one(Haptic haptic, double magnitude = 1) {
  return score_of({Launches{{{0_ms, "it"}}}}, {}, {{"it", std::move(haptic), magnitude}});
}

TEST(TouchFormats, EachKindOfEffectFeelsAlikeInEachFormatAndItsLossesAreTold) {
  const Contour before = contour_of(one_of_each(), Taps::folded);
  for (const char* format : {"ivs", "ahap", "haptic", "android"}) {
    std::string said;
    const Contour after = contour_of(read_any(written(one_of_each(), format, &said)), Taps::folded);
    EXPECT_LT(rms_of(1.8,
                     [&](double time) {
                       return amplitude_at(before.amplitude, in_seconds(time)) -
                              amplitude_at(after.amplitude, in_seconds(time));
                     }),
              0.03)
        << format;
    for (const char* loss : {"repeats are written out", R"(a sharpness: "wave")",
                             R"(its envelope: "recorded")", R"(interpolant: "blend")"})
      EXPECT_THAT(said, HasSubstr(loss)) << format;
  }
}

TEST(TouchFormats, WhatCannotBeHeldIsRefusedOrNamed) {
  Report report;
  const Score endless = launching_one({MagSweep{Time::endless()}});
  Score with_others = one_of_each();
  with_others.timelines[0].tracks.push_back({"smile", curve_of("smile", {{0_ms, 1}})});
  with_others.effects.push_back(steady("for ever", Time::endless()));
  with_others.timelines[0].tracks.push_back({"sway", Launches{{{0_ms, "for ever"}}}});
  with_others.timelines.push_back(timeline_of("second", {Launches{{{0_ms, "tap"}}}}));
  for (const char* format : {"ahap", "haptic", "android", "rumble", "web-vibration", "wav"}) {
    EXPECT_THAT(error_of(write_score(endless, format, {}, report)), HasSubstr("--until")) << format;
    EXPECT_TRUE(write_score(endless, format, {.until = 100'000_ms}, report)) << format;
    EXPECT_THAT(error_of(write_score(score_of({}), format, {}, report)), HasSubstr("nothing haptic"))
        << format;
    std::string said;
    written(with_others, format, &said);
    EXPECT_THAT(said, HasSubstr(R"(left out: "smile", "sway")"));
    EXPECT_THAT(said, HasSubstr(R"(which is "main", and not "second")"));
  }
}

TEST(Android, WhatRepeatsFasterThanAPhoneCanIsNoFlood) {
  const Score score = read_any(R"(<vibration-effect><waveform-effect><repeating>
    <waveform-entry durationMs="0.001" amplitude="20"/></repeating></waveform-effect></vibration-effect>)");
  EXPECT_EQ(score.timelines.at(0).repeats.at(0).count, 5000);
}

TEST(Android, EachKindOfEffectIsReadAndWrittenBackAsItWas) {
  constexpr std::string_view text = R"(<haptic-feedback-constants><constant id="7"><vibration-select>
    <vibration-effect><basic-envelope-effect initialSharpness="0"><control-point intensity="1" sharpness="1" durationMs="100"/>
      <control-point intensity="0" sharpness="1" durationMs="20"/></basic-envelope-effect></vibration-effect>
    <vibration-effect><primitive-effect name="click" scale=".5"/><primitive-effect name="thud" delayMs="38"/></vibration-effect>
    <vibration-effect><waveform-effect><waveform-entry durationMs="30" amplitude="default"/><repeating>
      <waveform-entry durationMs="100" amplitude="51"/><waveform-entry durationMs="100" amplitude="0"/></repeating></waveform-effect></vibration-effect>
    <vibration-effect><waveform-envelope-effect><control-point amplitude="0.5" frequencyHz="300" durationMs="50"/></waveform-envelope-effect></vibration-effect>
    <vibration-effect><predefined-effect name="double_click"/></vibration-effect>
    <vibration-effect><vendor-effect>AAEC</vendor-effect></vibration-effect></vibration-select></constant></haptic-feedback-constants>)";
  const Score score = read_any(text);
  ASSERT_EQ(score.timelines.size(), 6);
  const auto nth = [&](std::size_t i) {
    return contour_of(extract_timeline(score, score.timelines[i].name));
  };
  EXPECT_EQ(score.timelines[0].name, "constant 7");
  EXPECT_NEAR(value_at(nth(0).sharpness, 50_ms), 0.5, 0.01);
  EXPECT_EQ(nth(1).transients, (std::vector<Contour::Tap>{{0_ms, 0.5, 0.7}}));
  EXPECT_NEAR(amplitude_at(nth(1).amplitude, 65_ms), 1, 0.01);
  for (const auto& [time, value] : {std::pair(10_ms, 1.0), {100_ms, 0.2}, {200_ms, 0}, {300_ms, 0.2}})
    EXPECT_NEAR(amplitude_at(nth(2).amplitude, time), value, 1e-3);
  EXPECT_NEAR(value_at(nth(3).sharpness, 25_ms), 1, 0.01);
  EXPECT_EQ(nth(4).transients.size(), 2);
  EXPECT_THAT(complaints_about(text), HasSubstr(R"(line 9: warning: "vendor-effect" is not understood)"));
  EXPECT_EQ(xml::to_json(must(xml::parse(round_trip(text, "android")))),
            xml::to_json(must(xml::parse(text))));
}

TEST(Android, AnEditedImportIsFittedAnew) {
  Score score = read_any(
      R"(<vibration-effect><primitive-effect name="click"/><primitive-effect name="tick" delayMs="50"/></vibration-effect>)");
  score.effects[0].magnitude = 0.8;
  EXPECT_THAT(written(score, "android"), HasSubstr(R"(<primitive-effect name="click" scale="0.8" delayMs="0"/>
  <primitive-effect name="tick" scale="0.8" delayMs="50"/>)"));
  EXPECT_THAT(
      complaints_about(R"(<vibration-effect><primitive-effect name="click" scale="2"/></vibration-effect>)"),
      HasSubstr("must be from 0 to 1"));
}

TEST(Rumble, ActuatorsAreMotorsAndNoStepIsTooLongForABrowser) {
  const Score score = score_of({Launches{{{0_ms, "low"}, {100_ms, "high"}, {0_ms, "trigger"}}}}, {},
                               {{"low", Haptic{MagSweep{6000_ms}}, 0.5},
                                {"high", Haptic{MagSweep{100_ms}, 1}},
                                {"trigger", Haptic{MagSweep{}, 2}}});
  std::string said;
  const Json json = must(parse_json(written(score, "rumble", &said)));
  EXPECT_EQ(*json.find("low"), Json(Json::Array{0.5, 0.5, 0.5, 0.5}));
  EXPECT_EQ(*json.find("high"), Json(Json::Array{0, 1, 0, 0}));
  double total = 0;
  for (const Json& ms : *json.find("durations_ms")->array()) {
    EXPECT_LE(*ms.number(), 5000);
    total += *ms.number();
  }
  EXPECT_EQ(total, 6000);
  EXPECT_THAT(said, HasSubstr("Unavailable"));
}

TEST(WebVibration, EachCallStartsOnAndKeepsToTheLimits) {
  const Score score =
      score_of({Launches{{{50_ms, "pulses"}, {1000_ms, "long"}}}}, {},
               {{"pulses", Haptic{Periodic{600_ms, 100_ms}}}, {"long", Haptic{MagSweep{12'000_ms}}}});
  EXPECT_EQ(must(parse_json(written(score, "web-vibration"))), must(parse_json(R"({"calls": [
      {"time_ms": 50, "pattern": [50, 50, 50, 50, 50, 50, 50, 50, 50]}, {"time_ms": 550, "pattern": [50, 400, 10000, 0, 2000]}]})")));
}

TEST(Waveform, ItsFileIsReadAndItsSamplesAreSavedWithTheScore) {
  std::string wav = wav_header({16'000, 2}, 1600);
  append_wav_samples(wav, std::vector<float>(3200, 0.5F));
  constexpr std::string_view text =
      R"({"troupe": 1, "effects": [{"name": "w", "type": "haptic", "kind": "waveform", "path": "w.wav", "bits": 8}],
      "timelines": [{"name": "t", "tracks": [{"name": "a", "type": "launch", "items": [{"time_ms": 0, "effect": "w"}]}]}]})";
  Report report;
  const Score score = must(read_score(text, report, [&](std::string_view /*path*/) -> Result<std::string> {
                        return wav;
                      })).score;
  EXPECT_EQ(clip_of(score).duration(), 100_ms);
  EXPECT_EQ(Performing(score).at(50_ms, "haptic.0.level"), 0.5F);
  EXPECT_EQ(complaints_about(written(score, "troupe")), "");
  EXPECT_TRUE(read_any(written(score, "troupe")) == score);
  EXPECT_THAT(complaints_about(text),
              HasSubstr(R"(effect "w": warning: its file "w.wav" is not used, so it is silent)"));
}

}  // namespace
}  // namespace troupe::test
