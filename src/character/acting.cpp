#include "character/acting.hpp"

#include <utility>

#include "base/text.hpp"
#include "base/vectors.hpp"
#include "character/pool_draw.hpp"
#include "character/showing.hpp"
#include "troupe/base/limits.hpp"

namespace troupe {
namespace {

/// Names the independent sources of randomness.
enum Source : std::uint8_t { idle_source, gaze_source, blink_source, pool_source };

/// A stream of visemes that stops is held this long, and then fades for this long.
constexpr Time stream_patience = 200_ms;
constexpr Time stream_fade = 100_ms;

constexpr std::size_t lips_shut = 1;
static_assert(viseme_names[lips_shut] == "PP");

Result<std::uint32_t> find_expression(const Character::Data& character, const Layer& layer, const char* kind,
                                      std::string_view name) {
  if (const auto found = layer.find(name)) return *found;
  std::vector<std::string_view> names;
  for (const BakedExpression& expression : layer.expressions) names.emplace_back(expression.name);
  return failure("character " + in_quotes(character.sheet.name),
                 std::string("it has no ") + kind + " named " + in_quotes(name), did_you_mean(name, names));
}

Time bounded(Time length) {
  return std::clamp(length, Time{}, limits::timeline_length);
}

}  // namespace

[[gnu::always_inline]] inline Acting::Stream Acting::stream_at(Time now) const {
  const Time overdue = now - stream_end_ - stream_patience;
  float from = 0;
  float to = 1;
  if (now < stream_end_) {
    to = static_cast<float>(fraction(now - stream_start_, stream_end_ - stream_start_));
    from = 1 - to;
  } else if (overdue > Time{}) {
    to = overdue < stream_fade ? static_cast<float>(1 - fraction(overdue, stream_fade)) : 0;
  }
  Stream weights;
  for (std::size_t i = 0; i < weights.size(); ++i) weights[i] = stream_from_[i] * from + stream_to_[i] * to;
  return weights;
}

Acting::Acting(const Character& character, Random random, bool spontaneous)
    : character_(character), spontaneous_(spontaneous), random_(random) {
  if (spontaneous) idle_phase_ = draw_time({{}, 60'000_ms}, random.at(idle_source));
  start({});
}

/// Makes room for all that can happen within a tick, and sets the timers going.
void Acting::start(Time now) {
  const Character::Data& data = character();
  const Sheet& sheet = data.sheet;
  if (!sheet.pools.empty()) emotes_.make_room(data.emotes);
  launches_.make_room(data.emotes);
  blinks_.make_room(data.blinks);
  gaze_.start(data, random_.at(gaze_source), spontaneous_ && sheet.gaze.glances, now);
  const bool blinks = spontaneous_ && sheet.blinks.enabled && !data.blinks.expressions.empty();
  // The first may come at any point of an interval, as if the character had been there all along.
  next_blink_ = blinks ? now + draw_time({sheet.blinks.interval.low / 4,
                                          sheet.blinks.interval.high / 2 + sheet.blinks.interval.low / 2},
                                         random_.at(blink_source))
                       : Time::endless();
  pools_.assign(sheet.pools.size(), {});
  for (std::size_t pool = 0; pool < pools_.size(); ++pool) {
    pools_[pool].enabled = sheet.pools[pool].enabled;
    schedule_pool(pool, now, true);
  }
  take_stock();
}

Result<void> Acting::emote(std::string_view name, const EmoteOptions& options, Time now) {
  using Handling = EmoteOptions::Handling;
  return find_expression(character(), character().emotes, "emote", name).map([&](std::uint32_t emote) {
    const float strength = saturated(options.strength);
    if (options.handling == Handling::one_way_off) {
      emotes_.release(emote, now);
    } else if ((options.handling == Handling::two_way && emotes_.holds(emote)) || strength == 0) {
      emotes_.turn_off(emote, now);
    } else if (options.handling != Handling::round_trip) {
      emotes_.ask(character().emotes, emote, now, {strength, Time::endless()});
    } else {
      emotes_.ask(character().emotes, emote, now,
                  {strength, options.hold ? std::optional(bounded(*options.hold)) : std::nullopt});
    }
    take_stock();
  });
}

void Acting::relax(Time now) {
  for (std::uint32_t i = 0; i < character().emotes.expressions.size(); ++i) emotes_.release(i, now);
  for (std::uint32_t i = 0; i < character().visemes.expressions.size(); ++i) visemes_.release(i, now);
  for (std::uint32_t i = 0; i < character().blinks.expressions.size(); ++i) blinks_.release(i, now);
  if (stream_at(now) != Stream{} || now < stream_end_) speak({}, stream_fade, now);
  speaking_ = false;
  look(std::nullopt, now);
}

void Acting::emphasize(float level, Time now) {
  offer(EmotePool::Kind::emphasis, level, now);
}

void Acting::set_speaking(bool speaking, Time now) {
  if (std::exchange(speaking_, speaking) != speaking)
    offer(speaking ? EmotePool::Kind::speech_start : EmotePool::Kind::speech_stop, 1, now);
}

void Acting::offer(EmotePool::Kind kind, float level, Time now) {
  for (std::size_t i = 0; i < pools_.size(); ++i) {
    const EmotePool& pool = character().sheet.pools[i];
    if (pool.kind != kind || !pools_[i].enabled) continue;
    const Random random = random_.at(pool_source).at(i).at(now.us);
    if (const auto draw = draw_from(pool, level, random))
      fire(i, character().pools[i][draw->emote], draw->part, random.at(2), now);
  }
  take_stock();
}

Result<void> Acting::enable_pool(std::string_view name, bool enabled, Time now) {
  for (std::size_t pool = 0; pool < pools_.size(); ++pool) {
    if (character().sheet.pools[pool].name != name) continue;
    if (std::exchange(pools_[pool].enabled, enabled) != enabled) schedule_pool(pool, now, true);
    take_stock();
    return {};
  }
  return failure("character " + in_quotes(character().sheet.name), "it has no pool named " + in_quotes(name));
}

void Acting::schedule_pool(std::size_t index, Time now, bool is_first) {
  const EmotePool& pool = character().sheet.pools[index];
  const Time interval = draw_time(pool.interval, random_.at(pool_source).at(index).at(now.us).at(0));
  const Time first = pool.kind == EmotePool::Kind::repeater ? pool.start : pool.start + interval;
  const bool has_timer = pool.kind == EmotePool::Kind::random || pool.kind == EmotePool::Kind::repeater;
  const bool runs = spontaneous_ && pools_[index].enabled && has_timer;
  pools_[index].next =
      runs ? std::min(now + (is_first ? first : interval), Time::endless()) : Time::endless();
}

void Acting::fire_pool(std::size_t index, Time now) {
  const EmotePool& pool = character().sheet.pools[index];
  const std::vector<std::uint32_t>& emotes = character().pools[index];
  // Each is picked with the chance that leaves the right number in the end.
  std::size_t wanted = pool.kind == EmotePool::Kind::repeater ? emotes.size() : pool.count;
  for (std::size_t i = 0; i < emotes.size(); ++i) {
    const Random random = random_.at(pool_source).at(index).at(now.us).at(1).at(i);
    if (random.at(0).bits() % (emotes.size() - i) >= wanted) continue;
    --wanted;
    if (random.at(1).unit() < pool.chance) fire(index, emotes[i], random.at(2).unit(), random.at(3), now);
  }
  schedule_pool(index, now, false);
}

/// `strength` is from 0 to 1 within the pool's range. It never weakens an emote, or ends one that was left
/// on.
void Acting::fire(std::size_t index, std::uint32_t emote, double strength, Random random, Time now) {
  const EmotePool& pool = character().sheet.pools[index];
  const auto asked = static_cast<float>(maths::lerp(pool.strength.low, pool.strength.high, strength));
  if (emotes_.holds(emote) || emotes_.strength_of(emote) > asked) return;
  emotes_.ask(character().emotes, emote, now,
              {asked, pool.hold ? std::optional(draw_time(*pool.hold, random)) : std::nullopt});
}

void Acting::speak(const VisemeWeights& weights, Time glide, Time now) {
  stream_from_ = stream_at(now);
  std::copy(weights.begin(), weights.end(), stream_to_.begin());
  for (float& weight : stream_to_) weight = weight > 0 ? weight : 0;  // Apart, these two need no branch.
  for (float& weight : stream_to_) weight = weight < 1 ? weight : 1;
  stream_start_ = now;
  stream_end_ = std::min(now + bounded(glide), Time::endless());
}

Result<void> Acting::show_visemes(std::span<const ShownViseme> shown, Time hold, Time now) {
  const Layer& layer = character().visemes;
  for (const ShownViseme& each : shown) {
    const bool is_silence = each.name.empty() || each.name == viseme_names[0];
    if (!is_silence && !layer.find(each.name))
      return failure(find_expression(character(), layer, "viseme", each.name).error());
  }
  // The new ones first, so that what old and new share passes straight across. The first is asked last, and
  // wins.
  for (auto each = shown.rbegin(); each != shown.rend(); ++each) {
    const auto found = layer.find(each->name);
    if (found && saturated(each->strength) > 0)
      visemes_.ask(layer, *found, now,
                   {saturated(each->strength), hold == Time::endless() ? hold : bounded(hold)});
  }
  for (std::uint32_t i = 0; i < layer.expressions.size(); ++i) {
    const auto keeps = [&](const ShownViseme& each) {
      return each.name == layer.expressions[i].name && saturated(each.strength) > 0;
    };
    if (visemes_.strength_of(i) > 0 && std::none_of(shown.begin(), shown.end(), keeps))
      visemes_.turn_off(i, now);
  }
  take_stock();
  return {};
}

void Acting::close_lids(Time now) {
  const Layer& layer = character().blinks;
  for (std::uint32_t i = 0; i < layer.expressions.size(); ++i) {
    if (layer.expressions[i].blinks) blinks_.ask(layer, i, now, {});
  }
  last_blink_ = now;
}

void Acting::blink(Time now) {
  close_lids(now);
  if (next_blink_ != Time::endless())
    next_blink_ = std::max(next_blink_, now + character().sheet.blinks.interval.low);
  take_stock();
}

void Acting::blink_by_itself(const PlayerState& state) {
  constexpr double double_blink_chance = 0.1;
  const Time now = state.now;
  const Random random = random_.at(blink_source).at(now.us);
  const Between<Time> interval = character().sheet.blinks.interval;
  const bool doubles = now - last_blink_ > interval.low && random.at(0).unit() < double_blink_chance;
  if (!keys_lids(state)) close_lids(now);
  next_blink_ = std::min(now + (doubles ? std::min(320_ms, interval.low) : draw_time(interval, random.at(1))),
                         Time::endless());
}

void Acting::look(std::optional<GazeAngles> target, Time now) {
  const auto angle = [](double degrees) {
    return static_cast<float>(std::clamp(finite_or_zero(degrees), -180.0, 180.0));
  };
  gaze_.look(target ? std::optional(Vec2{angle(target->yaw_deg), angle(target->pitch_deg)}) : std::nullopt,
             now, character().sheet.gaze);
  take_stock();
}

void Acting::recast(const Character& revised, Time now) {
  const Character old = std::exchange(character_, revised);
  emotes_ = emotes_.carried(old.data().emotes, character().emotes, now);
  visemes_ = visemes_.carried(old.data().visemes, character().visemes, now);
  blinks_ = blinks_.carried(old.data().blinks, character().blinks, now);
  launches_.carry(old.data().emotes, character().emotes);
  const std::vector<PoolState> old_pools = pools_;
  start(now);
  for (std::size_t i = 0; i < old_pools.size(); ++i) {
    const EmotePool& pool = old.sheet().pools[i];
    // The host's switch stays. It fails only if the pool has gone.
    if (old_pools[i].enabled != pool.enabled)
      static_cast<void>(enable_pool(pool.name, old_pools[i].enabled, now));
  }
}

void Acting::skip_to(Time time) {
  gaze_.skip_to(time);
  next_blink_ = std::max(next_blink_, time);
  for (PoolState& pool : pools_) pool.next = std::max(pool.next, time);
  take_stock();
}

void Acting::step(const PlayerState& state, const EventSink& sink, const float* beneath) {
  constexpr float blinking_jump_deg = 20;
  const Character::Data& data = character();
  const Time now = sink.time;
  if (gaze_.next_change() <= now) {
    // People often blink as they make a wide glance.
    const bool is_wide = gaze_.step(data, now) > blinking_jump_deg;
    const bool may_blink =
        next_blink_ != Time::endless() && now - last_blink_ > data.sheet.blinks.interval.low / 2;
    if (is_wide && may_blink && random_.at(blink_source).at(now.us).at(2).unit() < 0.5) next_blink_ = now;
  }
  if (next_blink_ <= now) blink_by_itself(state);
  for (std::size_t pool = 0; pool < pools_.size(); ++pool) {
    if (pools_[pool].next <= now) fire_pool(pool, now);
  }
  const Instant instant{sink, floats(data.body.data().rest.data()), beneath};
  if (emotes_.next_change() <= now) emotes_.step(data.emotes, instant);
  if (visemes_.next_change() <= now) visemes_.step(data.visemes, instant);
  if (blinks_.next_change() <= now) blinks_.step(data.blinks, instant);
  take_stock();
}

void Acting::take_stock() {
  next_change_ = std::min({gaze_.next_change(), next_blink_, emotes_.next_change(), visemes_.next_change(),
                           blinks_.next_change()});
  for (const PoolState& pool : pools_) next_change_ = std::min(next_change_, pool.next);
}

void Acting::aim_gaze(const PlayerState& state, float* channels) const {
  const Freedom freedom = freedom_of(state);
  const Character::Data& data = character();
  const Aim own = gaze_.aim_at(state.now);
  Aim aim{own.sight * freedom.gaze, own.head * freedom.gaze};
  const float looking = freedom.has_launches ? follow_looks(data, state, aim) : 0;
  const float command = saturated(gaze_.command_at(state.now));
  const Vec2 head = limited(mix(aim.head, own.head, command) + data.reach.head_offset, data.reach.head);

  float* gaze_angles = channels + data.controls.gaze;
  float* head_angles = channels + data.controls.head;
  const Vec2 keyed = Vec2{gaze_angles[0], gaze_angles[1]} * (1 - command);
  const Vec2 turned = limited(head + Vec2{head_angles[0], head_angles[1]}, data.reach.head);
  // Eyes that have a target stay on it as a clip turns the head. Otherwise they go with the head.
  const Vec2 facing = mix(head, turned, mix(looking, 1.0F, command));
  const Vec2 eyes = limited(mix(aim.sight, own.sight, command) - facing + keyed, data.reach.eyes);
  gaze_angles[0] = eyes.x;
  gaze_angles[1] = eyes.y;
  head_angles[0] = turned.x;
  head_angles[1] = turned.y;
}

void Acting::apply(const PlayerState& state, Block* channels, Block* scratch) const {
  const Character::Data& data = character();
  const Time now = state.now;
  const std::size_t stride = data.body.data().rest.size() * Block::size;
  float* values = floats(channels);

  show_by_controls(data.emotes, values, floats(scratch), stride);
  if (freedom_of(state).has_launches) show_emotes(data, state, idle_time(now), values, scratch);
  emotes_.apply(data.emotes, now, values);

  if (now - stream_end_ < stream_patience + stream_fade) {
    const Stream stream = stream_at(now);
    for (std::size_t i = 0; i < viseme_names.size(); ++i) values[data.controls.visemes + i] += stream[i];
  }
  show_by_controls(data.visemes, values, floats(scratch), stride);
  visemes_.apply(data.visemes, now, values);

  for (const BakedExpression& lid : data.blinks.expressions) {
    if (lid.blinks) values[lid.control] += values[data.controls.blink];
  }
  show_by_controls(data.blinks, values, floats(scratch), stride);
  blinks_.apply(data.blinks, now, values);

  if (!data.mixtures.empty())
    show_mixtures(data.mixtures, saturated(values[data.controls.visemes + lips_shut]), values);
}

}  // namespace troupe
