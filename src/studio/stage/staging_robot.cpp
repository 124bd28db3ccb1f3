#include "studio/stage/staging_robot.hpp"

#include "studio/stage/staging_json.hpp"
#include "troupe/picture/robot_model.hpp"

namespace troupe::studio {
namespace {

Json describe(const picture::Node& node) {
  Json::Array parts;
  for (const picture::Part& part : node.parts)
    parts.emplace_back(Json::Object{{"mesh", part.mesh}, {"material", part.material}});
  return Json::Object{{"name", node.name}, {"parent", or_null(node.parent)}, {"parts", std::move(parts)}};
}

Json describe(const picture::Material& material) {
  return Json::Object{{"colour", to_json(material.colour)},
                      {"roughness", material.roughness},
                      {"metalness", material.metalness},
                      {"specular", material.specular},
                      {"is_screen", material.emission_texture.has_value()}};
}

/// Gives the start and the end of the values among the reply's bytes.
template <class Value>
Json send_run(Call& call, const std::vector<Value>& values) {
  const std::size_t start = call.reply.size();
  call.send(std::span<const Value>(values));
  return Json::Array{start, call.reply.size()};
}

Json send_mesh(Call& call, const picture::Mesh& mesh) {
  return Json::Object{{"positions", send_run(call, mesh.positions)},
                      {"normals", send_run(call, mesh.normals)},
                      {"uvs", send_run(call, mesh.uvs)},
                      {"indices", send_run(call, mesh.indices)}};
}

}  // namespace

StagedRobot::StagedRobot(Commands& commands, const Playback& playback, const Posing& posing,
                         const robot::SpriteLibrary& sprites)
    : playback_(playback), posing_(posing), sprites_(sprites), screen_({}, &sprites) {
  commands["stage.robot_model"] = [this](Call& call) { return send_model(call); };
  commands["stage.robot_pose"] = [this](Call& call) { return send_pose(call); };
  commands["stage.screen"] = [this](Call& call) { return send_screen(call); };
  commands["stage.eye_colours"] = [](Call&) {
    const std::vector<std::string_view> names = robot::eye_colour_names();
    return Json(Json::Array(names.begin(), names.end()));
  };
}

StagedRobot::Shown StagedRobot::shown() const {
  Shown shown;
  playback_.performer().screen(playback_.frame(), shown.content);
  if (playback_.performer().body().find("head.angle")) shown.pose = pose_of(playback_.frame());
  posing_.show(shown.pose, shown.content);
  return shown;
}

picture::Model& StagedRobot::model() {
  if (!model_) model_ = picture::robot_model();
  return *model_;
}

Json StagedRobot::send_model(Call& call) {
  Json::Array nodes;
  Json::Array meshes;
  Json::Array materials;
  for (const picture::Node& node : model().nodes) nodes.push_back(describe(node));
  for (const picture::Mesh& mesh : model().meshes) meshes.push_back(send_mesh(call, mesh));
  for (const picture::Material& material : model().materials) materials.push_back(describe(material));
  return Json::Object{
      {"nodes", std::move(nodes)}, {"meshes", std::move(meshes)}, {"materials", std::move(materials)}};
}

// The camera stays put and the floor moves, so a robot far from its start loses no precision.
Json StagedRobot::send_pose(Call& call) {
  robot::Pose pose = shown().pose;
  const picture::CameraTarget target = camera_.follow(playback_.performer().now(), pose.floor);
  pose.floor.x_mm -= target.x_mm;
  pose.floor.y_mm -= target.y_mm;
  picture::pose_robot(model(), pose, {});
  for (const picture::Node& node : model().nodes) send_transform(call, node.transform);
  for (const picture::Material& material : model().materials) call.send(std::span(&material.emission, 1));
  return Json::Array{target.x_mm, target.y_mm};
}

Json StagedRobot::send_screen(Call& call) {
  const robot::EyeColour colour =
      robot::eye_colour_named(call.text("eye_colour")).value_or(robot::EyeColour());
  if (colour != colour_) screen_ = robot::Screen({.colour = colour}, &sprites_);
  colour_ = colour;
  return send_image(call, screen_.draw(shown().content));
}

}  // namespace troupe::studio
