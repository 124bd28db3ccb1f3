#include <cgif.h>

#include <algorithm>
#include <utility>

#include "disk/files.hpp"
#include "disk/system.hpp"
#include "media/frame_writers.hpp"
#include "media/gif_frames.hpp"

namespace troupe::media {
namespace {

constexpr Time delay_unit = milliseconds(10);
constexpr std::int64_t min_delay = 2;  // Viewers stretch a shorter one to a tenth of a second.

class GifWriter final : public FrameWriter {
 public:
  GifWriter(PendingOutput output, Time period) : output_(std::move(output)), period_(period) {}
  GifWriter(const GifWriter&) = delete;
  GifWriter& operator=(const GifWriter&) = delete;

  ~GifWriter() override {
    if (gif_ != nullptr) cgif_close(gif_);
  }

  // Each delay runs to the frame's true end, so rounding never adds up.
  Result<void> add(const Image& frame) override {
    length_ += period_;
    const std::int64_t delay = (length_ + delay_unit / 2) / delay_unit - delays_;
    if (gif_ != nullptr && delay < min_delay) {
      skipped_ = frame;
      return {};
    }
    skipped_.reset();
    return encode(frame, std::max(delay, min_delay));
  }

  Result<void> finish() override {
    if (skipped_) {
      if (Result<void> last = encode(*skipped_, min_delay); !last) return last;
    }
    return outcome(cgif_close(std::exchange(gif_, nullptr))).and_then([&] { return output_.commit(); });
  }

 private:
  Result<void> encode(const Image& frame, std::int64_t delay) {
    const bool first = gif_ == nullptr;
    if (first && !start(frame)) return outcome(CGIF_ERROR);
    delays_ += delay;
    IndexedFrame& indexed = frames_.reduce(frame);
    CGIF_FrameConfig config{};
    config.pLocalPalette = indexed.palette.data();
    config.numLocalPaletteEntries = static_cast<std::uint16_t>(indexed.palette.size() / 3);
    config.pImageData = indexed.indexes.data();
    config.delay = static_cast<std::uint16_t>(delay);
    config.attrFlags = CGIF_FRAME_ATTR_USE_LOCAL_TABLE;
    if (!first) {
      config.attrFlags |= CGIF_FRAME_ATTR_HAS_SET_TRANS;
      config.genFlags = CGIF_FRAME_GEN_USE_DIFF_WINDOW;
      config.transIndex = indexed.unchanged();
    }
    return outcome(cgif_addframe(gif_, &config));
  }

  bool start(const Image& frame) {
    CGIF_Config config{};
    config.attrFlags = CGIF_ATTR_IS_ANIMATED | CGIF_ATTR_NO_GLOBAL_TABLE;
    config.width = static_cast<std::uint16_t>(frame.width);
    config.height = static_cast<std::uint16_t>(frame.height);
    config.numLoops = CGIF_INFINITE_LOOP;
    config.pContext = this;
    config.pWriteFn = [](void* context, const std::uint8_t* bytes, std::size_t size) {
      auto& self = *static_cast<GifWriter*>(context);
      if (self.written_) self.written_ = self.output_.write(bytes_of(std::span(bytes, size)));
      return 0;  // The failure is kept here instead, where its cause is known.
    };
    gif_ = cgif_newgif(&config);
    return gif_ != nullptr;
  }

  [[nodiscard]] Result<void> outcome(int status) const {
    if (written_ && status != CGIF_OK) return failure("", "there is not enough memory to make a GIF");
    return written_;
  }

  PendingOutput output_;
  Result<void> written_;
  Time period_;
  Time length_;
  std::int64_t delays_ = 0;
  std::optional<Image> skipped_;  // Kept in case it is the last, on which the film must end.
  GifFrames frames_;
  CGIF* gif_ = nullptr;
};

}  // namespace

OpenedWriter open_gif_writer(const std::filesystem::path& path, Time period) {
  Result<PendingOutput> output = PendingOutput::open(path);
  if (!output) return failure(output.error());
  return std::make_unique<GifWriter>(std::move(*output), period);
}

}  // namespace troupe::media
