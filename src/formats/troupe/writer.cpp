#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "formats/troupe/document.hpp"
#include "formats/troupe/members.hpp"
#include "score/place.hpp"

namespace troupe::troupe_file {
namespace {

Json encode(Time time) {
  return time == Time::endless() ? Json(endless_word) : Json(time.ms());
}

Json encode(const Easing& easing) {
  if (easing.shape != Easing::Shape::bezier) return name_of(easing);
  return Json::Array(easing.handles.begin(), easing.handles.end());
}

template <class Value>
Json encode(const Value& value) {
  if constexpr (std::is_enum_v<Value>) {
    return words_of<Value>[static_cast<std::size_t>(value)];
  } else {
    return value;
  }
}

template <class Value>
bool is_default(const Value& value, const Value& fallback) {
  return value == fallback;
}

// Zero has two signs, and a binary clip keeps them apart.
bool is_default(double value, double fallback) {
  return value == fallback && std::signbit(value) == std::signbit(fallback);
}

class Writer {
 public:
  static constexpr bool reads = false;

  Writer(const std::string& place, Report& report) : place_(place), report_(report) {}

  template <class Value>
  void required(std::string_view name, const Value& value) {
    known_.push_back(name);
    put(name, encode(value));
  }

  template <class Value>
  void optional(std::string_view name, const Value& value, const Value& fallback = {}) {
    known_.push_back(name);
    if (!is_default(value, fallback)) put(name, encode(value));
  }

  template <class Value>
  void optional(std::string_view name, const std::optional<Value>& value) {
    known_.push_back(name);
    if (value) put(name, encode(*value));
  }

  template <class Value>
  void one_or_many(std::string_view one, std::string_view many, const std::vector<Value>& values) {
    known_.insert(known_.end(), {one, many});
    if (values.size() == 1) {
      put(one, values.front());
    } else {
      put(many, Json::Array(values.begin(), values.end()));
    }
  }

  void name_or_id(std::string_view name, std::string_view id, const SoundId& sound) {
    known_.insert(known_.end(), {name, id});
    if (!sound.name.empty()) put(name, sound.name);
    if (sound.name.empty() || sound != SoundId::named(sound.name)) put(id, sound.id);
  }

  template <class Variant>
  void alternative(std::string_view name, const Variant& variant) {
    required(name, words_of<Variant>[variant.index()]);
  }

  template <class Record>
  void list(std::string_view name, std::string_view /*what*/, const std::vector<Record>& records) {
    known_.push_back(name);
    first_list_ = std::min(first_list_, object_.size());
    if (!records.empty()) put(name, write_all(records));
  }

  void sound_groups(std::string_view name, const std::vector<std::vector<SoundChoice>>& groups) {
    known_.push_back(name);
    if (groups.size() == 1 && groups[0].size() == 1 && groups[0][0].extras.empty()) {
      members(*this, groups[0][0]);
      return;
    }
    known_.insert(known_.end(), {"sound", "sound_id"});
    Json::Array written;
    for (const auto& group : groups) written.push_back(write_all(group));
    if (!written.empty()) put(name, std::move(written));
  }

  /// Extras go above the lists, where a reader of a long file will see them.
  Json finish(const Extras& extras) {
    Extras kept;
    for (const JsonMember& extra : extras) {
      const auto is_extra = [&](std::string_view name) { return equal_ignoring_case(name, extra.name); };
      if (std::none_of(known_.begin(), known_.end(), is_extra)) {
        kept.push_back(extra);
      } else {
        report_.warn(place_,
                     fmt::format("the extra member {} was left out, because the format uses that name",
                                 in_quotes(extra.name)));
      }
    }
    const auto at = static_cast<std::ptrdiff_t>(std::min(first_list_, object_.size()));
    object_.insert(object_.begin() + at, std::make_move_iterator(kept.begin()),
                   std::make_move_iterator(kept.end()));
    return std::move(object_);
  }

 private:
  void put(std::string_view name, Json value) { object_.push_back({std::string(name), std::move(value)}); }

  template <class Record>
  Json write_all(const std::vector<Record>& records) {
    Json::Array written;
    written.reserve(records.size());
    for (const Record& record : records) {
      if constexpr (std::is_same_v<Record, Timeline>) {
        written.push_back(write(record, place_of(record.name)));
      } else {
        written.push_back(write(record, place_));
      }
    }
    return written;
  }

  template <class Record>
  Json write(const Record& record, const std::string& place) {
    Writer writer(place, report_);
    members(writer, record);
    return writer.finish(record.extras);
  }

  const std::string& place_;
  Report& report_;
  Json::Object object_;
  std::vector<std::string_view> known_;
  std::size_t first_list_ = SIZE_MAX;
};

}  // namespace

Json write_document(const Score& score, Report& report) {
  const std::string nowhere;
  Writer writer(nowhere, report);
  writer.required(version_member, present_version);
  writer.list("effects", "an effect", score.effects);
  writer.list("timelines", "a timeline", score.timelines);
  return writer.finish(score.extras);
}

}  // namespace troupe::troupe_file
