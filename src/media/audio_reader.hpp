#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <vector>

#include "media/system.hpp"

struct sf_private_tag;

namespace troupe::media {

/// Decodes an audio file block by block.
class AudioReader {
 public:
  [[nodiscard]] static Result<AudioReader> open(const std::filesystem::path& path);

  [[nodiscard]] int rate_hz() const { return rate_hz_; }
  [[nodiscard]] int channels() const { return channels_; }

  /// The next whole frames, interleaved and finite; empty at the end. Valid until the next call.
  [[nodiscard]] Result<std::span<const float>> next();

 private:
  struct Closer {
    void operator()(sf_private_tag* decoder) const;
  };

  bool start_decoder(int descriptor);

  std::filesystem::path path_;
  std::unique_ptr<sf_private_tag, Closer> decoder_;
  int rate_hz_ = 0;
  int channels_ = 0;
  std::int64_t frames_read_ = 0;
  std::vector<float> block_;
};

}  // namespace troupe::media
