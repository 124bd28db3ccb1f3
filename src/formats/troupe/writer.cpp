#include "base/base64.hpp"
#include "base/bytes.hpp"
#include "formats/troupe/document.hpp"
#include "formats/troupe/members.hpp"
#include "score/place.hpp"

namespace troupe::troupe_file {
namespace {

class Writer : public RecordWriter {
 public:
  Writer(const std::string& place, Report& report) : place_(place), report_(report) {}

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
    put_list(name, write_all(records));
  }

  void points(std::string_view name, const std::vector<haptics::Contour::Point>& points) {
    Json::Array pairs;
    pairs.reserve(points.size());
    for (const auto& point : points) pairs.emplace_back(Json::Array{encode(point.time), point.value});
    put_list(name, std::move(pairs));
  }

  void samples(std::string_view name, const std::vector<std::int16_t>& samples) {
    std::string bytes;
    for (const std::int16_t sample : samples) append_little_endian(bytes, sample, 2);
    optional(name, to_base64(bytes));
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

 private:
  template <class Record>
  Json::Array write_all(const std::vector<Record>& records) {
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
    return writer.finish(record.extras, place, report_);
  }

  const std::string& place_;
  Report& report_;
};

}  // namespace

Json write_document(const Score& score, Report& report) {
  const std::string nowhere;
  Writer writer(nowhere, report);
  writer.required(version_member, present_version);
  writer.list("effects", "an effect", score.effects);
  writer.list("timelines", "a timeline", score.timelines);
  return writer.finish(score.extras, nowhere, report);
}

}  // namespace troupe::troupe_file
