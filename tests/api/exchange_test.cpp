#include <gtest/gtest.h>
#include <sys/stat.h>

#include <format>
#include <list>

#include "loopback.hpp"

namespace tilepath::http {
namespace {

using namespace std::chrono_literals;

std::string post(std::string_view target, std::string_view body) {
  return std::format("POST {} HTTP/1.1\r\nHost: a\r\nContent-Length: {}\r\n\r\n{}", target,
                     body.size(), body);
}

std::string repeat(std::string_view text, std::size_t times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

class Api : public testing::Test {
 protected:
  std::string response(std::string_view request) { return loopback.responses(request).at(0); }

  Loopback loopback{{1h, 1h}};
};

TEST_F(Api, AnswersAlikeHoweverTheBytesAreCut) {
  const std::string requests =
      "GET /eight?board=123405786 HTTP/1.1\r\nHost: a\r\n\r\n" + post("/eight", "123405786") +
      "\r\nPOST /eight HTTP/1.1\r\nHost: a\r\nTransfer-Encoding: chunked\r\n\r\n"
      "4;note\r\n1234\r\n05\r\n05786\r\n0\r\nTrailer: ignored\r\n\r\n" +
      post("/eight", R"({"board":[[1,2,3],[4,null,5],[7,"8",6.0]]})");
  for (std::size_t piece = 1; piece <= requests.size(); ++piece) {
    const auto responses = loopback.responses(requests, piece);
    ASSERT_EQ(responses.size(), 4U) << piece;
    for (const std::string& answer : responses) {
      ASSERT_EQ(body_of(answer), R"({"solvable":true,"steps":2,"moves":"rd","tiles":[5,6]})"
                                 "\n");
    }
  }
}

TEST_F(Api, RefusesTheLargestFirstAsMemoryRunsOut) {
  const std::string batch = post("/eight/batch", repeat("123405786\n", 50'000));
  Lease others(loopback.memory);
  ASSERT_TRUE(others.resize(loopback.memory.limit() - 24 * mib, 0));
  EXPECT_EQ(status_of(response(post("/eight/batch", std::string(5 * mib, '\n')))), "503");
  EXPECT_EQ(status_of(response(batch)), "200");

  while (!others.resize(loopback.memory.limit() - mib, 0)) std::this_thread::yield();
  EXPECT_EQ(status_of(response(batch)), "503");
  EXPECT_EQ(status_of(response(post("/eight/batch", "123405786"))), "200");

  others.resize(0, 0);
  EXPECT_EQ(status_of(response(batch)), "200");
  while (loopback.memory.in_use() > 0) std::this_thread::yield();
}

TEST_F(Api, UploadsLeaveRoomForSmallerOnesAndForTheirOwnWork) {
  for (const std::size_t size : {200 * kib, 2 * mib, 6 * mib}) {
    const std::string request = post("/eight/batch", std::string(size, '\n'));
    std::list<net::Exchange> uploads;
    std::string out;
    for (bool has_room = true; has_room; has_room = uploads.back().make_room(0)) {
      std::string_view all_but_the_end(request.data(), request.size() - 1);
      ASSERT_FALSE(uploads.emplace_back(loopback.site, "", [] {}).read(all_but_the_end, out));
    }
    uploads.pop_back();
    EXPECT_EQ(status_of(response(post("/eight/batch", std::string(size / 2, '\n')))), "200");

    std::string_view end = "\n";
    ASSERT_TRUE(uploads.front().read(end, out));
    while (uploads.front().write(out) == net::Exchange::Next::write) std::this_thread::yield();
    EXPECT_EQ(status_of(out), "200") << size;
  }
}

TEST_F(Api, ASlowUploadHoldsLittleMoreThanItHasSent) {
  const std::string request = post("/eight/batch", std::string(32 * mib, '\n'));
  std::string_view start(request.data(), 3 * mib);
  std::string out;
  net::Exchange upload(loopback.site, "", [] {});
  ASSERT_FALSE(upload.read(start, out));
  ASSERT_TRUE(upload.make_room(0));
  EXPECT_LT(loopback.memory.in_use(), 6 * mib);
}

TEST(Waiters, DoNotWaitForEachOther) {
  ClientMemory memory(10 * mib);
  Lease first(memory);
  Lease second(memory);
  ASSERT_TRUE(first.resize(4 * mib, 0) && second.resize(4 * mib, 0));
  ASSERT_FALSE(first.resize(8 * mib, 0) || second.resize(8 * mib, 0));
  const Waiter waiter(first, 0);
  EXPECT_TRUE(waiter.has_hope());
  EXPECT_FALSE(Waiter(second, 0).has_hope());
  EXPECT_TRUE(waiter.has_hope());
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

/// The same path, to an endpoint that a test makes up.
class Endpoints : public Api {
 protected:
  void serve(const std::function<Task<Response>(Turns&)>& answer) {
    loopback.site.route = [answer](const Head& /*head*/) {
      return Endpoint{
          .body_limit = mib,
          .answer = [answer](const Request& /*request*/, Turns& turns) { return answer(turns); }};
    };
  }

  void serve_series(const std::function<Task<>(Part&)>& write) {
    serve([write](Turns& /*turns*/) -> Task<Response> {
      co_return {.series = Series{.write = write}};
    });
  }

  /// Before any text, from the endpoint itself and from its series.
  template <typename Failure>
  void expect_answer_to(const Failure& failure, std::string_view status, std::string_view code) {
    const auto expect = [&] {
      const std::vector<std::string> sent = loopback.responses(get + get);
      ASSERT_EQ(sent.size(), 2U);
      EXPECT_EQ(status_of(sent[1]), status);
      EXPECT_TRUE(sent[1].contains(std::format(R"("code":"{}")", code)));
      EXPECT_FALSE(sent[1].contains("secret"));
    };
    serve([&](Turns& turns) -> Task<Response> {
      co_await turns.wait();
      throw Failure(failure);
    });
    expect();
    serve_series([&](Part& part) -> Task<> {
      co_await part.turns.wait();
      throw Failure(failure);
    });
    expect();
  }

  const std::string get = "GET / HTTP/1.1\r\nHost: a\r\nX-Request-Id: mine\r\n\r\n";
};

TEST_F(Endpoints, AProblemIsItsOwnAnswer) {
  expect_answer_to(Problem(Error::search_timeout, "late"), "422", "search_timeout");
}

TEST_F(Endpoints, RunningOutOfMemoryIsBusy) { expect_answer_to(std::bad_alloc(), "503", "busy"); }

TEST_F(Endpoints, AnyOtherFailureIsA500WhoseCauseOnlyTheLogTells) {
  testing::internal::CaptureStdout();
  expect_answer_to(std::logic_error("secret"), "500", "internal");
  for (struct stat written{}; written.st_size == 0;) fstat(STDOUT_FILENO, &written);
  EXPECT_TRUE(testing::internal::GetCapturedStdout().contains("request mine failed: secret"));
}

TEST_F(Endpoints, AFailureAfterTheHeadCannotPassForTheEnd) {
  serve_series([](Part& part) -> Task<> {
    part.text = "first";
    co_await part.turns.wait();
    throw Problem(Error::busy, "");
  });
  EXPECT_EQ(body_of(response(get)), "5\r\nfirst\r\n");
  EXPECT_EQ(loopback.next, Loopback::Next::close);
  EXPECT_EQ(body_of(response("GET / HTTP/1.0\r\n\r\n")), "first");
  EXPECT_EQ(loopback.next, Loopback::Next::reset);
}

TEST_F(Endpoints, TextThatComesAtOnceHasALength) {
  serve_series([](Part& part) -> Task<> {
    co_await part.turns.wait();
    part.text = "whole";
  });
  EXPECT_TRUE(response(get).contains("Content-Length: 5\r\n"));
  EXPECT_EQ(body_of(response(get)), "whole");
}

TEST_F(Endpoints, HeadDoesNotWaitForAnEndlessSeries) {
  serve_series([](Part& part) -> Task<> {
    for (part.text = "first";;) co_await part.turns.wait();
  });
  const std::string answer = response("HEAD / HTTP/1.1\r\nHost: a\r\n\r\n");
  EXPECT_EQ(status_of(answer), "200");
  EXPECT_EQ(body_of(answer), "");
}

TEST_F(Endpoints, TooLongAWaitIsBusy) {
  loopback.site.longest_wait = 20ms;
  serve([](Turns& turns) -> Task<Response> {
    for (;;) co_await turns.wait();
  });
  EXPECT_TRUE(response(get).contains("waited too long"));
}

TEST_F(Endpoints, AnAnswerThatThereIsNoRoomForIsBusy) {
  serve([](Turns& /*turns*/) -> Task<Response> { co_return {.body = std::string(mib, 'a')}; });
  Lease others(loopback.memory);
  ASSERT_TRUE(others.resize(loopback.memory.limit() - mib, 0));
  EXPECT_EQ(status_of(response(get)), "503");
  others.resize(0, 0);
  EXPECT_EQ(body_of(response(get)).size(), mib);
}

}  // namespace
}  // namespace tilepath::http
