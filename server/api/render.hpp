#pragma once

#include <string>

#include "http/problem.hpp"
#include "tilepath/puzzle.hpp"
#include "tilepath/solver.hpp"

// Answers hold only numbers and fixed words, so they are written with no tree and no escaping.
namespace tilepath::api {

/// One line, as the puzzle's judge prints it. The answer must be finished.
void append_text(std::string& out, TextStyle style, const Answer& answer);

/// The JSON object for a board's answer.
void append_json(std::string& out, const Board& board, const Answer& answer);

/// The JSON object that takes an answer's place in a batch.
void append_json(std::string& out, const http::Problem& problem);

/// A flat JSON array.
std::string to_json(const Board& board);

http::Problem problem_of(Unfinished search);

}  // namespace tilepath::api
