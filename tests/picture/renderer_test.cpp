#include "picture/renderer.hpp"

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <array>
#include <cmath>
#include <limits>
#include <numbers>
#include <set>

#include "pictures.hpp"
#include "support/support.hpp"
#include "troupe/base/random.hpp"

namespace troupe::picture {
namespace {

using namespace test;

// The camera sees from -1 to 1 on the plane z = 0, so a unit there is 16 pixels.
constexpr int side = 32;
constexpr Camera camera{.field_of_view_deg = 90, .near_distance = 0.1F};
constexpr Rgba half_red_half_blue{188, 0, 188};  // In linear light.

Material paint(Vec3 colour) {
  return {.colour = colour, .unlit = true};
}

Material tint(Vec3 colour, float opacity) {
  return {.colour = colour, .opacity = opacity, .alpha = Material::Alpha::blend, .unlit = true};
}

Material textured() {
  return {.texture = 0, .unlit = true};
}

// From the bottom left, counter-clockwise.
Mesh quad(Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
  return {.positions = {a, b, c, d}, .uvs = {{0, 1}, {1, 1}, {1, 0}, {0, 0}}, .indices = {0, 1, 2, 0, 2, 3}};
}

Mesh square(float half, float z = 0) {
  return quad({-half, -half, z}, {half, -half, z}, {half, half, z}, {-half, half, z});
}

Model model_of(const std::vector<std::pair<Mesh, Material>>& parts, const Texture& texture = Texture()) {
  Model model{.nodes = {Node{}}, .textures = {texture}};
  for (const auto& [mesh, material] : parts) {
    model.nodes[0].parts.push_back({model.meshes.size(), model.materials.size()});
    model.meshes.push_back(mesh);
    model.materials.push_back(material);
  }
  return model;
}

Image drawn(const Model& model, const Lighting& lighting = {}, Rgba backdrop = black) {
  Image canvas = Image::filled(side, side, backdrop);
  Renderer().draw(model, camera, lighting, canvas);
  return canvas;
}

// A fan that fills the picture, with spokes of such lengths that some need clipping.
Mesh random_fan(Random random) {
  const auto between = [&](std::uint64_t key, double low, double high) {
    return static_cast<float>(random.at(key).between(low, high));
  };
  constexpr std::uint32_t spokes = 24;
  Mesh fan{.positions = {{between(100, -0.9, 0.9), between(101, -0.9, 0.9), 0}}};
  for (std::uint32_t i = 0; i < spokes; ++i) {
    const float angle =
        (static_cast<float>(i) + between(i, 0, 0.99)) * 2 * std::numbers::pi_v<float> / spokes;
    const float reach = between(i + 200, 4, 200);
    fan.positions.push_back(
        {fan.positions[0].x + reach * std::cos(angle), fan.positions[0].y + reach * std::sin(angle), 0});
    fan.indices.insert(fan.indices.end(), {0, i + 1, (i + 1) % spokes + 1});
  }
  return fan;
}

TEST(Renderer, FillsExactlyThePixelsThatAShapeCovers) {
  const Image image =
      drawn(model_of({{quad({0, 0, 0}, {0.5F, 0, 0}, {0.5F, 0.25F, 0}, {0, 0.25F, 0}), paint({1, 0, 0})}}));
  EXPECT_EQ(count(image, red), 8 * 4);
  EXPECT_EQ(count(image, black), side * side - 8 * 4);
  EXPECT_EQ(image.at(16, 12), red);
  EXPECT_EQ(image.at(23, 15), red);
}

TEST(Renderer, MixesAHalfCoveredPixelInLinearLight) {
  EXPECT_EQ(drawn(model_of({{square(8.5F / 16), paint({1, 0, 0})}}), {}, blue).at(24, 16),
            half_red_half_blue);
}

TEST(Renderer, GradesANearlyLevelEdgeInEighths) {
  const Image image =
      drawn(model_of({{quad({-1, -1, 0}, {1, -1, 0}, {1, 1.0F / 16, 0}, {-1, 0, 0}), paint({1, 1, 1})}}));
  std::set<int> levels;
  for (int x = 0; x < side; ++x) levels.insert(image.at(x, 15).r);
  EXPECT_EQ(levels.size(), 9);
}

TEST(Renderer, LeavesStraightAlphaOnATransparentCanvas) {
  const Image image = drawn(model_of({{square(8.5F / 16), paint({1, 0, 0})}}), {}, {0, 255, 0, 0});
  EXPECT_EQ(image.at(24, 16), (Rgba{255, 0, 0, 128}));
  EXPECT_EQ(image.at(25, 16).a, 0);
}

TEST(Renderer, LeavesNoCrackOrOverlapBetweenTriangles) {
  on_each_simd_target([](std::string_view target) {
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
      const Mesh fan = random_fan(Random(seed));
      EXPECT_EQ(count(drawn(model_of({{fan, paint({1, 1, 1})}})), white), side * side) << target << seed;
      EXPECT_EQ(count(drawn(model_of({{fan, tint({1, 0, 0}, 0.5F)}}), {}, blue), half_red_half_blue),
                side * side)
          << target << seed;
    }
  });
}

TEST(Renderer, ShowsTheNearerOfTwoCrossingSurfacesInEitherOrder) {
  const std::pair level{square(1), paint({1, 0, 0})};
  const std::pair slanting{quad({-2, -2, -0.5F}, {2, -2, 0.5F}, {2, 2, 0.5F}, {-2, 2, -0.5F}),
                           paint({0, 1, 0})};
  const Image image = drawn(model_of({level, slanting}));
  EXPECT_EQ(image.at(15, 16), red);
  EXPECT_EQ(image.at(16, 16), green);
  EXPECT_TRUE(image == drawn(model_of({slanting, level})));
}

TEST(Renderer, CutsAwayWhatIsNearerThanTheNearPlane) {
  EXPECT_EQ(count(drawn(model_of({{square(1, 0.95F), paint({1, 1, 1})}})), black), side * side);

  // A road from behind the camera to the horizon.
  const Mesh road = quad({-1e4F, -0.5F, 50}, {1e4F, -0.5F, 50}, {1e4F, -0.5F, -1e3F}, {-1e4F, -0.5F, -1e3F});
  const Image image = drawn(model_of({{road, paint({1, 1, 1})}}));
  EXPECT_EQ(count(image, white), side * side / 2);
  EXPECT_EQ(image.at(0, 16), white);
}

TEST(Renderer, ShowsABackOnlyIfItIsDoubleSided) {
  Model model = model_of({{square(1), {}}});
  const Lighting lighting{.lamps = {Lamp{}}};
  const Rgba front = drawn(model, lighting).at(16, 16);
  model.nodes[0].transform.rotation = {0, 1, 0, 0};
  EXPECT_EQ(drawn(model, lighting, blue).at(16, 16), blue);
  model.materials[0].double_sided = true;
  EXPECT_EQ(drawn(model, lighting).at(16, 16), front);
}

TEST(Renderer, KeepsTheFrontOfAMirroredNode) {
  Model model = model_of({{square(1), textured()}}, Texture(quarters(8, 8)));
  model.nodes[0].transform.scale.x = -1;
  EXPECT_EQ(drawn(model).at(8, 8), green);
}

TEST(Renderer, PlacesAChildByScaleThenRotationThenItsParent) {
  Model model = model_of({{square(1), paint({1, 0, 0})}});
  model.nodes[0].parent = 0;
  model.nodes[0].transform = {.translation = {0.5F, 0, 0}, .scale = {0.25F, 0.125F, 1}};
  model.nodes.insert(model.nodes.begin(), Node{.transform = {.rotation = {0, 0, 1, 1}}});
  const Image image = drawn(model);
  EXPECT_EQ(count(image, red), 4 * 8);
  EXPECT_EQ(image.at(14, 4), red);
  EXPECT_NEAR(model.locate(1, {1, 0, 0}).y, 0.75, 1e-6);
}

TEST(Renderer, ShowsATextureTheRightWayRound) {
  const Image picture = quarters(side, side);
  EXPECT_TRUE(drawn(model_of({{square(1), textured()}}, Texture(picture))) == picture);
}

TEST(Renderer, ForeshortensATexture) {
  // The wall's middle is straight ahead, although its near half fills three times as much of the picture.
  const Mesh wall = quad({-0.5F, -1, 0.5F}, {0.5F, -1, -0.5F}, {0.5F, 1, -0.5F}, {-0.5F, 1, 0.5F});
  const Image image = drawn(model_of({{wall, textured()}}, Texture(quarters(64, 64))));
  EXPECT_EQ(image.at(14, 12), red);
  EXPECT_EQ(image.at(17, 12), green);
}

TEST(Renderer, AveragesATextureThatIsFinerThanThePixels) {
  Image checks = Image::filled(256, 256);
  for (int i = 0; i < 256 * 256; ++i) checks.pixels[i] = (i + i / 256) % 2 == 0 ? red : blue;
  const Image image = drawn(model_of({{square(1.1F), textured()}}, Texture(checks)));
  EXPECT_EQ(count(image, half_red_half_blue), side * side);
}

TEST(Renderer, WrapsATextureAsItAsks) {
  Mesh mesh = square(1);
  mesh.uvs = {{-1, 1}, {1, 1}, {1, 0}, {-1, 0}};
  const auto left_half = [&](Texture::Wrap wrap) {
    const Image image = drawn(model_of({{mesh, textured()}}, Texture(quarters(16, 16), wrap)));
    return std::pair{image.at(4, 8), image.at(12, 8)};
  };
  EXPECT_EQ(left_half(Texture::Wrap::repeat), std::pair(red, green));
  EXPECT_EQ(left_half(Texture::Wrap::mirror), std::pair(green, red));
  EXPECT_EQ(left_half(Texture::Wrap::clamp), std::pair(red, red));
}

TEST(Renderer, SeesThroughTheHolesOfAMask) {
  Image stencil = quarters(side, side);
  for (Rgba& pixel : stencil.pixels) pixel.a = pixel == red ? 100 : 200;
  Model model = model_of({{square(1), textured()}, {square(3, -1), paint({0, 0, 1})}}, Texture(stencil));
  EXPECT_EQ(drawn(model).at(8, 8), red);
  model.materials[0].alpha = Material::Alpha::mask;
  EXPECT_EQ(drawn(model).at(8, 8), blue);
  EXPECT_EQ(drawn(model).at(24, 8), green);
}

TEST(Renderer, BlendsLayersByDepthAndNotByOrder) {
  const std::pair front{square(3, 0), tint({1, 0, 0}, 0.5F)};
  const std::pair middle{square(3, -0.5F), tint({0, 1, 0}, 0.5F)};
  const std::pair wall{square(3, -1), paint({0, 0, 1})};
  const std::pair hidden{square(3, -1.5F), tint({1, 1, 1}, 0.5F)};
  const Rgba half_quarter_quarter{188, 137, 137};
  EXPECT_EQ(count(drawn(model_of({front, middle, wall, hidden})), half_quarter_quarter), side * side);
  EXPECT_EQ(count(drawn(model_of({hidden, wall, middle, front})), half_quarter_quarter), side * side);
}

TEST(Renderer, LightsAMattSurfaceByTheCosineOfItsSmoothNormal) {
  Mesh mesh = square(1);
  mesh.normals = {{-1, 0, 1}, {1, 0, 1}, {1, 0, 1}, {-1, 0, 1}};
  const Image image =
      drawn(model_of({{mesh, {.colour = {0.5F, 0.5F, 0.5F}, .specular = 0}}}), {.lamps = {Lamp{}}});
  for (int x = 0; x < side; ++x) {
    const double light = 0.5 / std::hypot(1, (x - 15.5) / 16);
    EXPECT_NEAR(image.at(x, 5).g, 255 * (1.055 * std::pow(light, 1 / 2.4) - 0.055), 1) << x;
  }
}

TEST(Renderer, CastsASoftShadowAwayFromTheLamp) {
  const Material matt{.colour = {0.5F, 0.5F, 0.5F}, .specular = 0};
  const Model model = model_of({{square(2, -1), matt}, {square(0.25F), matt}});
  const Image plain = drawn(model, {.lamps = {{.direction = {-1, 0, 1}}}});
  const Image shaded = drawn(model, {.lamps = {{.direction = {-1, 0, 1}, .casts_shadows = true}}});
  EXPECT_EQ(shaded.at(24, 16), black);
  EXPECT_EQ(shaded.at(8, 16), plain.at(8, 16));
  EXPECT_EQ(shaded.at(16, 16), plain.at(16, 16));
  // Just outside the hard edge, which lies between rows 13 and 14.
  EXPECT_THAT(shaded.at(24, 13).g, testing::AllOf(testing::Gt(0), testing::Lt(plain.at(24, 13).g)));
}

TEST(Renderer, SpreadsAHaloJustPastWhatEmitsLight) {
  const Model model = model_of({{square(0.25F), {.emission = {0, 1, 0}}}});
  EXPECT_EQ(drawn(model).at(20, 16), black);
  const Image image = drawn(model, {.glow = 0.5F});
  EXPECT_GT(image.at(20, 16).g, image.at(22, 16).g);
  EXPECT_EQ(image.at(20, 16).r, 0);
  EXPECT_EQ(image.at(30, 16), black);
}

TEST(Renderer, LeavesOutOnlyWhatIsBroken) {
  Mesh mesh = square(1);
  mesh.positions.push_back({std::numeric_limits<float>::quiet_NaN(), 0, 0});
  mesh.indices.insert(mesh.indices.end(), {0, 1, 4, 0, 1, 99, 2, 2, 2, 0});
  Model model = model_of({{mesh, {.texture = 7, .unlit = true}}});
  model.nodes[0].parent = 0;
  model.nodes[0].parts.insert(model.nodes[0].parts.end(), {{5, 0}, {0, 5}});
  EXPECT_EQ(count(drawn(model), white), side * side);
}

TEST(Renderer, DrawsNothingWithoutAUsableCameraOrCanvas) {
  const Model model = model_of({{square(1), paint({1, 1, 1})}});
  for (const Camera& blind :
       {Camera{.position = {}}, Camera{.up = {0, 0, 1}}, Camera{.field_of_view_deg = 0}}) {
    Image canvas = Image::filled(4, 4);
    Renderer().draw(model, blind, {}, canvas);
    EXPECT_EQ(count(canvas, black), 16);
  }
  Image too_few_pixels{4, 4, {black}};
  Renderer().draw(model, camera, {}, too_few_pixels);
  EXPECT_EQ(too_few_pixels.pixels[0], black);
}

// Mostly ordinary values, so that the wild ones reach every stage.
float wild_number() {
  using Limits = std::numeric_limits<float>;
  if (*rc::gen::resize(100, rc::gen::inRange(0, 12)) > 0) {
    return static_cast<float>(*rc::gen::resize(100, rc::gen::inRange(-150, 150))) / 100;
  }
  return *rc::gen::element(0.0F, 1e-30F, 1e9F, -1e9F, 1e19F, -1e30F, Limits::max(), Limits::denorm_min(),
                           Limits::infinity(), -Limits::infinity(), Limits::quiet_NaN());
}

Vec3 wild_vector() {
  return {wild_number(), wild_number(), wild_number()};
}

Model wild_model() {
  Mesh mesh;
  for (std::uint32_t i = 0; i < 9; ++i) {
    mesh.positions.push_back(wild_vector());
    mesh.normals.push_back(wild_vector());
    mesh.uvs.push_back({wild_number(), wild_number()});
    mesh.indices.push_back(i);
  }
  const Material material{
      .colour = wild_vector(),
      .opacity = wild_number(),
      .texture = 0,
      .emission = wild_vector(),
      .roughness = wild_number(),
      .metalness = wild_number(),
      .alpha = *rc::gen::element(Material::Alpha::opaque, Material::Alpha::mask, Material::Alpha::blend),
      .double_sided = true};
  return model_of({{mesh, material}}, Texture(quarters(5, 3)));
}

TEST(Renderer, DrawsAnyValuesTheSameWhateverItDrewBefore) {
  Renderer used;
  EXPECT_TRUE(rc::check([&] {
    const Model model = wild_model();
    const Camera view{.position = {wild_number(), 0, 2},
                      .field_of_view_deg = 60 * std::abs(wild_number()),
                      .near_distance = wild_number()};
    const Lighting lighting{.lamps = {{wild_vector(), wild_vector(), true}},
                            .sky = wild_vector(),
                            .sky_shadow = wild_number(),
                            .glow = wild_number()};
    Image first = Image::filled(17, 19);
    Image second = first;
    used.draw(model, view, lighting, first);
    Renderer().draw(model, view, lighting, second);
    RC_ASSERT(first.pixels == second.pixels);
  }));
}

}  // namespace
}  // namespace troupe::picture
