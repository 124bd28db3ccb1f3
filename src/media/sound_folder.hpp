#pragma once

#include <cstdint>
#include <filesystem>
#include <map>

#include "troupe/base/diagnostic.hpp"
#include "troupe/score/items.hpp"

namespace troupe::media {

/// The user's audio files in a folder tree. A file's stem is its sound's name, or the id in decimal.
class SoundFolder {
 public:
  /// Holds nothing.
  SoundFolder() = default;

  [[nodiscard]] static Result<SoundFolder> open(const std::filesystem::path& folder, Report& report);

  [[nodiscard]] bool empty() const { return files_.empty(); }

  /// Null if the user has no file for `sound`.
  [[nodiscard]] const std::filesystem::path* find(const SoundId& sound) const;

  /// `sound`, with its name taken from a file's if it had none.
  [[nodiscard]] SoundId named(SoundId sound) const;

 private:
  std::map<std::uint32_t, std::filesystem::path> files_;
};

}  // namespace troupe::media
