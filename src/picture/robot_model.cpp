#include "picture/robot_model.hpp"

#include <fmt/core.h>

#include <string>
#include <utility>

#include "picture/robot_frame.hpp"
#include "picture/shapes.hpp"

namespace troupe::picture {
namespace {

using namespace robot_frame;

// Indexes into `finishes()`.
enum Finish : std::size_t { shell, graphite, shadow, rubber, gold, glass, display, first_lens };

std::vector<Material> finishes() {
  const Material face{.name = "glass", .colour = grey(0.001F), .roughness = 0.14F, .specular = 0.2F};
  Material screen = face;
  screen.name = "display";
  screen.emission = grey(1.15F);
  screen.emission_texture = 0;
  std::vector<Material> all{
      {.name = "shell", .colour = {0.016F, 0.018F, 0.023F}, .roughness = 0.4F, .specular = 0.75F},
      {.name = "graphite", .colour = {0.04F, 0.043F, 0.052F}, .roughness = 0.4F},
      {.name = "shadow", .colour = grey(0.004F), .roughness = 0.7F, .specular = 0.2F},
      {.name = "rubber", .colour = grey(0.011F), .roughness = 0.6F, .specular = 0.5F},
      {.name = "gold", .colour = {0.78F, 0.47F, 0.15F}, .roughness = 0.42F, .metalness = 0.88F},
      face,
      screen,
  };
  for (const std::string_view name : light_names) {
    all.push_back({.name = std::string(name), .colour = grey(0.015F), .roughness = 0.3F, .specular = 0.45F});
  }
  return all;
}

// For an outline drawn as seen from the robot's right: x forwards and y up.
Mesh side_on(Mesh mesh, Vec3 place = {}) {
  return placed(std::move(mesh), {place, turn({1, 0, 0}, maths::pi / 2)});
}

// For an outline drawn as seen from the front: x to the robot's left and y up.
Mesh face_on(Mesh mesh, Vec3 place) {
  return placed(std::move(mesh), {place, {1, 1, 1, 1}});
}

// For an outline drawn as seen from above.
Mesh flat(Mesh mesh, Vec3 place) {
  return placed(std::move(mesh), {place});
}

Mesh on_both_sides(Mesh mesh) {
  append(mesh, placed(mesh, {.scale = {1, -1, 1}}));
  return mesh;
}

Mesh disc(float radius, float thickness, float bevel) {
  return slab(circle(radius, radius > 4 ? 28 : 14), thickness, bevel, 2);
}

class Builder {
 public:
  Builder() {
    model_.materials = finishes();
    model_.textures.emplace_back();
  }

  std::size_t node(std::string name, std::optional<std::size_t> parent, Vec3 place,
                   std::vector<Part> parts = {}) {
    model_.nodes.push_back({std::move(name), parent, {place}, std::move(parts)});
    return model_.nodes.size() - 1;
  }

  Part part(std::size_t finish, Mesh mesh) {
    model_.meshes.push_back(std::move(mesh));
    return {model_.meshes.size() - 1, finish};
  }

  void add(std::size_t node, std::size_t finish, Mesh mesh) {
    model_.nodes[node].parts.push_back(part(finish, std::move(mesh)));
  }

  Model finish() { return std::move(model_); }

 private:
  Model model_;
};

void add_chassis(Builder& robot, std::size_t body) {
  const Outline hull = rounded({{-60, 4.5F, 7}, {11, 4.5F, 7}, {14.5F, 24.5F, 6}, {-62, 33, 4}}, 5);
  robot.add(body, shell, side_on(slab(hull, 33, 3.5F, 3)));
  robot.add(body, shadow, side_on(slab(rounded_rectangle(20, 16, 3, 2), 22, 2, 2), {neck.x - 3, 0, 30}));
  robot.add(body, gold, face_on(slab(rounded_rectangle(14, 1.8F, 0.85F, 3), 2, 0.5F, 2), {12.9F, 0, 17.5F}));
}

void add_backpack(Builder& robot, std::size_t body) {
  constexpr float top = 59;
  constexpr float pad_top = top + 3.6F;
  constexpr float pad_x = -52;
  const Outline hump = rounded({{-66, 30, 7.2F}, {-33, 30, 7.2F}, {-35, top, 7.2F}, {-69, top, 11}}, 6);
  robot.add(body, shell, side_on(slab(hump, 46, 7, 5)));
  robot.add(body, gold, flat(slab(rounded_rectangle(25, 27, 7, 5), 10, 2.6F, 3), {pad_x, 0, pad_top - 5}));
  robot.add(body, shadow,
            flat(slab(rounded_rectangle(20.4F, 18, 3.6F, 4), 2, 0.6F, 2), {pad_x, 0, pad_top - 0.5F}));
  const Mesh lens = slab(rounded_rectangle(3.2F, 14.6F, 1.5F, 3), 2, 0.9F, 3);
  for (std::size_t i = 0; i < light_names.size(); ++i) {
    const Vec3 place{pad_x + 6.6F * (1 - static_cast<float>(i)), 0, pad_top + 0.3F};
    robot.node(std::string(light_names[i]), body, place, {robot.part(first_lens + i, lens)});
  }
  for (const float z : {39.0F, 43.0F, 47.0F}) {
    const Mesh vent = slab(rounded_rectangle(20, 1.6F, 0.75F, 2), 2, 0.5F, 1);
    robot.add(body, gold, face_on(vent, {-65.6F - (z - 30) / 10, 0, z}));
  }
  for (const Vec3 pivot : {shoulder, shoulder + lower_arm_offset}) {
    robot.add(body, shadow, side_on(disc(2.6F, 50.6F, 0.3F), pivot));
  }
}

constexpr float ear_z = 2.8F;
constexpr float face_x = 20;
constexpr float face_z = 3.4F;  // The face sits a little above the neck.

// Round at the back, where it turns against the backpack, and square at the front.
Mesh skull() {
  struct Section {
    float x;
    float width;
    float height;
    float z;
  };
  std::vector<Section> sections;
  constexpr int dome_steps = 10;
  for (int i = 0; i < dome_steps; ++i) {
    const Vec2 arc = bearing(maths::radians(5 + 85.0 * i / dome_steps));
    sections.push_back(
        {-19.5F * arc.x, 45 * std::sqrt(std::sqrt(arc.y) * arc.y), 40.4F * arc.y, ear_z * arc.y});
  }
  sections.insert(sections.end(), {{0, 45, 40.4F, ear_z},
                                   {6, 45.3F, 40.3F, 3.1F},
                                   {12, 45.3F, 39.2F, 3.3F},
                                   {16.5F, 45, 37.6F, face_z},
                                   {18.2F, 44.4F, 36.6F, face_z},
                                   {19.3F, 43.2F, 35.3F, face_z},
                                   {19.7F, 41.4F, 33.4F, face_z}});
  std::vector<std::vector<Vec3>> rings;
  for (const Section& section : sections) {
    std::vector<Vec3>& ring = rings.emplace_back();
    for (const Vec2 point : rounded_rectangle(section.width, section.height, section.height * 0.31F, 7)) {
      ring.push_back({section.x, point.x, point.y + section.z});
    }
  }
  return loft(rings, Ends::capped);
}

// A flat pane with the normals of a dome, so that reflections slide across it.
Mesh pane(const Outline& outline, float x) {
  constexpr Vec2 curvature{1.0F / 190, 1.0F / 42};
  Mesh mesh;
  for (const Vec2 point : outline) {
    mesh.positions.push_back({x, point.x, point.y});
    mesh.normals.push_back(normalised(Vec3{1, point.x * curvature.x, point.y * curvature.y}));
  }
  for (std::uint32_t i = 2; i < outline.size(); ++i) mesh.indices.insert(mesh.indices.end(), {0, i - 1, i});
  return mesh;
}

void add_head(Builder& robot, std::size_t body) {
  const std::size_t head = robot.node("head", body, neck);
  const Outline face = rounded_rectangle(40.6F, 32.6F, 9.6F, 7);
  robot.add(head, shell, skull());
  robot.add(head, gold, face_on(rail(face, 1.3F, 2, 0.6F, 2), {face_x - 0.2F, 0, face_z}));
  robot.add(head, glass, flat(pane(face, face_x), {0, 0, face_z}));
  robot.add(head, gold,
            on_both_sides(side_on(rail(circle(6.6F, 28), 1.3F, 2.4F, 0.6F, 2), {0, 22.4F, ear_z})));
  robot.add(head, shadow, side_on(disc(6.2F, 45.8F, 0.3F), {0, 0, ear_z}));
  robot.add(head, graphite, side_on(disc(4.6F, 47.6F, 1.2F), {0, 0, ear_z}));

  // Half as wide again as the real screen, so that the eyes read in a small picture.
  constexpr float x = 19.2F;
  constexpr float y = x * robot::screen_height / robot::screen_width;
  Mesh screen = pane({{-x, -y}, {x, -y}, {x, y}, {-x, y}}, 0);
  screen.uvs = {{0, 1}, {1, 1}, {1, 0}, {0, 0}};
  robot.node("screen", head, {face_x + 0.1F, 0, face_z}, {robot.part(display, std::move(screen))});
}

constexpr float arm_y = 27;

// A pair of bars that arch over the front wheels.
Mesh arms(float root_radius, float tip_radius, float thickness) {
  constexpr int steps = 12;
  std::vector<Corner> spine;
  for (int i = 0; i <= steps; ++i) {
    const float part = static_cast<float>(i) / steps;
    spine.push_back({arm_length * part,
                     17 * part * part * (1 - part) * (1 + part * part) + 6 * part * (1 - part),
                     mix(root_radius, tip_radius, part)});
  }
  return on_both_sides(side_on(slab(band(spine, 7), thickness, 1.6F, 3), {0, arm_y, 0}));
}

Mesh pin_caps(float radius, Vec3 place) {
  return on_both_sides(side_on(disc(radius, 1.6F, 0.6F), place + Vec3{0, arm_y + 2.1F, 0}));
}

// Short enough that the eyes show beneath it when the lift is raised.
void add_fork(Builder& robot, std::size_t upper_arms) {
  const std::size_t fork = robot.node("fork", upper_arms, {arm_length, 0, 0});
  const Outline cheek = band({{0, 0, 4}, {lower_arm_offset.x + 0.6F, lower_arm_offset.z, 5.2F}}, 7);
  robot.add(fork, shell, on_both_sides(side_on(slab(cheek, 5, 1.8F, 3), {0, arm_y - 4.8F, 0})));
  robot.add(fork, shell, side_on(slab(rounded_rectangle(6.4F, 8, 2.8F, 4), 44, 1, 1), {4.2F, 0, -9.6F}));
  const Outline tine =
      rounded({{4, -13, 1.1F}, {14.6F, -13, 1.1F}, {14.6F, -10.6F, 1.1F}, {4, -8.6F, 1.1F}}, 3);
  robot.add(fork, gold, on_both_sides(side_on(slab(tine, 6, 1, 2), {0, 12.5F, 0})));
}

void add_lift(Builder& robot, std::size_t body) {
  const std::size_t upper = robot.node("upper_arms", body, shoulder);
  robot.add(upper, graphite, arms(5.4F, 3.5F, 4.4F));
  robot.add(upper, gold, pin_caps(2.9F, {}));
  robot.add(upper, gold, pin_caps(1.9F, {arm_length, 0, 0}));
  const std::size_t lower = robot.node("lower_arms", body, shoulder + lower_arm_offset);
  robot.add(lower, shell, arms(2.6F, 2.1F, 4));
  robot.add(lower, gold, pin_caps(1.2F, {arm_length, 0, 0}));
  add_fork(robot, upper);
}

constexpr float tread_width = 11.6F;
constexpr float belt_radius = wheel_radius - 1.9F;

std::vector<Part> wheel_parts(Builder& robot) {
  constexpr float outer_face = tread_width / 2 - 0.9F;
  constexpr int spoke_count = 3;
  Mesh spokes = disc(3.6F, 2 * outer_face + 1, 0.8F);
  for (int i = 0; i < spoke_count; ++i) {
    const Vec2 way = bearing(2 * maths::pi * i / spoke_count);
    append(spokes,
           slab(band({{way.x, way.y, 1.9F}, {way.x * 8, way.y * 8, 1.5F}}, 3), 2 * outer_face, 0.6F, 1));
  }
  Mesh trim = rail(circle(9.2F, 28), 1.3F, 2 * outer_face + 0.8F, 0.6F, 2);
  append(trim, disc(1.5F, 2 * outer_face + 1.8F, 0.5F));
  return {robot.part(shadow, side_on(slab(circle(belt_radius - 0.8F, 28), 2 * outer_face - 1.6F, 0.4F, 1))),
          robot.part(graphite, side_on(std::move(spokes))), robot.part(gold, side_on(std::move(trim)))};
}

void add_treads(Builder& robot, std::size_t body) {
  const Outline path = band({{rear_axle_x, 0, belt_radius}, {0, 0, belt_radius}}, 14);
  const Part belt = robot.part(rubber, side_on(rail(path, 2, tread_width, 0.7F, 2)));
  const Part guard = robot.part(shell, side_on(slab(band({{rear_axle_x, 0, 8}, {0, 0, 8}}, 3), 6, 1, 2)));
  const Part lug =
      robot.part(rubber, side_on(slab(rounded_rectangle(4, 2.2F, 0.8F, 1), tread_width + 0.4F, 0.6F, 1),
                                 {0, 0, wheel_radius - 1.1F}));
  const std::vector<Part> wheel = wheel_parts(robot);
  for (const auto& [side, y] : {std::pair{"left", tread_y}, std::pair{"right", -tread_y}}) {
    const std::size_t tread =
        robot.node(fmt::format("{}_tread", side), body, {0, y, wheel_radius}, {belt, guard});
    robot.node(fmt::format("{}_front_wheel", side), tread, {}, wheel);
    robot.node(fmt::format("{}_rear_wheel", side), tread, {rear_axle_x, 0, 0}, wheel);
    for (std::size_t i = 0; i < lugs_per_tread; ++i)
      robot.node(fmt::format("{}_lug_{}", side, i), tread, {}, {lug});
  }
}

}  // namespace

Model robot_model() {
  Builder robot;
  const std::size_t root = robot.node("robot", std::nullopt, {});
  const std::size_t body = robot.node("body", root, {-centre_of_turning_x, 0, 0});
  add_chassis(robot, body);
  add_backpack(robot, body);
  add_head(robot, body);
  add_lift(robot, body);
  add_treads(robot, body);
  Model model = robot.finish();
  pose_robot(model, {}, {});
  return model;
}

}  // namespace troupe::picture
