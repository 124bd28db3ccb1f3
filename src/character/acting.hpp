#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "character/directions.hpp"
#include "character/queue.hpp"
#include "character/signals.hpp"
#include "troupe/character/emote_options.hpp"
#include "troupe/character/visemes.hpp"

namespace troupe {

/// The small mutable state of one character's expressions. Commands mean what `Performer`'s do, and take
/// effect in the `step` at their time.
class Acting {
 public:
  Acting(const Character& character, Random random, bool spontaneous);

  [[nodiscard]] const Character::Data& character() const { return character_.data(); }

  [[nodiscard]] Result<void> emote(std::string_view name, const EmoteOptions& options, Time now);
  void relax(Time now);
  void emphasize(float level, Time now);
  void set_speaking(bool speaking, Time now);
  [[nodiscard]] Result<void> enable_pool(std::string_view name, bool enabled, Time now);
  void speak(const VisemeWeights& weights, Time glide, Time now);
  [[nodiscard]] Result<void> show_visemes(std::span<const ShownViseme> shown, Time hold, Time now);
  void blink(Time now);
  void look(std::optional<GazeAngles> target, Time now);
  void recast(const Character& revised, Time now);

  /// As `LaunchSignals::follow`.
  Time follow_launches(const PlayerState& state, const EventSink& sink) {
    return launches_.follow(character(), state, sink);
  }

  /// Puts off whatever the character would do by itself before `time`.
  void skip_to(Time time);

  [[nodiscard]] Time next_change() const { return next_change_; }
  /// Makes the changes that are due at `next_change`. `beneath` is needed only if the character has anchors.
  void step(const PlayerState& state, const EventSink& sink, const float* beneath);

  /// The idle loop's time, which differs between seeds so that a crowd does not breathe as one.
  [[nodiscard]] Time idle_time(Time now) const { return now + idle_phase_; }

  /// Turns the gaze controls, which hold the clips' curves, into the totals that show.
  void aim_gaze(const PlayerState& state, float* channels) const;
  /// Lays emotes, visemes and blinks over what the clips and the gaze have made. `scratch` is two sets of
  /// channels.
  void apply(const PlayerState& state, Block* channels, Block* scratch) const;

  /// Ask the processor for what `apply` will read. The second reads what the first fetches.
  void prefetch_self() const {
    prefetch(this, reinterpret_cast<const char*>(&launches_) - reinterpret_cast<const char*>(this));
  }
  void prefetch_queues() const {
    emotes_.prefetch_showing();
    blinks_.prefetch_showing();
  }

 private:
  /// One more than the visemes, so that loops over them fill whole vectors.
  using Stream = std::array<float, 16>;

  struct PoolState {
    Time next = Time::endless();
    bool enabled = false;
  };

  void start(Time now);
  void schedule_pool(std::size_t index, Time now, bool is_first);
  void offer(EmotePool::Kind kind, float level, Time now);
  void fire_pool(std::size_t index, Time now);
  void fire(std::size_t index, std::uint32_t emote, double strength, Random random, Time now);
  void close_lids(Time now);
  void blink_by_itself(const PlayerState& state);
  void take_stock();
  [[nodiscard]] Stream stream_at(Time now) const;

  // What every tick reads comes first.
  Character character_;
  Time next_change_ = Time::endless();
  Time idle_phase_;
  Time stream_start_;
  Time stream_end_ = Time{} - Time::endless();
  bool spontaneous_;
  bool speaking_ = false;
  Stream stream_from_{};
  Stream stream_to_{};
  Gaze gaze_;
  Queue emotes_;
  Queue blinks_;
  Queue visemes_;

  LaunchSignals launches_;
  std::vector<PoolState> pools_;
  Time next_blink_ = Time::endless();
  Time last_blink_;
  Random random_;
};

}  // namespace troupe
