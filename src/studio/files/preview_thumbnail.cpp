#include "studio/files/preview_thumbnail.hpp"

#include <algorithm>

#include "cast/suiting.hpp"
#include "troupe/perform/bake.hpp"

namespace troupe::studio {
namespace {

constexpr Time longest_shown = 20'000_ms;
constexpr std::size_t most_traces = 4;
constexpr std::int64_t columns = 92;
constexpr std::int64_t samples_per_column = 16;  // Enough to catch a tap.

Performer playing(const Clip& clip, const std::optional<Character>& character) {
  Performer performer = character ? Performer(*character) : Performer(body_for(clip));
  need(performer.play(Binding(clip, performer.body()), {.locks = part::events}));
  return performer;
}

bool is_touch_level(const Channel& channel) {
  return channel.part == part::touch && channel.name.ends_with(".level");
}

/// The levels of touch if it has any, and otherwise its first channels.
std::vector<std::size_t> channels_to_plot(const Body& body) {
  const std::span<const Channel> channels = body.channels();
  const bool has_touch = std::any_of(channels.begin(), channels.end(), is_touch_level);
  std::vector<std::size_t> chosen;
  for (std::size_t i = 0; i < channels.size() && chosen.size() < most_traces; ++i) {
    if (!has_touch || is_touch_level(channels[i])) chosen.push_back(i);
  }
  return chosen;
}

}  // namespace

Thumbnail::Thumbnail(const Score& score, const Assets& assets, const StockLoader& stock)
    : clip_(need(bake(score, score.timelines[0].name, {.sequence_lengths = assets.sequence_lengths()}))),
      shown_(std::min(clip_.duration(), longest_shown)) {
  const bool is_robot = moves_the_robot(clip_);
  if (directs_a_character(clip_)) {
    const Actor& actor = stock(is_robot ? "vector" : "puppet");
    character_ = actor.character.including({&clip_, 1});
    if (!is_robot) puppet_ = std::get<Puppet>(actor.model);
  }
  if (is_robot) {
    Report told_when_opened;
    sprites_ = assets.sprites().load(pictures::sprites_named_in(score), told_when_opened);
    screen_.emplace(robot::ScreenOptions{}, &sprites_);
  }
}

Json Thumbnail::describe() const {
  return Json::Object{{"length_ms", to_json(clip_.duration())},
                      {"shown_ms", to_json(shown_)},
                      {"traces", screen_ || puppet_ ? Json() : Json(traces())}};
}

Image Thumbnail::draw(Time time) {
  time = std::clamp(time, Time{}, shown_);
  if (!performer_ || time < performer_->now()) performer_ = playing(clip_, character_);
  performer_->advance(time, frame_);
  if (puppet_)
    return puppet_->draw(performer_->body(), frame_.channels(), robot::screen_width, robot::screen_height);
  if (!screen_) return {};
  robot::ScreenContent content;
  performer_->screen(frame_, content);
  return screen_->draw(content);
}

Json::Array Thumbnail::traces() const {
  Performer performer = playing(clip_, std::nullopt);
  const std::vector<std::size_t> channels = channels_to_plot(performer.body());
  std::vector<std::vector<float>> peaks(channels.size(), std::vector<float>(columns));
  Frame frame;
  for (std::int64_t sample = 0; sample < columns * samples_per_column; ++sample) {
    performer.advance(shown_ * sample / (columns * samples_per_column), frame);
    for (std::size_t i = 0; i < channels.size(); ++i) {
      const float value = frame.channels()[channels[i]];
      float& peak = peaks[i][static_cast<std::size_t>(sample / samples_per_column)];
      if (std::abs(value) > std::abs(peak)) peak = value;
    }
  }
  Json::Array all;
  for (std::size_t i = 0; i < channels.size(); ++i) {
    all.emplace_back(Json::Object{{"is_touch", is_touch_level(performer.body().channels()[channels[i]])},
                                  {"values", Json::Array(peaks[i].begin(), peaks[i].end())}});
  }
  return all;
}

}  // namespace troupe::studio
