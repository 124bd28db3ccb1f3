#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "troupe/base/time.hpp"
#include "troupe/robot/repertoire.hpp"
#include "troupe/robot/screen.hpp"
#include "troupe/score/score.hpp"

// What a front end asks for. An input is a file or a folder. Empty text means "not given".

namespace troupe::production {

/// Who performs.
struct CharacterArguments {
  std::string source;
  std::string idle;
  bool still = false;
};

struct CheckArguments {
  std::vector<std::string> inputs;
  std::string target;
  std::string assets;
  std::optional<Time> until;
  CharacterArguments character;
  bool strict = false;
};

struct ConvertArguments {
  std::string input;
  std::string output;
  std::string format;
  std::string clip;
  std::string assets;
  std::optional<Time> until;
  CharacterArguments character;
  std::uint64_t seed = 0;
  bool partial = false;
};

/// How touch is played.
struct TouchArguments {
  std::string device;
  float gain = 1;
  std::optional<float> interpolant;
};

/// What to play, and how.
struct PlayArguments {
  std::string input;
  std::string clip;
  std::vector<std::string> triggers;
  robot::Mood mood = robot::Mood::any;
  std::string assets;
  CharacterArguments character;
  std::optional<Profile> profile;
  std::uint64_t seed = 0;
  Time from;
  bool from_is_written = false;
  std::optional<Time> until;
  std::int64_t loops = 1;
  /// With `until`, for a clip that never waits: each time that it ends, it plays again from here.
  std::optional<Time> again_from;
  double speed = 1;
  Time idle;
  Time wait = milliseconds(500);
  std::optional<double> rate_hz;  ///< The robot's own tick if empty.
  TouchArguments touch;
};

struct RenderArguments {
  enum class View { stage, face, body };
  enum class Signal { sound, drive, felt };
  struct Size {
    int width = 0;
    int height = 0;
  };
  struct SpriteMapping {
    std::string box;
    std::string asset;
  };

  PlayArguments play;
  std::string output;
  std::string format;
  std::optional<View> view;  ///< If empty, the robot's stage or an avatar's face.
  std::optional<Size> size;
  robot::ScreenOptions screen;
  std::vector<SpriteMapping> image_map;
  std::optional<Signal> signal;  ///< What a WAV holds. If empty, it depends on what the clip has.
  int sample_rate_hz = 8000;     ///< Of a drive signal.
};

/// How a voice is heard.
struct ListeningArguments {
  bool live = false;
  bool loudness = false;
  std::optional<std::string> text;  ///< The words, their file, or a folder with a file for each input.
  std::string dictionary;
};

}  // namespace troupe::production
