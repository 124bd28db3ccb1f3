#include "picture/touch_view.hpp"

#include <array>
#include <cmath>

#include "base/maths.hpp"
#include "base/vectors.hpp"

namespace troupe::picture {
namespace {

constexpr Rgba background{24, 27, 36};
constexpr Rgba white{240, 243, 248};
constexpr std::array<Rgba, 4> actuator_colours{
    {{255, 168, 64}, {72, 206, 232}, {240, 110, 180}, {140, 220, 110}}};

void blend(Rgba& pixel, Rgba colour, float opacity) {
  const auto mix = [&](std::uint8_t& under, std::uint8_t over) {
    under = static_cast<std::uint8_t>(std::lrint(maths::lerp<float>(under, over, saturated(opacity))));
  };
  mix(pixel.r, colour.r);
  mix(pixel.g, colour.g);
  mix(pixel.b, colour.b);
}

/// It looks at least a cycle's way back, so that a wave shows as its envelope.
float strength(const PeakPyramid& felt, Time from, Time to) {
  const Peak peak = felt.between(std::min(from, to - 10_ms), to);
  return std::max(-peak.low, peak.high);
}

int strip_height(int height, std::size_t lanes) {
  return height * (lanes > 1 ? 22 : 16) / 100;
}

/// Below zero inside a box with round corners, which is centred on the origin.
float distance_to_box(float x, float y, Vec2 half, float radius) {
  const float dx = std::abs(x) - half.x + radius;
  const float dy = std::abs(y) - half.y + radius;
  return std::hypot(std::max(dx, 0.0F), std::max(dy, 0.0F)) + std::min(std::max(dx, dy), 0.0F) - radius;
}

/// Where each part of the handset lies, in pixels.
class Handset {
 public:
  Handset(int width, int height, std::span<const PeakPyramid> felt, Time now)
      : centre_{static_cast<float>(width) / 2, static_cast<float>(height) / 2},
        unit_(std::max(1.0F, static_cast<float>(std::min(width * 2 / 3, height)))),
        half_(felt.size() > 1 ? Vec2{0.42F * unit_, 0.19F * unit_} : Vec2{0.16F * unit_, 0.31F * unit_}) {
    float strongest = 0;
    for (const PeakPyramid& each : felt) {
      std::vector<float>& history = histories_.emplace_back();
      for (int ring = 0; ring < rings; ++ring)
        history.push_back(strength(each, now - ring_time * (ring + 1), now - ring_time * ring));
      strongest = std::max(strongest, history[0]);
    }
    // No frame rate can show the true motion, so each frame is thrown a different way.
    const auto turn = static_cast<double>(now / 1_ms % 1000) * 2.4;
    shake_ = {0.022F * unit_ * strongest * static_cast<float>(maths::cos(turn)),
              0.012F * unit_ * strongest * static_cast<float>(maths::sin(turn))};
  }

  [[nodiscard]] Rgba at(int column, int row) const {
    const float x = static_cast<float>(column) + 0.5F - centre_.x;
    const float y = static_cast<float>(row) + 0.5F - centre_.y;
    Rgba pixel = background;
    for (std::size_t i = 0; i < histories_.size(); ++i) add_rings(pixel, x - place_of(i), y, i);
    const float edge = distance_to_box(x - shake_.x, y - shake_.y, half_, 0.06F * unit_);
    blend(pixel, {150, 158, 176}, 0.5F - edge);
    blend(pixel, {44, 49, 63}, 0.5F - edge - 0.008F * unit_);
    const float radius = std::min(0.08F * unit_, 0.8F * half_.x / static_cast<float>(histories_.size()));
    for (std::size_t i = 0; i < histories_.size() && edge < 0; ++i) {
      const float distance = std::hypot(x - shake_.x - place_of(i), y - shake_.y);
      blend(pixel, actuator_colours[i % 4],
            saturated(radius + 0.5F - distance) * (0.15F + 0.85F * histories_[i][0]));
    }
    return pixel;
  }

 private:
  static constexpr int rings = 12;
  static constexpr Time ring_time = 33_ms;

  [[nodiscard]] float place_of(std::size_t actuator) const {
    return half_.x * (static_cast<float>(2 * actuator + 1) / static_cast<float>(histories_.size()) - 1);
  }

  /// Each ring shows the strength of a moment longer ago than the one inside it.
  void add_rings(Rgba& pixel, float x, float y, std::size_t actuator) const {
    const float gap = 0.045F * unit_;
    const float place = (std::hypot(x, y) - 0.2F * unit_) / gap;
    const int ring = floor_to_int(place + 0.5F);
    if (ring < 0 || ring >= rings) return;
    const float level = histories_[actuator][ring];
    const float cover =
        saturated(0.3F * gap * level + 0.5F - std::abs(place - static_cast<float>(ring)) * gap);
    blend(pixel, actuator_colours[actuator % 4],
          cover * saturated(4 * level) * (1 - static_cast<float>(ring) / rings));
  }

  Vec2 centre_;
  float unit_;
  Vec2 half_;
  Vec2 shake_;
  std::vector<std::vector<float>> histories_;
};

}  // namespace

void draw_touch_traces(Image& image, std::span<const PeakPyramid> felt, Time now) {
  constexpr Time shown = 2000_ms;
  const int height = strip_height(image.height, felt.size());
  if (felt.empty() || height == 0) return;
  const int top = image.height - height;
  const float lane = static_cast<float>(height) / static_cast<float>(felt.size());
  const int cursor = image.width / 2;
  for (int x = 0; x < image.width; ++x) {
    const Time from = now + shown * (x - cursor) / image.width;
    const Time to = now + shown * (x + 1 - cursor) / image.width;
    for (int y = top; y < image.height; ++y) blend(image.at(x, y), {12, 14, 20}, 0.85F);
    for (std::size_t i = 0; i < felt.size(); ++i) {
      const float middle = static_cast<float>(top) + lane * (static_cast<float>(i) + 0.5F);
      const float reach = std::max(0.3F, 0.45F * lane * strength(felt[i], from, to));
      for (int y = top; y < image.height; ++y) {
        const float cover = saturated(reach + 0.5F - std::abs(static_cast<float>(y) + 0.5F - middle));
        if (cover > 0) blend(image.at(x, y), actuator_colours[i % 4], cover * (x <= cursor ? 1 : 0.45F));
      }
    }
  }
  for (int y = top; y < image.height; ++y) blend(image.at(cursor, y), white, 0.9F);
}

Image draw_handset(int width, int height, std::span<const PeakPyramid> felt, Time now) {
  const Handset handset(width, height - strip_height(height, felt.size()), felt, now);
  Image image = Image::filled(width, height);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) image.at(x, y) = handset.at(x, y);
  }
  return image;
}

}  // namespace troupe::picture
