#include <gmock/gmock.h>

#include <set>

#include "support/playing.hpp"
#include "troupe/robot/channels.hpp"

namespace troupe {
namespace {

using namespace test;

robot::ScreenContent screen_at(Performing& run, Time now) {
  run.to(now);
  robot::ScreenContent content;
  run.actor.screen(run.frame, content);
  return content;
}

TEST(SpriteBox, GlidesToItsNextKeyEvenIfThatClearsIt) {
  Performing run(score_of({Sprites{
      {{.time = 100_ms, .box = "one", .asset = "sun", .x = -10},
       {.time = 150_ms, .box = "two", .asset = "moon"},
       {.time = 500_ms, .box = "one", .asset = "clear_sprite_box", .opacity_percent = 0, .x = 11}}}}));
  EXPECT_TRUE(screen_at(run, 99_ms).sprites.empty());
  const auto sprites = screen_at(run, 200_ms).sprites;
  ASSERT_EQ(sprites.size(), 2U);
  EXPECT_EQ(sprites[0].asset, "sun");
  EXPECT_EQ(sprites[0].x, -4);
  EXPECT_EQ(sprites[0].frame, 3);
  EXPECT_FLOAT_EQ(sprites[0].opacity, 0.75F);
  EXPECT_EQ(screen_at(run, 500_ms).sprites.size(), 1U);
}

TEST(Flipbook, LastsForItsFramesAndOutlivesARepeat) {
  const auto ten_frames = [](std::string_view) { return std::optional<std::size_t>(10); };
  const Score score = score_of({Flipbooks{{{66_ms, "rain"}}}});
  EXPECT_EQ(clip_of(score, {Profile::full, ten_frames}).duration(), 396_ms);
  EXPECT_EQ(clip_of(score, {Profile::firmware, ten_frames}).duration(), 429_ms);
  Performing run(score_of({Flipbooks{{{0_ms, "rain"}}}}, {{33_ms, 66_ms, 5}}), {},
                 {Profile::full, ten_frames});
  EXPECT_EQ(screen_at(run, 170_ms).sprites.at(0).frame, 5);
}

TEST(Firmware, ShowsTheEyesAmongSpritesOnlyWhileAFaceKeyIsActive) {
  const Score score = score_of({curve_of("face.angle", {{99_ms, 0}, {198_ms, 0}}),
                                Sprites{{{33_ms, "box", "sun"}, {990_ms, "box", "sun"}}}});
  Performing run(score, {}, firmware);
  EXPECT_FALSE(screen_at(run, 66_ms).shows_eyes);
  EXPECT_TRUE(screen_at(run, 198_ms).shows_eyes);
  EXPECT_FALSE(screen_at(run, 231_ms).shows_eyes);
  Performing locked(score, {.locks = part::face}, firmware);
  EXPECT_FALSE(screen_at(locked, 132_ms).shows_eyes);
  EXPECT_EQ(screen_at(locked, 132_ms).sprites.size(), 1U);
  Performing full(score);
  EXPECT_TRUE(screen_at(full, 66_ms).shows_eyes);
}

/// What a performer that has shown nothing before is asked to show at `now`, as "eyes" and "asset:frame".
std::string first_seen_at(const Score& score, Time now) {
  const auto lengths = [](std::string_view name) {
    return std::optional<std::size_t>(name == "rain" ? 3 : 1);
  };
  Performing run(score, {.hold = true}, {Profile::firmware, lengths});
  const robot::ScreenContent content = screen_at(run, now);
  std::string text = content.shows_eyes ? "eyes" : "";
  for (const auto& sprite : content.sprites) text += fmt::format(" {}:{}", sprite.asset, sprite.frame);
  return text;
}

TEST(Firmware, DescribesTheLastTickThatDrewSomething) {
  Score score = score_of({Sprites{{{33_ms, "box", "sun"}, {132_ms, "box", "clear_sprite_box"}}},
                          Flipbooks{{{990_ms, "rain"}}}, curve_of("face.angle", {{1980_ms, 0}})});
  score.timelines[0].end = 9'000'000_ms;
  EXPECT_EQ(first_seen_at(score, 0_ms), "eyes");
  EXPECT_EQ(first_seen_at(score, 660_ms), " sun:2");
  EXPECT_EQ(first_seen_at(score, 1500_ms), " rain:2");
  EXPECT_EQ(first_seen_at(score, 8'000'000_ms), "eyes rain:30") << "by then the sequence has run out";
}

TEST(Firmware, KeepsTheLastImageOfALaunchOrOfAnEarlierPass) {
  Score launching = score_of({Launches{{{0_ms, "inner", 100_ms}}}, Signals{{{9000_ms, "late"}}}});
  launching.timelines.push_back(
      timeline_of("inner", {Sprites{{{0_ms, "box", "sun"}, {990_ms, "box", "moon"}}}}));
  EXPECT_EQ(first_seen_at(launching, 5000_ms), " sun:3");

  const Score repeating = score_of({Sprites{{{0_ms, "box", "sun"}, {33_ms, "box", "clear_sprite_box"}}},
                                    curve_of("face.angle", {{660_ms, 0}, {2000_ms, 0}})},
                                   {{330_ms, 990_ms, 1}});
  EXPECT_EQ(first_seen_at(repeating, 500_ms), " sun:0");
  EXPECT_EQ(first_seen_at(repeating, 1200_ms), "eyes");
}

Performing idler(std::uint64_t seed = 1) {
  return Performing(Performer(robot::vector_body(), {.seed = seed, .idle_face = true}));
}

TEST(IdleFace, BlinksEveryThreeToTenSecondsAndDartsWithinRange) {
  Performing run = idler();
  std::vector<Time> blinks = {500_ms + 99_ms};
  std::set<float> places;
  for (Time now; now < 120'000_ms; now += 11_ms) {
    const bool shut = run.at(now, "eye.left.scale_x") > 1.517F * 4.4F;
    if (shut && now - blinks.back() > 300_ms) blinks.push_back(now);
    places.insert(run.at(now, "face.center_x"));
  }
  ASSERT_GE(blinks.size(), 12U);
  for (std::size_t i = 1; i < blinks.size(); ++i) EXPECT_NEAR((blinks[i] - blinks[i - 1]).ms(), 6500, 3520);
  EXPECT_GT(places.size(), 30U);
  EXPECT_GE(*places.begin(), -15);
  EXPECT_LE(*places.rbegin(), 15);
}

TEST(IdleFace, WaitsForTheClipAndBuildsOnItsLastFace) {
  Performing run = idler();
  run.play(score_of({curve_of("face.center_x", {{0_ms, 40}, {20'000_ms, 40}})}));
  for (Time now; now < 21'500_ms; now += 100_ms) ASSERT_EQ(run.at(now, "face.center_x"), 40);
  EXPECT_THAT(run.at(30'000_ms, "face.center_x"),
              testing::AllOf(testing::Ne(40), testing::FloatNear(40, 15)));
}

TEST(IdleFace, FadesOutWhenAClipStarts) {
  Performing run = idler();
  const float glance = run.at(9000_ms, "face.center_x");
  ASSERT_NE(glance, 0);
  run.play(score_of({Signals{{{1000_ms, "a"}}}}));
  EXPECT_FLOAT_EQ(run.at(9033_ms, "face.center_x"), glance * 2 / 3);
  EXPECT_EQ(run.at(9099_ms, "face.center_x"), 0);
}

TEST(Check, WarnsOfClampedValuesAndOfASpriteThatIsPulledIntoTheCorner) {
  Report report;
  check(score_of(
            {curve_of("head.angle", {{0_ms, 45}, {10_ms, 300}}), Moves{Motor::lift, {{20_ms, 1_ms, 0}}},
             Sprites{{{.box = "heart", .asset = "heart", .x = 50}, {30_ms, "heart", "clear_sprite_box"}}}}),
        report);
  ASSERT_EQ(report.items.size(), 3U) << text_of(report);
  EXPECT_EQ(report.items[0].cause, "the head.angle of 300 is clamped to 45");
  EXPECT_EQ(report.items[1].cause, "the lift.height of 0 is clamped to 32");
  EXPECT_THAT(to_string(report.items[2]),
              testing::HasSubstr("30 ms: note: \"heart\" glides to the top left"));
}

TEST(Check, WarnsOfAMisspeltChannelAndOfItemsPastTheEnd) {
  Score score = score_of(
      {curve_of("head.angel", {{0_ms, 0}}), Signals{{{900_ms, "late"}}}, curve_of("tail", {{0_ms, 0}})});
  score.timelines[0].end = 500_ms;
  Report report;
  check(score, report);
  ASSERT_EQ(report.items.size(), 2U) << text_of(report);
  EXPECT_EQ(report.items[0].remedy, "did you mean \"head.angle\"?");
  EXPECT_THAT(to_string(report.items[1]),
              testing::HasSubstr("900 ms: warning: the timeline ends before this"));
}

TEST(Screen, IsToldAllThatTheKeysSay) {
  const SpriteKey key{0_ms, "one", "sun", 3, true, SpriteKey::Ending::hold, 50, -4, 7, 20, 30};
  Performing run(score_of(
      {Sprites{{key}}, Flipbooks{{{0_ms, "rain", 0.25}}}, curve_of("face.scanline_opacity", {{0_ms, 0.5}})}));
  const robot::ScreenContent content = screen_at(run, 0_ms);
  ASSERT_EQ(content.sprites.size(), 2U);
  const robot::SpriteDraw& box = content.sprites[0];
  EXPECT_EQ(std::tuple(box.layer, box.tinted, box.ending), std::tuple(3, true, SpriteKey::Ending::hold));
  EXPECT_EQ(std::tuple(box.x, box.y, box.width, box.height), std::tuple(-4, 7, 20U, 30U));
  EXPECT_EQ(content.sprites[1].scanline_opacity, 0.25F);
  EXPECT_EQ(content.face.scanline_opacity, 0.5F);
}

}  // namespace
}  // namespace troupe
