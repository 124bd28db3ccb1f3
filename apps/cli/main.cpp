#include <fmt/format.h>
#include <CLI/CLI.hpp>

#include <cstdio>
#include <filesystem>
#include <functional>
#include <new>

#include "base/text.hpp"
#include "commands.hpp"
#include "console.hpp"
#include "install.hpp"
#include "manual/generate_option.hpp"
#include "play.hpp"
#include "robot/clip_chooser.hpp"
#include "schemas.hpp"
#include "serve/command.hpp"
#include "shared_options.hpp"
#include "studio/command.hpp"
#include "troupe/base/limits.hpp"
#include "troupe/formats/table/formats.hpp"

namespace troupe::cli {
namespace {

void declare(CLI::App& command, RigArguments& arguments) {
  command.add_option("avatar", arguments.input, "A glTF, GLB or VRM file, or any other character")
      ->required()
      ->type_name("");
  command.add_option("-o,--output", arguments.output, "Save the character, to edit it")
      ->type_name("X.character");
  command.add_flag("--json", arguments.json, "Describe it in one line of JSON");
}

void declare(CLI::App& command, StudioArguments& arguments) {
  command.add_option("path", arguments.path, "A folder, or a file in one; by default, the examples")
      ->type_name("");
  add_number(command, "--port", "N", arguments.port, 0, 65'535,
             "0 is any that is free; by default, each folder has its own");
  command.add_flag("--no-open", arguments.no_open, "Print the address, but start no browser");
}

void add_world(CLI::App& command, std::string& folder) {
  command.add_option("folder", folder, "A folder that holds a world.json; by default, the example")
      ->type_name("");
}

void declare(CLI::App& command, ServeArguments& arguments) {
  add_world(command, arguments.folder);
  add_number(command, "--port", "N", arguments.port, 0, 65'535,
             "0 is any that is free; by default, 8420 if it is");
  command.add_option("--listen", arguments.address, "127.0.0.1 by default; 0.0.0.0 lets other machines in")
      ->type_name("ADDRESS");
  command
      .add_option("--database", arguments.database,
                  "The SQLite file that keeps the world, or a postgres:// URL")
      ->type_name("PATH");
  command
      .add_option("--nats", arguments.nats, "Join a cluster through these NATS servers, with commas between")
      ->type_name("URL");
  command.add_option("--nats-ca", arguments.nats_ca, "The PEM authority that signed their certificates")
      ->type_name("FILE");
  command
      .add_option("--advertise", arguments.advertise,
                  "Where clients that lose another node can reach this one")
      ->type_name("URL");
  command.add_option("--snapshot", arguments.snapshot, "What a new database starts with")->type_name("FILE");
  command.add_option("--tls-cert", arguments.tls_certificate, "Serve HTTPS with this PEM certificate")
      ->type_name("FILE");
  command.add_option("--tls-key", arguments.tls_key, "The certificate's private key")->type_name("FILE");
  command.add_flag("--no-open", arguments.no_open, "Print the address, but start no browser");
}

void declare(CLI::App& command, TokenArguments& arguments) {
  add_world(command, arguments.folder);
  command.add_option("--type", arguments.type, "operator, or one of the world's worker types")
      ->required()
      ->type_name("TYPE");
  command.add_option("--id", arguments.id, "The worker's id; by default, each connection gets a new one")
      ->type_name("ID");
  command.add_option("--attribute", arguments.attributes, "For ACLs to name; it may be repeated")
      ->allow_extra_args(false)
      ->type_name("TEXT");
  add_number(command, "--hours", "N", arguments.hours, 0.0, 1e6,
             "How long it lets new connections in; 24 by default");
}

void declare(CLI::App& command, InfoArguments& arguments) {
  add_inputs(command, arguments.inputs);
  add_clip(command, arguments.clip);
  add_assets(command, arguments.assets);
  command.add_flag("--json", arguments.json, "One line of JSON for each file");
}

void declare(CLI::App& command, CheckArguments& arguments) {
  add_inputs(command, arguments.inputs);
  add_parsed(command, "--target", "FORMAT", arguments.target,
             fmt::format("one of {}", fmt::join(targets(), ", ")), parse_target,
             "Also list what this device would reject, clamp or skip, such as vector");
  add_character(command, arguments.character);
  command.add_flag("--strict", arguments.strict, "Fail on warnings too");
  add_time(command, "--until", arguments.until, "Where an export to the target would stop");
  add_quiet(command);
  add_assets(command, arguments.assets);
}

void declare(CLI::App& command, ConvertArguments& arguments) {
  add_input(command, arguments.input);
  add_output(command, arguments.output, arguments.format,
             "A file that gets everything, DIR/ for a file each, or - for standard output");
  add_clip(command, arguments.clip);
  add_time(command, "--until", arguments.until, "Where a format that unrolls timelines stops");
  add_character(command, arguments.character);
  add_seed(command, arguments.seed);
  command.add_flag("--partial", arguments.partial, "Replace an existing output even if some clips are bad");
  add_quiet(command);
  add_assets(command, arguments.assets);
}

void declare(CLI::App& command, ExportArguments& arguments) {
  ConvertArguments& convert = arguments.convert;
  add_input(command, convert.input);
  command.add_option("-o,--output", convert.output, "It gets a folder for each platform")
      ->required()
      ->type_name("DIR");
  command.add_option("--to", arguments.formats, "Only these, such as ahap,kotlin")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->type_name("FORMATS");
  add_clip(command, convert.clip);
  add_time(command, "--until", convert.until, "Where a timeline that is endless stops");
  command.add_flag("--partial", convert.partial, "Replace an existing output even if some clips are bad");
  add_quiet(command);
}

void declare(CLI::App& command, PlayArguments& arguments) {
  add_input(command, arguments.input);
  CLI::Option* clip = add_clip(command, arguments.clip);
  command
      .add_option("--trigger", arguments.triggers,
                  "Play what this trigger or group draws; repeat it to play several")
      ->type_name("NAME")
      ->allow_extra_args(false)
      ->excludes(clip);
  add_parsed(command, "--mood", "MOOD", arguments.mood, "Default, LowStim, MedStim, HighStim or Frustrated",
             robot::mood_named, "For --trigger: Default, LowStim, MedStim, HighStim or Frustrated");
  add_choice<Profile>(command, "--profile", arguments.profile, profile_words,
                      "Play all that is written, or only what the robot does");
  add_rate(command, arguments.rate_hz);
  add_character(command, arguments.character);
  add_seed(command, arguments.seed);
  CLI::Option* from = add_time(command, "--from", arguments.from, "Start this far in, repeats included");
  command
      .add_flag("--as-written", arguments.from_is_written,
                "--from is a place on the timeline, repeats not counted")
      ->needs(from);
  add_time(command, "--until", arguments.until, "Stop here");
  add_number(command, "--loops", "N", arguments.loops, ranges::loops, "Times to play; 0 is for ever");
  add_number(command, "--speed", "X", arguments.speed, ranges::speed, "2 is twice as fast");
  add_time(command, "--idle", arguments.idle,
           "Let the robot blink and glance about for this long after each clip");
  add_time(command, "--wait", arguments.wait, "How long an event that waits is left waiting; 500 by default");
  add_touch(command, arguments.touch);
  add_number(command, "--interpolant", "X", arguments.touch.interpolant, 0.0F, 1.0F,
             "From 0 to 1, for every Interpolated effect");
  add_assets(command, arguments.assets);
}

void declare(CLI::App& command, RenderArguments& arguments) {
  add_output(command, arguments.output, arguments.format,
             "x.gif, x.mp4, x.wav, dir/%04d.png, DIR/ for every clip, or - for standard output");
  declare(command, arguments.play);
  add_signal(command, arguments);
  add_framing(command, arguments);
  add_screen(command, arguments.screen, arguments.image_map);
}

void declare(CLI::App& command, PlayingArguments& arguments) {
  const auto choose = [&](const std::vector<std::string>& names) {
    for (const std::string& name : names) {
      const Result<devices::Choice> choice = devices::parse_choice(name);
      if (!choice) throw CLI::ValidationError(choice.error().cause + "; " + choice.error().remedy);
      arguments.on.push_back(*choice);
    }
  };
  command
      .add_option_function<std::vector<std::string>>(
          "--on", choose,
          "One that `troupe devices` lists; @MS sends it everything that much earlier. Repeat it for several")
      ->type_name("DEVICE[@MS]")
      ->allow_extra_args(false);
  command.add_flag_callback(
      "--mic", [&] { arguments.microphone = arguments.microphone.value_or(""); },
      "The character speaks what the microphone hears; no input is needed");
  command
      .add_option_function<std::string>(
          "--mic-device", [&](const std::string& which) { arguments.microphone = which; },
          "The same, with this microphone")
      ->type_name("MIC");
  declare(command, arguments.play);
  command.get_option("input")->required(false);
  // Each device has its own rate and its own motors.
  for (const char* unused : {"--rate", "--device"}) command.remove_option(command.get_option(unused));
  add_screen(command, arguments.screen, arguments.image_map);
  add_quiet(command);
}

void declare(CLI::App& command, DevicesArguments& arguments) {
  command.add_flag("--json", arguments.json, "List them in one line of JSON");
}

void declare(CLI::App& command, InstallArguments& arguments) {
  add_input(command, arguments.input);
  add_clip(command, arguments.clip);
  command
      .add_option("--trigger", arguments.trigger, "Add the clip to this trigger's group, or to this group")
      ->type_name("NAME");
  CLI::Option* robot = command
                           .add_option("--on", arguments.robot,
                                       "A serial number, name or address; by default, your only robot")
                           ->type_name("ROBOT");
  command.add_option("-o,--output", arguments.output, "Write the files here instead, to copy to a robot")
      ->type_name("DIR")
      ->excludes(robot);
  command
      .add_option("--backup", arguments.backup, "Keep the backup here, as for robots that share an address")
      ->type_name("DIR");
  command.add_flag("--undo", arguments.undo, "Put back what installing this clip changed");
  add_assets(command, arguments.assets);
}

void declare(CLI::App& command, LipsyncArguments& arguments) {
  command
      .add_option("audio", arguments.inputs, "Audio or video files, folders of them, or - for standard input")
      ->required()
      ->type_name("");
  command
      .add_option("-o,--output", arguments.output,
                  "A file, or DIR/ for a file each; by default, standard output")
      ->type_name("OUT");
  add_choice<cues::Format>(command, "--to", arguments.format, cues::format_names,
                           "The format, if the extension does not say; tsv by default");
  add_choice<cues::Shapes>(command, "--shapes", arguments.cues.shapes, shapes_words,
                           "Rhubarb's nine letters, which are the default, or the 15 visemes");
  add_listening(command, arguments.listening);
  add_parsed(command, "--extended-shapes", "LETTERS", arguments.cues.extended_shapes, "some of G, H and X",
             cues::extended_shapes_in, "Which of Rhubarb's optional shapes you have drawn; GHX by default");
  add_number(command, "--dat-rate", "HZ", arguments.cues.dat_rate_hz, cues::least_dat_rate_hz,
             cues::most_dat_rate_hz, "Frames per second in a DAT file; 24 by default");
  command.add_flag("--preston-blair", arguments.cues.preston_blair,
                   "Name shapes in a DAT file as OpenToonz does");
  add_number(command, "--threads", "N", arguments.threads, 1, 1024,
             "Files at once; by default, one for each core");
  add_quiet(command);
}

void declare(CLI::App& command, VoiceArguments& arguments) {
  PlayArguments& play = arguments.render.play;
  command.add_option("audio", play.input, "An audio or video file, or - for standard input")
      ->required()
      ->type_name("");
  add_output(command, arguments.render.output, arguments.render.format,
             "x.troupe to edit, or anything that convert or render writes");
  add_character(command, play.character);
  command
      .add_option("--mood", arguments.mood, "neutral, or one of the character's emotes, such as happy or sad")
      ->type_name("MOOD");
  add_seed(command, play.seed);
  add_listening(command, arguments.listening);
  add_framing(command, arguments.render);
  add_rate(command, play.rate_hz);
  command.add_flag("--no-touch", arguments.no_touch, "Leave out the track that lets a hand feel the voice");
  add_quiet(command);
}

void declare(CLI::App& command, HapticsArguments& arguments) {
  command
      .add_option("input", arguments.render.play.input,
                  "An audio, video or MIDI file, or - for audio on standard input")
      ->required()
      ->type_name("");
  add_output(command, arguments.render.output, arguments.render.format,
             "x.troupe to edit, or anything that convert or render writes");
  add_number(command, "--sensitivity", "X", arguments.sound.sensitivity, 0.0, 1.0,
             "Sound: from 0, for no transients, to 1; 0.5 by default");
  add_number(command, "--detail", "X", arguments.sound.detail, 0.0, 1.0,
             "Sound: how many points the envelope gets, from 0 to 1; 0.5 by default");
  command.add_flag_callback(
      "--no-length", [&] { arguments.notes.length = false; },
      "MIDI: a note's length does not set the duration");
  command.add_flag_callback(
      "--no-velocity", [&] { arguments.notes.velocity = false; }, "MIDI: nor its velocity the magnitude");
  command.add_flag_callback(
      "--no-pitch", [&] { arguments.notes.pitch = false; }, "MIDI: nor its pitch the period");
  command.add_flag("--no-media", arguments.no_media, "Leave out the track that plays the input");
  add_touch(command, arguments.render.play.touch);
  add_signal(command, arguments.render);
  add_quiet(command);
}

void declare(CLI::App& command, SchemaArguments& arguments) {
  command.add_option("roots", arguments.roots, "Folders of .schema files, where imports' paths start")
      ->required()
      ->type_name("");
  command.add_option("--bundle", arguments.bundle, "Write every definition as JSON")->type_name("OUT.json");
  command.add_option("--typescript", arguments.typescript, "Write types for the TypeScript client")
      ->type_name("OUT.ts");
  add_quiet(command);
}

void declare(CLI::App& command, SnapshotArguments& arguments) {
  command.add_option("input", arguments.input, "A snapshot: binary, JSON or text")->required()->type_name("");
  command.add_option("-o,--output", arguments.output, "x.json, x.snapshot, or - for standard output")
      ->required()
      ->type_name("OUT");
  add_choice<SnapshotArguments::Form>(command, "--to", arguments.form, {"binary", "json"},
                                      "The form, if the extension does not say");
  command.add_option("--schema", arguments.roots, "A folder of .schema files; repeat it for several")
      ->type_name("ROOT")
      ->allow_extra_args(false);
}

template <class Arguments>
void add_command(CLI::App& app, const std::string& name, Exit (*run)(const Arguments&), Exit& status,
                 const std::string& summary) {
  const auto arguments = std::make_shared<Arguments>();
  CLI::App& command = *app.add_subcommand(name, summary);
  declare(command, *arguments);
  CLI::Option* verbose = command.add_flag_callback(
      "--verbose", [] { set_verbosity(Verbosity::verbose); },
      "Repeat a note for every file that it is true of");
  if (CLI::Option* quiet = command.get_option_no_throw("--quiet")) verbose->excludes(quiet);
  command.callback([arguments, run, &status] {
    status = run(*arguments);
    tell_of_folded_notes();
  });
}

/// A word that is not known comes first, since it often explains the parser's own complaint.
Exit refuse_arguments(CLI::App& app, const CLI::ParseError& error) {
  const bool has_command = !app.get_subcommands().empty();
  CLI::App& command = has_command ? *app.get_subcommands()[0] : app;
  const std::string help = fmt::format("see `troupe {}--help`", has_command ? command.get_name() + " " : "");
  std::vector<std::string> known;
  for (const CLI::App* each : command.get_subcommands({})) known.push_back(each->get_name());
  for (const CLI::Option* option : command.get_options()) {
    for (const std::string& name : option->get_lnames()) known.push_back("--" + name);
  }
  for (const std::string& word : command.remaining()) {
    const bool is_flag = word.starts_with('-');
    if (word == "--" || (has_command && !is_flag)) continue;
    const std::string name = word.substr(0, word.find('='));
    const std::string remedy = did_you_mean(name, std::vector<std::string_view>(known.begin(), known.end()));
    return wrong_usage(fmt::format("there is no {} {}", is_flag ? "flag" : "command", in_quotes(name)),
                       remedy.empty() ? help : remedy);
  }
  // A guess at what was meant is remedy enough.
  return wrong_usage(error.what(), std::string_view(error.what()).ends_with('?') ? "" : help);
}

Exit run(int argc, char** argv) {
  silence_libraries();
  if (argc > 0 && equal_ignoring_case(std::filesystem::path(argv[0]).stem().string(), "rhubarb"))
    return rhubarb({argv + 1, argv + argc});
  CLI::App app("Troupe makes characters perform.", "troupe");
  app.set_version_flag("--version", "troupe " TROUPE_VERSION);
  manual::add_generate_option(app);
  app.require_subcommand(0, 1);
  Exit status = Exit::success;
  add_command(app, "info", info, status, "List a file's clips and tracks");
  add_command(app, "check", check, status, "Validate files, and say what a device would make of them");
  add_command(app, "convert", convert, status, "Write scores in another format");
  add_command(app, "render", render, status, "Play a clip into a GIF, an MP4, PNG frames or a WAV");
  add_command(app, "sample", sample, status, "Print each frame's channels and events as JSON Lines");
  add_command(app, "install", install, status, "Put a clip on an unlocked Vector for good");
  add_command(app, "rig", rig, status, "Make a character of an avatar, and say what it can do");
  add_command(app, "lipsync", lipsync, status, "Find the mouth shapes in speech");
  add_command(app, "perform", perform, status, "Make a whole performance of a voice line");
  add_command(app, "haptics", make_haptics, status, "Make touch of a sound or a MIDI file");
  add_command(app, "export", export_touch, status, "Write every timeline's touch for every platform");
  add_command(app, "play", play, status,
              "Play in real time on a robot, a gamepad, speakers or a VTuber program");
  add_command(app, "devices", show_devices, status, "List what there is to play on");
  add_command(app, "studio", open_studio, status, "Edit scores in your browser");
  add_command(app, "serve", serve, status, "Host a shared world");
  add_command(app, "token", make_token, status, "Sign a login for a worker of a world");
  add_command(app, "schema", compile_schemas, status, "Compile a world's schemas");
  add_command(app, "snapshot", convert_snapshot, status, "Write a world's snapshot as JSON or binary");
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return Exit::success;
  } catch (const CLI::ParseError& error) {
    return refuse_arguments(app, error);
  }
  if (app.get_subcommands().empty()) {
    print_error(app.help());
    return Exit::wrong_usage;
  }
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
    return refuse({.cause = "standard output cannot be written"});
  return status;
}

}  // namespace
}  // namespace troupe::cli

int main(int argc, char** argv) {
  using troupe::cli::refuse;
  try {
    return static_cast<int>(troupe::cli::run(argc, argv));
  } catch (const std::bad_alloc&) {
    return static_cast<int>(refuse({.cause = "there is not enough memory"}, "troupe"));
  } catch (const std::exception& error) {
    return static_cast<int>(refuse({.cause = error.what()}, "troupe"));
  }
}
