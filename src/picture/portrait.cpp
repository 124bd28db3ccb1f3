#include "picture/portrait.hpp"

#include <utility>

#include "picture/colour.hpp"
#include "picture/size.hpp"
#include "picture/viewfinder.hpp"

namespace troupe::picture {
namespace {

// No lamp casts shadows, which would hide eyes under a fringe or a brim.
Lighting soft_lighting() {
  const Lamp key{{-0.45F, 0.42F, 0.8F}, {0.72F, 0.68F, 0.62F}};
  const Lamp fill{{0.75F, 0.05F, 0.6F}, {0.16F, 0.17F, 0.2F}};
  const Lamp rim{{0.7F, 0.45F, -0.6F}, {0.45F, 0.48F, 0.55F}};
  return {.lamps = {key, fill, rim},
          .sky = {0.55F, 0.56F, 0.6F},
          .horizon = {0.4F, 0.39F, 0.39F},
          .ground = {0.3F, 0.26F, 0.24F}};
}

// A middle tone, against which both black and white hair stand out.
Image backdrop(int width, int height) {
  constexpr Vec3 middle{0.4F, 0.52F, 0.6F};
  constexpr Vec3 edge{0.17F, 0.26F, 0.36F};
  Image image = Image::filled(width, height);
  const Vec2 size{static_cast<float>(width), static_cast<float>(height)};
  const Vec2 centre{size.x / 2, size.y * 0.42F};
  const float reach = 0.7F * length(size);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      const float distance =
          length(Vec2{static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F} - centre);
      image.at(x, y) = Srgb::tables().pixel(mix(middle, edge, smoothstep(0, reach, distance)));
    }
  }
  return image;
}

// A disc that fades towards its rim, so that the figure stands on something.
void add_ground_shadow(float radius, Model& model) {
  constexpr std::uint32_t sides = 24;
  Mesh disc{.positions = {{}}, .tints = {{1, 1, 1, 1}}};
  for (std::uint32_t i = 0; i < sides; ++i) {
    const Vec2 way = bearing(maths::radians(360.0 * i / sides)) * radius;
    disc.positions.push_back({way.y, 0, way.x});
    disc.tints.push_back({1, 1, 1, 0});
    disc.indices.insert(disc.indices.end(), {0, i + 1, (i + 1) % sides + 1});
  }
  model.nodes.push_back({.parts = {{model.meshes.size(), model.materials.size()}}});
  model.meshes.push_back(std::move(disc));
  model.materials.push_back({.colour = {}, .opacity = 0.65F, .alpha = Material::Alpha::blend, .unlit = true});
}

}  // namespace

class Portrait::Studio {
 public:
  Studio(std::shared_ptr<const Figure> figure, const Avatar& avatar, const Skeleton& skeleton,
         const PortraitOptions& options)
      : figure_(std::move(figure), avatar, skeleton.facing()),
        viewfinder_(figure_, skeleton, options),
        backdrop_(backdrop(options.width, options.height)) {
    if (const Skeleton::Bone* hips = skeleton.find("hips");
        hips != nullptr && options.framing == Framing::body) {
      hips_ = hips->node;
      add_ground_shadow(0.28F * viewfinder_.whole().size().y, figure_.model());
    }
  }

  const Image& draw(const AvatarPose& pose) {
    figure_.pose(pose);
    if (hips_) {
      const Vec3 hips = figure_.position(*hips_);
      figure_.model().nodes.back().transform.translation = {hips.x, viewfinder_.whole().least.y, hips.z};
    }
    picture_ = backdrop_;
    renderer_.draw(figure_.model(), viewfinder_.camera(figure_), lighting_, picture_);
    return picture_;
  }

 private:
  PosedFigure figure_;
  Viewfinder viewfinder_;
  std::optional<std::size_t> hips_;  // The node above the ground shadow, if there is one.
  Lighting lighting_ = soft_lighting();
  Renderer renderer_;
  Image backdrop_;
  Image picture_;
};

Result<Portrait> Portrait::create(std::shared_ptr<const Figure> figure, const Avatar& avatar,
                                  const PortraitOptions& options) {
  if (const Result<void> size = check_size(options.width, options.height); !size)
    return failure(size.error());
  if (!figure) return failure("", "there is no figure to draw");
  return Portrait(std::make_unique<Studio>(std::move(figure), avatar, Skeleton(avatar), options));
}

Portrait::Portrait(std::unique_ptr<Studio> studio) : studio_(std::move(studio)) {}
Portrait::Portrait(Portrait&& other) noexcept = default;
Portrait& Portrait::operator=(Portrait&& other) noexcept = default;
Portrait::~Portrait() = default;

const Image& Portrait::draw(const AvatarPose& pose) {
  return studio_->draw(pose);
}

}  // namespace troupe::picture
