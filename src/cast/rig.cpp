#include "troupe/cast/rig.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "cast/assets.hpp"
#include "cast/rig_poses.hpp"
#include "cast/rig_vrm.hpp"
#include "character/channel_names.hpp"
#include "troupe/formats/character/character_file.hpp"

namespace troupe {
namespace rigging {
namespace {

using Kind = Expression::Kind;

/// Far more than any face has, and far fewer than a character can hold.
constexpr std::size_t most_own_emotes = 4096;

/// The sheet that every avatar's is cut from. Its components name poses where they would name channels.
Sheet pattern_sheet() {
  Report ignored;
  return read_sheet(assets::find(assets::presets(), "pattern.character"), ignored).value();
}

/// So that a saved sheet reads well.
double rounded(double value) {
  return std::round(value * 1000) / 1000 + 0.0;  // Adding zero turns −0 into 0.
}

Vec3 rounded(Vec3 vector) {
  const auto part = [](float value) { return static_cast<float>(rounded(value)); };
  return {part(vector.x), part(vector.y), part(vector.z)};
}

std::vector<ExpressionComponent::Control> controls_of(const Pose& pose) {
  const std::string shape_prefix = channel_names::shape("");
  std::vector<ExpressionComponent::Control> controls;
  for (const auto& [channel, weight] : pose.weights) {
    const double max = rounded(std::clamp(weight, 0.0, 1.0));
    if (channel.starts_with(shape_prefix)) {
      controls.emplace_back(ShapeControl{channel.substr(shape_prefix.size()), max});
    } else {
      controls.emplace_back(ChannelControl{channel, max});
    }
  }
  for (const auto& [bone, turn] : pose.turns_deg) {
    if (turn == Vec3{}) continue;
    controls.emplace_back(BoneControl{
        .bone = bone, .end = {.rotation_deg = rounded(turn)}, .mode = BoneControl::Mode::offset_follow});
  }
  return controls;
}

/// Such as "shape.jawOpen 0.4, the head bone".
std::string describe(const Pose& pose) {
  std::vector<std::string> parts;
  for (const auto& [channel, weight] : pose.weights) {
    if (weight > 0) parts.push_back(fmt::format("{} {}", channel, rounded(std::min(weight, 1.0))));
  }
  for (const auto& [bone, turn] : pose.turns_deg) {
    if (turn != Vec3{}) parts.push_back(fmt::format("the {} bone", bone));
  }
  return parts.empty() ? "the mouth at rest" : fmt::to_string(fmt::join(parts, ", "));
}

std::string subject_of(const Expression& expression) {
  if (expression.kind != Kind::blink_lid)
    return (expression.kind == Kind::viseme ? "viseme " : "emote ") + expression.name;
  return expression.name == "both" ? "blink" : "blink " + expression.name;
}

auto about(std::string what) {
  return [what = std::move(what)](const Rigging::Gap& gap) { return gap.what == what; };
}

class Rigger {
 public:
  explicit Rigger(const Avatar& avatar)
      : pattern_(pattern_sheet()),
        skeleton_(avatar),
        look_at_(avatar.vrm ? avatar.vrm->look_at : std::nullopt),
        sheet_{.gaze = pattern_.gaze, .blinks = pattern_.blinks, .mixtures = mixtures_of(avatar)},
        book_(avatar, skeleton_, sheet_.mixtures) {}

  Rigging rig() && {
    add_visemes();
    add_each(Kind::emote);
    add_own_emotes();
    add_together(Kind::head);
    if (first_of(Kind::head) == nullptr) miss("head");
    const Rigging::Gaze gaze = add_eyes();
    add_each(Kind::blink_lid);
    if (gaze != Rigging::Gaze::none) add_track_lids();
    add_pools();
    if (skeleton_.is_humanoid()) {
      sheet_.idle = pattern_.idle;
    } else {
      miss("idle");
    }
    std::vector<std::string> presets;
    presets.reserve(presets_.size());
    for (const std::size_t preset : presets_) presets.push_back(book_.preset_name(preset));
    return {std::move(sheet_), std::move(presets), gaze, std::move(missing_)};
  }

 private:
  [[nodiscard]] const Expression* first_of(Kind kind) const {
    const auto found = std::find_if(sheet_.expressions.begin(), sheet_.expressions.end(),
                                    [&](const Expression& each) { return each.kind == kind; });
    return found != sheet_.expressions.end() ? &*found : nullptr;
  }

  void miss(std::string what, std::string instead = {}) {
    missing_.push_back({std::move(what), std::move(instead)});
  }

  static const ChannelControl& wanted_by(const ExpressionComponent& component) {
    return std::get<ChannelControl>(component.control);
  }

  /// Adds `pattern` to the sheet, with `lead` for its first pose and the avatar's own for any others.
  void add(const Expression& pattern, const Pose& lead) {
    Expression expression = pattern;
    expression.components.clear();
    for (const ExpressionComponent& component : pattern.components) {
      const bool leads = &component == &pattern.components.front();
      Pose pose;
      pose.add(leads ? lead : book_.pose(wanted_by(component).channel).value_or(Pose{}),
               wanted_by(component).max);
      presets_.insert(pose.presets.begin(), pose.presets.end());
      for (ExpressionComponent::Control& control : controls_of(pose))
        expression.components.emplace_back(component).control = std::move(control);
    }
    if (!expression.components.empty()) sheet_.expressions.push_back(std::move(expression));
  }

  /// Adds each expression of a kind, or else its stand-in, and reports each that the avatar lacks.
  void add_each(Kind kind) {
    for (const Expression& expression : pattern_.expressions) {
      if (expression.kind != kind) continue;
      const std::string& name = wanted_by(expression.components.front()).channel;
      std::optional<Pose> pose = book_.pose(name);
      if (!pose) {
        pose = book_.stand_in(name);
        miss(subject_of(expression), pose ? describe(*pose) : "");
      }
      if (pose) add(expression, *pose);
    }
  }

  /// Adds whichever directions the avatar has.
  void add_together(Kind kind) {
    for (const Expression& expression : pattern_.expressions) {
      if (expression.kind != kind) continue;
      if (const auto pose = book_.pose(wanted_by(expression.components.front()).channel))
        add(expression, *pose);
    }
  }

  void add_visemes() {
    add_each(Kind::viseme);
    // A mouth at rest is silent, so it needs no shape for that.
    if (first_of(Kind::viseme) != nullptr && std::erase_if(missing_, about("viseme sil")) > 0)
      sheet_.expressions.insert(sheet_.expressions.begin(), {.kind = Kind::viseme, .name = "sil"});
  }

  /// Each of a VRM's expressions, but for those of the mouth, lids and gaze, is an emote of its own name.
  void add_own_emotes() {
    const Expression& model = *std::find_if(pattern_.expressions.begin(), pattern_.expressions.end(),
                                            [](const Expression& each) { return each.kind == Kind::emote; });
    std::size_t count = 0;
    for (const Mixture& mixture : sheet_.mixtures) {
      if (mixture.group != Mixture::Group::none || mixture.binds.empty()) continue;
      if (++count > most_own_emotes) continue;
      ExpressionComponent::Control control = ChannelControl{channel_names::expression(mixture.name)};
      Expression* emote = emote_named(mixture.name);
      if (emote == nullptr) {
        emote = &sheet_.expressions.emplace_back(model);
        emote->name = mixture.name;
      }
      emote->components.resize(1);
      emote->components.front().control = std::move(control);
      std::erase_if(missing_, about("emote " + mixture.name));
    }
    if (count > most_own_emotes)
      miss(fmt::format("emotes after the first {}", most_own_emotes), "their expression channels");
  }

  Expression* emote_named(std::string_view name) {
    for (Expression& expression : sheet_.expressions) {
      if (expression.kind == Kind::emote && expression.name == name) return &expression;
    }
    return nullptr;
  }

  Rigging::Gaze add_eyes() {
    sheet_.gaze.eye_position = rounded(skeleton_.eye_position());
    const auto declared =
        look_at_ ? eyes_of(*look_at_, skeleton_, sheet_.mixtures) : std::vector<Expression>{};
    if (look_at_ && !declared.empty()) {
      sheet_.expressions.insert(sheet_.expressions.end(), declared.begin(), declared.end());
      sheet_.gaze.eye_limit = eye_limit_of(*look_at_);
      follows_look_at_ = true;
    } else {
      add_together(Kind::eye);
    }
    const Expression* eye = first_of(Kind::eye);
    if (eye == nullptr) {
      miss("gaze", first_of(Kind::head) != nullptr ? "the head turns" : "");
      return Rigging::Gaze::none;
    }
    const bool by_bones = std::holds_alternative<BoneControl>(eye->components.front().control);
    if (look_at_ && !follows_look_at_)
      miss(look_at_->by_bones ? "eye bones" : "look expressions",
           by_bones ? "eye bones" : "the face's shapes");
    return by_bones ? Rigging::Gaze::bone : Rigging::Gaze::morph;
  }

  /// Not on top of a VRM's own look-at, which says all that moves with the eyes.
  void add_track_lids() {
    if (!follows_look_at_) add_together(Kind::track_lid);
  }

  /// A stand-in is for a score that asks for it, and is never volunteered.
  void add_pools() {
    for (EmotePool pool : pattern_.pools) {
      std::erase_if(pool.emotes, [&](const std::string& name) {
        return std::any_of(missing_.begin(), missing_.end(), about("emote " + name));
      });
      if (pool.emotes.empty()) {
        miss("pool " + pool.name);
      } else {
        sheet_.pools.push_back(std::move(pool));
      }
    }
  }

  Sheet pattern_;
  Skeleton skeleton_;
  std::optional<VrmLookAt> look_at_;
  Sheet sheet_;
  PoseBook book_;
  std::set<std::size_t> presets_;
  std::vector<Rigging::Gap> missing_;
  bool follows_look_at_ = false;
};

}  // namespace
}  // namespace rigging

Rigging rig(const Avatar& avatar) {
  return rigging::Rigger(avatar).rig();
}

}  // namespace troupe
