#include "studio/session.hpp"

#include "studio/editing/editor.hpp"
#include "studio/editing/graph.hpp"
#include "studio/editing/inspector.hpp"
#include "studio/editing/lanes.hpp"
#include "studio/files/assets.hpp"
#include "studio/files/exporting.hpp"
#include "studio/files/importing.hpp"
#include "studio/files/preview.hpp"
#include "studio/files/problems.hpp"
#include "studio/files/publishing.hpp"
#include "studio/playing/media.hpp"
#include "studio/playing/playback.hpp"
#include "studio/playing/touch.hpp"
#include "studio/playing/voice.hpp"
#include "studio/shelf.hpp"
#include "studio/stage/casting.hpp"
#include "studio/stage/sheet_editor.hpp"
#include "studio/stage/staging.hpp"

namespace troupe::studio {

// Each part adds its commands as it is made, and may use those above it.
struct Session::Parts {
  Commands commands;

  Shelf shelf{commands};

  Editor editor{commands};
  Lanes lanes{commands, editor};
  Graph graph{commands, editor};
  Inspector inspector{commands, editor};

  Assets assets{commands, shelf};

  Casting casting{commands, shelf, editor};
  Importing importing{commands, shelf, editor};
  Exporting exporting{commands, shelf, editor, assets, casting};
  Problems problems{commands, shelf, editor, assets, casting};
  Preview preview{commands, shelf, assets};
  Publishing publishing{commands, shelf, editor};

  Playback playback{commands, editor, casting};
  MediaFiles media{commands, playback};
  Touch touch{commands, playback};
  Voice voice{commands, editor, casting, playback, media};

  Staging staging{commands, shelf, editor, assets, casting, playback};
  SheetEditor sheet_editor{commands, casting, playback, editor};
};

Session::Session() : parts_(std::make_unique<Parts>()) {}
Session::~Session() = default;

Session::Reply Session::call(std::string_view command, std::string_view arguments, std::string_view bytes) {
  return answer(parts_->commands, command, arguments, bytes);
}

}  // namespace troupe::studio
