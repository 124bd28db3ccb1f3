#include "studio/stage/staging_model.hpp"

#include "picture/robot_model.hpp"
#include "studio/stage/staging_json.hpp"

namespace troupe::studio {
namespace {

Json to_page(const picture::Node& node) {
  Json::Array parts;
  for (const picture::Part& part : node.parts)
    parts.emplace_back(Json::Object{{"mesh", part.mesh}, {"material", part.material}});
  return Json::Object{{"name", node.name}, {"parent", or_null(node.parent)}, {"parts", std::move(parts)}};
}

Json to_page(const picture::Material& material) {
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

Json send_model(Call& call, const picture::Model& model) {
  Json::Array nodes;
  Json::Array meshes;
  Json::Array materials;
  for (const picture::Node& node : model.nodes) nodes.push_back(to_page(node));
  for (const picture::Mesh& mesh : model.meshes) meshes.push_back(send_mesh(call, mesh));
  for (const picture::Material& material : model.materials) materials.push_back(to_page(material));
  return Json::Object{
      {"nodes", std::move(nodes)}, {"meshes", std::move(meshes)}, {"materials", std::move(materials)}};
}

void send_robot_pose(Call& call, picture::Model& model, const robot::Pose& pose) {
  picture::pose_robot(model, pose, {});
  for (const picture::Node& node : model.nodes) send_transform(call, node.transform);
  for (const picture::Material& material : model.materials) call.send(std::span(&material.emission, 1));
}

}  // namespace troupe::studio
