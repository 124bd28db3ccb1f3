#pragma once

#include <memory>

#include "picture/figure.hpp"
#include "troupe/avatar/avatar.hpp"
#include "troupe/base/diagnostic.hpp"
#include "troupe/base/image.hpp"

namespace troupe::picture {

enum class Framing {
  face,  ///< The head; failing that, what the morph targets move; failing that, everything.
  body,
};

struct PortraitOptions {
  int width = 480;  ///< Pixels, from 1 to `limits::picture_side`.
  int height = 480;
  Framing framing = Framing::face;
};

/// An avatar from the front, in soft light. A picture depends on the pose alone, so each thread may draw any
/// frames with a portrait of its own, all sharing one figure.
class Portrait {
 public:
  [[nodiscard]] static Result<Portrait> create(std::shared_ptr<const Figure> figure, const Avatar& avatar,
                                               const PortraitOptions& options = {});
  Portrait(Portrait&& other) noexcept;
  Portrait& operator=(Portrait&& other) noexcept;
  ~Portrait();

  /// Opaque, and valid until the next call. Whatever `pose` lacks is at rest, so an empty one will do.
  const Image& draw(const AvatarPose& pose);

 private:
  class Studio;
  explicit Portrait(std::unique_ptr<Studio> studio);

  std::unique_ptr<Studio> studio_;
};

}  // namespace troupe::picture
