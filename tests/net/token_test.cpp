#include "net/token.hpp"

#include <gmock/gmock.h>

#include "support/support.hpp"

namespace troupe::net {
namespace {

using test::error_of;
using test::must;
using testing::HasSubstr;

constexpr const char* secret = "a secret that is only for these tests";
const Claims claims{
    .type = "physics", .id = "p\"1", .attributes = {"north", "é"}, .start = 2000_ms, .expiry = 9000_ms};

TEST(Tokens, CarryTheirClaimsFromStartToExpiry) {
  const std::string text = sign_token(claims, secret);
  const Claims read = must(verify_token(text, secret, 2000_ms)).claims;
  EXPECT_EQ(std::tie(read.type, read.id, read.attributes),
            std::tie(claims.type, claims.id, claims.attributes));
  EXPECT_THAT(error_of(verify_token(text, secret, 1999_ms)), HasSubstr("not yet in force"));
  EXPECT_THAT(error_of(verify_token(text, secret, 9000_ms)), HasSubstr("expired"));
}

TEST(Tokens, OfTheSameClaimsCanBeToldApart) {
  const auto fingerprint = [] { return must(read_token(sign_token(claims, secret), secret)).fingerprint; };
  EXPECT_NE(fingerprint(), fingerprint());
}

TEST(Tokens, AreVoidedByAnyChange) {
  const std::string text = sign_token(claims, secret);
  for (std::size_t i = 0; i < text.size(); ++i) {
    std::string changed = text;
    changed[i] ^= 1;
    EXPECT_FALSE(read_token(changed, secret)) << i;
    EXPECT_FALSE(read_token(text.substr(0, i), secret)) << i;
  }
  EXPECT_FALSE(read_token(text + "=", secret));
  EXPECT_THAT(error_of(read_token(text, "another secret")), HasSubstr("not signed by this world"));
}

TEST(Tokens, MayBeMadeByAnotherProgram) {
  const auto made_by_node = [](const std::string& payload) {
    return test::run_program({"node", "-e", R"(
        const text = ['{"typ":"JWT","alg":"HS256"}', process.argv[1]].map((part) => Buffer.from(part).toString("base64url")).join(".");
        process.stdout.write(text + "." + require("crypto").createHmac("sha256", process.argv[2]).update(text).digest("base64url")))",
                              payload, secret})
        .out;
  };
  EXPECT_EQ(
      must(verify_token(made_by_node(R"({"sub":"ann","type":"player","exp":1e30,"iat":1})"), secret, 0_ms))
          .claims.id,
      "ann");
  EXPECT_THAT(error_of(read_token(made_by_node(R"({"type":"player"})"), secret)),
              HasSubstr("has no \"exp\""));
}

}  // namespace
}  // namespace troupe::net
