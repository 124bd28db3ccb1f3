#include "formats/vector/binary_encoder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <vector>

#include "base/text.hpp"
#include "formats/vector/flat_file.hpp"
#include "formats/vector/keys.hpp"
#include "formats/vector/vocabulary.hpp"

namespace troupe::vector {
namespace {

using Builder = flatbuffers::FlatBufferBuilder;
using Offset = flatbuffers::Offset<void>;

// The members that every plain key has, and that say nothing.
bool is_filler(const JsonMember& member) {
  if (is_one_of(member.name, side_light_names)) return member.value == Json(Json::Array{0, 0, 0, 0});
  return member.name == "Name" || (member.name == "durationTime_ms" && member.value == Json(0));
}

std::string significant_digits(std::string decimal) {
  decimal.resize(std::min(decimal.find('e'), decimal.size()));
  std::erase(decimal, '.');
  decimal.erase(0, decimal.find_first_not_of("-0"));
  decimal.erase(decimal.find_last_not_of('0') + 1);
  return decimal;
}

// flatc narrows the decimal text and not the double. Some stock values are doubles that lie exactly between
// two floats, while their text lies to one side.
double narrowed(double number) {
  const double smaller = static_cast<float>(std::nextafter(number, 0.0));
  const double larger = static_cast<float>(std::nextafter(number, 2 * number));
  if (smaller == larger || (smaller + larger) / 2 != number) return static_cast<float>(number);
  const std::string written = significant_digits(fmt::format("{}", number));
  const std::string exact = significant_digits(fmt::format("{:.150e}", number));
  if (written == exact) return static_cast<float>(number);
  return written < exact ? smaller : larger;
}

// Writes one key, and gathers what it loses.
class KeyWriter {
 public:
  KeyWriter(Builder& builder, bool pads_eyes) : builder_(builder), pads_eyes_(pads_eyes) {}

  Offset table(const Json& json, Fields fields) {
    for (const JsonMember& member : *json.object()) {
      if (find_field(fields, member.name) != nullptr || is_filler(member)) continue;
      losses.insert(
          fmt::format("{} is dropped, because a binary clip has no place for it", in_quotes(member.name)));
    }
    // A table's lists and texts have to be written before it is begun.
    std::vector<Offset> parts;
    for (const Field& field : fields) parts.push_back(part(field, json.find(field.name)));
    const flatbuffers::uoffset_t start = builder_.StartTable();
    for (std::size_t slot = 0; slot < fields.size(); ++slot) {
      const Field& field = fields[slot];
      if (field.is_list() || field.type == Type::text) {
        builder_.AddOffset(FlatFile::offset_of(slot), parts[slot]);
      } else {
        add_number(slot, field, json.find(field.name));
      }
    }
    return {builder_.EndTable(start)};
  }

  std::set<std::string> losses;

 private:
  Offset part(const Field& field, const Json* value) {
    if (field.type == Type::text) return builder_.CreateString(text_of(value)).Union();
    const bool present = value != nullptr && value->array() != nullptr;
    if (field.shape == Field::Shape::single || (!present && field.shape == Field::Shape::list)) return {};
    Json::Array entries = present ? *value->array() : Json::Array();
    if (pads_eyes_ && is_one_of(field.name, eye_names)) entries = padded_eye(std::move(entries));
    if (field.type == Type::table) return tables(entries, *field.members);
    return with_stored_type(field.type, [&](auto zero) {
      std::vector<decltype(zero)> numbers;
      for (const Json& entry : entries)
        numbers.push_back(static_cast<decltype(zero)>(storable(field, &entry)));
      return builder_.CreateVector(numbers).Union();
    });
  }

  Offset tables(const Json::Array& entries, Fields fields) {
    std::vector<Offset> offsets;
    for (const Json& entry : entries) offsets.push_back(table(entry, fields));
    return builder_.CreateVector(offsets).Union();
  }

  void add_number(std::size_t slot, const Field& field, const Json* value) {
    const double number = storable(field, value);
    // Negative zero equals the default, but is another value.
    if (number == field.fallback && !(field.type == Type::float32 && std::signbit(number))) return;
    with_stored_type(field.type, [&](auto zero) {
      builder_.AddElement(FlatFile::offset_of(slot), static_cast<decltype(zero)>(number));
    });
  }

  double storable(const Field& field, const Json* value) {
    if (value != nullptr && value->boolean() != nullptr) return *value->boolean() ? 1 : 0;
    if (value == nullptr || value->number() == nullptr) return field.fallback;
    const double number = *value->number();
    if (field.type == Type::boolean) return number != 0 ? 1 : 0;
    if (std::isnan(number)) return field.type == Type::float32 ? number : field.fallback;
    const Range range = range_of(field.type);
    const double near = field.type == Type::float32 ? number : std::round(number);
    if (range.excludes(near)) {
      losses.insert(fmt::format("\"{}\" is clamped from {} to the {} to {} that a binary clip can hold",
                                field.name, number, range.min, range.max));
    } else if (near != number && std::string_view(field.name).ends_with("_ms")) {
      losses.insert("times are rounded to whole milliseconds");
    } else if (near != number) {
      losses.insert(fmt::format("\"{}\" is rounded from {} to {}", field.name, number, near));
    } else if (field.type == Type::float32 && widen(static_cast<float>(number)) != number) {
      losses.insert("a key's numbers are narrowed to 32 bits");
    }
    const double held = std::clamp(near, range.min, range.max);
    return field.type == Type::float32 ? narrowed(held) : held;
  }

  // A radius may be a number. The robot reads only leading digits, so it must not have an exponent.
  static std::string text_of(const Json* value) {
    if (value == nullptr) return "";
    if (value->number() == nullptr) return value->string() != nullptr ? *value->string() : "";
    const std::string shortest = fmt::format("{}", *value->number());
    return shortest.find('e') == std::string::npos ? shortest : fmt::format("{:.0f}", *value->number());
  }

  Builder& builder_;
  bool pads_eyes_;
};

}  // namespace

struct BinaryEncoder::State {
  Builder builder;
  std::array<std::vector<Offset>, all_kinds.size()> keys;
  std::vector<Offset> clips;

  Offset table_of(std::span<const Offset> slots) {
    const flatbuffers::uoffset_t start = builder.StartTable();
    for (std::size_t slot = 0; slot < slots.size(); ++slot)
      builder.AddOffset(FlatFile::offset_of(slot), slots[slot]);
    return {builder.EndTable(start)};
  }
};

BinaryEncoder::BinaryEncoder() : state_(std::make_unique<State>()) {}

BinaryEncoder::~BinaryEncoder() = default;

std::set<std::string> BinaryEncoder::add_key(Kind kind, const Json& key, bool pads_eyes) {
  KeyWriter writer(state_->builder, pads_eyes);
  state_->keys[static_cast<std::size_t>(kind)].push_back(writer.table(key, fields_of(kind)));
  return std::move(writer.losses);
}

void BinaryEncoder::end_clip(std::string_view name) {
  Builder& builder = state_->builder;
  std::vector<Offset> tracks;
  for (const Kind kind : all_kinds) {
    std::vector<Offset>& keys = state_->keys[static_cast<std::size_t>(kind)];
    // Anki's files have every track but the newest, even if it is empty.
    tracks.push_back(kind == Kind::sprite && keys.empty() ? Offset() : builder.CreateVector(keys).Union());
    keys.clear();
  }
  std::array<Offset, 2> clip;
  clip[FlatFile::tracks_slot] = state_->table_of(tracks);
  clip[FlatFile::name_slot] = builder.CreateString(name.data(), name.size()).Union();
  state_->clips.push_back(state_->table_of(clip));
}

std::size_t BinaryEncoder::size() const {
  return state_->builder.GetSize();
}

std::string BinaryEncoder::finish() && {
  Builder& builder = state_->builder;
  const std::array root{builder.CreateVector(state_->clips).Union()};
  builder.Finish(state_->table_of(root));
  return {reinterpret_cast<const char*>(builder.GetBufferPointer()), builder.GetSize()};
}

}  // namespace troupe::vector
