#include "net/routes/assets.hpp"

#include "net/crypto.hpp"
#include "net/routes/replies.hpp"

namespace troupe::net {

Response AssetRoutes::get(std::string_view hash) {
  const std::lock_guard lock(mutex_);
  const auto found = being_sent_.find(hash);
  std::shared_ptr<const std::string> bytes = found != being_sent_.end() ? found->second.lock() : nullptr;
  if (!bytes) {
    Result<std::optional<std::string>> stored = storage_.asset(hash);
    if (!stored) return storage_refusal(stored.error());
    if (!*stored) return refusal(Status::not_found, "there is no such asset");
    bytes = std::make_shared<const std::string>(std::move(**stored));
    std::erase_if(being_sent_, [](const auto& entry) { return entry.second.expired(); });
    being_sent_[std::string(hash)] = bytes;
  }
  Response response = bytes_reply({});
  response.shared_body = std::move(bytes);
  response.headers["Cache-Control"] = "public, max-age=31536000, immutable";
  return response;
}

Response AssetRoutes::put(std::string_view hash, std::string_view bytes) {
  const std::string actual = sha256_hex(bytes);
  if (hash != actual)
    return refusal(Status::unprocessable, "the name must be the body's SHA-256, which is " + actual);
  if (const Result<void> stored = storage_.put_asset(hash, bytes); !stored)
    return storage_refusal(stored.error());
  return json_reply(Json::Object{{"hash", hash}, {"bytes", bytes.size()}});
}

bool is_hash(std::string_view text) {
  return text.size() == 64 && text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

}  // namespace troupe::net
