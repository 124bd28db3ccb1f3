#include "fixtures.hpp"

#include <random>

#include "support/support.hpp"

namespace troupe::test {
namespace {

class Dice {
 public:
  explicit Dice(std::uint64_t seed) : engine_(seed) {}

  template <class... Values>
  void vary(Values&... values) {
    ((below(2) == 0 ? draw(values) : void()), ...);
  }

  void draw(Sheet& sheet) {
    vary(sheet.name, sheet.model, sheet.idle, sheet.pools, sheet.gaze, sheet.blinks, sheet.mixtures,
         sheet.extras);
    for (int kind = 0; kind < 6; ++kind) {
      for (int left = below(3); left > 0; --left) {
        Expression& expression = sheet.expressions.emplace_back();
        expression.kind = static_cast<Expression::Kind>(kind);
        draw(expression.name);
        draw(expression.components);
        pick(expression.direction, 8);
        vary(expression.range_deg, expression.extras);
      }
    }
  }

 private:
  int below(int count) { return static_cast<int>(engine_() % count); }

  template <class Choice>
  void pick(Choice& choice, int count) {
    choice = static_cast<Choice>(below(count));
  }

  static void draw(bool& flag) { flag = !flag; }
  void draw(int& count) { count = 1 + below(5); }
  void draw(double& share) { share = (1 + below(997)) / 997.0; }
  void draw(float& number) { number = static_cast<float>(below(2000) - 1000) / 7; }
  void draw(Time& time) { time = below(2) == 0 ? 200_ms : 5_ms + Time{below(5'000'000)}; }
  void draw(std::string& name) { name = std::array{"jaw", "Blink_L", "まばたき", "a \"b\"\n"}[below(4)]; }
  void draw(Vec3& vector) { vary(vector.x, vector.y, vector.z); }
  void draw(GazeAngles& direction) { vary(direction.yaw_deg, direction.pitch_deg); }
  void draw(BonePose& pose) { vary(pose.position, pose.rotation_deg, pose.scale); }
  void draw(Json::Object& extras) { extras = {{"comment", Json::Array{below(9), "kept"}}}; }
  void draw(BlinkSettings& blinks) { vary(blinks.enabled, blinks.interval, blinks.extras); }

  void draw(Easing& easing) {
    easing = below(2) == 0 ? *easing_named("sine-in-out")
                           : Easing{.shape = Easing::Shape::bezier, .handles = {0.1, -2, 0.9, 1}};
  }

  template <class Value>
  void draw(Between<Value>& range) {
    draw(range.low);
    draw(range.high);
  }

  template <class Value>
  void draw(std::optional<Value>& value) {
    draw(value.emplace());
  }

  template <class Value>
  void draw(std::vector<Value>& values) {
    values.resize(1 + below(4));
    for (Value& value : values) draw(value);
  }

  void draw(ExpressionComponent::Control& control) {
    std::string name;
    draw(name);
    const int kind = below(6);
    if (kind == 0) {
      auto& shape = control.emplace<ShapeControl>(ShapeControl{name});
      vary(shape.max, shape.min);
    } else if (kind == 1) {
      auto& channel = control.emplace<ChannelControl>(ChannelControl{name});
      vary(channel.max, channel.min, channel.adds);
    } else if (kind == 2) {
      auto& bone = control.emplace<BoneControl>(BoneControl{name});
      pick(bone.mode, 3);
      vary(bone.start, bone.end);
    } else if (kind == 3) {
      auto& frames = control.emplace<FramesControl>(FramesControl{.target = name});
      pick(frames.kind, 3);
      vary(frames.frames, frames.rest);
    } else if (kind == 4) {
      auto& parameter = control.emplace<ParameterControl>(ParameterControl{name});
      pick(parameter.type, 4);
      vary(parameter.on, parameter.off);
    } else {
      control = EventControl{name};
    }
  }

  void draw(ExpressionComponent& part) {
    draw(part.control);
    vary(part.name, part.delay, part.on, part.hold, part.off, part.easing, part.merge_back, part.persistent,
         part.enabled, part.extras);
  }

  void draw(EmotePool& pool) {
    pick(pool.kind, 3);
    vary(pool.name, pool.emotes, pool.enabled, pool.interval, pool.start, pool.chance, pool.count,
         pool.threshold, pool.strength, pool.hold, pool.extras);
  }

  void draw(GazeSettings& gaze) {
    vary(gaze.glances, gaze.affinity, gaze.affinity_interval, gaze.glance_interval, gaze.glance_field,
         gaze.eye_limit, gaze.head_limit, gaze.head_share, gaze.head_time, gaze.head_offset,
         gaze.update_delay, gaze.eye_position, gaze.extras);
  }

  void draw(Mixture::Bind& bind) {
    draw(bind.channel);
    vary(bind.amount);
  }

  void draw(Mixture& mixture) {
    draw(mixture.name);
    pick(mixture.group, 4);
    pick(mixture.override_mouth, 3);
    pick(mixture.override_blink, 3);
    pick(mixture.override_look, 3);
    vary(mixture.binds, mixture.binary, mixture.extras);
  }

  std::mt19937_64 engine_;
};

}  // namespace

Sheet read_clean(std::string_view text) {
  Report report;
  Sheet sheet = must(read_sheet(text, report));
  EXPECT_EQ(text_of(report), "");
  return sheet;
}

Sheet random_sheet(std::uint64_t seed) {
  Sheet sheet;
  Dice(seed).draw(sheet);
  return sheet;
}

}  // namespace troupe::test
