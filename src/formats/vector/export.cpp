#include "formats/vector/export.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <set>
#include <utility>

#include "base/text.hpp"
#include "formats/vector/binary_encoder.hpp"
#include "formats/vector/check.hpp"
#include "formats/vector/import.hpp"
#include "formats/vector/key_rules.hpp"
#include "formats/vector/keys.hpp"
#include "formats/vector/shape.hpp"
#include "score/place.hpp"
#include "score/rules.hpp"
#include "troupe/base/limits.hpp"
#include "troupe/robot/hardware.hpp"

namespace troupe::vector {
namespace {

struct OutgoingClip {
  const Timeline& source;
  std::string name;
  std::vector<Lane> lanes;
  Trace& trace;
};

// What an export gathers on its way.
struct Account {
  Losses losses;
  Report report;
  bool is_check = false;
  std::vector<KeyOrigins> origins;  // Only for a check.

  void add_origins(const std::vector<Lane>& lanes, const Trace& trace) {
    if (!is_check) return;
    KeyOrigins& clip = origins.emplace_back();
    for (const Lane& lane : lanes) {
      for (const Item& item : lane.items)
        clip[static_cast<std::size_t>(lane.kind)].push_back(trace.origin_of(lane.kind, item));
    }
  }

  void tell(Report& user) const {
    losses.report(user);
    user.items.insert(user.items.end(), report.items.begin(), report.items.end());
  }
};

const Json* extra_of(const Timeline& timeline, std::string_view name) {
  const Json* ours = find(timeline.extras, extras_name);
  return ours != nullptr ? ours->find(name) : nullptr;
}

// NAME, then NAME_2 and so on, passing over names that are in use.
std::vector<std::string> part_names(const std::string& name, std::size_t count, std::set<std::string>& used) {
  std::vector<std::string> names{name};
  for (std::size_t number = 2; names.size() < count; ++number) {
    std::string numbered = fmt::format("{}_{}", name, number);
    if (used.insert(numbered).second) names.push_back(std::move(numbered));
  }
  return names;
}

Result<void> for_each_clip(const Score& score, Encoding encoding, const ExportOptions& options,
                           Account& account, const std::function<Result<void>(OutgoingClip)>& write) {
  if (score.timelines.empty()) return failure("", "the score has no timeline to write as a clip");
  const auto lengths = played_lengths(score);
  if (!lengths) return failure(lengths.error());
  if (!options.only_clip.empty() && find_timeline(score, options.only_clip) == nullptr)
    return failure("", "there is no clip named " + in_quotes(options.only_clip));
  std::set<std::string> used;
  for (const Timeline& timeline : score.timelines) used.insert(timeline.name);

  for (std::size_t i = 0; i < score.timelines.size(); ++i) {
    const Timeline& timeline = score.timelines[i];
    if (!options.only_clip.empty() && timeline.name != options.only_clip) continue;
    Trace trace(timeline.name);
    auto parts = shape_for_robot(score, timeline, (*lengths)[i], encoding, options, trace);
    if (!parts) return failure(parts.error());
    const std::vector<std::string> names = part_names(timeline.name, parts->size(), used);
    if (names.size() > 1) {
      trace.losses.add(
          trace.whole_clip(),
          fmt::format("a track would pass the robot's limit of {} keys, so the clip is split into {}, ending "
                      "with {}, to be played in turn; a sprite sequence starts again at each cut",
                      robot::max_keys_per_track, names.size(), in_quotes(names.back())));
    }
    for (std::size_t part = 0; part < names.size(); ++part) {
      account.add_origins((*parts)[part], trace);
      if (auto written = write({timeline, names[part], std::move((*parts)[part]), trace}); !written)
        return written;
    }
    account.losses.merge(std::move(trace.losses));
  }
  return {};
}

// JSON has no NaN.
void repeat_previous_values(Lane& face, Trace& trace) {
  std::vector<double> previous;
  for (const Channel& channel : robot::vector_body().channels()) previous.push_back(widen(channel.rest));
  for (Item& item : face.items) {
    std::vector<double>& values = std::get<Key>(item).values;
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (std::isnan(values[i])) {
        trace.lose(face.kind, item,
                   "a NaN, which JSON cannot hold, becomes the value that it would have kept");
        values[i] = previous[i];
      }
      previous[i] = values[i];
    }
  }
}

Json::Array json_keys(OutgoingClip& clip, bool is_check) {
  Json::Array keys;
  for (Lane& lane : clip.lanes) {
    if (lane.kind == Kind::face) repeat_previous_values(lane, clip.trace);
    for (const Item& item : lane.items) {
      keys.push_back(write_key(lane.kind, item, Encoding::json, clip.trace));
      // A check makes this an error.
      if (is_check || !has_excess_probability(keys.back(), item)) continue;
      clip.trace.lose(
          lane.kind, item,
          "a group's probabilities add up to more than 1 and are kept so, but the robot rejects that in JSON",
          "lower them, or write vector-bin");
    }
  }
  return keys;
}

// The members that came with the clips go back, unless the robot would take one for the clip.
void add_other_members(const Score& score, Json::Object& file, Report& report) {
  const Json* others = find(score.extras, extras_name);
  if (others == nullptr || others->object() == nullptr) return;
  std::set<std::string> clips;
  for (const JsonMember& clip : file) clips.insert(clip.name);
  for (const JsonMember& member : *others->object()) {
    if (member.name > *clips.begin() && !clips.contains(member.name)) {
      file.push_back(member);
    } else {
      report.warn("member " + in_quotes(member.name),
                  "it is dropped, because the robot would load it in place of a clip");
    }
  }
}

// A clip that was renamed on import gets its name back, unless it has been renamed again.
std::string binary_name(const OutgoingClip& clip) {
  const Json* original = extra_of(clip.source, file_name_extra);
  if (original == nullptr || original->string() == nullptr || clip.name != clip.source.name) return clip.name;
  const std::string title = title_of({.name = *original->string()});
  return clip.name == title || clip.name.starts_with(title + " (") ? *original->string() : clip.name;
}

// A sound's name only stands for its id, unless the clip came with both.
void forget_sound_names(OutgoingClip& clip) {
  if (clip.source.profile != Profile::full) return;
  for (Item& item : lane_for(Kind::audio, clip.lanes).items) {
    for (std::vector<SoundChoice>& group : std::get<SoundCue>(item).groups) {
      for (SoundChoice& choice : group) {
        if (!std::exchange(choice.sound.name, {}).empty())
          clip.trace.add_routine("sounds keep only their ids");
      }
    }
  }
}

Result<std::string> write_json(const Score& score, const ExportOptions& options, Account& account) {
  Json::Object file;
  const auto done = for_each_clip(score, Encoding::json, options, account, [&](OutgoingClip clip) {
    file.push_back({clip.name, json_keys(clip, account.is_check)});
    return Result<void>();
  });
  if (!done) return failure(done.error());
  if (file.size() > 1) {
    const auto by_name = [](const JsonMember& a, const JsonMember& b) { return a.name < b.name; };
    account.report.warn(
        "",
        fmt::format("the file holds {} clips, but the robot loads only the alphabetically first, {}",
                    file.size(), in_quotes(std::min_element(file.begin(), file.end(), by_name)->name)),
        "pick one with --clip, write to a folder for one file each, or write vector-bin");
  }
  add_other_members(score, file, account.report);
  return to_text(std::move(file));
}

Result<std::string> write_binary(const Score& score, const ExportOptions& options, Account& account) {
  BinaryEncoder encoder;
  const auto done =
      for_each_clip(score, Encoding::binary, options, account, [&](OutgoingClip clip) -> Result<void> {
        forget_sound_names(clip);
        const bool pads_eyes = extra_of(clip.source, short_eyes_extra) == nullptr;
        for (const Lane& lane : clip.lanes) {
          for (const Item& item : lane.items) {
            const Json key = write_key(lane.kind, item, Encoding::binary, clip.trace);
            for (const std::string& cause : encoder.add_key(lane.kind, key, pads_eyes))
              clip.trace.lose(lane.kind, item, cause);
            if (encoder.size() <= limits::file_bytes) continue;
            return failure(place_of(clip.name),
                           fmt::format("the file would pass the limit of {} MiB", limits::file_bytes >> 20));
          }
        }
        encoder.end_clip(binary_name(clip));
        return {};
      });
  if (!done) return failure(done.error());
  if (const Json* others = find(score.extras, extras_name);
      others != nullptr && others->object() != nullptr) {
    for (const JsonMember& member : *others->object())
      account.report.warn("member " + in_quotes(member.name), "it is dropped");
  }
  return std::move(encoder).finish();
}

Result<std::string> write_file(const Score& score, Encoding encoding, const ExportOptions& options,
                               Account& account) {
  return encoding == Encoding::json ? write_json(score, options, account)
                                    : write_binary(score, options, account);
}

Result<std::string> export_as(const Score& score, Encoding encoding, const ExportOptions& options,
                              Report& report) {
  Account account;
  Result<std::string> bytes = write_file(score, encoding, options, account);
  account.tell(report);
  return bytes;
}

Result<ClipFile> decode(const std::string& bytes, Encoding encoding) {
  if (encoding == Encoding::binary) return decode_binary(bytes, Robot::vector);
  return parse_json(bytes).and_then([&](const Json& json) { return decode_json({bytes, &json}); });
}

}  // namespace

Result<std::string> export_json(const Score& score, const ExportOptions& options, Report& report) {
  return export_as(score, Encoding::json, options, report);
}

Result<std::string> export_binary(const Score& score, const ExportOptions& options, Report& report) {
  return export_as(score, Encoding::binary, options, report);
}

void check_export(const Score& score, Encoding encoding, const ExportOptions& options, Report& report) {
  Account account{.is_check = true};
  const Result<ClipFile> file =
      write_file(score, encoding, options, account).and_then([&](const std::string& bytes) {
        return decode(bytes, encoding);
      });
  if (file) {
    check_exported_clips(*file, account.origins, options.sequence_lengths, account.losses, account.report);
  } else {
    account.report.items.push_back(file.error());
  }
  account.tell(report);
}

}  // namespace troupe::vector
