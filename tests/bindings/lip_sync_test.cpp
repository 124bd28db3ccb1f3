#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "base/wav.hpp"
#include "bench/support/heap.hpp"
#include "bindings/fixture.hpp"
#include "troupe/speech/live_lip_sync.hpp"

namespace troupe::test {
namespace {

using testing::HasSubstr;

MonoSound hello() {
  const TemporaryFolder folder;
  run_program({"flite", "-t", "Hello", "-o", folder / "hello.wav"});
  return must(read_plain_wav(read_bytes(folder / "hello.wav")));
}

float opening(const troupe_mouth& mouth) {
  return std::accumulate(std::begin(mouth.weights), std::end(mouth.weights), 0.0F);
}

class CLipSync : public WithMessages {
 protected:
  Owned<troupe_lip_sync> create(int rate_hz, int channels = 1) {
    return {troupe_lip_sync_new(rate_hz, channels, messages.get()), troupe_lip_sync_free};
  }

  /// Gives each push only the room that the header asks for.
  void hear(troupe_lip_sync* lip_sync, std::size_t block) {
    const std::size_t room = block * 100 / sound.rate_hz + 2;
    for (std::size_t at = 0; at < sound.samples.size(); at += block) {
      count += troupe_lip_sync_push(lip_sync, &sound.samples[at], std::min(block, sound.samples.size() - at),
                                    &frames[count], room);
    }
    while (troupe_lip_sync_drain(lip_sync, &frames[count], 1) == 1) ++count;
  }

  MonoSound sound = hello();
  std::vector<troupe_mouth> frames{2000};
  std::size_t count = 0;
};

TEST_F(CLipSync, GivesTheLibrarysFramesForAnyBlocks) {
  LiveLipSync live = must(LiveLipSync::create({sound.rate_hz}));
  std::vector<MouthFrame> expected;
  std::span<const float> samples = sound.samples;
  while (const auto frame = live.next(samples)) expected.push_back(*frame);
  while (const auto frame = live.drain()) expected.push_back(*frame);

  const auto lip_sync = create(sound.rate_hz);
  EXPECT_EQ(troupe_lip_sync_delay_us(lip_sync.get()), live.delay().us);
  for (const std::size_t block : {1, 109, 128, 221, 329, 4096, 100'000}) {
    count = 0;
    hear(lip_sync.get(), block);
    ASSERT_EQ(count, expected.size()) << block;
    for (std::size_t i = 0; i < count; ++i) {
      const troupe_mouth& got = frames[i];
      MouthFrame frame{Time{got.time_us}, {},        static_cast<std::uint8_t>(got.viseme),
                       got.speaking == 1, got.level, got.emphasis};
      std::copy_n(std::begin(got.weights), TROUPE_VISEME_COUNT, frame.weights.begin());
      ASSERT_TRUE(frame == expected[i]) << block << ", frame " << i;
    }
  }
}

TEST_F(CLipSync, AllocatesOnlyWhenItIsMade) {
  const std::size_t at_first = allocation_count();
  const auto lip_sync = create(sound.rate_hz);
  const std::size_t when_made = allocation_count();
  hear(lip_sync.get(), 128);
  hear(lip_sync.get(), 128);
  EXPECT_GT(when_made, at_first);
  EXPECT_EQ(allocation_count(), when_made);
}

TEST_F(CLipSync, FramesPastTheRoomAreLostButTimeRunsOn) {
  const auto lip_sync = create(sound.rate_hz);
  frames[3].time_us = -7;
  EXPECT_EQ(
      troupe_lip_sync_push(lip_sync.get(), sound.samples.data(), sound.samples.size(), frames.data(), 3), 3);
  EXPECT_EQ(frames[3].time_us, -7);
  EXPECT_EQ(troupe_lip_sync_drain(lip_sync.get(), frames.data(), 1), 1);
  EXPECT_GT(frames[0].time_us, 300'000);
}

TEST_F(CLipSync, SamplesThatAreNotFiniteAreSilence) {
  std::fill(sound.samples.begin(), sound.samples.end(), std::nanf(""));
  sound.samples[100] = INFINITY;
  hear(create(sound.rate_hz).get(), 128);
  ASSERT_GT(count, 30);
  for (std::size_t i = 0; i < count; ++i) EXPECT_EQ(opening(frames[i]), 0);
}

TEST_F(CLipSync, RefusesAFormatThatCannotBe) {
  EXPECT_EQ(create(0), nullptr);
  EXPECT_THAT(said(), HasSubstr("a rate of 0 Hz"));
  EXPECT_EQ(create(48'000, -2), nullptr);
  EXPECT_THAT(said(), HasSubstr("-2 channels"));
  EXPECT_EQ(troupe_line_new(nullptr, 0, INT32_MAX, 1, messages.get()), nullptr);
  EXPECT_THAT(said(), HasSubstr("outside the limits"));
  EXPECT_EQ(troupe_line_new(nullptr, 5, 48'000, 1, messages.get()), nullptr);
  EXPECT_THAT(said(), HasSubstr("is null"));
}

TEST_F(CLipSync, AWholeRecordingOpensTheMouthAndShutsIt) {
  const Owned<troupe_line> line{
      troupe_line_new(sound.samples.data(), sound.samples.size(), sound.rate_hz, 1, nullptr),
      troupe_line_free};
  const std::span all(troupe_line_frames(line.get()), troupe_line_frame_count(line.get()));
  ASSERT_GT(all.size(), 38);
  EXPECT_EQ(all[7].time_us, 7 * TROUPE_MOUTH_US);
  EXPECT_GT(opening(all[all.size() / 2]), 0.5);
  EXPECT_EQ(opening(all.back()), 0);
}

TEST_F(CLipSync, NamesTheVisemes) {
  EXPECT_STREQ(troupe_viseme_name(1), "PP");
  EXPECT_EQ(troupe_viseme_name(TROUPE_VISEME_COUNT), nullptr);
}

}  // namespace
}  // namespace troupe::test
