#include <utility>

#include "console.hpp"
#include "disk/files.hpp"
#include "haptics/authoring.hpp"
#include "made_scores.hpp"
#include "production/outputs.hpp"
#include "production/recording.hpp"

namespace troupe::cli {
namespace {

Result<Score> score_of_sound(const HapticsArguments& arguments, const midi::TouchOptions& naming,
                             Report& report) {
  Progress progress("Listening", 100);
  Result<Recording> recording =
      Recording::open(arguments.render.play.input, false, report, percentages_for(progress));
  Result<haptics::Contour> contour =
      recording ? recording->hear_touch(arguments.sound) : failure(recording.error());
  if (!contour) return failure(contour.error());
  return haptics::score_of_sound(std::move(*contour), naming.name,
                                 {naming.media_path, {}, recording->duration()}, report);
}

Result<Score> score_of_song(const fs::path& input, const midi::TouchOptions& options, Report& report) {
  return read_file(input)
      .and_then([&](const std::string& bytes) { return midi::read(bytes, report); })
      .map([&](const midi::Song& song) {
        if (!song.instruments.empty()) return midi::score_of(song, options);
        report.warn({}, "it has no notes, so there is nothing to feel");
        Score score = midi::score_of(song, options);
        haptics::add_contour({}, "touch", score);
        return score;
      });
}

}  // namespace

Exit make_haptics(const HapticsArguments& arguments) {
  const RenderArguments& out = arguments.render;
  const fs::path input = out.play.input;
  const auto format = format_to_make(out);
  if (!format) return format.error();
  if (is_folder(input)) return wrong_usage("touch is made of one recording or song, not a folder");
  if (const auto spared = spare_inputs(out.output, {input}); !spared) return refuse(spared.error());

  const bool is_song = is_midi_file(input);
  const bool can_hold_media =
      *format ? (*format)->name == "troupe" || ((*format)->name == "ahap" && !is_song) : !is_song;
  midi::TouchOptions options = arguments.notes;
  options.name = input.native() == standard_input ? "sound" : clip_name_for(input);
  if (std::error_code ignored; can_hold_media && !arguments.no_media && fs::is_regular_file(input, ignored))
    options.media_path = input.filename().string();

  Report report;
  Result<Score> score =
      is_song ? score_of_song(input, options, report) : score_of_sound(arguments, options, report);
  tell(report, name_of_input(input));
  if (!score) return refuse(score.error(), name_of_input(input));
  Document document{input, "troupe", std::move(*score)};
  if (!*format) return render_made(std::move(document), out);
  return convert_made(std::move(document), {.input = input.string(), .output = out.output}, **format);
}

}  // namespace troupe::cli
