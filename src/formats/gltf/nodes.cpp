#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/rotation.hpp"
#include "formats/gltf/reading.hpp"

namespace troupe::gltf {
namespace {

Quaternion rotation_of_axes(Vec3 x, Vec3 y, Vec3 z) {
  // Four multiples of the answer. The longest has lost the least to rounding.
  const std::array<Quaternion, 4> multiples{{
      {1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y},
      {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
      {x.z + z.x, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
      {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z},
  }};
  return normalised(*std::max_element(multiples.begin(), multiples.end(),
                                      [](Quaternion a, Quaternion b) { return dot(a, a) < dot(b, b); }));
}

Transform read_matrix(const Part& matrix) {
  std::array<float, 16> m{};
  matrix.numbers(m, m.size());
  const Affine affine{{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}};
  const float sign = affine.mirrors() ? -1 : 1;
  const Vec3 scale{length(affine.x) * sign, length(affine.y), length(affine.z)};
  if (!is_finite(scale)) matrix.fail("its \"matrix\" is too large to work with");
  std::array<Vec3, 3> axes{normalised(affine.x) * sign, normalised(affine.y), normalised(affine.z)};
  for (std::size_t i = 0; i < 3; ++i) {
    if (axes[i] == Vec3{}) axes[i] = cross(axes[(i + 1) % 3], axes[(i + 2) % 3]);
  }
  return {affine.origin, rotation_of_axes(axes[0], axes[1], axes[2]), scale};
}

Transform read_transform(const Part& node) {
  if (node["matrix"]) return read_matrix(node["matrix"]);
  std::array<float, 4> rotation{0, 0, 0, 1};
  node["rotation"].numbers(rotation, rotation.size());
  return {node["translation"].vec3({}), normalised(load_rotation(rotation.data())),
          node["scale"].vec3({1, 1, 1})};
}

void link_parents(const std::vector<Part>& parts, std::vector<AvatarNode>& nodes) {
  for (std::size_t i = 0; i < parts.size(); ++i) {
    for (const Part& item : parts[i]["children"].items()) {
      const auto child = item.required_index(List::nodes);
      if (!child) return;
      if (const auto other = nodes[*child].parent; other && *other != i) {
        return parts[*child].fail(
            fmt::format("it has two parents, {} and {}", parts[*other].place(), parts[i].place()));
      }
      nodes[*child].parent = i;
    }
  }
  // Each climb stops at the first node that any climb has passed. If that was this climb, it went round.
  std::vector<std::optional<std::size_t>> passed_by(nodes.size());
  for (std::size_t start = 0; start < nodes.size(); ++start) {
    std::optional<std::size_t> at = start;
    for (; at && !passed_by[*at]; at = nodes[*at].parent) passed_by[*at] = start;
    if (at && passed_by[*at] == start)
      return parts[*at].fail("it is its own ancestor: the nodes form a cycle");
  }
}

/// A mesh's morph targets, before any node has them.
struct MeshShapes {
  std::string_view mesh_name;
  std::vector<std::string_view> names;  // Empty where the file gives none.
  std::vector<float> weights;
};

MeshShapes read_mesh_shapes(const Part& mesh) {
  const std::size_t count = count_targets(mesh);
  MeshShapes shapes{mesh["name"].text(), std::vector<std::string_view>(count), std::vector<float>(count)};
  mesh["weights"].numbers(shapes.weights, 0);
  std::vector<Part> holders = mesh["primitives"].items();
  holders.insert(holders.begin(), mesh);
  for (const Part& holder : holders) {
    const Part list = holder["extras"]["targetNames"];
    if (!list || list.json()->array() == nullptr) continue;
    const std::vector<Part> names = list.items();
    for (std::size_t i = 0; i < std::min(count, names.size()); ++i) {
      if (shapes.names[i].empty()) shapes.names[i] = names[i].text();
    }
  }
  return shapes;
}

void widen(AvatarShape& shape, float weight) {
  shape.min = std::min(shape.min, weight);
  shape.max = std::max(shape.max, weight);
}

void add_shapes(const Part& part, const MeshShapes& mesh, AvatarNode& node) {
  const std::string_view stem = mesh.mesh_name.empty() ? node.name : mesh.mesh_name;
  std::vector<std::string> names;
  for (const std::string_view name : mesh.names) {
    if (!part.afford(sizeof(AvatarShape) * 4 + (name.empty() ? stem : name).size())) return;
    names.push_back(name.empty() ? fmt::format("{}.{}", stem, names.size()) : std::string(name));
  }
  make_unique(names);
  std::vector<float> weights = mesh.weights;
  part["weights"].numbers(weights, 0);
  for (std::size_t i = 0; i < names.size(); ++i) {
    node.shapes.push_back({.name = std::move(names[i]), .rest = weights[i]});
    widen(node.shapes.back(), weights[i]);
  }
}

void widen_to_animation(const Part& animation, Gltf::Data& file) {
  const std::vector<Part> samplers = animation["samplers"].items();
  for (const Part& channel : animation["channels"].items()) {
    const auto node = channel["target"]["node"].index(List::nodes);
    if (!node || channel["target"]["path"].text() != "weights") continue;
    const Part& sampler = samplers[static_cast<std::size_t>(channel["sampler"].whole())];
    const std::size_t output = sampler["output"].index(List::accessors).value_or(0);
    std::vector<AvatarShape>& shapes = file.avatar.nodes[*node].shapes;
    if (shapes.empty() || !channel.afford(file.accessors[output].count, sizeof(float))) continue;
    const Result<Numbers> weights = read_numbers(file, output);
    if (!weights) continue;  // Importing the animation says why.
    // A cubic key is a slope, a value and a slope.
    const bool cubic = sampler["interpolation"].text() == "CUBICSPLINE";
    for (std::size_t i = 0; i < weights->values.size(); ++i) {
      if (!cubic || i / shapes.size() % 3 == 1) widen(shapes[i % shapes.size()], weights->values[i]);
    }
  }
}

}  // namespace

std::size_t count_targets(const Part& mesh) {
  std::size_t count = 0;
  for (const Part& primitive : mesh["primitives"].items("primitive")) {
    count = std::max(count, primitive["targets"].items().size());
  }
  return count;
}

void make_unique(std::vector<std::string>& names) {
  std::set<std::string> taken(names.begin(), names.end());
  if (taken.size() == names.size()) return;
  std::map<std::string, std::size_t> last_number;
  for (std::string& name : names) {
    std::size_t& number = last_number[name];
    if (++number == 1) continue;
    while (!taken.insert(fmt::format("{}_{}", name, number)).second) ++number;
    name = fmt::format("{}_{}", name, number);
  }
}

void read_nodes(Survey& survey, Gltf::Data& file) {
  const std::vector<Part> parts = survey.all(List::nodes);
  std::vector<std::string> names;
  for (const Part& part : parts) {
    const std::string_view name = part["name"].text();
    names.push_back(name.empty() ? fmt::format("node_{}", names.size()) : std::string(name));
  }
  make_unique(names);
  std::vector<MeshShapes> meshes;
  for (const Part& mesh : survey.all(List::meshes)) meshes.push_back(read_mesh_shapes(mesh));
  if (survey.fault()) return;

  std::vector<AvatarNode>& nodes = file.avatar.nodes;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const auto mesh = parts[i]["mesh"].index(List::meshes);
    nodes.push_back(
        {.name = std::move(names[i]), .rest = read_transform(parts[i]), .has_mesh = mesh.has_value()});
    if (mesh) add_shapes(parts[i], meshes[*mesh], nodes.back());
    if (survey.fault()) return;
  }
  link_parents(parts, nodes);
  for (const Part& skin : survey.all(List::skins)) {
    for (const Part& joint : skin["joints"].items()) {
      if (const auto node = joint.index(List::nodes)) nodes[*node].is_joint = true;
    }
  }
}

void widen_shapes(Survey& survey, Gltf::Data& file) {
  for (const Part& animation : survey.all(List::animations)) widen_to_animation(animation, file);
}

}  // namespace troupe::gltf
