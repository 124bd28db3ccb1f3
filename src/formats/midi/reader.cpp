#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <list>
#include <map>
#include <utility>

#include "base/bytes.hpp"
#include "base/wav.hpp"
#include "formats/midi/general_midi.hpp"
#include "troupe/base/limits.hpp"
#include "troupe/formats/midi/midi.hpp"

namespace troupe::midi {
namespace {

constexpr int drum_channel = 10;

struct Message {
  enum class Kind : std::uint8_t { note_on, note_off, program, tempo, end_of_track };

  std::int64_t tick;
  std::uint32_t track;
  std::uint32_t value;  // A velocity, a program, or microseconds for each quarter note.
  Kind kind;
  std::uint8_t channel;  // From 0.
  std::uint8_t pitch;
};

class TrackReader {
 public:
  TrackReader(std::string_view bytes, std::uint32_t track, std::vector<Message>& messages)
      : in_(bytes), track_(track), messages_(messages) {}

  /// What is wrong with it, if anything.
  std::string_view read() {
    while (!in_.empty() && !has_ended_ && fault_.empty() && messages_.size() <= 2 * limits::items) {
      const std::int64_t delta = varying();
      tick_ += delta;
      read_event();
      if (in_.ran_out()) fault_ = "it is cut short";
      if (!fault_.empty()) tick_ -= delta;
    }
    messages_.push_back({tick_, track_, 0, Message::Kind::end_of_track});
    return fault_;
  }

 private:
  std::uint32_t varying() {
    std::uint32_t value = 0;
    for (int i = 0; i < 4; ++i) {
      const std::uint32_t byte = in_.byte();
      value = value << 7 | (byte & 0x7f);
      if (byte < 0x80) return value;
    }
    fault_ = "a number in it is longer than four bytes";
    return 0;
  }

  void add(Message::Kind kind, std::uint32_t value, std::uint32_t pitch = 0) {
    if (!in_.ran_out() && fault_.empty())
      messages_.push_back({tick_, track_, value, kind, static_cast<std::uint8_t>(status_ & 15),
                           static_cast<std::uint8_t>(pitch)});
  }

  void read_system_event(std::uint32_t status) {
    if (status == 0xff) {
      const std::uint32_t type = in_.byte();
      const std::string_view data = in_.take(varying());
      if (type == 0x51 && data.size() == 3) add(Message::Kind::tempo, ByteReader(data).big(3));
      has_ended_ = type == 0x2f;
    } else if (status == 0xf0 || status == 0xf7) {
      in_.take(varying());
    } else {
      in_.take(status == 0xf2 ? 2 : static_cast<std::size_t>(status == 0xf1 || status == 0xf3));
    }
  }

  /// Real files carry the running status across meta events, though the standard says not to.
  void read_event() {
    if (in_.peek() >= 0xf0) return read_system_event(in_.byte());
    if (in_.peek() >= 0x80) status_ = in_.byte();
    if (status_ == 0) fault_ = "an event in it has no status";
    const std::uint32_t type = status_ >> 4;
    const std::uint32_t first = in_.byte() & 0x7f;
    const std::uint32_t second = type == 0xc || type == 0xd ? 0 : in_.byte() & 0x7f;
    if (type == 0x8 || type == 0x9)
      add(type == 0x9 && second > 0 ? Message::Kind::note_on : Message::Kind::note_off, second, first);
    if (type == 0xc) add(Message::Kind::program, first);
  }

  ByteReader in_;
  std::uint32_t track_;
  std::vector<Message>& messages_;
  std::int64_t tick_ = 0;
  std::uint32_t status_ = 0;
  bool has_ended_ = false;
  std::string_view fault_;
};

/// Plays messages in order, and notes what sounds.
class Sequencer {
 public:
  explicit Sequencer(std::uint32_t division) : division_(division) {}

  /// They begin where the last ones ended, at the usual tempo. False past the limit of 24 hours.
  bool play(std::vector<Message>& messages) {
    std::stable_sort(messages.begin(), messages.end(),
                     [](const Message& a, const Message& b) { return a.tick < b.tick; });
    std::int64_t tick = 0;
    double tick_us = tick_us_at(500'000);
    for (const Message& message : messages) {
      now_us_ += static_cast<double>(message.tick - std::exchange(tick, message.tick)) * tick_us;
      if (now_us_ > static_cast<double>(limits::timeline_length.us)) return false;
      if (message.kind == Message::Kind::tempo) tick_us = tick_us_at(message.value);
      take(message);
    }
    messages.clear();
    return true;
  }

  Song finish() && {
    Song song{.duration = now()};
    for (auto& entry : instruments_) song.instruments.push_back(std::move(entry.second));
    return song;
  }

 private:
  struct Held {
    Instrument* instrument;
    std::size_t note;
  };

  [[nodiscard]] Time now() const { return {std::llround(now_us_)}; }

  /// A division in SMPTE frames ignores the tempo.
  [[nodiscard]] double tick_us_at(std::uint32_t quarter_us) const {
    if (division_ < 0x8000) return static_cast<double>(quarter_us) / division_;
    const std::uint32_t frames = 256 - (division_ >> 8);
    return 1e6 / ((frames == 29 ? 30'000.0 / 1001 : frames) * (division_ & 0xff));
  }

  void release(const Held& held) const {
    Note& note = held.instrument->notes[held.note];
    note.length = now() - note.start;
  }

  void start(const Message& message) {
    const int channel = message.channel + 1;
    const bool is_drum = channel == drum_channel;
    const int sound = is_drum ? message.pitch : programs_.at(message.channel);
    Instrument& instrument = instruments_[{channel, sound}];
    if (instrument.name.empty())
      instrument = {is_drum ? drum_name(sound) : program_name(sound), channel, is_drum};
    held_[message.track][message.channel * 128 + message.pitch].push_back(
        {&instrument, instrument.notes.size()});
    instrument.notes.push_back({now(), {}, message.pitch, static_cast<int>(message.value)});
  }

  void take(const Message& message) {
    switch (message.kind) {
      case Message::Kind::note_on: return start(message);
      case Message::Kind::note_off:
        // Of two notes on one key, the older ends first.
        if (std::list<Held>& notes = held_[message.track][message.channel * 128 + message.pitch];
            !notes.empty()) {
          release(notes.front());
          notes.pop_front();
        }
        return;
      case Message::Kind::program: programs_.at(message.channel) = static_cast<int>(message.value); return;
      case Message::Kind::tempo: return;
      case Message::Kind::end_of_track:
        for (const auto& key : held_[message.track]) {
          for (const Held& held : key.second) release(held);
        }
        held_.erase(message.track);
    }
  }

  std::uint32_t division_;
  double now_us_ = 0;
  std::array<int, 16> programs_{};
  std::map<std::pair<int, int>, Instrument> instruments_;
  std::map<std::uint32_t, std::map<int, std::list<Held>>> held_;  // By track, and then by channel and key.
};

}  // namespace

bool is_midi(std::string_view bytes) {
  return bytes.starts_with("MThd") ||
         (bytes.starts_with("RIFF") && bytes.size() >= 12 && bytes.substr(8, 4) == "RMID");
}

Result<Song> read(std::string_view bytes, Report& report) {
  ByteReader in(riff_chunk(bytes, "RMID", "data").value_or(bytes));
  if (in.take(4) != "MThd") return failure({}, "it is not a MIDI file, since it has no MThd header");
  ByteReader header(in.take(in.big(4)));
  const std::uint32_t format = header.big(2);
  const std::uint32_t promised = header.big(2);
  const std::uint32_t division = header.big(2);
  if (header.ran_out()) return failure({}, "the MIDI header is cut short");
  if (format > 2) return failure({}, fmt::format("the MIDI format is {}, but must be 0, 1 or 2", format));
  if (division == 0 || (division >= 0x8000 && (division & 0xff) == 0))
    return failure({}, "the MIDI header gives a division of 0 ticks");

  const auto too_long = [] { return failure({}, "the song is longer than the limit of 24 hours"); };
  Sequencer sequencer(division);
  std::vector<Message> messages;
  std::uint32_t tracks = 0;
  for (std::size_t played = 0; !in.empty();) {
    const std::string_view id = in.take(4);
    const std::string_view chunk = in.take(in.big(4));
    if (id != "MTrk") continue;
    std::string_view fault = TrackReader(chunk, ++tracks, messages).read();
    if (fault.empty() && in.ran_out()) fault = "it is cut short";
    if (!fault.empty() && report.items.size() < 100)
      report.warn(fmt::format("track {}", tracks),
                  fmt::format("{}, so only what comes before is used", fault));
    if (played + messages.size() > 2 * limits::items)
      return failure({}, fmt::format("the song has more notes than the limit of {}", limits::items));
    if (format != 2) continue;
    played += messages.size();
    if (!sequencer.play(messages)) return too_long();
  }
  if (tracks < promised) report.warn({}, fmt::format("it has only {} of its {} tracks", tracks, promised));
  if (!sequencer.play(messages)) return too_long();
  return std::move(sequencer).finish();
}

}  // namespace troupe::midi
