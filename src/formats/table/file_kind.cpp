#include "formats/table/file_kind.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>

#include "base/json_fields.hpp"
#include "base/text.hpp"

namespace troupe {
namespace {

using namespace std::string_view_literals;

struct Signature {
  std::size_t offset;
  std::string_view bytes;
  std::string_view kind;
  Medium medium = Medium::other;
};

// These two begin as JSON may.
constexpr std::string_view rich_text = "{\\rtf";
constexpr std::string_view maya_scene = "//Maya ASCII";

constexpr std::array signatures{
    Signature{0, "\x89PNG", "a PNG picture", Medium::png},
    Signature{0, "\xff\xd8\xff", "a JPEG picture"},
    Signature{0, "GIF8", "a GIF picture"},
    Signature{8, "WEBP", "a WebP picture"},
    Signature{8, "WAVE", "a WAV sound", Medium::sound},
    Signature{0, "ID3", "an MP3 sound", Medium::sound},
    Signature{0, "OggS", "an Ogg sound", Medium::sound},
    Signature{0, "fLaC", "a FLAC sound", Medium::sound},
    Signature{4, "ftyp", "an MP4 video or sound", Medium::sound},
    Signature{4, "moov", "a QuickTime video", Medium::sound},
    Signature{4, "wide\0"sv, "a QuickTime video", Medium::sound},
    Signature{0, "\x1a\x45\xdf\xa3", "a WebM or Matroska video or sound", Medium::sound},
    Signature{0, "\x30\x26\xb2\x75", "a Windows Media video or sound", Medium::sound},
    Signature{8, "AVI LIST", "an AVI video", Medium::sound},
    Signature{8, "AIFF", "an AIFF sound", Medium::sound},
    Signature{8, "AIFC", "an AIFF sound", Medium::sound},
    Signature{0, "caff\0"sv, "a CAF sound", Medium::sound},
    Signature{0, "#!AMR", "an AMR sound", Medium::sound},
    Signature{0, ".snd\0"sv, "an AU sound", Medium::sound},
    Signature{0, "Kaydara FBX", "an FBX model"},
    Signature{0, maya_scene, "a Maya scene"},
    Signature{0, "%PDF", "a PDF document"},
    Signature{0, "PK\x03\x04", "a zip archive"},
    Signature{0, "\x1f\x8b\x08", "a gzip archive"},
    Signature{257, "ustar", "a tar archive"},
    Signature{0, "\177ELF", "a program"},
    Signature{0, rich_text, "rich text (RTF) rather than plain text"},
    Signature{0, "\x00\x05\x16\x07"sv, "the metadata that macOS keeps beside another file"},
    Signature{0, "version https://git-lfs", "a Git LFS pointer to a file that was never fetched"},
};

/// MP3 with no tag, and AAC, begin with a frame's eleven set bits. So does UTF-16's byte-order mark.
bool begins_with_mpeg_frame(std::string_view bytes) {
  if (bytes.size() < 2 || bytes[0] != '\xff') return false;
  const auto second = static_cast<unsigned char>(bytes[1]);
  return second >= 0xe0 && second < 0xfe;
}

std::optional<Signature> signature_of(std::string_view bytes) {
  for (const Signature& signature : signatures) {
    if (bytes.size() >= signature.offset && bytes.substr(signature.offset).starts_with(signature.bytes))
      return signature;
  }
  if (begins_with_mpeg_frame(bytes)) return Signature{.kind = "an MP3 or AAC sound", .medium = Medium::sound};
  return std::nullopt;
}

constexpr std::string_view blanks = " \t\n\v\f\r";

constexpr std::size_t head_bytes = 256;

bool is_text(std::string_view bytes) {
  const std::string head = decode_text(bytes.substr(0, head_bytes));
  return std::none_of(head.begin(), head.end(), [](char c) {
    return static_cast<unsigned char>(c) < ' ' && blanks.find(c) == std::string_view::npos;
  });
}

// A little of the text, from its first character that is not blank.
std::string opening(std::string_view bytes) {
  constexpr std::size_t enough = 16;
  for (std::size_t length = head_bytes;; length *= 4) {
    const std::string text = decode_text(bytes.substr(0, length));
    const std::size_t start = std::min(text.find_first_not_of(blanks), text.size());
    if (text.size() - start >= enough || length >= bytes.size()) return text.substr(start, enough);
  }
}

std::string kind_of_text(std::string_view start) {
  if (start.empty()) return "blank";
  if (start.starts_with("```")) return "Markdown, with ``` lines round it that must be removed";
  const std::string lower = lower_case(start);
  if (lower.starts_with("<!doctype html") || lower.starts_with("<html")) return "a web page (HTML)";
  return start.front() == '<' ? "XML" : "plain text";
}

std::string kind_of_json(const Json& json) {
  const Json::Object* object = json.object();
  if (object == nullptr) return fmt::format("JSON that holds only {}", describe(json));
  if (object->empty()) return "JSON with nothing in it";
  return fmt::format("JSON of another kind, whose first member is {}", in_quotes(object->front().name));
}

}  // namespace

bool looks_like_json(std::string_view bytes) {
  // A binary clip begins with small integers, which are control characters in every encoding of text. A stray
  // one further on should be a syntax error, with its line.
  constexpr std::size_t header_bytes = 16;
  if (!is_text(bytes.substr(0, header_bytes))) return false;
  if (bytes.starts_with(rich_text) || bytes.starts_with(maya_scene)) return false;
  const std::string start = opening(bytes);
  return start.starts_with('{') || start.starts_with('[') || start.starts_with("//") ||
         start.starts_with("/*");
}

Medium medium_of(std::string_view start) {
  return signature_of(start).value_or(Signature{}).medium;
}

std::string what_it_seems(const Source& source) {
  if (source.bytes.empty()) return "the file is empty";
  if (source.json != nullptr) return "the file is " + kind_of_json(*source.json);
  if (const auto known = signature_of(source.bytes))
    return fmt::format("the file seems to be {}", known->kind);
  if (is_text(source.bytes)) return "the file seems to be " + kind_of_text(opening(source.bytes));
  return fmt::format(
      "the file is binary data of no known kind, or a clip that is damaged or cut short at {} bytes",
      source.bytes.size());
}

}  // namespace troupe
