#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/gltf/document.hpp"
#include "formats/gltf/export_recorder.hpp"

namespace troupe::gltf {

enum class Container { binary, json };

/// The member of exactly this name, which is first made empty if it is missing or of another type.
Json::Object& object_in(Json::Object& parent, std::string_view name);
Json::Array& array_in(Json::Object& parent, std::string_view name);

/// A glTF file that is being added to. Nothing in it moves, so every index and offset stays true, even in
/// extensions that Troupe does not know.
class OutputFile {
 public:
  explicit OutputFile(Json::Object document = {}) : document_(std::move(document)) {}

  /// A copy that needs no file beside it.
  static OutputFile copy_of(const Gltf::Data& file, Report& report);

  Json::Object& document() { return document_; }

  void declare_extension(std::string_view name);

  /// Replaces the animation at `index`, but for its extras, or else appends.
  void add_animation(const std::string& name, std::span<const RecordedTrack> tracks,
                     std::optional<std::size_t> index = {});

  std::string finish(Container container, Report& report) &&;

 private:
  void embed_images(const Gltf::Data& file, Report& report);
  std::size_t add_view(std::string_view bytes);
  std::size_t add_accessor(std::span<const float> numbers, std::size_t width, Json::Object bounds = {});
  Json add_sampler(const RecordedTrack& track);

  Json::Object document_;
  std::vector<std::string> buffers_;  // One that only stands in for compressed data is empty.
  std::string other_chunks_;
};

}  // namespace troupe::gltf
