// The parsers that are too small for a target each. Every one is given every input.

#include "base/base64.hpp"
#include "devices/kinds.hpp"
#include "devices/vector/ini.hpp"
#include "devices/vector/install/groups.hpp"
#include "devices/vector/sdk/messages.hpp"
#include "devices/vector/web/http_reply.hpp"
#include "devices/vmc/udp.hpp"
#include "net/client/url.hpp"
#include "net/crypto.hpp"
#include "net/http.hpp"
#include "net/routes/guests.hpp"
#include "net/token.hpp"
#include "support/support.hpp"
#include "targets.hpp"
#include "troupe/formats/vector/assets.hpp"
#include "troupe/haptics/synthesiser.hpp"
#include "troupe/media/sound.hpp"
#include "troupe/speech/offline_lip_sync.hpp"

namespace troupe::fuzz {
namespace {

using test::must;
namespace vector = devices::vector;

constexpr std::string_view secret = "only a test knows this, and it is long";

bool use_json(std::string_view bytes) {
  const Result<Json> json = parse_json(bytes);
  if (json) promise(must(parse_json(to_text(*json))) == *json, "JSON reads back as it was");
  return json.has_value();
}

bool use_group(std::string_view bytes) {
  vector_asset_kind(bytes);
  if (!read_group(bytes)) return read_trigger_map(bytes).has_value();
  if (const Result<std::string> edited = vector::group_with("new", std::string(bytes)))
    must(read_group(*edited));
  std::ignore = vector::group_without("a", std::string(bytes));
  return true;
}

bool use_device(std::string_view bytes) {
  Report report;
  const Result<haptics::Device> device = haptics::read_device(bytes, report);
  if (!device) return false;
  std::vector<float> samples(16 * device->actuators.size(), 1);
  must(haptics::ActuatorModel::create(*device)).feel(samples);
  return true;
}

bool use_settings(std::string_view bytes) {
  const std::array accepted{use_json(bytes), use_group(bytes), use_device(bytes),
                            vector::parse_ini(bytes).has_value()};
  return accepted != decltype(accepted){};
}

/// A change to a whole token would get no further than its signature.
bool use_claims(std::string_view claims) {
  const std::string text = "a." + to_base64(claims);
  const std::string signature = to_base64_url(net::hmac_sha256(secret, text));
  return net::verify_token(text + "." + signature, secret, 1000_ms).has_value();
}

/// What comes from a robot, a browser or a worker before any world sees it.
bool use_messages(std::string_view bytes) {
  vector::sdk::accepts_version(bytes);
  vector::sdk::is_forbidden(bytes);
  vector::sdk::move_result(bytes);
  vector::sdk::sound_news(bytes);
  const std::array accepted{vector::sdk::control_news(bytes) != vector::sdk::ControlNews::other,
                            vector::reply_in(bytes, true).value().has_value(),
                            use_claims(bytes),
                            net::read_guest(bytes).has_value(),
                            devices::parse_choice(bytes).has_value(),
                            !net::request_for("GET", bytes).query.empty(),
                            bytes.starts_with("ws:") && net::address_of(bytes, {}),
                            devices::vmc::parse_address(bytes, {}).has_value(),
                            net::verify_token(bytes, secret, 1000_ms).has_value()};
  return accepted != decltype(accepted){};
}

Seeds messages() {
  return {"HTTP/1.0 200 OK\r\nContent-Length: 2\r\n\r\nOK",
          "/a%20b/../c?x=1&y=%C3%A9+z",
          "ws://[::1]:8420/world#a",
          "[::1]:39539",
          "vmc:localhost",
          R"({"name": " Zoë ", "avatar": "Ada"})",
          R"({"type": "a", "nbf": 0, "exp": 9, "attributes": ["b"], "invitation": "c", "invitation_exp": 9})",
          {"\x0a\0", 2},
          net::sign_token({.type = "guest", .attributes = {"a"}, .expiry = 9000_ms}, secret)};
}

bool use_words(std::string_view bytes) {
  static const media::Audio audio = must(media::read_audio("examples/sounds/hello.wav"));
  OfflineLipSync sync = must(OfflineLipSync::create({audio.rate_hz}));
  sync.push(std::span(audio.samples).first(audio.samples.size() / 2));
  Report report;
  const SpokenLine line =
      std::move(sync).finish(bytes, Dictionary::parse(bytes).value_or(Dictionary()), report);
  return !line.frames.empty();
}

}  // namespace

std::vector<Target> text_targets() {
  return {{"settings", use_settings}, {"messages", use_messages, messages}, {"words", use_words}};
}

}  // namespace troupe::fuzz
