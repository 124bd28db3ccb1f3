#include <fmt/format.h>

#include <chrono>
#include <cmath>
#include <cstring>
#include <thread>

#include "base/wav.hpp"
#include "cli/cli.hpp"
#include "devices/vmc/marionette.hpp"
#include "support/running_program.hpp"

namespace troupe::test {
namespace {

using testing::HasSubstr;
using Samples = std::vector<std::int16_t>;

/// SDL's disk driver stands in for the sound card: it plays into a file, and hears one.
class Play : public Cli {
 protected:
  [[nodiscard]] std::vector<std::string> command(std::vector<std::string> words) const {
    words.insert(words.begin(),
                 {"env", "SDL_AUDIODRIVER=disk", "SDL_DISKAUDIOFILE=" + path("out.raw"),
                  "SDL_DISKAUDIOFILEIN=" + path("in.raw"), "HOME=" + folder.path.string(), TROUPE_PROGRAM});
    return words;
  }

  /// A score of 100 ms, whose last moment cues 400 ms of a sound that counts its samples.
  std::string counting_score() {
    Samples count(19'200);
    for (std::size_t i = 0; i < count.size(); ++i) count[i] = static_cast<std::int16_t>(i + 1);
    std::filesystem::create_directory(folder / "sounds");
    file("sounds/count.wav", wav_header({48'000, 1}, std::ssize(count)) +
                                 std::string(reinterpret_cast<const char*>(count.data()), 2 * count.size()));
    return file("count.troupe", R"({"troupe": 1, "timelines": [{"name": "count", "tracks": [
        {"name": "s", "type": "sound", "items": [{"time_ms": 100, "groups": [[{"sound": "count"}]]}]}]}]})");
  }

  /// The left side, without its silences.
  [[nodiscard]] Samples heard() const {
    const std::string bytes = read_bytes(path("out.raw"));
    Samples left;
    for (std::size_t at = 0; at + 4 <= bytes.size(); at += 4) {
      std::int16_t sample = 0;
      std::memcpy(&sample, &bytes[at], 2);
      if (sample != 0) left.push_back(sample);
    }
    return left;
  }

  /// False if it never comes true.
  bool receive_until(const std::function<bool()>& is_done) {
    for (int waited_ms = 0; waited_ms < 30'000 && !is_done(); waited_ms += 5) {
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
      receiver.receive({});
    }
    return is_done();
  }

  [[nodiscard]] std::string vmc() const { return fmt::format("vmc:{}", receiver.port); }

  Marionette receiver;
};

TEST_F(Play, ASoundRingsOutOnTheSpeakerUnasked) {
  const Outcome outcome = run_program(command({"play", counting_score()}));
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.err, HasSubstr("Playing on speaker"));
  const Samples samples = heard();
  // Its first 10 ms may be cut to catch up after a stall, and no more: the rest follows the programme's end.
  ASSERT_GE(samples.size(), 19'200U - 480);
  for (std::size_t i = 0; i < samples.size(); ++i) ASSERT_EQ(samples[i], 19'201 - samples.size() + i);
}

TEST_F(Play, UntilCutsTheSound) {
  const Outcome outcome =
      run_program(command({"play", counting_score(), "--on", "speaker:1", "--until", "300"}));
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  ASSERT_FALSE(heard().empty());
  EXPECT_EQ(heard().back(), 9600);
}

TEST_F(Play, EachSignalEndsAnEndlessPerformanceAtRest) {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGTSTP}) {
    RunningProgram program(
        command({"play", "examples/greeting.troupe", "--loops", "0", "--on", vmc(), "--on", "speaker"}));
    const auto is_moving = [&] {
      const auto is_set = [](const auto& blend) { return blend.second > 0; };
      return !receiver.frames.empty() &&
             std::any_of(receiver.frames.back().blends.begin(), receiver.frames.back().blends.end(), is_set);
    };
    ASSERT_TRUE(receive_until(is_moving)) << program.errors();
    program.end(signal);
    EXPECT_TRUE(receive_until([&] { return !is_moving(); })) << signal;
  }
}

TEST_F(Play, AMicrophoneMovesTheMouthAndSilenceShutsIt) {
  run_program({"flite", "-voice", "kal16", "-t", "Father has a calm heart", "-o", path("line.wav")});
  ASSERT_EQ(run_program({"ffmpeg", "-i", path("line.wav"), "-af", "adelay=500,apad=pad_dur=40", "-ar",
                         "48000", "-f", "f32le", path("in.raw")})
                .status,
            0);
  RunningProgram program(command({"play", "--mic", "--still", "--on", vmc()}));
  const auto opening = [](const Shown& frame) { return frame.blends.at("A"); };
  const auto has_opened = [&] {
    return std::any_of(receiver.frames.begin(), receiver.frames.end(),
                       [&](const Shown& frame) { return opening(frame) > 0.3; });
  };
  ASSERT_TRUE(receive_until(has_opened)) << program.errors();
  EXPECT_EQ(opening(receiver.frames.front()), 0);
  EXPECT_TRUE(receive_until(
      [&] { return receiver.frames.back().time_s > 3 && opening(receiver.frames.back()) == 0; }));
  EXPECT_EQ(program.end(SIGINT), 0) << program.errors();
}

TEST_F(Play, DevicesAreListedAsTheyAreNamed) {
  const Json listed = must(parse_json(run_program(command({"devices", "--json"})).out));
  std::vector<std::string> names;
  for (const Json& device : *listed.array()) names.push_back(*device.find("name")->string());
  EXPECT_THAT(names, testing::IsSupersetOf({"speaker:1", "vmc", "mic:1"}));
}

TEST_F(Play, WhatCannotBePlayedSaysWhy) {
  const auto refusal = [&](const std::vector<std::string>& words, int status) {
    const Outcome outcome = run_program(command(words));
    EXPECT_EQ(outcome.status, status) << outcome.err;
    return outcome.err;
  };
  const std::string nod = file("nod.troupe", nods({"nod"}));
  EXPECT_THAT(refusal({"play"}, 2), HasSubstr("name a file, or give --mic"));
  EXPECT_THAT(refusal({"play", nod}, 1), HasSubstr("name a device with --on"));
  EXPECT_THAT(refusal({"play", nod, "--trigger", "ag_nod", "--mic"}, 1), HasSubstr("nobody can speak"));
  std::filesystem::create_directory(folder / "animationGroups");
  file("animationGroups/ag_nod.json", R"({"Animations": [{"Name": "nod", "Weight": 1}]})");
  EXPECT_THAT(refusal({"play", nod, "--trigger", "ag_nod", "--on", vmc()}, 1),
              HasSubstr("it needs a character"));
  EXPECT_THAT(refusal({"play", nod, "--on", "speakr"}, 2), HasSubstr("\"speaker\""));
  EXPECT_THAT(refusal({"play", nod, "--on", "speaker:7"}, 1),
              HasSubstr("speaker:7: error: there is no such device"));
  EXPECT_THAT(refusal({"play", "--mic-device", "mic:7", "--on", vmc()}, 1),
              HasSubstr("mic: error: there is no such"));
}

}  // namespace
}  // namespace troupe::test
