#include <fmt/core.h>

#include "studio/calling.hpp"

namespace troupe::studio {
namespace {

using testing::HasSubstr;

Page& with_actor(Page& page, std::string_view source) {
  page.call("casting.prepare", fmt::format(R"({{"source": "{}"}})", source));
  page.call("casting.show");
  return page;
}

std::size_t index_of(Page& page, std::string_view list, std::string_view name) {
  const Json outline = page.call("sheet.outline");
  for (const Json& each : *outline.find("lists")->array()) {
    const Json::Array& names = *each.find("names")->array();
    if (*each.find("list") == Json(list))
      return std::find(names.begin(), names.end(), Json(name)) - names.begin();
  }
  return SIZE_MAX;
}

TEST(SheetEditing, EveryTargetThatIsOfferedMakesAnEmote) {
  for (const std::string_view source : {"vector", "head", "puppet"}) {
    Page page;
    const Json targets = with_actor(page, source).call("sheet.targets");
    ASSERT_GT(targets.array()->size(), 5U);
    for (const Json& target : *targets.array()) {
      Json::Object arguments = *target.object();
      set(arguments, "list", "emotes");
      set(arguments, "edit", "add");
      page.call("sheet.preview", to_compact_text(arguments));
      page.call("sheet.cancel");
    }
  }
}

TEST(SheetEditing, PoolsFollowAnEmoteThatIsRenamedOrRemoved) {
  Page page;
  const std::size_t breathe = index_of(with_actor(page, "head"), "emotes", "breathe");
  const std::string pool =
      fmt::format(R"({{"list": "pools", "index": {}}})", index_of(page, "pools", "breath"));
  page.call(
      "sheet.preview",
      fmt::format(R"({{"list": "emotes", "index": {}, "edit": "set", "path": ["name"], "value": "sigh"}})",
                  breathe));
  EXPECT_THAT(to_compact_text(page.call("sheet.part", pool)), HasSubstr(R"("value":["sigh"])"));
  page.call("sheet.preview", fmt::format(R"({{"list": "emotes", "index": {}, "edit": "remove"}})", breathe));
  EXPECT_THAT(to_compact_text(page.call("sheet.outline")), testing::Not(HasSubstr("\"breath\"")));
}

TEST(SheetEditing, AnEditThatWouldNotBakeChangesNothing) {
  Page page;
  EXPECT_THAT(
      with_actor(page, "head")
          .refusal("sheet.preview", R"({"list": "gaze", "edit": "set", "path": ["affinity"], "value": 3})"),
      HasSubstr("affinity"));
  EXPECT_THAT(page.refusal("sheet.preview",
                           R"({"list": "emotes", "edit": "add", "kind": "shape", "target": "tail"})"),
              HasSubstr("no shape named"));
  EXPECT_EQ(*page.call("sheet.outline").find("saved"), Json(true));
}

}  // namespace
}  // namespace troupe::studio
