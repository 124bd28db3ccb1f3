#include "play.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <csignal>

#include "base/text.hpp"
#include "console.hpp"
#include "devices/interruption.hpp"
#include "production/playable.hpp"

namespace troupe::cli {
namespace {

using devices::Interruption;

/// A shell ignores SIGINT in every job that a script puts in the background, which `kill -INT` should still
/// stop.
void heed_ctrl_c() {
  std::signal(SIGINT, SIG_DFL);
}

void announce(const Playing& playing, bool is_live) {
  std::vector<std::string> names;
  for (const devices::Choice& choice : playing.devices()) names.push_back(printable(choice.name()));
  tell_summary(fmt::format("{} on {}; Ctrl-C stops it", is_live ? "Listening, and playing" : "Playing",
                           fmt::join(names, ", ")));
}

}  // namespace

Exit play(const PlayingArguments& arguments) {
  const std::string& input = arguments.play.input;
  const bool is_live = arguments.microphone.has_value();
  if (input.empty() && !is_live) return wrong_usage("there is nothing to play", "name a file, or give --mic");
  auto assets = Assets::open(input.empty() ? "." : input, arguments.play.assets, terminal());
  if (!assets) return refuse(assets.error());
  Playable playable;
  if (!input.empty()) {
    playable = read_playable(arguments.play, *assets, terminal());
    if (playable.documents.empty()) return status_of(playable.has_faults);
  }

  heed_ctrl_c();
  const Interruption until_all_is_told;
  auto playing = Playing::open(std::move(playable.documents), arguments, *assets, terminal());
  if (!playing) return refuse(playing.error(), input);
  if (Interruption::held() == 0) announce(*playing, is_live);
  const Result<void> played = std::move(*playing).play([] { return false; });
  if (Interruption::held() == SIGTSTP) Interruption::replace_with(SIGINT);  // There is nothing to resume.
  if (is_live) Interruption::replace_with(0);                               // It has no other end.
  return played ? status_of(playable.has_faults) : refuse(played.error());
}

Exit show_devices(const DevicesArguments& arguments) {
  const std::vector<devices::Listing> listings = list_devices(terminal());
  if (arguments.json) {
    Json::Array all;
    for (const auto& [name, description] : listings)
      all.emplace_back(Json::Object{{"name", name}, {"description", description}});
    print(to_compact_text(std::move(all)) + "\n");
    return Exit::success;
  }
  std::size_t width = 0;
  for (const devices::Listing& listing : listings) width = std::max(width, listing.name.size());
  for (const auto& [name, description] : listings)
    print(fmt::format("{:{}}  {}\n", printable(name), width, printable(description)));
  return Exit::success;
}

}  // namespace troupe::cli
