#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "disk/system.hpp"

struct sf_private_tag;

namespace troupe::media {

/// Decodes an audio file block by block.
class AudioReader {
 public:
  /// `path` must be a regular file.
  [[nodiscard]] static Result<AudioReader> open(const std::filesystem::path& path);

  /// Also takes a pipe, which it first reads to its end. With `as_it_comes`, WAV is decoded as it arrives
  /// instead. `path` is for messages.
  [[nodiscard]] static Result<AudioReader> open(const Descriptor& file, const std::filesystem::path& path,
                                                bool as_it_comes);

  [[nodiscard]] int rate_hz() const { return rate_hz_; }
  [[nodiscard]] int channels() const { return channels_; }

  /// The next whole frames, interleaved and finite; empty at the end. Valid until the next call.
  [[nodiscard]] Result<std::span<const float>> next();

  /// How much of it has been read, from 0 to 1.
  [[nodiscard]] double progress() const;

  /// Once it has all been read: samples that were no numbers, clipping, and an end that came too soon.
  void warn_of_flaws(Report& report) const;

  /// For a pipe that was read to its end: where it can be opened again while this lasts.
  [[nodiscard]] std::optional<std::filesystem::path> copy() const;

 private:
  struct Closer {
    void operator()(sf_private_tag* decoder) const;
  };

  [[nodiscard]] Result<void> start(int descriptor);
  bool start_decoder(int descriptor);
  bool has_sound_past_the_limit(int descriptor);
  [[nodiscard]] std::int64_t most_frames() const;
  [[nodiscard]] bool is_cut_short() const;

  std::filesystem::path path_;
  std::unique_ptr<sf_private_tag, Closer> decoder_;
  int rate_hz_ = 0;
  int channels_ = 0;
  std::optional<ScratchFile> copy_;
  bool is_piped_ = false;
  int container_ = 0;  // In libsndfile's numbering.
  std::int64_t frames_expected_ = 0;
  std::int64_t frames_read_ = 0;
  std::int64_t not_finite_ = 0;  // Samples, as is the next.
  std::int64_t clipped_ = 0;
  std::vector<float> block_;
};

}  // namespace troupe::media
