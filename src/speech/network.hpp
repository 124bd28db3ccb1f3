#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "speech/kernels.hpp"

namespace troupe::speech {

/// The files of models/, built into the library.
std::string_view live_weights();
std::string_view offline_weights();

/// Runs layers of causal convolutions one step at a time, as tools/speech/network.py defines and saves them.
/// The 8-bit weights are read where they lie, so a voice holds only its own recent past.
class Network {
 public:
  explicit Network(std::string_view weights);

  /// The last layer's output. This and `hidden` are valid until the next step.
  std::span<const float> step(std::span<const float> input);
  /// The last layer's input.
  [[nodiscard]] std::span<const float> hidden() const;

  /// By how many steps the output is later than the input that it is about.
  [[nodiscard]] int wait() const;
  void restart();

 private:
  static constexpr std::size_t most_values = 144;  // In or out of a layer.

  struct Layer {
    enum class Kind : std::uint32_t { linear, rectified, adds_to_newest, adds_to_oldest };
    struct alignas(32) Shape {
      std::uint32_t inputs;
      std::uint32_t outputs;
      std::uint32_t taps;
      std::uint32_t dilation;
      Kind kind;

      [[nodiscard]] std::size_t reach() const { return std::size_t{taps - 1} * dilation; }
      [[nodiscard]] std::size_t rows() const { return (outputs + tile_rows - 1) / tile_rows * tile_rows; }
    };

    Shape shape{};
    const char* scales = nullptr;    // Followed by the biases, and the tiles.
    std::vector<std::int16_t> past;  // A ring of the inputs within reach.
    std::size_t newest = 0;
  };

  void run(Layer& layer);

  std::vector<Layer> layers_;
  std::array<float, most_values> values_{};
  std::array<float, most_values> output_{};
};

}  // namespace troupe::speech
