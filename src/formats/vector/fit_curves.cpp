#include <fmt/format.h>

#include "formats/vector/channel_losses.hpp"
#include "formats/vector/fit.hpp"
#include "formats/vector/reducers.hpp"
#include "player/body_data.hpp"
#include "player/clip_data.hpp"
#include "robot/firmware_clock.hpp"
#include "score/controls.hpp"
#include "score/place.hpp"
#include "score/waits.hpp"
#include "troupe/base/limits.hpp"
#include "troupe/perform/bake.hpp"
#include "troupe/perform/performer.hpp"
#include "troupe/robot/hardware.hpp"

namespace troupe::vector {
namespace {

// A face key takes up to about a kilobyte of JSON, so a file with more could not be read back.
constexpr std::size_t most_face_keys = limits::file_bytes / 1024;

// Baking adds a channel for each sound parameter, which the audio keys carry, and for each motor that moves.
std::set<std::string> channels_named(const Score& score) {
  std::set<std::string> names;
  const auto add = [&](const std::vector<std::string>& more) { names.insert(more.begin(), more.end()); };
  for (const Effect& effect : score.effects) add(channels_of(effect));
  for (const Timeline& timeline : score.timelines) {
    for (const Track* track : playing_tracks(timeline)) {
      if (const auto* curve = std::get_if<Curve>(&track->content)) add(curve->channels);
    }
  }
  return names;
}

// The character that performs the clip, if the clip directs one and the options have the robot's.
const Character* performer_of(const Clip& clip, const ExportOptions& options) {
  const bool directs = std::any_of(clip.channels().begin(), clip.channels().end(), controls::is_control);
  const Character* character = options.character;
  return directs && character != nullptr && begins_with(character->body(), robot::vector_body()) ? character
                                                                                                 : nullptr;
}

std::set<Kind> kinds_moved_by(const Character& character) {
  std::set<Kind> kinds;
  for (std::size_t i = 0; i < character.sheet().expressions.size(); ++i) {
    for (const std::size_t channel : character.channels_moved_by(i)) {
      if (const auto kind = kind_of_channel(character.body().channels()[channel].name)) kinds.insert(*kind);
    }
  }
  return kinds;
}

std::set<Kind> kinds_driven(const Score& score, const Clip& clip, const Character* character,
                            const std::set<Kind>& skipped) {
  const std::set<std::string> named = channels_named(score);
  std::set<Kind> kinds;
  if (character != nullptr) kinds = kinds_moved_by(*character);
  std::erase_if(kinds, [&](Kind kind) { return skipped.contains(kind); });
  // The full profile always shows the eyes among sprites, but the robot needs face keys for that.
  if (clip.profile() == Profile::full && clip.data().has_sprites) kinds.insert(Kind::face);
  for (const std::string& channel : clip.channels()) {
    if (!named.contains(channel)) continue;
    const auto kind = kind_of_channel(channel);
    if (kind && !skipped.contains(*kind)) kinds.insert(*kind);
  }
  return kinds;
}

class Recorder {
 public:
  Recorder(std::set<Kind> kinds, Time end, Profile profile)
      : kinds_(std::move(kinds)), end_(end), profile_(profile) {}

  void add(Time time, std::span<const float> channels) {
    namespace channel = robot::channel;
    // The firmware's end follows the last key's tick, so a key there would lengthen the clip.
    const std::span<const float> face = channels.subspan(channel::face, face_channel_count);
    const bool is_needless = profile_ == Profile::firmware && time == end_ && face_.holds(face);
    if (kinds_.contains(Kind::face) && !is_needless) face_.add(time, face);
    if (kinds_.contains(Kind::lights))
      lights_.add(time, channels.subspan(channel::lights, light_channel_count));
    head_.push_back(channels[channel::head]);
    lift_.push_back(channels[channel::lift]);
  }

  [[nodiscard]] bool is_full() const { return face_.key_count() > most_face_keys; }

  [[nodiscard]] bool approximates(Kind kind) const { return kind != Kind::lights || lights_.has_faded(); }

  std::vector<Lane> finish() && {
    std::vector<Lane> lanes;
    if (kinds_.contains(Kind::face)) lanes.push_back(std::move(face_).finish());
    if (kinds_.contains(Kind::lights)) lanes.push_back(std::move(lights_).finish(end_));
    // A motor needs a tick to get anywhere, even in a clip that takes no time.
    for (const Kind motor : {Kind::head, Kind::lift}) {
      std::vector<float>& samples = motor == Kind::head ? head_ : lift_;
      if (samples.size() == 1) samples.push_back(samples.front());
      if (kinds_.contains(motor)) lanes.push_back(moves_through(motor, samples));
    }
    return lanes;
  }

 private:
  std::set<Kind> kinds_;
  Time end_;
  Profile profile_;
  FaceReducer face_;
  LightReducer lights_;
  std::vector<float> head_;
  std::vector<float> lift_;
};

std::string_view approximation_of(Kind kind) {
  switch (kind) {
    case Kind::face: return "face curves become lines, within about 0.1 px";
    case Kind::lights: return "light fades become steps";
    case Kind::head: return "head curves become moves, within 1°";
    default: return "lift curves become moves, within 1 mm";
  }
}

// The robot with no limits on its channels.
Body boundless_body() {
  std::vector<Channel> channels;
  for (const Channel& channel : robot::vector_body().channels())
    channels.push_back({.name = channel.name, .rest = channel.rest, .part = channel.part});
  return Body(std::move(channels));
}

}  // namespace

Result<std::vector<Lane>> sample_curves(Score score, const std::set<Kind>& skipped, const Fitting& fitting) {
  remove_waits(score);  // The robot plays straight through, and so must the samples.
  const std::string& name = score.timelines.front().name;
  const Result<Clip> clip = bake(score, name, {.sequence_lengths = fitting.options.sequence_lengths});
  if (!clip) return failure(clip.error());
  const Character* character = performer_of(*clip, fitting.options);
  const std::set<Kind> kinds = kinds_driven(score, *clip, character, skipped);
  ChannelLosses losses(score, character != nullptr ? character->body() : robot::vector_body(), skipped,
                       fitting.trace);
  losses.add_written(kinds);
  if (kinds.empty()) return std::vector<Lane>{};

  const PerformerOptions options = fitting.options.performer;
  Performer performer =
      character != nullptr ? Performer(*character, options) : Performer(robot::vector_body(), options);
  Performer boundless(boundless_body(), options);
  for (Performer* each : {&performer, &boundless}) {
    if (const auto played = each->play(Binding(*clip, each->body())); !played) return failure(played.error());
  }
  const Time last = robot::next_tick(fitting.end);
  Recorder recorder(kinds, last, fitting.profile);
  Frame frame;
  for (Time time; time <= last; time += robot::tick) {
    const Time now = fitting.profile == Profile::firmware ? time : std::min(time, fitting.end);
    boundless.advance(now, frame);
    losses.add_sample(now, frame.channels());
    performer.advance(now, frame);
    recorder.add(time, frame.channels());
    if (recorder.is_full()) {
      return failure(
          place_of(name, track_name(Kind::face), time),
          fmt::format("the face needs more than the limit of {} keys for one file", most_face_keys),
          "stop it sooner with --until");
    }
  }
  losses.finish(*clip);
  for (const Kind kind : kinds) {
    if (recorder.approximates(kind)) fitting.trace.add_routine(approximation_of(kind));
  }
  return std::move(recorder).finish();
}

}  // namespace troupe::vector
