#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <algorithm>
#include <limits>

#include "robot/polygon.hpp"
#include "support/support.hpp"
#include "troupe/base/random.hpp"
#include "troupe/robot/screen.hpp"

namespace troupe::robot {
namespace {

using testing::Each;
using testing::ElementsAre;

Brightness eyes_of(const Face& face) {
  Brightness levels;
  levels.fill(99);
  draw_eyes(face, levels);
  return levels;
}

int at(const Brightness& levels, int x, int y) {
  return levels[y * screen_width + x];
}

// Square eyes of the nominal size, centred on (46, 48) and (138, 48).
Face square_face() {
  Eye square{};
  square[eye::scale_x] = square[eye::scale_y] = square[eye::lightness] = 1;
  return {.left = square, .right = square};
}

std::vector<std::string> filled(decltype(fill_convex) fill, std::initializer_list<Point> points, int rows) {
  Polygon polygon;
  for (const Point point : points) polygon.add(point);
  Plane plane;
  fill(polygon, 255, plane);
  std::vector<std::string> picture(rows);
  for (int y = 0; y < rows; ++y) {
    for (int x = 0; x < 9; ++x) picture[y] += plane.row(y)[x] != 0 ? '#' : '.';
  }
  return picture;
}

TEST(Polygon, EdgePixelsBelongToIt) {
  EXPECT_THAT(filled(fill_convex, {{4, 0}, {7, 3}, {1, 3}}, 5),
              ElementsAre("....#....", "...###...", "..#####..", ".#######.", "........."));
}

TEST(Polygon, TheGeneralFillLeavesANotchOpen) {
  const auto notched = {Point{0, 0}, Point{8, 0}, Point{8, 4}, Point{4, 1}, Point{0, 4}};
  EXPECT_THAT(filled(fill_general, notched, 5),
              ElementsAre("#########", "#########", "####.####", "###....##", "#.......#"));
}

TEST(Polygon, SpansOfEveryLengthEndWhereTheyShould) {
  for (int last = 1; last < screen_width - 1; ++last) {
    Polygon box;
    for (const Point point : {Point{1, 0}, Point{last, 0}, Point{last, 2}, Point{1, 2}}) box.add(point);
    Plane plane;
    fill_convex(box, 7, plane);
    EXPECT_EQ(std::count(plane.row(1), plane.row(1) + screen_width, 7), last);
    EXPECT_EQ(plane.row(1)[last + 1], 0);
  }
}

TEST(Eyes, AreBrightestAtTheHotSpotAndBlurOnePixelPastTheirEdge) {
  const Brightness levels = eyes_of(square_face());
  EXPECT_EQ(at(levels, 46, 48), 255);
  EXPECT_EQ(at(levels, 138, 48), 255);
  EXPECT_NEAR(at(levels, 66, 48), 155, 1);  // 255 × (1 − (20 / 20.64)² / 8)⁴
  EXPECT_NEAR(at(levels, 68, 48), 49, 1);   // A third of the edge's level.
  EXPECT_EQ(at(levels, 69, 48), 0);
}

TEST(Eyes, APositiveLidAngleLowersTheInnerEndOfBothEyes) {
  Face face = square_face();
  face.left[eye::upper_lid_y] = face.right[eye::upper_lid_y] = 0.4F;
  face.left[eye::upper_lid_angle] = face.right[eye::upper_lid_angle] = 30;
  const Brightness levels = eyes_of(face);
  EXPECT_EQ(at(levels, 46 + 15, 44), 0);
  EXPECT_EQ(at(levels, 138 - 15, 44), 0);
  EXPECT_GT(at(levels, 46 - 15, 44), 100);
  EXPECT_GT(at(levels, 138 + 15, 44), 100);
}

TEST(Eyes, ANegativeBendHollowsTheLid) {
  Face face = square_face();
  face.left[eye::upper_lid_y] = 0.5F;
  face.left[eye::upper_lid_bend] = -0.3F;
  const Brightness levels = eyes_of(face);
  EXPECT_GT(at(levels, 46, 38), 200);
  EXPECT_EQ(at(levels, 46, 26), 0);
}

TEST(Eyes, VanishAtZeroScaleOrNegativeLightness) {
  Face flat = resting_face();
  flat.scale_y = 0;
  EXPECT_THAT(eyes_of(flat), Each(0));
  Face dark = resting_face();
  dark.left[eye::lightness] = dark.right[eye::lightness] = -1;
  EXPECT_THAT(eyes_of(dark), Each(0));
}

TEST(Eyes, AHugeEyeFillsTheScreenToItsBorder) {
  Face face = square_face();
  face.left[eye::center_x] = 46;
  face.scale_x = face.scale_y = 1e30F;
  EXPECT_THAT(eyes_of(face), Each(255));
}

TEST(Eyes, AValueThatIsNotANumberIsTheRestingOne) {
  Face face = resting_face();
  face.angle = face.scale_x = face.left[eye::scale_y] = std::numeric_limits<float>::quiet_NaN();
  EXPECT_EQ(eyes_of(face), eyes_of(resting_face()));
}

TEST(Eyes, AnyValuesDrawAlikeOnEverySimdTarget) {
  constexpr float infinity = std::numeric_limits<float>::infinity();
  const std::array extremes{0.0F, 1e-30F, 1e-4F,    3e4F,
                            1e9F, 3e38F,  infinity, std::numeric_limits<float>::quiet_NaN()};
  EXPECT_TRUE(rc::check([&](std::uint64_t seed) {
    std::uint64_t draws = 0;
    const auto shake = [&](float& value, double by, double extreme_chance) {
      const Random random = Random(seed).at(draws++);
      value += static_cast<float>(random.at(0).between(-by, by));
      if (random.at(1).unit() < extreme_chance)
        value = extremes[random.at(2).integer(0, 7)] * (value < 0 ? -1.0F : 1.0F);
    };
    Face face = resting_face();
    for (float* value : {&face.angle, &face.center_x, &face.center_y}) shake(*value, 60, 0.1);
    for (float* value : {&face.scale_x, &face.scale_y}) shake(*value, 0.9, 0.2);
    for (float& value : face.left) shake(value, 0.5, 0.05);
    for (float& value : face.right) shake(value, 0.5, 0.05);
    const Brightness expected = eyes_of(face);
    bool alike = true;
    test::on_each_simd_target([&](std::string_view) { alike = alike && eyes_of(face) == expected; });
    RC_ASSERT(alike);
  }));
}

}  // namespace
}  // namespace troupe::robot
