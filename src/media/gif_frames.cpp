#include "media/gif_frames.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

namespace troupe::media {
namespace {

constexpr std::size_t max_colours = 255;  // The 256th is for unchanged pixels.

std::uint32_t key_of(Rgba colour) {
  return colour.r | colour.g << 8 | colour.b << 16;
}

Rgba colour_of(std::uint32_t key) {
  return {static_cast<std::uint8_t>(key), static_cast<std::uint8_t>(key >> 8),
          static_cast<std::uint8_t>(key >> 16)};
}

bool within_one_level(Rgba a, Rgba b) {
  return std::abs(a.r - b.r) <= 1 && std::abs(a.g - b.g) <= 1 && std::abs(a.b - b.b) <= 1;
}

// Bayer's 4 × 4 matrix, out of 256.
int dither_threshold(int x, int y) {
  constexpr std::array<std::uint8_t, 16> order{0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5};
  return 16 * order[y % 4 * 4 + x % 4] + 8;
}

// The slot that holds `key`, or else the empty one where it belongs.
template <class Colours>
std::uint32_t& slot_for(std::uint32_t key, std::vector<std::uint32_t>& table, const Colours& colours) {
  const std::size_t mask = table.size() - 1;
  std::size_t slot = (key * 0x9e3779b97f4a7c15 >> 32) & mask;
  while (table[slot] != 0 && colours[table[slot] - 1].key != key) slot = (slot + 1) & mask;
  return table[slot];
}

}  // namespace

IndexedFrame& GifFrames::reduce(const Image& frame) {
  find_changes(frame);
  // Weighing by area gives each shade of a wide, slow gradient its own entry, which is where bands would
  // show.
  std::vector<WeightedColour> weighted;
  weighted.reserve(colours_.size());
  for (const Colour& colour : colours_)
    weighted.push_back({colour_of(colour.key), static_cast<float>(colour.count)});
  const Palette palette = Palette::for_colours(std::move(weighted), max_colours);

  indexed_.palette.clear();
  for (const Rgba entry : palette.entries())
    indexed_.palette.insert(indexed_.palette.end(), {entry.r, entry.g, entry.b});
  indexed_.palette.insert(indexed_.palette.end(), {0, 0, 0});
  paint(frame, palette);
  return indexed_;
}

void GifFrames::find_changes(const Image& frame) {
  colours_.clear();
  table_.assign(std::max<std::size_t>(table_.size(), 1024), 0);
  colour_of_.resize(frame.pixels.size());
  for (std::size_t i = 0; i < frame.pixels.size(); ++i) {
    const std::uint32_t key = key_of(frame.pixels[i]);
    colour_of_[i] = !painted_.empty() && key == key_of(painted_[i]) ? 0 : count_colour(key);
  }
}

std::uint32_t GifFrames::count_colour(std::uint32_t key) {
  if (2 * colours_.size() >= table_.size()) grow_table();
  std::uint32_t& slot = slot_for(key, table_, colours_);
  if (slot == 0) {
    colours_.push_back({key, 0});
    slot = static_cast<std::uint32_t>(colours_.size());
  }
  ++colours_[slot - 1].count;
  return slot;
}

void GifFrames::grow_table() {
  table_.assign(4 * table_.size(), 0);
  for (std::uint32_t i = 0; i < colours_.size(); ++i) slot_for(colours_[i].key, table_, colours_) = i + 1;
}

void GifFrames::paint(const Image& frame, const Palette& palette) {
  std::vector<Palette::Mixture> mixtures;
  mixtures.reserve(colours_.size());
  for (const Colour& colour : colours_) mixtures.push_back(palette.mixture_for(colour_of(colour.key)));

  // When the palette must approximate, a fresh approximation is no truer to so slight a change than the old.
  const bool skips_slight_changes = !painted_.empty() && colours_.size() > max_colours;
  painted_.resize(frame.pixels.size());
  indexed_.indexes.assign(frame.pixels.size(), indexed_.unchanged());
  std::size_t i = 0;
  for (int y = 0; y < frame.height; ++y) {
    for (int x = 0; x < frame.width; ++x, ++i) {
      if (colour_of_[i] == 0 || (skips_slight_changes && within_one_level(frame.pixels[i], painted_[i])))
        continue;
      const Palette::Mixture mixture = mixtures[colour_of_[i] - 1];
      indexed_.indexes[i] = mixture.share > dither_threshold(x, y) ? mixture.second : mixture.first;
      painted_[i] = frame.pixels[i];
    }
  }
}

}  // namespace troupe::media
