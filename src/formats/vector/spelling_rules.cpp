#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/json_fields.hpp"
#include "base/text.hpp"
#include "formats/vector/clip_file.hpp"
#include "formats/vector/key_rules.hpp"
#include "formats/vector/vocabulary.hpp"

namespace troupe::vector {
namespace {

std::size_t length_of(const Json* list) {
  if (list == nullptr) return 0;
  return list->array() != nullptr ? list->array()->size() : 1;
}

double wrapped(double value, Range range) {
  const double span = range.max - range.min + 1;
  const double offset = std::fmod(std::trunc(value) - range.min, span);
  return range.min + (offset < 0 ? offset + span : offset);
}

class SpellingJudge {
 public:
  SpellingJudge(Kind kind, const Json& key, Encoding encoding)
      : kind_(kind), key_(key), encoding_(encoding) {}

  Findings judge() && {
    const Json* name = exact_member(key_, "Name");
    if (name == nullptr || *name != Json(key_name(kind_)))
      error("its \"Name\" must be exactly \"{}\"", key_name(kind_));
    for (const Field& field : fields_of(kind_)) judge_field(key_, field, required_in_json(kind_, field));
    if (kind_ == Kind::face) judge_face();
    if (kind_ == Kind::audio) judge_audio();
    if (kind_ == Kind::lights) judge_lights();
    if (kind_ == Kind::body) judge_radius();
    if (kind_ == Kind::sprite) judge_sprite();
    return std::move(findings_);
  }

 private:
  template <class... Values>
  void error(fmt::format_string<Values...> clause, Values&&... values) {
    findings_.errors.push_back(fmt::format(clause, std::forward<Values>(values)...));
  }

  template <class... Values>
  void warn(fmt::format_string<Values...> clause, Values&&... values) {
    findings_.warnings.push_back(fmt::format(clause, std::forward<Values>(values)...));
  }

  void judge_field(const Json& table, const Field& field, bool required) {
    const Json* value = exact_member(table, field.name);
    if (value == nullptr) return judge_absence(table, field, required);
    if (field.type == Type::table && value->array() != nullptr) {
      for (const Json& inner : *value->array()) {
        for (const Field& member : *field.members) judge_field(inner, member, false);
      }
    }
    if (value->number() == nullptr || field.type == Type::text) return;
    if (field.is_list()) return error("\"{}\" must be a list", field.name);
    const Range range = range_of(field.type);
    // A writer of binary files settles such a number itself.
    if (encoding_ == Encoding::json && field.type != Type::float32 &&
        range.excludes(std::trunc(*value->number()))) {
      warn("\"{}\" is {}, outside the {} to {} that the robot can store, and wraps round to {}", field.name,
           *value->number(), range.min, range.max, wrapped(*value->number(), range));
    }
  }

  void judge_absence(const Json& table, const Field& field, bool required) {
    const Json* other_case = table.find(field.name);
    const bool miscased = other_case != nullptr && !other_case->is_null();
    if (encoding_ == Encoding::binary && field.shape == Field::Shape::needed_list) {
      error("it has no \"{}\", which crashes the robot's loader", field.name);
    } else if (required) {
      error("it has no \"{}\"{}", field.name, miscased ? " in exactly that letter case" : "");
    } else if (miscased) {
      warn("the robot ignores \"{}\" unless it is in exactly that letter case", field.name);
    }
  }

  void judge_pair(std::string_view x, std::string_view y) {
    const bool has_x = key_.find(x) != nullptr;
    if (has_x != (key_.find(y) != nullptr))
      warn("\"{}\" is ignored without \"{}\"", has_x ? x : y, has_x ? y : x);
  }

  void judge_face() {
    judge_pair("faceCenterX", "faceCenterY");
    judge_pair("faceScaleX", "faceScaleY");
    constexpr std::size_t full = robot::eye::parameter_count;
    for (const std::string_view name : eye_names) {
      const Json* eye = exact_member(key_, name);
      const std::size_t length = length_of(eye);
      if (eye == nullptr || length == cozmo_eye_length || length == full - 1 || length == full) continue;
      warn("\"{}\" has {} values, not {}, so the robot {}", name, length, full,
           length < full ? "makes up the rest" : "ignores the rest");
    }
  }

  void judge_audio() {
    if (const Json* ids = key_.find("audioEventId")) {
      if (encoding_ == Encoding::binary)
        error("\"audioEventId\" is the old form of audio, which only JSON can hold");
      const std::size_t probabilities = length_of(key_.find("probability"));
      if (probabilities != 0 && probabilities != length_of(ids)) {
        warn("its sounds are skipped, because \"audioEventId\" and \"probability\" differ in length");
      }
      return;
    }
    const Json* groups = key_.find("eventGroups");
    if (groups == nullptr || groups->array() == nullptr) return;
    const auto is_uneven = [](const Json& group) {
      const std::size_t ids = length_of(group.find("eventIds"));
      return length_of(group.find("volumes")) != ids || length_of(group.find("probabilities")) != ids;
    };
    if (std::any_of(groups->array()->begin(), groups->array()->end(), is_uneven)) {
      warn(
          "a group is skipped, because its \"eventIds\", \"volumes\" and \"probabilities\" differ in length");
    }
  }

  void judge_lights() {
    for (const std::string_view name : light_names) {
      const Json* colour = exact_member(key_, name);
      if (colour == nullptr) continue;
      if (colour->string() == nullptr) {
        if (length_of(colour) > 4)
          error("\"{}\" has {} numbers, but a colour has 3 or 4", name, length_of(colour));
      } else if (encoding_ == Encoding::binary) {
        error("\"{}\" is a colour's name, which only JSON can hold", name);
      } else if (!colour_named(*colour->string())) {
        warn("the colour {} is not one that Troupe knows, and is shown as white",
             in_quotes(*colour->string()));
      }
    }
  }

  void judge_radius() {
    const Json* radius = exact_member(key_, "radius_mm");
    if (radius == nullptr || radius->string() == nullptr) return;
    const auto number = leading_integer(*radius->string());
    if (!number) return judge_word("radius_mm", radius_words);
    if (encoding_ == Encoding::json)
      return error("\"radius_mm\" is {}, but in JSON a number must have no quotes", describe(*radius));
    warn("the radius {} is read as {}", in_quotes(*radius->string()), *number);
  }

  void judge_sprite() {
    judge_word("layer", layer_names);
    judge_word("renderMethod", render_methods);
    judge_word("spriteSeqEndType", sprite_endings);
  }

  void judge_word(std::string_view name, Words words) {
    const Json* word = exact_member(key_, name);
    if (word == nullptr || word->string() == nullptr || is_one_of(*word->string(), words)) return;
    error("\"{}\" is {}, but must be exactly one of {}", name, in_quotes(*word->string()),
          fmt::join(words, ", "));
  }

  Kind kind_;
  const Json& key_;
  Encoding encoding_;
  Findings findings_;
};

}  // namespace

Findings judge_spelling(Kind kind, const Json& key, Encoding encoding) {
  return SpellingJudge(kind, key, encoding).judge();
}

}  // namespace troupe::vector
