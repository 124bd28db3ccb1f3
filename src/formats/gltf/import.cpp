#include "formats/gltf/import.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "avatar/skeleton.hpp"
#include "formats/gltf/import_shapes.hpp"
#include "formats/gltf/reading.hpp"
#include "formats/gltf/vrma_names.hpp"
#include "score/place.hpp"

namespace troupe::gltf {
namespace {

using channel_names::parts_of;

/// What a VRM animation's nodes stand for.
struct Roles {
  std::multimap<std::size_t, std::string> expressions;  // From nodes to the controls that they drive.
  std::optional<std::size_t> gaze;
};

Roles roles_of(const Part& extension) {
  Roles roles{.gaze = extension["lookAt"]["node"].index(List::nodes)};
  for (const char* group : {"preset", "custom"}) {
    for (const Part& expression : extension["expressions"][group].members()) {
      if (const auto node = expression["node"].index(List::nodes))
        roles.expressions.emplace(*node, vrma::control_of(expression.key()));
    }
  }
  return roles;
}

/// A VRM animation lists its bones as a VRM does. Those that it leaves out are given nodes that never move,
/// so that a clip of the arms alone is still a humanoid's.
Skeleton skeleton_of(const Avatar& avatar, const Part& extension) {
  if (!extension || avatar.vrm) return Skeleton(avatar);
  Avatar listed{.nodes = avatar.nodes};
  Vrm vrm;
  for (const std::string_view name : humanoid_bone_names()) {
    const auto node = extension["humanoid"]["humanBones"][name]["node"].index(List::nodes);
    vrm.bones.emplace(name, node.value_or(listed.nodes.size()));
    if (!node) listed.nodes.push_back({.name = std::string(name)});
  }
  listed.vrm = std::move(vrm);
  return Skeleton(listed);
}

bool stays_at_rest(const Motion& motion, const Transform& rest) {
  const auto& [translation, rotation, scale] = rest;
  if (motion.target.path == Path::rotation) {
    const Quaternion held = aligned(normalised(rotation), load_rotation(motion.spline.values.data()));
    return motion.spline.stays_at(std::array{held.x, held.y, held.z, held.w});
  }
  const Vec3 held = motion.target.path == Path::scale ? scale : translation;
  return motion.spline.stays_at(std::array{held.x, held.y, held.z});
}

/// Gives one file's motions the names and frames by which a score knows them.
class Importer {
 public:
  Importer(const Gltf::Data& file, const Part& vrm_animation, Report& report)
      : file_(file),
        skeleton_(skeleton_of(file.avatar, vrm_animation)),
        roles_(roles_of(vrm_animation)),
        report_(report) {}

  Result<Timeline> timeline_of(const Part& animation, const std::string& name) {
    Result<std::vector<Motion>> motions = read_motions(file_, animation, allowance_);
    if (!motions) return failure(motions.error());
    tracks_.clear();
    keys_added_ = 0;
    is_followed_ = false;
    Time end;
    for (const Motion& motion : *motions) end = std::max(end, motion.spline.times.back());
    for (const ShapeMotion& shapes : shape_motions(file_.avatar, *motions))
      add_numbers(file_.avatar.nodes[shapes.node].name + " shapes", shapes.channels, shapes.spline);
    for (Motion& motion : *motions) add(std::move(motion));
    if (auto spent = allowance_.spend(animation.place(), keys_added_, 1); !spent)
      return failure(spent.error());
    if (is_followed_) {
      report_.note(place_of(name),
                   fmt::format("its curved turns are followed within {}° by more keys", followed_deg));
    }

    std::vector<std::string> names;
    for (const Track& track : tracks_) names.push_back(track.name);
    make_unique(names);
    for (std::size_t i = 0; i < names.size(); ++i) tracks_[i].name = std::move(names[i]);
    return Timeline{
        .name = name, .tracks = std::move(tracks_), .end = end > Time{} ? std::optional(end) : std::nullopt};
  }

 private:
  void add(Motion motion) {
    const auto [path, index, value] = motion.target;
    if (path == Path::weights) return;
    if (path == Path::pointer) {
      const std::string stem = channel_names::material(file_.avatar.materials[index].name, value->property);
      return add_numbers(stem, parts_of(stem, value->letters), motion.spline);
    }
    if (add_role(motion) || add_bone(motion)) return;
    // Exporters key every joint's place and size, which would force one body's proportions on another.
    const AvatarNode& node = file_.avatar.nodes[index];
    if (skeleton_.is_humanoid() && stays_at_rest(motion, node.rest)) return;
    if (path == Path::rotation)
      return add_rotation(channel_names::node(node.name, "rotation"), motion.spline);
    const std::string stem = channel_names::node(node.name, path == Path::scale ? "scale" : "position");
    add_numbers(stem, parts_of(stem, "xyz"), motion.spline);
  }

  bool add_role(const Motion& motion) {
    if (motion.target.path == Path::rotation && motion.target.index == roles_.gaze) {
      add_followed("gaze", {std::string(controls::gaze_yaw), std::string(controls::gaze_pitch)},
                   gaze_keys(motion.spline, keys_left()), motion.spline);
      return true;
    }
    if (motion.target.path != Path::translation) return false;
    const auto [first, last] = roles_.expressions.equal_range(motion.target.index);
    constexpr std::array<std::size_t, 1> x_alone{0};
    for (auto role = first; role != last && keys_left() > 0; ++role) {
      if (role != first) keys_added_ += motion.spline.times.size();
      add_numbers(role->second, {role->second}, motion.spline.columns(x_alone));
    }
    return first != last;
  }

  bool add_bone(Motion& motion) {
    const Skeleton::Bone* bone = skeleton_.bone_of(motion.target.index);
    if (bone == nullptr) return false;
    if (motion.target.path == Path::rotation) {
      motion.spline.transform([&](float* own) {
        store_rotation(inverse(bone->before) * load_rotation(own) * inverse(bone->after), own);
      });
      add_rotation(channel_names::bone(bone->name, "rotation"), motion.spline);
      return true;
    }
    if (motion.target.path != Path::translation || bone->name != "hips") return false;
    motion.spline.transform([&](float* own) {
      const Vec3 common = skeleton_.common_hips({own[0], own[1], own[2]});
      std::copy_n(std::array{common.x, common.y, common.z}.begin(), 3, own);
    });
    const std::string stem = channel_names::bone("hips", "position");
    add_numbers(stem, parts_of(stem, "xyz"), motion.spline);
    return true;
  }

  void add_rotation(const std::string& stem, const Spline& spline) {
    add_followed(stem, parts_of(stem, "xyzw"), rotation_keys(spline, keys_left()), spline);
  }

  void add_followed(const std::string& name, std::vector<std::string> channels, std::vector<Key> keys,
                    const Spline& spline) {
    const std::size_t own_keys = spline.times.size() + (spline.times.front() > Time{} ? 1 : 0);
    is_followed_ = is_followed_ || keys.size() > own_keys;
    keys_added_ += keys.size() - spline.times.size();
    tracks_.push_back({name, Curve{std::move(channels), std::move(keys)}});
  }

  void add_numbers(const std::string& name, const std::vector<std::string>& channels, const Spline& spline) {
    const bool is_split = spline.mode == Spline::Mode::cubic && channels.size() > 1;
    for (std::size_t i = 0; i < (is_split ? channels.size() : 1) && keys_left() > 0; ++i) {
      Curve curve = is_split ? Curve{{channels[i]}, number_keys(spline.columns({&i, 1}))}
                             : Curve{channels, number_keys(spline)};
      keys_added_ += curve.items.size() - (i == 0 ? spline.times.size() : 0);
      tracks_.push_back({is_split ? channels[i] : name, std::move(curve)});
    }
  }

  /// Zero once the limit has been passed.
  [[nodiscard]] std::size_t keys_left() const {
    return keys_added_ > allowance_.keys() ? 0 : allowance_.keys() - keys_added_ + 1;
  }

  const Gltf::Data& file_;
  Skeleton skeleton_;
  Roles roles_;
  Report& report_;
  Allowance allowance_;
  // Of the present animation.
  std::vector<Track> tracks_;
  std::size_t keys_added_ = 0;  // Beyond the file's own.
  bool is_followed_ = false;
};

}  // namespace

Result<Score> import_animations(const Gltf::Data& file, Report& report) {
  const std::vector<std::string> names = animation_names(file.json);
  Score score;
  if (names.empty()) {
    report.note("", "this file has no animation", "to have it perform a score, name it with --character");
    return score;
  }
  Survey survey(file.json, report);
  Importer importer(file, survey.root().extension(vrma::extension), report);
  std::vector<Diagnostic> faults;
  for (std::size_t i = 0; i < names.size(); ++i) {
    Result<Timeline> timeline = importer.timeline_of(survey.at(List::animations, i), names[i]);
    if (timeline) {
      score.timelines.push_back(std::move(*timeline));
    } else {
      faults.push_back(std::move(timeline.error()));
    }
  }
  if (const auto& fault = survey.fault()) return failure(*fault);
  if (!score.timelines.empty()) {
    report.items.insert(report.items.end(), faults.begin(), faults.end());
    return score;
  }
  report.items.insert(report.items.end(), faults.begin(), faults.end() - 1);
  return failure(faults.back());
}

}  // namespace troupe::gltf
