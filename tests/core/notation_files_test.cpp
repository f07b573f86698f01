// Files of many boards: headings, numbered lines, tables, and when each board is given out.
#include <gtest/gtest.h>

#include "notation_support.hpp"

namespace tilepath::notation_test {
namespace {

using namespace std::string_literals;

std::string repeated(std::string_view text, int count) {
  std::string all;
  while (count-- > 0) all += text;
  return all;
}

void expect_refusal(std::string_view text, std::string_view start, std::size_t boards = 0) {
  const Entries entries = read(text);
  ASSERT_EQ(entries.size(), boards + 1) << text;
  EXPECT_TRUE(entries.back().starts_with(start)) << text << " gave " << entries.back();
}

/// How many records the reader has given after each line.
std::vector<std::size_t> progress(std::optional<Shape> shape, const Entries& lines) {
  Transcript transcript({shape});
  std::vector<std::size_t> counts;
  for (const std::string& line : lines) {
    transcript.read(line + "\n");
    counts.push_back(transcript.entries.size());
  }
  return counts;
}

TEST(File, HoldsAnyMixtureOfStylesInAnyPieces) {
  Choices choices(1);
  for (const Shape shape :
       {Shape(2, 2), Shape(2, 4), eight, Shape(5, 2), fifteen, Shape(7, 9), Shape(8, 8)}) {
    Entries written;
    std::string text = "\ufeff# boards\nSome boards\n42\n";
    for (int count = 0; count < 500; ++count) {
      const Board board = choices.board(shape);
      const Style style{choices.of({"0", "x", "X", "__", "*", "None", "00"}),
                        choices.of({" ", ", ", "\t", "\";\"", "\u00a0", " | "}),
                        choices.of({" ", "/", "\n", "\r\n", "\r", ",\n\n", "\n---\n"}), "",
                        choices.of({"\n", "\r\n", " # 1 2 3\n", "#\r", "\nSome boards\n"})};
      text += style.write(board);
      written.push_back(to_string(board));
    }
    EXPECT_EQ(choices.read_in_pieces(text, {shape}), written) << shape;
  }
}

TEST(File, TellsItsShapeByItsRows) {
  Choices choices(2);
  for (int round = 0; round < 1500; ++round) {
    const Shape shape(2 + choices.below(5), 2 + choices.below(5));
    // Near the goal, the first rows are a smaller board.
    Board board =
        round % 2 == 0 ? choices.board(shape) : Board::ordered(shape, choices.below(shape.cells()));
    const Style style{choices.of({"0", "x", std::to_string(shape.cells())}), choices.of({" ", ","}),
                      choices.of({"\n", " / ", "\n\n"}), "", choices.of({"\n", "\n\n"})};
    const Board second = choices.board(shape);
    const std::string text =
        choices.of({"", "Title\n", "2\n"}) + style.write(board) + style.write(second);
    EXPECT_EQ(read(text, {}), (Entries{to_string(board), to_string(second)})) << text;
  }
}

TEST(File, TellsItsShapeWhateverTheSecondBoardIsLike) {
  for (const std::string first : {"123405786\n", "1 2 3 4 0 5 7 8 6\n", "123\n405\n786\n"}) {
    EXPECT_EQ(read(first + "123 405 786", {}), Entries(2, rd));
    EXPECT_EQ(read(first + "1 2 3 4.00E+00 0 5 7 8 6", {}), Entries(2, rd));
    EXPECT_EQ(read(first + "1234o5786", {}).front(), rd);
    EXPECT_EQ(read(first + to_string(Board::ordered({5, 5}, 0)), {}).front(), rd);
  }
}

TEST(File, MayStartWithACountOfAnySize) {
  for (const int count : {1, 10, 100, 102, 120, 345, 1000, 1234}) {
    for (const std::string_view board :
         {"123405786\n", "3 4 5\n6 7 8\n0 1 2\n", "123\n405\n786\n"}) {
      const std::string text = std::to_string(count) + "\n" + repeated(board, count);
      EXPECT_EQ(read(text), Entries(count, parsed(board))) << count << ' ' << board;
    }
  }
  EXPECT_EQ(read("1000000000\n123405786"), Entries{rd});
  EXPECT_EQ(read("100\n" + repeated("123405786\n", 100), {}), Entries(100, rd));
  EXPECT_EQ(read("120\n345\n678"), Entries{"1 2 0 / 3 4 5 / 6 7 8"});
}

TEST(File, NeverSkipsABoardWithASlip) {
  Choices choices(3);
  for (int round = 0; round < 6000; ++round) {
    const Shape shape = std::array{Shape(2, 3), Shape(2, 4), eight, fifteen}[round % 4];
    const std::string gap = shape == fifteen ? " " : choices.of({"", " ", ","});
    const Style style{choices.of({"0", "x"}), gap, choices.of({gap, "\n", "/"}), "", "\n"};
    std::string first = style.write(choices.board(shape));
    const std::size_t at =
        first.find_first_of("0123456789x", choices.below(static_cast<int>(first.size()) - 1));
    first.replace(at, choices.below(2), choices.of({"o", "l", "?", "é", "77"}));
    const std::string text = first + style.write(choices.board(shape));
    EXPECT_TRUE(read(text, {shape}).back().starts_with("line ")) << text;
  }
  expect_refusal("12340578\n123405786", "line 1: found 8 tiles");
  expect_refusal("12340\n123405786", "line 1: 12340 is neither a board nor the number", 1);
  expect_refusal("board,123405786\n123405786", "line 1: character");
  expect_refusal("Level 1\n123405786", "line 1: character");
  expect_refusal("words alone", "line 1: character");
  expect_refusal("123405786\nwords later", "line 2: character", 1);
}

TEST(File, MayBeSeveralJoined) {
  for (const std::string_view file : {"\ufeffBoards\r\n123405786\r\n", "3\n1 2 3\n4 0 5\n7 8 6\n",
                                      "3 3\n123405786\n", "sep=;\nboard;note\n123405786;a\n"}) {
    EXPECT_EQ(read(repeated(file, 3)), Entries(3, rd)) << file;
    EXPECT_EQ(read(repeated(file, 3), {}), Entries(3, rd)) << file;
  }
  expect_refusal("123405786\n2\n123405786", "line 2: found 1 tile", 1);
}

TEST(File, CountsLinesWhateverEndsThem) {
  Transcript transcript({eight});
  transcript.read("123405786\r");
  transcript.read("\n\r\n# comment\r1 2 3\r\n4 0 5\n7 8 6\n\n123\n123405786");
  EXPECT_TRUE(transcript.finish().at(2).starts_with("line 9: "));
}

TEST(File, LimitsALineButLessSoARowOfATable) {
  const std::string padding(BoardReader::longest_line, ' ');
  expect_refusal("123405786\n123405786" + padding, "line 2: the line is longer than 1 MiB", 1);
  EXPECT_EQ(read("board,note\n123405786,a" + padding), Entries{rd});
}

TEST(NumberedLines, GiveIds) {
  for (const std::string_view text :
       {"1  1 2 3 4 0 5 7 8 6\n2  1 2 3 4 5 6 7 0 8", "1,1,2,3,4,,5,7,8,6\n2,1,2,3,4,5,6,7,,8",
        "1. 123405786\n2. 123456708", " 1\t[1,2,3,4,0,5,7,8,6]\n 2\t123456708",
        "1.0,1,2,3,4,0,5,7,8,6\n2.0e+00,1,2,3,4,5,6,7,0,8", "n,board\n1,123405786\n2,123456708"}) {
    EXPECT_EQ(read(text), (Entries{"1: "s + rd, "2: "s + r})) << text;
    EXPECT_EQ(read(text, {}), (Entries{"1: "s + rd, "2: "s + r})) << text;
  }
  EXPECT_EQ(read("0 1 2 3 4 0 5 7 8 6\n1 1 2 3 4 5 6 7 0 8"), (Entries{"0: "s + rd, "1: "s + r}));
}

TEST(NumberedLines, AreNotGuessed) {
  expect_refusal("1 2 3 1 4 0 5 7 8 6", "line 1: found 10 tiles");
  expect_refusal("1 2 3 4 0 5 7 8 6 1\n2 1 3 4 0 5 7 8 6 2",
                 "line 1: found 10 tiles, expected 9; a number is left over at the end");
  expect_refusal("1. 123405786\n3. 123405786", "line 2: the first column counts the lines", 1);
}

TEST(Dialogue, GivesEachBoardAtItsLastLine) {
  using Counts = std::vector<std::size_t>;
  EXPECT_EQ(progress(eight, {"Title", "2", "120", "345", "678", "123405786"}),
            (Counts{0, 0, 0, 0, 1, 2}));
  EXPECT_EQ(progress(eight, {"id,board", "a,123405786", "b,123405786"}), (Counts{0, 1, 2}));
  EXPECT_EQ(progress(eight, {"1. 123405786"}), Counts{1});
  EXPECT_EQ(progress(any_shape, {"1 2 3 4 0 5 7 8 6", "123405786"}), (Counts{1, 2}));
  EXPECT_EQ(progress(any_shape, {"1 2 3 / 4 5 0"}), Counts{1});
  EXPECT_EQ(progress(any_shape, {"2", "1 2", "0 3"}), (Counts{0, 0, 1}));
  EXPECT_EQ(progress(any_shape, {"[[1 2]", " [0 3]]"}), (Counts{0, 1}));
}

TEST(Dialogue, WaitsOnlyWhileTheFirstBoardCouldGoOn) {
  using Counts = std::vector<std::size_t>;
  EXPECT_EQ(progress(any_shape, {"1 2", "0 3", "4 5", "1 2", "3 4", "5 0"}),
            (Counts{0, 0, 0, 1, 1, 2}));
  EXPECT_EQ(progress(any_shape, {"1 2", "0 3", ""}), (Counts{0, 0, 1}));
  EXPECT_EQ(progress(any_shape, {"1 2 3 0", "4 5 6 7", ""}), (Counts{0, 0, 1}));
  EXPECT_EQ(progress(eight, {"0 1 2 3 4 0 5 7 8 6", "1 1 2 3 4 0 5 7 8 6"}), (Counts{0, 2}));
}

TEST(Table, FindsItsBoards) {
  for (const std::string_view text : {
           "start,length\n\"[1, 2, 3, 4, 0, 5, 7, 8, 6]\",2",
           "start,length\n[1, 2, 3, 4, 0, 5, 7, 8, 6],2",
           "name; BOARD ;Question 1\nann;1,2,3,4,0,5,7,8,6;",
           "\"goal\"\t\"board\"\n123456780\t123405786",
           "board,note\n1,2,3,4,0,5,7,8,6,unquoted",
           "board,note\n\"1 2 3\n4 0 5\n7 8 6\",in one cell",
           "| **Board** | Note |\n|---|---|\n| 123405786 | |",
           "Boards,,\n,,\n,board,\n,123405786,\n,,",
           "name,t0,t1,t2,t3,t4,t5,t6,t7,t8,steps\nann,1,2,3,4,0,5,7,8,6,2",
           "a,b,c,d,e,f,g,h,i\n1,2,3,4,,5,7,8,6",
       }) {
    EXPECT_EQ(read(text), Entries{rd}) << text;
    EXPECT_EQ(read(text, {}), Entries{rd}) << text;
  }
  expect_refusal("start,end\n123405786,123456780", "line 2: several cells hold a board");
  expect_refusal("t1,t2,t3,t4,t5,t6,t7,t8,t0\n1,2,3,4,0,5,7,8,6",
                 "line 2: the columns of the tiles");
  EXPECT_EQ(read("id,board\n"), Entries{});
  EXPECT_EQ(read("t0,t1,t2,t3,t4,t5,t6,t7,t8\n"), Entries{});
}

TEST(Table, TakesAPandasIndexAsIds) {
  EXPECT_EQ(read(",0,1,2,3,4,5,6,7,8\n0,1,2,3,4,0,5,7,8,6\n17,1,2,3,4,5,6,7,0,8"),
            (Entries{"0: "s + rd, "17: "s + r}));
  EXPECT_EQ(read(",0\n0,123405786"), Entries{"0: "s + rd});
  EXPECT_EQ(read(",0,1,2,3,4,5,6,7,8,steps\n0,1,2,3,4,0,5,7,8,6,2"), Entries{"0: "s + rd});
  // Beside an empty column, the same line is a board.
  EXPECT_EQ(read(",0,1,2,3,4,5,6,7,8\n,1,2,3,4,0,5,7,8,6"), (Entries{"0 1 2 / 3 4 5 / 6 7 8", rd}));
}

TEST(Table, KeepsIdsAsTheyWere) {
  EXPECT_EQ(read("id,board\n'=1+1,123405786\n'a,123405786\n\"a,\"\"b\"\"\",123405786\n"
                 "#7,123405786\n# 8,123405786\n,123405786"),
            (Entries{"=1+1: "s + rd, "'a: "s + rd, "a,\"b\": "s + rd, "#7: "s + rd, rd}));
}

TEST(Table, KeepsEveryLineOfAQuotedCell) {
  Choices choices(5);
  for (const std::string id :
       {"a\n\n# b\n---\nc", "\n\nb", "board\n#b", "7\n", "a #1", "#7", "# a\nb"}) {
    for (const std::string header : {"id,board\n", "id,start\n", "Title\nid,start\n"}) {
      const std::string text = header + repeated(std::format("\"{}\",123405786\n", id), 2);
      EXPECT_EQ(read(text), Entries(2, id + ": " + rd)) << text;
      EXPECT_EQ(choices.read_in_pieces(text, {}), Entries(2, id + ": " + rd)) << text;
    }
  }
  EXPECT_EQ(read("id;board\n\"\"\"a\"\"\n\nb\";123405786"), Entries{"\"a\"\n\nb: "s + rd});
  EXPECT_EQ(read("start,x,id\n\"1 2 3\n4 0 5\n7 8 6\",,\"\nb\""), Entries{"\nb: "s + rd});
  EXPECT_EQ(read("id,board\n#7,\"1 2 3\n4 0 5\n7 8 6\""), Entries{"#7: "s + rd});
  EXPECT_EQ(read("id,board\n\"# a, b\",\n# 5,\"\nc,123405786"), Entries{"c: "s + rd});
  expect_refusal("id,start\n\"a\n\nb\",123405786\nc,123", "line 5: found 3 tiles", 1);
}

TEST(Table, MayHaveNamesOfSeveralLines) {
  for (const std::string header :
       {"id,\"my\nnote\",board\n", "id,\"time\n\n# (1 s)\",\"board\n\"\n",
        "Boards,,\nid,\"my\nnote\",start\n"}) {
    EXPECT_EQ(read(repeated(header + "a,b,123405786\n", 2)), Entries(2, "a: "s + rd)) << header;
  }
}

TEST(File, LosesNoBoardToAStrayQuoteAboveIt) {
  EXPECT_EQ(progress(eight, {"\"Title", "123405786"}), (std::vector<std::size_t>{0, 1}));
  EXPECT_EQ(read("id,board,\"note\na,123405786,b"), Entries{"a: "s + rd});
  EXPECT_EQ(read("\"Title\nid,board\na,123405786"), Entries{"a: "s + rd});
  EXPECT_EQ(read("\"1 2 3\n4 5 0\"", {}), Entries{"1 2 3 / 4 5 0"});
}

TEST(Table, SkipsNoRowWhereItsBoardsHaveAnotherName) {
  EXPECT_EQ(read("id,start\n#7,123405786\n# 8,123405786\n#9,123405786"),
            (Entries{"#7: "s + rd, "#9: "s + rd}));
  EXPECT_EQ(read("name,start\nann #1,123405786\nbob,123405786"), Entries(2, rd));
  EXPECT_EQ(read("name,start\n#a,123405786\n# b,123405786\n#c,123405786"), Entries(2, rd));
  EXPECT_EQ(read("start,name\n#123405786,a\n123405786,b"), Entries{rd});
  EXPECT_EQ(read("Easy, short\nname,start\nann,123405786"), Entries{rd});
  EXPECT_EQ(read("Levels,\nname,start\nname,start\nann,123405786"), Entries{rd});
  for (const std::string body : {"123405786", "1\n123405786", "Boards\n123405786",
                                 "board,x\n123405786,", "a,b,start\n,,123405786"}) {
    EXPECT_EQ(read("Name,Ann\nClass,Maths\n" + body), Entries{rd}) << body;
  }
  expect_refusal("name,start\n\nann,\nbob,123405786", "line 3: the board is missing");
  for (const std::string header : {"name,start\n", "id,start\n"}) {
    const std::string text = header + "ann,\nbob,absent\ncy,123405786\n";
    const BoardReader::Settings settings{.shape = eight, .keeps_bad_rows = true};
    const Entries entries = read(text, settings);
    ASSERT_EQ(entries.size(), 3U) << header;
    EXPECT_TRUE(entries[0].ends_with("the board is missing") && entries[2].ends_with(rd));
    EXPECT_EQ(Choices(1).read_in_pieces(text, settings), entries);
  }
  EXPECT_EQ(read("id,start\n"), Entries{});
  expect_refusal("name,board\nid,\nbob,123405786", "line 2: the board is missing");
  expect_refusal("id,start\nann,\nbob,123405786", "line 2: the board is missing");
  expect_refusal("name,t0,t1,t2,t3,t4,t5,t6,t7,t8\nann,,,,,,,,,\nbob,1,2,3,4,0,5,7,8,6",
                 "line 2: ");
}

TEST(Table, KeepsABadRowInItsPlace) {
  const std::string_view text = "id,board\na,123\nb\nc,\"123405786\nd,123405786\ne,#REF!\nf,\"1";
  EXPECT_EQ(read(text, {.shape = eight, .keeps_bad_rows = true}),
            (Entries{"a: found 3 tiles, expected 9", "b: the board is missing",
                     "c: a quote is not closed", "d: "s + rd,
                     "e: a cell holds a spreadsheet's error, and not a tile",
                     "f: a quote is not closed"}));
  EXPECT_EQ(read(text), Entries{"line 2: found 3 tiles, expected 9"});
  EXPECT_EQ(read("board\n123405788\n1230\n123405786", {.keeps_bad_rows = true}),
            (Entries{"tile 8 is repeated, and tile 6 is missing", "1 2 / 3 0",
                     "found 9 tiles, expected 4; this is a 3x3 board"}));
}

TEST(Table, MayRepeatTheGoalButNotChangeIt) {
  const std::string_view text = "start,goal\n123405786,123804765\n123405786,snail\n123405786,";
  EXPECT_EQ(read(text, {.goal = "snail"}), Entries(3, rd));
  EXPECT_EQ(read(text, {.goal = "1 2 3 / 8 0 4 / 7 6 5"}), Entries(3, rd));
  expect_refusal(text, "line 2: this board has a goal");
}

TEST(Table, HoldsGames) {
  const BoardReader::Settings games{.shape = eight, .keeps_bad_rows = true, .reads_play = true};
  EXPECT_EQ(read("board,tiles,moves\n123405786,,\"R,D\"\n123405786,5 6,\n123405786\n123405786,,R,D",
                 games),
            (Entries{rd + " moves=R,D"s, rd + " tiles=5 6"s, rd + " moves="s, rd + " moves=R,D"s}));
  EXPECT_TRUE(read("board,moves,note\n123405786,R,D,a", games).at(0).contains("more cells"));
  EXPECT_TRUE(read("123405786,rd", games).at(0).starts_with("line 1: a header must name"));
}

TEST(Table, ComesBackWhateverItsDelimiterAndOrder) {
  Choices choices(4);
  for (int round = 0; round < 300; ++round) {
    const std::string delimiter = choices.of({",", ";", "\t", "|"});
    const int turn = choices.below(4);
    const auto row = [&](std::array<std::string, 4> cells) {
      std::ranges::rotate(cells, cells.begin() + turn);
      std::string line;
      for (const std::string& cell : cells) {
        const bool is_quoted =
            cell.contains(delimiter) || cell.contains('\n') || choices.below(3) == 0;
        line +=
            (is_quoted ? '"' + cell + '"' : cell) + (&cell == &cells.back() ? "\r\n" : delimiter);
      }
      return line;
    };
    std::string text = row({"id", "board", "moves", "note"});
    Entries written;
    for (int count = 0; count < 10; ++count) {
      const Board board = choices.board(fifteen);
      const Style style{"0", choices.of({" ", ",", ";"}), choices.of({" ", "\n", " / "})};
      const std::string id = choices.of({"ann", "a, b; c|d", "12", "é"});
      const std::string moves = choices.of({"", "R,D", "Up; Left"});
      text += row({id, style.write(board), moves, choices.of({"", "1 2", "(so"})});
      written.push_back(std::format("{}: {} moves={}", id, board, moves));
    }
    EXPECT_EQ(choices.read_in_pieces(text, {.reads_play = true}), written) << text;
  }
}

}  // namespace
}  // namespace tilepath::notation_test
