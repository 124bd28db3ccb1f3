#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/cues/cues.hpp"
#include "production/arguments.hpp"
#include "troupe/formats/midi/midi.hpp"
#include "troupe/haptics/sound_to_touch.hpp"

// Each command, as plain arguments and a function. An input is a file or a folder. Empty text means "not
// given".

namespace troupe::cli {

using namespace production;  // The command line is a front end to it.

enum class Exit { success = 0, bad_input = 1, wrong_usage = 2 };

struct RigArguments {
  std::string input;
  std::string output;
  bool json = false;
};
Exit rig(const RigArguments& arguments);

struct InfoArguments {
  std::vector<std::string> inputs;
  std::string clip;
  std::string assets;
  bool json = false;
};
Exit info(const InfoArguments& arguments);

Exit check(const CheckArguments& arguments);

Exit convert(const ConvertArguments& arguments);

struct ExportArguments {
  ConvertArguments convert;  ///< Its format is not used.
  std::vector<std::string> formats;
};
Exit export_touch(const ExportArguments& arguments);

Exit sample(const PlayArguments& arguments);

Exit render(const RenderArguments& arguments);

struct LipsyncArguments {
  std::vector<std::string> inputs;
  std::string output;
  std::optional<cues::Format> format;
  cues::Options cues;  ///< But for the format.
  ListeningArguments listening;
  std::optional<int> threads;
};
Exit lipsync(const LipsyncArguments& arguments);

struct VoiceArguments {
  ListeningArguments listening;
  std::string mood;
  bool no_touch = false;
  RenderArguments render;  ///< Its input, output, character and seed serve every kind of output.
};
Exit perform(const VoiceArguments& arguments);

struct HapticsArguments {
  haptics::SoundToTouchOptions sound;
  midi::TouchOptions notes;
  bool no_media = false;
  RenderArguments render;  ///< As in `VoiceArguments`.
};
Exit make_haptics(const HapticsArguments& arguments);

/// The whole of Rhubarb Lip Sync's command line, after the program's name.
Exit rhubarb(const std::vector<std::string>& words);

}  // namespace troupe::cli
