#include "formats/vector/vector_formats.hpp"

#include "formats/vector/check.hpp"
#include "formats/vector/export.hpp"
#include "formats/vector/import.hpp"

namespace troupe {
namespace {

using vector::ClipFile;
using vector::Robot;
using Decode = Result<ClipFile> (*)(const Source&);

template <Robot Whose>
bool is_binary(const Source& source) {
  return source.json == nullptr && vector::robot_of_binary(source.bytes) == Whose;
}

template <Robot Whose>
Result<ClipFile> decode_binary(const Source& source) {
  if (vector::robot_of_binary(source.bytes) == Whose) return vector::decode_binary(source.bytes, Whose);
  return failure("", Whose == Robot::vector ? "this is not one of Vector's binary clip files"
                                            : "this is not one of Cozmo's binary clip files");
}

template <Decode Decoder>
Result<Score> read(const Source& source, Report& report) {
  Result<ClipFile> file = Decoder(source);
  if (!file) return failure(file.error());
  return vector::import_clips(std::move(*file), report);
}

template <Decode Decoder>
Result<void> check(const Source& source, const ExportOptions& options, Report& report) {
  const Result<ClipFile> file = Decoder(source);
  if (!file) return failure(file.error());
  vector::check_clips(*file, options.sequence_lengths, report);
  return {};
}

template <vector::Encoding Written>
void check_export(const Score& score, const ExportOptions& options, Report& report) {
  vector::check_export(score, Written, options, report);
}

}  // namespace

const Format vector_json_format{
    .name = "vector-json",
    .extension = ".json",
    .target = "vector",
    .one_clip_per_file = true,
    .recognises = vector::is_robot_json,
    .read = read<vector::decode_json>,
    .write = vector::export_json,
    .check = check<vector::decode_json>,
    .check_export = check_export<vector::Encoding::json>,
};

const Format vector_bin_format{
    .name = "vector-bin",
    .extension = ".bin",
    .target = "vector",
    .recognises = is_binary<Robot::vector>,
    .read = read<decode_binary<Robot::vector>>,
    .write = vector::export_binary,
    .check = check<decode_binary<Robot::vector>>,
    .check_export = check_export<vector::Encoding::binary>,
};

// Its target is Vector too, so that a check says that Vector cannot load the file as it stands.
const Format cozmo_bin_format{
    .name = "cozmo-bin",
    .extension = ".bin",
    .target = "vector",
    .recognises = is_binary<Robot::cozmo>,
    .read = read<decode_binary<Robot::cozmo>>,
    .check = check<decode_binary<Robot::cozmo>>,
};

}  // namespace troupe
