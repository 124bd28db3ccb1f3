#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/common/format.hpp"
#include "formats/vector/schema.hpp"

// Every kind of file is first decoded to the keys of Anki's JSON, so that import and check are written once.

namespace troupe::vector {

struct RawClip {
  std::optional<std::string> name;
  Json::Array keys;                  ///< Of all tracks, each with its "Name".
  std::optional<Diagnostic> damage;  ///< Why the keys cannot be had.
};

struct ClipFile {
  Robot robot = Robot::vector;
  Encoding encoding = Encoding::json;  ///< Whose rules apply. flatc's JSON is a picture of a binary file.
  bool is_flatc_text = false;
  bool is_plain_utf8 = true;  ///< Of text: it is not UTF-16 or UTF-32, and has no byte-order mark.
  std::vector<RawClip> clips;
  Json::Object other_members;  ///< Those of Anki's JSON that are not clips.
};

/// What messages and timelines call a clip, even one that has no name.
inline std::string title_of(const RawClip& clip) {
  return clip.name && !clip.name->empty() ? *clip.name : "unnamed";
}

/// The member of exactly this name, as the robot looks it up. Null if it is absent or JSON's null.
const Json* exact_member(const Json& object, std::string_view name);

/// The track that `key` names, in any letter case.
std::optional<Kind> kind_of_key(const Json& key);

/// Whether `source` is, or once was, Anki's or flatc's JSON, or is another of the robot's JSON files.
bool is_robot_json(const Source& source);
/// Whether `json` holds clips.
bool is_clip_json(const Json& json);
[[nodiscard]] Result<ClipFile> decode_json(const Source& source);

/// One clip of a binary file, in the shape that flatc prints.
RawClip clip_from_tables(const Json& clip);

/// Empty unless `bytes` begin as a binary clip file does. A file whose clips suit both robots is Vector's.
std::optional<Robot> robot_of_binary(std::string_view bytes);
[[nodiscard]] Result<ClipFile> decode_binary(std::string_view bytes, Robot robot);

}  // namespace troupe::vector
