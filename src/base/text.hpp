#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace troupe {

/// A text file as valid UTF-8, with no byte-order mark. UTF-16 and UTF-32 are recognised by their mark or by
/// their zero bytes; anything else that is not UTF-8 is read as Windows-1252.
std::string decode_text(std::string_view bytes);

bool is_utf8(std::string_view text);

/// What is no character becomes U+FFFD.
void append_utf8(std::string& text, char32_t code);

/// `text` unchanged if it is UTF-8, and otherwise read as Windows-1252.
std::string as_utf8(std::string_view text);

/// Both fold ASCII letters only, whatever the locale.
std::string lower_case(std::string_view text);
bool equal_ignoring_case(std::string_view a, std::string_view b);

/// With control characters spelt as escapes, so that a name cannot break a line or steer a terminal.
std::string printable(std::string_view text);

/// In double quotes, for a message. A very long name is cut short.
std::string in_quotes(std::string_view name);

/// As one word of a shell.
std::string single_quoted(std::string_view text);

/// The candidate that `name` is most likely a misspelling of, if any is close.
std::optional<std::string_view> closest(std::string_view name, std::span<const std::string_view> candidates);

/// The same as a remedy, which is empty if none is close.
std::string did_you_mean(std::string_view name, std::span<const std::string_view> candidates);

/// The double with the shortest decimal form that narrows back to `value`, so that 0.1f prints as 0.1.
double widen(float value);

}  // namespace troupe
