#include "calling.hpp"

namespace troupe::studio {
namespace {

using testing::HasSubstr;

constexpr std::string_view two_tracks = R"({"troupe": 1,
  "effects": [{"name": "tap", "type": "haptic", "kind": "transient"}],
  "timelines": [{"name": "main", "tracks": [
    {"name": "eyes", "type": "curve", "channels": ["a", "b"],
     "items": [{"time_ms": 0, "values": [0, 10], "mine": 7}, {"time_ms": 100, "values": [1, 20]}]},
    {"name": "tap", "type": "launch", "items": [{"time_ms": 50, "effect": "tap"}]}]},
    {"name": "other"}]})";

const Curve& curve_in(const Score& score) {
  return std::get<Curve>(score.timelines[0].tracks[0].content);
}

TEST(Editor, ABadCallIsRefusedAndChangesNothing) {
  Page page(two_tracks);
  const Score before = page.score();
  EXPECT_THAT(page.refusal("editor.fly", "{}"), HasSubstr("no command"));
  EXPECT_THAT(page.refusal("editor.show", R"({"timeline": 2})"), HasSubstr("no such timeline"));
  EXPECT_THAT(page.refusal("editor.open", "{}", R"({"troupe": 9})"), HasSubstr("version 9"));
  // This one is refused after it has begun.
  EXPECT_THAT(page.refusal("editor.apply",
                           R"({"type": "set_track", "label": "", "track": 0, "name": "x", "mute": 1})"),
              HasSubstr("true or false"));
  EXPECT_THAT(
      page.refusal("editor.apply", R"({"type": "rename", "label": "", "name": "tap", "to": "other"})"),
      HasSubstr("name"));
  EXPECT_EQ(page.score(), before);
  EXPECT_EQ(*page.call("editor.outline").find("saved"), Json(true));
}

TEST(Editor, TheLastTimelineStays) {
  Page page;
  EXPECT_THAT(page.refusal("editor.apply", R"({"type": "remove_named", "label": "", "name": "timeline"})"),
              HasSubstr("at least one"));
}

TEST(Editor, UndoShowsAndSelectsWhatItBringsBack) {
  Page page(two_tracks);
  page.call("editor.select", R"({"track": 0})");
  page.call("editor.apply", R"({"type": "remove", "label": "delete"})");
  page.call("editor.show", R"({"timeline": 1})");
  page.call("editor.undo");
  EXPECT_EQ(*page.call("editor.outline").find("shown"), Json(0));
  EXPECT_EQ(*page.call("editor.selection").find("items"), Json(2));
}

TEST(Editor, ANewKeyLiesOnItsCurve) {
  Page page(two_tracks);
  page.call("editor.apply", R"({"type": "add_item", "label": "", "track": 0, "time_ms": 25})");
  EXPECT_THAT(curve_in(page.score()).items.back().values, testing::ElementsAre(0.25, 12.5));
}

TEST(Editor, EveryTypeOfTrackTakesANewItemThatHasAForm) {
  for (const std::string type :
       {"move", "drive", "record_heading", "turn", "event", "sound", "sprite", "flipbook"}) {
    Page page;
    page.call("editor.apply",
              R"({"type": "add_track", "label": "", "record": {"name": "t", "motor": "lift", "type": ")" +
                  type + "\"}}");
    page.call("editor.apply", R"({"type": "add_item", "label": "", "track": 0, "time_ms": 25})");
    EXPECT_EQ(*page.call("inspector.form").find("subject"), Json(type));
    EXPECT_EQ(item_count(page.score().timelines[0].tracks[0]), 1U);
  }
}

TEST(Editor, PastedMediaStillFindsItsFile) {
  Page page(
      R"({"troupe": 1, "timelines": [{"name": "main", "tracks": [{"name": "m", "type": "media", "path": "s/a.wav"}]}]})");
  page.call("editor.select", R"({"all": true})");
  const Json copied = page.call("editor.copy", R"({"path": "one/x.troupe"})");
  page.call("editor.apply",
            R"({"type": "paste", "label": "", "time_ms": 0, "path": "two/y.troupe", "text": )" +
                to_compact_text(copied) + "}");
  EXPECT_EQ(std::get<Media>(page.score().timelines[0].tracks[1].content).path, "../one/s/a.wav");
}

TEST(Inspector, OneChannelOfSeveralKeysIsSetAndTheRestIsKept) {
  Page page(two_tracks);
  page.call("editor.select", R"({"all": true})");
  EXPECT_EQ(*page.call("inspector.form").find("count"), Json(2));
  page.call("editor.apply", R"({"type": "set_member", "label": "", "path": ["values", "b"], "value": 5})");
  const Score score = page.score();
  EXPECT_THAT(curve_in(score).items[0].values, testing::ElementsAre(0, 5));
  EXPECT_THAT(curve_in(score).items[1].values, testing::ElementsAre(1, 5));
  EXPECT_EQ(curve_in(score).items[0].extras.size(), 1U);
}

TEST(Inspector, AValueOfTheWrongTypeGetsTheFilesOwnMessage) {
  Page page(two_tracks);
  page.call("editor.select", R"({"track": 0, "item": 0})");
  EXPECT_THAT(page.refusal("editor.apply",
                           R"({"type": "set_member", "label": "", "path": ["hold_ms"], "value": "long"})"),
              HasSubstr(R"(but it is the text "long")"));
}

}  // namespace
}  // namespace troupe::studio
