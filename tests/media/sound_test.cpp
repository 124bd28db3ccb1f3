#include "troupe/media/sound.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "media/mix.hpp"
#include "media/sound_folder.hpp"
#include "programs.hpp"
#include "support/support.hpp"

namespace troupe::media {
namespace {

namespace fs = std::filesystem;
using test::error_of;
using test::must;
using testing::HasSubstr;

constexpr std::size_t frames_per_ms = mix_rate_hz / 1000;

float peak(const Audio& mix, std::size_t from_ms, std::size_t to_ms) {
  float most = 0;
  for (std::size_t i = 2 * from_ms * frames_per_ms; i < 2 * to_ms * frames_per_ms; ++i)
    most = std::max(most, std::abs(mix.samples.at(i)));
  return most;
}

// How far 100..400 ms of the mix strays from a sine wave.
double distortion(const Audio& mix, double hz, double amplitude) {
  double most = 0;
  for (std::size_t frame = 100 * frames_per_ms; frame < 400 * frames_per_ms; ++frame) {
    const double expected =
        amplitude * std::sin(2 * std::numbers::pi * hz * static_cast<double>(frame) / mix_rate_hz);
    most = std::max(most, std::abs(mix.samples.at(2 * frame + 1) - expected));
  }
  return most;
}

class Sound : public testing::Test {
 protected:
  // Half a second at half of full scale.
  fs::path tone(const std::string& name, int hz = 1000, int rate_hz = mix_rate_hz) {
    test::ffmpeg({"-f", "lavfi", "-i", fmt::format("aevalsrc=0.5*sin(2*PI*{}*t):s={}:d=0.5", hz, rate_hz),
                  folder / name});
    return folder / name;
  }

  Audio mixed(const std::vector<PlacedSound>& sounds, Time length = {}) {
    must(write_mix(folder / "mix.wav", sounds, length, report));
    return must(read_audio(folder / "mix.wav"));
  }

  test::TemporaryFolder folder;
  Report report;
};

TEST_F(Sound, OnlyWhatLiesBetweenItsSkippedStartAndItsCutIsHeard) {
  const Audio mix =
      mixed({{.time = 100_ms, .file = tone("a.wav"), .skipped = 100_ms, .cut = 400_ms}}, 600_ms);
  EXPECT_EQ(peak(mix, 0, 200), 0);
  EXPECT_NEAR(peak(mix, 200, 201), 0.5, 0.01);
  EXPECT_NEAR(peak(mix, 399, 400), 0.5, 0.01);
  EXPECT_EQ(peak(mix, 400, 600), 0);
}

TEST_F(Sound, CommonFormatsAreDecoded) {
  for (const char* name : {"a.flac", "a.mp3", "-odd: $name.m4a"}) {
    const Audio audio = must(read_audio(tone(name, 1000, 44'100)));
    EXPECT_EQ(audio.rate_hz, 44'100);
    EXPECT_EQ(audio.channels, 1);
    EXPECT_NEAR(static_cast<double>(audio.samples.size()), 22'050, 1200) << name;
    EXPECT_NEAR(peak(audio, 50, 100), 0.5, 0.06) << name;
  }
}

TEST_F(Sound, AnUnreadableFileIsAnErrorAloneAndAWarningInAMix) {
  test::write_bytes(folder / "text.wav", "this is not a sound");
  test::write_bytes(folder / "empty.wav", "");
  EXPECT_THAT(error_of(read_audio(folder / "text.wav")),
              HasSubstr("text.wav: error: ffmpeg could not read it as audio"));
  EXPECT_THAT(error_of(read_audio(folder / "empty.wav")), HasSubstr("is empty"));
  EXPECT_EQ(peak(mixed({{0_ms, folder / "gone.wav"}, {5_ms, folder / "gone.wav"}}, 10_ms), 0, 10), 0);
  EXPECT_EQ(report.count(Severity::warning), 1);
}

TEST_F(Sound, SoundsPlayAtTheirTimesAndVolumesToTheirEnds) {
  const fs::path file = tone("a.wav");
  const Audio mix = mixed({{703_ms, file, 0.5}, {milliseconds(-400), file}}, 1000_ms);
  EXPECT_EQ(test::ffprobe(folder / "mix.wav", "stream=sample_rate,channels,duration"), "48000,2,1.203000\n");
  EXPECT_NEAR(peak(mix, 99, 100), 0.5, 0.001);
  EXPECT_EQ(peak(mix, 100, 703), 0);
  EXPECT_NEAR(peak(mix, 703, 704), 0.25, 0.001);
  EXPECT_EQ(mixed({{0_ms, file}}, 2000_ms).samples.size(), 2 * 2000 * frames_per_ms);
}

TEST_F(Sound, ResamplingKeepsPitchPhaseAndLengthAndDoesNotAlias) {
  for (const int rate_hz : {8000, 44'100, 96'000}) {
    const Audio mix = mixed({{0_ms, tone(fmt::format("{}.wav", rate_hz), 2500, rate_hz)}});
    EXPECT_EQ(mix.samples.size(), 2 * 500 * frames_per_ms);
    EXPECT_LT(distortion(mix, 2500, 0.5), 0.0005) << rate_hz;
  }
  EXPECT_LT(peak(mixed({{0_ms, tone("bat.wav", 30'000, 96'000)}}), 100, 400), 0.0005);
}

TEST_F(Sound, ALoudMixIsTurnedDownRatherThanClipped) {
  const Audio mix = mixed(std::vector<PlacedSound>(8, {53_ms, tone("a.wav")}));
  EXPECT_LT(peak(mix, 0, 553), 0.99);
  EXPECT_LT(distortion(mix, 1000, 0.98), 0.001);
}

TEST_F(Sound, AMixTooLongForAWavFileIsRefused) {
  EXPECT_THAT(error_of(write_mix(folder / "a.wav", {}, Time::endless(), report)),
              HasSubstr("limit of 6 hours"));
  EXPECT_THAT(test::names_in(folder.path), testing::IsEmpty());
}

TEST_F(Sound, AFileIsFoundByNameOrByIdAndNamesABareId) {
  for (const char* name : {"deep/Play__Chirp.WAV", "1234.ogg", "notes.txt"})
    test::write_bytes(folder / name, "");
  const SoundFolder sounds = must(SoundFolder::open(folder.path, report));
  const SoundId chirp{SoundId::named("play__chirp").id};
  EXPECT_THAT(sounds.find(chirp), testing::Pointee(folder / "deep/Play__Chirp.WAV"));
  EXPECT_THAT(sounds.find({1234}), testing::Pointee(folder / "1234.ogg"));
  EXPECT_EQ(sounds.find(SoundId::named("notes")), nullptr);
  EXPECT_EQ(sounds.named(chirp).name, "Play__Chirp");
  EXPECT_EQ(sounds.named({1234}).name, "");
}

}  // namespace
}  // namespace troupe::media
