#include <map>

#include "formats/touch/touch_files.hpp"

namespace troupe::test {
namespace {

/// A pattern played by Apple's rules, with none of the reader's code.
class Phone {
 public:
  struct Event {
    double time;
    double length;
    double intensity = 1;
    double sharpness = 0;
  };

  /// With `absolute`, a point's time is counted as Lofelt counts it.
  explicit Phone(std::string_view text, bool absolute = false) {
    const Json document = must(parse_json(text));
    for (const Json& entry : *document.find("Pattern")->array()) {
      if (const Json* event = entry.find("Event")) add_event(*event);
      const Json* curve = entry.find("ParameterCurve");
      if (curve == nullptr) continue;
      const Json::Array& points = *curve->find("ParameterCurveControlPoints")->array();
      most_points = std::max(most_points, points.size());
      for (const Json& point : points) {
        controls_[*curve->find("ParameterID")->string()].push_back(
            {in_seconds(number_at(point, "Time") + (absolute ? 0 : number_at(*curve, "Time"))),
             number_at(point, "ParameterValue")});
      }
    }
  }

  [[nodiscard]] double gain(double time) { return control("HapticIntensityControl", time, 1); }
  [[nodiscard]] double sharpening(double time) { return control("HapticSharpnessControl", time, 0); }

  [[nodiscard]] double amplitude(double time) {
    double sum = 0;
    for (const Event& hum : hums)
      sum += time >= hum.time && time < hum.time + hum.length ? std::pow(hum.intensity * gain(time), 2) : 0;
    return std::min(sum, 1.0);
  }

  [[nodiscard]] double sharpness(double time) {
    for (const Event& hum : hums) {
      if (time >= hum.time && time < hum.time + hum.length) return hum.sharpness + sharpening(time);
    }
    return 0;
  }

  std::vector<Event> taps;
  std::vector<Event> hums;
  double end = 0.001;
  std::size_t most_points = 0;

 private:
  void add_event(const Json& json) {
    const std::string& type = *json.find("EventType")->string();
    if (type.starts_with("Audio")) return;
    Event event{number_at(json, "Time"), type == "HapticContinuous" ? number_at(json, "EventDuration") : 0};
    for (const Json& parameter : *json.find("EventParameters")->array())
      (*parameter.find("ParameterID") == Json("HapticIntensity") ? event.intensity : event.sharpness) =
          number_at(parameter, "ParameterValue");
    (type == "HapticContinuous" ? hums : taps).push_back(event);
    end = std::max(end, event.time + event.length);
  }

  double control(const std::string& id, double time, double rest) {
    const Points& points = controls_[id];
    return points.empty() || in_seconds(time) < points[0].time ? rest : value_at(points, in_seconds(time));
  }

  std::map<std::string, Points> controls_;
};

bool has_absolute_times(const fs::path& file) {
  const std::string name = file.filename();
  return name.starts_with("lofelt") || name.starts_with("meta") || name.starts_with("storm");
}

void expect_same_transients(const Contour& before, const Contour& after) {
  ASSERT_EQ(after.transients.size(), before.transients.size());
  for (std::size_t i = 0; i < before.transients.size(); ++i)
    EXPECT_NEAR(after.transients[i].time.ms(), before.transients[i].time.ms(), 1);
}

double difference(const Contour& before, const Contour& after, Time length) {
  return rms_of(length.seconds(), [&](double time) {
    return amplitude_at(before.amplitude, in_seconds(time)) - amplitude_at(after.amplitude, in_seconds(time));
  });
}

TEST(Ahap, EveryRealPatternKeepsEveryValue) {
  CORPUS_OR_SKIP(folder, "haptics/data/ahap");
  int same = 0;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const fs::path& file = entry.path();
    SCOPED_TRACE(file);
    const std::string original = read_bytes(file);
    const std::string again = round_trip(original, "ahap");
    if (is_alike(must(parse_json(again)), must(parse_json(original)))) {
      ++same;
      continue;
    }
    // A curve that is too long, or timed as Lofelt does it, is written anew with the same shape.
    Phone before(original, has_absolute_times(file));
    Phone after(again);
    EXPECT_TRUE(has_absolute_times(file));
    EXPECT_LE(after.most_points, 16);
    EXPECT_EQ(after.taps.size(), before.taps.size());
    EXPECT_LT(rms_of(before.end,
                     [&](double time) {
                       return std::abs(before.amplitude(time) - after.amplitude(time)) +
                              std::abs(before.sharpness(time) - after.sharpness(time));
                     }),
              1e-4);
  }
  EXPECT_EQ(same, 29);
}

TEST(Ahap, EveryRealPatternBecomesAClipWithinFivePercent) {
  CORPUS_OR_SKIP(folder, "haptics/data/ahap");
  for (const fs::path& file : valid_files(folder)) {
    SCOPED_TRACE(file);
    const Score score = read_any(read_bytes(file));
    const Score clip = read_any(written(score, "haptic"));
    const Contour converted = contour_of(clip);
    Phone phone(read_bytes(file), has_absolute_times(file));
    ASSERT_EQ(converted.transients.size(), phone.taps.size());
    for (const Phone::Event& tap : phone.taps)
      EXPECT_LE(first_after(converted.transients, in_seconds(tap.time) - 1_ms)->time,
                in_seconds(tap.time) + 1_ms);
    const Contour back = contour_of(read_any(written(clip, "ahap")));
    EXPECT_LT(difference(contour_of(score), back, clip_of(score).duration()), 0.05);
    expect_same_transients(converted, back);
    // Its ramps of 10 and 20 s are read as its maker meant them, and not as a phone plays them.
    if (file.stem() == "lofelt-long_clip") continue;
    EXPECT_LT(rms_of(phone.end,
                     [&](double time) {
                       return phone.amplitude(time) - amplitude_at(converted.amplitude, in_seconds(time));
                     }),
              0.05);
  }
}

TEST(Ahap, EveryRealClipBecomesAPatternWithinFivePercentAndApplesLimits) {
  CORPUS_OR_SKIP(folder, "haptics/data/haptic");
  for (const fs::path& file : valid_files(folder)) {
    SCOPED_TRACE(file);
    const Score score = read_any(read_bytes(file));
    const Contour contour = contour_of(score);
    std::string said;
    const std::string pattern = written(score, "ahap", &said);
    const Contour back = contour_of(read_any(written(read_any(pattern), "haptic")));
    Phone phone(pattern);
    EXPECT_LT(difference(contour, back, in_seconds(phone.end)), 0.05);
    expect_same_transients(contour, back);
    EXPECT_LE(phone.most_points, 16);
    for (const Phone::Event& hum : phone.hums) EXPECT_LE(hum.length, 30);
    for (std::size_t i = 0; i < phone.taps.size(); ++i) {
      const Phone::Event& tap = phone.taps[i];
      EXPECT_NEAR(std::pow(tap.intensity * phone.gain(tap.time), 2), contour.transients.at(i).amplitude,
                  0.001);
      EXPECT_NEAR(tap.sharpness + phone.sharpening(tap.time), contour.transients.at(i).sharpness, 0.001);
    }
    const double error = rms_of(phone.end, [&](double time) {
      return phone.amplitude(time) - amplitude_at(contour.amplitude, in_seconds(time));
    });
    EXPECT_TRUE(error < 0.05 || said.find("straight in intensity") != std::string::npos) << error;
  }
}

TEST(Ahap, OurPatternsAgreeWithTheMakersOwn) {
  CORPUS_OR_SKIP(data, "haptics/data");
  for (const std::string name : {"lofelt-3_points", "lofelt-17_points", "lofelt-long_clip",
                                 "meta-multiple_emphasis", "meta-valid_v1"}) {
    SCOPED_TRACE(name);
    Phone ours(written(read_any(read_bytes(data / "haptic" / (name + ".haptic"))), "ahap"));
    Phone theirs(read_bytes(data / "ahap" / (name + ".ahap")), true);
    EXPECT_NEAR(ours.end, theirs.end, 1e-5);
    EXPECT_LT(rms_of(theirs.end,
                     [&](double time) {
                       return std::sqrt(ours.amplitude(time)) - std::sqrt(theirs.amplitude(time));
                     }),
              0.02);
    // Theirs has no sharpness until its first frequency point, 10 ms in.
    EXPECT_LT(
        rms_of(theirs.end,
               [&](double time) { return time < 0.01 ? 0 : ours.sharpness(time) - theirs.sharpness(time); }),
        0.01);
    ASSERT_EQ(ours.taps.size(), theirs.taps.size());
    for (std::size_t i = 0; i < ours.taps.size(); ++i) {
      EXPECT_NEAR(ours.taps[i].time, theirs.taps[i].time, 1e-6);
      EXPECT_NEAR(ours.taps[i].intensity, theirs.taps[i].intensity, 1e-3);
      EXPECT_NEAR(ours.taps[i].sharpness, theirs.taps[i].sharpness, 1e-3);
    }
  }
}

constexpr std::string_view quirky = R"({"Version": 1, "Other": [1], "Pattern": [
  {"Event": {"Time": 0, "EventType": "HapticContinuous", "EventDuration": 1, "Mine": true, "EventParameters": [
    {"ParameterID": "HapticIntensity", "ParameterValue": 0.8}, {"ParameterID": "HapticAttackTime", "ParameterValue": 0.1},]}},
  {"Parameter": {"ParameterID": "HapticIntensityControl", "Time": 0.2, "ParameterValue": 0.5}},
  {"Event": {"Time": 0.3, "EventType": "HapticTransient"}},
  {"ParameterCurve": {"ParameterID": "HapticIntensityControl", "Time": 0.4, "ParameterCurveControlPoints": [
    {"Time": 0, "ParameterValue": 1}, {"Time": 0.4, "ParameterValue": 0.2}]}},
  {"Parameter": {"ParameterID": "HapticIntensityControl", "Time": 0.7, "ParameterValue": 1}},
  {"Parameter": {"ParameterID": "AudioVolumeControl", "Time": 0.2, "ParameterValue": 0.5}},
  {"Event": {"Time": 0.1, "EventType": "AudioContinuous", "EventDuration": 1}},
  {"Event": {"Time": 0.5, "EventType": "AudioCustom", "EventWaveformPath": "a/b.caf", "EventWaveformLoopEnabled": true}},
]})";

TEST(Ahap, ControlsActOnEveryEventAndTheNewestTakesOver) {
  const Contour contour = contour_of(read_any(quirky));
  for (const auto& [time, intensity] :
       std::map<Time, double>{{100_ms, 0.8}, {300_ms, 0.4}, {600_ms, 0.48}, {750_ms, 0.8}})
    EXPECT_NEAR(amplitude_at(contour.amplitude, time), intensity * intensity, 0.01) << time;
  EXPECT_EQ(contour.transients, (std::vector<Contour::Tap>{{300_ms, 0.25, 0.5}}));
}

TEST(Ahap, WhatIsNotPlayedIsKeptAndAnEditChangesOnlyItself) {
  EXPECT_THAT(complaints_about(quirky),
              HasSubstr(R"(line 3: note: the parameter "HapticAttackTime" is kept, but not played)"));
  EXPECT_EQ(must(parse_json(round_trip(quirky, "ahap"))), must(parse_json(quirky)));
  Score score = read_any(quirky);
  std::get<Launches>(score.timelines[0].tracks[1].content).items[0].magnitude = 0.81;
  std::string edited(quirky);
  EXPECT_EQ(must(parse_json(written(score, "ahap"))),
            must(parse_json(edited.replace(edited.find("0.8"), 3, "0.9"))));
}

TEST(Ahap, AHandWrittenRampIsNotTakenForLofelts) {
  constexpr std::string_view ramp =
      R"({"Version": 1, "Pattern": [{"Event": {"EventType": "HapticContinuous", "EventDuration": 4,
    "EventParameters": [{"ParameterID": "HapticIntensity", "ParameterValue": 1}, {"ParameterID": "HapticSharpness", "ParameterValue": 0}]}},
    {"ParameterCurve": {"ParameterID": "HapticIntensityControl", "Time": 1, "ParameterCurveControlPoints": [
      {"Time": 1, "ParameterValue": 0}, {"Time": 3, "ParameterValue": 1}]}}]})";
  EXPECT_NEAR(amplitude_at(contour_of(read_any(ramp)).amplitude, 3000_ms), 0.25, 0.01);
}

TEST(Ahap, AnotherFormatSaysThatItDropsWhatWasOnlyKept) {
  std::string said;
  written(read_any(written(read_any(quirky), "troupe")), "haptic", &said);
  EXPECT_THAT(said, HasSubstr("warning: what was kept of its ahap file, but is not played, is left out"));
}

TEST(Ahap, AudioIsAMediaTrack) {
  const Score score = score_of({Media{"hit.wav", 250_ms, {}, 0.5}, Launches{{{0_ms, "tap"}}}},
                               {{0_ms, 500_ms, 1}}, {{"tap", Haptic{Transient{}}}});
  EXPECT_EQ(Phone(written(score, "ahap")).taps.size(), 2);
  EXPECT_EQ(std::get<Media>(read_any(written(score, "ahap")).timelines[0].tracks.back().content),
            (Media{"hit.wav", 250_ms, {}, 0.5}));
}

TEST(Ahap, APatternMayLastLongerThanALaunchMayWait) {
  constexpr std::string_view late =
      R"({"Version": 1, "Pattern": [{"Event": {"Time": 2000, "EventType": "HapticContinuous", "EventDuration": 2}}]})";
  EXPECT_EQ(must(parse_json(round_trip(late, "ahap"))), must(parse_json(late)));
}

TEST(MetaClip, EveryRealClipKeepsEveryValue) {
  CORPUS_OR_SKIP(folder, "haptics/data/haptic");
  const std::vector<fs::path> files = valid_files(folder);
  EXPECT_EQ(files.size(), 42);
  for (const fs::path& file : files) {
    EXPECT_EQ(complaints_about(read_bytes(file)), "") << file;
    EXPECT_TRUE(is_alike(must(parse_json(round_trip(read_bytes(file), "haptic"))),
                         must(parse_json(read_bytes(file)))))
        << file;
  }
}

TEST(MetaClip, EachInvalidOneIsRefusedOrRepairedWithItsRuleNamed) {
  CORPUS_OR_SKIP(folder, "haptics/data/haptic");
  const std::map<std::string, std::string> rules = {
      {"invalid_empty_amplitude_envelope", "error: the amplitude envelope is empty"},
      {"invalid_fields_v1", R"(error: the clip has no "signals")"},
      {"invalid_single_amplitude_breakpoint", "only one amplitude point"},
      {"invalid_zero_duration", "duration is zero"},
      {"validation_v1_amplitude", "amplitude must be in the range 0 to 1"},
      {"validation_v1_emphasis_amplitude_range", "emphasis amplitude must be in the range"},
      {"validation_v1_emphasis_frequency_range", "emphasis frequency must be in the range"},
      {"validation_v1_sequence", "times must never decrease"}};
  for (const auto& [name, rule] : rules) {
    const std::string bytes = read_bytes(folder / ("meta-" + name + ".haptic"));
    EXPECT_THAT(complaints_about(bytes), HasSubstr(rule));
    if (rule.starts_with("error")) continue;
    EXPECT_EQ(complaints_about(round_trip(bytes, "haptic")), "") << name;
  }
}

TEST(MetaClip, AnEmphasisStaysOnItsOwnPointOfAStep) {
  constexpr std::string_view clip =
      R"({"version": {"major": 1}, "signals": {"impulses": [2], "continuous": {"envelopes": {"amplitude": [
      {"time": 0, "amplitude": 0.1, "emphasis": {"amplitude": 0.2, "frequency": 0}}, {"time": 1, "amplitude": 0.9},
      {"time": 1, "amplitude": 0.3, "emphasis": {"amplitude": 0.4, "frequency": 1}}, {"time": 1, "amplitude": 1}]}}}})";
  EXPECT_EQ(must(parse_json(round_trip(clip, "haptic"))), must(parse_json(clip)));
}

}  // namespace
}  // namespace troupe::test
