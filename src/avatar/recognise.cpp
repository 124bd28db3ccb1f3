#include "avatar/recognise.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "avatar/bone_label.hpp"

namespace troupe {
namespace {

using Nodes = std::vector<std::size_t>;
using Found = std::optional<std::size_t>;

/// Each costs a walk to the root, and a file could hold any number.
constexpr std::size_t most_candidates = 16;

/// The parts that a limb's bones may be called.
struct LimbPlan {
  std::array<std::string_view, 2> upper;
  std::array<std::string_view, 2> lower;
  std::string_view end;
};

constexpr LimbPlan arm_plan{{"UpperArm", "Shoulder"}, {"LowerArm", "LowerArm"}, "Hand"};
constexpr LimbPlan leg_plan{{"UpperLeg", "Leg"}, {"LowerLeg", "Leg"}, "Foot"};

struct Limb {
  std::size_t upper = 0;
  std::size_t lower = 0;
  std::size_t end = 0;
};

class Recogniser {
 public:
  Recogniser(std::span<const AvatarNode> nodes, const NodeTree& tree)
      : nodes_(nodes), tree_(tree), all_(nodes.size()) {
    std::iota(all_.begin(), all_.end(), 0);
    for (const AvatarNode& node : nodes) labels_.push_back(label_of(node.name));
  }

  [[nodiscard]] BoneNodes bones() const {
    const Nodes heads = candidates(all_, "Head");
    for (const std::size_t head : heads)
      if (BoneNodes found = body(head); is_whole(found)) return found;
    return bust(heads.empty() ? Found() : heads.front());
  }

 private:
  [[nodiscard]] bool is(std::size_t node, std::string_view part, std::string_view side = {}) const {
    return labels_[node].part == part && labels_[node].side == side;
  }

  /// The likeliest first.
  [[nodiscard]] Nodes candidates(Nodes among, std::string_view part, std::string_view side = {}) const {
    std::erase_if(among, [&](std::size_t node) { return !is(node, part, side); });
    const auto rank = [&](std::size_t node) {
      return std::tuple(!nodes_[node].is_joint, nodes_[node].has_mesh, labels_[node].doubt, tree_[node].depth,
                        node);
    };
    std::sort(among.begin(), among.end(), [&](std::size_t a, std::size_t b) { return rank(a) < rank(b); });
    among.resize(std::min(among.size(), most_candidates));
    return among;
  }

  [[nodiscard]] Found best(const Nodes& among, std::string_view part, std::string_view side = {}) const {
    const Nodes found = candidates(among, part, side);
    return found.empty() ? Found() : found.front();
  }

  /// The nearest ancestor that is one of `parts`. Of a bone that comes in several lengths, the first.
  [[nodiscard]] Found above(std::size_t node, std::array<std::string_view, 2> parts,
                            std::string_view side) const {
    Found at = tree_[node].parent;
    while (at && !is(*at, parts[0], side) && !is(*at, parts[1], side)) at = tree_[*at].parent;
    while (at && tree_[*at].parent && is(*tree_[*at].parent, labels_[*at].part, side)) at = tree_[*at].parent;
    return at;
  }

  /// Of the true chains, the one that joins the body nearest to `head`.
  [[nodiscard]] std::optional<Limb> limb(const LimbPlan& plan, std::string_view side,
                                         std::size_t head) const {
    std::optional<Limb> found;
    std::size_t depth = 0;
    for (const std::size_t end : candidates(all_, plan.end, side)) {
      const Found lower = above(end, plan.lower, side);
      const Found upper = lower ? above(*lower, plan.upper, side) : Found();
      const Found fork = upper ? tree_.fork(*upper, head) : Found();
      if (!fork || fork == upper || fork == head || tree_[*fork].depth <= depth) continue;
      found = Limb{*upper, *lower, end};
      depth = tree_[*fork].depth;
    }
    return found;
  }

  /// It is not whole if `head` is on no humanoid's shoulders.
  [[nodiscard]] BoneNodes body(std::size_t head) const {
    BoneNodes found = arms(head);
    if (found.empty()) return {};
    found["head"] = head;
    for (const std::string side : {"left", "right"}) {
      const auto leg = limb(leg_plan, side, head);
      if (!leg) return {};
      found.insert(
          {{side + "UpperLeg", leg->upper}, {side + "LowerLeg", leg->lower}, {side + "Foot", leg->end}});
      put(found, side + "Toes", best(tree_.below(leg->end), "Toes", side));
    }
    add_trunk(found);
    add_face(found, tree_.below(head));
    return is_whole(found) && stands_upright(found) ? found : BoneNodes();
  }

  /// Both, from the shoulders to the fingers, or neither.
  [[nodiscard]] BoneNodes arms(std::size_t head) const {
    BoneNodes found;
    for (const std::string side : {"left", "right"}) {
      const auto arm = limb(arm_plan, side, head);
      if (!arm) return {};
      found.insert(
          {{side + "UpperArm", arm->upper}, {side + "LowerArm", arm->lower}, {side + "Hand", arm->end}});
      const Nodes collar = tree_.between(*tree_.fork(arm->upper, head), arm->upper);
      put(found, side + "Shoulder", best(collar, "Clavicle", side));
      put(found, side + "Shoulder", best(collar, "Shoulder", side));
      add_fingers(found, side);
    }
    return found;
  }

  void add_fingers(BoneNodes& found, const std::string& side) const {
    for (const std::string_view finger : finger_names) {
      Nodes chain;
      for (Found at = found.at(side + "Hand");
           chain.size() < 4 && (at = best(tree_.below(*at), finger, side));)
        chain.push_back(*at);
      // Counting from 0 starts in the palm.
      if (chain.size() == 4 && finger != "Thumb" &&
          nodes_[chain[0]].name.ends_with(std::string(finger) + '0'))
        chain.erase(chain.begin());
      const auto names = finger_bones(side, finger);
      for (std::size_t i = 0; i < std::min(chain.size(), names.size()); ++i) found[names[i]] = chain[i];
    }
  }

  /// The hips are where the legs leave the way to the head, and the spine runs from there to the arms.
  void add_trunk(BoneNodes& found) const {
    const std::size_t head = found.at("head");
    const auto fork_of = [&](const std::string& bone) {
      return *tree_.fork(*tree_.fork(found.at("left" + bone), head), found.at("right" + bone));
    };
    const std::size_t hips = fork_of("UpperLeg");
    const std::size_t top = fork_of("UpperArm");
    if (tree_[top].depth <= tree_[hips].depth) return;
    found["hips"] = hips;

    Nodes spine = tree_.between(hips, top);
    Nodes neck = tree_.between(top, head);
    (is(top, "Neck") && !best(neck, "Neck") ? neck : spine).push_back(top);
    put(found, "neck", best(neck, "Neck"));
    const bool is_named = best(spine, "Spine").has_value();
    std::erase_if(spine,
                  [&](std::size_t node) { return is_named ? !is(node, "Spine") : !nodes_[node].is_joint; });
    if (!spine.empty()) found["spine"] = spine.front();
    if (spine.size() > 1) found["chest"] = spine[spine.size() / 2];
    if (spine.size() > 2) found["upperChest"] = spine.back();
  }

  void add_face(BoneNodes& found, const Nodes& among) const {
    put(found, "jaw", best(among, "Jaw"));
    const Found left = best(among, "Eye", "left");
    const Found right = best(among, "Eye", "right");
    // Meshes that share a pivot would swing out of their sockets.
    if (left && right && tree_.position(*left) == tree_.position(*right)) return;
    put(found, "leftEye", left);
    put(found, "rightEye", right);
  }

  /// Whether the back continues the line of the legs, as no quadruped's does, from hips that are near their
  /// tops.
  [[nodiscard]] bool stands_upright(const BoneNodes& found) const {
    const auto middle = [&](const std::string& bone) {
      return mix(tree_.position(found.at("left" + bone)), tree_.position(found.at("right" + bone)), 0.5F);
    };
    const Vec3 thighs = middle("UpperLeg");
    const Vec3 legs = thighs - middle("Foot");
    const Vec3 hips = tree_.position(found.at("hips"));
    return dot(normalised(legs), normalised(middle("UpperArm") - thighs)) > 0.6F &&
           length(hips - thighs) < length(hips - middle("Foot"));
  }

  /// A skinned mesh follows its joints, whatever its own node does.
  [[nodiscard]] bool may_be_skinned(std::size_t node) const {
    for (Found at = node; at; at = tree_[*at].parent)
      if (nodes_[*at].is_joint) return false;
    return std::any_of(nodes_.begin(), nodes_.end(), [](const AvatarNode& other) { return other.is_joint; });
  }

  [[nodiscard]] BoneNodes bust(Found head) const {
    if (head && nodes_[*head].has_mesh && may_be_skinned(*head)) head.reset();
    // A head of rigid pieces turns by the group that holds its eyes too.
    const Found eye = best(all_, "Eye", "left");
    if (head && eye && !nodes_[*head].is_joint) head = tree_.fork(*head, *eye);

    BoneNodes found;
    put(found, "head", head);
    if (head) put(found, "neck", above(*head, {"Neck", "Neck"}, {}));
    add_face(found, head ? tree_.below(*head) : all_);
    if (head) add_upper_body(found);
    return found;
  }

  /// Only if the back is upright, since a quadruped's forelegs are often called arms.
  void add_upper_body(BoneNodes& found) const {
    const std::size_t head = found.at("head");
    const std::size_t top = found.contains("neck") ? found.at("neck") : head;
    Nodes back;
    for (Found at = tree_[top].parent; at; at = tree_[*at].parent)
      if (is(*at, "Spine")) back.push_back(*at);
    if (back.empty() || normalised(tree_.position(top) - tree_.position(back.back())).y < 0.8F) return;
    found["chest"] = back.front();
    found.merge(arms(head));
  }

  static void put(BoneNodes& found, const std::string& name, Found node) {
    if (node) found.emplace(name, *node);
  }

  std::span<const AvatarNode> nodes_;
  const NodeTree& tree_;
  Nodes all_;
  std::vector<BoneLabel> labels_;
};

}  // namespace

BoneNodes recognise_bones(std::span<const AvatarNode> nodes, const NodeTree& tree) {
  return Recogniser(nodes, tree).bones();
}

}  // namespace troupe
