#include "formats/gltf/import_motions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <set>
#include <tuple>

#include "base/text.hpp"
#include "troupe/base/limits.hpp"

namespace troupe::gltf {
namespace {

std::optional<Target> node_target(std::size_t node, std::string_view path) {
  const auto* found = std::find(node_paths.begin(), node_paths.end(), path);
  if (found == node_paths.end()) return std::nullopt;
  return Target{static_cast<Path>(found - node_paths.begin()), node};
}

/// Removes "LIST/INDEX" from the start of a pointer, if it is there and the index is below `count`.
std::optional<std::size_t> take_index(std::string_view& pointer, std::string_view list, std::size_t count) {
  if (!pointer.starts_with(list)) return std::nullopt;
  std::size_t index = 0;
  const auto [end, fault] =
      std::from_chars(pointer.data() + list.size(), pointer.data() + pointer.size(), index);
  if (fault != std::errc() || index >= count) return std::nullopt;
  pointer.remove_prefix(static_cast<std::size_t>(end - pointer.data()));
  return index;
}

std::optional<Target> pointed_target(const Avatar& avatar, std::string_view pointer) {
  if (const auto node = take_index(pointer, "/nodes/", avatar.nodes.size()))
    return pointer.starts_with('/') ? node_target(*node, pointer.substr(1)) : std::nullopt;
  const auto material = take_index(pointer, "/materials/", avatar.materials.size());
  for (const MaterialValue& value : material_values) {
    if (material && value.pointer == pointer) return Target{Path::pointer, *material, &value};
  }
  return std::nullopt;
}

std::size_t width_of(const Avatar& avatar, const Target& target) {
  if (target.path == Path::pointer) return target.value->letters.size();
  if (target.path == Path::weights) return avatar.nodes[target.index].shapes.size();
  return target.path == Path::rotation ? 4 : 3;
}

std::optional<Target> target_of(const Avatar& avatar, const Part& channel) {
  const Part target = channel["target"];
  const std::string_view path = target["path"].text();
  const std::string_view pointer = target.extension(pointer_extension)["pointer"].text();
  const std::optional<std::size_t> node = target["node"].index(List::nodes);
  const std::optional<Target> found = node ? node_target(*node, path) : pointed_target(avatar, pointer);
  if (found && width_of(avatar, *found) > 0) return found;
  channel.warn(found ? "its node has no morph targets, so it is left out"
                     : fmt::format("Troupe cannot move {}{}, so it is left out",
                                   in_quotes(pointer.empty() ? path : pointer),
                                   node || !pointer.empty() ? "" : " without a node"));
  return std::nullopt;
}

Result<Spline::Mode> mode_of(const Part& sampler) {
  const std::string_view name = sampler["interpolation"].text();
  if (name.empty() || equal_ignoring_case(name, "LINEAR")) return Spline::Mode::linear;
  if (equal_ignoring_case(name, "STEP")) return Spline::Mode::step;
  if (equal_ignoring_case(name, "CUBICSPLINE")) return Spline::Mode::cubic;
  return failure(sampler.place(), in_quotes(name) + " is no kind of interpolation",
                 "glTF has STEP, LINEAR and CUBICSPLINE");
}

Result<std::vector<Time>> times_of(const Part& sampler, const Numbers& seconds) {
  std::vector<Time> times;
  for (const float second : seconds.values) {
    if (std::abs(second) > limits::timeline_length.seconds())
      return failure(sampler.place(), fmt::format("key {} lies past the limit of 24 hours", times.size()));
    const Time time = Time::from_ms(widen(second) * 1000).value_or(Time{});
    if (!times.empty() && time < times.back())
      return failure(sampler.place(), fmt::format("key {} is earlier than the one before it", times.size()));
    times.push_back(time);
  }
  return times;
}

Result<Spline> read_spline(const Gltf::Data& file, const Part& sampler, std::size_t width,
                           Allowance& allowance) {
  const Result<Spline::Mode> mode = mode_of(sampler);
  if (!mode) return failure(mode.error());
  const std::size_t input = sampler["input"].index(List::accessors).value_or(0);
  const std::size_t output = sampler["output"].index(List::accessors).value_or(0);
  const std::size_t count = file.accessors[input].count;
  if (count == 0) return failure(sampler.place(), "it has no keys");
  const std::size_t rows = *mode == Spline::Mode::cubic ? 3 : 1;
  const std::uint64_t needed = std::uint64_t{count} * rows * width;
  const std::uint64_t stored = std::uint64_t{file.accessors[output].count} * file.accessors[output].width();
  if (stored != needed) {
    return failure(sampler.place(), fmt::format("its {} keys need {} numbers, but accessor {} has {}", count,
                                                needed, output, stored));
  }
  if (auto spent = allowance.spend(sampler.place(), count, rows * width); !spent)
    return failure(spent.error());

  Result<std::vector<Time>> times =
      read_numbers(file, input).and_then([&](const Numbers& seconds) { return times_of(sampler, seconds); });
  if (!times) return failure(times.error());
  const Result<Numbers> numbers = read_numbers(file, output);
  if (!numbers) return failure(numbers.error());
  Spline spline{*mode, width, std::move(*times)};
  const std::array cubic_rows{&spline.slopes_in, &spline.values, &spline.slopes_out};
  for (std::size_t row = 0; row < count * rows; ++row) {
    std::vector<float>& list = rows == 1 ? spline.values : *cubic_rows[row % 3];
    const float* first = &numbers->values[row * width];
    list.insert(list.end(), first, first + width);
  }
  return spline;
}

Result<void> start_at_zero(std::vector<Motion>& motions, const Part& animation) {
  Time earliest;
  for (const Motion& motion : motions) earliest = std::min(earliest, motion.spline.times.front());
  if (earliest == Time{}) return {};
  for (Motion& motion : motions) {
    for (Time& time : motion.spline.times) time -= earliest;
    if (motion.spline.times.back() > limits::timeline_length)
      return failure(animation.place(), "it lasts longer than the limit of 24 hours");
  }
  animation.warn(
      fmt::format("it begins before zero, so it is all moved {} later", to_string(Time{} - earliest)));
  return {};
}

}  // namespace

Allowance::Allowance() : keys_(limits::items), numbers_(limits::file_bytes / sizeof(float)) {}

Result<void> Allowance::spend(const std::string& place, std::size_t keys, std::size_t width) {
  if (keys > keys_ || std::uint64_t{keys} * width > numbers_) {
    keys_ = numbers_ = 0;
    return failure(place, fmt::format("the file's animations pass the limit of {} keys or {} MiB",
                                      limits::items, limits::file_bytes >> 20));
  }
  keys_ -= keys;
  numbers_ -= keys * width;
  return {};
}

Result<std::vector<Motion>> read_motions(const Gltf::Data& file, const Part& animation,
                                         Allowance& allowance) {
  const std::vector<Part> samplers = animation["samplers"].items("sampler");
  std::vector<Motion> motions;
  std::set<std::tuple<Path, std::size_t, const MaterialValue*>> moved;
  for (const Part& channel : animation["channels"].items("channel")) {
    const std::optional<Target> target = target_of(file.avatar, channel);
    if (!target) continue;
    if (!moved.emplace(target->path, target->index, target->value).second) {
      channel.warn("an earlier channel moves the same thing, so it is left out");
      continue;
    }
    const Part& sampler = samplers[static_cast<std::size_t>(channel["sampler"].whole())];
    Result<Spline> spline = read_spline(file, sampler, width_of(file.avatar, *target), allowance);
    if (!spline) return failure(spline.error());
    motions.push_back({*target, std::move(*spline)});
  }
  if (const Result<void> started = start_at_zero(motions, animation); !started)
    return failure(started.error());
  return motions;
}

}  // namespace troupe::gltf
