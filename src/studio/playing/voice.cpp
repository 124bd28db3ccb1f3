#include "studio/playing/voice.hpp"

#include <utility>

#include "base/text.hpp"
#include "edit/clipboard.hpp"
#include "score/sound_files.hpp"

namespace troupe::studio {
namespace {

/// A call names the file by "path", and says how the score would refer to it.
VoiceOptions naming_in(const Call& call) {
  const std::string_view stem = sound_name_of(call.text("path"));
  return {.name = std::string(stem.empty() ? "voice" : stem), .media_path = call.text("relative")};
}

/// It takes the place of a new score's empty timeline.
Result<void> join(edit::Draft& draft, Score made) {
  const std::vector<Timeline>& own = draft.score().timelines;
  if (own.size() == 1 && own[0] == Timeline{own[0].name}) draft.whole().timelines.clear();
  return edit::merge(draft, std::move(made));
}

}  // namespace

Voice::Voice(Commands& commands, Editor& editor, const Casting& casting, Playback& playback,
             const MediaFiles& media)
    : casting_(casting), playback_(playback) {
  commands["voice.touch_defaults"] = [](Call&) {
    const haptics::SoundToTouchOptions usual;
    return Json(Json::Object{{"sensitivity", usual.sensitivity}, {"detail", usual.detail}});
  };
  commands["voice.begin"] = [this](Call& call) {
    begin(call);
    return Json();
  };
  commands["voice.hear"] = [this](Call& call) {
    listener().hear(samples_in(call));
    return Json();
  };
  commands["voice.abandon"] = [this](Call&) {
    listener_.reset();
    return Json();
  };
  editor.offer("add_heard", [this](edit::Draft& draft, Call& call) {
    listener();
    return join(draft, std::exchange(listener_, nullptr)->finish(call.time("duration_ms"), call.report));
  });
  editor.offer("add_song_touch", [&media](edit::Draft& draft, Call& call) {
    const midi::Song* song = media.song(call.text("path"));
    if (song == nullptr) refuse(in_quotes(call.text("path")) + " has not been read");
    if (song->instruments.empty()) refuse("it has no notes, so there is nothing to feel");
    const VoiceOptions naming = naming_in(call);
    return join(draft, midi::score_of(*song, {naming.name, naming.media_path, call.flag("length"),
                                              call.flag("velocity"), call.flag("pitch")}));
  });
  commands["voice.follow_live"] = [this](Call& call) {
    follow_live(call);
    return Json();
  };
  commands["voice.end_live"] = [this](Call&) {
    live_.reset();
    playback_.directed().relax();
    return Json();
  };
}

void Voice::begin(const Call& call) {
  VoiceOptions options = naming_in(call);
  if (call.text("make") == "touch") {
    listener_ = touch_listener(format_in(call), {call.number("sensitivity"), call.number("detail")}, options);
    return;
  }
  options.mood = call.text("mood");
  options.touch = call.flag("touch");
  listener_ = performance_listener(format_in(call), casting_.character(), options);
}

Listener& Voice::listener() {
  if (!listener_) refuse("no recording is being heard");
  return *listener_;
}

void Voice::follow_live(const Call& call) {
  const AudioFormat format = format_in(call);
  if (!live_ || live_->casting_revision != casting_.revision() || live_->rate_hz != format.rate_hz) {
    const Sheet& sheet = casting_.character().sheet();
    const LoudnessSettings settings = loudness_for(sheet);
    using Sync = decltype(Live::sync);
    live_.emplace(Live{casting_.revision(), format.rate_hz, settings,
                       speaks_by_loudness(sheet) ? Sync(need(LoudnessSync::create(settings, format)))
                                                 : Sync(need(LiveLipSync::create(format)))});
  }
  const std::vector<float> block = samples_in(call);
  std::span<const float> samples = block;
  Performer& performer = playback_.directed();
  if (auto* sync = std::get_if<LiveLipSync>(&live_->sync)) {
    while (const auto frame = sync->next(samples)) follow(performer, *frame);
    return;
  }
  while (const auto pulse = std::get<LoudnessSync>(live_->sync).next(samples))
    need(follow(performer, *pulse, live_->settings));
}

}  // namespace troupe::studio
