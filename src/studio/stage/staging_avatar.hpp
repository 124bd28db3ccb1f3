#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "calls/call.hpp"
#include "troupe/avatar/poser.hpp"
#include "troupe/formats/gltf/gltf.hpp"

namespace troupe::studio {

/// A glTF or VRM avatar for the page's own renderer, which gets every byte of it from here and follows no
/// URI.
class StagedAvatar {
 public:
  explicit StagedAvatar(Gltf file);
  StagedAvatar(const StagedAvatar&) = delete;
  StagedAvatar& operator=(const StagedAvatar&) = delete;
  ~StagedAvatar();

  /// The file's JSON goes as bytes. This gives the views that the page must unpack before `measure`.
  Json send_document(Call& call) const;
  Json send_buffer(Call& call) const;
  Json send_picture(Call& call) const;
  Json take_unpacked_view(const Call& call);

  /// Finds its face and its whole, and gives how it stands. It refuses an avatar with nothing to draw.
  Json measure();

  /// The pose goes as bytes, and this gives the camera.
  Json send_pose(Call& call, const Body& body, std::span<const float> channels);

 private:
  struct Cameras;

  Gltf file_;
  std::map<std::size_t, std::string> unpacked_;
  std::unique_ptr<Cameras> cameras_;
  Json stance_;
  Body body_;  // The one that `poser_` is for.
  std::optional<Poser> poser_;
  AvatarPose pose_;
};

/// The commands by which a page loads an avatar. `find` gives the one that a call means.
void offer_avatar_file(Commands& commands, const std::function<StagedAvatar&(const Call&)>& find);

/// Each node's transform and shapes, and then each material's values.
void send_avatar_pose(Call& call, const AvatarPose& pose);

}  // namespace troupe::studio
