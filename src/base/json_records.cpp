#include "base/json_records.hpp"

#include <fmt/format.h>

#include "base/text.hpp"

namespace troupe {
namespace {

constexpr std::string_view endless_word = "endless";

std::optional<std::string_view> likely_word(std::string_view name, std::span<const std::string_view> known) {
  for (const std::string_view word : known) {
    const std::size_t unit = word.rfind('_');
    const bool lacks_only_unit =
        unit != std::string_view::npos && equal_ignoring_case(name, word.substr(0, unit));
    if (lacks_only_unit) return word;
  }
  // What other programs call the same thing.
  constexpr std::array<std::pair<std::string_view, std::string_view>, 6> synonyms{{{"weight", "max"},
                                                                                   {"value", "max"},
                                                                                   {"amount", "max"},
                                                                                   {"strength", "magnitude"},
                                                                                   {"weight", "magnitude"},
                                                                                   {"avatar", "model"}}};
  for (const auto& [theirs, ours] : synonyms) {
    if (equal_ignoring_case(name, theirs) && std::find(known.begin(), known.end(), ours) != known.end())
      return ours;
  }
  return closest(name, known);
}

}  // namespace

Result<int> format_version(const Json& document, std::string_view member, int present,
                           std::string_view what) {
  const std::string remedy = fmt::format("begin the file with {{\"{}\": {},", member, present);
  const Json* given = document.find(member);
  if (given == nullptr) {
    return failure("line 1", fmt::format("{} does not give its format's version", what), remedy);
  }
  const std::string place = place_at(*given, {});
  const double* version = given->number();
  if (version == nullptr || *version < 1 || *version != std::floor(*version)) {
    return failure(
        place, fmt::format("the version is {}, but must be a whole number from 1", describe(*given)), remedy);
  }
  if (*version > present) {
    return failure(place,
                   fmt::format("{} is in version {} of the format, and this Troupe reads up to version {}",
                               what, *version, present),
                   "open it with a newer Troupe");
  }
  return static_cast<int>(*version);
}

std::string place_at(const Json& source, std::string_view place) {
  return fmt::format("line {}{}{}", source.line(), place.empty() ? "" : ", ", place);
}

std::string name_in(const Json& record) {
  const Json* name = record.find("name");
  return name != nullptr && name->string() != nullptr ? *name->string() : std::string();
}

const Json* RecordReader::take(std::string_view name) {
  known_.push_back(name);
  return fields_.take(name);
}

std::span<const Json> RecordReader::elements(std::string_view name) {
  known_.push_back(name);
  return fields_.list(name);
}

Json::Object RecordReader::finish(std::string_view place, Report& report) {
  Json::Object extras = fields_.rest();
  for (const JsonMember& extra : extras) {
    const std::optional<std::string_view> word = likely_word(extra.name, known_);
    if (!word) continue;
    if (equal_ignoring_case(*word, extra.name)) {
      refuse_both(*word, extra.name);
    } else if (json_.find(*word) == nullptr) {
      report.warn(place_at(extra.value, place),
                  fmt::format("the member {} is unknown, so it has no effect", in_quotes(extra.name)),
                  fmt::format(R"(did you mean "{}"?)", *word));
    }
  }
  return extras;
}

void RecordReader::decode(std::string_view name, Time& time) {
  const Json* member = fields_.take(name);
  const bool endless = member != nullptr && member->string() != nullptr &&
                       equal_ignoring_case(*member->string(), endless_word);
  time = endless ? Time::endless() : fields_.time_ms(name);
}

void RecordReader::decode(std::string_view name, Easing& easing) {
  const Json& member = *fields_.take(name);
  const Json::Array* handles = member.array();
  const auto is_number = [](const Json& json) { return json.number() != nullptr; };
  if (handles != nullptr && handles->size() == 4 &&
      std::all_of(handles->begin(), handles->end(), is_number)) {
    easing = {.shape = Easing::Shape::bezier};
    std::transform(handles->begin(), handles->end(), easing.handles.begin(),
                   [](const Json& handle) { return *handle.number(); });
  } else if (const auto named = member.string() != nullptr ? easing_named(*member.string()) : std::nullopt) {
    easing = *named;
  } else {
    fields_.fail_type(
        name, member,
        R"(a name such as "linear", "step" or "cubic-in-out", or a list of four Bézier numbers)");
  }
}

// One name needs no brackets.
void RecordReader::decode(std::string_view name, std::vector<std::string>& names) {
  const Json* member = fields_.require(name);
  if (member == nullptr) return;
  names.clear();
  for (const Json& element : member->array() != nullptr ? fields_.list(name) : std::span(member, 1)) {
    if (element.string() == nullptr) return fields_.fail_type(name, element, "text");
    names.push_back(*element.string());
  }
}

void RecordReader::refuse_both(std::string_view one, std::string_view other) {
  if (json_.find(one) == nullptr || json_.find(other) == nullptr) return;
  fields_.fail(*json_.find(other), fmt::format(R"("{}" and "{}" are both given)", one, other),
               "keep one of them");
}

Json RecordWriter::encode(Time time) {
  return time == Time::endless() ? Json(endless_word) : Json(time.ms());
}

Json RecordWriter::encode(const Easing& easing) {
  if (easing.shape != Easing::Shape::bezier) return name_of(easing);
  return Json::Array(easing.handles.begin(), easing.handles.end());
}

void RecordWriter::put_list(std::string_view name, Json::Array records) {
  known_.push_back(name);
  first_list_ = std::min(first_list_, object_.size());
  if (!records.empty()) put(name, std::move(records));
}

Json RecordWriter::finish(const Json::Object& extras, const std::string& place, Report& report) {
  Json::Object kept;
  for (const JsonMember& extra : extras) {
    const auto is_extra = [&](std::string_view name) { return equal_ignoring_case(name, extra.name); };
    if (std::none_of(known_.begin(), known_.end(), is_extra)) {
      kept.push_back(extra);
    } else {
      report.warn(place, fmt::format("the extra member {} was left out, because the format uses that name",
                                     in_quotes(extra.name)));
    }
  }
  const auto at = static_cast<std::ptrdiff_t>(std::min(first_list_, object_.size()));
  object_.insert(object_.begin() + at, std::make_move_iterator(kept.begin()),
                 std::make_move_iterator(kept.end()));
  return std::move(object_);
}

}  // namespace troupe
