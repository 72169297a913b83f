#include <fmt/format.h>

#include <algorithm>
#include <sstream>
#include <unordered_map>

#include "base/error.h"
#include "base/text.h"
#include "claims/proof.h"
#include "game/names.h"
#include "game/setup.h"
#include "notation/csv_reader.h"
#include "notation/move_text.h"

namespace morris {
namespace {

/// Reads a proof line by line, and checks each value as soon as its strategies are read.
class ProofReader {
 public:
  ProofReader(const Rules& rules, LineReader& lines) : rules_(&rules), lines_(lines) {}

  std::size_t lineNumber() const { return lineNumber_; }
  /// The line that a CheckFailure is about.
  std::size_t blamedLine() const { return blamedLine_.value_or(lineNumber_); }

  std::vector<ProvenValue> read() {
    advance();
    readHeading();
    std::vector<ProvenValue> values;
    do {
      values.push_back(readValue());
    } while (key_ == "after");
    expect("end");
    if (!argument_.empty()) throw InputError("the proof goes on after 'end'");
    advance();
    if (!line_.empty()) throw InputError("the proof goes on after 'end'");
    return values;
  }

 private:
  using Rows = std::unordered_map<Position, Move, PositionHash>;

  /// To the next line that is neither blank nor a comment. At the end, the line is empty.
  void advance() {
    line_.clear();
    for (std::optional<TextLine> next; line_.empty() && (next = lines_.next());) {
      if (!trim(next->text).starts_with('#')) line_ = lowercase(trim(next->text));
      if (!line_.empty() || next->isCut) lineNumber_ = next->number;
      if (next->isCut) throw InputError(cutLineProblem());
    }
    key_ = line_.substr(0, line_.find_first_of(" \t"));
    argument_ = trim(std::string_view(line_).substr(key_.size()));
  }

  void expect(std::string_view key) const {
    if (key_ == key) return;
    throw InputError(fmt::format("expected a line that starts with {}, but found {}", quote(key),
                                 line_.empty() ? "the end of the file" : quote(line_)));
  }

  std::string take(std::string_view key) {
    expect(key);
    std::string argument = argument_;
    advance();
    return argument;
  }

  std::size_t choose(std::string_view key, const std::vector<std::string>& choices) {
    expect(key);
    const std::size_t index = oneOf(key, joined(splitWords(argument_)), choices);
    advance();
    return index;
  }

  void readHeading() {
    expect("morris-proof");
    if (parseInteger(argument_) != proofFormat) {
      throw InputError(fmt::format("this program reads proofs of format {}, not {}", proofFormat,
                                   quote(argument_)));
    }
    advance();
    take("claim");
    take("version");
    const std::string label = take("rules");
    expect("fingerprint");
    if (argument_ != fingerprint(*rules_)) {
      throw CheckFailure(fmt::format(
          "the proof is for other rules: {} with the fingerprint {}, not {} with '{}'",
          quote(label), quote(argument_), printable(rules_->label()), fingerprint(*rules_)));
    }
    if (rules_->captures()) throw InputError("proofs cover only games in which a line wins");
    advance();
    appliesDrawRules_ = choose("draw-rules", {"ignored", "applied"}) == 1;
  }

  Move legalMove(std::span<const Move> legal, std::string_view name) const {
    const Move move = parseMove(rules_->board, name);
    if (std::ranges::count(legal, move) == 0)
      throw CheckFailure(fmt::format("the move {} is illegal", quote(name)));
    return move;
  }

  ProvenValue readValue() {
    expect("after");
    Game game(*rules_);
    for (const std::string& word : splitWords(argument_)) {
      game.play(
          legalMove(appliesDrawRules_ ? game.legalMoves() : game.turn().moves(*rules_), word));
    }
    advance();
    ProvenValue value{.after = game.moves(), .appliesDrawRules = appliesDrawRules_};
    value.forWhite = static_cast<Outcome>(choose("value", resultNames()));
    for (const Goal goal : goalsFor(value.forWhite, appliesDrawRules_)) {
      const std::size_t firstLine = lineNumber_;
      choose("strategy", {std::string(colourName(goal.side))});
      const Rows rows = readRows(goal.side);
      blamedLine_ = firstLine;
      const Replay replay = replayStrategy(game, goal, [&](const Position& position) {
        const auto row = rows.find(position);
        return row == rows.end() ? std::nullopt : std::optional(row->second);
      });
      blamedLine_.reset();
      value.replay.positions += replay.positions;
      value.replay.longestWin = replay.longestWin;
    }
    return value;
  }

  Rows readRows(Colour side) {
    Rows rows;
    for (; key_ != "strategy" && key_ != "after" && key_ != "end"; advance()) {
      if (line_.empty()) expect("end");
      const auto [position, move] = readRow();
      if (position.toMove != side) {
        throw InputError(fmt::format("in a strategy for {0}, {0} is to move", playerName(side)));
      }
      if (!rows.emplace(position, move).second) throw InputError("the position has a row already");
    }
    return rows;
  }

  std::pair<Position, Move> readRow() const {
    const std::vector<std::string> cells = CsvRow::of(line_, ',').cells;
    if (cells.size() != 6) {
      throw InputError("a row is white,black,white_in_hand,black_in_hand,to_move,move, not " +
                       quote(line_));
    }
    const auto handIn = [&](std::string_view cell, PointSet men, Colour colour) {
      const auto hand = parseInteger(cell);
      if (!hand || *hand < 0 || *hand != rules_->menOf(colour) - sizeOf(men)) {
        throw InputError(fmt::format("{} on the board and {} in hand do not make {} men",
                                     sizeOf(men), quote(cell), rules_->menOf(colour)));
      }
      return static_cast<int>(*hand);
    };
    const PointSet white = parsePoints(rules_->board, cells[0]);
    const PointSet black = parsePoints(rules_->board, cells[1]);
    if ((white & black) != 0) {
      throw InputError("two men stand on " + rules_->board.name(lowestOf(white & black)));
    }
    const Position position =
        Position::of(white, black, handIn(cells[2], white, Colour::white),
                     handIn(cells[3], black, Colour::black), parseColour(cells[4]));
    return {position, legalMove(legalMoves(*rules_, position), cells[5])};
  }

  const Rules* rules_;
  LineReader& lines_;
  std::size_t lineNumber_ = 0;
  std::optional<std::size_t> blamedLine_;
  std::string line_;
  std::string key_;
  std::string argument_;
  bool appliesDrawRules_ = false;
};

}  // namespace

std::vector<ProvenValue> checkProof(const Rules& rules, std::string_view text,
                                    const std::string& name) {
  if (text.size() > maxProofBytes) {
    throw InputError(fmt::format("{}: the proof is larger than the limit of {}", printable(name),
                                 byteSize(maxProofBytes)));
  }
  std::istringstream stream{std::string(text)};
  LineReader lines(stream, name);
  ProofReader reader(rules, lines);
  const auto placed = [&](std::size_t line, const std::exception& error) {
    std::string message = error.what();
    if (message.starts_with(printable(name) + ":")) return message;  // the line reader's own
    return lines.place(std::max<std::size_t>(line, 1)) + ": " + message;
  };
  try {
    return reader.read();
  } catch (const InputError& error) {
    throw InputError(placed(reader.lineNumber(), error));
  } catch (const CheckFailure& error) {
    throw CheckFailure(placed(reader.blamedLine(), error));
  }
}

}  // namespace morris
