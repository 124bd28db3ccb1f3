#include "picture/puppet.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "picture/puppet_pose.hpp"
#include "troupe/base/limits.hpp"

namespace troupe {
namespace picture {
namespace {

constexpr Rgba plain_background{236, 232, 224};

// A piece as the output sees it.
class Stamp {
 public:
  // `view` takes the piece's canvas to the output, and nothing is drawn outside `frame`.
  Stamp(const Piece& piece, const Placing& view, Rectangle frame) : piece_(piece) {
    const Placing placing = view * piece.placing;
    to_canvas_ = placing.inverse();
    pixel_ = length(to_canvas_.x);
    const Rectangle reach = piece.picture->reach();
    const float margin = std::max(pixel_, piece.picture->texel());
    const float left = std::max(reach.low.x + piece.slide.x, piece.first_column) - margin;
    const float right = std::min(reach.high.x + piece.slide.x, piece.end_column) + margin;
    Rectangle box{frame.high, frame.low};
    for (const float x : {left, right}) {
      for (const float y : {reach.low.y - margin + std::min(piece.bend.drop, 0.0F),
                            reach.high.y + margin + std::max(piece.bend.drop, 0.0F)}) {
        const Vec2 corner = placing.point({x, y + piece.slide.y});
        box = {{std::min(box.low.x, corner.x), std::min(box.low.y, corner.y)},
               {std::max(box.high.x, corner.x), std::max(box.high.y, corner.y)}};
      }
    }
    const auto edge = [](float place, float low, float high) {
      return floor_to_int(within(place, low, high) + 0.5F);
    };
    left_ = edge(box.low.x, frame.low.x, frame.high.x);
    right_ = edge(box.high.x, frame.low.x, frame.high.x);
    top_ = edge(box.low.y, frame.low.y, frame.high.y);
    bottom_ = edge(box.high.y, frame.low.y, frame.high.y);
  }

  // Goes behind what the row holds, so that hidden pixels cost nothing.
  void draw_behind(std::span<Colour> row, int y) const {
    if (y < top_ || y >= bottom_) return;
    for (int x = left_; x < right_; ++x) {
      float clear = 1 - row[x].alpha;
      if (clear < 0.001F) continue;
      const Vec2 place = to_canvas_.point({static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F});
      if (place.x < piece_.first_column || place.x >= piece_.end_column) continue;
      if (piece_.window != nullptr) clear *= piece_.window->sample(place, pixel_).alpha;
      const Vec2 source = place - piece_.slide - Vec2{0, piece_.bend.at(place.x)};
      row[x] = row[x] + piece_.picture->sample(source, pixel_) * clear;
    }
  }

 private:
  Piece piece_;
  Placing to_canvas_;
  float pixel_ = 1;  // The width of one of the output's, on the canvas.
  int left_ = 0;
  int right_ = 0;
  int top_ = 0;
  int bottom_ = 0;
};

// Front to back. The canvas fits the output and stands on its bottom edge, and the background covers it all.
std::vector<Stamp> stamps_of(const Puppet::Data& puppet, const PuppetPose& pose, Vec2 output) {
  const auto scaled = [](float scale, Vec2 origin) { return Placing{{scale, 0}, {0, scale}, origin}; };
  const float fit = std::min(output.x / puppet.canvas.x, output.y / puppet.canvas.y);
  const Vec2 spare = output - puppet.canvas * fit;
  const Rectangle frame{{spare.x / 2, spare.y}, {output.x - spare.x / 2, output.y}};
  std::vector<Stamp> stamps;
  stamps.reserve(pose.pieces.size() + 1);
  for (const Piece& piece : pose.pieces) {
    // Paint that is cut by the canvas's edge ends there. All else may swing beyond it.
    const Rectangle reach = piece.picture->reach();
    const Rectangle limit{{reach.low.x < 0 ? frame.low.x : 0, reach.low.y < 0 ? frame.low.y : 0},
                          {reach.high.x > 1.5F * puppet.canvas.x ? frame.high.x : output.x, output.y}};
    stamps.emplace_back(piece, scaled(fit, frame.low), limit);
  }
  std::reverse(stamps.begin(), stamps.end());
  if (pose.background) {
    const Vec2 size = puppet.background_sizes[*pose.background];
    const float cover = std::max(output.x / size.x, output.y / size.y);
    stamps.emplace_back(Piece{.picture = &puppet.layers[layer::background].pictures[*pose.background]},
                        scaled(cover, (output - size * cover) * 0.5F), Rectangle{{}, output});
  }
  return stamps;
}

}  // namespace
}  // namespace picture

Result<Puppet> Puppet::create(std::vector<NamedImage> own, std::vector<NamedImage> built_in, Report& report) {
  namespace layer = picture::layer;
  Result<picture::PuppetLayers> sorted =
      picture::sort_into_layers(std::move(own), std::move(built_in), report);
  if (!sorted) return failure(sorted.error());
  auto data = std::make_shared<Data>();
  data->canvas = sorted->canvas;
  data->whites =
      picture::whites_of(sorted->layers[layer::eyes], sorted->layers[layer::pupils], data->canvas.x);
  for (const Image& image : sorted->layers[layer::background].pictures) {
    data->background_sizes.push_back({static_cast<float>(image.width), static_cast<float>(image.height)});
  }
  for (std::size_t i = 0; i < layer::count; ++i) {
    picture::LayerPictures source = std::move(sorted->layers[i]);
    data->layers[i].channel = std::string("sprite.").append(layer::names[i]);
    data->layers[i].frames = std::move(source.frames);
    for (const Image& image : source.pictures) {
      data->layers[i].pictures.emplace_back(
          image, i == layer::background ? static_cast<float>(image.width) : data->canvas.x);
    }
  }
  return Puppet(std::move(data));
}

Anatomy Puppet::anatomy() const {
  Anatomy anatomy;
  for (const picture::lever::Spec& lever : picture::lever::specs) {
    anatomy.channels.push_back({std::string(lever.name), 0, lever.min, lever.max, lever.part});
  }
  for (const picture::PuppetLayer& layer : data_->layers) {
    Channel channel{layer.channel,        0, -1, static_cast<float>(layer.frames.size() - 1), part::face,
                    Channel::Kind::choice};
    for (const auto& frame : layer.frames) channel.choices.push_back(frame.name);
    (layer.frames.size() > 1 ? anatomy.channels : anatomy.spare).push_back(std::move(channel));
  }
  return anatomy;
}

Image Puppet::draw(const Body& body, std::span<const float> channels, int width, int height) const {
  Image image =
      Image::filled(std::clamp(width, 1, limits::picture_side), std::clamp(height, 1, limits::picture_side));
  const picture::PuppetPose pose = picture::pose_of(*data_, body, channels);
  const std::vector<picture::Stamp> stamps =
      picture::stamps_of(*data_, pose, {static_cast<float>(image.width), static_cast<float>(image.height)});
  const picture::Srgb& srgb = picture::Srgb::tables();
  const picture::Colour ground = pose.background ? picture::Colour{} : srgb.colour(picture::plain_background);
  std::vector<picture::Colour> row;
  for (int y = 0; y < image.height; ++y) {
    row.assign(image.width, {});
    for (const picture::Stamp& stamp : stamps) stamp.draw_behind(row, y);
    for (int x = 0; x < image.width; ++x) image.at(x, y) = srgb.pixel(row[x] + ground * (1 - row[x].alpha));
  }
  return image;
}

}  // namespace troupe
