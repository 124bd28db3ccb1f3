#pragma once

#include "commands.hpp"
#include "console.hpp"
#include "formats/table/platforms.hpp"
#include "option_kinds.hpp"
#include "troupe/base/limits.hpp"
#include "troupe/formats/table/formats.hpp"

// Options that several commands have. Only main.cpp includes this.

namespace troupe::cli {

inline std::optional<RenderArguments::Size> parse_size(std::string_view text) {
  const std::size_t cross = text.find_first_of("xX");
  if (cross == std::string_view::npos) return std::nullopt;
  const auto width = number_in(text.substr(0, cross), 1, limits::picture_side);
  const auto height = number_in(text.substr(cross + 1), 1, limits::picture_side);
  return width && height ? std::optional(RenderArguments::Size{*width, *height}) : std::nullopt;
}

inline std::optional<robot::EyeColour> parse_colour(std::string_view text) {
  const std::size_t comma = text.find(',');
  if (comma == std::string_view::npos) return robot::eye_colour_named(text);
  const auto hue = number_in(text.substr(0, comma), 0.0F, 1.0F);
  const auto saturation = number_in(text.substr(comma + 1), 0.0F, 1.0F);
  return hue && saturation ? std::optional(robot::EyeColour{*hue, *saturation}) : std::nullopt;
}

inline std::optional<std::string> parse_target(std::string_view text) {
  for (const std::string_view target : targets()) {
    if (equal_ignoring_case(format_for(text), target)) return std::string(target);
  }
  return std::nullopt;
}

inline void add_input(CLI::App& command, std::string& input) {
  command.add_option("input", input, "A score or clip file, or a folder of them")->required()->type_name("");
}

inline void add_inputs(CLI::App& command, std::vector<std::string>& inputs) {
  command.add_option("inputs", inputs, "Files or folders")->required()->type_name("");
}

inline void add_quiet(CLI::App& command) {
  command.add_flag_callback(
      "-q,--quiet", [] { set_verbosity(Verbosity::quiet); }, "Show errors only");
}

inline void add_assets(CLI::App& command, std::string& assets) {
  command.add_option("--assets", assets, "The folder of your sprites, sounds, groups and JSON clips")
      ->type_name("DIR");
}

inline CLI::Option* add_clip(CLI::App& command, std::string& clip) {
  return command.add_option("--clip", clip, "Only this timeline")->type_name("NAME");
}

inline void add_output(CLI::App& command, std::string& output, std::string& format, const std::string& help) {
  command.add_option("-o,--output", output, help)->required()->type_name("OUT");
  command.add_option("--to", format, "The output's format, if its extension does not say")
      ->type_name("FORMAT");
}

inline void add_character(CLI::App& command, CharacterArguments& arguments) {
  command
      .add_option("--character", arguments.source,
                  "vector, head, puppet, an avatar, a .character or a folder of PNGs")
      ->type_name("C");
  command
      .add_option(
          "--body", arguments.idle,
          "The loop beneath: idle, talk, walk, none, one of the avatar's animations, or a clip's file")
      ->type_name("LOOP");
  command.add_flag("--still", arguments.still, "The character does not blink, glance or emote unasked");
}

inline void add_seed(CLI::App& command, std::uint64_t& seed) {
  add_number(command, "--seed", "N", seed, ranges::seed, "Picks the random draws");
}

inline void add_rate(CLI::App& command, std::optional<double>& rate_hz) {
  add_number(command, "--rate", "HZ", rate_hz, ranges::frame_rate_hz,
             "Frames per second; by default, one each 33 ms");
}

inline void add_framing(CLI::App& command, RenderArguments& arguments) {
  add_choice<RenderArguments::View>(
      command, "--view", arguments.view, view_words,
      "The whole character (stage or body), or its face; the robot's is its 184 x 96 screen");
  add_parsed(command, "--size", "WxH", arguments.size,
             fmt::format("like 640x400, within the limit of {0}x{0}", limits::picture_side), parse_size,
             "The picture's size in pixels");
}

inline void add_screen(CLI::App& command, robot::ScreenOptions& screen,
                       std::vector<RenderArguments::SpriteMapping>& image_map) {
  add_parsed(
      command, "--eye-colour,--eye-color", "COLOUR", screen.colour,
      fmt::format("HUE,SATURATION from 0 to 1, or one of {}", fmt::join(robot::eye_colour_names(), ", ")),
      parse_colour, "A preset such as orange, or HUE,SATURATION from 0 to 1");
  command.add_flag_callback(
      "--no-noise", [&] { screen.noise = false; }, "Leave out the eyes' shimmer");
  command.add_flag_callback(
      "--sprite-colours,--sprite-colors", [&] { screen.force_eye_colour = false; },
      "Firmware profile: keep sprites' own colours");
  const auto map_boxes = [&](const std::vector<std::string>& pairs) {
    for (const std::string& pair : pairs) {
      const std::size_t equals = pair.find('=');
      if (equals == std::string::npos)
        throw CLI::ValidationError("--sprite must be BOX=ASSET, not " + in_quotes(pair));
      image_map.push_back({pair.substr(0, equals), pair.substr(equals + 1)});
    }
  };
  command
      .add_option_function<std::vector<std::string>>("--sprite", map_boxes,
                                                     "Show this picture or sequence in this box")
      ->type_name("BOX=ASSET")
      ->allow_extra_args(false);
}

inline void add_listening(CLI::App& command, ListeningArguments& arguments) {
  CLI::Option* live =
      command.add_flag("--live", arguments.live, "Look no more than 60 ms ahead, as in live use");
  CLI::Option* loudness = command.add_flag("--loudness", arguments.loudness,
                                           "Follow loudness alone, for a voice that is not speech");
  CLI::Option* text = command.add_option_function<std::string>(
      "--text", [&](const std::string& given) { arguments.text = given; },
      "What is said: a text file, the words themselves, or a folder with a STEM.txt for each input");
  text->type_name("TEXT")->excludes(live)->excludes(loudness);
  command.add_option("--dictionary", arguments.dictionary, "Your own pronunciations, in the CMU format")
      ->type_name("FILE")
      ->needs(text);
}

inline void add_touch(CLI::App& command, TouchArguments& arguments) {
  command
      .add_option("--device", arguments.device,
                  "What touch plays on: lra, erm, voice-coil, gamepad or a JSON file")
      ->type_name("D");
  add_number(command, "--gain", "X", arguments.gain, ranges::gain, "Scales the strength of touch");
}

inline void add_signal(CLI::App& command, RenderArguments& arguments) {
  add_choice<RenderArguments::Signal>(
      command, "--signal", arguments.signal, signal_words,
      "What a WAV holds: the sound, each actuator's drive, or what a hand would feel");
  add_number(command, "--sample-rate", "HZ", arguments.sample_rate_hz, ranges::sample_rate_hz,
             "Of a drive signal; 8000 by default");
}

}  // namespace troupe::cli
