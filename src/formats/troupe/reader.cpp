#include <fmt/format.h>

#include <limits>
#include <utility>

#include "base/base64.hpp"
#include "base/bytes.hpp"
#include "formats/troupe/document.hpp"
#include "formats/troupe/members.hpp"
#include "score/place.hpp"
#include "troupe/base/limits.hpp"

namespace troupe::troupe_file {
namespace {

// Channels times keys, so that a small file cannot ask for a huge allocation.
constexpr std::size_t most_spread_values = limits::file_bytes / sizeof(double);

// Shared by the readers of one effect or timeline and of all that is inside it.
struct Context {
  Report& report;
  std::size_t& spread_values;  // In the whole score.
  std::string name;
  std::string place;
  std::optional<Diagnostic> fault;
};

template <class Variant, std::size_t... index>
Variant make_alternative(std::size_t wanted, std::index_sequence<index...> /*all*/) {
  Variant variant;
  ((index == wanted ? void(variant.template emplace<index>()) : void()), ...);
  return variant;
}

class Reader : public RecordReader {
 public:
  Reader(const Json& json, std::string_view what, Context& context)
      : RecordReader(json, what, context.fault), context_(context) {}

  template <class Record>
  static Record read(const Json& json, std::string_view what, Context& context) {
    Record record;
    Reader reader(json, what, context);
    members(reader, record);
    record.extras = reader.finish(context.place, context.report);
    return record;
  }

  // Either spelling takes either form, since nothing is ambiguous.
  template <class Value>
  void one_or_many(std::string_view one, std::string_view many, std::vector<Value>& values) {
    take(one);
    take(many);
    refuse_both(one, many);
    const std::string_view name = json_.find(many) != nullptr ? many : one;
    const Json* member = json_.find(name);
    if (member == nullptr) {
      fields_.require(name);
    } else if (const Json::Array* list = member->array()) {
      values.reserve(list->size());
      for (const Json& element : *list) decode_element(name, element, values.emplace_back());
    } else {
      decode_element(name, *member, values.emplace_back());
    }
  }

  /// A key's lone "value" is for every channel of `curve`, whose keys have just been read from `list`.
  void spread_values(std::string_view list, Curve& curve) {
    const std::span<const Json> sources = fields_.list(list);
    for (std::size_t i = 0; i < curve.items.size() && !context_.fault; ++i) {
      const Json* lone = sources[i].find("value");
      if (lone == nullptr || lone->array() != nullptr || curve.channels.size() < 2) continue;
      context_.spread_values += curve.channels.size();
      if (context_.spread_values > most_spread_values) {
        return fields_.fail(*lone,
                            fmt::format("single values stand for more than the limit of {} in one score",
                                        most_spread_values));
      }
      std::vector<double>& values = curve.items[i].values;
      values.resize(curve.channels.size(), double{values.front()});
    }
  }

  void name_or_id(std::string_view name, std::string_view id, SoundId& sound) {
    const bool has_name = take(name) != nullptr;
    const bool has_id = take(id) != nullptr;
    if (has_name || !has_id) sound = SoundId::named(fields_.string(name));
    if (has_id) decode(id, sound.id);
  }

  template <class Variant>
  void alternative(std::string_view name, Variant& variant) {
    known_.push_back(name);
    constexpr std::size_t count = std::variant_size_v<Variant>;
    static_assert(words_of<Variant>.size() == count);
    variant =
        make_alternative<Variant>(fields_.choice(name, words_of<Variant>), std::make_index_sequence<count>());
  }

  template <class Record>
  void list(std::string_view name, std::string_view what, std::vector<Record>& records) {
    read_all(elements(name), what, records);
  }

  void points(std::string_view name, std::vector<haptics::Contour::Point>& points) {
    for (const Json& point : elements(name)) {
      const Json::Array* pair = point.array();
      const bool is_pair = pair != nullptr && pair->size() == 2 && pair->front().number() != nullptr &&
                           pair->back().number() != nullptr;
      const auto time = is_pair ? Time::from_ms(*pair->front().number()) : std::nullopt;
      if (!time)
        return fields_.fail(point, fmt::format("a point of \"{}\" must be [milliseconds, value]", name));
      points.push_back({*time, *pair->back().number()});
    }
  }

  void samples(std::string_view name, std::vector<std::int16_t>& samples) {
    const Json* member = take(name);
    if (member == nullptr) return;
    const std::optional<std::string> bytes = from_base64(fields_.string(name));
    if (!bytes || bytes->size() % 2 != 0) return fields_.fail_type(name, *member, "16-bit samples in base64");
    for (ByteReader in(*bytes); !in.empty();) samples.push_back(static_cast<std::int16_t>(in.little(2)));
  }

  void sound_groups(std::string_view name, std::vector<std::vector<SoundChoice>>& groups) {
    for (const Json& group : elements(name)) {
      const Json::Array* choices = group.array();
      if (choices == nullptr) {
        fields_.fail(group, fmt::format("a group is {}, but must be a list of sounds", describe(group)),
                     "put its sounds in square brackets");
        return;
      }
      read_all(*choices, "a sound", groups.emplace_back());
    }
    refuse_both("sound", name);
    refuse_both("sound_id", name);
    if (take("sound") != nullptr || take("sound_id") != nullptr) {
      members(*this, groups.emplace_back().emplace_back());
    }
  }

 private:
  void decode_element(std::string_view name, const Json& element, double& value) {
    value = element.number() != nullptr ? *element.number() : std::numeric_limits<double>::quiet_NaN();
    if (element.number() == nullptr && !element.is_null())
      fields_.fail_type(name, element, "a number or null");
  }

  void decode_element(std::string_view name, const Json& element, std::string& value) {
    if (element.string() == nullptr) {
      fields_.fail_type(name, element, "text");
    } else {
      value = *element.string();
    }
  }

  template <class Record>
  void read_all(std::span<const Json> sources, std::string_view what, std::vector<Record>& records) {
    records.reserve(sources.size());
    for (const Json& source : sources) {
      if (context_.fault) return;
      if constexpr (std::is_same_v<Record, Track>) context_.place = place_of(context_.name, name_in(source));
      records.push_back(read<Record>(source, what, context_));
    }
    if (std::is_same_v<Record, Track> && !context_.fault) context_.place = place_of(context_.name);
  }

  Context& context_;
};

// Each effect or timeline stands or falls alone.
template <class Record>
void read_each(std::span<const Json> sources, std::vector<Record>& records, std::vector<const Json*>& kept,
               std::vector<std::string>& unreadable, const Context& score) {
  constexpr bool is_effect = std::is_same_v<Record, Effect>;
  for (const Json& source : sources) {
    Context context{.report = score.report, .spread_values = score.spread_values, .name = name_in(source)};
    context.place = is_effect ? place_of_effect(context.name) : place_of(context.name);
    auto record = Reader::read<Record>(source, is_effect ? "an effect" : "a timeline", context);
    if (context.fault) {
      context.fault->place += ", " + context.place;
      score.report.items.push_back(std::move(*context.fault));
      unreadable.push_back(std::move(context.name));
    } else {
      records.push_back(std::move(record));
      kept.push_back(&source);
    }
  }
}

}  // namespace

Result<Track> read_track(const Json& json, Report& report) {
  std::size_t spread_values = 0;
  Context context{.report = report, .spread_values = spread_values};
  auto track = Reader::read<Track>(json, "a track", context);
  if (context.fault) return failure({}, context.fault->cause, context.fault->remedy);
  return track;
}

Result<Draft> read_document(const Json& document, Report& report) {
  std::size_t spread_values = 0;
  Context context{.report = report, .spread_values = spread_values};
  Reader reader(document, "the score", context);
  reader.take(version_member);
  const std::span<const Json> effects = reader.elements("effects");
  const std::span<const Json> timelines = reader.elements("timelines");
  Draft draft;
  draft.score.extras = reader.finish(context.place, context.report);
  if (context.fault) return failure(std::move(*context.fault));

  read_each(effects, draft.score.effects, draft.effect_sources, draft.unreadable, context);
  read_each(timelines, draft.score.timelines, draft.timeline_sources, draft.unreadable, context);
  return draft;
}

}  // namespace troupe::troupe_file
