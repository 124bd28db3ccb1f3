#include "formats/gltf/import_shapes.hpp"

#include <algorithm>
#include <map>

#include "avatar/avatar_channels.hpp"
#include "character/channel_names.hpp"

namespace troupe::gltf {
namespace {

/// One node's shape of some name.
struct Owner {
  const AvatarShape* shape = nullptr;
  std::size_t column = 0;
  const Spline* weights = nullptr;  // Null if the node's shapes do not move.

  [[nodiscard]] Spline motion() const { return weights->columns({&column, 1}); }
  [[nodiscard]] bool is_still() const { return weights == nullptr || motion().stays_at({&shape->rest, 1}); }
};

bool move_alike(const std::vector<Owner>& owners) {
  const Owner& first = owners.front();
  const bool is_still = first.is_still();
  return std::all_of(owners.begin() + 1, owners.end(), [&](const Owner& other) {
    if (other.shape->rest != first.shape->rest) return false;
    return is_still ? other.is_still() : other.weights != nullptr && other.motion() == first.motion();
  });
}

/// `moving` holds the weights of each node that has any.
std::map<std::string_view, std::vector<Owner>> owners_by_name(
    const Avatar& avatar, const std::map<std::size_t, const Spline*>& moving) {
  std::map<std::string_view, std::vector<Owner>> owners;
  for (std::size_t node = 0; node < avatar.nodes.size(); ++node) {
    const std::vector<AvatarShape>& shapes = avatar.nodes[node].shapes;
    const Spline* weights = moving.contains(node) ? moving.at(node) : nullptr;
    for (std::size_t i = 0; i < shapes.size(); ++i)
      owners[shapes[i].name].push_back({&shapes[i], i, weights});
  }
  return owners;
}

}  // namespace

std::vector<ShapeMotion> shape_motions(const Avatar& avatar, std::span<const Motion> motions) {
  std::map<std::size_t, const Spline*> moving;
  for (const Motion& motion : motions) {
    if (motion.target.path == Path::weights) moving[motion.target.index] = &motion.spline;
  }
  if (moving.empty()) return {};
  const auto owners = owners_by_name(avatar, moving);
  const auto rests = shared_shape_rests(avatar);
  // glTF keys all of a mesh's shapes or none. Those that stay at rest are left to the character, so that it
  // blinks.
  std::map<std::string_view, bool> is_shared;
  std::vector<ShapeMotion> found;
  for (const auto& [node, weights] : moving) {
    const AvatarNode& holder = avatar.nodes[node];
    std::vector<std::string> channels;
    std::vector<std::size_t> columns;
    std::vector<float> beneath;
    for (std::size_t i = 0; i < holder.shapes.size(); ++i) {
      const std::string& name = holder.shapes[i].name;
      const auto [entry, is_first] = is_shared.try_emplace(name);
      if (is_first) entry->second = move_alike(owners.at(name));
      const bool shared = entry->second;
      if ((shared && !is_first) || Owner{&holder.shapes[i], i, weights}.is_still()) continue;
      channels.push_back(shared ? channel_names::shape(name) : channel_names::shape_on(name, holder.name));
      columns.push_back(i);
      beneath.push_back(shared ? 0 : rests.at(name));
    }
    if (columns.empty()) continue;
    Spline spline = weights->columns(columns);
    for (std::size_t i = 0; i < spline.values.size(); ++i) spline.values[i] -= beneath[i % spline.width];
    found.push_back({node, std::move(channels), std::move(spline)});
  }
  return found;
}

}  // namespace troupe::gltf
