#include "parts.hpp"

#include "base/text.hpp"
#include "character/expression_names.hpp"
#include "disk/disk.hpp"
#include "disk/files.hpp"
#include "formats/cues/cues.hpp"
#include "live_actor.hpp"
#include "production/events.hpp"
#include "production/hearing.hpp"
#include "production/outputs.hpp"
#include "production/playable.hpp"
#include "production/take.hpp"
#include "troupe/media/sound.hpp"
#include "troupe/speech/live_lip_sync.hpp"

namespace troupe::python {
namespace {

/// Mouth frames cross as rows of doubles: these, and then the weights.
enum Column : std::size_t {
  time_column,
  viseme_column,
  speaking_column,
  level_column,
  emphasis_column,
  weights_column
};
constexpr std::size_t row_size = weights_column + viseme_names.size();

void append_row(const MouthFrame& frame, Block& rows) {
  std::array<double, row_size> row{frame.time.ms(), static_cast<double>(frame.viseme),
                                   frame.speaking ? 1.0 : 0.0, frame.level, frame.emphasis};
  std::copy(frame.weights.begin(), frame.weights.end(), &row[weights_column]);
  rows.append(std::span<const double>(row));
}

std::vector<MouthFrame> mouth_in(const Options& options) {
  // The comparisons turn what is not a number into 0.
  const auto within = [](double value, double most) { return value > 0 ? std::min(value, most) : 0; };
  const auto share = [&](double value) { return static_cast<float>(within(value, 1)); };
  const std::vector<double> numbers = options.numbers<double>("mouth");
  std::vector<MouthFrame> frames(numbers.size() / row_size);
  for (std::size_t i = 0; i < frames.size(); ++i) {
    const double* row = &numbers[i * row_size];
    frames[i] = {.time = Time::from_ms(within(row[time_column], ranges::time_ms.most)).value(),
                 .viseme = static_cast<std::uint8_t>(within(row[viseme_column], viseme_names.size() - 1)),
                 .speaking = row[speaking_column] > 0,
                 .level = share(row[level_column]),
                 .emphasis = share(row[emphasis_column])};
    std::transform(row + weights_column, row + row_size, frames[i].weights.begin(), share);
  }
  return frames;
}

AudioFormat audio_format_in(const Options& options) {
  constexpr Range<int> rates{limits::min_audio_rate_hz, limits::max_audio_rate_hz};
  return {options.number("rate_hz", rates).value_or(0),
          options.number("channels", Range<int>{1, 64}).value_or(1)};
}

/// A file, or samples.
struct Voice {
  explicit Voice(const Options& options)
      : file(options.path("input")),
        format(audio_format_in(options)),
        samples(file.empty() ? options.numbers<float>("samples") : std::vector<float>()),
        listening{options.flag("live"), options.flag("loudness"), options.maybe_text("text"),
                  options.path("dictionary")} {
    if (listening.text && (listening.live || listening.loudness))
      fail({.place = "text", .cause = "it is of no use with --live or --loudness"});
  }

  /// Gives the value of `hear(recording, report)`.
  template <class Hear>
  auto open(Listener& listener, const Hear& hear) const {
    Report report;
    const auto meter = listener.begin("Listening", 100);
    Result<Recording> recording = file.empty()
                                      ? Recording::of(samples, format, report, percentages_for(*meter))
                                      : Recording::open(file, false, report, percentages_for(*meter));
    auto heard = recording.and_then([&](Recording& opened) { return hear(opened, report); });
    listener.tell(report, file);
    return heard;
  }

  fs::path file;
  AudioFormat format;
  std::vector<float> samples;
  ListeningArguments listening;
};

/// The file is a scratch copy of the caller's bytes, so no error names it.
py::tuple decode(const py::kwargs& given) {
  const fs::path file = Options(given).path("input");
  const media::Audio audio = Call::run([&](Listener& /*listener*/) {
    return media::read_audio(file).map_error([](Diagnostic fault) {
      fault.file.clear();
      fault.place = "audio";
      return fault;
    });
  });
  Block samples;
  samples.append(std::span<const float>(audio.samples));
  return py::make_tuple(view_of(std::move(samples)), audio.rate_hz, audio.channels);
}

py::tuple lipsync(const py::kwargs& given) {
  const Voice voice{Options(given)};
  Block rows;
  const Time duration = Call::run([&](Listener& listener) {
    return voice.open(listener, [&](Recording& recording, Report& report) {
      return Transcripts::open(voice.listening, report)
          .and_then([&](const Transcripts& transcripts) {
            return hear_mouth(recording, voice.listening, transcripts.of(voice.file.filename(), report),
                              [&](const MouthFrame& frame) { append_row(frame, rows); });
          })
          .map([&] { return recording.duration(); });
    });
  });
  return py::make_tuple(view_of(std::move(rows)), duration.ms());
}

py::bytes write_cues(const py::kwargs& given) {
  const Options options(given);
  const std::string output = options.path("output");
  const auto format = options.choice<cues::Format>("format", cues::format_names);
  const auto usual = cues::format_named(fs::path(output).extension().string());
  if (!format && !usual) options.refuse("output", "a name that ends in .tsv, .json, .xml or .dat");
  const cues::Options style{
      .format = format ? *format : *usual,
      .shapes = options.choice<cues::Shapes>("shapes", shapes_words).value_or(cues::Shapes::rhubarb)};
  cues::Shaper shaper(style);
  std::vector<cues::Cue> found;
  for (const MouthFrame& frame : mouth_in(options)) {
    if (const auto cue = shaper.add(frame)) found.push_back(*cue);
  }
  const std::string text =
      cues::write(found, options.time("duration_ms").value_or(Time{}), options.path("input"), style);
  if (!output.empty()) Call::run([&](Listener& /*listener*/) { return write_file(output, text); });
  return text;
}

Result<Actor> cast(const CharacterArguments& who, Listener& listener) {
  Report report;
  Result<Actor> actor = load_actor(disk(), who.source, who.idle, report);
  listener.tell(report, who.source);
  return actor;
}

py::bytes perform(const py::kwargs& given) {
  const Options options(given);
  const Voice voice(options);
  const CharacterArguments who = character_in(options);
  const VoiceOptions how{.name = voice.file.empty() ? "voice" : clip_name_for(voice.file),
                         .media_path = voice.file.filename().string(),
                         .mood = options.text("mood"),
                         .seed = seed_in(options),
                         .touch = options.flag("touch")};
  return Call::run([&](Listener& listener) {
    return cast(who, listener)
        .and_then([&](const Actor& actor) {
          warn_if_mouthless(actor, listener);
          return voice.open(listener, [&](Recording& recording, Report& report) {
            return score_of_voice(recording, actor.character, voice.listening, voice.file.filename(), how,
                                  report);
          });
        })
        .and_then([&](const Score& score) { return json_of(score, listener); });
  });
}

/// With no samples, the stream ends. The caller keeps other threads out.
py::memoryview listen(LiveLipSync& sync, const py::kwargs& given) {
  const Options options(given);
  const bool ends = options.find("samples").is_none();
  const std::vector<float> samples = ends ? std::vector<float>() : options.numbers<float>("samples");
  Block rows;
  {
    const Unlocked unlocked;
    std::span<const float> left = samples;
    while (const auto frame = ends ? sync.drain() : sync.next(left)) append_row(*frame, rows);
  }
  return view_of(std::move(rows));
}

std::unique_ptr<LiveActor> make_actor(const py::kwargs& given) {
  const Options options(given);
  const CharacterArguments who = character_in(options);
  const PerformerOptions how{.seed = seed_in(options), .spontaneous = !who.still};
  return std::make_unique<LiveActor>(
      Call::run([&](Listener& listener) { return cast(who, listener); }).character, how);
}

int layer_in(const Options& options) {
  return options.number("layer", Range<int>{0, layer_count - 1}).value_or(0);
}

constexpr Range<float> shares{0, 1};

void play_clip(LiveActor& actor, const py::kwargs& given) {
  const Options options(given);
  const Source source(options);
  const PlayArguments arguments = play_arguments_in(options);
  const PlayOptions how{.layer = layer_in(options),
                        .weight = options.number("weight", shares).value_or(1),
                        .rate = arguments.speed,
                        .loops = arguments.loops,
                        .fade = options.time("fade_ms").value_or(Time{})};
  const Clip clip = Call::run([&](Listener& listener) {
    return source.open(arguments, listener, [&](const std::vector<Document>& documents, Assets& assets) {
      return choose_clip(documents, arguments, listener).and_then([&](const Pick& pick) {
        return bake_pick(pick, arguments, assets);
      });
    });
  });
  Report report;
  or_fail(actor.play(clip, how, report));
  pass_on(report);
}

void emote(LiveActor& actor, const py::kwargs& given) {
  static constexpr std::array<std::string_view, 4> handlings{"round_trip", "on", "off", "toggle"};
  const Options options(given);
  const EmoteOptions how{
      .handling = options.choice<EmoteOptions::Handling>("mode", handlings).value_or(EmoteOptions().handling),
      .strength = options.number("strength", shares).value_or(1),
      .hold = options.time("hold_ms")};
  or_fail(actor.performer().emote(options.text("name"), how));
}

void look(LiveActor& actor, const py::kwargs& given) {
  const Options options(given);
  const auto yaw = options.number("yaw_deg", Range<float>{-180, 180});
  const auto pitch = options.number("pitch_deg", Range<float>{-90, 90});
  actor.performer().look(yaw || pitch ? std::optional(GazeAngles{yaw.value_or(0), pitch.value_or(0)})
                                      : std::nullopt);
}

py::tuple advance_actor(LiveActor& actor, const py::kwargs& given) {
  const Options options(given);
  const Time now = actor.performer().now();
  const std::optional<Time> time = options.time("time_ms");
  // A loop's events are all replayed, so a time from some other clock would never be reached.
  constexpr Time longest_step = milliseconds(3'600'000);
  if (!time || *time < now || *time > now + longest_step)
    options.refuse("time_ms", "within the hour after the performer's clock, at " + to_string(now));
  Json::Array events;
  Block values;
  values.append(
      actor.advance(*time, [&](const Event& event) { events.push_back(describe(event, {}, nullptr)); }));
  return py::make_tuple(view_of(std::move(values)), py::bytes(to_compact_text(std::move(events))));
}

void define_performer(py::module_& module) {
  py::class_<LiveActor>(module, "Performer")
      .def(py::init(&make_actor))
      .def("channels", [](LiveActor& actor) { return names_of(actor.performer().body()); })
      .def("emotes",
           [](const LiveActor& actor) {
             return list_of(expression_names(actor.sheet(), Expression::Kind::emote));
           })
      .def("play", play_clip)
      .def("stop",
           [](LiveActor& actor, const py::kwargs& given) {
             const Options options(given);
             actor.performer().stop(layer_in(options), options.time("fade_ms").value_or(Time{}));
           })
      .def("release",
           [](LiveActor& actor, const py::kwargs& given) {
             return actor.performer().release(Options(given).text("event"));
           })
      .def("emote", emote)
      .def("look", look)
      .def("blink", [](LiveActor& actor) { actor.performer().blink(); })
      .def("speak",
           [](LiveActor& actor, const py::kwargs& given) {
             const Options options(given);
             actor.speak(mouth_in(options), options.time("start_ms"));
           })
      .def("hush", &LiveActor::hush)
      .def("relax", &LiveActor::relax)
      .def("advance", advance_actor);
}

}  // namespace

void define_voices(py::module_& module) {
  module.attr("VISEMES") = py::tuple(list_of(viseme_names));
  module.def("decode", decode);
  module.def("lipsync", lipsync);
  module.def("write_cues", write_cues);
  module.def("perform", perform);
  py::class_<LiveLipSync>(module, "LiveLipSync")
      .def(py::init([](const py::kwargs& given) {
        return or_fail(LiveLipSync::create(audio_format_in(Options(given))));
      }))
      .def("delay_ms", [](const LiveLipSync& sync) { return sync.delay().ms(); })
      .def("listen", listen);
  define_performer(module);
}

}  // namespace troupe::python
