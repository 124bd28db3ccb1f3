#include "support/sheets.hpp"

namespace troupe {
namespace {

using namespace test;

constexpr const char* lip = "shape.lip";

Sheet big_and_small() {
  return sheet_of({emote("big", {shape("lip")}), emote("small", {shape("lip", 0.2)})});
}

/// A clip that takes the lip from 0 to 1 in a second.
Score ramp() {
  return score_of({curve_of(lip, {{0_ms, 0}, {1000_ms, 1}})});
}

VisemeWeights only(std::size_t viseme, float weight = 1) {
  VisemeWeights weights{};
  weights.at(viseme) = weight;
  return weights;
}

TEST(Emotes, ARoundTripRunsDelayOnHoldAndOff) {
  ExpressionComponent late = shape("lip");
  late.delay = 50_ms;
  auto pat = obedient(sheet_of({emote("big", {late, shape("brow")})}));
  must(pat.actor.emote("big"));
  EXPECT_EQ(pat.at(50_ms, lip), 0);
  EXPECT_THAT(pat.at(50_ms, "shape.brow"), about(0.5F));
  EXPECT_THAT(pat.at(75_ms, lip), about(0.25F));
  EXPECT_EQ(pat.at(250_ms, lip), 1);
  EXPECT_THAT(pat.at(300_ms, lip), about(0.5F));
  EXPECT_EQ(pat.at(350_ms, lip), 0);
}

TEST(Emotes, ARequestGivesItsOwnStrengthAndHold) {
  auto pat = obedient(big_and_small());
  must(pat.actor.emote("big", {.strength = 0.5F, .hold = 1000_ms}));
  EXPECT_EQ(pat.at(1100_ms, lip), 0.5F);
  EXPECT_THAT(pat.at(1150_ms, lip), about(0.25F));
}

TEST(Emotes, OneWayStaysUntilItIsTurnedOff) {
  auto pat = obedient(big_and_small());
  must(pat.actor.emote("big", stay_on));
  pat.to(5000_ms);
  must(pat.actor.emote("big", stay_on));
  EXPECT_EQ(pat.at(9000_ms, lip), 1);
  must(pat.actor.emote("big", turn_off));
  EXPECT_THAT(pat.at(9050_ms, lip), about(0.5F));
}

TEST(Emotes, TwoWayTurnsOffOnTheSecondCall) {
  auto pat = obedient(big_and_small());
  for (const float expected : {1, 0, 1, 0}) {
    must(pat.actor.emote("big", {Handling::two_way}));
    EXPECT_EQ(pat.at(pat.actor.now() + 2000_ms, lip), expected);
  }
}

TEST(Emotes, TurningOffDuringTheDelayMeansItNeverComesOn) {
  ExpressionComponent late = shape("lip");
  late.delay = 500_ms;
  auto pat = obedient(sheet_of({emote("big", {late})}));
  must(pat.actor.emote("big", stay_on));
  pat.to(100_ms);
  must(pat.actor.emote("big", turn_off));
  EXPECT_EQ(pat.at(650_ms, lip), 0);
}

TEST(Emotes, ADisabledComponentStaysOff) {
  ExpressionComponent unused = shape("brow");
  unused.enabled = false;
  auto pat = obedient(sheet_of({emote("big", {shape("lip"), unused})}));
  must(pat.actor.emote("big"));
  EXPECT_EQ(pat.at(150_ms, lip), 1);
  EXPECT_EQ(pat.at(150_ms, "shape.brow"), 0);
}

TEST(Queue, ANewerRequestTakesOverFromTheCurrentValue) {
  auto pat = obedient(big_and_small());
  must(pat.actor.emote("big"));
  EXPECT_THAT(pat.at(60_ms, lip), about(0.6F));
  must(pat.actor.emote("small"));
  EXPECT_THAT(pat.at(60_ms, lip), about(0.6F));
  EXPECT_THAT(pat.at(110_ms, lip), about(0.4F));
  EXPECT_THAT(pat.at(260_ms, lip), about(0.2F));
  EXPECT_EQ(pat.at(360_ms, lip), 0);
}

TEST(Queue, AHeldEmoteGetsItsChannelBack) {
  auto pat = obedient(big_and_small());
  must(pat.actor.emote("big", stay_on));
  pat.to(1000_ms);
  must(pat.actor.emote("small"));
  EXPECT_THAT(pat.at(1200_ms, lip), about(0.2F));
  EXPECT_THAT(pat.at(1250_ms, lip), about(0.6F));
  EXPECT_EQ(pat.at(5000_ms, lip), 1);
}

TEST(Queue, AWeakEmoteShowsAStrongOneThroughItUntilThatEnds) {
  auto pat = obedient(sheet_of({emote("laugh", {shape("lip")}), emote("smile", {shape("lip", 0.5)})}));
  must(pat.actor.emote("laugh", {.hold = 2000_ms}));
  pat.to(500_ms);
  must(pat.actor.emote("smile", {.strength = 0.2F}));
  EXPECT_THAT(pat.at(650_ms, lip), about(0.9F));
  EXPECT_EQ(pat.at(1000_ms, lip), 1);
  must(pat.actor.emote("smile", {Handling::one_way_on, 0.2F}));
  EXPECT_THAT(pat.at(2100_ms, lip), about(0.9F));
  EXPECT_THAT(pat.at(2200_ms, lip), about(0.1F));
}

TEST(Queue, BlinkIsOverLipSyncIsOverEmoteIsOverGazeIsOverTheClip) {
  Sheet sheet = sheet_of({{Kind::eye, "left", {shape("lip", 0.2)}, Way::left, 10},
                          emote("mood", {shape("lip", 0.4)}),
                          {Kind::viseme, "aa", {shape("lip", 0.6)}},
                          {Kind::blink_lid, "both", {shape("lip", 0.8)}}});
  auto pat = obedient(sheet);
  pat.play(score_of({curve_of(lip, {{0_ms, 0.1}})}));
  const auto settled = [&](Time wait = 1000_ms) { return pat.at(pat.actor.now() + wait, lip); };
  EXPECT_THAT(settled(), about(0.1F));
  // From the top down, so that being newer wins nothing.
  must(pat.actor.show_viseme("aa"));
  must(pat.actor.emote("mood", stay_on));
  pat.actor.look(GazeAngles{20, 0});
  EXPECT_THAT(settled(), about(0.6F));
  pat.actor.blink();
  EXPECT_THAT(settled(150_ms), about(0.8F));
  EXPECT_THAT(settled(), about(0.6F));
  must(pat.actor.show_viseme(""));
  EXPECT_THAT(settled(), about(0.4F));
  must(pat.actor.emote("mood", turn_off));
  EXPECT_THAT(settled(), about(0.2F));
  pat.actor.look(std::nullopt);
  EXPECT_THAT(settled(), about(0.1F));
}

TEST(Queue, AReleaseMergesBackIntoTheMovingClip) {
  auto pat = obedient(big_and_small());
  pat.play(ramp());
  must(pat.actor.emote("big"));
  EXPECT_THAT(pat.at(250_ms, lip), about((1 + 0.25F) / 2));
  EXPECT_THAT(pat.at(300_ms, lip), about(0.3F));
}

TEST(Queue, AReleaseMergesBackIntoTheHostsPose) {
  Performer pat(must(Character::bake(big_and_small())), {.spontaneous = false});
  Frame frame;
  const auto over = [&](Time time, float hosts) {
    pat.advance(time, frame, {&hosts, 1});
    return frame.channels()[0];
  };
  must(pat.emote("big"));
  EXPECT_EQ(over(150_ms, 0.3F), 1);
  EXPECT_THAT(over(250_ms, 0.4F), about(0.7F));
  EXPECT_EQ(over(300_ms, 0.5F), 0.5F);
}

TEST(Queue, WithoutMergeBackItGoesToRestAndThenHandsBack) {
  Sheet sheet = big_and_small();
  sheet.expressions[0].components[0].merge_back = false;
  auto pat = obedient(sheet);
  pat.play(ramp());
  must(pat.actor.emote("big"));
  EXPECT_THAT(pat.at(250_ms, lip), about(0.5F));
  EXPECT_THAT(pat.at(300_ms, lip), about(0));
  EXPECT_THAT(pat.at(400_ms, lip), about(0.4F));
}

TEST(Queue, APersistentComponentKeepsItsChannelAtRestUntilReleased) {
  Sheet sheet = big_and_small();
  sheet.expressions[0].components[0].persistent = true;
  auto pat = obedient(sheet);
  pat.play(ramp());
  must(pat.actor.emote("big"));
  EXPECT_EQ(pat.at(2000_ms, lip), 0);
  pat.actor.relax();
  EXPECT_THAT(pat.at(2050_ms, lip), about(0.5F));
  EXPECT_EQ(pat.at(2100_ms, lip), 1);
}

TEST(Visemes, OneReplacesTheLastWithoutClosingWhatTheyShare) {
  auto pat = obedient(sheet_of(
      {{Kind::viseme, "aa", {shape("jaw"), shape("wide")}}, {Kind::viseme, "oh", {shape("jaw", 0.8)}}}));
  must(pat.actor.show_viseme("aa"));
  pat.to(1000_ms);
  must(pat.actor.show_viseme("oh"));
  EXPECT_THAT(pat.at(1050_ms, "shape.jaw"), about(0.9F));
  EXPECT_THAT(pat.at(1050_ms, "shape.wide"), about(0.5F));
}

TEST(Visemes, AStreamBlendsByWeightAndClosesWhenItStops) {
  constexpr std::size_t aa = 10;
  constexpr std::size_t oh = 13;
  auto pat =
      obedient(sheet_of({{Kind::viseme, "aa", {shape("jaw")}}, {Kind::viseme, "oh", {shape("jaw", 0.5)}}}));
  pat.actor.speak(only(aa), 10_ms);
  EXPECT_THAT(pat.at(5_ms, "shape.jaw"), about(0.5F));
  pat.to(10_ms);
  VisemeWeights both = only(aa, 0.5F);
  both[oh] = 0.5F;
  pat.actor.speak(both, 10_ms);
  EXPECT_THAT(pat.at(220_ms, "shape.jaw"), about(0.75F));
  EXPECT_EQ(pat.at(320_ms, "shape.jaw"), 0);
}

TEST(Scores, LaunchEmotesLikeAnyOtherEffect) {
  auto pat = obedient(big_and_small());
  const Launches launches{{{0_ms, "big"}, {1000_ms, "big", 400_ms, 0.5}}};
  pat.play(score_of({launches}, {}, {{"big", Emote{.duration = 600_ms}}}));
  EXPECT_THAT(pat.to(0_ms), testing::ElementsAre("0 launch big"));
  EXPECT_THAT(pat.at(50_ms, lip), about(0.5F));
  EXPECT_EQ(pat.at(500_ms, lip), 1);
  EXPECT_EQ(pat.at(600_ms, lip), 0);
  EXPECT_EQ(pat.at(1300_ms, lip), 0.5F);
  EXPECT_THAT(pat.at(1350_ms, lip), about(0.25F));
}

TEST(Scores, ALaunchTooShortForItsPhasesStillReachesItsPeak) {
  auto pat = obedient(big_and_small());
  pat.play(score_of({Launches{{{0_ms, "big"}}}}, {}, {{"big", Emote{.duration = 100_ms}}}));
  EXPECT_EQ(pat.at(50_ms, lip), 1);
  EXPECT_EQ(pat.at(100_ms, lip), 0);
}

/// Out to 1, across to −1 and back, in 400 ms.
Sheet shaking() {
  const auto turn = [](double to, Time delay) {
    return ExpressionComponent{.control = ChannelControl{"neck", to, {}, true},
                               .delay = delay,
                               .on = 100_ms,
                               .off = 200_ms,
                               .easing = {}};
  };
  return sheet_of({emote("shake", {turn(1, 0_ms), turn(-1, 100_ms)})});
}

TEST(Scores, ALaunchedGestureKeepsItsPaceUnlessItMustHurry) {
  auto pat = obedient(shaking());
  pat.play(score_of({Launches{{{0_ms, "shake"}, {1000_ms, "shake", 200_ms}}}}, {}, {{"shake", Emote{}}}));
  EXPECT_THAT(pat.at(100_ms, "neck"), about(1));
  EXPECT_THAT(pat.at(200_ms, "neck"), about(-1));
  EXPECT_EQ(pat.at(400_ms, "neck"), 0);
  EXPECT_THAT(pat.at(1100_ms, "neck"), about(-1));
}

TEST(Scores, AKeyedGestureShowsItsFirstBeat) {
  auto pat = obedient(shaking());
  pat.play(score_of({curve_of("emote.shake", {{0_ms, 0.5}})}));
  EXPECT_EQ(pat.at(0_ms, "neck"), 0.5F);
}

TEST(Scores, ALaunchThatItsTimelineCutsShortHasGoneByThen) {
  auto pat = obedient(big_and_small());
  Score score = score_of({Launches{{{0_ms, "big"}}}}, {}, {{"big", Emote{.duration = Time::endless()}}});
  score.timelines[0].end = 500_ms;
  pat.play(score, {.loops = for_ever});
  EXPECT_EQ(pat.at(400_ms, lip), 1);
  EXPECT_THAT(pat.at(490_ms, lip), about(0.1F));
  EXPECT_THAT(pat.at(510_ms, lip), about(0.1F));
}

TEST(Scores, KeyExpressionsByTheirControls) {
  auto pat = obedient(big_and_small());
  pat.play(score_of({curve_of("emote.small", {{0_ms, 0}, {1000_ms, 1}})}));
  EXPECT_THAT(pat.at(500_ms, lip), about(0.1F));
}

TEST(Scores, ALockedFaceIgnoresLaunches) {
  auto pat = obedient(big_and_small());
  pat.play(score_of({Launches{{{0_ms, "big"}}}}, {}, {{"big", Emote{}}}), {.locks = part::face});
  EXPECT_EQ(pat.at(500_ms, lip), 0);
}

TEST(Visemes, IgnoreDelayAndHoldAndBlinksIgnoreDelay) {
  const auto late = [](const char* name) {
    ExpressionComponent component = shape(name);
    component.delay = component.hold = 500_ms;
    return component;
  };
  auto pat =
      obedient(sheet_of({{Kind::viseme, "aa", {late("jaw")}}, {Kind::blink_lid, "both", {late("lid")}}}));
  must(pat.actor.show_viseme("aa"));
  pat.actor.blink();
  EXPECT_EQ(pat.at(100_ms, "shape.jaw"), 1);
  must(pat.actor.show_viseme(""));
  EXPECT_THAT(pat.at(150_ms, "shape.jaw"), about(0.5F));
  EXPECT_EQ(pat.at(600_ms, "shape.lid"), 1);
  EXPECT_THAT(pat.at(650_ms, "shape.lid"), about(0.5F));
}

}  // namespace
}  // namespace troupe
