// print_poses AVATAR FRAMES: turns each line that `troupe sample` printed into the avatar's pose, in glTF's
// terms.

#include <fmt/format.h>

#include <fstream>

#include "disk/files.hpp"
#include "troupe/avatar/poser.hpp"
#include "troupe/formats/gltf/gltf.hpp"

namespace troupe {
namespace {

Json json_of(Vec3 a) {
  return Json::Array{a.x, a.y, a.z};
}

Json json_of(const AvatarPose& pose, const Json& frame) {
  Json::Array nodes;
  for (std::size_t i = 0; i < pose.nodes.size(); ++i) {
    const auto& [translation, turn, scale] = pose.nodes[i];
    nodes.emplace_back(Json::Object{{"translation", json_of(translation)},
                                    {"rotation", Json::Array{turn.x, turn.y, turn.z, turn.w}},
                                    {"scale", json_of(scale)},
                                    {"weights", Json::Array(pose.shapes[i].begin(), pose.shapes[i].end())}});
  }
  Json::Array colours;
  for (const Finish& finish : pose.finishes)
    colours.emplace_back(Json::Array(finish.colour.begin(), finish.colour.end()));
  Json::Object posed = *frame.object();
  set(posed, "nodes", std::move(nodes));
  set(posed, "colours", std::move(colours));
  return posed;
}

Result<void> print_poses(const std::filesystem::path& avatar, const std::filesystem::path& frames) {
  Report ignored;
  const Result<Gltf> file = read_file(avatar).and_then([&](const std::string& bytes) {
    return Gltf::open(bytes, reader_within(avatar.parent_path()), ignored);
  });
  if (!file) return failure(file.error());
  std::optional<Poser> poser;
  AvatarPose pose;
  std::ifstream lines(frames);
  for (std::string line; std::getline(lines, line);) {
    const Result<Json> frame = parse_json(line);
    if (!frame) return failure(frame.error());
    std::vector<Channel> channels;
    std::vector<float> values;
    for (const auto& [name, value] : *frame->find("channels")->object()) {
      channels.push_back({name});
      values.push_back(static_cast<float>(*value.number()));
    }
    if (!poser) poser.emplace(file->avatar(), Body(std::move(channels)));
    poser->pose(values, pose);
    fmt::print("{}\n", to_compact_text(json_of(pose, *frame)));
  }
  return {};
}

}  // namespace
}  // namespace troupe

int main(int count, char** words) {  // NOLINT(bugprone-exception-escape)
  if (count != 3) return 2;
  const auto printed = troupe::print_poses(words[1], words[2]);
  if (!printed) fmt::print(stderr, "{}\n", to_string(printed.error()));
  return printed ? 0 : 1;
}
