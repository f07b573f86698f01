#include "exchange.hpp"

#include <gtest/gtest.h>

#include <format>

namespace tilepath::http {
namespace {

std::string post(std::string_view target, std::string_view body) {
  return std::format("POST {} HTTP/1.1\r\nContent-Length: {}\r\n\r\n{}", target, body.size(), body);
}

std::string repeat(std::string_view text, std::size_t times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

class Api : public testing::Test {
 protected:
  std::string response(std::string_view request) { return exchange.responses(request).at(0); }

  Exchange exchange{std::chrono::minutes(1)};
};

TEST_F(Api, AnswersAlikeHoweverTheBytesAreCut) {
  const std::string requests = "GET /eight?board=123405786 HTTP/1.1\r\nHost: a\r\n\r\n" +
                               post("/eight", "123405786") +
                               "\r\nPOST /eight HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n"
                               "4;note\r\n1234\r\n05\r\n05786\r\n0\r\nTrailer: ignored\r\n\r\n" +
                               post("/eight", R"({"board":[[1,2,3],[4,null,5],[7,"8",6.0]]})");
  for (std::size_t piece = 1; piece <= requests.size(); ++piece) {
    const auto responses = exchange.responses(requests, piece);
    ASSERT_EQ(responses.size(), 4U) << piece;
    for (const std::string& answer : responses) {
      ASSERT_EQ(body_of(answer), R"({"solvable":true,"steps":2,"moves":"rd","tiles":[5,6]})"
                                 "\n");
    }
  }
}

TEST_F(Api, RefusesABatchButNotABoardWhenMemoryIsTaken) {
  const std::string batch = post("/eight/batch", repeat("123405786\n", 50'000));
  exchange.memory = Lease::work_ceiling;
  EXPECT_EQ(status_of(response(batch)), "503");
  EXPECT_EQ(status_of(response(post("/eight/batch", "123405786"))), "200");

  exchange.memory = 0;
  EXPECT_EQ(status_of(response(batch)), "200");
  EXPECT_EQ(exchange.memory, 0U);
}

TEST_F(Api, KeepsBadBoardsInTheirPlacesAcrossPieces) {
  constexpr std::size_t rounds = 3000;
  const std::string boards = repeat(R"(7,"123456780",{"a":[1]},)", rounds) + R"("123456708")";
  const std::string answer = response(post("/eight/batch", R"({"boards":[)" + boards + "]}"));
  std::string kinds;
  for (std::size_t at = 0; (at = answer.find("{\"", at + 1)) != std::string::npos;) {
    if (answer[at + 2] == 'e' || answer[at + 2] == 's') kinds += answer[at + 2];
  }
  EXPECT_EQ(kinds, repeat("ese", rounds) + "s");
}

TEST_F(Api, ReadsPaddedJsonButNoEndlessValue) {
  const auto batch = [&](const std::string& boards) {
    return response(post("/eight/batch", R"({"boards":[)" + boards + "]}"));
  };
  EXPECT_TRUE(batch(std::string(2 * mib, '\n') + R"("123456708")").contains(R"("moves":"r")"));
  EXPECT_EQ(status_of(batch('"' + std::string(2 * mib, '1') + '"')), "413");
}

}  // namespace
}  // namespace tilepath::http
