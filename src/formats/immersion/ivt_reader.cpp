#include <fmt/core.h>

#include "base/bytes.hpp"
#include "base/text.hpp"
#include "formats/immersion/immersion.hpp"
#include "score/names.hpp"
#include "score/place.hpp"

// No specification is public, and this layout was worked out from real exports. The header and basis records
// are little-endian, and a timeline's operands big-endian.

namespace troupe::immersion {
namespace {

constexpr std::size_t header_bytes = 8;

enum Tag : std::uint32_t {
  basis = 0x20,
  envelope = 0x30,
  duration_override = 0xd0,
  magnitude_override = 0xd1,
  period_override = 0xd2,
  index_operand = 0xe0,
  time_operand = 0xe2,
  count_operand = 0xe5,
  launch = 0xf1,
  repeat = 0xf2,
  end = 0xff,
};

double level_of(std::uint32_t code) {
  const std::uint32_t magnitude = code * 10'000 / 127;  // Immersion's own library rounds down.
  return magnitude / full_magnitude;
}

class EffectReader {
 public:
  EffectReader(std::string_view bytes, const std::vector<std::string>& names, std::string place,
               Report& report)
      : in_(bytes), names_(names), place_(std::move(place)), report_(report) {}

  Result<void> read(const std::string& name, Score& score) {
    if (in_.peek() == Tag::basis || in_.peek() == Tag::envelope) {
      Effect effect = read_basis(name);
      if (fault_.empty() && !in_.ran_out()) score.effects.push_back(std::move(effect));
    } else {
      Timeline timeline = read_timeline(name);
      if (fault_.empty() && !in_.ran_out()) score.timelines.push_back(std::move(timeline));
    }
    if (in_.ran_out()) return failure(place_, "it is cut short");
    return fault_.empty() ? Result<void>() : failure(place_, fault_);
  }

 private:
  bool take(Tag tag) {
    const bool is_next = !in_.empty() && in_.peek() == tag;
    if (is_next) in_.byte();
    return is_next;
  }

  void refuse_tag() {
    if (fault_.empty())
      fault_ = fmt::format("it has the unknown tag {:02X}, whose length cannot be guessed", in_.byte());
  }

  std::uint32_t operand(Tag tag, std::size_t size) {
    if (!take(tag)) refuse_tag();
    return fault_.empty() ? in_.big(size) : 0;
  }

  Time period_of(std::uint32_t code) {
    if (code < 1000) {
      const Time guess{100'000'000 / std::max(code, 1U)};
      report_.warn(place_, fmt::format("the period code {} is not understood, and {} is a guess", code,
                                       to_string(guess)));
      return guess;
    }
    // The code was rounded down, most often from a period in whole milliseconds.
    const std::uint32_t tenths_of_hz = code - 900;
    const std::uint32_t whole_ms = std::max(10'000 / tenths_of_hz, 1U);
    return 10'000 / whole_ms == tenths_of_hz ? milliseconds(whole_ms)
                                             : Time{(10'000'000 + tenths_of_hz / 2) / tenths_of_hz};
  }

  Effect read_basis(const std::string& name) {
    haptics::Envelope ramps;
    if (take(Tag::envelope)) {
      ramps.attack = milliseconds(in_.little(2));
      ramps.fade = milliseconds(in_.little(2));
      ramps.attack_level = level_of(in_.byte());
      ramps.fade_level = level_of(in_.byte());
      in_.byte();
    }
    const std::uint32_t sixteens = take(Tag::basis) ? in_.little(2) : (refuse_tag(), 0);
    const std::uint32_t unknown = in_.byte();
    const double magnitude = level_of(in_.byte());
    const std::uint32_t wave = in_.little(2);
    const std::uint32_t last = in_.byte();
    const std::uint32_t form = wave % 16;
    const std::uint32_t style = last % 16;
    if (fault_.empty() && (form > form_words.size() || style >= style_words.size()))
      fault_ = fmt::format("its wave type, {}, or its style, {}, is unknown", form, style);
    if (!fault_.empty()) return {};
    if (unknown != 0)
      report_.warn(place_, fmt::format("a byte whose meaning is not known is {}, and is ignored", unknown));

    const Time duration = milliseconds(sixteens * 16 + last / 16);
    const auto driven = static_cast<haptics::Style>(style);
    if (wave / 16 == 0)
      return {name, Haptic{haptics::MagSweep{.duration = duration, .style = driven, .envelope = ramps}},
              magnitude};
    const haptics::Periodic periodic{duration, period_of(wave / 16),
                                     static_cast<haptics::Form>(std::max(form, 1U) - 1), driven, ramps};
    return {name, Haptic{periodic}, magnitude};
  }

  Launch read_launch() {
    const std::uint32_t index = operand(Tag::index_operand, 1);
    Launch read{milliseconds(operand(Tag::time_operand, 2))};
    if (index < names_.size()) read.effect = names_[index];
    if (index >= names_.size() && fault_.empty())
      fault_ = fmt::format("it launches effect number {}, which the file lacks", index);
    for (;;) {
      if (take(Tag::duration_override)) {
        read.duration = milliseconds(in_.big(2));
      } else if (take(Tag::magnitude_override)) {
        read.magnitude = level_of(in_.byte());
      } else if (take(Tag::period_override)) {
        read.period = period_of(in_.big(2));
      } else {
        return read;
      }
    }
  }

  Repeat read_repeat() {
    const Time start = milliseconds(operand(Tag::time_operand, 2));
    const Time length = milliseconds(operand(Tag::time_operand, 2));
    if (start > Time{})
      report_.note(place_, "a repeat's second time is taken for its length, as in IVS, but may be its end");
    return {start, start + length, operand(Tag::count_operand, 1)};
  }

  Timeline read_timeline(const std::string& name) {
    Timeline timeline{.name = name};
    std::vector<Launch> launches;
    while (fault_.empty() && !take(Tag::end)) {
      if (take(Tag::launch)) {
        launches.push_back(read_launch());
      } else if (take(Tag::repeat)) {
        timeline.repeats.push_back(read_repeat());
      } else {
        refuse_tag();
      }
    }
    make_tracks(std::move(launches), timeline);
    return timeline;
  }

  ByteReader in_;
  const std::vector<std::string>& names_;
  std::string place_;
  Report& report_;
  std::string fault_;
};

/// A block is a table of offsets, and then its entries. Each ends where the next begins, so none is read
/// twice.
std::vector<std::string_view> entries_of(std::string_view block, std::size_t count) {
  ByteReader table(block);
  std::vector<std::size_t> offsets;
  for (std::size_t i = 0; i < count; ++i) offsets.push_back(table.little(2));
  std::vector<std::size_t> starts = offsets;
  starts.push_back(SIZE_MAX);
  std::sort(starts.begin(), starts.end());
  std::vector<std::string_view> entries;
  for (const std::size_t offset : offsets) {
    const std::size_t next = *std::upper_bound(starts.begin(), starts.end(), offset);
    entries.push_back(table.rest().substr(std::min(offset, table.rest().size()), next - offset));
  }
  return entries;
}

std::vector<std::string> names_in(std::string_view block, std::size_t count) {
  constexpr std::size_t longest = 256;  // Bytes.
  FreshNames taken({});
  std::vector<std::string> names;
  for (const std::string_view entry : entries_of(block, count)) {
    std::string utf16 = "\xff\xfe";
    for (std::size_t i = 0; i + 1 < std::min(entry.size(), longest) && (entry[i] != 0 || entry[i + 1] != 0);
         i += 2)
      utf16 += entry.substr(i, 2);
    names.push_back(
        taken.claim(utf16.size() > 2 ? decode_text(utf16) : fmt::format("effect {}", names.size())));
  }
  return names;
}

}  // namespace

bool is_ivt(const Source& source) {
  ByteReader in(source.bytes);
  const bool is_version = in.little(2) == 1;
  const std::uint32_t count = in.little(2);
  const std::uint32_t storage = in.little(2);
  const std::uint32_t names = in.little(2);
  const bool is_whole = source.bytes.size() == header_bytes + storage + names;
  return is_version && count > 0 && storage >= 3 * count && (is_whole || in.little(2) == 0) && !in.ran_out();
}

Result<Score> read_ivt(const Source& source, Report& report) {
  ByteReader in(source.bytes.substr(2));
  const std::size_t count = in.little(2);
  const std::size_t storage_bytes = in.little(2);
  const std::size_t name_bytes = in.little(2);
  const std::string_view storage = in.take(storage_bytes);
  const std::vector<std::string> names = names_in(in.take(name_bytes), count);
  if (in.ran_out()) {
    return failure({}, fmt::format("the IVT file is cut short: it has {} of its {} bytes",
                                   source.bytes.size(), header_bytes + storage_bytes + name_bytes));
  }
  if (!in.empty()) report.warn({}, fmt::format("the {} bytes after its end are ignored", in.rest().size()));

  Score score;
  std::vector<Diagnostic> faults;
  const std::vector<std::string_view> entries = entries_of(storage, count);
  std::size_t read_bytes = 0;
  for (std::size_t i = 0; i < count; ++i) {
    // Entries may share bytes, which must not make a small file into a huge score.
    if ((read_bytes += entries[i].size()) > 64 * storage.size())
      return failure({}, "the IVT file's table of effects is damaged");
    const auto read =
        EffectReader(entries[i], names, place_of_effect(names[i]), report).read(names[i], score);
    if (!read) faults.push_back(read.error());
  }
  Result<Score> finished = finish_reading(std::move(score), report);
  if (!faults.empty() && (!finished || finished->timelines.empty())) return failure(faults[0]);
  report.items.insert(report.items.end(), faults.begin(), faults.end());
  return finished;
}

}  // namespace troupe::immersion
