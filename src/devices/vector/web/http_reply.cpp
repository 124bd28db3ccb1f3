#include "devices/vector/web/http_reply.hpp"

#include <charconv>

#include "base/text.hpp"
#include "base/trimmed.hpp"

namespace troupe::devices::vector {
namespace {

template <class Number>
std::optional<Number> leading_number(std::string_view text) {
  text = trimmed(text);
  Number number{};
  if (std::from_chars(text.data(), text.data() + text.size(), number).ec != std::errc()) return std::nullopt;
  return number;
}

}  // namespace

std::optional<Result<HttpReply>> reply_in(std::string_view bytes, bool is_closed) {
  constexpr std::string_view head_end = "\r\n\r\n";
  constexpr std::string_view length_header = "\r\ncontent-length:";
  const std::size_t head_size = bytes.find(head_end);
  if (head_size == std::string_view::npos) {
    if (!is_closed) return std::nullopt;
    return failure("", "the connection was closed with no answer");
  }
  const std::string head = lower_case(bytes.substr(0, head_size));
  const auto status = leading_number<int>(head.substr(head.find(' ') + 1));
  if (!head.starts_with("http/") || !status) return failure("", "its answer is not HTTP");

  std::optional<std::size_t> length;
  if (const std::size_t at = head.find(length_header); at != std::string::npos)
    length = leading_number<std::size_t>(head.substr(at + length_header.size()));
  const std::string_view body = bytes.substr(head_size + head_end.size());
  if (length ? body.size() >= *length : is_closed)
    return HttpReply{*status, std::string(body.substr(0, length.value_or(body.size())))};
  if (is_closed) return failure("", "its answer was cut short");
  return std::nullopt;
}

}  // namespace troupe::devices::vector
