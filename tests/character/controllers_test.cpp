#include <cmath>
#include <numbers>

#include "support/sheets.hpp"

namespace troupe {
namespace {

using namespace test;
using testing::ElementsAre;
using Mode = BoneControl::Mode;

Performing moving(ExpressionComponent::Control control) {
  return obedient(sheet_of({emote("go", {steadily(std::move(control))})}));
}

/// Of a jaw that turns about x alone.
float jaw_deg(Performing& pat, Time time) {
  return 2 * std::atan2(pat.at(time, "bone.jaw.rotation.x"), pat.at(time, "bone.jaw.rotation.w")) * 180 /
         std::numbers::pi_v<float>;
}

/// Turns the jaw about x from 0 to 40° in a second.
Score opening_jaw() {
  const double half = 20 * std::numbers::pi / 180;
  return score_of(
      {Curve{{"bone.jaw.rotation.x", "bone.jaw.rotation.y", "bone.jaw.rotation.z", "bone.jaw.rotation.w"},
             {{0_ms, {0, 0, 0, 1}}, {1000_ms, {std::sin(half), 0, 0, std::cos(half)}}}}});
}

TEST(ShapeControl, GoesFromItsMinToItsMax) {
  auto pat = moving(ShapeControl{"lip", 0.9, 0.1});
  EXPECT_THAT(pat.at(0_ms, "shape.lip"), about(0.1F));
  must(pat.actor.emote("go"));
  EXPECT_THAT(pat.at(50_ms, "shape.lip"), about(0.5F));
}

TEST(ChannelControl, CanAddToWhatIsBeneath) {
  auto pat = moving(ChannelControl{.channel = "lift", .max = 5, .adds = true});
  pat.play(score_of({curve_of("lift", {{0_ms, 0}, {1000_ms, 100}})}));
  must(pat.actor.emote("go"));
  EXPECT_THAT(pat.at(150_ms, "lift"), about(20));
}

TEST(BoneControl, MovesOnlyThePartsThatItNames) {
  auto pat = moving(BoneControl{"jaw", {.position = Vec3{0, 2, 0}, .scale = Vec3{3, 1, 1}}});
  must(pat.actor.emote("go"));
  EXPECT_THAT(pat.at(50_ms, "bone.jaw.position.y"), about(1));
  EXPECT_THAT(pat.at(50_ms, "bone.jaw.scale.x"), about(2));
  EXPECT_FALSE(pat.actor.body().find("bone.jaw.rotation.x"));
}

TEST(BoneControl, TurnsFromItsStartToItsEnd) {
  auto pat = moving(BoneControl{"jaw", {.rotation_deg = Vec3{30, 0, 0}}, {.rotation_deg = Vec3{10, 0, 0}}});
  EXPECT_THAT(jaw_deg(pat, 0_ms), about(10, 0.01F));
  must(pat.actor.emote("go"));
  EXPECT_THAT(jaw_deg(pat, 50_ms), about(20, 0.01F));
  EXPECT_THAT(jaw_deg(pat, 150_ms), about(30, 0.01F));
}

TEST(BoneControl, AnOffsetStartsFromThePoseThatItFound) {
  auto pat = moving(BoneControl{"jaw", {.rotation_deg = Vec3{5, 0, 0}}, {}, Mode::offset});
  pat.play(opening_jaw());
  pat.to(500_ms);
  must(pat.actor.emote("go", stay_on));
  EXPECT_THAT(jaw_deg(pat, 1000_ms), about(25, 0.01F));
}

TEST(BoneControl, ALaunchedOffsetDoesToo) {
  auto pat = moving(BoneControl{"jaw", {.rotation_deg = Vec3{5, 0, 0}}, {}, Mode::offset});
  Score score = opening_jaw();
  score.effects = {{"go", Emote{}}};
  score.timelines[0].tracks.push_back({"emotes", Launches{{{500_ms, "go"}}}});
  pat.play(score);
  EXPECT_THAT(jaw_deg(pat, 1000_ms), about(25, 0.01F));
}

TEST(BoneControl, AFollowingOffsetMovesWithThePose) {
  auto pat = moving(BoneControl{"jaw", {Vec3{0, 1, 0}, Vec3{5, 0, 0}}, {}, Mode::offset_follow});
  pat.play(opening_jaw());
  pat.play(score_of({curve_of("bone.jaw.position.y", {{0_ms, 0}, {1000_ms, 10}})}), {.layer = 1});
  must(pat.actor.emote("go", stay_on));
  EXPECT_THAT(jaw_deg(pat, 500_ms), about(25, 0.01F));
  EXPECT_THAT(jaw_deg(pat, 1000_ms), about(45, 0.01F));
  EXPECT_THAT(pat.at(1000_ms, "bone.jaw.position.y"), about(11));
}

TEST(BoneControl, AWeightTurnsItThatShareOfTheWayHoweverFar) {
  for (const float degrees : {5.0F, 90.0F, 170.0F}) {
    auto pat = moving(BoneControl{"jaw", {.rotation_deg = Vec3{degrees, 0, 0}}, {}, Mode::offset_follow});
    pat.play(score_of({curve_of("emote.go", {{0_ms, 0}, {1000_ms, 1}})}));
    EXPECT_THAT(jaw_deg(pat, 250_ms), about(degrees / 4, 0.002F));
    EXPECT_THAT(jaw_deg(pat, 1000_ms), about(degrees, 0.002F));
  }
}

TEST(FramesControl, ProgressPicksTheFrameOfASpriteTextureOrMaterial) {
  using Frames = FramesControl::Kind;
  for (const auto& [kind, name] :
       {std::pair(Frames::sprite, "sprite.mouth"), std::pair(Frames::texture, "texture.mouth"),
        std::pair(Frames::material, "material.mouth")}) {
    auto pat = moving(FramesControl{kind, "mouth", {"ajar", "open", "wide"}, "shut"});
    const Channel& channel = pat.actor.body().channels()[pat.actor.body().find(name).value()];
    std::vector<std::string> seen;
    for (Time time; time < 400_ms; time += 5_ms) {
      const std::string& frame = channel.choices.at(static_cast<std::size_t>(pat.at(time, name)));
      if (seen.empty() || seen.back() != frame) seen.push_back(frame);
      if (time == 20_ms) must(pat.actor.emote("go"));
    }
    EXPECT_THAT(seen, ElementsAre("shut", "ajar", "open", "wide", "open", "ajar", "shut")) << name;
  }
}

TEST(FramesControl, RestsOnNothingUnlessGivenAFrame) {
  auto pat = moving(FramesControl{.target = "tear", .frames = {"drop"}});
  EXPECT_EQ(pat.at(0_ms, "sprite.tear"), -1);
  must(pat.actor.emote("go", {.strength = 0.3F}));
  EXPECT_EQ(pat.at(150_ms, "sprite.tear"), 0);
  EXPECT_EQ(pat.at(300_ms, "sprite.tear"), -1);
}

TEST(ParameterControl, NumbersBlendAndOthersSwitch) {
  using Type = ParameterControl::Type;
  auto pat = obedient(sheet_of({emote("go", {steadily(ParameterControl{"speed", Type::number, 4, 2}),
                                             steadily(ParameterControl{"stance", Type::integer, 7, 3}),
                                             steadily(ParameterControl{"armed", Type::boolean})})}));
  const auto values = [&](Time time) {
    return std::array{pat.at(time, "parameter.speed"), pat.at(time, "parameter.stance"),
                      pat.at(time, "parameter.armed")};
  };
  EXPECT_THAT(values(0_ms), ElementsAre(2, 3, 0));
  must(pat.actor.emote("go"));
  EXPECT_THAT(values(50_ms), ElementsAre(about(3), 7, 1));
  EXPECT_THAT(values(300_ms), ElementsAre(2, 3, 0));
}

TEST(ParameterControl, ATriggerFiresOnceAsItTurnsOn) {
  auto pat = moving(ParameterControl{"wave", ParameterControl::Type::trigger});
  must(pat.actor.emote("go"));
  EXPECT_THAT(pat.to(1000_ms), ElementsAre("0 trigger wave"));
}

Log phases_until(Performing& pat, Time time) {
  pat.to(time);
  Log log;
  for (const Event& event : pat.frame.events()) {
    if (event.kind == Event::Kind::expression)
      log.push_back(fmt::format("{} {} {}", event.time.ms(), event.name, event.setting));
  }
  return log;
}

TEST(EventControl, TellsOfEachPhaseAtItsExactTime) {
  auto pat = moving(EventControl{"sigh"});
  must(pat.actor.emote("go"));
  EXPECT_THAT(phases_until(pat, 1000_ms),
              ElementsAre("0 sigh turning_on", "100 sigh on", "200 sigh turning_off", "300 sigh off"));
}

TEST(EventControl, TellsOfALaunchedEmotesPhasesToo) {
  auto pat = moving(EventControl{"sigh"});
  pat.play(score_of({Launches{{{50_ms, "go"}}}}, {}, {{"go", Emote{.duration = 500_ms}}}));
  EXPECT_THAT(phases_until(pat, 1000_ms),
              ElementsAre("50 sigh turning_on", "150 sigh on", "450 sigh turning_off", "550 sigh off"));
}

TEST(EventControl, ALaunchsPhasesPauseWithItsClipAndEndWhenThatStops) {
  auto pat = moving(EventControl{"sigh"});
  pat.play(score_of({Launches{{{0_ms, "go"}}}}, {}, {{"go", Emote{.duration = Time::endless()}}}));
  EXPECT_THAT(phases_until(pat, 50_ms), ElementsAre("0 sigh turning_on"));
  pat.actor.pause();
  EXPECT_THAT(phases_until(pat, 1000_ms), ElementsAre());
  pat.actor.resume();
  EXPECT_THAT(phases_until(pat, 2000_ms), ElementsAre("1050 sigh on"));
  pat.actor.stop();
  EXPECT_THAT(phases_until(pat, 3000_ms), ElementsAre("2000 sigh turning_off", "2000 sigh off"));
}

TEST(EventControl, EachLoopOfALaunchHasItsOwnPhases) {
  auto pat = moving(ParameterControl{"jump", ParameterControl::Type::trigger});
  pat.play(score_of({Launches{{{0_ms, "go"}}}}, {}, {{"go", Emote{.duration = 500_ms}}}), {.loops = 2});
  EXPECT_THAT(pat.to(900_ms),
              ElementsAre("0 launch go", "0 trigger jump", "500 launch go", "500 trigger jump"));
}

TEST(EventControl, ARecastNeitherRepeatsNorLosesAPhase) {
  const Sheet sheet = sheet_of({emote("go", {steadily(EventControl{"sigh"})})});
  const Character before = must(Character::bake(sheet));
  Performing pat{Performer(before, {.spontaneous = false})};
  must(pat.actor.emote("go", stay_on));
  pat.to(500_ms);
  must(pat.actor.recast(must(before.revised(sheet))));
  EXPECT_THAT(phases_until(pat, 1000_ms), ElementsAre());
  must(pat.actor.emote("go", turn_off));
  EXPECT_THAT(phases_until(pat, 1050_ms), ElementsAre("1000 sigh turning_off"));
  must(pat.actor.recast(must(before.revised(sheet))));
  EXPECT_THAT(phases_until(pat, 2000_ms), ElementsAre("1100 sigh off"));
}

Performing mixing(Mixture::Override happy_over_blink, bool binary_blink) {
  Sheet sheet = sheet_of({emote("happy", {steadily(ChannelControl{"expression.happy"})})});
  sheet.mixtures = {
      {.name = "happy", .binds = {{"shape.joy", 0.5}}, .override_blink = happy_over_blink},
      {.name = "blink", .binds = {{"shape.lids"}}, .binary = binary_blink, .group = Mixture::Group::blink}};
  auto pat = obedient(sheet);
  pat.play(score_of({curve_of("expression.blink", {{0_ms, 0}, {1000_ms, 1}})}));
  return pat;
}

TEST(Mixtures, ABinaryOneIsOnPastAHalf) {
  auto pat = mixing(Mixture::Override::none, true);
  EXPECT_EQ(pat.at(500_ms, "shape.lids"), 0);
  EXPECT_EQ(pat.at(510_ms, "shape.lids"), 1);
}

TEST(Mixtures, AnOverrideBlendsOrBlocksItsGroup) {
  const auto lids_under = [](Mixture::Override how) {
    auto pat = mixing(how, false);
    must(pat.actor.emote("happy", {Handling::one_way_on, 0.4F}));
    EXPECT_THAT(pat.at(1000_ms, "shape.joy"), about(0.2F));
    return pat.at(1000_ms, "shape.lids");
  };
  EXPECT_EQ(lids_under(Mixture::Override::none), 1);
  EXPECT_THAT(lids_under(Mixture::Override::blend), about(0.6F));
  EXPECT_EQ(lids_under(Mixture::Override::block), 0);
}

}  // namespace
}  // namespace troupe
