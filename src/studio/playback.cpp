#include "studio/playback.hpp"

#include "troupe/perform/bake.hpp"

namespace troupe::studio {

Playback::Playback(Commands& commands, Editor& editor, const Casting& casting)
    : performer_(casting.character()) {
  performer_.advance({}, frame_);
  commands["playback.seek"] = [this, &editor, &casting](Call& call) {
    const Clip clip = need(bake(editor.score(), editor.timeline().name));
    performer_ = Performer(casting.character().including({&clip, 1}));
    need(performer_.play(Binding(clip, performer_.body()),
                         {.start = call.time("written_ms"), .start_includes_repeats = false}));
    performer_.advance({}, frame_);
    return Json();
  };
}

}  // namespace troupe::studio
