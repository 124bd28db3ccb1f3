#include <gmock/gmock.h>

#include "support/playing.hpp"

namespace troupe {
namespace {

using namespace test;
using testing::ElementsAre;
using testing::FloatEq;

class Layers : public testing::Test {
 protected:
  static Score pose(const std::string& channel, double value) {
    return score_of({curve_of(channel, {{0_ms, value}}), Signals{{{500_ms, channel}}}});
  }

  Playing run{
      Player(Body({{.name = "x", .rest = 10, .part = part::head}, {.name = "y", .part = part::lift}}))};
};

TEST_F(Layers, MixUpwardsByWeightWhateverOrderTheyStartIn) {
  run.play(pose("x", 100), {.layer = 5, .weight = 0.25F});
  run.play(pose("x", 30), {.layer = 0, .weight = 0.5F});
  EXPECT_EQ(run.at(0_ms, "x"), 40);
}

TEST_F(Layers, AnAdditiveLayerAddsItsDistanceFromRest) {
  run.play(pose("x", 50));
  run.play(pose("x", 14), {.layer = 1, .weight = 0.5F, .additive = true});
  run.to(0_ms);
  EXPECT_THAT(run.channels(), ElementsAre(52, 0));
}

TEST_F(Layers, AWeightAppliesToTheClipAsAWhole) {
  run.play(score_of({curve_of("x", {{0_ms, 1000}}), curve_of("x", {{0_ms, 20}})}), {.weight = 0.5F});
  EXPECT_EQ(run.at(0_ms, "x"), 15);
}

TEST_F(Layers, ACrossFadeTakesTheOldChannelsOutAsTheNewComeIn) {
  run.play(pose("x", 50));
  run.to(100_ms);
  run.play(pose("y", 8), {.fade = 800_ms});
  EXPECT_THAT(run.to(700_ms), ElementsAre("600 event y", "600 end main")) << "the old clip is silent";
  EXPECT_THAT(run.channels(), ElementsAre(FloatEq(20), FloatEq(6)));
  run.to(900_ms);
  EXPECT_THAT(run.channels(), ElementsAre(10, 8));
}

TEST_F(Layers, InterruptingACrossFadeDoesNotJump) {
  for (int i = 0; i < 6; ++i) {
    const float before = run.at(50_ms * i, "x");
    run.play(pose("x", i % 2 == 0 ? 100 : -100), {.fade = 400_ms});
    EXPECT_NEAR(run.at(50_ms * i, "x"), before, 1e-4);
  }
  EXPECT_EQ(run.at(650_ms, "x"), -100);
}

TEST_F(Layers, EveryLayerSurvivesAFloodOfCrossFades) {
  for (int i = 0; i < 100; ++i) {
    run.to(milliseconds(i));
    run.play(pose("y", 1), {.layer = i % layer_count, .fade = 200_ms, .additive = true});
  }
  EXPECT_EQ(run.at(400_ms, "y"), layer_count);
}

TEST_F(Layers, FadeWhenReweightedOrStopped) {
  run.play(pose("y", 100));
  run.actor.set_weight(0.5F, 0, 100_ms);
  EXPECT_FLOAT_EQ(run.at(50_ms, "y"), 75);
  run.actor.stop(0, 300_ms);
  EXPECT_FLOAT_EQ(run.at(150_ms, "y"), 50);
  EXPECT_THAT(run.to(900_ms), ElementsAre());
  EXPECT_EQ(run.at(900_ms, "y"), 0);
}

TEST_F(Layers, ALockDiscardsAPartWhileTimeRunsOn) {
  run.play(score_of({Curve{{"x", "y"}, {{0_ms, {0, 0}}, {100_ms, {100, 100}}}},
                     Signals{{{10_ms, "tap", true}}}, Sounds{{{10_ms, {{{SoundId::named("beep")}}}}}}}),
           {.locks = part::head | part::events | part::audio});
  EXPECT_THAT(run.to(50_ms), ElementsAre());
  EXPECT_THAT(run.channels(), ElementsAre(10, FloatEq(50)));
  run.actor.set_locks(part::lift);
  run.to(60_ms);
  EXPECT_THAT(run.channels(), ElementsAre(FloatEq(60), 0));
}

TEST(Crowd, AnySliceGivesWhatEachPlayerWouldAlone) {
  const Score score = score_of({curve_of("x", {{0_ms, 0}, {100_ms, 1}}), Signals{{{50_ms, "half"}}}});
  const Body body = body_for(clip_of(score));
  const Binding binding(clip_of(score), body);
  std::vector<Player> crowd(200, Player(body));
  for (std::size_t i = 0; i < crowd.size(); ++i) {
    must(crowd[i].play(binding, {.loops = for_ever, .start = 700_us * static_cast<std::int64_t>(i)}));
  }
  std::vector<Player> alone = crowd;

  Frame together;
  ASSERT_TRUE(advance(std::span(crowd).subspan(30, 150), 40_ms, together));
  const auto* event = together.events().data();
  for (std::size_t i = 0; i < 150; ++i) {
    Frame frame;
    alone[30 + i].advance(40_ms, frame);
    EXPECT_EQ(together.channels(i)[0], frame.channels()[0]);
    for (const Event& expected : frame.events()) {
      EXPECT_EQ(event->character, i);
      EXPECT_EQ(line_of(*event++), line_of(expected));
    }
  }
  EXPECT_EQ(event, together.events().data() + together.events().size());
  EXPECT_EQ(crowd[29].now(), 0_ms);
}

TEST(Crowd, ASliceWithTwoBodiesIsRefused) {
  std::vector<Player> crowd = {Player(Body({{"x"}})), Player(Body(std::vector<Channel>(100)))};
  Frame frame;
  EXPECT_THAT(error_of(advance(crowd, 1_ms, frame)), testing::HasSubstr("character 1"));
}

TEST(Crowd, OneBodyServesSeveralClips) {
  const std::vector<Clip> clips = {
      clip_of(score_of({curve_of("x", {{0_ms, 1}})})),
      clip_of(score_of({curve_of("y", {{0_ms, 1}}), curve_of("x", {{0_ms, 1}})}))};
  EXPECT_EQ(body_for(clips).channels().size(), 2);
}

}  // namespace
}  // namespace troupe
