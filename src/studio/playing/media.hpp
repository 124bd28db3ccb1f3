#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "studio/playing/media_song.hpp"
#include "studio/playing/playback.hpp"
#include "studio/playing/samples.hpp"
#include "troupe/base/peaks.hpp"

namespace troupe::studio {

/// The folder's sounds and songs, by path: what they look like, and when the clip plays them. The page
/// decodes and holds the samples.
class MediaFiles {
 public:
  /// It refers to `playback`.
  MediaFiles(Commands& commands, const Playback& playback);

  /// Null unless the page has had it read.
  [[nodiscard]] const midi::Song* song(const std::string& path) const;

 private:
  void offer_reading(Commands& commands);
  void offer_drawing(Commands& commands);
  Json list(const Json::Array& paths);
  [[nodiscard]] Json cued_paths() const;
  [[nodiscard]] Json soundings(Time from, Time to, bool with_begun) const;

  const Playback& playback_;
  std::vector<std::string> paths_;
  std::map<std::uint32_t, std::size_t> sounds_;
  std::map<std::string, PeakPyramid> peaks_;
  std::map<std::string, IndexedSong> songs_;
};

}  // namespace troupe::studio
