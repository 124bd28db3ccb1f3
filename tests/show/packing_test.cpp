#include <gmock/gmock.h>

#include "examples.hpp"
#include "support/scores.hpp"
#include "troupe/cast/stock.hpp"

namespace troupe::show {
namespace {

using test::must;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

TEST(Packing, AScoreTakesTheSoundsAndSpritesThatItPlaysAndNoOthers) {
  const Act act = must(Act::open(test::packed_example("sneeze"), ""));
  EXPECT_EQ(must(act.files->read(path_of(SoundId::named("choo")))),
            test::read_bytes("examples/sounds/choo.wav"));
  EXPECT_THAT(act.files->listed(), Not(Contains(path_of(SoundId::named("tune")))));
  EXPECT_EQ(act.sprites.lengths()("dizzy"), 12);
  EXPECT_THAT(act.files->listed(), Not(Contains(HasSubstr("heartbeat"))));
}

TEST(Packing, MediaOutsideTheScoresFolderGoesWithoutItsPath) {
  Report report;
  const std::string bytes =
      test::packed(test::score_of({Media{"../sounds/tune.wav"}}), report, "examples/world");
  EXPECT_THAT(must(Act::open(bytes, "main")).files->listed(), ElementsAre("media/0.wav", "score.troupe"));
  EXPECT_EQ(bytes.find("tune.wav"), std::string::npos);
  EXPECT_TRUE(report.items.empty());
}

TEST(Packing, AMissingFileIsAWarning) {
  Report report;
  EXPECT_TRUE(Act::open(test::packed(test::score_of({Media{"gone.wav"}}), report), ""));
  ASSERT_EQ(report.count(Severity::warning), 1);
  EXPECT_EQ(report.items[0].file, "examples/gone.wav");
}

TEST(Packing, ASheetTakesItsModelFromAnotherFolderAndNothingAboveThem) {
  test::Folder folder;
  folder.add("/home/me/cast/a.character", R"({"character": 1, "name": "A", "model": "../models/a.glb"})");
  folder.add("/home/me/models/a.glb", std::string(stock::head_glb()));
  folder.add("/home/me/models/private.glb", "private");
  const PackedActor packed = test::actor_of("/home/me/cast/a.character", folder);
  EXPECT_THAT(packed.files->listed(), ElementsAre("cast/a.character", "models/a.glb"));
  EXPECT_EQ(kind_of(packed.actor.model), "gltf");
}

TEST(Packing, APuppetsFolderMayHaveABuiltInsName) {
  test::Folder folder;
  for (const stock::Picture& picture : stock::puppet_pictures()) {
    if (picture.name == "head") folder.add("mine/vector/head.png", std::string(picture.png));
  }
  EXPECT_EQ(kind_of(test::actor_of("mine/vector", folder).actor.model), "puppet");
  EXPECT_EQ(kind_of(test::actor_of("Vector", folder).actor.model), "robot");
}

TEST(Packing, ADamagedOrWrongAssetIsRefused) {
  const std::string bytes = test::packed_example("greeting");
  for (std::size_t size = 0; size < bytes.size(); size += size < 80 ? 1 : 97)
    EXPECT_FALSE(Act::open(bytes.substr(0, size), "")) << size;
  EXPECT_THAT(test::error_of(PackedActor::open(bytes)), HasSubstr("no packed character"));
  EXPECT_THAT(test::error_of(Act::open(bytes, "other")), HasSubstr("other"));
}

TEST(Packing, AScoreThatWouldSwampItsViewersIsRefused) {
  Score score = test::score_of({test::curve_of("blink", {{0_ms, 0}, {1_ms, 1}})}, {{0_ms, 10_us, 100'000}});
  Report report;
  EXPECT_TRUE(Act::open(test::packed(score, report), ""));
  score.timelines[0].markers.push_back({.name = "again"});
  EXPECT_THAT(test::error_of(Act::open(test::packed(score, report), "")), HasSubstr("10000 a second"));
}

TEST(Packing, AnAssetPastTheLimitIsRefused) {
  const auto bytes = Pack::write(Pack::Holds::score, "a", {{"a", std::string(Pack::most_bytes, 'x')}});
  EXPECT_THAT(test::error_of(bytes), HasSubstr("64 MiB"));
}

}  // namespace
}  // namespace troupe::show
