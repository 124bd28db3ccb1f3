#include "troupe/robot/screen.hpp"

#include <gmock/gmock.h>

#include <climits>

#include "support/support.hpp"
#include "troupe/base/random.hpp"

namespace troupe::robot {
namespace {

using testing::Each;
using Ending = SpriteKey::Ending;

constexpr Rgba black{};
constexpr Rgba white{248, 252, 248};
constexpr Rgba red{248, 0, 0};
constexpr Rgba blue{0, 0, 248};
constexpr ScreenOptions plain{.colour = {0, 1}, .noise = false, .force_eye_colour = false};  // Red eyes.
constexpr int eye_x = 54;
constexpr int eye_y = 48;

SpriteDraw sprite(std::string_view asset, int layer = 6) {
  return {.box = "box", .asset = asset, .layer = layer, .width = screen_width, .height = screen_height};
}

class ScreenTest : public testing::Test {
 protected:
  ScreenTest() {
    library.add_picture("white", Image::filled(screen_width, screen_height, {255, 255, 255}));
    library.add_picture("black", Image::filled(screen_width, screen_height));
    library.add_picture("blue", Image::filled(21, 10, {0, 0, 255}));
    library.add_picture("glass", Image::filled(21, 10, {255, 255, 255, 128}));
    library.add_sequence("two", {Image::filled(1, 1, red), Image::filled(1, 1, blue)});
  }

  Image drawn(Profile profile, std::vector<SpriteDraw> sprites, const ScreenOptions& options = plain) {
    return Screen(options, &library).draw({.sprites = std::move(sprites), .profile = profile});
  }

  SpriteLibrary library;
};

TEST_F(ScreenTest, EyesTakeTheirColourInTheBitsOfThePanel) {
  EXPECT_EQ(drawn(Profile::firmware, {}).at(eye_x, eye_y), red);
  EXPECT_EQ(drawn(Profile::firmware, {}, {.noise = false}).at(eye_x, eye_y), (Rgba{0, 252, 176}));
  const EyeColour purple = eye_colour_named("Purple").value_or(EyeColour{});
  EXPECT_EQ(drawn(Profile::full, {}, {.colour = purple, .noise = false}).at(eye_x, eye_y),
            (Rgba{248, 60, 248}));
  EXPECT_EQ(eye_colour_named("tartan"), std::nullopt);
  EXPECT_THAT(eye_colour_names(), testing::Contains("sapphire"));
}

TEST_F(ScreenTest, FiveNoiseImagesTakeTurnsWithinTheRobotsRange) {
  Screen screen({.colour = {0, 0}});
  const Image first = screen.draw({.tick = 0});
  EXPECT_NE(screen.draw({.tick = 1}), first);
  EXPECT_EQ(screen.draw({.tick = 5}), first);
  Brightness levels;
  draw_eyes(resting_face(), levels);
  for (std::size_t i = 0; i < levels.size(); ++i) {
    ASSERT_GE(first.pixels[i].g, levels[i] * 117 / 128 - 3);
    ASSERT_LE(first.pixels[i].g, levels[i] * 145 / 128);
  }
}

TEST_F(ScreenTest, EyesLieBetweenLayersFiveAndSix) {
  for (const Profile profile : {Profile::full, Profile::firmware}) {
    const Image behind = drawn(profile, {sprite("white", 5)});
    EXPECT_EQ(behind.at(eye_x, eye_y), red);
    EXPECT_EQ(behind.at(0, 0), white);
    EXPECT_THAT(drawn(profile, {sprite("white", 6)}).pixels, Each(white));
    EXPECT_EQ(drawn(profile, {sprite("blue", 10), sprite("white", 9)}).at(0, 0), blue);
  }
}

TEST_F(ScreenTest, BlackIsTransparentOnlyOnTheRobot) {
  EXPECT_EQ(drawn(Profile::firmware, {sprite("black")}).at(eye_x, eye_y), red);
  EXPECT_THAT(drawn(Profile::full, {sprite("black")}).pixels, Each(black));
}

TEST_F(ScreenTest, OnlyTheFullProfileBlendsAndCrops) {
  SpriteDraw glass = sprite("glass");
  glass.opacity = 0.5F;
  glass.width = 18;
  glass.height = 3;
  const Image full = drawn(Profile::full, {glass});
  EXPECT_EQ(full.at(17, 2), (Rgba{64, 64, 64}));
  EXPECT_EQ(full.at(18, 2), black);
  EXPECT_EQ(full.at(17, 3), black);
  EXPECT_EQ(drawn(Profile::firmware, {glass}).at(20, 9), white);
}

TEST_F(ScreenTest, TheRobotTintsEverySpriteUnlessToldNotTo) {
  ScreenOptions forced = plain;
  forced.force_eye_colour = true;
  SpriteDraw tinted = sprite("blue");
  tinted.tinted = true;
  constexpr Rgba luma_of_blue{24, 0, 0};
  EXPECT_EQ(drawn(Profile::firmware, {sprite("blue")}, forced).at(0, 0), luma_of_blue);
  EXPECT_EQ(drawn(Profile::firmware, {sprite("blue")}).at(0, 0), blue);
  EXPECT_EQ(drawn(Profile::full, {sprite("blue")}, forced).at(0, 0), blue);
  EXPECT_EQ(drawn(Profile::full, {tinted}).at(0, 0), luma_of_blue);
}

TEST_F(ScreenTest, ScanlinesDimTwoRowsInFourInTheFullProfile) {
  ScreenContent content{.sprites = {sprite("blue")}};
  content.face.scanline_opacity = 0;
  content.sprites[0].scanline_opacity = 0.5F;
  content.sprites[0].y = 1;
  Screen screen(plain, &library);
  const Image full = screen.draw(content);
  for (int y = 1; y < 9; ++y) {
    EXPECT_EQ(full.at(0, y).b, y % 4 < 2 ? 248 : 128);
    EXPECT_EQ(full.at(eye_x, eye_y + y) == black, y % 4 >= 2);
  }
  content.profile = Profile::firmware;
  EXPECT_EQ(screen.draw(content).at(0, 2), blue);
  EXPECT_EQ(screen.draw(content).at(eye_x, eye_y + 2), red);
}

TEST_F(ScreenTest, WithNothingToShowTheRobotDrawsTheEyesWhateverCameBefore) {
  const ScreenContent nothing{
      .shows_eyes = false, .sprites = {sprite("empty_sprite_box")}, .profile = Profile::firmware};
  Screen screen(plain, &library);
  EXPECT_EQ(screen.draw(nothing).at(eye_x, eye_y), red);
  const Image last =
      screen.draw({.shows_eyes = false, .sprites = {sprite("blue")}, .profile = Profile::firmware});
  EXPECT_EQ(last.at(eye_x, eye_y), black);
  EXPECT_EQ(screen.draw(nothing), Screen(plain, &library).draw(nothing));
  EXPECT_THAT(screen.draw({.shows_eyes = false}).pixels, Each(black));
}

TEST_F(ScreenTest, SpritesAreClippedToTheScreenFromAnyPosition) {
  SpriteDraw moved = sprite("blue");
  moved.x = -20;
  moved.y = 95;
  EXPECT_EQ(drawn(Profile::full, {moved}).at(0, 95), blue);
  EXPECT_EQ(drawn(Profile::full, {moved}).at(1, 95), black);
  moved.width = moved.height = UINT32_MAX;
  for (const int x : {INT_MIN, 0, INT_MAX}) {
    for (const int y : {INT_MIN, INT_MAX}) {
      moved.x = x;
      moved.y = y;
      EXPECT_EQ(drawn(Profile::full, {moved}), drawn(Profile::full, {}));
    }
  }
}

TEST_F(ScreenTest, ASequenceEndsAsItsKeySaysButAPictureStays) {
  const auto shown = [&](std::string_view asset, Ending ending, std::int64_t frame) {
    const Image* picture = library.picture({.asset = asset, .ending = ending, .frame = frame});
    return picture != nullptr ? picture->at(0, 0) : black;
  };
  EXPECT_EQ(shown("two", Ending::clear, 1), blue);
  EXPECT_EQ(shown("two", Ending::clear, 2), black);
  EXPECT_EQ(shown("two", Ending::hold, 100), blue);
  EXPECT_EQ(shown("two", Ending::loop, 100), red);
  EXPECT_EQ(shown("blue", Ending::clear, 100).b, 255);
  EXPECT_EQ(library.lengths()("two"), 2);
  EXPECT_EQ(library.lengths()("three"), std::nullopt);
}

TEST_F(ScreenTest, AnImageMapReplacesEveryKeyOfItsBoxButAClear) {
  library.map("box", "blue");
  EXPECT_EQ(drawn(Profile::full, {sprite("empty_sprite_box")}).at(0, 0), blue);
  EXPECT_EQ(drawn(Profile::full, {sprite("white")}).at(0, 0), blue);
  EXPECT_EQ(library.picture(sprite("clear_sprite_box")), nullptr);
  EXPECT_EQ(library.picture({.box = "other", .asset = "empty_sprite_box"}), nullptr);
}

TEST_F(ScreenTest, AnUnknownAssetShowsThePlaceholder) {
  const Image built_in = drawn(Profile::full, {sprite("lost")});
  EXPECT_NE(built_in, drawn(Profile::full, {}));
  EXPECT_THAT(built_in.pixels, testing::Not(Each(black)));
  library.add_picture(std::string(placeholder_asset), Image::filled(1, 1, blue));
  EXPECT_EQ(drawn(Profile::full, {sprite("lost")}).at(0, 0), blue);
}

TEST_F(ScreenTest, EverySimdTargetPaintsTheSamePixels) {
  Image confetti = Image::filled(101, 77);
  std::uint64_t draws = 0;
  const auto byte = [&] { return static_cast<std::uint8_t>(Random(draws++).bits()); };
  for (Rgba& pixel : confetti.pixels) pixel = byte() < 40 ? black : Rgba{byte(), byte(), byte(), byte()};
  library.add_picture("confetti", confetti);
  std::vector sprites{sprite("confetti", 2), sprite("confetti", 7)};
  sprites[1].x = 70;
  sprites[1].tinted = true;
  sprites[1].opacity = sprites[1].scanline_opacity = 0.7F;
  for (const Profile profile : {Profile::full, Profile::firmware}) {
    const Image expected = drawn(profile, sprites, {.force_eye_colour = false});
    test::on_each_simd_target([&](std::string_view) {
      EXPECT_TRUE(drawn(profile, sprites, {.force_eye_colour = false}) == expected);
    });
  }
}

TEST_F(ScreenTest, ASpriteSlidesInAtTheTopRight) {
  SpriteDraw moved = sprite("blue");
  moved.x = 183;
  moved.y = -9;
  const Image image = drawn(Profile::full, {moved});
  EXPECT_EQ(image.at(183, 0), blue);
  for (const Rgba beside : {image.at(182, 0), image.at(183, 1), image.at(0, 1)}) EXPECT_EQ(beside, black);
}

}  // namespace
}  // namespace troupe::robot
