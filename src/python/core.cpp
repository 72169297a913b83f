// The public library as plain data, for the package `morris` to build on; morris/_core.pyi has the
// types. Whatever may take long runs without the interpreter's lock.

#include <morris/morris.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <chrono>
#include <future>
#include <variant>

namespace py = pybind11;
using namespace morris::api;

namespace {

/// White's men, Black's, their hands, and whether Black is to move.
using PlainKey = std::tuple<std::uint32_t, std::uint32_t, int, int, bool>;
/// The same, and then the two points of White's barred step and of Black's, or -1.
using BarredKey = std::tuple<std::uint32_t, std::uint32_t, int, int, bool, int, int, int, int>;
using Key = std::variant<PlainKey, BarredKey>;
/// 1, 0 or -1 for a win, a draw or a loss, the plies, and whether it may take more.
using Score = std::tuple<int, int, bool>;
using Unlocked = py::call_guard<py::gil_scoped_release>;

Position positionOf(const Key& key) {
  const auto withNoBan = [](const PlainKey& plain) {
    return std::tuple_cat(plain, std::tuple(-1, -1, -1, -1));
  };
  const auto [white, black, whiteInHand, blackInHand, isBlacks, whiteFrom, whiteTo, blackFrom,
              blackTo] =
      key.index() == 0 ? withNoBan(std::get<PlainKey>(key)) : std::get<BarredKey>(key);
  return {white,
          black,
          whiteInHand,
          blackInHand,
          isBlacks ? Colour::black : Colour::white,
          {whiteFrom, whiteTo},
          {blackFrom, blackTo}};
}

Key keyOf(const Position& position) {
  const PlainKey plain = {position.white, position.black, position.whiteInHand,
                          position.blackInHand, position.toMove == Colour::black};
  const Move white = position.whiteBarred;
  const Move black = position.blackBarred;
  if (white.from < 0 && black.from < 0) return plain;
  return std::tuple_cat(plain, std::tuple(white.from, white.to, black.from, black.to));
}

Score scoreOf(Value value) {
  return {static_cast<int>(value.outcome) - 1, value.plies, value.mayTakeLonger};
}

std::vector<std::string> namesOf(const Rules& rules, const std::vector<Move>& moves) {
  std::vector<std::string> names;
  names.reserve(moves.size());
  for (const Move& move : moves) names.push_back(rules.name(move));
  return names;
}

/// Runs `work` on another thread, while this one reports progress and watches for Ctrl-C.
template <class Work>
auto awaited(const py::object& progress, Work work) {
  std::atomic<bool> stop = false;
  std::atomic<double> done = 0;
  Database::Control control = {.stop = &stop};
  if (!progress.is_none()) control.onProgress = [&](double part) { done = part; };
  auto result = std::async(std::launch::async, work, control);
  const auto endsSoon = [&] {
    const py::gil_scoped_release unlocked;
    return result.wait_for(std::chrono::milliseconds(100)) == std::future_status::ready;
  };
  try {
    while (!endsSoon()) {
      if (PyErr_CheckSignals() != 0) throw py::error_already_set();
      if (!progress.is_none()) progress(done.load());
    }
  } catch (...) {
    stop = true;
    while (!endsSoon()) {
    }
    throw;
  }
  return result.get();
}

/// Rows of a cell for each point, the two hands and the side to move; White is 1, and Black -1.
/// In a game with bans, the end of a BarredKey follows.
std::vector<Position> positionsIn(std::string_view cells, const Rules& rules) {
  const std::size_t points = rules.points().size();
  const std::size_t width = points + (rules.hasBans() ? 7 : 3);
  std::vector<Position> positions;
  positions.reserve(cells.size() / width);
  for (; cells.size() >= width; cells.remove_prefix(width)) {
    const auto cell = [&](std::size_t index) -> int {
      return static_cast<std::int8_t>(cells[index]);
    };
    Position position = {0, 0, cell(points), cell(points + 1),
                         cell(points + 2) < 0 ? Colour::black : Colour::white};
    for (std::size_t point = 0; point < points; ++point) {
      position.white |= static_cast<std::uint32_t>(cell(point) > 0) << point;
      position.black |= static_cast<std::uint32_t>(cell(point) < 0) << point;
    }
    if (width > points + 3) {
      position.whiteBarred = {cell(points + 3), cell(points + 4)};
      position.blackBarred = {cell(points + 5), cell(points + 6)};
    }
    positions.push_back(position);
  }
  return positions;
}

/// Two 16-bit numbers for each row of `cells`: the first two of a Score.
py::bytearray scoresOf(const Database& database, const py::bytes& cells, const Rules& rules) {
  const auto work = [&, rows = std::string_view(cells)](const Database::Control& control) {
    std::vector<std::int16_t> numbers;
    for (const Value value : database.probeAll(positionsIn(rows, rules), control)) {
      const auto [outcome, plies, mayTakeLonger] = scoreOf(value);
      numbers.insert(numbers.end(),
                     {static_cast<std::int16_t>(outcome), static_cast<std::int16_t>(plies)});
    }
    return numbers;
  };
  const std::vector<std::int16_t> numbers = awaited(py::none(), work);
  return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(std::int16_t)};
}

void addErrors() {
  py::register_exception_translator([](std::exception_ptr thrown) {
    try {
      std::rethrow_exception(std::move(thrown));
    } catch (const Error& error) {
      const char* name = error.kind() == Error::Kind::input ? "InputError" : "DatabaseError";
      // A message may quote a file that is not UTF-8.
      const auto message = py::bytes(error.what()).attr("decode")("utf-8", "replace");
      PyErr_SetObject(py::module_::import("morris._errors").attr(name).ptr(), message.ptr());
    }
  });
}

void addRules(py::module_& module) {
  py::class_<Rules>(module, "Rules")
      .def(py::init<const std::string&, const std::vector<std::string>&>(), Unlocked())
      .def("label", [](const Rules& rules) { return py::bytes(rules.label()); })
      .def("title", &Rules::title)
      .def("fingerprint", &Rules::fingerprint)
      .def("has_bans", &Rules::hasBans)
      .def("points", &Rules::points)
      .def("start", [](const Rules& rules) { return keyOf(rules.start()); })
      .def("set_up",
           [](const Rules& rules, std::string white, std::string black,
              std::optional<int> whiteInHand, std::optional<int> blackInHand,
              std::optional<bool> isBlacks, std::string whiteBarred, std::string blackBarred) {
             Rules::Setup setup = {std::move(white),      std::move(black), whiteInHand,
                                   blackInHand,           std::nullopt,     std::move(whiteBarred),
                                   std::move(blackBarred)};
             if (isBlacks) setup.toMove = *isBlacks ? Colour::black : Colour::white;
             return keyOf(rules.setUp(setup));
           })
      .def("describe",
           [](const Rules& rules, const Key& key) { return rules.describe(positionOf(key)); })
      .def("moves", [](const Rules& rules,
                       const Key& key) { return namesOf(rules, rules.moves(positionOf(key))); })
      .def("play", [](const Rules& rules, const Key& key, const std::string& move) {
        return keyOf(rules.play(positionOf(key), rules.parse(move)));
      });

  using Game = Rules::Game;
  py::class_<Game>(module, "Game")
      .def(py::init([](const Rules& rules, const Key& key, int clock) {
        return Game(rules, positionOf(key), clock);
      }))
      .def(py::init<const Rules&, const std::string&>())
      .def("after", &Game::after)
      .def("before", &Game::before)
      .def("owes_capture", &Game::owesCapture)
      .def("position", [](const Game& game) { return keyOf(game.position()); })
      .def("clock", &Game::clock)
      .def("history", &Game::history)
      .def("moves", &Game::moves)
      .def("ending", &Game::ending)
      .def("remarks", &Game::remarks)
      .def("fen", &Game::fen)
      .def("svg", &Game::svg);
}

Score valueOf(const Database& database, const Rules& rules, const Key& key,
              const std::optional<std::string>& move, int clock) {
  const Position position = positionOf(key);
  return scoreOf(move ? database.probeAtClock(position, clock, rules.parse(*move))
                      : database.probeAtClock(position, clock));
}

std::vector<std::string> bestIn(const Database& database, const Rules& rules, const Key& key,
                                int clock) {
  return namesOf(rules, database.bestMovesAtClock(positionOf(key), clock));
}

auto rankingOf(const Database& database, const Rules::Game& game) {
  std::vector<std::tuple<std::string, Score, Score, bool, int, int, std::optional<double>>> moves;
  for (const Database::RankedMove& move : database.rank(game)) {
    moves.emplace_back(move.name, scoreOf(move.value), scoreOf(move.withoutHistory), move.isExact,
                       move.replies, move.losingReplies, move.risk);
  }
  return moves;
}

py::list sampleOf(const Database& database, const Rules& rules, const py::dict& options,
                  const py::object& progress) {
  const auto outcome = options["outcome"].cast<std::optional<int>>();
  const Database::Query query = {
      .count = options["count"].cast<std::uint64_t>(),
      .order = static_cast<Database::Query::Order>(options["order"].cast<int>()),
      .seed = options["seed"].cast<std::uint32_t>(),
      .sectors = options["sectors"].cast<std::vector<std::string>>(),
      .outcome = outcome ? std::optional(static_cast<Outcome>(*outcome + 1)) : std::nullopt,
      .leastPlies = options["min_plies"].cast<std::optional<int>>(),
      .mostPlies = options["max_plies"].cast<std::optional<int>>(),
      .onlyMove = options["only_move"].cast<bool>(),
      .zugzwang = options["zugzwang"].cast<bool>(),
      .fold = options["fold"].cast<bool>(),
      .withBest = options["with_best"].cast<bool>()};
  py::list rows;
  for (const Database::Row& row : awaited(progress, [&](const Database::Control& control) {
         return database.sample(query, control);
       })) {
    rows.append(py::make_tuple(keyOf(row.position), scoreOf(row.value), namesOf(rules, row.best)));
  }
  return rows;
}

Database solved(const Rules& rules, std::string folder, std::optional<std::uint64_t> memory,
                bool withLimit, const py::object& progress) {
  const Database::SolveOptions options = {std::move(folder), memory, withLimit};
  return awaited(progress, [&](const Database::Control& control) {
    return Database::solve(rules, options, control);
  });
}

}  // namespace

// NOLINTNEXTLINE(misc-use-anonymous-namespace): the macro is pybind11's
PYBIND11_MODULE(_core, module) {
  addErrors();
  addRules(module);
  py::class_<Database>(module, "Database")
      .def(py::init<const Rules&, const std::string&>(), Unlocked())
      .def("value", valueOf, Unlocked())
      .def("best_moves", bestIn, Unlocked())
      .def("rank", rankingOf, Unlocked())
      .def("scores", scoresOf)
      .def("sample", sampleOf);
  module.def("solve", solved).def("games", Rules::shipped).def("version", libraryVersion);
}
