#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "base/json_fields.hpp"
#include "base/rotation.hpp"
#include "base/text.hpp"
#include "formats/gltf/animation.hpp"
#include "formats/gltf/export.hpp"
#include "formats/gltf/import.hpp"
#include "score/place.hpp"
#include "troupe/avatar/anatomy.hpp"
#include "troupe/avatar/poser.hpp"

namespace troupe::gltf {
namespace {

std::vector<float> numbers_of(Vec3 a) {
  return {a.x, a.y, a.z};
}

std::vector<float> numbers_of(Quaternion a) {
  return {a.x, a.y, a.z, a.w};
}

/// Each of `material_values`, in turn.
std::array<float, 11> numbers_of(const Finish& finish) {
  const auto [red, green, blue, opacity] = finish.colour;
  const Vec3 glow = saturated(finish.emission);
  return {saturated(red),   saturated(green), saturated(blue),    saturated(opacity), glow.x,
          glow.y,           glow.z,           finish.uv_offset.x, finish.uv_offset.y, finish.uv_scale.x,
          finish.uv_scale.y};
}

std::vector<Property> properties_of(const Avatar& avatar) {
  const std::vector<float> translation_error = translation_errors(avatar);
  std::vector<Property> properties;
  for (std::size_t i = 0; i < avatar.nodes.size(); ++i) {
    const Transform& rest = avatar.nodes[i].rest;
    properties.push_back({{Path::translation, i}, numbers_of(rest.translation), translation_error[i]});
    properties.push_back({{Path::rotation, i}, numbers_of(normalised(rest.rotation))});
    properties.push_back({{Path::scale, i}, numbers_of(rest.scale), scale_error(rest)});
    Property weights{{Path::weights, i}, {}, error::weight};
    for (const AvatarShape& shape : avatar.nodes[i].shapes) weights.rest.push_back(shape.rest);
    if (!weights.rest.empty()) properties.push_back(std::move(weights));
  }
  for (std::size_t i = 0; i < avatar.materials.size(); ++i) {
    const auto numbers = numbers_of(avatar.materials[i].finish);
    const float* first = numbers.data();
    for (const MaterialValue& value : material_values) {
      const float* last = first + value.letters.size();
      properties.push_back({{Path::pointer, i, &value}, {first, last}, value.error()});
      first = last;
    }
  }
  return properties;
}

/// In the order of `properties_of`.
void flatten(const AvatarPose& pose, float* values) {
  const auto put = [&](Vec3 a) {
    for (const float number : {a.x, a.y, a.z}) *values++ = number;
  };
  for (std::size_t i = 0; i < pose.nodes.size(); ++i) {
    put(pose.nodes[i].translation);
    store_rotation(normalised(pose.nodes[i].rotation), values);
    values += 4;
    put(pose.nodes[i].scale);
    values = std::copy(pose.shapes[i].begin(), pose.shapes[i].end(), values);
  }
  for (const Finish& finish : pose.finishes) {
    const auto numbers = numbers_of(finish);
    values = std::copy(numbers.begin(), numbers.end(), values);
  }
}

Json list_of(const std::vector<float>& numbers) {
  Json::Array list;
  for (const float number : numbers) list.emplace_back(widen(number));
  return list;
}

class AvatarExport {
 public:
  AvatarExport(const Gltf::Data& file, const ExportOptions& options, Report& report)
      : avatar_(file.avatar),
        options_(options),
        report_(report),
        properties_(properties_of(file.avatar)),
        old_names_(animation_names(file.json)),
        copy_(OutputFile::copy_of(file, report)) {}

  Result<void> add(const Take& take, const Character& character) {
    if (avatar_.nodes.empty()) return failure("", "the avatar has no nodes to animate");
    Result<std::vector<RecordedTrack>> recorded = perform(take, character.including({&take.clip, 1}));
    if (!recorded) return failure(recorded.error());
    std::vector<RecordedTrack> tracks;
    for (RecordedTrack& track : *recorded) {
      if (make_target(take, track.property)) tracks.push_back(std::move(track));
    }
    if (tracks.empty()) {
      tracks.push_back(still_track(take, properties_[0], report_));
      make_target(take, properties_[0]);
    }

    const std::string& name = take.clip.name();
    std::optional<std::size_t> replaced;
    if (const auto old = std::find(old_names_.begin(), old_names_.end(), name); old != old_names_.end()) {
      replaced = static_cast<std::size_t>(old - old_names_.begin());
      report_.note(place_of(name), "it replaces the avatar's own animation of this name");
    }
    copy_.add_animation(name, tracks, replaced);
    return {};
  }

  std::string finish(Container container) && { return std::move(copy_).finish(container, report_); }

 private:
  Result<std::vector<RecordedTrack>> perform(const Take& take, const Character& character) {
    warn_of_channels(take, "the character has no", Binding(take.clip, character.body()).missing_channels(),
                     report_);
    const Poser poser(avatar_, character.body());
    AvatarPose pose;
    std::set<std::size_t> swapped;
    const Probe probe = [&](std::span<const float> channels, std::span<float> values) {
      poser.pose(channels, pose);
      flatten(pose, values.data());
      for (std::size_t i = 0; i < pose.materials.size(); ++i) {
        if (pose.materials[i] != i || pose.finishes[i].texture != avatar_.materials[i].finish.texture)
          swapped.insert(i);
      }
    };
    auto tracks =
        recorder_.record(take, playing(Performer(character, options_.performer), take), properties_, probe);
    for (const std::size_t material : swapped) {
      report_.warn(place_of(take.clip.name()),
                   fmt::format("glTF cannot swap the material {} or its texture, so it stays as it is",
                               in_quotes(avatar_.materials[material].name)));
    }
    return tracks;
  }

  /// Makes the document ready for `property` to be animated. Returns whether it can be.
  bool make_target(const Take& take, const Property& property) {
    if (property.path == Path::pointer) return make_pointer_target(take, property);
    Json::Object& node = *array_in(copy_.document(), "nodes")[property.index].object();
    if (remove_member(node, "matrix")) {
      const Transform& rest = avatar_.nodes[property.index].rest;
      set(node, "translation", list_of(numbers_of(rest.translation)));
      set(node, "rotation", list_of(numbers_of(normalised(rest.rotation))));
      set(node, "scale", list_of(numbers_of(rest.scale)));
    }
    return true;
  }

  /// What a pointer leads to may be left to its default, but the objects on the way must be there.
  bool make_pointer_target(const Take& take, const Property& property) {
    const AvatarMaterial& material = avatar_.materials[property.index];
    const bool needs_texture = property.value->pointer.find(transform_extension) != std::string_view::npos;
    if (needs_texture && !material.finish.texture) {
      report_.warn(
          place_of(take.clip.name()),
          fmt::format("the material {} has no base colour texture to move", in_quotes(material.name)));
      return false;
    }
    Json::Object* object = array_in(copy_.document(), "materials")[property.index].object();
    std::string_view way = property.value->pointer.substr(1);
    for (std::size_t end = way.find('/'); end != std::string_view::npos; end = way.find('/')) {
      object = &object_in(*object, way.substr(0, end));
      way.remove_prefix(end + 1);
    }
    if (needs_texture) copy_.declare_extension(transform_extension);
    copy_.declare_extension(pointer_extension);
    if (!std::exchange(has_pointers_, true)) {
      report_.note("", fmt::format("changes to materials are written with {}, which some players ignore",
                                   pointer_extension));
    }
    return true;
  }

  static constexpr std::string_view transform_extension = "KHR_texture_transform";

  const Avatar& avatar_;
  const ExportOptions& options_;
  Report& report_;
  std::vector<Property> properties_;
  std::vector<std::string> old_names_;
  OutputFile copy_;
  Recorder recorder_;
  bool has_pointers_ = false;
};

}  // namespace

Result<std::string> export_into_avatar(const Score& score, Container container, const ExportOptions& options,
                                       Report& report) {
  if (options.avatar == nullptr) {
    return failure("", "a glTF export is a copy of an avatar, and there is none to copy",
                   "name a glTF or VRM avatar with --character, or write a .vrma file, which needs none");
  }
  const Result<Character> character = options.character != nullptr
                                          ? *options.character
                                          : Character::bake({}, anatomy_of(options.avatar->avatar()));
  if (!character) return failure(character.error());

  warn_of_host_components(*character, report);

  AvatarExport copy(options.avatar->data(), options, report);
  const Score own = options.character == nullptr ? own_animations(*options.avatar) : Score{};
  std::optional<Time> longest;
  for (const std::string& timeline : chosen_timelines(score, options)) {
    const Timeline* original = find_timeline(own, timeline);
    const Timeline* given = find_timeline(score, timeline);
    if (original != nullptr && given != nullptr && *original == *given && !options.until) continue;
    const Result<Take> take = prepare_take(score, timeline, options, report);
    if (!take) return failure(take.error());
    if (const Result<void> added = copy.add(*take, *character); !added) return failure(added.error());
    longest = std::max(longest.value_or(Time{}), take->length);
  }
  if (longest) note_accuracy(*longest, report);
  return std::move(copy).finish(container);
}

}  // namespace troupe::gltf
