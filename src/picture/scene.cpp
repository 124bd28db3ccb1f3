#include "picture/scene.hpp"

#include <algorithm>
#include <utility>

namespace troupe::picture {

std::optional<std::size_t> parent_of(const Model& model, std::size_t node) {
  const std::optional<std::size_t> parent = model.nodes[node].parent;
  return parent && *parent < node ? parent : std::nullopt;
}

void Scene::assemble(const Model& model) {
  vertices.clear();
  triangles.clear();
  placements_.clear();
  textures_ = &model.textures;
  for (std::size_t node = 0; node < model.nodes.size(); ++node) {
    const Affine local = Affine::of(model.nodes[node].transform);
    const std::optional<std::size_t> parent = parent_of(model, node);
    placements_.push_back(parent ? placements_[*parent] * local : local);
    for (const Part& part : model.nodes[node].parts) {
      if (part.mesh >= model.meshes.size() || part.material >= model.materials.size()) continue;
      add(model.meshes[part.mesh], model.materials[part.material], placements_.back());
    }
  }
}

[[gnu::flatten]] void Scene::add(const Mesh& mesh, const Material& material, const Affine& placement) {
  const auto first = static_cast<std::uint32_t>(vertices.size());
  const std::size_t count = mesh.positions.size();
  const bool is_tinted = mesh.tints.size() == count;
  const auto texel_of = [](const std::array<float, 4>& tint) {
    return Texel{{tint[0], tint[1], tint[2]}, tint[3]};
  };
  const Affine for_normals = placement.for_normals();
  for (std::size_t i = 0; i < count; ++i) {
    vertices.push_back(
        {placement.point(mesh.positions[i]),
         mesh.normals.size() == count ? normalised(for_normals.direction(mesh.normals[i])) : Vec3{},
         mesh.uvs.size() == count ? mesh.uvs[i] : Vec2{}, is_tinted ? texel_of(mesh.tints[i]) : Texel{}});
  }
  const bool mirrored = placement.mirrors();
  for (std::size_t i = 0; i + 2 < mesh.indices.size(); i += 3) {
    const std::uint32_t a = mesh.indices[i];
    const std::uint32_t b = mesh.indices[mirrored ? i + 2 : i + 1];
    const std::uint32_t c = mesh.indices[mirrored ? i + 1 : i + 2];
    if (std::max({a, b, c}) < count)
      triangles.push_back({{first + a, first + b, first + c}, is_tinted, &material});
  }
}

}  // namespace troupe::picture
