#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "formats/gltf/document.hpp"
#include "formats/gltf/part.hpp"

// The steps of `Gltf::open`, in order. Each relies on those before it having found no fault.

namespace troupe::gltf {

void read_buffers(Survey& survey, std::optional<std::string_view> binary_chunk, Gltf::Data& file);
void read_views(Survey& survey, Gltf::Data& file);
void read_accessors(Survey& survey, Gltf::Data& file);
void check_parts(Survey& survey, const Gltf::Data& file);
void read_nodes(Survey& survey, Gltf::Data& file);
void widen_shapes(Survey& survey, Gltf::Data& file);
void read_materials(Survey& survey, Gltf::Data& file);
void read_vrm(Survey& survey, Gltf::Data& file);

// What they share.

[[nodiscard]] Result<std::string_view> view_bytes(const Gltf::Data& file, std::size_t view);

/// False if the accessor's bytes are compressed in a way that this build cannot undo.
[[nodiscard]] bool is_readable(const Gltf::Data& file, std::size_t accessor);

/// As `read_numbers`, but with values that are not finite left in.
[[nodiscard]] Result<Numbers> read_raw_numbers(const Gltf::Data& file, std::size_t accessor);

/// The most that any of its primitives has.
[[nodiscard]] std::size_t count_targets(const Part& mesh);

/// A texture's image; the WebP one, if it has two.
std::optional<std::size_t> image_of(const Part& texture);

/// The texture reference that gives a material its base colour.
[[nodiscard]] Part base_texture_of(const Part& material);

/// All of a material's texture references, those in extensions too.
[[nodiscard]] std::vector<Part> texture_references(const Part& material);

/// By material: VRM 0.x's own account of it, if that is for the MToon shader.
[[nodiscard]] std::vector<std::optional<Part>> old_mtoon_materials(Survey& survey);

/// Gives each repeat a number, as in "Hair_2", that makes it differ from all the others.
void make_unique(std::vector<std::string>& names);

}  // namespace troupe::gltf
