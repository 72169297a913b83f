#pragma once

#include <array>
#include <deque>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "game/setup.h"
#include "game/situation.h"
#include "notation/csv_reader.h"

namespace morris {

struct BatchRow {
  std::size_t line = 0;
  /// White, black, the two hands, the side to move and in a game with bans those, as they were
  /// given.
  std::vector<std::string> cells;
  /// The cells under BatchReader::otherColumns().
  std::vector<std::string> others;
  /// False if the row holds text that is in neither of those.
  bool isWhole = true;

  std::optional<Situation> situation;
  std::string problem;  ///< with its place, if there is no situation
  std::vector<std::string> remarks;
};

/// Reads positions from a table, one row at a time. The header may stand under a title, and decides
/// the separator and the order of the columns. Empty rows are passed over. A list with a FEN on
/// each line needs no header, and may have `#` comments.
class BatchReader {
 public:
  /// Reads up to the header. Throws InputError if there is none, or if it is ambiguous.
  BatchReader(const Rules& rules, LineReader& lines);

  /// The rows above the header that hold any text.
  const std::vector<CsvRow>& title() const { return title_; }
  /// The names of all the columns but those of a position. Some may be empty.
  std::vector<std::string> otherColumns() const;

  bool isFenList() const { return header_.isFenList(); }

  std::optional<BatchRow> next();

 private:
  /// The columns of BatchRow::cells come first.
  enum Column : std::uint8_t {
    white,
    black,
    whiteHand,
    blackHand,
    toMove,
    whiteBarred,
    blackBarred,
    fen,
    moves,
    clock
  };

  struct Header {
    std::vector<std::string> cells;
    char separator = ',';
    std::array<std::optional<std::size_t>, 10> columns;
    bool isGiven = true;  ///< false where the first row stands in for it

    bool namesMen() const { return columns[white] && columns[black]; }
    bool isFenList() const { return !isGiven && !namesMen(); }
    bool isComment(const CsvRow& row) const { return isFenList() && row.cell(0).starts_with('#'); }
  };

  std::optional<Header> headerIn(const TextLine& line, char separator) const;
  std::optional<Header> headerIn(const TextLine& line) const;
  bool isHeaderAhead();
  Header readHeader();
  CsvReader rowReader() const;
  void chooseOtherColumns();
  std::string_view cell(const CsvRow& source, Column column) const {
    return source.cell(header_.columns.at(column));
  }
  /// Those of BatchRow::cells.
  std::span<const std::optional<std::size_t>> positionColumns() const {
    return std::span(header_.columns).first(rules_.hasBans() ? fen : whiteBarred);
  }
  Setup setupIn(const CsvRow& source) const;
  Situation situationIn(const CsvRow& source, std::vector<std::string>& remarks);
  Situation positionIn(const CsvRow& source, std::vector<std::string>& remarks);
  Situation playedIn(const CsvRow& source) const;

  const Rules& rules_;
  Setups setups_;
  LineReader& lines_;
  std::vector<CsvRow> title_;
  Header header_;
  CsvReader rows_;
  std::deque<CsvRow> ahead_;
  std::vector<std::size_t> others_;
  std::set<Column> remarkedOn_;
  bool hasToldNumbering_ = false;
};

}  // namespace morris
