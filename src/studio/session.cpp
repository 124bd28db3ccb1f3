#include "studio/session.hpp"

#include <new>

#include "base/text.hpp"
#include "studio/assets.hpp"
#include "studio/casting.hpp"
#include "studio/editor.hpp"
#include "studio/exporting.hpp"
#include "studio/graph.hpp"
#include "studio/importing.hpp"
#include "studio/inspector.hpp"
#include "studio/lanes.hpp"
#include "studio/media.hpp"
#include "studio/playback.hpp"
#include "studio/preview.hpp"
#include "studio/problems.hpp"
#include "studio/sheet_editor.hpp"
#include "studio/shelf.hpp"
#include "studio/staging.hpp"
#include "studio/touch.hpp"
#include "studio/voice.hpp"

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
  Json parsed;
  Call call(parsed, bytes);
  Json::Object reply;
  try {
    const auto found = parts_->commands.find(command);
    if (found == parts_->commands.end()) refuse("there is no command named " + in_quotes(command));
    parsed = need(parse_json(arguments));
    reply.push_back({"value", found->second(call)});
  } catch (const Refusal& refusal) {
    reply.push_back({"error", to_json(refusal.diagnostic)});
  } catch (const std::bad_alloc&) {
    reply.push_back({"error", to_json({.cause = "the browser has too little memory for this"})});
  }
  reply.push_back({"report", to_json(call.report)});
  return {to_compact_text(reply), std::move(call.reply)};
}

}  // namespace troupe::studio
