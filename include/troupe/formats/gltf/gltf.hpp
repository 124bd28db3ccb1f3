#pragma once

#include <memory>
#include <string>

#include "troupe/avatar/avatar.hpp"
#include "troupe/base/file_reader.hpp"

namespace troupe {

/// A glTF, GLB, VRM or VRM animation file, checked, with its buffers. Immutable; copies share it.
class Gltf {
 public:
  /// True for a damaged file of these kinds too.
  [[nodiscard]] static bool recognises(std::string_view bytes);

  /// An error names the part at fault. `beside` is asked only for paths that stay within the file's folder;
  /// it is kept, to read pictures when they are needed.
  [[nodiscard]] static Result<Gltf> open(std::string bytes, const FileReader& beside, Report& report);

  [[nodiscard]] const Avatar& avatar() const;

  struct Data;
  [[nodiscard]] const Data& data() const { return *data_; }  ///< For Troupe's own modules.

 private:
  explicit Gltf(std::shared_ptr<const Data> data) : data_(std::move(data)) {}

  std::shared_ptr<const Data> data_;
};

}  // namespace troupe
