#pragma once

#include "formats/troupe/members.hpp"
#include "studio/form.hpp"

// Forms for the records of a .troupe file.

namespace troupe::studio {

/// These lie on the timeline, and are edited there.
template <class Record>
inline constexpr bool is_listed_in_forms =
    std::is_same_v<Record, haptics::Interpolated::Frame> || std::is_same_v<Record, haptics::Contour::Tap> ||
    std::is_same_v<Record, SoundChoice> || std::is_same_v<Record, SoundSetting> ||
    std::is_same_v<Record, SoundParameter>;

/// What the two `Io`s share.
template <class Io>
struct ScoreForm {
  template <class Record>
  void visit(Record& record) {
    Io& io = static_cast<Io&>(*this);
    if constexpr (std::is_same_v<std::remove_const_t<Record>, haptics::Contour::Point>) {
      io.required("time_ms", record.time);
      io.required("value", record.value);
    } else if constexpr (std::is_same_v<std::remove_const_t<Record>, std::vector<SoundChoice>>) {
      io.list("sounds", {}, record);
    } else {
      troupe_file::members(io, record);
    }
  }

  // A record's type never changes, and samples come from a file.
  template <class Variant>
  void alternative(std::string_view /*name*/, const Variant& /*variant*/) {}
  void samples(std::string_view /*name*/, const std::vector<std::int16_t>& /*samples*/) {}
  void spread_values(std::string_view /*list*/, const Curve& /*curve*/) {}

  std::span<const std::string> channels;  ///< Of the curve, for a key.
};

struct ScoreFormWriter : FormWriter<ScoreFormWriter>, ScoreForm<ScoreFormWriter> {
  template <class Record>
  void list(std::string_view name, std::string_view what, const std::vector<Record>& records) {
    if constexpr (is_listed_in_forms<Record>) FormWriter::list(name, what, records);
  }

  void points(std::string_view name, const std::vector<haptics::Contour::Point>& points) {
    FormWriter::list(name, {}, points);
  }
  void sound_groups(std::string_view name, const std::vector<std::vector<SoundChoice>>& groups) {
    FormWriter::list(name, {}, groups);
  }

  void one_or_many(std::string_view one, std::string_view many, const std::vector<std::string>& names) {
    names.size() == 1 ? required(one, names[0]) : required(many, names);
  }

  void one_or_many(std::string_view one, std::string_view many, const std::vector<double>& values) {
    if (values.size() == 1) return required(one, values[0]);
    Json::Array each;
    for (std::size_t i = 0; i < std::min(values.size(), channels.size()); ++i) {
      Json::Object field = field_of(channels[i], values[i]);
      field.push_back({"label", channels[i]});
      each.emplace_back(std::move(field));
    }
    group(many, std::move(each));
  }

  void name_or_id(std::string_view name, std::string_view id, const SoundId& sound) {
    required(name, sound.name);
    if (sound.name.empty()) required(id, sound.id);
  }
};

struct ScoreFormSetter : FormSetter<ScoreFormSetter>, ScoreForm<ScoreFormSetter> {
  template <class Record>
  void list(std::string_view name, std::string_view what, std::vector<Record>& records) {
    if constexpr (is_listed_in_forms<Record>) FormSetter::list(name, what, records);
  }

  void points(std::string_view name, std::vector<haptics::Contour::Point>& points) {
    FormSetter::list(name, {}, points);
  }

  void sound_groups(std::string_view name, std::vector<std::vector<SoundChoice>>& groups) {
    entries(
        name, groups, [](const FormChange& inner, auto& group) { apply(inner, group); },
        std::vector<SoundChoice>(1));
  }

  void one_or_many(std::string_view one, std::string_view many, std::vector<std::string>& names) {
    if (change.leads_to(one) || change.leads_to(many)) change.read(many, names);
  }

  /// Nothing typed keeps the previous key's value.
  void one_or_many(std::string_view one, std::string_view many, std::vector<double>& values) {
    for (std::size_t i = 0; i < std::min(values.size(), channels.size()); ++i) {
      if (!(values.size() == 1 && change.leads_to(one)) &&
          !(change.leads_to(many) && change.inner().leads_to(channels[i])))
        continue;
      values[i] = std::numeric_limits<double>::quiet_NaN();
      if (*change.value != Json("")) change.read(one, values[i]);
    }
  }

  void name_or_id(std::string_view name, std::string_view id, SoundId& sound) {
    required(id, sound.id);
    if (!change.leads_to(name)) return;
    change.read(name, sound.name);
    sound = SoundId::named(std::string(sound.name));
  }
};

/// The channels of a curve track, or none.
inline std::span<const std::string> channels_on(const Track& track) {
  const auto* curve = std::get_if<Curve>(&track.content);
  return curve != nullptr ? std::span<const std::string>(curve->channels) : std::span<const std::string>();
}

}  // namespace troupe::studio
