#include "troupe/cast/stock.hpp"

#include <gmock/gmock.h>

#include <set>

#include "picture/puppet.hpp"
#include "support/scores.hpp"
#include "support/support.hpp"
#include "troupe/avatar/anatomy.hpp"
#include "troupe/formats/character/character_file.hpp"
#include "troupe/formats/gltf/gltf.hpp"
#include "troupe/formats/table/formats.hpp"
#include "troupe/perform/bake.hpp"

namespace troupe::test {
namespace {

using Values = std::vector<float>;
using Controls = std::vector<std::pair<std::string, double>>;

// The puppet's channels depend on its pictures' names alone.
Anatomy puppet_anatomy(Report& report) {
  std::vector<NamedImage> pictures;
  for (const stock::Picture& picture : stock::puppet_pictures())
    pictures.push_back({std::string(picture.name), Image::filled(1, 1)});
  return must(Puppet::create({}, std::move(pictures), report)).anatomy();
}

Character character_named(std::string_view name) {
  Report report;
  Anatomy anatomy = stock::vector_anatomy();
  if (name == "puppet") anatomy = puppet_anatomy(report);
  if (name == "head")
    anatomy = anatomy_of(must(Gltf::open(std::string(stock::head_glb()), {}, report)).avatar());
  EXPECT_EQ(text_of(report), "");
  return must(Character::bake(must(stock::sheet(name)), anatomy));
}

std::set<std::string> controls_of(const Character& character) {
  std::set<std::string> names;
  for (const Channel& channel : character.body().channels()) {
    for (const std::string_view prefix : {"viseme.", "emote.", "blink"}) {
      if (channel.name.starts_with(prefix)) names.insert(channel.name);
    }
  }
  return names;
}

class Stock : public testing::TestWithParam<std::string_view> {
 protected:
  /// The model's own channels while a score holds these controls.
  [[nodiscard]] Values pose(const Controls& controls) const {
    std::vector<Track::Content> curves = {curve_of("viseme.sil", {{0_ms, 0}, {1000_ms, 0}})};
    if (!controls.empty()) curves.clear();
    for (const auto& [name, value] : controls)
      curves.emplace_back(curve_of(name, {{0_ms, value}, {1000_ms, value}}));
    Performer performer(character_, {.spontaneous = false});
    must(performer.play(Binding(must(bake(score_of(curves), "main")), performer.body())));
    Frame frame;
    performer.advance(500_ms, frame);
    return {
        frame.channels().begin(),
        frame.channels().begin() + static_cast<std::ptrdiff_t>(character_.body().find("viseme.sil").value())};
  }

  const Character character_ = character_named(GetParam());
};

TEST_P(Stock, ReadsWithNoRemark) {
  Report report;
  const std::string bytes = read_bytes("assets/characters/" + std::string(GetParam()) + ".character");
  EXPECT_TRUE(must(read_sheet(bytes, report)) == character_.sheet());
  EXPECT_EQ(text_of(report), "");
  EXPECT_EQ(character_.sheet().model, GetParam());
}

TEST_P(Stock, HasTheSameNamesAsTheOthers) {
  const Character robot = character_named("vector");
  EXPECT_EQ(controls_of(character_), controls_of(robot));
  EXPECT_TRUE(character_.sheet().pools == robot.sheet().pools);
  for (const std::string emote : {"happy", "smile", "sad", "angry", "surprised", "relaxed", "thinking",
                                  "wink", "brows_up", "nod", "shake"})
    EXPECT_TRUE(character_.body().find("emote." + emote)) << emote;
}

TEST_P(Stock, GivesEveryExpressionAPoseOfItsOwn) {
  std::set<Values> seen = {pose({})};
  for (const std::string& control : controls_of(character_)) {
    if (control == "viseme.sil" || control == "blink.both") continue;
    EXPECT_TRUE(seen.insert(pose({{control, 1}})).second) << control;
  }
  for (const char* angle : {"gaze.yaw", "gaze.pitch", "head.yaw", "head.pitch", "head.roll"}) {
    for (const double degrees : {-12, 12})
      EXPECT_TRUE(seen.insert(pose({{angle, degrees}})).second) << angle << ' ' << degrees;
  }
  EXPECT_EQ(pose({{"blink.both", 1}}), pose({{"blink", 1}}));
}

TEST_P(Stock, SmilesSpeaksAndBlinksAtOnce) {
  const Controls all = {{"emote.smile", 1}, {"viseme.aa", 1}, {"blink", 1}};
  for (std::size_t left_out = 0; left_out < all.size(); ++left_out) {
    Controls others = all;
    others.erase(others.begin() + static_cast<std::ptrdiff_t>(left_out));
    EXPECT_NE(pose(others), pose(all)) << all[left_out].first;
  }
}

INSTANTIATE_TEST_SUITE_P(Each, Stock, testing::ValuesIn(stock::character_names),
                         [](const auto& each) { return std::string(each.param); });

TEST(StockVector, PerformsEveryEmoteWithinTheRobotsLimits) {
  const Character robot = character_named("vector");
  std::vector<Effect> effects;
  Launches launches;
  for (const Expression& expression : robot.sheet().expressions) {
    if (expression.kind != Expression::Kind::emote) continue;
    launches.items.push_back({milliseconds(700 * static_cast<int>(effects.size())), expression.name});
    effects.push_back({expression.name, Emote{}});
  }
  const Score score = score_of({launches, curve_of("viseme.aa", {{0_ms, 0}, {4000_ms, 1}})}, {}, effects);
  Report approximations;
  const std::string bytes = must(write_score(score, "vector-json", {.character = &robot}, approximations));
  Report report;
  must(check_for_target(bytes, "vector", {}, report));
  // Any clip that lights the backpack gets a note.
  EXPECT_EQ(report.count(Severity::note), report.items.size()) << text_of(report);
  for (const char* key :
       {"ProceduralFaceKeyFrame", "HeadAngleKeyFrame", "LiftHeightKeyFrame", "BackpackLightsKeyFrame"})
    EXPECT_THAT(bytes, testing::HasSubstr(key));
}

TEST(StockNames, ThatAreUnknownGetAListOfTheKnown) {
  EXPECT_THAT(error_of(stock::sheet("robot")), testing::HasSubstr("vector, head, puppet"));
  EXPECT_THAT(error_of(stock::loop("run")), testing::HasSubstr("idle, talk, walk"));
}

}  // namespace
}  // namespace troupe::test
