#include "formats/vector/check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "formats/vector/import.hpp"
#include "formats/vector/keys.hpp"
#include "formats/vector/track_rules.hpp"
#include "formats/vector/vocabulary.hpp"
#include "score/item_rules.hpp"
#include "score/place.hpp"

namespace troupe::vector {
namespace {

constexpr Time play_timeout = 60'000_ms;

// A track as far as it can be read, with what has been found about each of its keys.
struct JudgedLane {
  Lane lane;
  std::vector<Findings> findings;
};

class ClipCheck {
 public:
  ClipCheck(const RawClip& clip, Encoding encoding, Report& report)
      : name_(title_of(clip)), encoding_(encoding), report_(report) {
    for (const Kind kind : all_kinds) of(kind).lane.kind = kind;
    for (const Json& key : clip.keys) add(key);
  }

  /// For an exported clip, which has one of `origins` for each of its keys.
  void trace_to(const KeyOrigins& origins, Losses& losses) {
    origins_ = &origins;
    losses_ = &losses;
  }

  void finish(const robot::SequenceLengths& lengths) {
    judge_flipbooks(of(Kind::flipbook).lane, of(Kind::sprite).lane, lengths, of(Kind::flipbook).findings);
    for (JudgedLane& judged : lanes_) {
      // A time that no score can hold would overflow the robot's clock.
      const std::size_t known = report_.items.size();
      check_items(Timeline{.name = name_, .tracks = {track_from(judged.lane)}}, report_);
      if (report_.items.size() != known) continue;
      judge_timing(judged.lane, judged.findings);
      tell(judged);
    }
    add_notes();
  }

 private:
  JudgedLane& of(Kind kind) { return lanes_[static_cast<std::size_t>(kind)]; }

  void add(const Json& original) {
    const auto kind = kind_of_key(original);
    if (!kind) return add_stranger(original);
    Json key = original;
    Losses told_by_import;
    make_finite(key, *kind, {}, told_by_import);
    Result<Item> item = read_key(*kind, key);
    if (!item) return report_.items.push_back(unreadable_key(name_, *kind, key, item.error()));

    Findings findings = judge_spelling(*kind, key, encoding_);
    judge_item(*kind, *item, findings);
    if (has_excess_probability(key, *item)) {
      const bool fatal = encoding_ == Encoding::json;
      (fatal ? findings.errors : findings.warnings)
          .push_back(fmt::format(
              "a group's probabilities add up to more than 1, {}",
              fatal ? "which the robot allows only in a binary file" : "and the excess never plays"));
    }
    of(*kind).lane.items.push_back(std::move(*item));
    of(*kind).findings.push_back(std::move(findings));
  }

  void add_stranger(const Json& key) {
    const Json* track = key.find("Name");
    const bool named = track != nullptr && track->string() != nullptr;
    report_.error(place_of_key(name_, named ? *track->string() : "?", key), unknown_track_cause(key));
  }

  [[nodiscard]] Origin origin_of(const Lane& lane, std::size_t key) const {
    const auto kind = static_cast<std::size_t>(lane.kind);
    if (origins_ != nullptr && key < (*origins_)[kind].size()) return (*origins_)[kind][key];
    return {place_of(name_, track_name(lane.kind)), time_of(lane.items[key])};
  }

  void tell(const JudgedLane& judged) {
    const std::string_view track = track_name(judged.lane.kind);
    const std::vector<Item>& items = judged.lane.items;
    for (std::size_t i = 0; i < items.size(); ++i) {
      const Findings& found = judged.findings[i];
      const auto place = [&] { return origin_of(judged.lane, i).text(); };
      if (!found.errors.empty()) report_.error(place(), fmt::format("{}", fmt::join(found.errors, "; ")));
      if (losses_ != nullptr) {
        for (const std::string& warning : found.warnings) losses_->add(origin_of(judged.lane, i), warning);
      } else if (!found.warnings.empty()) {
        report_.warn(place(), fmt::format("{}", fmt::join(found.warnings, "; ")));
      }
    }
    if (judged.lane.kind != Kind::sprite && items.size() > most_keys_loaded) {
      report_.error(place_of(name_, track, time_of(items[most_keys_loaded])),
                    fmt::format("the track has {} keys, past the robot's limit of {}", items.size(),
                                robot::max_keys_per_track),
                    "convert the file, which splits it into several clips");
    }
  }

  void add_notes() {
    if (!of(Kind::lights).lane.items.empty()) {
      report_.note(origin_of(of(Kind::lights).lane, 0).place,
                   "a stock robot does not show a clip's lights, unless its console variable "
                   "EnableBackpackLightsTrack is set");
    }
    const auto is_late = [](const Item& item) { return time_of(item) > play_timeout; };
    const auto runs_late = [&](const JudgedLane& judged) {
      return std::any_of(judged.lane.items.begin(), judged.lane.items.end(), is_late);
    };
    if (std::any_of(lanes_.begin(), lanes_.end(), runs_late)) {
      report_.note(place_of(name_),
                   fmt::format("by default the robot gives up on a clip after {} s", play_timeout.seconds()));
    }
  }

  std::string name_;
  Encoding encoding_;
  Report& report_;
  const KeyOrigins* origins_ = nullptr;
  Losses* losses_ = nullptr;
  std::array<JudgedLane, all_kinds.size()> lanes_;
};

void check_names(const std::vector<RawClip>& clips, Report& report) {
  std::set<std::string_view> seen;
  for (const RawClip& clip : clips) {
    if (clip.damage) continue;
    if (!clip.name) {
      report.error(place_of(title_of(clip)), "the clip has no \"Name\", which crashes the robot's loader");
    } else if (!seen.insert(*clip.name).second) {
      report.warn(place_of(*clip.name),
                  "an earlier clip has the same name, and the robot replaces it with this one");
    }
  }
}

void check_members(const ClipFile& file, Report& report) {
  std::set<std::string_view> members;
  for (const RawClip& clip : file.clips) members.insert(*clip.name);
  for (const JsonMember& member : file.other_members) members.insert(member.name);
  const std::string_view first = *members.begin();
  const std::string rule =
      fmt::format("the robot loads only a JSON file's alphabetically first member, {}", in_quotes(first));
  for (const JsonMember& member : file.other_members) {
    const std::string place = "member " + in_quotes(member.name);
    member.name == first ? report.error(place, rule + ", and that is not a clip", "remove it")
                         : report.warn(place, "it is skipped, because " + rule);
  }
  for (const RawClip& clip : file.clips) {
    if (*clip.name == first) continue;
    report.warn(place_of(*clip.name), "the clip is skipped, because " + rule,
                "give each clip a file of its own");
  }
}

// Cozmo's JSON is the same as Vector's in form, so this can only be a guess.
bool seems_cozmos(const RawClip& clip) {
  bool has_eyes = false;
  for (const Json& key : clip.keys) {
    const Json* eye = key.find("leftEye");
    if (eye != nullptr && eye->array() != nullptr) {
      if (eye->array()->size() != cozmo_eye_length) return false;
      has_eyes = true;
    }
    if (kind_of_key(key) == Kind::audio && to_compact_text(key).find("_Vic_") != std::string::npos)
      return false;
  }
  return has_eyes;
}

}  // namespace

void check_clips(const ClipFile& file, const robot::SequenceLengths& lengths, Report& report) {
  constexpr const char* convert = "convert the file to vector-bin or vector-json";
  if (file.robot == Robot::cozmo) {
    report.error("", "these clips are Cozmo's, and Vector would misread their sounds and lights", convert);
    return;
  }
  if (!file.is_plain_utf8)
    report.warn("", "the robot expects plain UTF-8 with no byte-order mark, and may not read this", convert);
  if (file.is_flatc_text) report.error("", "the robot does not load the JSON that flatc prints", convert);
  file.encoding == Encoding::json ? check_members(file, report) : check_names(file.clips, report);
  for (const RawClip& clip : file.clips) {
    if (clip.damage) {
      report.items.push_back(*clip.damage);
      continue;
    }
    ClipCheck(clip, file.encoding, report).finish(lengths);
    if (file.encoding == Encoding::json && seems_cozmos(clip)) {
      report.note(place_of(title_of(clip)),
                  "its eyes have only Cozmo's values, so it may be Cozmo's, with sounds "
                  "that Vector lacks");
    }
  }
}

void check_exported_clips(const ClipFile& file, std::span<const KeyOrigins> origins,
                          const robot::SequenceLengths& lengths, Losses& losses, Report& report) {
  for (std::size_t i = 0; i < file.clips.size(); ++i) {
    const RawClip& clip = file.clips[i];
    if (clip.damage) {
      report.items.push_back(*clip.damage);
      continue;
    }
    ClipCheck check(clip, file.encoding, report);
    if (i < origins.size()) check.trace_to(origins[i], losses);
    check.finish(lengths);
  }
}

}  // namespace troupe::vector
