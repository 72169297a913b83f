#include <fmt/format.h>
#include <sqlite3.h>

#include <memory>

#include "base/error.h"
#include "base/text.h"
#include "base/version.h"
#include "drawing/markup.h"
#include "export/loaded_library.h"
#include "export/table/writers.h"
#include "game/names.h"
#include "report/report.h"
#include "system/files.h"

namespace morris {
namespace {

constexpr LoadedLibrary sqlite = {
    .file = MORRIS_SQLITE_LIBRARY,
    .message = "writing SQLite needs " MORRIS_SQLITE_LIBRARY "; install that, or write CSV"};

#define SQLITE(function) MORRIS_LOADED(sqlite, function)

// user_version is the version of this schema. There is no journal, because a file that fails is
// thrown away.
constexpr const char* schema = R"(
PRAGMA journal_mode = OFF;
PRAGMA user_version = 1;
BEGIN;
CREATE TABLE game (
  title TEXT NOT NULL,
  rules TEXT NOT NULL,
  fingerprint TEXT NOT NULL,
  version TEXT NOT NULL,
  covers TEXT NOT NULL,
  folded INTEGER NOT NULL
);
CREATE TABLE positions (
  id INTEGER PRIMARY KEY,
  white TEXT NOT NULL,
  black TEXT NOT NULL,
  white_in_hand INTEGER NOT NULL,
  black_in_hand INTEGER NOT NULL,
  to_move TEXT NOT NULL,
  value TEXT NOT NULL,
  plies INTEGER,
  best TEXT NOT NULL
);
CREATE TABLE moves (
  position_id INTEGER NOT NULL REFERENCES positions,
  move TEXT NOT NULL,
  next_id INTEGER,
  value TEXT NOT NULL,
  plies INTEGER,
  is_best INTEGER NOT NULL,
  PRIMARY KEY (position_id, move)
) WITHOUT ROWID;
)";

// Only for a game that has them. A position with no ban has no row here.
constexpr const char* bansSchema = R"(
CREATE TABLE bans (
  position_id INTEGER NOT NULL REFERENCES positions,
  side TEXT NOT NULL,
  step TEXT NOT NULL,
  PRIMARY KEY (position_id, side)
) WITHOUT ROWID;
)";

// Building an index at the end is far quicker than keeping it up.
constexpr const char* indexes = R"(
CREATE INDEX positions_by_men ON positions (white, black);
CREATE INDEX positions_by_value ON positions (value, plies);
CREATE INDEX moves_by_next ON moves (next_id);
COMMIT;
)";

class Connection {
 public:
  explicit Connection(const std::filesystem::path& file) : file_(file) {
    sqlite3* opened = nullptr;
    // SQLite would read a relative name that starts with "file:" as a URI. It takes no locks, which
    // on some file systems would clash with the one on an unfinished file.
    const int status =
        SQLITE(sqlite3_open_v2)(std::filesystem::absolute(file).c_str(), &opened,
                                SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, "unix-none");
    handle_.reset(opened);
    check(status);
    run(schema);
  }

  sqlite3* handle() const { return handle_.get(); }
  void run(const char* sql) const {
    check(SQLITE(sqlite3_exec)(handle(), sql, nullptr, nullptr, nullptr));
  }

  void check(int status) const {
    if (status == SQLITE_OK || status == SQLITE_DONE) return;
    throw MachineError(fmt::format("cannot write {}: {}", printable(file_.string()),
                                   SQLITE(sqlite3_errmsg)(handle())));
  }

 private:
  std::filesystem::path file_;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> handle_{nullptr, SQLITE(sqlite3_close)};
};

class Insertion {
 public:
  Insertion(const Connection& connection, const char* sql) : connection_(connection) {
    sqlite3_stmt* prepared = nullptr;
    connection.check(SQLITE(sqlite3_prepare_v2)(connection.handle(), sql, -1, &prepared, nullptr));
    statement_.reset(prepared);
  }

  template <class... Cells>
  void add(const Cells&... cells) {
    int column = 0;
    (connection_.check(bind(++column, cells)), ...);
    connection_.check(SQLITE(sqlite3_step)(statement_.get()));
    SQLITE(sqlite3_reset)(statement_.get());
  }

 private:
  int bind(int column, std::string_view text) {
    return SQLITE(sqlite3_bind_text)(statement_.get(), column, text.data(),
                                     static_cast<int>(text.size()), SQLITE_STATIC);
  }
  int bind(int column, std::optional<std::uint64_t> number) {
    return number ? SQLITE(sqlite3_bind_int64)(statement_.get(), column, *number)
                  : SQLITE(sqlite3_bind_null)(statement_.get(), column);
  }

  const Connection& connection_;
  std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement_{nullptr,
                                                                   SQLITE(sqlite3_finalize)};
};

void requireNoJournal(const std::filesystem::path& file) {
  for (const char* ending : {"-wal", "-journal"}) {
    const std::string journal = followLinks(file).string() + ending;
    if (!std::filesystem::exists(journal)) continue;
    throw InputError(fmt::format(
        "{} is left as it is, since {} would corrupt a new database of that name; close the "
        "program that has it open, or choose another name",
        printable(file.string()), printable(journal)));
  }
}

class GameTables {
 public:
  GameTables(const SqliteFiles& files, const Rules& rules, Coverage coverage, bool isFolded)
      : files_(files), board_(rules.board) {
    requireNoJournal(files.target);
    Insertion(connection_, "INSERT INTO game VALUES (?, ?, ?, ?, ?, ?)")
        .add(plainText(rules.title), plainText(rules.label()), fingerprint(rules), programVersion(),
             coverageName(coverage), isFolded);
    if (!rules.hasBans()) return;
    connection_.run(bansSchema);
    bans_.emplace(connection_, "INSERT INTO bans VALUES (?, ?, ?)");
  }

  void addPosition(std::optional<std::uint64_t> id, const Position& position,
                   const BestMoves& best) {
    positions_.add(id, pointNames(board_, position.men(Colour::white)),
                   pointNames(board_, position.men(Colour::black)), position.hand(Colour::white),
                   position.hand(Colour::black), colourName(position.toMove),
                   outcomeCell(best.value), best.value.plies(), moveNames(board_, best.moves));
    for (const Colour side : bothColours) {
      if (const Ban ban = position.ban(side); ban && bans_)
        bans_->add(id, colourName(side), banName(board_, ban));
    }
  }

  void addMove(std::optional<std::uint64_t> from, std::optional<std::uint64_t> to, Move move,
               Worth value, bool isBest) {
    moves_.add(from, moveName(board_, move), to, outcomeCell(value), value.plies(), isBest);
  }

  void finish() const {
    connection_.run(indexes);
    requireNoJournal(files_.target);  // a long export leaves time to open the old file
  }

 private:
  const SqliteFiles& files_;
  const Board& board_;
  const Connection connection_{files_.pending};
  Insertion positions_{connection_, "INSERT INTO positions VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)"};
  Insertion moves_{connection_, "INSERT INTO moves VALUES (?, ?, ?, ?, ?, ?)"};
  std::optional<Insertion> bans_;
};

}  // namespace

std::uint64_t writeSqlite(const SqliteFiles& files, const PositionTable& table) {
  GameTables tables(files, table.rules(), table.coverage(), table.filter().fold);
  const std::uint64_t rows = table.forEachRow([&](const TableRow& row) {
    const std::vector<ValuedMove> all = table.movesOf(row);
    const BestMoves best = all.empty() ? row.best : bestOf(all);
    const auto id = table.idOf(row.position);
    tables.addPosition(id, row.position, best);
    for (const ValuedMove& valued : all) {
      tables.addMove(id, table.idOf(play(table.rules(), row.position, valued.move)), valued.move,
                     valued.value, std::ranges::count(best.moves, valued.move) > 0);
    }
  });
  tables.finish();
  return rows;
}

std::uint64_t writeSqlite(const SqliteFiles& files, const Oracle& oracle, GraphParts& graph) {
  GameTables tables(files, oracle.rules(), Coverage::reachable, graph.head.request.fold);
  graph.forEach(true, [&](const Subgraph& part) {
    auto best = mapped(
        part.nodes, [&](const Subgraph::Node& node) { return oracle.ask(node.position).best(); });
    return [&tables, &part, best = std::move(best)] {
      for (std::size_t at = 0; at < best.size(); ++at)
        tables.addPosition(part.firstNode + at, part.nodes[at].position, best[at]);
      for (const Subgraph::Edge& edge : part.edges)
        tables.addMove(edge.source, edge.target, edge.move, edge.value, part.isBest(edge));
    };
  });
  tables.finish();
  return graph.size.nodes;
}

}  // namespace morris
