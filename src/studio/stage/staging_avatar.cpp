#include "studio/stage/staging_avatar.hpp"

#include <algorithm>
#include <utility>

#include "base/json_fields.hpp"
#include "formats/gltf/export_file.hpp"
#include "formats/gltf/figure.hpp"
#include "formats/gltf/reading.hpp"
#include "picture/viewfinder.hpp"
#include "studio/stage/staging_json.hpp"

namespace troupe::studio {
namespace {

using picture::Framing;

/// Each texture names its picture plainly, and what the stage has no use for is gone.
Json::Object plain_document(const Gltf::Data& file) {
  Json::Object document = *file.json.object();
  for (const char* name : {"animations", "extensionsRequired"}) remove_member(document, name);
  Report ignored;
  gltf::Survey survey(file.json, ignored);
  Json::Array& textures = gltf::array_in(document, "textures");
  for (std::size_t i = 0; i < textures.size(); ++i) {
    Json::Object* texture = textures[i].object();
    if (texture == nullptr) continue;
    for (const char* name : {"extensions", "source"}) remove_member(*texture, name);
    if (const auto image = gltf::image_of(survey.at(gltf::List::textures, i)))
      set(*texture, "source", *image);
  }
  return document;
}

/// The file with no pictures and no compression. It is opened afresh, so that what was unpacked is checked.
Result<Gltf> geometry_of(const Gltf::Data& file, const std::map<std::size_t, std::string>& unpacked) {
  Json::Object document = plain_document(file);
  std::map<std::string, std::string_view, std::less<>> contents;
  Json::Array buffers;
  Json::Array& views = gltf::array_in(document, "bufferViews");
  for (std::size_t i = 0; i < views.size(); ++i) {
    const auto given = unpacked.find(i);
    const Result<std::string_view> bytes =
        given != unpacked.end() ? std::string_view(given->second) : gltf::view_bytes(file, i);
    if (!bytes) return failure(bytes.error());
    contents[std::to_string(i)] = *bytes;
    buffers.emplace_back(Json::Object{{"uri", std::to_string(i)}, {"byteLength", bytes->size()}});
    Json::Object view{{"buffer", i}, {"byteLength", bytes->size()}};
    if (file.views[i].stride > 0) set(view, "byteStride", file.views[i].stride);
    views[i] = std::move(view);
  }
  set(document, "buffers", std::move(buffers));
  const FileReader read = [contents](std::string_view name) -> Result<std::string> {
    const auto found = contents.find(name);
    if (found == contents.end()) return failure("", "it is no part of the geometry");
    return std::string(found->second);
  };
  Report told_before;
  return Gltf::open(to_compact_text(document), read, told_before);
}

void send_finish(Call& call, const Finish& finish, std::size_t shown) {
  const auto [red, green, blue, opacity] = finish.colour;
  const std::array values{red,
                          green,
                          blue,
                          opacity,
                          finish.emission.x,
                          finish.emission.y,
                          finish.emission.z,
                          finish.uv_offset.x,
                          finish.uv_offset.y,
                          finish.uv_scale.x,
                          finish.uv_scale.y,
                          finish.texture ? static_cast<float>(*finish.texture) : -1.F,
                          static_cast<float>(shown)};
  call.send(std::span<const float>(values));
}

}  // namespace

void offer_avatar_file(Commands& commands, const std::function<StagedAvatar&(const Call&)>& find) {
  const auto offer = [&](const std::string& name, auto method) {
    commands[name] = [find, method](Call& call) { return (find(call).*method)(call); };
  };
  offer("stage.avatar_document", &StagedAvatar::send_document);
  offer("stage.avatar_buffer", &StagedAvatar::send_buffer);
  offer("stage.avatar_picture", &StagedAvatar::send_picture);
  offer("stage.avatar_unpacked", &StagedAvatar::take_unpacked_view);
  commands["stage.avatar_measure"] = [find](Call& call) { return find(call).measure(); };
}

void send_avatar_pose(Call& call, const AvatarPose& pose) {
  for (std::size_t node = 0; node < pose.nodes.size(); ++node) {
    send_transform(call, pose.nodes[node]);
    call.send(std::span<const float>(pose.shapes[node]));
  }
  for (std::size_t i = 0; i < pose.finishes.size(); ++i)
    send_finish(call, pose.finishes[i], pose.materials[i]);
}

struct StagedAvatar::Cameras {
  picture::Viewfinder face;
  picture::Viewfinder body;
  picture::PosedFigure bones;  // With no meshes, since the cameras follow a node.
};

StagedAvatar::StagedAvatar(Gltf file) : file_(std::move(file)) {}
StagedAvatar::~StagedAvatar() = default;

Json StagedAvatar::send_document(Call& call) const {
  Json::Object document = plain_document(file_.data());
  const Json::Array& used = gltf::array_in(document, "extensionsUsed");
  if (std::count(used.begin(), used.end(), Json("KHR_draco_mesh_compression")) > 0) {
    refuse("it is compressed with Draco, which Troupe cannot draw",
           "save the avatar with meshopt compression, or with none");
  }
  call.reply = to_compact_text(document);
  Json::Array packed;
  for (std::size_t i = 0; i < file_.data().views.size(); ++i) {
    if (file_.data().views[i].unreadable) packed.emplace_back(i);
  }
  return packed;
}

Json StagedAvatar::send_buffer(Call& call) const {
  call.reply = file_.data().buffers[call.index("buffer", file_.data().buffers.size())];
  return {};
}

Json StagedAvatar::send_picture(Call& call) const {
  call.reply = need(gltf::read_image(file_.data(), call.index("image", UINT32_MAX)));
  return {};
}

Json StagedAvatar::take_unpacked_view(const Call& call) {
  unpacked_[call.index("view", file_.data().views.size())] = call.bytes;
  return {};
}

Json StagedAvatar::measure() {
  const std::map<std::size_t, std::string> unpacked = std::exchange(unpacked_, {});
  if (cameras_) return stance_;
  Report of_pictures;  // They are the page's to decode, and to speak of.
  auto figure = need(read_figure(need(geometry_of(file_.data(), unpacked)), {}, of_pictures));
  const Skeleton skeleton(file_.avatar());
  const Quaternion facing = skeleton.facing();
  const picture::PosedFigure resting(std::make_shared<picture::Figure>(std::move(figure)), file_.avatar(),
                                     facing);
  cameras_ =
      std::make_unique<Cameras>(Cameras{{resting, skeleton, {.framing = Framing::face}},
                                        {resting, skeleton, {.framing = Framing::body}},
                                        {std::make_shared<picture::Figure>(), file_.avatar(), facing}});
  Json::Array shape_counts;
  for (const AvatarNode& node : file_.avatar().nodes) shape_counts.emplace_back(node.shapes.size());
  const picture::Box& whole = cameras_->body.whole();
  stance_ =
      Json::Object{{"facing", Json::Array{facing.x, facing.y, facing.z, facing.w}},
                   {"shape_counts", std::move(shape_counts)},
                   {"size", whole.is_empty() ? 1 : length(whole.size())},
                   {"least", to_json(whole.is_empty() ? Vec3{} : whole.least)},
                   {"most", to_json(whole.is_empty() ? grey(1) : whole.most)},
                   {"ground", skeleton.is_humanoid() && !whole.is_empty() ? Json(whole.least.y) : Json()}};
  return stance_;
}

Json StagedAvatar::send_pose(Call& call, const Body& body, std::span<const float> channels) {
  if (!cameras_) refuse("the avatar has not been measured");
  if (!poser_ || &body.data() != &body_.data()) {
    body_ = body;
    poser_.emplace(file_.avatar(), body);
  }
  poser_->pose(channels, pose_);
  send_avatar_pose(call, pose_);

  cameras_->bones.pose(pose_);
  const picture::Camera camera =
      (call.flag("whole") ? cameras_->body : cameras_->face).camera(cameras_->bones);
  return Json::Object{{"position", to_json(camera.position)},
                      {"target", to_json(camera.target)},
                      {"field_of_view_deg", camera.field_of_view_deg}};
}

}  // namespace troupe::studio
