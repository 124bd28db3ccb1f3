#pragma once

#include <variant>

#include "base/json_records.hpp"
#include "score/haptic_rules.hpp"
#include "troupe/score/score.hpp"

// The members of every object of a .troupe file, in the order written. The reader and the writer are both an
// `Io`, so they cannot disagree. An optional member's default is zero, false or empty unless it is given
// here. Defaults are spelt out rather than taken from the score's types, because files rely on them for ever.

namespace troupe {

template <>
inline constexpr auto words_of<Drive::Path> = words("straight", "arc", "spin");
template <>
inline constexpr auto words_of<SpriteKey::Ending> = words("clear", "hold", "loop");
template <>
inline constexpr auto words_of<Motor> = words("head", "lift");
template <>
inline constexpr auto words_of<Profile> = words("full", "firmware");
template <>
inline constexpr auto words_of<Wave::Form> = words("sine", "square", "triangle", "sawtooth_up",
                                                   "sawtooth_down", "steady");
template <>
inline constexpr auto words_of<decltype(Effect::shape)> = words("curve", "wave", "emote", "look", "haptic");
template <>
inline constexpr auto words_of<Haptic::Kind> = haptics::kind_names;
template <>
inline constexpr auto words_of<haptics::Form> = words("square", "triangle", "sine", "sawtooth_up",
                                                      "sawtooth_down");
template <>
inline constexpr auto words_of<haptics::Style> = words("smooth", "strong", "sharp");
template <>
inline constexpr auto words_of<Track::Content> = words("curve", "launch", "move", "drive", "record_heading",
                                                       "turn", "event", "sound", "sprite", "flipbook",
                                                       "media");

}  // namespace troupe

namespace troupe::troupe_file {

template <class Io>
void members(Io& io, Subject<Io, Key> key) {
  io.required("time_ms", key.time);
  io.one_or_many("value", "values", key.values);
  io.optional("easing", key.easing);
  io.optional("hold_ms", key.hold);
}

template <class Io>
void members(Io& io, Subject<Io, Launch> launch) {
  io.required("time_ms", launch.time);
  io.required("effect", launch.effect);
  io.optional("duration_ms", launch.duration);
  io.optional("magnitude", launch.magnitude);
  io.optional("period_ms", launch.period);
}

template <class Io>
void members(Io& io, Subject<Io, Move> move) {
  io.required("time_ms", move.time);
  io.required("duration_ms", move.duration);
  io.required("target", move.target);
  io.optional("variability", move.variability);
}

template <class Io>
void members(Io& io, Subject<Io, Drive> drive) {
  io.required("time_ms", drive.time);
  io.required("duration_ms", drive.duration);
  io.required("speed", drive.speed);
  io.optional("radius_mm", drive.radius_mm);
  io.optional("path", drive.path, drive.radius_mm == 0 ? Drive::Path::straight : Drive::Path::arc);
}

template <class Io>
void members(Io& io, Subject<Io, HeadingRecord> record) {
  io.required("time_ms", record.time);
}

template <class Io>
void members(Io& io, Subject<Io, Turn> turn) {
  io.required("time_ms", turn.time);
  io.required("duration_ms", turn.duration);
  io.required("speed", turn.speed);
  io.optional("offset_deg", turn.offset_deg);
  io.optional("acceleration", turn.acceleration, 1000.0);
  io.optional("deceleration", turn.deceleration, 1000.0);
  io.optional("tolerance_deg", turn.tolerance_deg, 2.0);
  io.optional("half_turns", turn.half_turns);
  io.optional("shortest", turn.shortest);
}

template <class Io>
void members(Io& io, Subject<Io, Signal> signal) {
  io.required("time_ms", signal.time);
  io.required("name", signal.name);
  io.optional("waits", signal.waits);
}

template <class Io>
void members(Io& io, Subject<Io, SoundChoice> choice) {
  io.name_or_id("sound", "sound_id", choice.sound);
  io.optional("volume", choice.volume, 1.0);
  io.optional("probability", choice.probability, 1.0);
}

template <class Io>
void members(Io& io, Subject<Io, SoundSetting> setting) {
  io.name_or_id("group", "group_id", setting.group);
  io.name_or_id("state", "state_id", setting.state);
}

template <class Io>
void members(Io& io, Subject<Io, SoundParameter> parameter) {
  io.name_or_id("parameter", "parameter_id", parameter.parameter);
  io.required("value", parameter.value);
  io.optional("time_ms", parameter.time);
  io.optional("curve", parameter.curve);
}

template <class Io>
void members(Io& io, Subject<Io, SoundCue> cue) {
  io.required("time_ms", cue.time);
  io.sound_groups("groups", cue.groups);
  io.list("states", "a state", cue.states);
  io.list("switches", "a switch", cue.switches);
  io.list("parameters", "a parameter", cue.parameters);
}

template <class Io>
void members(Io& io, Subject<Io, SpriteKey> key) {
  io.required("time_ms", key.time);
  io.required("box", key.box);
  io.required("asset", key.asset);
  io.optional("layer", key.layer, 6);
  io.optional("tinted", key.tinted);
  io.optional("ending", key.ending, SpriteKey::Ending::clear);
  io.optional("opacity_percent", key.opacity_percent, 100.0);
  io.optional("x", key.x);
  io.optional("y", key.y);
  io.optional("width", key.width, std::uint32_t{184});
  io.optional("height", key.height, std::uint32_t{96});
}

template <class Io>
void members(Io& io, Subject<Io, Flipbook> flipbook) {
  io.required("time_ms", flipbook.time);
  io.required("sequence", flipbook.sequence);
  io.optional("scanline_opacity", flipbook.scanline_opacity, 1.0);
}

template <class Io>
void members(Io& io, Subject<Io, Curve> curve) {
  io.one_or_many("channel", "channels", curve.channels);
  io.list("items", "a key", curve.items);
  if constexpr (Io::reads) io.spread_values("items", curve);
}

template <class Io>
void members(Io& io, Subject<Io, Moves> moves) {
  io.required("motor", moves.motor);
  io.list("items", "a move", moves.items);
}

template <class Io, class Item>
void members(Io& io, Items<Item>& content) {
  io.list("items", "an item", content.items);
}

template <class Io, class Item>
void members(Io& io, const Items<Item>& content) {
  io.list("items", "an item", content.items);
}

template <class Io>
void members(Io& io, Subject<Io, Media> media) {
  io.required("path", media.path);
  io.optional("time_ms", media.time);
  io.optional("duration_ms", media.duration);
  io.optional("volume", media.volume, 1.0);
}

template <class Io>
void members(Io& io, Subject<Io, Track> track) {
  io.required("name", track.name);
  io.alternative("type", track.content);
  io.optional("mute", track.mute);
  io.optional("solo", track.solo);
  std::visit([&](auto& content) { members(io, content); }, track.content);
}

template <class Io>
void members(Io& io, Subject<Io, Repeat> repeat) {
  io.required("start_ms", repeat.start);
  io.required("end_ms", repeat.end);
  io.optional("count", repeat.count, std::int64_t{1});
}

template <class Io>
void members(Io& io, Subject<Io, Marker> marker) {
  io.required("time_ms", marker.time);
  io.required("name", marker.name);
}

template <class Io>
void members(Io& io, Subject<Io, Timeline> timeline) {
  io.required("name", timeline.name);
  io.optional("profile", timeline.profile, Profile::full);
  io.optional("end_ms", timeline.end);
  io.list("markers", "a marker", timeline.markers);
  io.list("repeats", "a repeat", timeline.repeats);
  io.list("tracks", "a track", timeline.tracks);
}

template <class Io>
void members(Io& io, Subject<Io, Wave> wave) {
  io.one_or_many("channel", "channels", wave.channels);
  io.optional("form", wave.form, Wave::Form::sine);
  io.optional("duration_ms", wave.duration, 1000_ms);
  io.optional("period_ms", wave.period, 100_ms);
  io.optional("attack_ms", wave.attack);
  io.optional("fade_ms", wave.fade);
}

template <class Io>
void members(Io& io, Subject<Io, Emote> emote) {
  io.optional("emote", emote.emote);
  io.optional("duration_ms", emote.duration, 1000_ms);
}

template <class Io>
void members(Io& io, Subject<Io, Look> look) {
  io.optional("yaw_deg", look.yaw_deg);
  io.optional("pitch_deg", look.pitch_deg);
  io.optional("duration_ms", look.duration, 1000_ms);
}

template <class Io>
void members(Io& io, Subject<Io, haptics::Envelope> envelope) {
  io.optional("attack_ms", envelope.attack);
  io.optional("attack_level", envelope.attack_level);
  io.optional("fade_ms", envelope.fade);
  io.optional("fade_level", envelope.fade_level);
}

template <class Io>
void members(Io& io, Subject<Io, haptics::Periodic> periodic) {
  io.optional("duration_ms", periodic.duration, 1000_ms);
  io.optional("period_ms", periodic.period, 100_ms);
  io.optional("form", periodic.form, haptics::Form::square);
  io.optional("style", periodic.style, haptics::Style::strong);
  members(io, periodic.envelope);
}

template <class Io>
void members(Io& io, Subject<Io, haptics::MagSweep> sweep) {
  io.optional("duration_ms", sweep.duration, 1000_ms);
  io.optional("sharpness", sweep.sharpness, 0.7);
  io.optional("style", sweep.style, haptics::Style::strong);
  members(io, sweep.envelope);
}

template <class Io>
void members(Io& io, Subject<Io, haptics::Interpolated::Frame> frame) {
  io.required("at", frame.at);
  io.optional("magnitude", frame.magnitude, 1.0);
  io.optional("period_ms", frame.period);
  members(io, frame.envelope);
}

template <class Io>
void members(Io& io, Subject<Io, haptics::Interpolated> blend) {
  io.optional("duration_ms", blend.duration, 1000_ms);
  io.optional("interpolant", blend.interpolant);
  io.optional("form", blend.form, haptics::Form::square);
  io.optional("style", blend.style, haptics::Style::strong);
  io.list("frames", "a frame", blend.frames);
}

template <class Io>
void members(Io& io, Subject<Io, haptics::Waveform> waveform) {
  io.optional("path", waveform.path);
  io.optional("rate_hz", waveform.rate_hz, 8000);
  io.optional("bits", waveform.bits, 16);
  io.samples("samples", waveform.samples);
}

template <class Io>
void members(Io& io, Subject<Io, haptics::Transient> transient) {
  io.optional("sharpness", transient.sharpness, 0.7);
}

template <class Io>
void members(Io& io, Subject<Io, haptics::Contour::Tap> tap) {
  io.required("time_ms", tap.time);
  io.optional("amplitude", tap.amplitude, 1.0);
  io.optional("sharpness", tap.sharpness, 0.7);
}

template <class Io>
void members(Io& io, Subject<Io, haptics::Contour> contour) {
  io.points("amplitude", contour.amplitude);
  io.points("sharpness", contour.sharpness);
  io.list("transients", "a transient", contour.transients);
}

template <class Io>
void members(Io& io, Subject<Io, Haptic> haptic) {
  io.alternative("kind", haptic.kind);
  io.optional("actuator", haptic.actuator);
  std::visit([&](auto& kind) { members(io, kind); }, haptic.kind);
}

template <class Io>
void members(Io& io, Subject<Io, Effect> effect) {
  io.required("name", effect.name);
  io.alternative("type", effect.shape);
  io.optional("magnitude", effect.magnitude, 1.0);
  std::visit([&](auto& shape) { members(io, shape); }, effect.shape);
}

}  // namespace troupe::troupe_file
