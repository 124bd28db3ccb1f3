#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

#include "base/text.hpp"
#include "formats/gltf/reading.hpp"

namespace troupe::gltf {
namespace {

using Run = StoredAccessor::Run;

struct ElementType {
  std::string_view name;
  std::size_t rows;
  std::size_t columns;
};

constexpr std::array<ElementType, 7> element_types{{
    {"SCALAR", 1, 1},
    {"VEC2", 2, 1},
    {"VEC3", 3, 1},
    {"VEC4", 4, 1},
    {"MAT2", 2, 2},
    {"MAT3", 3, 3},
    {"MAT4", 4, 4},
}};

/// Calls `visit` with a zero of the component's C++ type.
template <class Visitor>
auto with_type(ComponentType type, Visitor visit) {
  switch (type) {
    case ComponentType::i8: return visit(std::int8_t{});
    case ComponentType::u8: return visit(std::uint8_t{});
    case ComponentType::i16: return visit(std::int16_t{});
    case ComponentType::u16: return visit(std::uint16_t{});
    case ComponentType::u32: return visit(std::uint32_t{});
    case ComponentType::f32: break;
  }
  return visit(float{});
}

template <class Stored>
Stored load(const char* bytes) {
  Stored value;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

std::size_t bytes_of(ComponentType type) {
  return with_type(type, [](auto zero) { return sizeof zero; });
}

/// A matrix's columns each start on a multiple of four bytes.
std::size_t column_bytes(const StoredAccessor& accessor) {
  const std::size_t bytes = accessor.rows * bytes_of(accessor.type);
  return accessor.columns > 1 ? (bytes + 3) / 4 * 4 : bytes;
}

ComponentType read_component_type(const Part& part) {
  using Type = ComponentType;
  const std::uint64_t code = part["componentType"].whole();
  for (const Type type : {Type::i8, Type::u8, Type::i16, Type::u16, Type::u32, Type::f32}) {
    if (code == static_cast<std::uint64_t>(type)) return type;
  }
  part.fail(fmt::format("{} is not one of glTF's component types", code));
  return Type::u8;
}

Run read_run(const Part& part, const Gltf::Data& file, std::uint64_t count, std::size_t element_bytes) {
  const auto view = part["bufferView"].required_index(List::views);
  if (!view) return {};
  const StoredView& stored = file.views[*view];
  const Run run{*view, static_cast<std::size_t>(part["byteOffset"].whole(0)),
                stored.stride != 0 ? stored.stride : element_bytes};
  const std::uint64_t end = count == 0 ? run.offset : run.offset + (count - 1) * run.stride + element_bytes;
  if (run.stride < element_bytes) {
    part.fail(fmt::format("its elements have {} bytes, but the stride of buffer view {} is {}", element_bytes,
                          *view, run.stride));
  } else if (end > stored.length) {
    part.fail(fmt::format("its {} elements end at byte {}, past the {} bytes of buffer view {}", count, end,
                          stored.length, *view));
  }
  return run;
}

StoredAccessor read_accessor(const Part& part, const Gltf::Data& file) {
  StoredAccessor accessor{.count = static_cast<std::size_t>(part["count"].whole()),
                          .type = read_component_type(part),
                          .normalised = part["normalized"].is_true()};
  const std::string_view name = part["type"].text();
  const auto* type = std::find_if(element_types.begin(), element_types.end(),
                                  [&](const ElementType& known) { return known.name == name; });
  if (type == element_types.end()) {
    part.fail(in_quotes(name) + " is not one of glTF's element types");
    return accessor;
  }
  accessor.rows = type->rows;
  accessor.columns = type->columns;
  const std::size_t element_bytes = column_bytes(accessor) * accessor.columns;
  if (part["bufferView"]) accessor.dense = read_run(part, file, accessor.count, element_bytes);

  if (const Part sparse = part["sparse"].named(part.place() + ", sparse data")) {
    const auto count = static_cast<std::size_t>(sparse["count"].whole());
    if (count == 0) return accessor;
    const ComponentType index_type = read_component_type(sparse["indices"]);
    if (count > accessor.count) sparse.fail("it has more elements than its accessor");
    if (index_type == ComponentType::f32) sparse.fail("its indexes must be whole numbers");
    accessor.sparse = {count, index_type, read_run(sparse["indices"], file, count, bytes_of(index_type)),
                       read_run(sparse["values"], file, count, element_bytes)};
  }
  return accessor;
}

/// Converts `count` elements, the one numbered i to the place `place_of(i)` of `out`.
template <class PlaceOf>
void convert(const StoredAccessor& accessor, const char* first, std::size_t stride, std::size_t count,
             std::vector<float>& out, PlaceOf place_of) {
  const std::size_t column_step = column_bytes(accessor);
  with_type(accessor.type, [&](auto zero) {
    using Stored = decltype(zero);
    const bool scaled = accessor.normalised && std::is_integral_v<Stored>;
    const auto full = static_cast<float>(std::numeric_limits<Stored>::max());
    for (std::size_t i = 0; i < count; ++i) {
      float* next = &out[place_of(i) * accessor.width()];
      for (std::size_t column = 0; column < accessor.columns; ++column) {
        const char* bytes = first + i * stride + column * column_step;
        for (std::size_t row = 0; row < accessor.rows; ++row) {
          const auto value = static_cast<float>(load<Stored>(bytes + row * sizeof(Stored)));
          *next++ = scaled ? std::max(value / full, -1.0F) : value;
        }
      }
    }
  });
}

Result<void> apply_sparse(const Gltf::Data& file, const StoredAccessor& accessor,
                          const StoredAccessor::Sparse& sparse, std::vector<float>& out) {
  const auto indexes = view_bytes(file, sparse.indexes.view);
  const auto values = view_bytes(file, sparse.values.view);
  if (!indexes || !values) return failure((indexes ? values : indexes).error());
  std::vector<std::uint32_t> places(sparse.count);
  const std::size_t index_bytes = bytes_of(sparse.index_type);
  for (std::size_t i = 0; i < sparse.count; ++i) {
    std::memcpy(&places[i], indexes->data() + sparse.indexes.offset + i * sparse.indexes.stride, index_bytes);
    if (places[i] >= accessor.count) {
      return failure("", fmt::format("its sparse index {} is out of range: it has {} elements", places[i],
                                     accessor.count));
    }
  }
  convert(accessor, values->data() + sparse.values.offset, sparse.values.stride, sparse.count, out,
          [&](std::size_t i) { return places[i]; });
  return {};
}

}  // namespace

void read_accessors(Survey& survey, Gltf::Data& file) {
  // The numbers are counted apart from the bytes that they come from.
  Report unused;
  Survey numbers(file.json, unused);
  for (const Part& part : survey.all(List::accessors)) {
    const StoredAccessor& accessor = file.accessors.emplace_back(read_accessor(part, file));
    if (!numbers.root().afford(accessor.count, accessor.width() * sizeof(float))) {
      return part.fail(numbers.fault()->cause);
    }
  }
}

bool is_readable(const Gltf::Data& file, std::size_t accessor) {
  const StoredAccessor& stored = file.accessors[accessor];
  const auto can_read = [&](const Run& run) { return !file.views[run.view].unreadable; };
  return (!stored.dense || can_read(*stored.dense)) &&
         (!stored.sparse || (can_read(stored.sparse->indexes) && can_read(stored.sparse->values)));
}

Result<Numbers> read_raw_numbers(const Gltf::Data& file, std::size_t accessor) {
  const std::string place = fmt::format("accessor {}", accessor);
  if (accessor >= file.accessors.size()) return failure(place, "there is none");
  const StoredAccessor& stored = file.accessors[accessor];
  Numbers numbers{stored.width(), std::vector<float>(stored.count * stored.width())};
  if (stored.dense) {
    const auto bytes = view_bytes(file, stored.dense->view);
    if (!bytes) return failure(bytes.error());
    convert(stored, bytes->data() + stored.dense->offset, stored.dense->stride, stored.count, numbers.values,
            [](std::size_t i) { return i; });
  }
  if (stored.sparse) {
    const Result<void> applied = apply_sparse(file, stored, *stored.sparse, numbers.values);
    if (!applied && applied.error().place.empty()) return failure(place, applied.error().cause);
    if (!applied) return failure(applied.error());
  }
  return numbers;
}

Result<Numbers> read_numbers(const Gltf::Data& file, std::size_t accessor) {
  Result<Numbers> numbers = read_raw_numbers(file, accessor);
  if (numbers) {
    // `open` let these through only where they do no harm, and warned of them.
    std::replace_if(
        numbers->values.begin(), numbers->values.end(), [](float value) { return !std::isfinite(value); },
        0.0F);
  }
  return numbers;
}

}  // namespace troupe::gltf
