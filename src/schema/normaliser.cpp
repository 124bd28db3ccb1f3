#include "schema/normaliser.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

#include "base/text.hpp"
#include "schema/atoms.hpp"
#include "schema/changes.hpp"
#include "schema/lookup.hpp"
#include "troupe/base/limits.hpp"

namespace troupe::schema {
namespace {

using Run = std::span<const wire::Field>;
using Shape = Field::Shape;

// Filling in absent fields makes a value grow, and two bytes can stand for a large type.
constexpr std::size_t most_value_bytes = std::size_t{16} << 20;

tl::unexpected<Diagnostic> damaged() {
  return failure("", "the bytes are damaged or cut short");
}

tl::unexpected<Diagnostic> wrong_kind(const wire::Field& occurrence, std::string_view wanted) {
  return failure("", fmt::format("wire type {} cannot hold {}", static_cast<int>(occurrence.kind), wanted));
}

/// In order of id, and otherwise as they came.
Result<std::vector<wire::Field>> sorted_fields(std::string_view bytes) {
  constexpr std::size_t usual_count = 8;
  std::vector<wire::Field> fields;
  fields.reserve(std::min(bytes.size(), usual_count));
  wire::Reader reader(bytes);
  while (const auto field = reader.field()) fields.push_back(*field);
  if (reader.failed()) return damaged();
  const auto by_id = [](const wire::Field& a, const wire::Field& b) { return a.id < b.id; };
  if (!std::is_sorted(fields.begin(), fields.end(), by_id))
    std::stable_sort(fields.begin(), fields.end(), by_id);
  return fields;
}

/// Takes those with an id below `end` from the front.
Run take_below(Run& rest, std::uint32_t end) {
  std::size_t count = 0;
  while (count < rest.size() && rest[count].id < end) ++count;
  const Run taken = rest.first(count);
  rest = rest.subspan(count);
  return taken;
}

/// Calls `take` with the canonical bits of each number, packed or not.
template <class Take>
Result<void> for_each_number(const Atom& atom, Run run, const Take& take) {
  bool all_fit = true;
  const auto check = [&](std::uint64_t bits) {
    const auto canonical = canonical_bits(atom.kind, bits);
    all_fit = all_fit && canonical;
    take(canonical.value_or(0));
  };
  for (const wire::Field& occurrence : run) {
    if (occurrence.kind == traits(atom.kind).wire) {
      check(occurrence.number);
      continue;
    }
    if (occurrence.kind != wire::Kind::bytes) return wrong_kind(occurrence, atom.name);
    wire::Reader reader(occurrence.bytes);
    while (!reader.empty()) check(take_number(reader, atom.kind));
    if (reader.failed()) return damaged();
  }
  if (!all_fit) return failure("", "the number is out of range for " + atom.name);
  return {};
}

/// Of a map's canonical entries from `start` on, those with one key become the last of them, in the place of
/// the first.
void drop_repeated_keys(std::string& out, std::size_t start) {
  std::vector<std::string_view> entries;
  std::map<std::string_view, std::size_t> index_of_key;
  bool has_repeats = false;
  for (wire::Reader reader(std::string_view(out).substr(start)); const auto entry = reader.field();) {
    const auto [known, is_new] =
        index_of_key.emplace(wire::Reader(entry->bytes).field()->whole, entries.size());
    if (is_new) entries.emplace_back();
    entries[known->second] = entry->whole;
    has_repeats = has_repeats || !is_new;
  }
  if (!has_repeats) return;
  std::string kept;
  for (const std::string_view entry : entries) kept += entry;
  out.erase(start).append(kept);
}

/// `out[at]` was left for the length of what follows it.
void fill_in_length(std::string& out, std::size_t at) {
  std::array<char, wire::most_varint_bytes> length{};
  const char* end = wire::write_varint(length.data(), out.size() - at - 1);
  out.replace(at, 1, length.data(), end - length.data());
}

}  // namespace

template <class Write>
Result<void> Normaliser::nested(std::uint32_t id, const Write& write) {
  if (depth_ == limits::nesting)
    return failure("", fmt::format("values are nested past the limit of {} levels", limits::nesting));
  wire::put_tag(out_, id, wire::Kind::bytes);
  const std::size_t at = out_.size();
  out_ += '\0';
  ++depth_;
  auto written = write();
  --depth_;
  if (!written) return written;
  fill_in_length(out_, at);
  return {};
}

Result<std::string> Normaliser::value(const Type& type, std::string_view bytes) && {
  out_.reserve(bytes.size());
  return message(type, bytes).map([&] { return std::move(out_); });
}

Result<std::string> Normaliser::changes(const Type& type, std::string_view bytes,
                                        std::vector<std::uint32_t>& emptied) && {
  const auto occurrences = sorted_fields(bytes);
  if (!occurrences) return failure(occurrences.error());
  out_.reserve(bytes.size());
  for (Run rest = *occurrences; !rest.empty();) {
    const Field* known = type.field(rest[0].id);
    const Run run = take_below(rest, rest[0].id + 1);
    if (known == nullptr) continue;
    const std::size_t before = out_.size();
    if (auto written = field(*known, run); !written) return within(known->name, std::move(written.error()));
    if (out_.size() == before) emptied.push_back(known->id);
  }
  return std::move(out_);
}

Result<std::string> Normaliser::events(const Component& component, std::string_view bytes) && {
  wire::Reader reader(bytes);
  while (const auto occurrence = reader.field()) {
    if (occurrence->id > component.events.size())
      return failure("", fmt::format("there is no event {}", occurrence->id));
    const Event& event = component.events[occurrence->id - 1];
    if (auto written = content(occurrence->id, event.payload, *occurrence); !written)
      return within(event.name, std::move(written.error()));
  }
  if (reader.failed()) return damaged();
  return std::move(out_);
}

Result<void> Normaliser::message(const Type& type, std::string_view bytes) {
  const auto occurrences = sorted_fields(bytes);
  if (!occurrences) return failure(occurrences.error());
  Run rest = *occurrences;
  for (const Field* known : type.by_id) {
    for (const wire::Field& unknown : take_below(rest, known->id)) out_ += unknown.whole;
    const Run run = take_below(rest, known->id + 1);
    if (known->transient && transient_ == Transient::emptied) continue;
    if (auto written = field(*known, run); !written) return within(known->name, std::move(written.error()));
  }
  for (const wire::Field& unknown : rest) out_ += unknown.whole;
  if (out_.size() > most_value_bytes)
    return failure("", fmt::format("the value is past the limit of {} MiB", most_value_bytes >> 20));
  return {};
}

Result<void> Normaliser::entity(std::string_view bytes) {
  const auto components = unpack(bytes);
  if (!components) return failure(components.error());
  for (const auto& held : *components) {
    const Component* known = schema_.component(held.first);
    if (known == nullptr) {
      wire::put_bytes_field(out_, held.first, held.second);
    } else if (auto written = nested(known->id, [&] { return message(*known->data.type, held.second); });
               !written) {
      return within(known->name, std::move(written.error()));
    }
  }
  return {};
}

Result<void> Normaliser::field(const Field& field, Run run) {
  if (field.shape == Shape::map) return map(field, run);
  if (field.shape != Shape::list) return last_of(field.id, field.value, run, field.shape == Shape::singular);
  if (is_number(field.value)) return packed_list(field, run);
  for (std::size_t i = 0; i < run.size(); ++i) {
    if (auto written = content(field.id, field.value, run[i]); !written)
      return within(element(i), std::move(written.error()));
  }
  return {};
}

Result<void> Normaliser::last_of(std::uint32_t id, const Atom& atom, Run run, bool is_required) {
  if (!is_number(atom)) {
    if (!run.empty()) return content(id, atom, run.back());
    return is_required ? content(id, atom, {.kind = wire::Kind::bytes}) : Result<void>();
  }
  std::optional<std::uint64_t> last;
  if (auto read = for_each_number(atom, run, [&](std::uint64_t bits) { last = bits; }); !read) return read;
  if (last || is_required) put_number_field(out_, id, atom.kind, last ? *last : zero_bits(atom));
  return {};
}

Result<void> Normaliser::packed_list(const Field& field, Run run) {
  std::string packed;
  const auto append = [&](std::uint64_t bits) { put_number(packed, field.value.kind, bits); };
  if (auto read = for_each_number(field.value, run, append); !read) return read;
  if (!packed.empty()) wire::put_bytes_field(out_, field.id, packed);
  return {};
}

Result<void> Normaliser::map(const Field& field, Run run) {
  const std::size_t start = out_.size();
  for (std::size_t i = 0; i < run.size(); ++i) {
    if (auto written = nested(field.id, [&] { return entry(field, run[i]); }); !written)
      return within(element(i), std::move(written.error()));
  }
  if (run.size() > 1) drop_repeated_keys(out_, start);
  return {};
}

Result<void> Normaliser::entry(const Field& field, const wire::Field& occurrence) {
  if (occurrence.kind != wire::Kind::bytes) return wrong_kind(occurrence, "a map's entry");
  const auto occurrences = sorted_fields(occurrence.bytes);
  if (!occurrences) return failure(occurrences.error());
  Run rest = *occurrences;
  if (auto key = last_of(map_key, field.key, take_below(rest, map_key + 1), true); !key)
    return within("key", std::move(key));
  return within("value", last_of(map_value, field.value, take_below(rest, map_value + 1), true));
}

Result<void> Normaliser::content(std::uint32_t id, const Atom& atom, const wire::Field& occurrence) {
  const std::string_view bytes = occurrence.bytes;
  if (occurrence.kind != wire::Kind::bytes) return wrong_kind(occurrence, atom.name);
  if (atom.kind == Atom::Kind::type) return nested(id, [&] { return message(*atom.type, bytes); });
  if (atom.kind == Atom::Kind::entity) return nested(id, [&] { return entity(bytes); });
  if (atom.kind == Atom::Kind::string && !is_utf8(bytes)) return failure("", "the string is not UTF-8");
  wire::put_bytes_field(out_, id, bytes);
  return {};
}

}  // namespace troupe::schema
