#include "net/crypto.hpp"

#include <fmt/format.h>
#include <openssl/crypto.h>
#include <openssl/hmac.h>
#include <openssl/rand.h>
#include <openssl/sha.h>

#include <array>
#include <span>
#include <stdexcept>
#include <vector>

namespace troupe::net {
namespace {

using Digest = std::array<unsigned char, SHA256_DIGEST_LENGTH>;

const unsigned char* start_of(std::string_view bytes) {
  return reinterpret_cast<const unsigned char*>(bytes.data());
}

std::string hex(std::span<const unsigned char> bytes) {
  return fmt::format("{:02x}", fmt::join(bytes, ""));
}

void require(bool has_succeeded) {
  if (!has_succeeded) throw std::runtime_error("OpenSSL has failed");
}

}  // namespace

std::string sha256_hex(std::string_view bytes) {
  Digest digest{};
  require(SHA256(start_of(bytes), bytes.size(), digest.data()) != nullptr);
  return hex(digest);
}

std::string hmac_sha256(std::string_view key, std::string_view bytes) {
  Digest digest{};
  require(HMAC(EVP_sha256(), key.data(), static_cast<int>(key.size()), start_of(bytes), bytes.size(),
               digest.data(), nullptr) != nullptr);
  return {digest.begin(), digest.end()};
}

std::string random_hex(std::size_t bytes) {
  std::vector<unsigned char> drawn(bytes);
  require(RAND_bytes(drawn.data(), static_cast<int>(bytes)) == 1);
  return hex(drawn);
}

bool is_same_secret(std::string_view given, std::string_view secret) {
  return given.size() == secret.size() && CRYPTO_memcmp(given.data(), secret.data(), secret.size()) == 0;
}

}  // namespace troupe::net
