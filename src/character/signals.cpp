#include "character/signals.hpp"

#include <algorithm>
#include <array>

#include "character/launches.hpp"

namespace troupe {
namespace {

constexpr std::array<std::string_view, 4> change_names = {"turning_on", "on", "turning_off", "off"};
constexpr std::ptrdiff_t all_changes = change_names.size();

using Changes = std::array<Time, change_names.size()>;

std::ptrdiff_t passed(const Changes& changes, Time elapsed) {
  return std::upper_bound(changes.begin(), changes.end(), elapsed) - changes.begin();
}

/// Calls `visit(launched, controller, changes)` for each signal of each launch that is playing.
template <class Visit>
void for_each_signal(const Character::Data& character, const PlayerState& state, const Visit& visit) {
  for_each_launch<Emote>(state, part::events, Clock::exact, [&](const Emote&, const Launched& launched) {
    const BakedExpression* emote = launched.emote(character);
    if (emote == nullptr || launched.record.leaving) return;
    for (std::uint32_t i = emote->first; i < emote->end; ++i) {
      const Controller& controller = character.emotes.controllers[i];
      if (controller.action == Action::signal)
        visit(launched, i, launched.timing_of(*emote, controller).changes());
    }
  });
}

}  // namespace

void announce(const Controller& controller, Change change, const EventSink& sink) {
  if (controller.action != Action::signal) return;
  if (!controller.is_trigger) {
    sink.send({.kind = Event::Kind::expression,
               .name = controller.signal,
               .setting = change_names[static_cast<std::size_t>(change)]});
  } else if (change == Change::turning_on) {
    sink.send({.kind = Event::Kind::trigger, .name = controller.signal});
  }
}

std::optional<std::uint32_t> same_signal(const Layer& from, std::uint32_t controller, const Layer& to) {
  const Controller& old = from.controllers[controller];
  const auto expression = to.find(from.expressions[old.expression].name);
  if (!expression) return std::nullopt;
  for (std::uint32_t i = to.expressions[*expression].first; i < to.expressions[*expression].end; ++i) {
    if (to.controllers[i].signal == old.signal && to.controllers[i].is_trigger == old.is_trigger) return i;
  }
  return std::nullopt;
}

void LaunchSignals::make_room(const Layer& emotes) {
  constexpr std::size_t usual_overlap = 2;
  const auto is_signal = [](const Controller& each) { return each.action == Action::signal; };
  signals_.reserve(usual_overlap *
                   std::count_if(emotes.controllers.begin(), emotes.controllers.end(), is_signal));
}

Time LaunchSignals::follow(const Character::Data& character, const PlayerState& state,
                           const EventSink& sink) {
  const Layer& layer = character.emotes;
  const auto send_up_to = [&](Signal& signal, std::ptrdiff_t count) {
    for (; signal.sent < count; ++signal.sent)
      announce(layer.controllers[signal.controller], static_cast<Change>(signal.sent), sink);
  };
  const auto find = [&](const Launched& launched, std::uint32_t controller) {
    return std::find_if(signals_.begin(), signals_.end(), [&](const Signal& each) {
      return each.voice == launched.record.serial && each.launch == &launched.launch &&
             each.position == launched.start() && each.controller == controller;
    });
  };

  // Ends come before beginnings. A seek backwards ends a signal too.
  for (Signal& signal : signals_) signal.is_playing = false;
  for_each_signal(character, state,
                  [&](const Launched& launched, std::uint32_t controller, const Changes& changes) {
                    if (const auto known = find(launched, controller); known != signals_.end())
                      known->is_playing = passed(changes, launched.elapsed) >= known->sent;
                  });
  for (Signal& signal : signals_) {
    if (!signal.is_playing && signal.sent > 0) send_up_to(signal, all_changes);
  }
  std::erase_if(signals_, [](const Signal& signal) { return !signal.is_playing; });

  Time next = Time::endless();
  for_each_signal(character, state,
                  [&](const Launched& launched, std::uint32_t controller, const Changes& changes) {
                    const std::ptrdiff_t count = passed(changes, launched.elapsed);
                    Signal signal{launched.record.serial, &launched.launch, launched.start(), controller};
                    // One that a seek has leapt over stays silent.
                    if (launched.elapsed > changes.back()) signal.sent = all_changes;
                    const auto known = find(launched, controller);
                    send_up_to(known != signals_.end() ? *known : signals_.emplace_back(signal), count);
                    if (count < all_changes)
                      next = std::min(next, time_of(launched.voice, launched.start() + changes[count]));
                  });
  return next;
}

void LaunchSignals::carry(const Layer& from, const Layer& to) {
  std::vector<Signal> kept;
  for (const Signal& signal : signals_) {
    if (const auto same = same_signal(from, signal.controller, to))
      kept.emplace_back(signal).controller = *same;
  }
  signals_ = std::move(kept);
}

}  // namespace troupe
