#include "base/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <numeric>
#include <vector>

namespace troupe {
namespace {

using namespace std::string_view_literals;

constexpr char32_t replacement_character = 0xFFFD;

bool is_surrogate(char32_t code) {
  return code >= 0xD800 && code <= 0xDFFF;
}

bool is_continuation(char byte) {
  return (static_cast<unsigned char>(byte) & 0xC0) == 0x80;
}

std::string from_windows_1252(std::string_view bytes) {
  // The only bytes, 0x80 to 0x9F, that do not stand for the code point of their own number.
  constexpr std::u16string_view specials = u"€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008dŽ\u008f\u0090‘’“”•–—˜™š›œ\u009džŸ";
  std::string text;
  for (const unsigned char byte : bytes) {
    append_utf8(text, byte >= 0x80 && byte < 0xA0 ? specials[byte - 0x80] : byte);
  }
  return text;
}

struct WideEncoding {
  std::string_view mark;
  std::size_t unit_bytes;
  bool big_endian;

  [[nodiscard]] char32_t unit(std::string_view bytes, std::size_t index) const {
    char32_t value = 0;
    for (std::size_t i = 0; i < unit_bytes; ++i) {
      const std::size_t byte = index * unit_bytes + (big_endian ? i : unit_bytes - 1 - i);
      value = (value << 8) | static_cast<unsigned char>(bytes[byte]);
    }
    return value;
  }

  /// Text formats open with ASCII, which shows the width and order of the units.
  [[nodiscard]] bool opens_with_ascii(std::string_view bytes) const {
    const auto is_ascii = [&](std::size_t index) {
      return unit(bytes, index) >= '\t' && unit(bytes, index) < 0x7F;
    };
    return bytes.size() >= 2 * unit_bytes && is_ascii(0) && is_ascii(1);
  }

  [[nodiscard]] std::string decode(std::string_view bytes) const {
    std::string text;
    const std::size_t count = bytes.size() / unit_bytes;
    for (std::size_t i = 0; i < count; ++i) {
      char32_t code = unit(bytes, i);
      if (code >> 10 == 0x36 && i + 1 < count && unit(bytes, i + 1) >> 10 == 0x37) {
        code = 0x10000 + ((code & 0x3FF) << 10) + (unit(bytes, ++i) & 0x3FF);
      }
      append_utf8(text, code);
    }
    return text;
  }
};

// UTF-32 comes first because its little-endian mark begins with UTF-16's.
constexpr std::array<WideEncoding, 4> wide_encodings = {{{"\xFF\xFE\0\0"sv, 4, false},
                                                         {"\0\0\xFE\xFF"sv, 4, true},
                                                         {"\xFF\xFE"sv, 2, false},
                                                         {"\xFE\xFF"sv, 2, true}}};

char lower(char letter) {
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

/// Insertions, deletions, substitutions and swaps of neighbours, ignoring case.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> older(b.size() + 1);
  std::vector<std::size_t> above(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    older.swap(above);
    above.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t substitution = lower(a[i - 1]) == lower(b[j - 1]) ? 0 : 1;
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + substitution});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], older[j - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace

void append_utf8(std::string& text, char32_t code) {
  if (code > 0x10FFFF || is_surrogate(code)) code = replacement_character;
  if (code < 0x80) {
    text += static_cast<char>(code);
    return;
  }
  const int followers = 1 + static_cast<int>(code >= 0x800) + static_cast<int>(code >= 0x10000);
  text += static_cast<char>((0xFF80U >> followers) | (code >> (6 * followers)));
  for (int i = followers - 1; i >= 0; --i) text += static_cast<char>(0x80 | ((code >> (6 * i)) & 0x3F));
}

bool is_utf8(std::string_view text) {
  constexpr std::array<char32_t, 4> least = {0, 0x80, 0x800, 0x10000};
  for (std::size_t at = 0; at < text.size();) {
    const auto lead = static_cast<unsigned char>(text[at++]);
    if (lead < 0x80) continue;
    if (lead < 0xC0 || lead > 0xF4) return false;
    const int followers = 1 + static_cast<int>(lead >= 0xE0) + static_cast<int>(lead >= 0xF0);
    char32_t code = lead & (0x3FU >> followers);
    for (int i = 0; i < followers; ++i) {
      if (at == text.size() || !is_continuation(text[at])) return false;
      code = (code << 6) | (text[at++] & 0x3F);
    }
    if (code < least[followers] || code > 0x10FFFF || is_surrogate(code)) return false;
  }
  return true;
}

std::string decode_text(std::string_view bytes) {
  for (const WideEncoding& encoding : wide_encodings) {
    if (bytes.starts_with(encoding.mark)) return encoding.decode(bytes.substr(encoding.mark.size()));
    if (encoding.opens_with_ascii(bytes)) return encoding.decode(bytes);
  }
  constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";
  while (bytes.starts_with(utf8_mark)) bytes.remove_prefix(utf8_mark.size());
  return as_utf8(bytes);
}

std::string as_utf8(std::string_view text) {
  return is_utf8(text) ? std::string(text) : from_windows_1252(text);
}

std::string lower_case(std::string_view text) {
  std::string lowered(text);
  std::transform(lowered.begin(), lowered.end(), lowered.begin(), lower);
  return lowered;
}

bool equal_ignoring_case(std::string_view a, std::string_view b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                    [](char x, char y) { return lower(x) == lower(y); });
}

std::string printable(std::string_view text) {
  constexpr std::string_view digits = "0123456789abcdef";  // Without fmt, which lip sync alone need not link.
  std::string shown;
  for (const unsigned char byte : text) {
    if (byte < ' ' || byte == 0x7F) {
      shown += {'\\', 'x', digits[byte / 16], digits[byte % 16]};
    } else {
      shown += static_cast<char>(byte);
    }
  }
  return shown;
}

std::string single_quoted(std::string_view text) {
  std::string word = "'";
  for (const char letter : text) word += letter == '\'' ? std::string(R"('\'')") : std::string(1, letter);
  return word + "'";
}

std::string in_quotes(std::string_view name) {
  std::size_t length = 120;
  if (name.size() <= length) return fmt::format("\"{}\"", name);
  while (length > 0 && is_continuation(name[length])) --length;
  return fmt::format("\"{}…\"", name.substr(0, length));
}

std::optional<std::string_view> closest(std::string_view name, std::span<const std::string_view> candidates) {
  constexpr std::size_t longest_name = 200;
  if (name.size() > longest_name) return std::nullopt;
  std::optional<std::string_view> best;
  std::size_t allowed = std::min<std::size_t>(3, (name.size() + 1) / 4);
  for (const std::string_view candidate : candidates) {
    if (candidate.size() > name.size() + allowed || name.size() > candidate.size() + allowed) continue;
    const std::size_t distance = edit_distance(name, candidate);
    if (distance < allowed || (distance == allowed && !best)) {
      best = candidate;
      allowed = distance;
    }
  }
  return best;
}

std::string did_you_mean(std::string_view name, std::span<const std::string_view> candidates) {
  const auto likely = closest(name, candidates);
  return likely ? "did you mean " + in_quotes(*likely) + "?" : "";
}

double widen(float value) {
  if (!std::isfinite(value) || value == std::trunc(value)) return value;
  // The decimal point is folded into the exponent, because `strtod` expects the locale's own.
  std::string digits = fmt::format("{}", value);
  long exponent = 0;
  if (const std::size_t e = digits.find('e'); e != std::string::npos) {
    exponent = std::strtol(digits.c_str() + e + 1, nullptr, 10);
    digits.resize(e);
  }
  if (const std::size_t point = digits.find('.'); point != std::string::npos) {
    exponent -= static_cast<long>(digits.size() - point - 1);
    digits.erase(point, 1);
  }
  const double wide = std::strtod(fmt::format("{}e{}", digits, exponent).c_str(), nullptr);
  return static_cast<float>(wide) == value ? wide : value;
}

}  // namespace troupe
