#include "troupe/robot/screen.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "base/text.hpp"
#include "robot/screen_kernels.hpp"
#include "troupe/base/random.hpp"

namespace troupe::robot {
namespace {

struct Preset {
  std::string_view name;
  EyeColour colour;
};

constexpr std::array<Preset, 8> presets{{
    {"default", {}},
    {"teal", {0.42F, 1}},
    {"orange", {0.05F, 0.95F}},
    {"yellow", {0.11F, 1}},
    {"lime", {0.21F, 1}},
    {"sapphire", {0.57F, 1}},
    {"purple", {0.83F, 0.76F}},
    {"green", {0.30F, 1}},
}};

constexpr std::array<int, 5> layers_behind_eyes{1, 2, 3, 4, 5};
constexpr std::array<int, 6> layers_before_eyes{SpriteKey::eye_layer, 6, 7, 8, 9, 10};

// `part` of `whole`, rounded. The part is held to 0..1, and NaN counts as 1.
std::uint32_t share(float part, std::uint32_t whole) {
  return part < 1 ? static_cast<std::uint32_t>(std::lround(std::max(part, 0.0F) * static_cast<float>(whole)))
                  : whole;
}

// HSV to RGB at full value, from the bytes in which the robot keeps hue and saturation.
Gains gains_of(EyeColour colour) {
  const float sector = static_cast<float>(share(colour.hue, 255)) * 6 / 256;
  const float saturation = static_cast<float>(share(colour.saturation, 255)) / 255;
  const auto gain = [&](float lead) {
    const float k = std::fmod(sector + lead, 6.0F);
    return share(1 - saturation * std::clamp(std::min(k, 4 - k), 0.0F, 1.0F), Gains::unity);
  };
  return {gain(5), gain(3), gain(1)};
}

Gains dimmed(Gains gains, float part) {
  return {share(part, gains.r), share(part, gains.g), share(part, gains.b)};
}

// Rows take turns in pairs: two bright, then two that scanlines dim.
constexpr int scanline_rows = 2;
bool on_scanline(std::int64_t y) {
  return y / scanline_rows % 2 == 1;
}

std::vector<Brightness> noise_images(bool noise) {
  std::vector<Brightness> images(noise ? 5 : 1);
  std::uint64_t draws = 0;
  for (Brightness& image : images) {
    for (std::uint8_t& value : image) {
      value =
          noise ? static_cast<std::uint8_t>(no_noise * Random().at(draws++).between(0.92, 1.14)) : no_noise;
    }
  }
  return images;
}

int layer_of(const SpriteDraw& sprite) {
  return std::clamp(sprite.layer, SpriteKey::eye_layer, layers_before_eyes.back());
}

const SpriteLibrary& empty_library() {
  static const SpriteLibrary library;
  return library;
}

}  // namespace

std::optional<EyeColour> eye_colour_named(std::string_view name) {
  for (const Preset& preset : presets) {
    if (equal_ignoring_case(preset.name, name)) return preset.colour;
  }
  return std::nullopt;
}

std::vector<std::string_view> eye_colour_names() {
  std::vector<std::string_view> names;
  names.reserve(presets.size());
  for (const Preset& preset : presets) names.push_back(preset.name);
  return names;
}

class Screen::Painter {
 public:
  Painter(const ScreenOptions& options, const SpriteLibrary& sprites)
      : sprites_(sprites),
        eye_colour_(gains_of(options.colour)),
        force_eye_colour_(options.force_eye_colour),
        noise_(noise_images(options.noise)) {}

  const Image& draw(const ScreenContent& content) {
    const bool idle = content.profile == Profile::firmware && !content.shows_eyes &&
                      !shows_any(content, layers_behind_eyes) && !shows_any(content, layers_before_eyes);
    const bool eyes = content.shows_eyes || idle;
    const bool backdrop = !eyes || shows_any(content, layers_behind_eyes);
    if (backdrop) {
      std::fill(image_.pixels.begin(), image_.pixels.end(), Rgba{});
      paint_layers(content, layers_behind_eyes);
    }
    if (eyes) paint_eyes(content, backdrop);
    paint_layers(content, layers_before_eyes);
    return image_;
  }

 private:
  [[nodiscard]] bool shows_any(const ScreenContent& content, std::span<const int> layers) const {
    return std::any_of(content.sprites.begin(), content.sprites.end(), [&](const SpriteDraw& sprite) {
      return std::count(layers.begin(), layers.end(), layer_of(sprite)) > 0 &&
             sprites_.picture(sprite) != nullptr;
    });
  }

  void paint_eyes(const ScreenContent& content, bool over_backdrop) {
    draw_eyes(content.face, levels_);
    const Brightness& noise = noise_[static_cast<std::uint64_t>(content.tick) % noise_.size()];
    const Gains dim =
        dimmed(eye_colour_, content.profile == Profile::full ? content.face.scanline_opacity : 1);
    for (int y = 0; y < screen_height; y += scanline_rows) {
      const std::size_t start = static_cast<std::size_t>(y) * screen_width;
      paint_levels(&levels_[start], &noise[start], std::size_t{scanline_rows} * screen_width,
                   on_scanline(y) ? dim : eye_colour_, over_backdrop, &image_.pixels[start]);
    }
  }

  void paint_layers(const ScreenContent& content, std::span<const int> layers) {
    for (const int layer : layers) {
      for (const SpriteDraw& sprite : content.sprites) {
        const Image* picture = layer_of(sprite) == layer ? sprites_.picture(sprite) : nullptr;
        if (picture != nullptr) paint_sprite(sprite, *picture, content.profile == Profile::firmware);
      }
    }
  }

  void paint_sprite(const SpriteDraw& sprite, const Image& picture, bool firmware) {
    const bool tinted = sprite.tinted || (firmware && force_eye_colour_);
    const SpriteStyle bright{.gains = tinted ? eye_colour_ : Gains{},
                             .grey = tinted,
                             .black_is_clear = firmware,
                             .opacity = share(sprite.opacity, 255)};
    SpriteStyle dim = bright;
    if (!firmware) dim.gains = dimmed(bright.gains, sprite.scanline_opacity);

    const auto end = [&](std::int64_t start, std::int64_t size, std::int64_t box_size,
                         std::int64_t screen_size) {
      return std::min(start + (firmware ? size : std::min(size, box_size)), screen_size);
    };
    const int left = std::max(sprite.x, 0);
    const std::int64_t right = end(sprite.x, picture.width, sprite.width, screen_width);
    const std::int64_t bottom = end(sprite.y, picture.height, sprite.height, screen_height);
    if (left >= right) return;
    for (int y = std::max(sprite.y, 0); y < bottom; ++y) {
      paint_sprite_row(&picture.at(left - sprite.x, y - sprite.y), static_cast<std::size_t>(right - left),
                       on_scanline(y) ? dim : bright, &image_.at(left, y));
    }
  }

  const SpriteLibrary& sprites_;
  Gains eye_colour_;
  bool force_eye_colour_;
  std::vector<Brightness> noise_;
  Brightness levels_{};
  Image image_ = Image::filled(screen_width, screen_height);
};

Screen::Screen(const ScreenOptions& options, const SpriteLibrary* sprites)
    : painter_(std::make_unique<Painter>(options, sprites != nullptr ? *sprites : empty_library())) {}

Screen::Screen(Screen&& other) noexcept = default;
Screen& Screen::operator=(Screen&& other) noexcept = default;
Screen::~Screen() = default;

const Image& Screen::draw(const ScreenContent& content) {
  return painter_->draw(content);
}

}  // namespace troupe::robot
