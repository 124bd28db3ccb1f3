#include "speech/network.hpp"

#include <algorithm>
#include <cassert>
#include <cstring>

namespace troupe::speech {
namespace {

constexpr float steps_per_unit = 1024;  // A layer's inputs are 16-bit, so they reach ±32. They stay under 20.
constexpr std::size_t most_taps = 3;

}  // namespace

Network::Network(std::string_view weights) {
  while (!weights.empty()) {
    Layer& layer = layers_.emplace_back();
    const Layer::Shape& shape = layer.shape;
    std::memcpy(&layer.shape, weights.data(), sizeof shape);
    assert(shape.inputs <= most_values && shape.rows() <= most_values && shape.taps <= most_taps);
    assert(shape.inputs % kernel_width == 0);
    layer.scales = weights.data() + sizeof shape;
    layer.past.resize((shape.reach() + 1) * shape.inputs);
    weights.remove_prefix(sizeof shape +
                          shape.rows() * (2 * sizeof(float) + std::size_t{shape.taps} * shape.inputs));
  }
}

void Network::restart() {
  for (Layer& layer : layers_) std::fill(layer.past.begin(), layer.past.end(), 0);
}

int Network::wait() const {
  std::size_t steps = 0;
  for (const Layer& layer : layers_)
    steps += layer.shape.kind == Layer::Kind::adds_to_oldest ? layer.shape.reach() : 0;
  return static_cast<int>(steps);
}

std::span<const float> Network::hidden() const {
  return std::span(values_).first(layers_.back().shape.inputs);
}

std::span<const float> Network::step(std::span<const float> input) {
  std::copy(input.begin(), input.end(), values_.begin());
  for (Layer& layer : layers_) run(layer);
  return std::span(output_).first(layers_.back().shape.outputs);
}

void Network::run(Layer& layer) {
  const Layer::Shape& shape = layer.shape;
  const std::size_t inputs = shape.inputs;
  const std::size_t outputs = shape.rows();
  const std::size_t slots = shape.reach() + 1;
  layer.newest = (layer.newest + 1) % slots;
  quantise(std::span(values_).first(inputs), steps_per_unit, &layer.past[layer.newest * inputs]);
  alignas(64) std::array<std::int16_t, most_taps * most_values> taps;  // Oldest first.
  for (std::size_t tap = 0; tap < shape.taps; ++tap)
    std::copy_n(&layer.past[(layer.newest + 1 + tap * shape.dilation) % slots * inputs], inputs,
                &taps[tap * inputs]);

  const auto* scales = reinterpret_cast<const float*>(layer.scales);
  std::array<std::int32_t, most_values> sums;
  multiply(reinterpret_cast<const std::int16_t*>(scales + 2 * outputs),
           std::span(taps).first(shape.taps * inputs), std::span(sums).first(outputs));
  rescale(std::span(sums).first(outputs), 1 / steps_per_unit, scales, scales + outputs, output_.data());
  if (shape.kind == Layer::Kind::linear) return;

  if (shape.kind == Layer::Kind::rectified) values_.fill(0);
  if (shape.kind == Layer::Kind::adds_to_oldest) {
    for (std::size_t i = 0; i < outputs; ++i) values_[i] = static_cast<float>(taps[i]) / steps_per_unit;
  }
  add_rectified(std::span(output_).first(outputs), values_.data());
}

}  // namespace troupe::speech
