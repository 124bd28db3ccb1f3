#include <algorithm>
#include <map>
#include <set>

#include "avatar/skeleton.hpp"
#include "base/rotation.hpp"
#include "base/text.hpp"
#include "formats/gltf/animation.hpp"
#include "formats/gltf/export.hpp"
#include "formats/gltf/generic_avatar.hpp"
#include "formats/gltf/vrma_names.hpp"
#include "score/place.hpp"
#include "score/visit.hpp"

namespace troupe::gltf {
namespace {

using Names = std::vector<std::string>;

/// One thing that a VRM animation can move, and the channels that move it.
struct Mover {
  enum class Kind { bone, hips, expression, gaze };

  Kind kind = Kind::bone;
  std::string name;  // A bone's or an expression's.
  Names channels;    // An expression's are summed.
};

/// The file's nodes: the skeleton, and then one for each expression and for the gaze, once they have moved.
class Stage {
 public:
  Stage() {
    const Avatar avatar = generic_vrm_avatar();
    for (std::size_t i = 0; i < avatar.nodes.size(); ++i) {
      const AvatarNode& node = avatar.nodes[i];
      if (!node.is_joint || vrma::is_eye(node.name)) continue;
      const std::size_t index = nodes_.size();
      const Vec3 at = node.rest.translation;
      nodes_.emplace_back(Json::Object{{"name", node.name},
                                       {"translation", Json::Array{widen(at.x), widen(at.y), widen(at.z)}}});
      bones_[node.name] = index;
      if (!node.parent) hips_ = at;
      (node.parent ? array_in(*nodes_[bones_.at(avatar.nodes[*node.parent].name)].object(), "children")
                   : roots_)
          .emplace_back(index);
    }
  }

  [[nodiscard]] const std::map<std::string, std::size_t>& bones() const { return bones_; }
  [[nodiscard]] Vec3 hips() const { return hips_; }

  std::size_t node_of(const Mover& mover) {
    if (mover.kind == Mover::Kind::gaze) return gaze_ ? *gaze_ : gaze_.emplace(add_root("lookAt"));
    if (mover.kind != Mover::Kind::expression) return bones_.at(mover.name);
    if (!expressions_.contains(mover.name)) expressions_[mover.name] = add_root("expression " + mover.name);
    return expressions_[mover.name];
  }

  void write(Json::Object& document) const {
    set(document, "scene", 0);
    array_in(document, "scenes").emplace_back(Json::Object{{"nodes", roots_}});
    set(document, "nodes", nodes_);
    Json::Object& extension = object_in(object_in(document, "extensions"), vrma::extension);
    set(extension, "specVersion", "1.0");
    for (const auto& [name, node] : bones_)
      set(object_in(object_in(object_in(extension, "humanoid"), "humanBones"), name), "node", node);
    for (const auto& [name, node] : expressions_) {
      const std::string_view group = vrma::find_preset(name) != nullptr ? "preset" : "custom";
      set(object_in(object_in(object_in(extension, "expressions"), group), name), "node", node);
    }
    if (gaze_) set(object_in(extension, "lookAt"), "node", *gaze_);
  }

 private:
  std::size_t add_root(const std::string& name) {
    roots_.emplace_back(nodes_.size());
    nodes_.emplace_back(Json::Object{{"name", name}});
    return nodes_.size() - 1;
  }

  Json::Array nodes_;
  Json::Array roots_;
  Vec3 hips_;
  std::map<std::string, std::size_t> bones_;
  std::map<std::string, std::size_t> expressions_;
  std::optional<std::size_t> gaze_;
};

bool is_expression_channel(std::string_view name) {
  return name.starts_with(channel_names::expression(""));
}

/// Those that any of `channels` moves.
std::vector<Mover> movers_for(const std::set<std::string>& channels, const Stage& stage) {
  std::vector<Mover> movers;
  const auto offer = [&](Mover mover) {
    const auto is_given = [&](const std::string& name) { return channels.contains(name); };
    if (std::any_of(mover.channels.begin(), mover.channels.end(), is_given))
      movers.push_back(std::move(mover));
  };
  using channel_names::bone;
  using channel_names::parts_of;
  offer({Mover::Kind::hips, "hips", parts_of(bone("hips", "position"), "xyz")});
  for (const auto& entry : stage.bones())
    offer({Mover::Kind::bone, entry.first, parts_of(bone(entry.first, "rotation"), "xyzw")});
  offer({Mover::Kind::gaze, "", {std::string(controls::gaze_yaw), std::string(controls::gaze_pitch)}});

  std::map<std::string, Names> expressions;
  for (const std::string& channel : channels) {
    const auto expression = vrma::expression_of(channel);
    if (expression && !vrma::follows_gaze(*expression)) expressions[*expression].push_back(channel);
  }
  for (const auto& [name, sources] : expressions) offer({Mover::Kind::expression, name, sources});
  return movers;
}

/// With the movers' channels and no others.
Body body_of(const std::vector<Mover>& movers) {
  std::vector<Channel> channels;
  for (const Mover& mover : movers) {
    const bool turns = mover.kind == Mover::Kind::bone;
    for (const std::string& name : mover.channels)
      channels.push_back({.name = name, .kind = turns ? Channel::Kind::rotation : Channel::Kind::number});
    if (turns) channels.back().rest = 1;
  }
  return Body(std::move(channels));
}

Property property_of(Mover::Kind kind, std::size_t index, Vec3 hips) {
  if (kind == Mover::Kind::expression) return {{Path::translation, index}, {0, 0, 0}, error::weight};
  if (kind != Mover::Kind::hips) return {{Path::rotation, index}, {0, 0, 0, 1}};
  return {{Path::translation, index}, {hips.x, hips.y, hips.z}, error::share * hips.y};
}

/// Reads the movers' values from the frames of a body that has all their channels.
Probe probe_for(const std::vector<Mover>& movers, const Body& body, Vec3 hips) {
  std::vector<std::vector<std::size_t>> sources;
  for (const Mover& mover : movers) {
    std::vector<std::size_t>& indexes = sources.emplace_back();
    for (const std::string& name : mover.channels) indexes.push_back(body.find(name).value());
  }
  return [&movers, sources, hips](std::span<const float> channels, std::span<float> values) {
    float* next = values.data();
    const auto put = [&](std::initializer_list<float> numbers) {
      next = std::copy(numbers.begin(), numbers.end(), next);
    };
    const auto put_turn = [&](Quaternion turn) { put({turn.x, turn.y, turn.z, turn.w}); };
    for (std::size_t m = 0; m < movers.size(); ++m) {
      const auto at = [&](std::size_t i) { return channels[sources[m][i]]; };
      switch (movers[m].kind) {
        case Mover::Kind::bone: put_turn(normalised(Quaternion{at(0), at(1), at(2), at(3)})); break;
        case Mover::Kind::gaze: put_turn(from_degrees({-at(1), at(0), 0})); break;
        case Mover::Kind::hips:
          put({hips.x + at(0) * hips.y, hips.y + at(1) * hips.y, hips.z + at(2) * hips.y});
          break;
        case Mover::Kind::expression: {
          float weight = 0;
          for (const std::size_t source : sources[m]) weight += channels[source];
          put({saturated(weight), 0, 0});
          break;
        }
      }
    }
  };
}

/// Whether a VRM animation can hold all that a character's expression moves.
bool is_held(const Expression& expression) {
  const auto& bones = humanoid_bone_names();
  const auto holds =
      Overloaded{[](const ChannelControl& control) { return is_expression_channel(control.channel); },
                 [&](const BoneControl& control) {
                   return std::find(bones.begin(), bones.end(), control.bone) != bones.end();
                 },
                 [](const auto&) { return false; }};
  return std::all_of(
      expression.components.begin(), expression.components.end(),
      [&](const ExpressionComponent& component) { return std::visit(holds, component.control); });
}

/// The controls that ask for expressions which a VRM animation cannot wholly hold.
std::set<std::string> unheld_controls(const Sheet& sheet) {
  std::set<std::string> names;
  for (const Expression& expression : sheet.expressions) {
    if (is_held(expression)) continue;
    if (expression.kind == Expression::Kind::viseme)
      names.insert(std::string(controls::viseme_prefix) + expression.name);
    if (expression.kind == Expression::Kind::emote)
      names.insert(std::string(controls::emote_prefix) + expression.name);
    if (expression.kind == Expression::Kind::blink_lid)
      names.insert({std::string(controls::blink), std::string(controls::lid_prefix) + expression.name});
  }
  return names;
}

class VrmaExport {
 public:
  VrmaExport(const Character* character, const ExportOptions& options, Report& report)
      : character_(character), options_(options), report_(report) {}

  Result<void> add(const Take& take) {
    tracks_.clear();
    held_.clear();
    // What the character cannot play, such as a custom expression, is written as the score has it.
    std::set<std::string> unplayed(take.clip.channels().begin(), take.clip.channels().end());
    if (character_ != nullptr) {
      const Character character = character_->including({&take.clip, 1});
      if (auto played = perform(take, character); !played) return played;
      std::erase_if(unplayed,
                    [&](const std::string& name) { return character.body().find(name).has_value(); });
    }
    if (const std::vector<Mover> movers = movers_for(unplayed, stage_); !movers.empty()) {
      if (auto played = record(take, Performer(body_of(movers)), movers); !played) return played;
    }
    report_losses(take, unplayed);

    if (tracks_.empty()) {
      const Property hips = property_of(Mover::Kind::bone, stage_.bones().at("hips"), stage_.hips());
      tracks_.push_back(still_track(take, hips, report_));
    }
    file_.add_animation(take.clip.name(), tracks_);
    return {};
  }

  std::string finish() && {
    file_.declare_extension(vrma::extension);
    stage_.write(file_.document());
    return std::move(file_).finish(Container::binary, report_);
  }

 private:
  Result<void> perform(const Take& take, const Character& character) {
    std::set<std::string> results{std::string(controls::gaze_yaw)};
    const std::set<std::string> unheld = unheld_controls(character.sheet());
    for (const Channel& channel : character.body().channels()) {
      if (!controls::is_control(channel.name)) {
        results.insert(channel.name);
      } else if (!unheld.contains(channel.name)) {
        held_.insert(channel.name);
      }
    }
    return record(take, Performer(character, options_.performer), movers_for(results, stage_));
  }

  Result<void> record(const Take& take, const Performer& performer, const std::vector<Mover>& movers) {
    std::vector<Property> properties;
    properties.reserve(movers.size());
    for (const Mover& mover : movers)
      properties.push_back(property_of(mover.kind, properties.size(), stage_.hips()));
    auto recorded = recorder_.record(take, playing(performer, take), properties,
                                     probe_for(movers, performer.body(), stage_.hips()));
    if (!recorded) return failure(recorded.error());

    for (const Mover& mover : movers) held_.insert(mover.channels.begin(), mover.channels.end());
    for (RecordedTrack& track : *recorded) {
      const Mover& mover = movers[track.property.index];
      track.property.index = stage_.node_of(mover);
      const bool is_taken = std::any_of(tracks_.begin(), tracks_.end(), [&](const RecordedTrack& other) {
        return other.property.index == track.property.index && other.property.path == track.property.path;
      });
      if (is_taken) {
        for (const std::string& channel : mover.channels) held_.erase(channel);
      } else {
        tracks_.push_back(std::move(track));
      }
    }
    return {};
  }

  void report_losses(const Take& take, const std::set<std::string>& unplayed) {
    std::set<std::string> unplayed_effects;
    for (const Effect& effect : take.score.effects) {
      if (!std::holds_alternative<Emote>(effect.shape) && !std::holds_alternative<Look>(effect.shape))
        continue;
      for (const std::string& channel : channels_of(effect)) {
        if (unplayed.contains(channel)) unplayed_effects.insert(channel);
      }
    }
    warn_of_channels(
        take,
        character_ != nullptr ? "the VRM that performs has no" : "there is no character to play a launch of",
        Names(unplayed_effects.begin(), unplayed_effects.end()), report_);
    Names lost;
    for (const std::string& channel : take.clip.channels()) {
      if (held_.contains(channel)) continue;
      if (unplayed.contains(channel) || !controls::is_control(channel)) {
        if (!unplayed_effects.contains(channel)) lost.push_back(channel);
        continue;
      }
      report_.warn(place_of(take.clip.name()),
                   "of all that " + in_quotes(channel) +
                       " moves, a VRM animation keeps only humanoid bones and VRM expressions",
                   R"(in place of a shape, move a channel such as "expression.happy")");
    }
    warn_of_channels(take, "a VRM animation cannot hold what is moved by", lost, report_);
  }

  const Character* character_;
  const ExportOptions& options_;
  Report& report_;
  Stage stage_;
  OutputFile file_{{{"asset", Json::Object{{"version", "2.0"}, {"generator", "Troupe"}}}}};
  Recorder recorder_;
  std::vector<RecordedTrack> tracks_;  // Of the present take, as are the channels whose effect they hold.
  std::set<std::string> held_;
};

bool has_vrm_expressions(const Character& character) {
  const auto channels = character.body().channels();
  return std::any_of(channels.begin(), channels.end(),
                     [](const Channel& channel) { return is_expression_channel(channel.name); });
}

}  // namespace

Result<std::string> export_vrma(const Score& score, const ExportOptions& options, Report& report) {
  const Names timelines = chosen_timelines(score, options);
  if (timelines.empty()) return failure("", "the score has no timeline to make a VRM animation of");
  const bool performs = options.character != nullptr && has_vrm_expressions(*options.character);
  if (options.character != nullptr && !performs)
    report.note("", "the character has no VRM expressions, so the score's own curves are written");

  if (performs) warn_of_host_components(*options.character, report);

  VrmaExport file(performs ? options.character : nullptr, options, report);
  Time longest;
  for (const std::string& timeline : timelines) {
    const Result<Take> take = prepare_take(score, timeline, options, report);
    if (!take) return failure(take.error());
    if (const Result<void> added = file.add(*take); !added) return failure(added.error());
    longest = std::max(longest, take->length);
  }
  if (timelines.size() > 1)
    report.note("", "most players take only the first of a VRM animation's clips", "pick one with --clip");
  note_accuracy(longest, report);
  return std::move(file).finish();
}

}  // namespace troupe::gltf
