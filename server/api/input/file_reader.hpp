#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "api/input/query.hpp"
#include "tilepath/notation.hpp"

namespace tilepath::api {

enum class Syntax : std::uint8_t { text, json, json_lines };

/// Without a byte-order mark, and white space or Markdown's code fence at either end.
std::string_view without_padding(std::string_view text);

/// What a file is, by its start.
Syntax syntax_of(std::string_view text);

/// The format that was asked for by name or by `Accept`, or else the one that goes with the input.
Format choose_format(const Query& query, Syntax syntax, std::string_view accept);

/// Reads a board file, a table or JSON lines, some whole lines at a time. A fault that the query's
/// format has no place for is thrown as a Problem.
class FileReader {
 public:
  FileReader(Syntax syntax, const Query& query);

  void read(std::string_view lines, Records& records);
  void finish(Records& records);

 private:
  void read_json_lines(std::string_view lines, Records& records);
  void check(const std::expected<void, Fault>& outcome) const;

  Syntax syntax_;
  BoardReader::Settings settings_;
  BoardReader text_reader_;
  bool may_be_curl_;
  std::size_t json_lines_ = 0;
};

}  // namespace tilepath::api
