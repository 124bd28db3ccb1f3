#include <gmock/gmock.h>

#include "base/rotation.hpp"
#include "formats/gltf/figure.hpp"
#include "formats/gltf/small_avatar.hpp"

namespace troupe::test {
namespace {

using picture::Figure;
using testing::ElementsAre;
using testing::HasSubstr;

/// A picture is as wide as its file is long.
Result<Image> decode_by_length(std::string_view bytes) {
  if (bytes == "noise") return failure("", "is no picture");
  return Image::filled(static_cast<int>(bytes.size()), 1);
}

Result<Figure> figure_of(SmallAvatar& file) {
  return read_figure(must(file.open()), decode_by_length, file.report);
}

std::vector<Vec3> positions_of(SmallAvatar& file) {
  return must(figure_of(file)).pieces.at(0).mesh.positions;
}

TEST(GltfReading, TextAndBinaryFilesGiveTheSameAvatar) {
  SmallAvatar file;
  for (const std::string& bytes :
       {to_text(file.document), file.glb(), "\xEF\xBB\xBF" + to_text(file.document)}) {
    ASSERT_TRUE(Gltf::recognises(bytes));
    const Avatar avatar = must(file.open(bytes)).avatar();
    ASSERT_EQ(avatar.nodes.size(), 3);
    EXPECT_EQ(avatar.nodes[1].parent, 0);
    EXPECT_TRUE(avatar.nodes[1].is_joint);
    EXPECT_EQ(avatar.nodes[2].shapes.at(0).name, "smile");
    EXPECT_EQ(avatar.materials.at(0).name, "paint");
    EXPECT_THAT(avatar.textures, ElementsAre("freckles"));
  }
  EXPECT_EQ(text_of(file.report), "");
  EXPECT_FALSE(Gltf::recognises(R"({"troupe": 1, "timelines": [{"asset": {}}]})"));
}

TEST(GltfReading, EveryPartGetsANameOfItsOwn) {
  SmallAvatar file;
  file.with("nodes/0/name", R"("face")").with("nodes/1/name", "null").with("meshes/0/extras", "null");
  const Avatar avatar = file.avatar();
  EXPECT_EQ(avatar.nodes[0].name, "face");
  EXPECT_EQ(avatar.nodes[1].name, "node_1");
  EXPECT_EQ(avatar.nodes[2].name, "face_2");
  EXPECT_EQ(avatar.nodes[2].shapes.at(0).name, "skin.0");

  file.with("meshes/0/primitives/0/extras/targetNames", R"(["as in an old VRM"])");
  EXPECT_EQ(file.avatar().nodes[2].shapes.at(0).name, "as in an old VRM");
}

TEST(GltfReading, AShapeRestsAtItsNodesWeightOrElseItsMeshes) {
  SmallAvatar file;
  EXPECT_EQ(file.with("meshes/0/weights", "[0.25]").avatar().nodes[2].shapes[0].rest, 0.25F);
  const AvatarShape shape = file.with("nodes/2/weights", "[-0.5]").avatar().nodes[2].shapes[0];
  EXPECT_EQ(shape.rest, -0.5F);
  EXPECT_EQ(shape.min, -0.5F);
}

TEST(GltfReading, AMatrixIsTakenApart) {
  const Transform rest =
      SmallAvatar().with("nodes/0/matrix", "[0,2,0,0, -3,0,0,0, 0,0,4,0, 5,6,7,1]").avatar().nodes[0].rest;
  EXPECT_EQ(rest.translation, (Vec3{5, 6, 7}));
  EXPECT_EQ(rest.scale, (Vec3{2, 3, 4}));
  EXPECT_LT(length(rotated(rest.rotation, {1, 0, 0}) - Vec3{0, 1, 0}), 1e-6F);
}

TEST(GltfFigure, HasTheMeshItsShapeItsSkinAndItsPicture) {
  SmallAvatar file;
  const Figure figure = must(figure_of(file));
  const Figure::Piece& piece = figure.pieces.at(0);
  EXPECT_THAT(piece.mesh.positions, ElementsAre(Vec3{}, Vec3{1, 0, 0}, Vec3{0, 1, 0}));
  ASSERT_EQ(piece.shapes.at(0).size(), 1);
  EXPECT_EQ(piece.shapes[0][0].vertex, 2);
  EXPECT_EQ(piece.shapes[0][0].position, (Vec3{0, 0.5F, 0}));
  ASSERT_EQ(piece.influences.size(), 3);
  EXPECT_EQ(piece.influences[2].joint, 1);
  EXPECT_EQ(piece.influences[2].weight, 1);
  EXPECT_EQ(figure.textures.at(0).levels()[0].width, 8);
}

TEST(GltfFigure, QuantisedAndInterleavedNumbersAreRead) {
  SmallAvatar file;
  const std::string view =
      file.add_view(bytes_of<std::int16_t>({-32768, 0, 0, 9, 32767, 0, 0, 9, 0, 32767, 0, 9}));
  file.with("bufferViews/" + view + "/byteStride", "8");
  file.with("accessors/0/bufferView", view).with("accessors/0/componentType", "5122");
  EXPECT_THAT(positions_of(file), ElementsAre(Vec3{-32768, 0, 0}, Vec3{32767, 0, 0}, Vec3{0, 32767, 0}));
  file.with("accessors/0/normalized", "true");
  EXPECT_THAT(positions_of(file), ElementsAre(Vec3{-1, 0, 0}, Vec3{1, 0, 0}, Vec3{0, 1, 0}));
}

TEST(GltfFigure, SparseElementsReplaceStoredOnesOrZeros) {
  SmallAvatar file;
  file.with("accessors/0/sparse", R"({"count": 1, "indices": {"componentType": 5121}})");
  file.with("accessors/0/sparse/indices/bufferView", file.add_view(bytes_of<std::uint8_t>({1})));
  file.with("accessors/0/sparse/values/bufferView", file.add_view(bytes_of<float>({7, 8, 9})));
  EXPECT_THAT(positions_of(file), ElementsAre(Vec3{}, Vec3{7, 8, 9}, Vec3{0, 1, 0}));
  file.with("accessors/0/bufferView", "null");
  EXPECT_THAT(positions_of(file), ElementsAre(Vec3{}, Vec3{7, 8, 9}, Vec3{}));
}

TEST(GltfFigure, StripsAndFansBecomeTrianglesThatFaceOneWay) {
  SmallAvatar file;
  file.with("accessors/1/bufferView", file.add_view(bytes_of<std::uint16_t>({0, 1, 2, 0})));
  file.with("accessors/1/count", "4");
  const auto corners = [&](std::string_view mode) {
    return must(figure_of(file.with("meshes/0/primitives/0/mode", mode))).pieces.at(0).mesh.indices;
  };
  EXPECT_THAT(corners("5"), ElementsAre(0, 1, 2, 1, 0, 2));
  EXPECT_THAT(corners("6"), ElementsAre(0, 1, 2, 0, 2, 0));
}

TEST(GltfFigure, AWebpPictureIsPreferredToItsFallback) {
  SmallAvatar file;
  file.with("images/1/uri", R"("data:image/webp;base64,V2ViUA==")");
  file.with("textures/0/extensions/EXT_texture_webp/source", "1");
  EXPECT_EQ(must(figure_of(file)).textures.at(0).levels()[0].width, 4);
}

TEST(GltfFigure, APictureThatIsMissingOrDamagedCostsOnlyAWarning) {
  SmallAvatar file;
  file.files["freckles.png"] = "noise";
  EXPECT_TRUE(figure_of(file));
  EXPECT_THAT(text_of(file.report), HasSubstr(R"(image 0 "freckles": warning: it is no picture)"));
  file.files.erase("freckles.png");
  EXPECT_TRUE(figure_of(file));
  EXPECT_THAT(text_of(file.report), HasSubstr(R"("freckles.png" does not exist)"));
}

TEST(GltfFigure, ADracoMeshCanBeRiggedButSaysWhyItIsNotDrawn) {
  SmallAvatar file;
  file.with("accessors/0/bufferView", "null");
  file.with("meshes/0/primitives/0/extensions/KHR_draco_mesh_compression/bufferView", "0");
  EXPECT_EQ(file.avatar().nodes[2].shapes.size(), 1);
  EXPECT_THAT(error_of(figure_of(file)), HasSubstr("Draco"));
}

}  // namespace
}  // namespace troupe::test
