#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/text.hpp"
#include "formats/gltf/reading.hpp"
#include "formats/gltf/vrma_names.hpp"

namespace troupe::gltf {
namespace {

constexpr Vec3 usual_eye_offset{0, 0.06F, 0};

/// The VRM 1.0 name of the preset that has this name in either version, in any letter case. Or empty.
std::string_view preset_named(std::string_view name) {
  for (const vrma::Preset& preset : vrma::presets) {
    if (equal_ignoring_case(name, preset.name) || equal_ignoring_case(name, preset.old_name))
      return preset.name;
  }
  return {};
}

Mixture::Override read_override(const Part& part) {
  if (part.text() == "block") return Mixture::Override::block;
  return part.text() == "blend" ? Mixture::Override::blend : Mixture::Override::none;
}

VrmLookAt::Range read_range(const Part& input, const Part& output, bool by_bones) {
  constexpr float least_input_deg = 0.01F;  // It is a divisor.
  return {std::max(input.number(90), least_input_deg), output.number(by_bones ? 10 : 1)};
}

class VrmReader {
 public:
  VrmReader(Survey& survey, const Avatar& avatar) : survey_(survey), avatar_(avatar) {}

  Vrm read_modern(const Part& root) {
    for (const Part& bone : root["humanoid"]["humanBones"].members()) add_bone(std::string(bone.key()), bone);
    for (const Part& part : root["expressions"]["preset"].members()) {
      add_modern_expression(part, preset_named(part.key()) == part.key());
    }
    for (const Part& part : root["expressions"]["custom"].members()) add_modern_expression(part, false);
    if (const Part look = root["lookAt"].named("VRM look-at")) {
      const bool by_bones = look["type"].text() != "expression";
      const auto range = [&](std::string_view name) {
        return read_range(look[name]["inputMaxValue"], look[name]["outputScale"], by_bones);
      };
      vrm_.look_at = {by_bones,
                      look["offsetFromHeadBone"].vec3(usual_eye_offset),
                      range("rangeMapHorizontalInner"),
                      range("rangeMapHorizontalOuter"),
                      range("rangeMapVerticalDown"),
                      range("rangeMapVerticalUp")};
    }
    return finished();
  }

  Vrm read_old(const Part& root) {
    vrm_.version = 0;
    for (const Part& bone : root["humanoid"]["humanBones"].items()) {
      add_bone(vrma::modern_bone_name(bone["bone"].text()), bone);
    }
    add_old_expressions(root["blendShapeMaster"]["blendShapeGroups"].items());
    if (const Part look = root["firstPerson"].named("VRM look-at")) {
      look["firstPersonBone"].index_or_none(List::nodes);
      const bool by_bones = look["lookAtTypeName"].text() != "BlendShape";
      const auto range = [&](std::string_view name) {
        return read_range(look[name]["xRange"], look[name]["yRange"], by_bones);
      };
      // The offset was written in Unity's left-handed space.
      const Part offset = look["firstPersonBoneOffset"];
      vrm_.look_at = {by_bones,
                      {offset["x"].number(0), offset["y"].number(usual_eye_offset.y), -offset["z"].number(0)},
                      range("lookAtHorizontalInner"),
                      range("lookAtHorizontalOuter"),
                      range("lookAtVerticalDown"),
                      range("lookAtVerticalUp")};
    }
    return finished();
  }

 private:
  Vrm finished() {
    // Presets go first, so that they keep their names.
    std::vector<VrmExpression*> order;
    for (VrmExpression& expression : vrm_.expressions) order.push_back(&expression);
    std::stable_partition(order.begin(), order.end(), [](auto* expression) { return expression->preset; });
    std::vector<std::string> names;
    names.reserve(order.size());
    for (auto* expression : order)
      names.push_back(expression->name.empty() ? "expression" : expression->name);
    make_unique(names);
    for (std::size_t i = 0; i < order.size(); ++i) order[i]->name = std::move(names[i]);
    return std::move(vrm_);
  }

  void add_bone(const std::string& name, const Part& entry) {
    const Part bone = entry.named("VRM bone " + in_quotes(name));
    const auto node = bone["node"].index_or_none(List::nodes);
    if (!node) return bone.warn("it names no node, and is left out");
    if (name.empty() || vrm_.bones.contains(name) || !bone_nodes_.insert(*node).second) {
      return bone.warn("its name is missing, or its name or node is another bone's, so it is left out");
    }
    vrm_.bones[name] = *node;
  }

  /// Editing a mesh in a VRM tool often leaves binds to morph targets that are gone.
  void bind_shape(const Part& bind, std::size_t node, float weight, VrmExpression& expression) {
    const Part index = bind["index"];
    if (index.is_negative() || index.whole() >= avatar_.nodes[node].shapes.size()) {
      bind.warn(fmt::format("node {} has no morph target {}, so the bind is left out",
                            in_quotes(avatar_.nodes[node].name), index.number()));
    } else {
      expression.shapes.push_back({node, static_cast<std::size_t>(index.whole()), weight});
    }
  }

  static void bind_colour(const Part& bind, std::size_t material, std::string_view property,
                          VrmExpression& expression) {
    const bool emission = property == "emissionColor" || property == "_EmissionColor";
    if (!emission && property != "color" && property != "_Color") {
      return bind.warn(fmt::format("Troupe does not animate a material's {}", in_quotes(property)));
    }
    VrmExpression::ColourBind colour{material, emission, {0, 0, 0, 1}};
    bind["targetValue"].numbers(colour.target, 3);
    expression.colours.push_back(colour);
  }

  void add_modern_expression(const Part& entry, bool preset) {
    const Part part = entry.named("VRM expression " + in_quotes(entry.key()));
    VrmExpression expression{.name = std::string(entry.key()),
                             .preset = preset,
                             .binary = part["isBinary"].is_true(),
                             .override_mouth = read_override(part["overrideMouth"]),
                             .override_blink = read_override(part["overrideBlink"]),
                             .override_look = read_override(part["overrideLookAt"])};
    const auto target = [](const Part& bind, std::string_view name, List list) {
      const auto index = bind[name].index_or_none(list);
      if (!index) bind.warn(fmt::format("it names no {}, and is left out", name));
      return index;
    };
    for (const Part& bind : part["morphTargetBinds"].items("bind")) {
      if (const auto node = target(bind, "node", List::nodes)) {
        bind_shape(bind, *node, bind["weight"].number(1), expression);
      }
    }
    for (const Part& bind : part["materialColorBinds"].items("colour bind")) {
      if (const auto material = target(bind, "material", List::materials)) {
        bind_colour(bind, *material, bind["type"].text(), expression);
      }
    }
    for (const Part& bind : part["textureTransformBinds"].items("texture bind")) {
      if (const auto material = target(bind, "material", List::materials)) {
        expression.uvs.push_back({*material, bind["offset"].vec2({}), bind["scale"].vec2({1, 1})});
      }
    }
    vrm_.expressions.push_back(std::move(expression));
  }

  void add_old_expressions(const std::vector<Part>& groups) {
    nodes_of_mesh_.resize(survey_.size(List::meshes));
    for (std::size_t i = 0; i < avatar_.nodes.size(); ++i) {
      if (const auto mesh = survey_.at(List::nodes, i)["mesh"].index(List::meshes)) {
        nodes_of_mesh_[*mesh].push_back(i);
      }
    }
    for (std::size_t i = 0; i < avatar_.materials.size(); ++i) {
      materials_named_[survey_.at(List::materials, i)["name"].text()].push_back(i);
    }
    for (const Part& group : groups) vrm_.expressions.push_back(read_old_expression(group));

    // A preset that no group claims goes to a custom group of its name, such as VRoid's "Surprised".
    std::set<std::string_view> claimed;
    for (const std::string_view member : {"presetName", "name"}) {
      for (std::size_t i = 0; i < groups.size(); ++i) {
        VrmExpression& expression = vrm_.expressions[i];
        const std::string_view preset = preset_named(groups[i][member].text());
        if (expression.preset || preset.empty() || !claimed.insert(preset).second) continue;
        expression.name = preset;
        expression.preset = true;
      }
    }
  }

  VrmExpression read_old_expression(const Part& entry) {
    const std::string_view name =
        entry["name"].text().empty() ? entry["presetName"].text() : entry["name"].text();
    const Part group = entry.named("VRM expression " + in_quotes(name));
    VrmExpression expression{.name = std::string(name), .binary = group["isBinary"].is_true()};
    for (const Part& bind : group["binds"].items("bind")) {
      const auto mesh = bind["mesh"].index_or_none(List::meshes);
      if (!mesh || nodes_of_mesh_[*mesh].empty()) {
        bind.warn("it names no mesh that is in use, and is left out");
      } else if (bind.afford(nodes_of_mesh_[*mesh].size(), bytes_per_bind)) {
        for (const std::size_t node : nodes_of_mesh_[*mesh]) {
          bind_shape(bind, node, bind["weight"].number(100) / 100, expression);
        }
      }
    }
    for (const Part& bind : group["materialValues"].items("material value"))
      bind_old_material(bind, expression);
    return expression;
  }

  void bind_old_material(const Part& bind, VrmExpression& expression) {
    const std::string_view name = bind["materialName"].text();
    const auto found = materials_named_.find(name);
    if (found == materials_named_.end()) {
      return bind.warn(fmt::format("there is no material {}, so it is left out", in_quotes(name)));
    }
    if (!bind.afford(found->second.size(), bytes_per_bind)) return;
    const std::string_view property = bind["propertyName"].text();
    for (const std::size_t material : found->second) {
      if (!property.starts_with("_MainTex_ST")) {
        bind_colour(bind, material, property, expression);
        continue;
      }
      // Scale, then offset, with v running upwards. The endings _S and _T set one axis alone.
      std::array<float, 4> value{1, 1, 0, 0};
      bind["targetValue"].numbers(value, value.size());
      const Finish& rest = avatar_.materials[material].finish;
      VrmExpression::UvBind uv{material, {value[2], 1 - value[3] - value[1]}, {value[0], value[1]}};
      if (property == "_MainTex_ST_S")
        uv = {material, {uv.offset.x, rest.uv_offset.y}, {uv.scale.x, rest.uv_scale.y}};
      if (property == "_MainTex_ST_T")
        uv = {material, {rest.uv_offset.x, uv.offset.y}, {rest.uv_scale.x, uv.scale.y}};
      expression.uvs.push_back(uv);
    }
  }

  static constexpr std::size_t bytes_per_bind = 512;  // Enough for the warning that it may become.

  Survey& survey_;
  const Avatar& avatar_;
  Vrm vrm_;
  std::set<std::size_t> bone_nodes_;
  std::vector<std::vector<std::size_t>> nodes_of_mesh_;
  std::map<std::string_view, std::vector<std::size_t>> materials_named_;
};

}  // namespace

void read_vrm(Survey& survey, Gltf::Data& file) {
  VrmReader reader(survey, file.avatar);
  if (const Part modern = survey.root().extension("VRMC_vrm")) {
    file.avatar.vrm = reader.read_modern(modern.named("VRM"));
  } else if (const Part old = survey.root().extension("VRM")) {
    file.avatar.vrm = reader.read_old(old.named("VRM"));
  }
}

}  // namespace troupe::gltf
