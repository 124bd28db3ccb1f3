#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "formats/gltf/reading.hpp"
#include "formats/gltf/uri.hpp"

namespace troupe::gltf {
namespace {

/// What one pass over an accessor's numbers found.
struct Extent {
  float least = 0;
  float most = 0;
  bool finite = true;
};

class Checker {
 public:
  Checker(Survey& survey, const Gltf::Data& file)
      : survey_(survey), file_(file), cosmetic_(file.accessors.size()) {}

  void run() {
    measure_accessors();
    if (survey_.fault()) return;
    for (const Part& mesh : survey_.all(List::meshes)) check_mesh(mesh);
    for (const Part& skin : survey_.all(List::skins)) check_skin(skin);
    if (survey_.fault()) return;
    for (const Part& node : survey_.all(List::nodes)) check_node(node);
    if (survey_.fault()) return;
    for (const Part& animation : survey_.all(List::animations)) check_animation(animation);
    check_scenes();
    check_pictures();
    check_vrm_animation();
    check_finite();
  }

 private:
  struct MeshFacts {
    std::size_t targets = 0;
    std::optional<std::size_t> highest_joints;  // The accessor with the highest joint index that has weight.
    float highest_joint = 0;
  };

  void measure_accessors() {
    for (std::size_t i = 0; i < file_.accessors.size(); ++i) {
      Extent& extent = extents_.emplace_back();
      const StoredAccessor& stored = file_.accessors[i];
      if ((!stored.dense && !stored.sparse) || !is_readable(file_, i)) continue;
      const Result<Numbers> numbers = read_raw_numbers(file_, i);
      if (!numbers) return survey_.at(List::accessors, i).fail(numbers.error().cause);
      for (const float value : numbers->values) {
        extent = {std::min(extent.least, value), std::max(extent.most, value),
                  extent.finite && std::isfinite(value)};
      }
    }
  }

  /// The accessor that `reference` names, if it has `count` elements or more, of a width within the bounds.
  std::optional<std::size_t> expect(const Part& reference, std::uint64_t count, std::size_t least_width,
                                    std::size_t most_width) {
    const auto index = reference.required_index(List::accessors);
    if (!index) return std::nullopt;
    const StoredAccessor& accessor = file_.accessors[*index];
    if (accessor.width() < least_width || accessor.width() > most_width) {
      reference.fail(fmt::format("{} needs {} numbers to an element, but accessor {} has {}",
                                 in_quotes(reference.key()), least_width, *index, accessor.width()));
    } else if (accessor.count < count) {
      reference.fail(fmt::format("{} needs {} elements, but accessor {} has {}", in_quotes(reference.key()),
                                 count, *index, accessor.count));
    }
    return survey_.fault() ? std::nullopt : index;
  }

  void check_attributes(const Part& attributes, std::size_t vertices, bool is_target) {
    for (const Part& attribute : attributes.members()) {
      // Early VRM exporters write -1 for what a morph target lacks.
      if (!attribute || (is_target && attribute.is_negative())) continue;
      const std::string name = lower_case(attribute.key());
      std::optional<std::size_t> cosmetic;
      if (name == "position") {
        expect(attribute, vertices, 3, 3);
      } else if (name.starts_with("joints_") || name.starts_with("weights_")) {
        expect(attribute, vertices, 4, 4);
      } else if (name == "normal") {
        cosmetic = expect(attribute, vertices, 3, 3);
      } else if (name.starts_with("texcoord_")) {
        cosmetic = expect(attribute, vertices, 2, 4);
      } else if (name == "color_0") {
        cosmetic = expect(attribute, vertices, 3, 4);
      } else {
        cosmetic = attribute.index(List::accessors);
      }
      if (cosmetic) cosmetic_[*cosmetic] = true;
    }
  }

  void check_primitive(const Part& primitive, MeshFacts& facts) {
    primitive["material"].index_or_none(List::materials);
    primitive.extension("KHR_draco_mesh_compression")["bufferView"].index(List::views);
    if (primitive["mode"].whole(4) > 6) primitive.fail("its \"mode\" is not one of glTF's");
    const Part attributes = primitive["attributes"];
    const auto positions = attributes["POSITION"].index(List::accessors);
    const std::size_t vertices = positions ? file_.accessors[*positions].count : 0;
    check_attributes(attributes, vertices, false);
    for (const Part& target : primitive["targets"].items("morph target")) {
      check_attributes(target, vertices, true);
    }
    if (const auto indices = primitive["indices"] ? expect(primitive["indices"], 0, 1, 1) : std::nullopt) {
      const Extent& extent = extents_[*indices];
      if (positions && file_.accessors[*indices].count > 0 &&
          (extent.least < 0 || extent.most >= static_cast<double>(vertices))) {
        primitive.fail(fmt::format("accessor {} refers to vertex {}, which is out of range: there are {}",
                                   *indices, extent.least < 0 ? extent.least : extent.most, vertices));
      }
    }
    for (const Part& attribute : attributes.members()) {
      if (attribute.key().starts_with("JOINTS_")) note_joints(attributes, attribute, facts);
    }
  }

  /// Exporters leave any index where the weight is zero, so only those with weight count.
  void note_joints(const Part& attributes, const Part& attribute, MeshFacts& facts) {
    const std::string partner = "WEIGHTS_" + std::string(attribute.key().substr(7));
    const auto joints = attribute.index(List::accessors);
    const auto weights = attributes[partner].index(List::accessors);
    if (!joints || !weights || survey_.fault()) return;
    if (extents_[*joints].least < 0) {
      return attribute.fail(fmt::format("accessor {} has a negative joint index", *joints));
    }
    const auto [known, is_new] = highest_joints_.try_emplace({*joints, *weights}, 0.0F);
    if (is_new && is_readable(file_, *joints) && is_readable(file_, *weights) &&
        attribute.afford(file_.accessors[*joints].count + file_.accessors[*weights].count, 4)) {
      const std::vector<float> indexes = read_numbers(file_, *joints)->values;
      const std::vector<float> shares = read_numbers(file_, *weights)->values;
      for (std::size_t i = 0; i < std::min(indexes.size(), shares.size()); ++i) {
        if (shares[i] > 0) known->second = std::max(known->second, indexes[i]);
      }
    }
    if (known->second >= facts.highest_joint) facts = {facts.targets, joints, known->second};
  }

  void check_mesh(const Part& mesh) {
    MeshFacts facts{.targets = count_targets(mesh)};
    for (const Part& primitive : mesh["primitives"].items("primitive")) check_primitive(primitive, facts);
    meshes_.push_back(facts);
  }

  void check_skin(const Part& skin) {
    const std::vector<Part> joints = skin["joints"].items();
    for (const Part& joint : joints) joint.required_index(List::nodes);
    skin["skeleton"].index_or_none(List::nodes);
    if (skin["inverseBindMatrices"]) expect(skin["inverseBindMatrices"], joints.size(), 16, 16);
    joint_counts_.push_back(joints.size());
  }

  void check_node(const Part& node) {
    node["camera"].index_or_none(List::cameras);
    const auto mesh = node["mesh"].index(List::meshes);
    const auto skin = node["skin"].index(List::skins);
    node_targets_.push_back(mesh ? meshes_[*mesh].targets : 0);
    if (!mesh || !skin) return;
    const MeshFacts& facts = meshes_[*mesh];
    if (facts.highest_joints && facts.highest_joint >= static_cast<double>(joint_counts_[*skin])) {
      node.fail(
          fmt::format("accessor {} of mesh {} refers to joint {}, which is out of range: skin {} has {}",
                      *facts.highest_joints, *mesh, facts.highest_joint, *skin, joint_counts_[*skin]));
    }
  }

  void check_animation(const Part& animation) {
    const std::vector<Part> samplers = animation["samplers"].items("sampler");
    for (const Part& sampler : samplers) {
      expect(sampler["input"], 0, 1, 1);
      sampler["output"].required_index(List::accessors);
    }
    for (const Part& channel : animation["channels"].items("channel")) {
      const std::uint64_t index = channel["sampler"].whole();
      const auto node = channel["target"]["node"].index(List::nodes);
      if (index >= samplers.size()) {
        return channel.fail(fmt::format(
            "it refers to sampler {}, which is out of range: the animation has {}", index, samplers.size()));
      }
      const Part& sampler = samplers[static_cast<std::size_t>(index)];
      const auto input = sampler["input"].index(List::accessors);
      if (!node || !input) continue;
      const std::uint64_t values = std::uint64_t{file_.accessors[*input].count} *
                                   (sampler["interpolation"].text() == "CUBICSPLINE" ? 3 : 1);
      const std::string_view path = channel["target"]["path"].text();
      if (path == "translation" || path == "scale") expect(sampler["output"], values, 3, 3);
      if (path == "rotation") expect(sampler["output"], values, 4, 4);
      if (path == "weights") expect(sampler["output"], values * node_targets_[*node], 1, 1);
    }
  }

  void check_scenes() {
    // Some exporters name scene 0 in a file that has none.
    if (survey_.size(List::scenes) > 0) survey_.root()["scene"].index(List::scenes);
    for (const Part& scene : survey_.all(List::scenes)) {
      for (const Part& node : scene["nodes"].items()) node.required_index(List::nodes);
    }
  }

  void check_pictures() {
    for (const Part& material : survey_.all(List::materials)) {
      for (const Part& reference : texture_references(material))
        reference["index"].index_or_none(List::textures);
    }
    for (const Part& texture : survey_.all(List::textures)) {
      image_of(texture);
      if (survey_.size(List::samplers) > 0) texture["sampler"].index_or_none(List::samplers);
    }
    for (const Part& image : survey_.all(List::images)) {
      const std::string_view uri = image["uri"].text();
      if (image["bufferView"].index_or_none(List::views) || uri.empty() || is_data_uri(uri)) continue;
      if (const auto path = path_within_folder(uri); !path) {
        image.warn(path.error().cause + ", so it is not read", path.error().remedy);
      }
    }
  }

  void check_vrm_animation() {
    const Part vrma = survey_.root().extension("VRMC_vrm_animation").named("VRM animation");
    for (const Part& group :
         {vrma["humanoid"]["humanBones"], vrma["expressions"]["preset"], vrma["expressions"]["custom"]}) {
      for (const Part& entry : group.members()) {
        entry.named("VRM animation, " + in_quotes(entry.key()))["node"].index(List::nodes);
      }
    }
    vrma["lookAt"]["node"].index(List::nodes);
  }

  void check_finite() {
    for (std::size_t i = 0; i < extents_.size(); ++i) {
      if (extents_[i].finite) continue;
      const Part accessor = survey_.at(List::accessors, i);
      if (!cosmetic_[i]) return accessor.fail("it holds a value that is NaN or infinite");
      accessor.warn("it holds values that are NaN or infinite, which are read as 0");
    }
  }

  Survey& survey_;
  const Gltf::Data& file_;
  std::vector<Extent> extents_;  // By accessor.
  std::vector<bool> cosmetic_;   // By accessor: whether it only shades, as normals do.
  std::vector<MeshFacts> meshes_;
  std::vector<std::size_t> joint_counts_;  // By skin.
  std::vector<std::size_t> node_targets_;  // By node.
  std::map<std::pair<std::size_t, std::size_t>, float>
      highest_joints_;  // By accessors of joints and weights.
};

}  // namespace

void check_parts(Survey& survey, const Gltf::Data& file) {
  Checker(survey, file).run();
}

}  // namespace troupe::gltf
