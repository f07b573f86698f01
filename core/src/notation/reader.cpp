// A file, line by line. Its Headings are dropped, the next lines are held until they show whether
// it is a Table or PlainLines, and then that reads them and all the rest. A board's text goes
//
//     characters -> Tokens -> the rows of a Line -> Assembler -> BoardBuilder -> Boards
//
// unless it is plain enough for CleanBoard, which does all that in one pass.
#include <bit>
#include <ranges>
#include <stdexcept>
#include <utility>

#include "clean_board.hpp"
#include "headings.hpp"
#include "plain_lines.hpp"
#include "single.hpp"
#include "table.hpp"

namespace tilepath {

using Result = std::expected<void, Fault>;

class BoardReader::State {
 public:
  explicit State(const Settings& settings)
      : settings_(settings), headings_(settings.shape), shape_(settings.shape) {}

  Result read(std::string_view text, Records& records) {
    if (text.empty()) return {};
    const bool was_after_return = std::exchange(is_after_return_, text.ends_with('\r'));
    if (was_after_return && text.starts_with('\n')) text.remove_prefix(1);
    return with_records(records, [&] { return read_lines(LineCutter(text), records); });
  }

  Result finish(Records& records) {
    const Result result = with_records(records, [&] {
      return look_ahead(Ahead::end, records).and_then([&] {
        if (table_) return table_->finish(records);
        return plain_ ? plain_->finish(records) : Result();
      });
    });
    const auto doubt = headings_.check(records_);
    return result && doubt ? fail(doubt->fault, doubt->line) : result;
  }

  std::size_t line() const { return used_line_; }
  std::optional<Shape> shape() const { return shape_; }

 private:
  /// The records may be fresh at each call, so their shape and their count are kept here.
  Result with_records(Records& records, auto read) {
    if (shape_ && !records.boards) records.boards.emplace(*shape_);
    if (records.boards && records.boards->shape() != shape_) {
      throw std::invalid_argument("the records have another shape than the reader");
    }
    const std::size_t before = records.size();
    const Result result = read();
    records_ += records.size() - before;
    if (records.boards) shape_ = records.boards->shape();
    return result;
  }

  Result read_lines(LineCutter lines, Records& records) {
    while (true) {
      if (plain_ && !plain_->is_numbered() && plain_->is_between_boards() && records.boards) {
        read_clean_boards(lines, *records.boards);
      }
      if (lines.empty()) break;
      ++line_;
      if (const Result added = add(lines.cut(), records); !added) return added;
    }
    return look_ahead(ends_in_gap() ? Ahead::gap : Ahead::pause, records);
  }

  void read_clean_boards(LineCutter& lines, Boards& boards) {
    for (CleanBoard clean(boards.shape()); clean.scan(lines.rest());) {
      clean.append_to(boards);
      lines.skip(clean.size());
      used_line_ = line_ += clean.lines();
    }
  }

  Result add(std::string_view line, Records& records) {
    const bool may_be_row = headings_.header() && !plain_;
    if (const std::size_t limit = may_be_row ? longest_row : longest_line; line.size() > limit) {
      return look_ahead(Ahead::end, records).and_then([&] {
        return fail(long_line_fault(limit), line_);
      });
    }
    return table_ || plain_ ? add_to_body(line, line_, records) : hold(line, records);
  }

  bool is_skipped(std::string_view line) const {
    return is_filler(line) && (plain_ || !headings_.is_row_like_filler(line));
  }

  /// The lines of a quoted cell are held as one, so that a header or a row is judged as a whole.
  Result hold(std::string_view line, Records& records) {
    if (is_in_cell_ && headings_.may_be_in_cell(line)) {
      held_.back().append("\n").append(line);
      held_bytes_ += 1;
      is_in_cell_ = has_paired_quotes(line);
    } else {
      if (is_skipped(line)) return {};
      held_.emplace_back(line);
      held_numbers_.push_back(line_);
      is_in_cell_ = headings_.opens_cell(line);
    }
    used_line_ = line_;
    held_bytes_ += line.size();
    if (held_bytes_ > longest_line || held_.size() > most_held_lines) {
      return look_ahead(Ahead::end, records);
    }
    // Every look starts from the top, so one after each line would take quadratic time.
    return std::has_single_bit(held_.size()) ? look_ahead(Ahead::more, records) : Result();
  }

  Result add_to_body(std::string_view line, std::size_t number, Records& records) {
    if (table_ && table_->is_in_quotes()) return table_->add(line, records);
    if (is_skipped(line)) return {};
    used_line_ = number;
    if (table_) return headings_.contains(line) ? Result() : table_->add(line, records);
    if (!plain_) return {};
    if (line.size() > longest_line) return std::unexpected(long_line_fault(longest_line));
    // A count such as "120" could be a row further down, so a heading is the last resort.
    const bool may_be_heading = plain_->is_between_boards();
    const Result added = plain_->add(line, records);
    return !added && may_be_heading && headings_.contains(line) ? Result() : added;
  }

  /// Whether an empty line follows the held lines, and none stands between them.
  bool ends_in_gap() const {
    return !held_.empty() && line_ > used_line_ &&
           used_line_ - held_numbers_.front() < held_.size();
  }

  /// Reads the held lines for good, if they show by now how the file is written.
  Result look_ahead(Ahead ahead, Records& records) {
    if ((is_in_cell_ && ahead != Ahead::end) || !drop_headings(ahead)) return {};
    if (const Result chosen = choose_body({held_, ahead}); !chosen) {
      return fail(chosen.error(), held_line_of(chosen.error()));
    }
    if (!table_ && !plain_) return {};
    for (const auto& [row, number] : headings_.possible_rows()) {
      const Result added = table_ ? table_->add(row, records) : Result();
      if (!added) return fail(added.error(), number);
    }
    const std::vector<std::string> rows = std::exchange(held_, {});
    for (auto [row, number] : std::views::zip(rows, held_numbers_)) {
      for (const auto line : std::views::split(row, '\n')) {
        const Result added = add_to_body(std::string_view(line), number++, records);
        if (!added) return added;
      }
    }
    return {};
  }

  /// Whether a line is left that is surely no heading.
  bool drop_headings(Ahead ahead) {
    while (!held_.empty()) {
      const Verdict is_heading = headings_.take({held_, ahead}, held_numbers_.front());
      if (is_heading != Verdict::yes) return is_heading == Verdict::no;
      held_bytes_ -= held_.front().size();
      held_.erase(held_.begin());
      held_numbers_.erase(held_numbers_.begin());
    }
    return false;
  }

  Result choose_body(Lookahead text) {
    std::expected<std::optional<Columns>, Fault> columns;
    if (const auto& header = headings_.header()) {
      // A row of words alone does not show which column has the boards.
      const auto row = std::ranges::find_if_not(text.lines, [&](const std::string& line) {
        return !header->board && header->match(line) && is_title(line);
      });
      const bool has_row = row != text.lines.end();
      if (!has_row && text.ahead != Ahead::end) return {};
      columns = find_board_column(*header, has_row ? *row : text.lines.front(), headings_.shape());
    }
    if (!columns) return std::unexpected(columns.error());
    const std::optional<Columns>& table = *columns;
    if (settings_.reads_play && !(table && (table->moves || table->tiles))) {
      return std::unexpected(Fault::Kind::no_header);
    }
    if (table) {
      table_.emplace(*table, settings_);
    } else if (const auto layout = find_plain_layout(text, headings_)) {
      if (!*layout) return std::unexpected(layout->error());
      plain_.emplace(**layout);
    }
    return {};
  }

  /// A stray character is on its own line, and any other fault is the first line's.
  std::size_t held_line_of(const Fault& fault) const {
    for (std::size_t index = 0; index < held_.size(); ++index) {
      if (Line(held_[index], Digits::apart).stray == fault) return held_numbers_[index];
    }
    return held_numbers_.front();
  }

  Result fail(const Fault& fault, std::size_t line) {
    used_line_ = line;
    return std::unexpected(fault);
  }

  Settings settings_;
  Headings headings_;
  std::vector<std::string> held_;
  std::vector<std::size_t> held_numbers_;
  std::size_t held_bytes_ = 0;
  std::optional<Table> table_;
  std::optional<PlainLines> plain_;
  std::optional<Shape> shape_;
  std::size_t records_ = 0;
  std::size_t line_ = 0;
  std::size_t used_line_ = 0;
  bool is_after_return_ = false;
  bool is_in_cell_ = false;  // The last held line ends inside quotes.
};

BoardReader::BoardReader(const Settings& settings) : state_(std::make_unique<State>(settings)) {}
BoardReader::BoardReader(BoardReader&& other) noexcept = default;
BoardReader& BoardReader::operator=(BoardReader&& other) noexcept = default;
BoardReader::~BoardReader() = default;

Result BoardReader::read(std::string_view lines, Records& records) {
  return state_->read(lines, records);
}
Result BoardReader::finish(Records& records) { return state_->finish(records); }
std::size_t BoardReader::line() const { return state_->line(); }
std::optional<Shape> BoardReader::shape() const { return state_->shape(); }

}  // namespace tilepath
