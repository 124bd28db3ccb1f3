#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace troupe::net {

/// In lower case. It is an asset's name.
std::string sha256_hex(std::string_view bytes);

/// 32 bytes.
std::string hmac_sha256(std::string_view key, std::string_view bytes);

/// Two digits for each of `bytes`, which nobody can guess.
std::string random_hex(std::size_t bytes);

/// Takes as long wherever the first difference lies.
bool is_same_secret(std::string_view given, std::string_view secret);

}  // namespace troupe::net
