#include "picture/puppet_pose.hpp"

#include <algorithm>
#include <cmath>

#include "troupe/character/visemes.hpp"

namespace troupe::picture {
namespace {

Placing shifted(Vec2 step) {
  return {.origin = step};
}

// Clockwise, as the viewer sees it.
Placing about(Vec2 pivot, float degrees, Vec2 scale = {1, 1}) {
  const Vec2 way = bearing(maths::radians(degrees));
  return Placing{way * scale.x, Vec2{-way.y, way.x} * scale.y, pivot} * shifted(pivot * -1);
}

class Posing {
 public:
  Posing(const Puppet::Data& puppet, const Body& body, std::span<const float> channels) : puppet_(puppet) {
    const auto value_of = [&](std::string_view name) {
      const auto index = body.find(name);
      return index && *index < channels.size() && !std::isnan(channels[*index]) ? channels[*index] : 0;
    };
    for (std::size_t i = 0; i < lever::count; ++i) {
      levers_[i] = within(value_of(lever::specs[i].name), lever::specs[i].min, lever::specs[i].max);
    }
    for (std::size_t i = 0; i < layer::count; ++i) {
      const float frame = std::round(value_of(puppet.layers[i].channel));
      if (frame < 0) continue;
      frames_[i] =
          frame < static_cast<float>(puppet.layers[i].frames.size()) ? static_cast<std::size_t>(frame) : 0;
    }
    place_head_and_body();
  }

  PuppetPose pose() && {
    pose_.background = picture_of(layer::background, frames_[layer::background]);
    add_tail();
    add(layer::body, body_);
    add_ear(layer::ear_left, 1);
    add_ear(layer::ear_right, -1);
    add(layer::head, head_);
    add(layer::face, on_head(0.85F));
    add_mouth();
    add(layer::nose, on_head(1.12F));
    add_eyes();
    add(layer::brows, on_head(0.7F) * shifted({0, -0.035F * head_width_ * levers_[lever::brows]}));
    add(layer::hair, on_head(0.35F));
    add(layer::accent, on_head(0.5F));
    add(layer::front, {});
    return std::move(pose_);
  }

 private:
  using FrameIndex = std::optional<std::size_t>;

  // Distances go by the head's width, so that every puppet moves alike, however it fills its canvas.
  void place_head_and_body() {
    const Rectangle whole{{}, puppet_.canvas};
    const auto head = puppet_.layers[layer::head].bounds();
    const Rectangle body = puppet_.layers[layer::body].bounds().value_or(whole);
    const float breath = levers_[lever::breath];
    const Vec2 feet{body.centre().x, body.high.y};
    body_ = about(feet, 0, {1 + 0.012F * breath, 1 + 0.028F * breath});
    head_box_ = head.value_or(body);
    head_width_ = std::min(head_box_.size().x, head_box_.size().y * 1.3F);
    if (!head) {
      // The face is painted on the body, so all of it leans and bobs.
      head_ = body_ = about(feet, -0.3F * levers_[lever::tilt] + 2 * levers_[lever::turn],
                            {1 + 0.006F * breath, 1 + 0.012F * breath + 0.025F * levers_[lever::nod]});
      return;
    }
    const Vec2 neck{head->centre().x, mix(head->low.y, head->high.y, 0.88F)};
    const float stretch = 0.05F * levers_[lever::stretch] + 0.016F * levers_[lever::jaw];
    facing_ = Vec2{levers_[lever::turn], -0.7F * levers_[lever::nod]} * (0.05F * head_width_);
    body_ = about(feet, levers_[lever::turn] - 0.08F * levers_[lever::tilt]) * body_;
    head_ = shifted(body_.point(neck) - neck + facing_ * 0.45F) *
            about(neck, 2 * levers_[lever::turn] - levers_[lever::tilt], {1 - 0.6F * stretch, 1 + stretch});
  }

  // What is nearer the viewer, at a greater depth, slides further as the head turns.
  [[nodiscard]] Placing on_head(float depth) const { return head_ * shifted(facing_ * depth); }

  [[nodiscard]] std::optional<std::size_t> picture_of(std::size_t layer, FrameIndex frame) const {
    return frame ? puppet_.layers[layer].frames[*frame].picture : std::nullopt;
  }

  void add(std::size_t layer, FrameIndex frame, Piece piece) {
    const auto picture = picture_of(layer, frame);
    if (!picture) return;
    piece.picture = &puppet_.layers[layer].pictures[*picture];
    if (!piece.picture->empty()) pose_.pieces.push_back(piece);
  }

  void add(std::size_t layer, const Placing& placing) { add(layer, frames_[layer], {.placing = placing}); }

  void add_tail() {
    const Rectangle tail = puppet_.layers[layer::tail].bounds().value_or(Rectangle{});
    const Vec2 root{within(head_box_.centre().x, tail.low.x, tail.high.x), tail.high.y};
    add(layer::tail, body_ * about(root, 7 * levers_[lever::tail] - 3 * levers_[lever::breath]));
  }

  // An ear slides round the skull, so that its root stays hidden.
  void add_ear(std::size_t layer, float side) {
    add(layer, on_head(-0.35F) * about(head_box_.centre(), -side * 16 * levers_[lever::ears]));
  }

  // A mouth that was drawn for a mood shows it already. Any other bends, so that the mood lasts through
  // speech.
  void add_mouth() {
    const PuppetLayer& mouths = puppet_.layers[layer::mouth];
    const FrameIndex frame = frames_[layer::mouth];
    const auto picture = picture_of(layer::mouth, frame);
    if (!frame || !picture) return;
    Piece piece{.placing = on_head(1)};
    if (*frame < viseme_names.size() || !mouths.frames[*frame].drawn) {
      const Rectangle box = mouths.pictures[*picture].bounds();
      const float half_width = within(box.size().x / 2, 0.1F * head_width_, 0.25F * head_width_);
      piece.bend = {box.centre().x, half_width, -0.35F * half_width * levers_[lever::corners]};
    }
    add(layer::mouth, frame, piece);
  }

  [[nodiscard]] FrameIndex drawn_eyes(std::string_view name) const {
    const PuppetLayer& eyes = puppet_.layers[layer::eyes];
    const FrameIndex frame = eyes.find(name);
    return frame && eyes.frames[*frame].drawn ? frame : std::nullopt;
  }

  [[nodiscard]] bool is_shut(FrameIndex frame) const {
    const auto picture = picture_of(layer::eyes, frame);
    return picture && (picture == picture_of(layer::eyes, drawn_eyes("closed")) ||
                       picture == picture_of(layer::eyes, drawn_eyes("happy")));
  }

  // A blink never opens an eye that an emote has shut.
  [[nodiscard]] FrameIndex frame_of_eye(bool is_left) const {
    const PuppetLayer& eyes = puppet_.layers[layer::eyes];
    FrameIndex frame = frames_[layer::eyes];
    if (frame == eyes.find("wink") && is_left) return drawn_eyes("wink") ? frame : eyes.find("happy");
    if (!frame || is_shut(frame)) return frame;
    const float lid = levers_[is_left ? lever::lid_left : lever::lid_right];
    if (lid > 0.7F) return eyes.find("closed");
    return lid > 0.3F && drawn_eyes("half") ? drawn_eyes("half") : frame;
  }

  // The drawn direction that is nearest the gaze, if the puppet's pupils switch and do not slide.
  [[nodiscard]] FrameIndex pupil_sector(Vec2 look) const {
    const auto& frames = puppet_.layers[layer::pupils].frames;
    FrameIndex best;
    float best_match = frames[0].drawn ? 0.35F : -2;
    for (std::size_t i = 0; i < pupil_sectors; ++i) {
      if (!frames[1 + i].drawn) continue;
      const float match = dot(look, bearing(2 * maths::pi * static_cast<double>(i) / pupil_sectors));
      best = match > best_match ? 1 + i : best.value_or(0);
      best_match = std::max(best_match, match);
    }
    return best;
  }

  void add_pupils(FrameIndex eye_frame, Piece piece) {
    if (is_shut(eye_frame)) return;
    const auto open = picture_of(layer::eyes, 0);
    Rectangle room = puppet_.layers[layer::pupils].bounds().value_or(Rectangle{});
    if (open && !puppet_.whites.empty()) {
      const auto eyes = picture_of(layer::eyes, eye_frame);
      if (!eyes) return;
      piece.window = &puppet_.whites[*eyes];
      room = puppet_.whites[*open].bounds();
    }
    Vec2 look{levers_[lever::look_x], levers_[lever::look_y]};
    look = look * (1 / std::max(length(look), 1.0F));
    const FrameIndex sector = frames_[layer::pupils] == 0U ? pupil_sector(look) : std::nullopt;
    if (!sector) piece.slide = Vec2{look.x, -look.y} * (0.23F * std::min(room.size().x, room.size().y));
    add(layer::pupils, sector ? sector : frames_[layer::pupils], piece);
  }

  // Each eye is its own half of a picture, so that one can shut alone.
  void add_eyes() {
    const float middle = puppet_.layers[layer::eyes].bounds().value_or(head_box_).centre().x;
    for (const bool is_left : {false, true}) {
      Piece half{.placing = on_head(0.8F)};
      (is_left ? half.first_column : half.end_column) = middle;
      const FrameIndex frame = frame_of_eye(is_left);
      add(layer::eyes, frame, half);
      add_pupils(frame, half);
    }
  }

  const Puppet::Data& puppet_;
  std::array<float, lever::count> levers_{};
  std::array<FrameIndex, layer::count> frames_;
  Rectangle head_box_;
  float head_width_ = 0;
  Vec2 facing_;
  Placing body_;
  Placing head_;
  PuppetPose pose_;
};

}  // namespace

PuppetPose pose_of(const Puppet::Data& puppet, const Body& body, std::span<const float> channels) {
  return Posing(puppet, body, channels).pose();
}

}  // namespace troupe::picture
