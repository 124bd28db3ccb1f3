#include "devices/vmc/blends.hpp"

#include <algorithm>
#include <array>

#include "base/vectors.hpp"
#include "cast/rig_names.hpp"
#include "formats/gltf/vrma_names.hpp"

namespace troupe::devices::vmc {
namespace {

/// With room to spare in a bundle.
constexpr std::size_t longest_name = 1000;

std::vector<std::string> arkit_names() {
  constexpr std::array paired{"eyeBlink",   "eyeLookDown",  "eyeLookIn",      "eyeLookOut",  "eyeLookUp",
                              "eyeSquint",  "eyeWide",      "browDown",       "browOuterUp", "cheekSquint",
                              "noseSneer",  "mouthSmile",   "mouthFrown",     "mouthDimple", "mouthStretch",
                              "mouthPress", "mouthUpperUp", "mouthLowerDown", "mouth",       "jaw"};
  std::vector<std::string> names{"jawForward",      "jawOpen",        "mouthClose",     "mouthFunnel",
                                 "mouthPucker",     "mouthRollLower", "mouthRollUpper", "mouthShrugLower",
                                 "mouthShrugUpper", "browInnerUp",    "cheekPuff",      "tongueOut"};
  for (const std::string stem : paired) names.insert(names.end(), {stem + "Left", stem + "Right"});
  return names;
}

}  // namespace

float Blends::Blend::weight(std::span<const float> frame) const {
  float sum = 0;
  for (const std::size_t channel : channels) sum += frame[channel];
  return saturated(sum);
}

Blends::Blends(const Body& body) {
  add_expressions(body);
  add_shapes(body);
}

bool Blends::carries(std::size_t channel) const {
  return std::any_of(blends_.begin(), blends_.end(), [&](const Blend& blend) {
    return std::find(blend.channels.begin(), blend.channels.end(), channel) != blend.channels.end();
  });
}

void Blends::add_expressions(const Body& body) {
  const std::string prefix = channel_names::expression("");
  for (std::size_t i = 0; i < body.channels().size(); ++i) {
    const std::string& channel = body.channels()[i].name;
    if (!channel.starts_with(prefix)) continue;
    const std::string name = channel.substr(prefix.size());
    if (name.size() > longest_name || name.find('\0') != std::string::npos) continue;
    const gltf::vrma::Preset* preset = gltf::vrma::find_preset(name);
    blends_.push_back({preset != nullptr ? std::string(preset->old_name) : name, {i}});
  }
}

void Blends::add_shapes(const Body& body) {
  rigging::NameIndex expressions;
  for (std::size_t i = 0; i < blends_.size(); ++i) expressions.add(blends_[i].name, {0, i});
  rigging::NameIndex shapes;
  const std::string prefix = channel_names::shape("");
  for (std::size_t i = 0; i < body.channels().size(); ++i) {
    const std::string_view channel = body.channels()[i].name;
    if (channel.starts_with(prefix)) shapes.add(channel.substr(prefix.size()), {0, i});
  }

  for (const std::string& name : arkit_names()) {
    for (const rigging::NameIndex::Entry shape : shapes.find(name)) {
      // A "Perfect Sync" VRM has an expression for each shape, whose spelling is what its receiver knows.
      const auto own = expressions.find(name);
      Blend& blend = own.empty() ? blends_.emplace_back(Blend{.name = name}) : blends_[own[0].item];
      blend.channels.push_back(shape.item);
    }
  }
}

}  // namespace troupe::devices::vmc
