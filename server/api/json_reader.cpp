#include "api/json_reader.hpp"

#include <cmath>
#include <format>
#include <nlohmann/json.hpp>

#include "api/json_input.hpp"

namespace tilepath::api {
namespace {

using http::Error;
using http::Problem;
using Json = nlohmann::json;

constexpr int deepest = 8;

/// One step through a JSON text.
struct Event {
  enum class Type : std::uint8_t { null, whole_number, string, other_scalar, array, object, end };

  Type type;
  std::uint32_t number = 0;
  std::string_view text;

  bool opens() const { return type == Type::array || type == Type::object; }

  std::optional<std::uint32_t> tile() const {
    if (type == Type::whole_number) return number;
    if (type == Type::null || (type == Type::string && text.empty())) return 0;
    return type == Type::string ? parse_tile(text) : std::nullopt;
  }
};
using enum Event::Type;

/// Makes a board of one value: a string, a flat array, or an array of rows.
class BoardValue {
 public:
  explicit BoardValue(Shape shape) : shape_(shape), tiles_(shape) {}

  /// `level` counts the brackets of this value around the event. Its last event calls `finish`.
  template <typename Finish>
  void take(const Event& event, int level, Finish finish) {
    if (level > 0) {
      if (!fault_) take_element(event, level);
    } else if (event.type == string) {
      finish(parse_board(shape_, event.text));
    } else if (event.type == end) {
      finish(fault_ ? std::unexpected(*fault_) : tiles_.finish());
    } else if (event.opens()) {
      *this = BoardValue(shape_);
      if (event.type == object) fault_ = Fault{Fault::Kind::not_a_board};
    } else {
      finish(std::unexpected(Fault{Fault::Kind::not_a_board}));
    }
  }

 private:
  void take_element(const Event& event, int level) {
    if (level == 1 && event.type == array && tiles_.count() == 0) has_rows_ = true;
    if (has_rows_ && level == 1 && (event.type == array || event.type == end)) {
      tiles_.end_row();
    } else if (const auto tile = event.tile(); tile && level == (has_rows_ ? 2 : 1)) {
      tiles_.add(*tile);
    } else {
      fault_ = Fault{Fault::Kind::not_a_tile, static_cast<std::uint32_t>(tiles_.count())};
    }
  }

  Shape shape_;
  BoardBuilder tiles_;
  bool has_rows_ = false;
  std::optional<Fault> fault_;
};

/// nlohmann_json's SAX interface.
class Reader {
 public:
  Reader(std::string_view body, Arguments& arguments)
      : input_(body), arguments_(arguments), board_(arguments.shape()) {}

  void read() { Json::sax_parse(JsonInput::Iterator{&input_}, {&input_}, this); }

  bool null() { return take({Event::Type::null}); }
  bool boolean(bool /*value*/) { return take({other_scalar}); }
  bool binary(const Json::binary_t& /*value*/) { return take({other_scalar}); }
  bool number_integer(std::int64_t /*negative*/) { return number(false, 0); }
  bool number_unsigned(std::uint64_t value) { return number(true, value); }
  bool number_float(double value, const std::string& /*text*/) {
    const bool is_whole = value >= 0 && value == std::floor(value);
    return number(is_whole, static_cast<std::uint64_t>(std::clamp(value, 0.0, 1e18)));
  }
  bool string(const std::string& text) {
    input_.note_value();
    return take({.type = Event::Type::string, .text = text});
  }
  bool key(const std::string& name) {
    input_.note_value();
    if (depth_ == 1) field_ = arguments_.claim(name);
    return true;
  }
  bool start_object(std::size_t /*size*/) { return take({object}); }
  bool start_array(std::size_t /*size*/) { return take({array}); }
  bool end_object() { return take({end}); }
  bool end_array() { return take({end}); }

  bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                   const Json::exception& /*error*/) const {
    throw Problem(Error::invalid_request,
                  std::format("the body is not valid JSON, near byte {}", input_.position()));
  }

 private:
  bool number(bool is_whole, std::uint64_t value) {
    input_.note_value();
    return take({is_whole ? whole_number : other_scalar,
                 static_cast<std::uint32_t>(std::min<std::uint64_t>(value, Fault::largest_value))});
  }

  bool take(const Event& event) {
    if (event.type == end) --depth_;
    if (depth_ == 0 && event.type != end) {
      field_depth_ = event.type == object ? 1 : 0;
      if (event.type != object) field_ = arguments_.claim_bare_body();
    }
    if (depth_ >= field_depth_) take_for_field(event, depth_ - field_depth_);
    if (event.opens() && ++depth_ > deepest) {
      throw Problem(Error::invalid_request, std::format("JSON may be nested {} deep", deepest));
    }
    return true;
  }

  void take_for_field(const Event& event, int level) {
    const bool is_optional = field_ != Field::board && field_ != Field::boards;
    if (is_optional && level == 0 && event.type == Event::Type::null) {
      arguments_.withdraw(field_);
    } else if (field_ == Field::moves) {
      if (event.type != Event::Type::string) {
        throw Problem(Error::invalid_moves, R"("moves" must be a string of d, l, r and u)");
      }
      arguments_.set_text(field_, event.text);
    } else if (field_ == Field::board || field_ == Field::goal) {
      board_.take(event, level, [this](const auto& board) { arguments_.set_board(field_, board); });
    } else if (level == 0) {
      if (event.type != end) start_list(event);
    } else if (field_ == Field::tiles) {
      arguments_.add_tile(event.tile());
    } else {
      board_.take(event, level - 1, [this](const auto& board) { arguments_.add_board(board); });
    }
  }

  void start_list(const Event& event) {
    if (event.type == array) {
      arguments_.boards.is_json = true;
    } else if (field_ == Field::tiles) {
      throw Problem(Error::invalid_moves, R"("tiles" must be an array of tiles)");
    } else {
      throw Problem(Error::invalid_request, R"("boards" must be an array of boards)");
    }
  }

  JsonInput input_;
  Arguments& arguments_;
  BoardValue board_;
  Field field_ = Field::board;
  int depth_ = 0;
  int field_depth_ = 0;  // Of a field's value: 1 in an object, and 0 if the body is bare.
};

}  // namespace

void read_json(std::string_view body, Arguments& arguments) {
  if (body.contains('\0')) {  // nlohmann_json would take it for the end.
    throw Problem(Error::invalid_request, describe({Fault::Kind::utf16}, arguments.shape()));
  }
  Reader(body, arguments).read();
}

}  // namespace tilepath::api
