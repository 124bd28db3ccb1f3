#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>

#include "disk/disk.hpp"
#include "formats/pictures/decoding.hpp"
#include "formats/pictures/sprite_index.hpp"
#include "media/png.hpp"
#include "media/programs.hpp"
#include "support/support.hpp"
#include "troupe/robot/screen.hpp"

namespace troupe::media {
namespace {

using test::error_of;
using test::must;
using testing::ElementsAre;
using testing::HasSubstr;

TEST(Png, KeepsEveryPixel) {
  Image image = Image::filled(3, 2, {1, 2, 3});
  EXPECT_EQ(must(pictures::decode_png(must(encode_png(image)))), image);
  image.at(2, 1) = {9, 8, 7, 6};
  EXPECT_EQ(must(pictures::decode_png(must(encode_png(image)))), image);
}

TEST(AnyImage, IsToldByItsContentAndRefusedIfCutShort) {
  const test::TemporaryFolder folder;
  test::write_bytes(folder / "a.png", must(encode_png(Image::filled(32, 16, {200, 100, 50}))));
  for (const char* name : {"b.png", "b.jpg", "b.webp"}) {
    test::ffmpeg({"-i", folder / "a.png", folder / name});
    const std::string bytes = test::read_bytes(folder / name);
    const Image image = must(decode_image(bytes));
    EXPECT_EQ(image.width, 32) << name;
    EXPECT_NEAR(image.at(5, 5).r, 200, 6) << name;
    EXPECT_NEAR(image.at(5, 5).b, 50, 6) << name;
    EXPECT_FALSE(decode_image(bytes.substr(0, 30))) << name;
  }
}

TEST(Png, RefusesWhatIsNotAWholePngWithinTheLimit) {
  std::string bytes = must(encode_png(Image::filled(3, 2)));
  EXPECT_THAT(error_of(pictures::decode_png("GIF89a")), HasSubstr("not a PNG"));
  for (std::size_t size = 0; size + 12 < bytes.size(); ++size)
    EXPECT_FALSE(pictures::decode_png(bytes.substr(0, size))) << size;
  bytes[18] = 0x20;
  EXPECT_THAT(error_of(pictures::decode_png(bytes)), HasSubstr("8195 × 2 pixels, over the limit of 8192"));
  EXPECT_THAT(error_of(encode_png({})), HasSubstr("no pixels"));
}

class Sprites : public testing::Test {
 protected:
  // Each picture is known by its red level.
  void add(const std::string& path, std::uint8_t level) {
    test::write_bytes(folder / path, must(encode_png(Image::filled(2, 2, {level, 0, 0}))));
  }

  std::vector<int> frames_of(const std::string& name) {
    const robot::SpriteLibrary library =
        must(pictures::SpriteIndex::open(disk(), folder.path, report)).load({&name, 1}, report);
    std::vector<int> levels;
    for (std::int64_t frame = 0; frame < static_cast<std::int64_t>(library.lengths()(name).value_or(0));
         ++frame) {
      levels.push_back(library.picture({.asset = name, .frame = frame})->at(0, 0).r);
    }
    return levels;
  }

  test::TemporaryFolder folder;
  Report report;
};

TEST_F(Sprites, APictureGoesByItsStemAndASequenceByItsFolder) {
  add("any/depth/Heart.PNG", 7);
  for (const int number : {10, 9, 0}) add(fmt::format("sequences/rain/drop_{}.png", number), number);
  test::write_bytes(folder / "sequences/rain/._drop_0.png", "left by macOS");
  test::write_bytes(folder / "sequences/rain/clip.json", "not a definition");
  EXPECT_THAT(frames_of("heart"), ElementsAre(7));
  EXPECT_THAT(frames_of("rain"), ElementsAre(0, 9, 10));
  EXPECT_THAT(frames_of("snow"), ElementsAre());
  EXPECT_EQ(test::text_of(report), "");
}

TEST_F(Sprites, ADefinitionListsTheFramesAndMayNameTheSequence) {
  add("wink/open.png", 1);
  add("wink/shut.png", 2);
  test::write_bytes(folder / "wink/Definition.JSON", R"({"sequence": [  // Two segments.
      {"fileList": ["shut.png", "OPEN.png"]}, {"fileList": ["shut.png",]}]})");
  test::write_bytes(folder / "wink/stare.json", R"({"sequence": [{"fileList": ["open.png"]}]})");
  for (const char* name : {"wink", "wink.json", "sprites\\wink\\definition.json"}) {
    EXPECT_THAT(frames_of(name), ElementsAre(2, 1, 2)) << name;
  }
  EXPECT_THAT(frames_of("stare.json"), ElementsAre(1));
}

TEST_F(Sprites, DamageIsAWarningAndKeepsTheTiming) {
  add("rain/0.png", 1);
  add("rain/2.png", 3);
  test::write_bytes(folder / "rain/1.png", "damaged");
  test::write_bytes(folder / "rain/definition.json", "{\n\"sequence\": 3}");
  const pictures::SpriteIndex found = must(pictures::SpriteIndex::open(disk(), folder.path, report));
  EXPECT_EQ(found.lengths()("rain"), 3);
  EXPECT_THAT(test::text_of(report), HasSubstr("definition.json: line 2: warning"));
  EXPECT_EQ(report.items.size(), 1) << "counting decodes nothing";
  EXPECT_THAT(frames_of("rain"), ElementsAre(1, 1, 3));
  EXPECT_THAT(test::text_of(report), HasSubstr("1.png: warning: is not a PNG"));
}

TEST_F(Sprites, OnlyTheNamesAskedForAndThePlaceholderAreLoaded) {
  add("heart.png", 1);
  add("missing_asset_placeholder.png", 2);
  const robot::SpriteLibrary library =
      must(pictures::SpriteIndex::open(disk(), folder.path, report)).load({}, report);
  EXPECT_EQ(library.picture({.asset = "heart"})->at(0, 0).r, 2);
}

TEST(RealPictures, TheRobotsSpritesLoadCleanly) {
  CORPUS_OR_SKIP(sprites, "robot/data/sprites");
  Report report;
  const std::vector<std::string> names{"face_avs_sudden_speak", "face_avs_getin", "clock_07"};
  const robot::SpriteLibrary library =
      must(pictures::SpriteIndex::open(disk(), sprites, report)).load(names, report);
  EXPECT_EQ(test::text_of(report), "");
  EXPECT_EQ(library.lengths()(names[0]), 6);
  EXPECT_EQ(library.picture({.asset = names[1], .frame = 8})->width, robot::screen_width);
  EXPECT_EQ(library.picture({.asset = names[2], .frame = 99})->width, 29);
}

robot::Face face_of(const Json& key) {
  const auto narrow = [](const Json* json) { return static_cast<float>(*json->number()); };
  robot::Face face{narrow(key.find("faceAngle")), narrow(key.find("faceCenterX")),
                   narrow(key.find("faceCenterY")), narrow(key.find("faceScaleX")),
                   narrow(key.find("faceScaleY"))};
  for (std::size_t i = 0; i < robot::eye::parameter_count; ++i) {
    face.left[i] = narrow(&key.find("leftEye")->array()->at(i));
    face.right[i] = narrow(&key.find("rightEye")->array()->at(i));
  }
  return face;
}

TEST(RealPictures, EveryPixelOfTheReferenceFacesIsMatchedWithinOneLevel) {
  CORPUS_OR_SKIP(faces, "robot/data/faces");
  const Json inputs = must(parse_json(test::read_bytes(faces / "inputs.json")));
  ASSERT_FALSE(inputs.object()->empty());
  for (const JsonMember& input : *inputs.object()) {
    const Image expected = must(pictures::read_png(disk(), faces / input.name));
    robot::Brightness levels;
    robot::draw_eyes(face_of(input.value), levels);
    int worst = 0;
    for (std::size_t i = 0; i < levels.size(); ++i)
      worst = std::max(worst, std::abs(levels[i] - expected.pixels.at(i).r));
    EXPECT_LE(worst, 1) << input.name;
  }
}

}  // namespace
}  // namespace troupe::media
