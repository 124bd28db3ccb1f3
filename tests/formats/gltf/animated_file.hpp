#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "support/playing.hpp"
#include "troupe/avatar/poser.hpp"
#include "troupe/formats/gltf/gltf.hpp"
#include "troupe/formats/table/formats.hpp"

namespace troupe::test {

/// A glTF text file, to which animations are added. Their numbers are in a file beside it.
class AnimatedFile {
 public:
  /// `members` is a JSON object. Mesh 0 has the shapes "smile" and "frown".
  explicit AnimatedFile(std::string_view members = R"({"nodes": [{"name": "box", "mesh": 0}]})");

  /// A whole humanoid, `size` times as large as the generic one. Each joint has axes of its own, which
  /// `twist` chooses. `kind` is "mixamo", "VRMC_vrm" or "VRMC_vrm_animation".
  static AnimatedFile humanoid(std::string_view kind, float size, float twist);

  void begin_animation(std::string_view name);
  /// `target` is a JSON object.
  void add(std::string_view target, std::string_view interpolation, const std::vector<float>& seconds,
           const std::vector<float>& values, std::size_t width);

  [[nodiscard]] std::string text() const;
  [[nodiscard]] Result<Imported> read(Report& report) const;
  [[nodiscard]] Score score() const;
  [[nodiscard]] Gltf open() const;

  Json::Object document;

 private:
  std::size_t add_accessor(const std::vector<float>& numbers, std::size_t width);
  [[nodiscard]] FileReader reader() const;

  std::string buffer_;
};

/// `{"node": NODE, "path": PATH}`.
std::string target_of(std::size_t node, std::string_view path);

/// An avatar that plays a score's first timeline, with no expressions.
class AvatarPlaying {
 public:
  AvatarPlaying(const Avatar& avatar, const Score& score);

  /// Times must not fall.
  const AvatarPose& at(Time time);

 private:
  Performing playing_;
  Poser poser_;
  AvatarPose pose_;
};

double degrees_between(Quaternion a, Quaternion b);

/// Of all the curves of the first timeline.
std::vector<std::string> keyed_channels(const Score& score);

}  // namespace troupe::test
