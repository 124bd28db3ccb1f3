#pragma once

#include "net/http_server.hpp"
#include "studio/gate.hpp"
#include "studio/places.hpp"
#include "studio/playings.hpp"

namespace troupe::cli {

/// The routes, each of which follows the token:
///
///     GET               site.json         what the page is to open; a static site has a file of this name
///     GET               api/files/        the folder's list
///     GET, PUT          api/files/PATH    a PUT must name the version that it replaces
///     GET               api/drafts/       the list of unsaved work
///     GET, PUT, DELETE  api/drafts/NAME
///     POST              api/score?name=   any format in, a score and its report out
///     POST              api/sound?name=   any sound or video in, WAV out
///     GET               api/devices       what this machine can play on
///     GET               api/device?name=  the name and the latency that `--on` would read in that
///     WebSocket         api/play          one playing on devices; see `Playings`
///     GET               anything else     the page's own files
net::Service studio_service(const Places& places, const Gate& gate, Playings& playings);

}  // namespace troupe::cli
