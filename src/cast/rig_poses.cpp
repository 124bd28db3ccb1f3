#include "cast/rig_poses.hpp"

#include "cast/assets.hpp"
#include "character/channel_names.hpp"

namespace troupe::rigging {
namespace {

constexpr std::string_view side_mark = "{L}";

bool has_side(std::string_view text) {
  return text.find(side_mark) != std::string_view::npos;
}

std::string on_side(std::string text, char side) {
  for (std::size_t at = text.find(side_mark); at != std::string::npos; at = text.find(side_mark, at))
    text.replace(at, side_mark.size(), 1, side);
  return text;
}

/// A list's elements, or else the one value.
std::span<const Json> each_of(const Json& json) {
  return json.array() != nullptr ? std::span<const Json>(*json.array()) : std::span(&json, 1);
}

std::optional<std::string_view> after(std::string_view prefix, std::string_view text) {
  return text.starts_with(prefix) ? std::optional(text.substr(prefix.size())) : std::nullopt;
}

}  // namespace

void Pose::add(const Pose& other, double amount) {
  for (const auto& [channel, weight] : other.weights) weights[channel] += weight * amount;
  for (const auto& [bone, turn] : other.turns_deg) turns_deg[bone] += turn * static_cast<float>(amount);
  presets.insert(other.presets.begin(), other.presets.end());
}

PoseBook::PoseBook(const Avatar& avatar, const Skeleton& skeleton, std::span<const Mixture> mixtures)
    : skeleton_(skeleton), shape_channels_(avatar) {
  for (std::size_t node = 0; node < avatar.nodes.size(); ++node) {
    for (std::size_t shape = 0; shape < avatar.nodes[node].shapes.size(); ++shape)
      shapes_.add(avatar.nodes[node].shapes[shape].name, {node, shape});
  }
  for (const Mixture& mixture : mixtures) {
    if (mixture.binds.empty()) continue;
    expressions_.add(mixture.name, {0, expression_channels_.size()});
    expression_channels_.push_back(channel_names::expression(mixture.name));
  }
  for (const Asset& file : assets::presets()) {
    if (!file.path.ends_with(".json")) continue;
    const Json preset = parse_json(file.bytes).value();
    const Json* signs = preset.find("signs");
    if (signs != nullptr && shapes_.find(*signs->string()).empty()) continue;
    read_recipes(preset.find("poses"), preset_names_.size(), poses_);
    read_recipes(preset.find("stand_ins"), preset_names_.size(), stand_ins_);
    preset_names_.push_back(*preset.find("name")->string());
  }
}

PoseBook::Recipe PoseBook::read_recipe(const Json& source, std::size_t preset, std::string_view sides) {
  Recipe recipe{.preset = preset};
  const auto add = [&](const std::string& term, double amount) {
    const bool is_first = recipe.terms.empty();
    for (const char side : has_side(term) ? sides : sides.substr(0, 1))
      recipe.terms.push_back({on_side(term, side), amount, is_first});
  };
  if (const std::string* term = source.string()) {
    add(*term, 1);
  } else {
    for (const JsonMember& member : *source.object()) add(member.name, *member.value.number());
  }
  return recipe;
}

void PoseBook::read_recipes(const Json* section, std::size_t preset, Recipes& recipes) {
  if (section == nullptr) return;
  for (const JsonMember& pose : *section->object()) {
    for (const Json& source : each_of(pose.value)) {
      if (has_side(pose.name)) {
        recipes[on_side(pose.name, 'L')].push_back(read_recipe(source, preset, "L"));
        recipes[on_side(pose.name, 'R')].push_back(read_recipe(source, preset, "R"));
      } else {
        recipes[pose.name].push_back(read_recipe(source, preset, "LR"));
      }
    }
  }
}

std::optional<Pose> PoseBook::pose(const std::string& name) {
  // It is entered as absent first, so recipes that name each other come to an end.
  const auto [entry, is_new] = known_.try_emplace(name);
  if (is_new) entry->second = follow_first(poses_, name);
  return entry->second;
}

std::optional<Pose> PoseBook::stand_in(const std::string& name) {
  return follow_first(stand_ins_, name);
}

std::optional<Pose> PoseBook::follow_first(const Recipes& recipes, const std::string& name) {
  const auto found = recipes.find(name);
  if (found == recipes.end()) return std::nullopt;
  for (const Recipe& recipe : found->second) {
    if (std::optional<Pose> whole = follow(recipe)) return whole;
  }
  return std::nullopt;
}

std::optional<Pose> PoseBook::follow(const Recipe& recipe) {
  Pose whole;
  for (const Term& term : recipe.terms) {
    const std::optional<Pose> part = resolve(term.name, recipe.preset);
    if (!part && term.is_required) return std::nullopt;
    if (part) whole.add(*part, term.amount);
  }
  return whole;
}

std::optional<Pose> PoseBook::resolve(const std::string& term, std::size_t preset) {
  if (const auto name = after("=", term)) return pose(std::string(*name));
  if (const auto axis = after("bone.", term)) {
    const std::string bone(axis->substr(0, axis->find('.')));
    if (skeleton_.find(bone) == nullptr) return std::nullopt;
    const auto about = [&](char letter) { return axis->back() == letter ? 1.0F : 0.0F; };
    return Pose{.turns_deg = {{bone, Vec3{about('x'), about('y'), about('z')}}}};
  }
  Pose named{.presets = {preset}};
  if (const auto spellings = after("expression.", term)) {
    for (const NameIndex::Entry entry : expressions_.find(*spellings))
      named.weights[expression_channels_[entry.item]] = 1;
  } else {
    std::vector<VrmExpression::ShapeBind> shapes;
    for (const NameIndex::Entry entry : shapes_.find(term)) shapes.push_back({entry.list, entry.item});
    for (const Mixture::Bind& bind : shape_channels_.of(shapes)) named.weights[bind.channel] = 1;
  }
  return named.weights.empty() ? std::nullopt : std::optional(named);
}

}  // namespace troupe::rigging
