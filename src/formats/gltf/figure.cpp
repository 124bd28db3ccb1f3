#include "formats/gltf/figure.hpp"

#include <fmt/core.h>

#include <map>
#include <numeric>

#include "formats/gltf/figure_materials.hpp"
#include "formats/gltf/reading.hpp"

namespace troupe {
namespace gltf {
namespace {

using picture::Figure;

/// glTF's own codes. Lower ones are points and lines.
enum Topology : std::uint64_t { triangles = 4, strip = 5, fan = 6 };

// Roughly what drawing takes, which counts against the avatar's limit once for each node that shows a mesh.
constexpr std::uint64_t bytes_per_drawn_piece = 512;
constexpr std::uint64_t bytes_per_drawn_vertex = 128;
constexpr std::uint64_t bytes_per_drawn_corner = 24;

std::vector<std::uint32_t> as_triangles(std::vector<std::uint32_t> corners, std::uint64_t mode) {
  if (mode == triangles) {
    corners.resize(corners.size() / 3 * 3);
    return corners;
  }
  std::vector<std::uint32_t> list;
  for (std::size_t i = 0; i + 2 < corners.size(); ++i) {
    if (mode == fan) list.insert(list.end(), {corners[0], corners[i + 1], corners[i + 2]});
    if (mode == strip) list.insert(list.end(), {corners[i], corners[i + 1 + i % 2], corners[i + 2 - i % 2]});
  }
  return list;
}

Vec3 vec3_at(const Numbers* numbers, std::size_t element) {
  if (numbers == nullptr) return {};
  const float* first = &numbers->values[element * numbers->width];
  return {first[0], first[1], first[2]};
}

/// By node: whether it is in the scene that the file shows. With no scene to go by, all are.
std::vector<bool> shown_nodes(Survey& survey) {
  std::vector<Part> waiting;
  if (survey.size(List::scenes) > 0) {
    waiting =
        survey.at(List::scenes, survey.root()["scene"].index(List::scenes).value_or(0))["nodes"].items();
  }
  std::vector<bool> shown(survey.size(List::nodes), waiting.empty());
  while (!waiting.empty()) {
    const auto node = waiting.back().index(List::nodes);
    waiting.pop_back();
    if (!node || shown[*node]) continue;
    shown[*node] = true;
    for (const Part& child : survey.at(List::nodes, *node)["children"].items()) waiting.push_back(child);
  }
  return shown;
}

class FigureReader {
 public:
  FigureReader(const Gltf::Data& file, Report& report)
      : file_(file), report_(report), survey_(file.json, report) {}

  Result<Figure> read(const ImageDecoder& decode) {
    needs_ = read_coats(survey_, file_, decode, figure_);
    for (const Part& skin : survey_.all(List::skins)) read_skin(skin);
    const std::vector<bool> shown = shown_nodes(survey_);
    for (std::size_t node = 0; node < shown.size() && !survey_.fault(); ++node) {
      if (shown[node]) read_node(node);
    }
    if (const auto& fault = survey_.fault()) return failure(*fault);
    if (figure_.instances.empty()) {
      return left_out_.empty() ? failure("", "the file has no mesh to draw")
                               : failure(left_out_.begin()->second);
    }
    for (const auto& [cause, first] : left_out_)
      report_.warn(first.place, cause + ", so it and any like it are left out", first.remedy);
    return std::move(figure_);
  }

 private:
  /// Null if there is no such accessor, or it cannot be read. Primitives often share theirs.
  const Numbers* numbers(const Part& reference) {
    const auto index = reference.index_or_none(List::accessors);
    if (!index) return nullptr;
    auto found = accessors_.find(*index);
    if (found == accessors_.end()) found = accessors_.emplace(*index, read_numbers(file_, *index)).first;
    if (found->second) return &*found->second;
    leave_out(found->second.error());
    return nullptr;
  }

  void leave_out(const Diagnostic& reason) { left_out_.emplace(reason.cause, reason); }

  void read_skin(const Part& skin) {
    std::vector<Figure::Joint>& joints = figure_.skins.emplace_back();
    const Numbers* matrices = numbers(skin["inverseBindMatrices"]);
    for (const Part& item : skin["joints"].items()) {
      Figure::Joint joint{item.index(List::nodes).value_or(0)};
      if (matrices != nullptr)
        std::copy_n(&matrices->values[joints.size() * 16], 16, joint.inverse_bind.begin());
      joints.push_back(joint);
    }
  }

  void read_node(std::size_t node) {
    const Part part = survey_.at(List::nodes, node);
    const auto mesh = part["mesh"].index(List::meshes);
    if (!mesh) return;
    const auto [entry, is_new] = pieces_of_mesh_.try_emplace(*mesh);
    for (const Part& primitive :
         is_new ? survey_.at(List::meshes, *mesh)["primitives"].items("primitive") : std::vector<Part>()) {
      std::optional<Figure::Piece> piece = read_piece(primitive);
      if (!piece) continue;
      entry->second.push_back(figure_.pieces.size());
      figure_.pieces.push_back(std::move(*piece));
    }
    for (const std::size_t piece : entry->second) {
      const picture::Mesh& drawn = figure_.pieces[piece].mesh;
      if (!part.afford(bytes_per_drawn_piece + drawn.positions.size() * bytes_per_drawn_vertex +
                       drawn.indices.size() * bytes_per_drawn_corner))
        return;
      figure_.instances.push_back({node, piece, part["skin"].index(List::skins)});
    }
  }

  /// Empty, with the reason noted, if the primitive cannot be drawn.
  std::vector<std::uint32_t> read_triangles(const Part& primitive) {
    const auto positions = primitive["attributes"]["POSITION"].index(List::accessors);
    if (!positions) return {};
    const StoredAccessor& stored = file_.accessors[*positions];
    const std::uint64_t mode = primitive["mode"].whole(triangles);
    if (!stored.dense && primitive.extension("KHR_draco_mesh_compression")) {
      leave_out({.place = primitive.place(),
                 .cause = "it is compressed with Draco, which Troupe cannot draw",
                 .remedy = "save the avatar with meshopt compression, or with none"});
      return {};
    }
    if (mode < triangles) {
      leave_out(
          {.place = primitive.place(), .cause = "it is made of points or lines, which Troupe does not draw"});
      return {};
    }
    const Numbers* indices = numbers(primitive["indices"]);
    if (primitive["indices"] && indices == nullptr) return {};
    const std::size_t count = indices != nullptr ? indices->count() : stored.count;
    if (!primitive.afford(count, bytes_per_drawn_corner)) return {};
    std::vector<std::uint32_t> corners(count);
    std::iota(corners.begin(), corners.end(), 0U);
    for (std::size_t i = 0; indices != nullptr && i < count; ++i)
      corners[i] = static_cast<std::uint32_t>(indices->values[i]);
    return as_triangles(std::move(corners), mode);
  }

  /// Numbers the vertices afresh, and gives the file's number for each. A primitive may use few of them.
  std::vector<std::uint32_t> renumber(std::vector<std::uint32_t>& corners, std::size_t vertices) {
    constexpr std::uint32_t unused = UINT32_MAX;
    if (new_numbers_.size() < vertices) new_numbers_.resize(vertices, unused);
    std::vector<std::uint32_t> used;
    for (std::uint32_t& corner : corners) {
      if (new_numbers_[corner] == unused) {
        new_numbers_[corner] = static_cast<std::uint32_t>(used.size());
        used.push_back(corner);
      }
      corner = new_numbers_[corner];
    }
    for (const std::uint32_t vertex : used) new_numbers_[vertex] = unused;
    return used;
  }

  std::optional<Figure::Piece> read_piece(const Part& primitive) {
    Figure::Piece piece{.mesh = {.indices = read_triangles(primitive)},
                        .material = primitive["material"].index_or_none(List::materials)};
    if (piece.mesh.indices.empty()) return std::nullopt;
    const Part attributes = primitive["attributes"];
    const Numbers* positions = numbers(attributes["POSITION"]);
    if (positions == nullptr) return std::nullopt;
    const std::vector<std::uint32_t> used = renumber(piece.mesh.indices, positions->count());
    for (const std::uint32_t vertex : used) piece.mesh.positions.push_back(vec3_at(positions, vertex));
    read_shading(attributes, used, piece.material ? needs_[*piece.material] : MaterialNeeds{}, piece.mesh);
    read_influences(attributes, used, piece.influences);
    for (const Part& target : primitive["targets"].items("morph target"))
      piece.shapes.push_back(read_shape(target, used));
    return piece;
  }

  void read_shading(const Part& attributes, std::span<const std::uint32_t> used, MaterialNeeds needs,
                    picture::Mesh& mesh) {
    const Numbers* normals = numbers(attributes["NORMAL"]);
    const std::string uv_name = fmt::format("TEXCOORD_{}", needs.uv_set);
    const Numbers* uvs = numbers(attributes[uv_name] ? attributes[uv_name] : attributes["TEXCOORD_0"]);
    const Numbers* tints = needs.tints ? numbers(attributes["COLOR_0"]) : nullptr;
    for (const std::size_t vertex : used) {
      if (normals != nullptr) mesh.normals.push_back(vec3_at(normals, vertex));
      if (uvs != nullptr)
        mesh.uvs.push_back({uvs->values[vertex * uvs->width], uvs->values[vertex * uvs->width + 1]});
      if (tints != nullptr) {
        std::array<float, 4> tint{1, 1, 1, 1};
        std::copy_n(&tints->values[vertex * tints->width], tints->width, tint.begin());
        mesh.tints.push_back(tint);
      }
    }
  }

  void read_influences(const Part& attributes, std::span<const std::uint32_t> used,
                       std::vector<Figure::Influence>& influences) {
    constexpr float highest_joint = 1 << 24;
    for (std::size_t set = 0;; ++set) {
      const std::string joints_name = fmt::format("JOINTS_{}", set);
      const std::string weights_name = fmt::format("WEIGHTS_{}", set);
      const Numbers* joints = numbers(attributes[joints_name]);
      const Numbers* weights = numbers(attributes[weights_name]);
      if (joints == nullptr || weights == nullptr ||
          !attributes.afford(used.size(), 4 * sizeof(Figure::Influence)))
        return;
      for (std::uint32_t vertex = 0; vertex < used.size(); ++vertex) {
        const std::size_t first = std::size_t{used[vertex]} * 4;
        for (std::size_t i = first; i < first + 4; ++i) {
          const auto joint = static_cast<std::uint32_t>(std::clamp(joints->values[i], 0.0F, highest_joint));
          if (weights->values[i] > 0) influences.push_back({vertex, joint, weights->values[i]});
        }
      }
    }
  }

  std::vector<Figure::Move> read_shape(const Part& target, std::span<const std::uint32_t> used) {
    const Numbers* positions = numbers(target["POSITION"]);
    const Numbers* normals = numbers(target["NORMAL"]);
    // A byte for each vertex that is looked at bounds the time.
    if (!target.afford(used.size())) return {};
    std::vector<Figure::Move> moves;
    for (std::uint32_t vertex = 0; vertex < used.size(); ++vertex) {
      const Figure::Move move{vertex, vec3_at(positions, used[vertex]), vec3_at(normals, used[vertex])};
      if (move.position != Vec3{} || move.normal != Vec3{}) moves.push_back(move);
    }
    return target.afford(moves.size(), sizeof(Figure::Move)) ? moves : std::vector<Figure::Move>();
  }

  const Gltf::Data& file_;
  Report& report_;
  Survey survey_;
  Figure figure_;
  std::vector<MaterialNeeds> needs_;
  std::map<std::size_t, Result<Numbers>> accessors_;
  std::map<std::size_t, std::vector<std::size_t>> pieces_of_mesh_;
  std::map<std::string, Diagnostic> left_out_;  // The first for each cause.
  std::vector<std::uint32_t> new_numbers_;
};

}  // namespace
}  // namespace gltf

Result<picture::Figure> read_figure(const Gltf& file, const ImageDecoder& decode, Report& report) {
  return gltf::FigureReader(file.data(), report).read(decode);
}

}  // namespace troupe
