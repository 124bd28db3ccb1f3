#include <fmt/format.h>
#include <gmock/gmock.h>
#include <rapidcheck.h>

#include "fixtures.hpp"
#include "support/support.hpp"

namespace troupe::test {
namespace {

using testing::HasSubstr;

std::string with_component(std::string_view component) {
  return fmt::format(R"({{"character": 1, "emotes": [{{"name": "happy", "components": [
    {{"shape": "cheeks"}},
    {}]}}]}})",
                     component);
}

std::string messages_of(std::string_view text) {
  Report report;
  const Result<Sheet> sheet = read_sheet(text, report);
  return text_of(report) + (sheet ? "" : error_of(sheet));
}

TEST(CharacterFile, KeepsEveryFieldOfAnySheet) {
  EXPECT_TRUE(rc::check([](std::uint64_t seed) {
    const Sheet sheet = random_sheet(seed);
    RC_ASSERT(read_clean(write_sheet(sheet)) == sheet);
  }));
}

TEST(CharacterFile, LeavesOutEveryDefault) {
  const Sheet sheet{.expressions = {{.name = "a", .components = {{ShapeControl{"b"}}, {}}}},
                    .pools = {{}},
                    .mixtures = {{.name = "c"}}};
  EXPECT_EQ(to_compact_text(must(parse_json(write_sheet(sheet)))),
            R"({"character":1,"emotes":[{"name":"a","components":[{"shape":"b"},{}]}],)"
            R"("pools":[{"type":"random"}],"mixtures":[{"name":"c"}]})");
  EXPECT_EQ(read_clean(write_sheet(sheet)), sheet);
}

TEST(CharacterFile, GivesTheTimingThatMostComponentsShareOnce) {
  const auto part = [](Time on) { return ExpressionComponent{.control = EventControl{"e"}, .on = on}; };
  const Sheet sheet{.expressions = {{.name = "a", .components = {part(80_ms), part(5_ms), part(5_ms)}}}};
  EXPECT_THAT(to_compact_text(must(parse_json(write_sheet(sheet)))),
              HasSubstr(R"("on_ms":5,"components":[{"event":"e","on_ms":80},{"event":"e"},{"event":"e"}])"));
}

TEST(CharacterFile, ReadsWhatPeopleType) {
  const Sheet sheet = read_clean(
      "\xEF\xBB\xBF// Pip\r\n"
      R"({"Character": 1, "POOLS": [{"Type": "Repeater", "emotes": "nod", "interval_ms": 900,},]})");
  EXPECT_EQ(sheet.pools.at(0),
            (EmotePool{.kind = EmotePool::Kind::repeater, .emotes = {"nod"}, .interval = {900_ms, 900_ms}}));
}

TEST(CharacterFile, UnknownMembersSurviveInEveryObject) {
  constexpr std::string_view text = R"({"character": 1, "note": 1, "gaze": {"note": 2}, "blinks": {"note": 3},
    "heads": [{"name": "a", "why": 4, "components": [{"bone": "b", "why": 5, "end": {"why": 6}}]}],
    "pools": [{"type": "random", "why": 7}],
    "mixtures": [{"name": "c", "why": 8, "binds": [{"channel": "d"}, {"channel": "e", "why": 9}]}]})";
  Report report;
  EXPECT_EQ(must(parse_json(write_sheet(must(read_sheet(text, report))))), must(parse_json(text)));
}

TEST(CharacterFile, RefusesANewerOrMissingVersion) {
  EXPECT_THAT(
      messages_of(R"({"character": 2, "emotes": 7})"),
      HasSubstr("the character is in version 2 of the format, and this Troupe reads up to version 1"));
  EXPECT_THAT(messages_of(R"({"name": "Pip"})"), HasSubstr(R"(begin the file with {"character": 1,)"));
}

TEST(CharacterFile, AnErrorNamesTheLineTheExpressionAndTheComponent) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"({"shape": "a", "max": "big"})", R"(2: error: "max" must be a number)"},
      {R"({"name": "lips", "shape": 3})", R"("lips": error: "shape" must be text)"},
      {R"({"shape": "a", "bone": "b"})", R"(2: error: "shape" and "bone" are both given)"},
      {R"({"bone": "a", "mode": "add"})", R"(2: error: "mode" must be one of "absolute")"},
      {R"({"bone": "a", "end": {"scale": [1, 2]}})",
       R"(2: error: "scale" must be three numbers, [x, y, z], but it is a list of 2)"},
      {R"({"bone": "a", "end": {"scale": [1, 2, 1e99]}})", R"(2: error: "scale" holds a number too large)"},
      {R"({"sprite": "a", "frames": [1]})", R"(2: error: "frames" must be text)"},
      {"7", "2: error: the component must be an object"}};
  for (const auto& [component, message] : cases) {
    EXPECT_THAT(messages_of(with_component(component)),
                HasSubstr(R"(line 3, emote "happy", component )" + message));
  }
}

TEST(CharacterFile, AnErrorInSettingsNamesThem) {
  EXPECT_THAT(messages_of(R"({"character": 1, "gaze": {"eye_limit_deg": 30}})"),
              HasSubstr(R"(line 1, gaze: error: "eye_limit_deg" must be two numbers, [yaw, pitch])"));
  EXPECT_THAT(messages_of(R"({"character": 1, "blinks": {"interval_ms": [1, 1e30]}})"),
              HasSubstr(R"(line 1, blinks: error: "interval_ms" is past the limit)"));
}

TEST(CharacterFile, WarnsOfAMemberThatIsMisspeltOrMisplaced) {
  EXPECT_THAT(messages_of(with_component(R"({"shap": "a"})")), HasSubstr(R"(did you mean "shape"?)"));
  EXPECT_THAT(messages_of(with_component(R"({"shape": "a", "hold": 5})")),
              HasSubstr(R"(did you mean "hold_ms"?)"));
  EXPECT_THAT(messages_of(with_component(R"({"shape": "a", "adds": true})")),
              HasSubstr(R"(component 2: warning: the member "adds" has no effect beside "shape")"));
}

TEST(CharacterFile, IsRecognisedEvenWhenDamaged) {
  EXPECT_TRUE(is_character_file(R"(/* Pip */ {"CHARACTER": 9})"));
  EXPECT_TRUE(is_character_file(R"({"character": 1, "emotes": [{"na)"));
  EXPECT_TRUE(is_character_file(R"({"emotes": [{"name": "a", "components": []}]})"));
  EXPECT_FALSE(is_character_file(R"({"troupe": 1, "character": "Pip"})"));
  EXPECT_FALSE(is_character_file(R"({"character": [{"Name": "HeadAngleKeyFrame"}]})"));
  EXPECT_FALSE(is_character_file(R"({"nodes": [{"name": "character"}, )"));
  EXPECT_FALSE(is_character_file("glTF"));
  EXPECT_FALSE(is_character_file(""));
}

}  // namespace
}  // namespace troupe::test
