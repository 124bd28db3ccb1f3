#include "formats/gltf/animated_file.hpp"

#include <map>

#include "base/rotation.hpp"
#include "formats/gltf/generic_avatar.hpp"
#include "troupe/avatar/anatomy.hpp"

namespace troupe::test {
namespace {

Json::Array& list_in(Json::Object& parent, std::string_view name) {
  for (JsonMember& member : parent) {
    if (member.name == name) return *member.value.array();
  }
  parent.push_back({std::string(name), Json::Array()});
  return *parent.back().value.array();
}

std::string mixamo_name(const std::string& bone) {
  static const std::map<std::string, std::string> own{
      {"hips", "Hips"},      {"spine", "Spine"},  {"chest", "Spine1"}, {"upperChest", "Spine2"},
      {"neck", "Neck"},      {"head", "Head"},    {"UpperArm", "Arm"}, {"LowerArm", "ForeArm"},
      {"UpperLeg", "UpLeg"}, {"LowerLeg", "Leg"}, {"Toes", "ToeBase"}, {"Shoulder", "Shoulder"},
      {"Hand", "Hand"},      {"Foot", "Foot"}};
  const std::string side = bone.starts_with("left") ? "Left" : (bone.starts_with("right") ? "Right" : "");
  const auto found = own.find(bone.substr(side.size()));
  return found == own.end() ? "" : std::string("mixamorig:").append(side).append(found->second);
}

Character bare_character(const Avatar& avatar, const Score& score) {
  const Clip clip = clip_of(score);
  return must(Character::bake({}, anatomy_of(avatar))).including({&clip, 1});
}

}  // namespace

AnimatedFile::AnimatedFile(std::string_view members) : document(*must(parse_json(members)).object()) {
  set(document, "asset", Json::Object{{"version", "2.0"}});
  add_accessor({0, 0, 0, 1, 0, 0, 0, 1, 0}, 3);
  set(document, "meshes", must(parse_json(R"([{"extras": {"targetNames": ["smile", "frown"]}, "primitives": [
      {"attributes": {"POSITION": 0}, "targets": [{"POSITION": 0}, {"POSITION": 0}]}]}])")));
}

AnimatedFile AnimatedFile::humanoid(std::string_view kind, float size, float twist) {
  const Avatar model = generic_vrm_avatar();
  const auto axes = [&](std::optional<std::size_t> node) {
    return node ? from_degrees(Vec3{7, 11, 13} * (twist * static_cast<float>(*node + 1))) : Quaternion{};
  };
  Json::Array nodes;
  Json::Object bones;
  for (std::size_t i = 0; i < model.nodes.size(); ++i) {
    const AvatarNode& node = model.nodes[i];
    const Vec3 step = rotated(inverse(axes(node.parent)), node.rest.translation * size);
    const Quaternion turn = inverse(axes(node.parent)) * axes(i);
    nodes.emplace_back(Json::Object{{"name", kind == "mixamo" ? mixamo_name(node.name) : ""},
                                    {"translation", Json::Array{step.x, step.y, step.z}},
                                    {"rotation", Json::Array{turn.x, turn.y, turn.z, turn.w}}});
    if (node.parent) list_in(*nodes[*node.parent].object(), "children").emplace_back(i);
    if (node.is_joint) set(bones, node.name, Json::Object{{"node", i}});
  }
  AnimatedFile file;
  set(file.document, "nodes", nodes);
  Json::Object extension;
  set(extension, "humanoid", Json::Object{{"humanBones", bones}});
  if (kind != "mixamo") set(file.document, "extensions", Json::Object{{std::string(kind), extension}});
  return file;
}

void AnimatedFile::begin_animation(std::string_view name) {
  list_in(document, "animations").emplace_back(Json::Object{{"name", name}});
}

void AnimatedFile::add(std::string_view target, std::string_view interpolation,
                       const std::vector<float>& seconds, const std::vector<float>& values,
                       std::size_t width) {
  const std::size_t input = add_accessor(seconds, 1);
  const std::size_t output = add_accessor(values, width);
  if (find(document, "animations") == nullptr) begin_animation("main");
  Json::Object& animation = *list_in(document, "animations").back().object();
  const std::size_t sampler = list_in(animation, "samplers").size();
  list_in(animation, "samplers")
      .emplace_back(Json::Object{{"input", input}, {"output", output}, {"interpolation", interpolation}});
  list_in(animation, "channels")
      .emplace_back(Json::Object{{"sampler", sampler}, {"target", must(parse_json(target))}});
}

std::size_t AnimatedFile::add_accessor(const std::vector<float>& numbers, std::size_t width) {
  const std::size_t index = list_in(document, "accessors").size();
  const std::size_t length = numbers.size() * sizeof(float);
  list_in(document, "bufferViews")
      .emplace_back(Json::Object{{"buffer", 0}, {"byteOffset", buffer_.size()}, {"byteLength", length}});
  list_in(document, "accessors")
      .emplace_back(Json::Object{{"bufferView", index},
                                 {"componentType", 5126},
                                 {"count", numbers.size() / width},
                                 {"type", width == 1 ? "SCALAR" : fmt::format("VEC{}", width)}});
  buffer_.append(reinterpret_cast<const char*>(numbers.data()), length);
  list_in(document, "buffers").assign(1, Json::Object{{"uri", "keys.bin"}, {"byteLength", buffer_.size()}});
  return index;
}

FileReader AnimatedFile::reader() const {
  return [buffer = buffer_](std::string_view path) -> Result<std::string> {
    if (path == "keys.bin") return buffer;
    if (path == "skin.png") return "\x89PNG, or its start";
    return failure("", "there is no such file");
  };
}

std::string AnimatedFile::text() const {
  return to_text(document);
}

Result<Imported> AnimatedFile::read(Report& report) const {
  return read_score(text(), report, reader());
}

Score AnimatedFile::score() const {
  Report report;
  return must(read(report)).score;
}

Gltf AnimatedFile::open() const {
  Report report;
  return must(Gltf::open(text(), reader(), report));
}

std::string target_of(std::size_t node, std::string_view path) {
  return fmt::format(R"({{"node": {}, "path": "{}"}})", node, path);
}

AvatarPlaying::AvatarPlaying(const Avatar& avatar, const Score& score)
    : playing_(Performer(bare_character(avatar, score))), poser_(avatar, playing_.actor.body()) {
  playing_.play(score);
}

const AvatarPose& AvatarPlaying::at(Time time) {
  playing_.actor.advance(time, playing_.frame);
  poser_.pose(playing_.frame.channels(), pose_);
  return pose_;
}

double degrees_between(Quaternion a, Quaternion b) {
  const Quaternion gap = inverse(normalised(a)) * normalised(b);
  return maths::degrees(2 * std::atan2(length(Vec3{gap.x, gap.y, gap.z}), std::abs(gap.w)));
}

std::vector<std::string> keyed_channels(const Score& score) {
  std::vector<std::string> names;
  for (const Track& track : score.timelines.at(0).tracks) {
    const std::vector<std::string>& channels = std::get<Curve>(track.content).channels;
    names.insert(names.end(), channels.begin(), channels.end());
  }
  return names;
}

}  // namespace troupe::test
