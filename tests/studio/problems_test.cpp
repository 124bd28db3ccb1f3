#include <filesystem>

#include "edit/selection.hpp"
#include "score/locate.hpp"
#include "score/place.hpp"
#include "studio/calling.hpp"
#include "support/support.hpp"

namespace troupe::studio {
namespace {

TEST(Locating, ReadsBackEachKindOfPlaceWhateverTheNames) {
  const std::string tricky = R"(a", track "b)";
  const Score score{.effects = {{.name = "wobble"}},
                    .timelines = {{.name = "a"},
                                  {.name = tricky,
                                   .tracks = {{"cues", Signals{{{900_ms, "late"}}}},
                                              {"cues", Signals{{{700_ms, "x"}, {500_us, "y"}}}}},
                                   .repeats = {{10_ms, 20_ms}},
                                   .markers = {{40_ms, "here"}}}}};
  const Location item = locate(score, "line 7, " + troupe::place_of(tricky, "cues", 500_us));
  EXPECT_THAT((std::vector{item.timeline, item.track, item.item}), testing::Each(testing::Optional(1U)));
  EXPECT_EQ(locate(score, place_of_marker(tricky, "here")).time, 40_ms);
  EXPECT_EQ(locate(score, place_of_repeat(tricky, 10_ms, 20_ms)).repeat, 0U);
  EXPECT_EQ(locate(score, place_of_effect("wobble")).effect, 0U);
  EXPECT_EQ(locate(score, troupe::place_of("gone", "cues")).timeline, std::nullopt);
}

TEST(Locating, FindsTheKeyOfEachFindingAboutRealClips) {
  CORPUS_OR_SKIP(folder, "robot/data/animations");
  std::size_t keys = 0;
  for (const auto& file : std::filesystem::recursive_directory_iterator(folder)) {
    if (file.path().extension() != ".json") continue;
    Report report;
    const auto imported = read_score(test::read_bytes(file), report);
    if (!imported) continue;
    report = {};
    ASSERT_TRUE(
        check_for_target(write_score(imported->score, "troupe", {}, report).value(), "vector", {}, report));
    for (const Diagnostic& finding : report.items) {
      if (finding.place.find(", track ") == std::string::npos || !finding.place.ends_with(" ms")) continue;
      const Location found = locate(imported->score, finding.place);
      ASSERT_TRUE(found.item) << to_string(finding);
      const Track& track = imported->score.timelines[*found.timeline].tracks[*found.track];
      EXPECT_EQ(edit::span_of(track, *found.item, {}).start, found.time) << to_string(finding);
      ++keys;
    }
  }
  EXPECT_GT(keys, 100U);
}

}  // namespace
}  // namespace troupe::studio
