#pragma once

#include "api/input/query.hpp"
#include "http/message.hpp"

namespace tilepath::api {

/// Fills the query from a request's query string, which is all of it unless it is a POST.
void decode_head(const http::Request& request, Query& query);

/// Adds a POST's body, whatever form that takes. A bare body stands for the first of its fields.
Task<> decode_body(const http::Request& request, Query& query, Turns& turns);

/// Makes the text of the field `board` the query's one record, unless JSON has done so.
void read_board_field(Query& query);

}  // namespace tilepath::api
