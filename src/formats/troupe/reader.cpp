#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <utility>

#include "base/json_fields.hpp"
#include "base/text.hpp"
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

std::string name_in(const Json& json) {
  const Json* name = json.find("name");
  return name != nullptr && name->string() != nullptr ? *name->string() : std::string();
}

std::optional<std::string_view> likely_word(std::string_view name, std::span<const std::string_view> known) {
  for (const std::string_view word : known) {
    const std::size_t unit = word.rfind('_');
    const bool lacks_only_unit =
        unit != std::string_view::npos && equal_ignoring_case(name, word.substr(0, unit));
    if (lacks_only_unit) return word;
  }
  return closest(name, known);
}

template <class Variant, std::size_t... index>
Variant make_alternative(std::size_t wanted, std::index_sequence<index...> /*all*/) {
  Variant variant;
  ((index == wanted ? void(variant.template emplace<index>()) : void()), ...);
  return variant;
}

class Reader {
 public:
  static constexpr bool reads = true;

  Reader(const Json& json, std::string_view what, Context& context)
      : json_(json), fields_(json, what, context.fault), context_(context) {}

  template <class Record>
  static Record read(const Json& json, std::string_view what, Context& context) {
    Record record;
    Reader reader(json, what, context);
    members(reader, record);
    record.extras = reader.finish();
    return record;
  }

  template <class Value>
  void required(std::string_view name, Value& value) {
    known_.push_back(name);
    decode(name, value);
  }

  template <class Value>
  void optional(std::string_view name, Value& value, const Value& fallback = {}) {
    value = fallback;
    if (take(name) != nullptr) decode(name, value);
  }

  template <class Value>
  void optional(std::string_view name, std::optional<Value>& value) {
    if (take(name) != nullptr) decode(name, value.emplace());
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

  const Json* take(std::string_view name) {
    known_.push_back(name);
    return fields_.take(name);
  }

  std::span<const Json> elements(std::string_view name) {
    known_.push_back(name);
    return fields_.list(name);
  }

  /// The members that the format does not know.
  Extras finish() {
    Extras extras = fields_.rest();
    for (const JsonMember& extra : extras) inspect(extra);
    return extras;
  }

 private:
  void decode(std::string_view name, bool& value) { value = fields_.boolean(name); }
  void decode(std::string_view name, double& value) { value = fields_.number(name); }
  void decode(std::string_view name, std::string& value) { value = fields_.string(name); }

  void decode(std::string_view name, Time& time) {
    const Json* member = fields_.take(name);
    const bool endless = member != nullptr && member->string() != nullptr &&
                         equal_ignoring_case(*member->string(), endless_word);
    time = endless ? Time::endless() : fields_.time_ms(name);
  }

  void decode(std::string_view name, Easing& easing) {
    const Json& member = *fields_.take(name);
    const Json::Array* handles = member.array();
    const auto is_number = [](const Json& json) { return json.number() != nullptr; };
    if (handles != nullptr && handles->size() == 4 &&
        std::all_of(handles->begin(), handles->end(), is_number)) {
      easing.shape = Easing::Shape::bezier;
      std::transform(handles->begin(), handles->end(), easing.handles.begin(),
                     [](const Json& handle) { return *handle.number(); });
    } else if (const auto named =
                   member.string() != nullptr ? easing_named(*member.string()) : std::nullopt) {
      easing = *named;
    } else {
      fields_.fail_type(
          name, member,
          R"(a name such as "linear", "step" or "cubic-in-out", or a list of four Bézier numbers)");
    }
  }

  template <class Value>
  void decode(std::string_view name, Value& value) {
    if constexpr (std::is_enum_v<Value>) {
      value = static_cast<Value>(fields_.choice(name, words_of<Value>));
    } else {
      // JSON's numbers are doubles, which skip integers beyond this.
      constexpr std::int64_t exact = std::int64_t{1} << 53;
      using Limits = std::numeric_limits<Value>;
      value = static_cast<Value>(fields_.integer(name, std::max<std::int64_t>(Limits::min(), -exact),
                                                 std::min<std::int64_t>(Limits::max(), exact)));
    }
  }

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

  void refuse_both(std::string_view one, std::string_view other) {
    if (json_.find(one) == nullptr || json_.find(other) == nullptr) return;
    fields_.fail(*json_.find(other), fmt::format(R"("{}" and "{}" are both given)", one, other),
                 "keep one of them");
  }

  void inspect(const JsonMember& extra) {
    const std::optional<std::string_view> word = likely_word(extra.name, known_);
    if (!word) return;
    if (equal_ignoring_case(*word, extra.name)) {
      refuse_both(*word, extra.name);
    } else if (json_.find(*word) == nullptr) {
      context_.report.warn(
          place_at(extra.value, context_.place),
          fmt::format("the member {} is unknown, so it has no effect", in_quotes(extra.name)),
          fmt::format(R"(did you mean "{}"?)", *word));
    }
  }

  const Json& json_;
  JsonFields fields_;
  Context& context_;
  std::vector<std::string_view> known_;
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

std::string place_at(const Json& source, std::string_view place) {
  return fmt::format("line {}{}{}", source.line(), place.empty() ? "" : ", ", place);
}

Result<Draft> read_document(const Json& document, Report& report) {
  std::size_t spread_values = 0;
  Context context{.report = report, .spread_values = spread_values};
  Reader reader(document, "the score", context);
  reader.take(version_member);
  const std::span<const Json> effects = reader.elements("effects");
  const std::span<const Json> timelines = reader.elements("timelines");
  Draft draft;
  draft.score.extras = reader.finish();
  if (context.fault) return failure(std::move(*context.fault));

  read_each(effects, draft.score.effects, draft.effect_sources, draft.unreadable, context);
  read_each(timelines, draft.score.timelines, draft.timeline_sources, draft.unreadable, context);
  return draft;
}

}  // namespace troupe::troupe_file
