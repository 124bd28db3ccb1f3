#include <gmock/gmock.h>

#include <cmath>

#include "formats/gltf/figure.hpp"
#include "formats/gltf/small_avatar.hpp"
#include "picture/portrait.hpp"

namespace troupe::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

Result<Image> one_pixel(std::string_view /*bytes*/) {
  return Image::filled(1, 1);
}

TEST(GltfDamage, TheErrorNamesThePartAndTheCause) {
  struct Damage {
    std::string path;
    std::string value;
    std::string part;
    std::string cause;
  };
  const std::string primitive = R"(mesh 0 "skin", primitive 0)";
  for (const auto& [path, value, part, cause] : std::vector<Damage>{
           {"asset/version", R"("1.0")", "asset", "glTF 2.0"},
           {"buffers/0/uri", R"("gone.bin")", "buffer 0", R"("gone.bin" does not exist)"},
           {"buffers/0/uri", "null", "buffer 0", "its data is missing"},
           {"buffers/0/uri", R"("data:;base64,!!")", "buffer 0", "base64"},
           {"buffers/0/byteLength", "200", "buffer 0", "104 of its 200 bytes"},
           {"buffers/0/byteLength", "2000000000", "buffer 0", "1 GiB"},
           {"bufferViews/4/byteLength", "13", "buffer view 4", "past the 104 bytes"},
           {"bufferViews/1/buffer", "1", "buffer view 1", "out of range"},
           {"bufferViews/0/byteStride", "4", "accessor 0", "stride"},
           {"accessors/2/count", "4", "accessor 2", "past the 36 bytes"},
           {"accessors/2/count", "-1", "accessor 2", "whole number"},
           {"accessors/2/count", "2", primitive, "needs 3 elements"},
           {"accessors/2", R"({"componentType": 5126, "count": 1e9, "type": "VEC3"})", "accessor 2", "1 GiB"},
           {"accessors/0/componentType", "5124", "accessor 0", "component types"},
           {"accessors/0/type", R"("VEC5")", "accessor 0", "element types"},
           {"accessors/0/type", R"("VEC2")", primitive, "needs 3 numbers"},
           {"accessors/0/bufferView", "5", "accessor 0", "out of range"},
           {"accessors/0/count", "2", primitive, "vertex 2, which is out of range"},
           {"meshes/0/primitives/0/indices", "9", primitive, "accessor 9, which is out of range"},
           {"meshes/0/primitives/0/material", "1", primitive, "material 1, which is out of range"},
           {"nodes/2/mesh", "1", R"(node 2 "face")", "mesh 1, which is out of range"},
           {"nodes/1/children", "[0]", R"(node 0 "root")", "cycle"},
           {"nodes/2/children", "[2]", R"(node 2 "face")", "cycle"},
           {"nodes/2/children", "[1]", R"(node 1 "joint")", "two parents"},
           {"nodes/1/rotation", "[0, 1]", R"(node 1 "joint")", "4 numbers"},
           {"nodes/1", "7", "node 1", "must be an object"},
           {"skins/0/joints", "[0]", R"(node 2 "face")", "joint 1, which is out of range"},
           {"skins/0/joints/1", "3", "skin 0", "node 3, which is out of range"},
           {"scenes/0/nodes/0", "3", "scene 0", "node 3, which is out of range"},
           {"textures/0/source", "1", "texture 0", "image 1, which is out of range"},
           {"extensions/VRMC_vrm/humanoid/humanBones/head/node", "3", R"(VRM bone "head")", "out of range"},
       }) {
    EXPECT_THAT(error_of(SmallAvatar().with(path, value).open()), AllOf(StartsWith(part), HasSubstr(cause)))
        << path << " = " << value;
  }
}

TEST(GltfDamage, APositionMustBeANumberButANormalNeedNot) {
  SmallAvatar file;
  const std::string view = file.add_view(bytes_of<float>({0, 0, 1, 0, 0, 1, 0, 0, NAN}));
  file.with("accessors/5", R"({"componentType": 5126, "count": 3, "type": "VEC3"})")
      .with("accessors/5/bufferView", view);
  EXPECT_TRUE(file.with("meshes/0/primitives/0/attributes/NORMAL", "5").open());
  EXPECT_THAT(text_of(file.report), HasSubstr("accessor 5: warning"));
  EXPECT_THAT(error_of(file.with("accessors/0/bufferView", view).open()),
              AllOf(StartsWith("accessor 0"), HasSubstr("NaN")));
}

TEST(GltfDamage, AFileThatIsCutShortAnywhereIsRefused) {
  SmallAvatar file;
  const std::string whole = file.glb();
  for (std::size_t size = 4; size < whole.size(); ++size)
    ASSERT_THAT(error_of(file.open(whole.substr(0, size))), HasSubstr("cut short")) << size;
}

TEST(GltfDamage, AFileWithAnyByteChangedIsRefusedOrDrawn) {
  SmallAvatar file;
  const std::string whole = file.glb();
  int drawn = 0;
  int refused = 0;
  for (std::size_t place = 0; place < whole.size(); ++place) {
    for (const char byte : {'7', '\xFF'}) {
      std::string bytes = whole;
      bytes[place] = byte;
      const auto portrait = file.open(bytes).and_then([&](const Gltf& gltf) {
        return read_figure(gltf, one_pixel, file.report).and_then([&](const picture::Figure& figure) {
          return picture::Portrait::create(std::make_shared<picture::Figure>(figure), gltf.avatar(), {4, 4})
              .map([](picture::Portrait&& made) { return made.draw({}).width; });
        });
      });
      ++(portrait == 4 ? drawn : refused);
      ASSERT_TRUE(portrait || !portrait.error().cause.empty());
    }
  }
  EXPECT_GT(drawn, 100);
  EXPECT_GT(refused, 100);
}

TEST(GltfDamage, MeshoptDataThatIsNoiseIsRefused) {
  for (const char version : {'\xA0', '\xA1'}) {
    for (std::size_t size = 1; size < 120; ++size) {
      std::string noise(size, version);
      for (std::size_t i = 1; i < size; ++i) noise[i] = static_cast<char>((i * i * 31 + size * 17) % 251);
      SmallAvatar file;
      file.add_view(noise);
      const std::string meshopt = "bufferViews/0/extensions/EXT_meshopt_compression";
      file.with(meshopt, R"({"buffer": 1, "byteStride": 12, "count": 300, "mode": "ATTRIBUTES"})");
      ASSERT_THAT(error_of(file.with(meshopt + "/byteLength", std::to_string(size)).open()),
                  StartsWith("buffer view 0: error: its meshopt data is"));
    }
  }
}

TEST(GltfUri, OneThatLeavesTheFolderIsNeverAskedFor) {
  for (const char* uri :
       {"http://localhost/a", "HTTPS://localhost/a", "//localhost/a", "file:///a", "/a", " /a", "../a",
        "b/../../a", "..", "%2e%2e/a", "%252e%252e%252fa", "..\\a", "C:/a", "C:a", "%2Fa", "a%00b"}) {
    const std::string quoted = to_compact_text(Json(uri));
    SmallAvatar buffer;
    EXPECT_THAT(error_of(buffer.with("buffers/0/uri", quoted).open()),
                AllOf(StartsWith("buffer 0"), HasSubstr("not a path within the avatar's folder")));
    EXPECT_THAT(buffer.asked, IsEmpty()) << uri;

    SmallAvatar image;
    EXPECT_TRUE(read_figure(must(image.with("images/0/uri", quoted).open()), one_pixel, image.report));
    EXPECT_THAT(text_of(image.report), HasSubstr("not a path within the avatar's folder"));
    EXPECT_THAT(image.asked, ElementsAre("small.bin")) << uri;
  }
}

TEST(GltfUri, OneWithinTheFolderMayBeEscapedOrNot) {
  for (const auto& [uri, path] :
       std::map<std::string, std::string>{{"my%20files/caf%C3%A9.bin", "my files/café.bin"},
                                          {"./my files/100%.bin", "my files/100%.bin"},
                                          {"..a..bin", "..a..bin"}}) {
    SmallAvatar file;
    file.files[path] = file.files["small.bin"];
    EXPECT_TRUE(file.with("buffers/0/uri", to_compact_text(Json(uri))).open());
    EXPECT_THAT(file.asked, Contains(path));
  }
}

}  // namespace
}  // namespace troupe::test
