#include "net/routes/assets.hpp"

#include "net/crypto.hpp"
#include "net/routes/replies.hpp"

namespace troupe::net {
namespace {

Response asset_reply(AssetCache::Bytes bytes) {
  Response response = bytes_reply({});
  response.shared_body = std::move(bytes);
  response.headers["Cache-Control"] = "public, max-age=31536000, immutable";
  return response;
}

Response no_such_asset() {
  return refusal(Status::not_found, "there is no such asset");
}

}  // namespace

std::optional<Response> AssetRoutes::from_memory(std::string_view hash) {
  AssetCache::Bytes bytes = cache_.find(hash);
  return bytes ? std::optional(asset_reply(std::move(bytes))) : std::nullopt;
}

Response AssetRoutes::head(std::string_view hash) {
  const Result<std::optional<std::size_t>> size = storage_.asset_size(hash);
  if (!size) return storage_refusal(size.error());
  if (!*size) return no_such_asset();
  Response response = asset_reply(nullptr);
  response.size_for_head = *size;
  return response;
}

Response AssetRoutes::get(std::string_view hash) {
  const std::lock_guard lock(reading_);
  if (std::optional<Response> response = from_memory(hash)) return std::move(*response);
  Result<std::optional<std::string>> stored = storage_.asset(hash);
  if (!stored) return storage_refusal(stored.error());
  return *stored ? asset_reply(cache_.add(hash, std::move(**stored))) : no_such_asset();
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
