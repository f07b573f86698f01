#include "api/input/json.hpp"

#include <format>

#include "api/input/file_reader.hpp"
#include "api/input/json_cursor.hpp"
#include "tilepath/notation.hpp"

namespace tilepath::api {
namespace {

using enum JsonCursor::Kind;
using Checked = std::expected<void, Fault>;

/// Of a value that is no whole number.
std::optional<std::uint32_t> tile_of(JsonCursor& json) {
  if (json.kind() == null || (json.kind() == string && json.text().empty())) return 0;
  return json.kind() == string ? parse_tile(json.text()) : std::nullopt;
}

/// A flat array of tiles, or an array of rows.
Checked read_tiles(JsonCursor& json, BoardBuilder& tiles) {
  Checked checked;
  const auto reject = [&] {
    const Fault fault{Fault::Kind::not_a_tile, static_cast<std::uint32_t>(tiles.count())};
    if (checked) checked = std::unexpected(fault);
    json.skip();
  };
  const auto add = [&] {
    if (json.kind() == whole) {
      tiles.add(std::min<std::uint64_t>(json.whole_number(), Fault::largest_value));
    } else if (const auto tile = tile_of(json)) {
      tiles.add(*tile);
    } else {
      reject();
    }
  };
  tiles.clear();
  for (bool has_rows = false; json.next_element();) {
    has_rows |= json.kind() == array && tiles.count() == 0;
    if (has_rows && json.kind() == array) {
      while (json.next_element()) add();
      tiles.end_row();
    } else if (has_rows) {
      reject();
    } else {
      add();
    }
  }
  return checked;
}

/// A board as a string or an array, kept until its shape is known.
class BoardValue {
 public:
  void read(JsonCursor& json) {
    is_text_ = json.kind() == string;
    checked_ = {};
    if (is_text_ && json.text().size() > BoardReader::longest_line) {
      throw http::Problem(http::Error::body_too_large, "a board may take 1 MiB");
    }
    if (is_text_) {
      text_ = json.text();
    } else if (json.kind() == array) {
      checked_ = read_tiles(json, tiles_);
    } else {
      json.skip();
      reject(Fault::Kind::not_a_board);
    }
  }

  void reject(Fault::Kind why) { checked_ = std::unexpected(why); }

  Checked add_to(std::optional<Boards>& boards) {
    if (!checked_) return checked_;
    return is_text_ ? parse_board(text_, boards) : tiles_.finish(boards);
  }

 private:
  Checked checked_;
  bool is_text_ = false;
  std::string text_;
  BoardBuilder tiles_;
};

/// A value as it would be written in a query. One that has no such form is named by its kind.
std::string text_of(JsonCursor& json, bool may_be_list) {
  if (json.kind() == whole) return std::to_string(json.whole_number());
  if (json.kind() == string || json.kind() == other_number) return std::string(json.text());
  if (json.kind() != array || !may_be_list) {
    const bool is_nested = json.kind() >= array;
    json.skip();
    return is_nested ? "<nested value>" : "<literal>";
  }
  std::string list;
  while (json.next_element()) list.append(list.empty() ? "" : ",").append(text_of(json, false));
  return list;
}

/// A board, or an object such as {"id":7,"board":"123405786","moves":"rd"}.
class Entry {
 public:
  void read(JsonCursor& json, bool reads_play) {
    for (auto* text : {&id_, &moves_, &tiles_}) text->reset();
    rows_ = columns_ = 0;
    boards_ = 0;
    has_option_ = false;
    if (json.kind() != object) {
      board_.read(json);
      return;
    }
    while (json.next_member(name_)) read_member(name_, json, reads_play);
    if (boards_ != 1)
      board_.reject(boards_ == 0 ? Fault::Kind::no_board : Fault::Kind::many_boards);
    if (has_option_) board_.reject(Fault::Kind::other_goal);
  }

  void add_to(Records& records) {
    if (id_) records.ids.set(records.size(), *id_);
    if (moves_) records.moves.set(records.size(), *moves_);
    if (tiles_) records.tiles.set(records.size(), *tiles_);
    if (!records.boards) records.boards = no_boards(PuzzleName::of_size(rows_, columns_).shape);
    if (const Checked added = board_.add_to(records.boards); !added) records.add_bad(added.error());
  }

 private:
  void read_member(std::string_view name, JsonCursor& json, bool reads_play) {
    if (json.kind() == null) return;
    if (name == "board") {
      ++boards_;
      board_.read(json);
    } else if (name == "id") {
      id_ = json.kind() == string ? string_id_mark + text_of(json, false) : text_of(json, false);
    } else if (reads_play && (name == "moves" || name == "tiles")) {
      (name == "moves" ? moves_ : tiles_) = text_of(json, true);
    } else {  // Others are ignored, so that answers can be read back.
      if (name == "rows") rows_ = json.whole_number();
      if (name == "columns") columns_ = json.whole_number();
      has_option_ |= name == "goal" || name == "metric" || name == "letters";
      json.skip();
    }
  }

  std::string name_;
  int boards_ = 0;
  bool has_option_ = false;
  BoardValue board_;
  std::optional<std::string> id_;
  std::optional<std::string> moves_;
  std::optional<std::string> tiles_;
  std::size_t rows_ = 0;  // These two tell `auto` the shape.
  std::size_t columns_ = 0;
};

void read_goal(JsonCursor& json, Query& query) {
  Checked checked = std::unexpected(Fault{Fault::Kind::not_a_board});
  query.goal_array = std::make_unique<BoardBuilder>();
  if (json.kind() == array) checked = read_tiles(json, *query.goal_array);
  if (checked) return;
  throw http::Problem(http::Error::invalid_goal, describe(checked.error(), query.shape()));
}

Task<> read_field(Field field, JsonCursor& json, Query& query, std::function<Task<>()>& pause) {
  std::string text;
  if (field == Field::boards || field == Field::games) {
    if (json.kind() != array) {
      throw invalid_request(std::format(R"("{0}" must be an array of {0})", info(field).name));
    }
    Entry entry;
    for (int entries = 1; json.next_element(); ++entries) {
      entry.read(json, field == Field::games);
      entry.add_to(query.records);
      if (entries % 32 == 0) co_await pause();
    }
  } else if (field == Field::board) {
    BoardValue board;
    board.read(json);
    const Checked added = board.add_to(query.records.boards);
    if (!added) throw problem_of(added.error(), query.shape());
  } else if (json.kind() == null) {
    co_return;
  } else if (field == Field::goal && json.kind() != string) {
    read_goal(json, query);
  } else {
    text = text_of(json, info(field).is_list || field == Field::moves);
  }
  query.fields.set(field, text);
}

}  // namespace

Task<> read_json(std::string_view text, Query& query, std::function<Task<>()> pause) {
  const std::string_view bare = without_padding(text);
  JsonCursor json(bare, bare.begin() - text.begin());
  Fields& fields = query.fields;
  const std::string_view subject = info(fields.subject()).name;
  if (json.kind() != object) {
    co_await read_field(fields.claim(subject), json, query, pause);
  } else {
    for (std::string name; json.next_member(name);) {
      // Answers can be read back.
      if (fields.takes_many() && name == "results") name = subject;
      if (fields.takes_many() && name == "seed") {
        json.skip();
      } else {
        co_await read_field(fields.claim(name), json, query, pause);
      }
    }
  }
  json.expect_end();
  fields.require(fields.subject());
}

void read_json_line(std::string_view line, bool reads_play, Records& records) try {
  thread_local Entry entry;
  JsonCursor json(line);
  entry.read(json, reads_play);
  json.expect_end();
  entry.add_to(records);
} catch (const http::Problem&) {
  records.add_bad(Fault::Kind::not_json);
}

}  // namespace tilepath::api
