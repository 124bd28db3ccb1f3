#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "troupe/base/diagnostic.hpp"
#include "troupe/base/image.hpp"
#include "troupe/character/character.hpp"

namespace troupe {

struct NamedImage {
  std::string name;  ///< A file's stem, such as "mouth_aa".
  Image image;
};

/// A 2D character made of layered pictures, named as docs/puppet.md says. Immutable; copies share it, across
/// threads too.
class Puppet {
 public:
  /// From a user's pictures, or from `built_in` if `own` is empty. The report says what was ignored, and what
  /// stands in for missing pictures.
  [[nodiscard]] static Result<Puppet> create(std::vector<NamedImage> own, std::vector<NamedImage> built_in,
                                             Report& report);

  /// Offers every standard frame, whether or not it has a picture of its own.
  [[nodiscard]] Anatomy anatomy() const;

  /// `channels` are in the order of `body`'s. One that is missing, or is no number, rests. Each side is
  /// clamped to 1..`limits::picture_side`.
  [[nodiscard]] Image draw(const Body& body, std::span<const float> channels, int width, int height) const;

  struct Data;

 private:
  explicit Puppet(std::shared_ptr<const Data> data) : data_(std::move(data)) {}

  std::shared_ptr<const Data> data_;
};

}  // namespace troupe
