#include "support/sheets.hpp"
#include "troupe/perform/bake.hpp"
#include "troupe/robot/channels.hpp"

namespace troupe {
namespace {

using namespace test;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

const Anatomy face{.channels = {{"shape.smile", 0, 0, 1}, {"shape.frown", 0, 0, 1}}};

std::string fault_of(const Sheet& sheet, const Anatomy& anatomy = {}) {
  return error_of(Character::bake(sheet, anatomy));
}

TEST(Baking, AComponentEasesCubicOutUnlessToldOtherwise) {
  auto pat = obedient(sheet_of({emote("grin", {{.control = ShapeControl{"smile"}}})}));
  must(pat.actor.emote("grin", stay_on));
  EXPECT_THAT(pat.at(40_ms, "shape.smile"), about(0.875F));
  EXPECT_EQ(pat.at(80_ms, "shape.smile"), 1);
}

TEST(Baking, AnIncompleteComponentIsNamedWithItsExpression) {
  const auto fault_in = [](const ExpressionComponent::Control& control) {
    return fault_of(sheet_of({emote("grin", {shape("smile"), {.control = control, .name = "cheek"}})}));
  };
  const auto placed = HasSubstr(R"(emote "grin", component 2 "cheek")");
  EXPECT_THAT(fault_in({}), AllOf(placed, HasSubstr("moves nothing")));
  EXPECT_THAT(fault_in(ShapeControl{}), AllOf(placed, HasSubstr("shape has no name")));
  EXPECT_THAT(fault_in(BoneControl{"jaw"}), AllOf(placed, HasSubstr("no end pose")));
  EXPECT_THAT(fault_in(FramesControl{.target = "mouth"}), AllOf(placed, HasSubstr("no frames")));
  EXPECT_THAT(fault_in(ParameterControl{}), AllOf(placed, HasSubstr("parameter has no name")));
  EXPECT_THAT(fault_in(EventControl{}), AllOf(placed, HasSubstr("event has no name")));
  EXPECT_THAT(fault_in(ShapeControl{"smile", NAN}), AllOf(placed, HasSubstr("not a finite number")));
  EXPECT_THAT(fault_in(ChannelControl{"gaze.yaw"}), AllOf(placed, HasSubstr("no expression can move it")));
}

TEST(Baking, AnIncompleteExpressionIsAnError) {
  EXPECT_THAT(fault_of(sheet_of({emote("grin", {})})), HasSubstr("no components"));
  EXPECT_THAT(fault_of(sheet_of({emote("", {shape("smile")})})), HasSubstr("no name"));
  EXPECT_THAT(fault_of(sheet_of({{Kind::eye, "left", {shape("a")}}})),
              AllOf(HasSubstr(R"(eye "left")"), HasSubstr("no direction")));
  EXPECT_THAT(fault_of(sheet_of({emote("grin", {shape("a")}), emote("grin", {shape("b")})})),
              HasSubstr("another has this name"));
}

TEST(Baking, AMisspeltNameGetsASuggestion) {
  EXPECT_THAT(fault_of(sheet_of({emote("grin", {shape("smiel")})}), face),
              AllOf(HasSubstr(R"("smiel")"), HasSubstr(R"(did you mean "smile")")));
  EXPECT_THAT(fault_of(sheet_of({emote("grin", {shape("shape.smile")})}), face),
              HasSubstr(R"(mean "smile")"));
  const BoneControl lift{"Head", {.position = Vec3{0, 1, 0}}};
  EXPECT_THAT(fault_of(sheet_of({emote("up", {steadily(lift)})}), {.channels = {{"bone.head.position.x"}}}),
              HasSubstr(R"(mean "head")"));

  Sheet sheet = sheet_of({emote("grin", {shape("smile")})});
  EXPECT_THAT(error_of(obedient(sheet).actor.emote("grinn")), HasSubstr(R"(did you mean "grin")"));
  sheet.pools = {{.name = "mood", .emotes = {"gren"}}};
  EXPECT_THAT(fault_of(sheet), AllOf(HasSubstr(R"(pool "mood")"), HasSubstr(R"(did you mean "grin")")));
}

TEST(Baking, AShapeInPerCentIsAnError) {
  EXPECT_THAT(fault_of(sheet_of({emote("grin", {shape("smile", 100)})}), face),
              HasSubstr("a whole shape is 1"));
}

TEST(Baking, AMixtureBindsOnlyTheModelsNumbers) {
  Sheet sheet;
  sheet.mixtures = {{.name = "joy", .binds = {{"gaze.yaw"}}}};
  EXPECT_THAT(fault_of(sheet), AllOf(HasSubstr(R"(mixture "joy")"), HasSubstr("no expression can move it")));
}

TEST(Baking, PoolsNeedNoNames) {
  Sheet sheet = sheet_of({emote("grin", {shape("smile")})});
  sheet.pools = {{.emotes = {"grin"}}, {.emotes = {"grin"}}};
  EXPECT_TRUE(Character::bake(sheet));
  sheet.pools[1].chance = 2;
  EXPECT_THAT(fault_of(sheet), HasSubstr("pool 2"));
}

TEST(Baking, AnIdleLoopPlaysOnTheRobotTooButLaunchesNoEmote) {
  const auto loop_of = [](const Score& score) { return must(bake(score, score.timelines[0].name)); };
  const auto channels = robot::vector_body().channels();
  const Anatomy robot{.channels = {channels.begin(), channels.end()}};
  const Clip raised = loop_of(score_of({curve_of("head.angle", {{0_ms, 12}, {1000_ms, 12}})}));
  EXPECT_EQ(Performing(Performer(must(Character::bake({}, robot, raised)))).at(100_ms, "head.angle"), 12);
  const Clip smiling = loop_of(score_of({Launches{{{0_ms, "grin"}}}}, {}, {{"grin", Emote{}}}));
  EXPECT_THAT(error_of(Character::bake({}, {}, smiling)), HasSubstr("repeater pool"));
}

TEST(Baking, SettingsThatWouldSpinAreRefused) {
  Sheet sheet = sheet_of({emote("grin", {shape("smile")})});
  sheet.pools = {{.name = "mood", .emotes = {"grin"}, .interval = {}}};
  EXPECT_THAT(fault_of(sheet), HasSubstr("interval"));
  sheet.pools.clear();
  sheet.blinks.interval = {2000_ms, 1000_ms};
  EXPECT_THAT(fault_of(sheet), HasSubstr("blinks"));
}

TEST(Baking, TheBodyBeginsWithTheModelsChannels) {
  const Character pat = must(Character::bake(sheet_of({emote("sad", {shape("frown")})}), face));
  EXPECT_EQ(pat.body().find("shape.smile"), 0);
  EXPECT_THAT(pat.channels_moved_by(0), ElementsAre(1));
  for (const char* control : {"emote.sad", "viseme.PP", "blink", "gaze.yaw", "head.roll"})
    EXPECT_TRUE(pat.body().find(control)) << control;
}

TEST(Recasting, ChangesExpressionsWithoutAJumpWhileTheClipPlaysOn) {
  Sheet sheet = sheet_of({emote("mood", {shape("smile")})});
  const Character before = must(Character::bake(sheet, face));
  Performing pat{Performer(before, {.spontaneous = false})};
  pat.play(score_of({curve_of("head.roll", {{0_ms, 0}, {1000_ms, 10}})}));
  must(pat.actor.emote("mood", stay_on));
  pat.to(200_ms);

  sheet.expressions = {emote("new", {shape("smile", 0.5)}), emote("mood", {shape("frown")})};
  must(pat.actor.recast(must(before.revised(sheet))));
  EXPECT_EQ(pat.at(200_ms, "shape.smile"), 1);
  EXPECT_THAT(pat.at(250_ms, "shape.frown"), about(0.5F));
  EXPECT_EQ(pat.at(500_ms, "shape.smile"), 0);
  EXPECT_THAT(pat.at(500_ms, "head.roll"), about(5));

  must(pat.actor.emote("new"));
  EXPECT_EQ(pat.at(650_ms, "shape.smile"), 0.5F);
}

TEST(Recasting, NeedsARevisionOfTheSameCharacter) {
  const Sheet sheet = sheet_of({emote("mood", {shape("smile")})});
  EXPECT_THAT(error_of(obedient(sheet).actor.recast(must(Character::bake(sheet)))), HasSubstr("revised"));
  EXPECT_THAT(error_of(Performer(Body()).emote("mood")), HasSubstr("no character"));
}

TEST(Recasting, ReplacesTheVisemes) {
  Sheet sheet = sheet_of({{Kind::viseme, "sayLarge", {shape("smile")}}});
  const Character before = must(Character::bake(sheet, face));
  Performing pat{Performer(before, {.spontaneous = false})};
  sheet.expressions = {{Kind::viseme, "saySmall", {shape("frown")}}};
  must(pat.actor.recast(must(before.revised(sheet))));
  EXPECT_FALSE(pat.actor.show_viseme("sayLarge"));
  must(pat.actor.show_viseme("saySmall"));
  EXPECT_THAT(pat.at(50_ms, "shape.frown"), about(0.5F));
}

}  // namespace
}  // namespace troupe
