#include "posing.hpp"

#include <cstdint>
#include <utility>

#include "character/channel_names.hpp"

namespace troupe::c {
namespace {

static_assert(sizeof(troupe_node_pose) == 48 && sizeof(troupe_morph_pose) == 12 &&
              sizeof(troupe_material_pose) == 56);

std::uint32_t narrow(std::size_t index) {
  return static_cast<std::uint32_t>(index);
}

std::uint32_t parts_moved(const Transform& from, const Transform& to) {
  return (from.translation != to.translation ? TROUPE_MOVES_TRANSLATION : 0) |
         (from.rotation != to.rotation ? TROUPE_MOVES_ROTATION : 0) |
         (from.scale != to.scale ? TROUPE_MOVES_SCALE : 0);
}

}  // namespace

void Posing::update(const Character& character, std::span<const float> channels) {
  if (!poser_ || character.body().channels().size() != channel_count_) suit(character);
  std::swap(before_, now_);
  poser_->pose(channels, now_);
  list_nodes();
  list_morphs();
  list_materials();
  expressions_.clear();
  for (const std::size_t channel : expression_channels_)
    expressions_.push_back(channel < channels.size() ? channels[channel] : 0);
}

void Posing::suit(const Character& character) {
  const Body& body = character.body();
  const Poser poser(*avatar_, body);
  if (!poser_) {
    poser.pose({}, rest_);
    before_ = now_ = rest_;
  }
  expression_channels_.clear();
  for (const Mixture& mixture : character.sheet().mixtures)
    expression_channels_.push_back(body.find(channel_names::expression(mixture.name)).value_or(SIZE_MAX));
  poser_ = poser;
  channel_count_ = body.channels().size();
}

void Posing::list_nodes() {
  nodes_.clear();
  for (std::size_t node = 0; node < now_.nodes.size(); ++node) {
    const Transform& rest = rest_.nodes[node];
    const std::uint32_t moves = parts_moved(rest, now_.nodes[node]) | parts_moved(rest, before_.nodes[node]);
    if (moves == 0) continue;
    const auto& [place, turn, scale] = now_.nodes[node];
    nodes_.push_back({narrow(node),
                      moves,
                      {place.x, place.y, place.z},
                      {turn.x, turn.y, turn.z, turn.w},
                      {scale.x, scale.y, scale.z}});
  }
}

void Posing::list_morphs() {
  morphs_.clear();
  for (std::size_t node = 0; node < now_.shapes.size(); ++node) {
    for (std::size_t morph = 0; morph < now_.shapes[node].size(); ++morph) {
      const float rest = rest_.shapes[node][morph];
      const float weight = now_.shapes[node][morph];
      if (weight != rest || before_.shapes[node][morph] != rest)
        morphs_.push_back({narrow(node), narrow(morph), weight});
    }
  }
}

void Posing::list_materials() {
  materials_.clear();
  for (std::size_t material = 0; material < now_.finishes.size(); ++material) {
    const auto rests = [&](const AvatarPose& pose) {
      return pose.finishes[material] == rest_.finishes[material] && pose.materials[material] == material;
    };
    if (rests(now_) && rests(before_)) continue;
    const auto& [colour, emission, offset, scale, texture] = now_.finishes[material];
    materials_.push_back({narrow(material),
                          narrow(now_.materials[material]),
                          texture ? static_cast<std::int32_t>(*texture) : -1,
                          {colour[0], colour[1], colour[2], colour[3]},
                          {emission.x, emission.y, emission.z},
                          {offset.x, offset.y},
                          {scale.x, scale.y}});
  }
}

}  // namespace troupe::c
