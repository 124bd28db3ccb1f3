#include <gmock/gmock.h>

#include <cmath>

#include "base/wav.hpp"
#include "cli/cli.hpp"
#include "media/mix.hpp"
#include "troupe/media/sound.hpp"

namespace troupe::test {
namespace {

namespace fs = std::filesystem;
using namespace haptics;
using testing::ElementsAre;
using testing::HasSubstr;

class Touch : public Cli {
 protected:
  static Score taps_and_swell() {
    return {{{"tap", Haptic{Transient{}}}, {"rise", Haptic{Contour{{{0_ms, 0}, {400_ms, 1}, {500_ms, 0}}}}}},
            {timeline_of("2 taps! */ $x", {Launches{{{0_ms, "tap"}, {100_ms, "tap", {}, 0.6}}}}),
             timeline_of("swell", {Launches{{{0_ms, "rise"}}}})}};
  }

  static Score on_two_actuators() {
    return score_of({Launches{{{0_ms, "left"}, {200_ms, "far"}}}}, {},
                    {{"left", Haptic{MagSweep{100_ms}}, 0.5}, {"far", Haptic{MagSweep{100_ms}, 2}}});
  }

  /// Two knocks, at 200 and 600 ms.
  [[nodiscard]] std::string knocks() const {
    std::vector<float> samples(16'000);
    for (const int start : {3200, 9600}) {
      for (int i = 0; i < 2000; ++i)
        samples[start + i] = static_cast<float>(0.7 * std::sin(i * 0.2) * std::exp(-i / 300.0));
    }
    std::string bytes = wav_header({16'000}, 16'000);
    append_wav_samples(bytes, samples);
    return file("knocks.wav", bytes);
  }

  static Score score_in(const std::string& file) {
    Report ignored;
    return must(read_score(read_bytes(file), ignored)).score;
  }

  static std::vector<float> peaks_in(const std::string& wav) {
    const media::Audio audio = must(media::read_audio(wav));
    std::vector<float> peaks(audio.channels);
    for (std::size_t i = 0; i < audio.samples.size(); ++i)
      peaks[i % peaks.size()] = std::max(peaks[i % peaks.size()], std::round(20 * audio.samples[i]) / 20);
    return peaks;
  }
};

TEST_F(Touch, RenderWritesAChannelForEachActuatorOfTheDevice) {
  const std::string score = file("a.troupe", on_two_actuators());
  succeed({"render", score, "-o", path("a.wav")});
  EXPECT_THAT(peaks_in(path("a.wav")), ElementsAre(0.5, 0, 1));
  EXPECT_EQ(must(media::read_peaks(path("a.wav"))).duration(), 300_ms);
  succeed({"convert", score, "-o", path("same.wav")});
  EXPECT_EQ(read_bytes(path("same.wav")), read_bytes(path("a.wav")));

  EXPECT_THAT(messages({"render", score, "-o", path("a.wav"), "--device", "gamepad", "--gain", "0.5"}),
              HasSubstr(R"(effect "far": warning: its actuator, 2, is Unavailable)"));
  EXPECT_THAT(peaks_in(path("a.wav")), ElementsAre(0.25, 0));
  succeed({"render", score, "-o", path("a.wav"), "--from", "150", "--device",
           file("mine.json", R"({"actuators": [{"name": "a", "kind": "erm"}]})")});
  EXPECT_THAT(peaks_in(path("a.wav")), ElementsAre(1));
  EXPECT_THAT(messages({"render", score, "-o", path("a.wav"), "--device", "lar"}, 1),
              HasSubstr("the devices are lra, erm"));
}

TEST_F(Touch, TheSignalGoesOnAfterEachWait) {
  Score score = on_two_actuators();
  score.timelines[0].tracks.push_back({"waits", Signals{{{110'300_us, "a", true}, {120'700_us, "b", true}}}});
  succeed({"render", file("a.troupe", score), "-o", path("a.wav"), "--wait", "0"});
  EXPECT_THAT(peaks_in(path("a.wav")), ElementsAre(0.5, 0, 1));
}

TEST_F(Touch, SampleShowsEachMotorsLevel) {
  const Json frame = json_lines(
      succeed({"sample", file("a.troupe", on_two_actuators()), "--device", "erm", "--gain", "0.5"}))[7];
  EXPECT_EQ(*frame.find("channels")->find("haptic.2.level"), Json(0.5));
  EXPECT_EQ(*frame.find("channels")->find("motor.coin"), Json(0.5));
}

TEST_F(Touch, TheStageShowsTheVibration) {
  Score with_robot = on_two_actuators();
  with_robot.timelines[0].tracks.push_back(nods({"nod"}).timelines[0].tracks[0]);
  for (const Score& score : {on_two_actuators(), with_robot}) {
    succeed({"render", file("a.troupe", score), "-o", path("on/%d.png"), "--size", "120x80"});
    succeed({"render", path("a.troupe"), "-o", path("off/%d.png"), "--size", "120x80", "--gain", "0"});
    EXPECT_NE(read_bytes(path("on/2.png")), read_bytes(path("off/2.png")));
  }
}

TEST_F(Touch, OneCommandExportsEveryTimelineToEveryPlatform) {
  Score score = taps_and_swell();
  score.timelines[1].tracks.push_back({"sound", Media{"knocks.wav"}});
  score.timelines.push_back(nods({"nod"}).timelines[0]);
  const std::string sound = knocks();
  EXPECT_THAT(messages({"export", file("a.troupe", score), "-o", path("out")}),
              HasSubstr("14 files written: 0 errors"));
  for (const char* name :
       {"ivs/a.ivs", "kotlin/a.kt", "ahap/swell.ahap", "haptic/swell.haptic", "android/swell.xml",
        "rumble/swell.rumble.json", "web-vibration/swell.vibration.json", "wav/swell.wav",
        "haptic/2 taps! __ $x.haptic"})
    EXPECT_TRUE(fs::exists(path("out") / fs::path(name))) << name;
  EXPECT_EQ(read_bytes(path("out/ahap/knocks.wav")), read_bytes(sound));
  EXPECT_THAT(messages({"check", path("out"), "--strict"}), HasSubstr("0 errors"));
  EXPECT_THAT(messages({"export", path("a.troupe"), "-o", path("out"), "--to", "gltf"}, 2),
              HasSubstr("choose from ivs, ahap"));
}

TEST_F(Touch, TheKotlinCompilesAndPicksWhatEachPhoneCanPlay) {
  succeed({"convert", file("a.troupe", taps_and_swell()), "-o", path("Haptics.kt")});
  succeed({"convert", path("a.troupe"), "-o", path("more taps.kt")});
  const Outcome built = run_program({"kotlinc", path("Haptics.kt"), path("more taps.kt"), "tests/cli/android",
                                     "-include-runtime", "-d", path("a.jar")});
  ASSERT_EQ(built.status, 0) << built.err;
  const Outcome ran = run_program({"java", "-cp", path("a.jar"), "MainKt"});
  EXPECT_EQ(ran.out + ran.err,
            "primitives 1*1.0+0 1*0.6+80\nenvelope 500\n"
            "primitives 1*1.0+0 1*0.6+80\nwaveform 500\n"
            "switched 127\nswitched 500\n");
}

TEST_F(Touch, SoundBecomesAContourFromAnyContainer) {
  const std::string wav = knocks();
  for (const std::string name : {"a.wav", "a.mp4", "a.3gp", "a.k3g", "a.skm"}) {
    const std::string brand = name == "a.k3g" ? "k3g1" : "skm2";
    std::vector<std::string> words = {"ffmpeg", "-v", "error", "-i", wav, path(name)};
    if (name == "a.k3g" || name == "a.skm") words.insert(words.end() - 1, {"-f", "mp4", "-brand", brand});
    if (name == "a.3gp") words.insert(words.end() - 1, {"-codec:a", "aac"});
    ASSERT_EQ(run_program(words).status, 0) << name;
    succeed({"haptics", path(name), "-o", path("out/a.troupe")});
    const Score score = score_in(path("out/a.troupe"));
    EXPECT_EQ(std::get<Media>(score.timelines[0].tracks[0].content).path, "../" + name);
    const auto& taps = std::get<Contour>(std::get<Haptic>(score.effects.at(0).shape).kind).transients;
    ASSERT_EQ(taps.size(), 2) << name;
    EXPECT_NEAR(taps[1].time.ms(), 600, 10) << name;
    EXPECT_NEAR(must(media::read_peaks(path(name))).between(550_ms, 700_ms).high, 0.7, 0.1) << name;
  }
}

TEST_F(Touch, SoundThatStartsAfterThePictureStaysInStepWithIt) {
  ASSERT_EQ(run_program({"ffmpeg", "-v", "error", "-f", "lavfi", "-i", "color=s=64x64:d=2", "-itsoffset",
                         "0.5", "-i", knocks(), path("a.mp4")})
                .status,
            0);
  succeed({"haptics", path("a.mp4"), "-o", path("a.troupe")});
  EXPECT_NEAR(std::get<Contour>(std::get<Haptic>(score_in(path("a.troupe")).effects.at(0).shape).kind)
                  .transients.at(0)
                  .time.ms(),
              700, 10);
}

TEST_F(Touch, NoOutputReplacesAFileThatTheScorePlays) {
  const std::string before = read_bytes(knocks());
  succeed({"haptics", path("knocks.wav"), "-o", path("knocks.troupe")});
  EXPECT_THAT(messages({"render", path("knocks.troupe"), "-o", path("knocks.wav")}, 1),
              HasSubstr("the score plays this file"));
  messages({"convert", path("knocks.troupe"), "-o", path(""), "--to", "wav"}, 1);
  EXPECT_EQ(read_bytes(path("knocks.wav")), before);
}

TEST_F(Touch, AnExportIntoItsInputCanBeRunAgain) {
  file("song.mid", "MThd, but broken");
  Score score = taps_and_swell();
  for (const double magnitude : {1.0, 0.5}) {
    score.effects[0].magnitude = magnitude;
    file("a.troupe", score);
    EXPECT_THAT(messages({"export", folder.path, "-o", path("out"), "--to", "ios,ivs"}),
                HasSubstr("3 files written"));
  }
  EXPECT_TRUE(fs::exists(path("out/ahap/a/swell.ahap")));
}

TEST_F(Touch, APlatformsNameServesForItsFormat) {
  const std::string score = file("a.troupe", taps_and_swell());
  EXPECT_EQ(messages({"check", score, "--target", "iOS"}), messages({"check", score, "--target", "ahap"}));
  succeed({"convert", score, "--to", "quest", "-o", path("out/")});
  EXPECT_TRUE(fs::exists(path("out/swell.haptic")));
}

TEST_F(Touch, ALossThatPlatformsShareIsSaidOnceOfTheirFolders) {
  const std::string score = file("a.troupe", taps_and_swell());
  EXPECT_THAT(messages({"export", score, "-o", path("out"), "--to", "android,kotlin"}),
              HasSubstr("out/{android,kotlin}: "));
}

TEST_F(Touch, EveryRealSoundAndSongBecomesTouch) {
  CORPUS_OR_SKIP(data, "haptics/data");
  for (const char* kind : {"wav", "midi"}) {
    for (const fs::directory_entry& input : fs::directory_iterator(data / kind)) {
      EXPECT_THAT(messages({"haptics", input.path(), "-o", path("a.haptic")}),
                  testing::Not(HasSubstr("RF64-16bit-8kHz-stereo-reaper.wav: warning")));
      EXPECT_THAT(messages({"check", path("a.haptic"), "--strict"}), HasSubstr("0 errors")) << input;
    }
  }
}

TEST_F(Touch, AMissingMediaFileIsAWarningAndItsTrackIsKept) {
  Score score = on_two_actuators();
  score.timelines[0].tracks.push_back({"music", Media{"gone.mid"}});
  EXPECT_THAT(messages({"convert", file("a.troupe", score), "-o", path("b.troupe")}),
              HasSubstr(R"(warning: its file "gone.mid" is missing)"));
  EXPECT_TRUE(score_in(path("b.troupe")) == score);
}

TEST_F(Touch, PerformAddsATouchTrackFromTheVoice) {
  ASSERT_EQ(run_program({"flite", "-t", "Please pass me the big bottle.", "-o", path("line.wav")}).status, 0);
  succeed({"perform", path("line.wav"), "-o", path("a.troupe")});
  double strongest = 0;
  const std::vector<Json> frames = json_lines(succeed({"sample", path("a.troupe"), "--character", "head"}));
  for (const Json& frame : frames)
    strongest = std::max(strongest, *frame.find("channels")->find("haptic.0.level")->number());
  EXPECT_GT(strongest, 0.5);
  EXPECT_EQ(*frames.back().find("channels")->find("haptic.0.level"), Json(0));

  succeed({"render", path("a.troupe"), "-o", path("a.wav")});
  EXPECT_EQ(must(media::read_audio(path("a.wav"))).rate_hz, media::mix_rate_hz)
      << "a performance's WAV is its sound";
  EXPECT_THAT(messages({"convert", path("a.troupe"), "--character", "head", "-o", path("a.glb")}),
              HasSubstr("cannot hold touch"));
  EXPECT_THAT(messages({"perform", path("line.wav"), "-o", path("a.ahap")}),
              testing::Not(HasSubstr("warning")));
  succeed({"perform", path("line.wav"), "-o", path("a.troupe"), "--no-touch"});
  EXPECT_THAT(read_bytes(path("a.troupe")), testing::Not(HasSubstr("haptic")));
}

}  // namespace
}  // namespace troupe::test
