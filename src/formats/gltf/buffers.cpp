#include <fmt/core.h>

#ifdef TROUPE_HAS_MESHOPT
#include <meshoptimizer.h>
#endif

#include "formats/gltf/meshopt_v1.hpp"
#include "formats/gltf/reading.hpp"
#include "formats/gltf/uri.hpp"

namespace troupe::gltf {
namespace {

Part meshopt_of(const Part& part) {
  const Part first = part.extension("EXT_meshopt_compression");
  return first ? first : part.extension("KHR_meshopt_compression");
}

Result<std::string> load_buffer(const Part& buffer, const std::string_view* chunk, const FileReader& beside) {
  if (buffer["uri"]) return read_uri(buffer["uri"].text(), beside);
  if (chunk != nullptr) return std::string(*chunk);
  return failure("", "its data is missing: it has no URI, and no binary chunk holds it");
}

/// Reads the members that a view and its compressed form have in common.
StoredView read_range(const Part& part, const Gltf::Data& file, bool must_be_stored) {
  const auto buffer = part["buffer"].required_index(List::buffers);
  const std::uint64_t offset = part["byteOffset"].whole(0);
  const std::uint64_t length = part["byteLength"].whole();
  if (buffer && must_be_stored && offset + length > file.buffers[*buffer].size()) {
    part.fail(fmt::format("it ends at byte {}, past the {} bytes of buffer {}", offset + length,
                          file.buffers[*buffer].size(), *buffer));
  }
  return {.buffer = buffer.value_or(0),
          .offset = static_cast<std::size_t>(offset),
          .length = static_cast<std::size_t>(length),
          .stride = static_cast<std::size_t>(part["byteStride"].whole(0))};
}

struct Packing {
  std::string_view bytes;
  std::string_view mode;
  std::string_view filter;
  std::size_t count = 0;
  std::size_t stride = 0;

  /// The decoder asserts all of this.
  [[nodiscard]] bool is_valid() const {
    const bool plain = filter.empty() || filter == "NONE";
    if (mode == "TRIANGLES" && count % 3 != 0) return false;
    if (mode == "TRIANGLES" || mode == "INDICES") return plain && (stride == 2 || stride == 4);
    if (mode != "ATTRIBUTES" || stride == 0 || stride % 4 != 0 || stride > 256) return false;
    if (filter == "OCTAHEDRAL" || filter == "COLOR") return stride <= 8;
    return filter == "QUATERNION" ? stride == 8 : plain || filter == "EXPONENTIAL";
  }
};

#ifdef TROUPE_HAS_MESHOPT

bool decode(const Packing& packing, std::string& out) {
  const auto& [bytes, mode, filter, count, stride] = packing;
  const auto* in = reinterpret_cast<const unsigned char*>(bytes.data());
  if (mode == "TRIANGLES") return meshopt_decodeIndexBuffer(out.data(), count, stride, in, bytes.size()) == 0;
  if (mode == "INDICES") return meshopt_decodeIndexSequence(out.data(), count, stride, in, bytes.size()) == 0;
  if (is_meshopt_v1(bytes)) return unpack_meshopt_v1(bytes, stride, out);
  return meshopt_decodeVertexBuffer(out.data(), count, stride, in, bytes.size()) == 0;
}

void unpack(const Part& part, const Packing& packing, StoredView& view) {
  const auto& [bytes, mode, filter, count, stride] = packing;
  // No mode packs tighter than this, so a few bytes cannot claim a great deal of memory.
  constexpr std::size_t best_ratio = 1024;
  if (count * stride / best_ratio > bytes.size()) return part.fail("its meshopt data is cut short");

  std::string& out = view.unpacked.emplace(count * stride, '\0');
  if (!decode(packing, out)) return part.fail("its meshopt data is damaged");
  if (filter == "OCTAHEDRAL") meshopt_decodeFilterOct(out.data(), count, stride);
  if (filter == "QUATERNION") meshopt_decodeFilterQuat(out.data(), count, stride);
  if (filter == "EXPONENTIAL") meshopt_decodeFilterExp(out.data(), count, stride);
  if (filter == "COLOR") undo_colour_filter(out, stride);
}

#else

void unpack(const Part& part, const Packing& /*packing*/, StoredView& view) {
  view.unreadable =
      failure(part.place(), "it is compressed with meshopt, which Troupe cannot read in WebAssembly",
              "save the avatar without EXT_meshopt_compression")
          .value();
}

#endif

StoredView read_view(Survey& survey, const Part& part, const Gltf::Data& file) {
  const Part meshopt = meshopt_of(part);
  StoredView view = read_range(part, file, !meshopt);
  if (!meshopt) return view;

  const StoredView source = read_range(meshopt, file, true);
  const std::uint64_t count = meshopt["count"].whole();
  if (survey.fault() || !part.afford(count, source.stride)) return view;
  const Packing packing{std::string_view(file.buffers[source.buffer]).substr(source.offset, source.length),
                        meshopt["mode"].text(), meshopt["filter"].text(), static_cast<std::size_t>(count),
                        source.stride};
  if (!packing.is_valid()) {
    part.fail("its meshopt mode, filter, count and stride do not go together");
  } else if (count * source.stride < view.length) {
    part.fail(fmt::format("it has {} bytes, but its meshopt data unpacks to {}", view.length,
                          count * source.stride));
  } else {
    unpack(part, packing, view);
  }
  return view;
}

}  // namespace

void read_buffers(Survey& survey, std::optional<std::string_view> binary_chunk, Gltf::Data& file) {
  std::vector<bool> stands_in(survey.size(List::buffers));
  for (const Part& view : survey.all(List::views)) {
    const auto buffer = view["buffer"].required_index(List::buffers);
    if (buffer && meshopt_of(view)) stands_in[*buffer] = true;
  }
  for (const Part& buffer : survey.all(List::buffers)) {
    const std::size_t index = file.buffers.size();
    std::string& stored = file.buffers.emplace_back();
    const std::string_view* chunk = index == 0 && binary_chunk ? &*binary_chunk : nullptr;
    const std::uint64_t length = buffer["byteLength"].whole();
    if (meshopt_of(buffer)["fallback"].is_true() || (stands_in[index] && chunk == nullptr && !buffer["uri"]))
      continue;
    if (!buffer.afford(length)) return;

    Result<std::string> bytes = load_buffer(buffer, chunk, file.beside);
    if (!bytes) return buffer.fail(bytes.error().cause, bytes.error().remedy);
    if (bytes->size() < length) {
      return buffer.fail(fmt::format("it is cut short: it has {} of its {} bytes", bytes->size(), length));
    }
    if (!buffer.afford(bytes->size() - length)) return;
    stored = std::move(*bytes);
    stored.resize(static_cast<std::size_t>(length));
  }
}

void read_views(Survey& survey, Gltf::Data& file) {
  for (const Part& view : survey.all(List::views)) file.views.push_back(read_view(survey, view, file));
}

Result<std::string_view> view_bytes(const Gltf::Data& file, std::size_t view) {
  const StoredView& stored = file.views[view];
  if (stored.unreadable) return failure(*stored.unreadable);
  if (stored.unpacked) return std::string_view(*stored.unpacked).substr(0, stored.length);
  return std::string_view(file.buffers[stored.buffer]).substr(stored.offset, stored.length);
}

Result<std::string> read_image(const Gltf::Data& file, std::size_t image) {
  Report unused;
  Survey survey(file.json, unused);
  if (image >= survey.size(List::images)) return failure(fmt::format("image {}", image), "there is none");
  const Part part = survey.at(List::images, image);
  if (const auto view = part["bufferView"].index_or_none(List::views)) {
    return view_bytes(file, *view).map([](std::string_view bytes) { return std::string(bytes); });
  }
  if (!part["uri"]) return failure(part.place(), "it has neither a URI nor a buffer view");
  Result<std::string> bytes = read_uri(part["uri"].text(), file.beside);
  if (!bytes) bytes.error().place = part.place();
  return bytes;
}

}  // namespace troupe::gltf
