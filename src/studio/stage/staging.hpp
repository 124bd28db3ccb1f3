#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "studio/files/assets.hpp"
#include "studio/stage/posing.hpp"
#include "studio/stage/staging_avatar.hpp"
#include "studio/stage/staging_robot.hpp"

namespace troupe::studio {

/// What the page draws of the present frame, for each kind of character.
class Staging {
 public:
  /// It refers to all that it is given.
  Staging(Commands& commands, const Shelf& shelf, Editor& editor, const Assets& assets,
          const Casting& casting, Playback& playback);

 private:
  /// Says whether the screen now has other sprites.
  bool load_sprites(const Shelf& shelf, const Score& score, const Assets& assets, Report& report);
  /// Refuses if the character is no avatar, or is no longer the one of the call's "model_revision".
  StagedAvatar& avatar(const Call& call);
  void offer_avatar(Commands& commands, const Playback& playback);

  const Casting& casting_;
  robot::SpriteLibrary sprites_;
  std::vector<std::string> sprite_names_;
  std::uint64_t assets_revision_ = 0;
  Posing posing_;
  StagedRobot robot_;
  std::unique_ptr<StagedAvatar> avatar_;
  std::uint64_t model_revision_ = 0;  // That of `avatar_`.
};

}  // namespace troupe::studio
