// libFuzzer targets for the readers. MORRIS_FUZZ_TARGET names the one to run; .ci/fuzz runs them
// all. Bad input may only throw the errors that a reader documents, and what is read must be sound.

#include <cstdlib>
#include <cstring>
#include <functional>
#include <map>
#include <sstream>

#include "base/error.h"
#include "claims/claim_file.h"
#include "claims/proof.h"
#include "notation/batch.h"
#include "notation/fen.h"
#include "notation/playing.h"
#include "notation/record_reader.h"
#include "notation/rule_file.h"
#include "notation/saved_game.h"
#include "notation/stated_rules.h"
#include "outcomes/picker.h"
#include "report/board_text.h"
#include "store/record_file.h"
#include "store/table_folder.h"
#include "support/outcome_bytes.h"
#include "system/files.h"
#include "tables/table_file.h"
#include "web/routes/pasted.h"

namespace morris {
namespace {

const Rules& shipped(const std::string& name) {
  static std::map<std::string, Rules> loaded;
  if (!loaded.contains(name)) loaded[name] = loadRules(name);
  return loaded[name];
}

void require(bool condition) {
  if (!condition) std::abort();
}

/// So that a file's references lead to nothing but the shipped games.
bool namesPath(const std::string& text) { return text.find_first_of("/\\") != std::string::npos; }

/// A good text with a few of the fuzzer's bytes in it, for formats that it would seldom hit upon.
std::string spliced(std::string good, const std::string& text) {
  const std::size_t at = std::hash<std::string>()(text) % good.size();
  return good.replace(at, text.size() % 3, text.substr(text.size() / 2, text.size() % 4));
}

void fuzzRules(const std::string& text) {
  if (namesPath(text)) return;
  const Rules rules = parseRules(text, "fuzz");
  require(!drawBoard(rules.board, Position::start(rules)).empty());
  const auto ending = endingOf(rules, Position::start(rules));
  require(ending ? finalValue(rules, *ending).isDraw()
                 : !legalMoves(rules, Position::start(rules)).empty());
}

void fuzzClaims(const std::string& text) {
  if (!namesPath(text)) parseClaims(text, "fuzz");
}

void fuzzMoves(const std::string& text) {
  Game game(shipped("nine"));
  const std::string body = SavedGame::parse(text).body;
  playMoves(game, body);
  // Saved over itself, a game keeps its moves.
  Game again(game.rules());
  playMoves(again, SavedGame::parse(savedGameText("morris play nine", {.game = game}, body)).body);
  require(again.moves() == game.moves());
  require(parsePoints(game.rules().board, text) <= game.rules().board.points());
}

void readFen(const std::string& text) {
  static const Rules wider = loadRules("lasker", {"double_mill=takes_two", "blocked=passes"});
  const Rules& rules = text.size() % 2 == 0 ? shipped("nine") : wider;
  const Situation read = parseFen(rules, text);
  try {
    const Situation again = parseFen(rules, fenOf(read));
    require(again.shown() == read.shown() && again.owesCapture() == read.owesCapture());
  } catch (const InputError&) {
    std::abort();
  }
}

void fuzzFen(const std::string& text) {
  const std::string mfen =
      "MFEN/1.0 mill24-state-v1 ....WWW./.B.B..../........ w p r 6,7 w:mill:b:b:1:000a00:b 0 5 -";
  readFen(text.size() % 5 == 0 ? spliced(mfen, text) : text);
}

void fuzzBatch(const std::string& text) {
  std::istringstream stream(text);
  LineReader lines(stream, "fuzz");
  BatchReader reader(shipped("three"), lines);
  while (const auto row = reader.next())
    require(row->situation.has_value() == row->problem.empty());
}

void fuzzGames(std::string text) {
  const std::string report =
      "PiecesCount = 9\nsetoption name NMoveRule value 50\nStalemateAction = 1\nMayFly = false\n"
      "position startpos moves a1 b2\n1. a1 b2 2. c3\n";
  if (text.size() % 5 == 0) text = spliced(report, text);
  std::istringstream stream(text);
  LineReader lines(stream, "fuzz");
  RecordReader reader(lines);
  std::vector<GameRecord> records;
  while (const auto record = reader.next()) records.push_back(*record);
  require(records.size() <= text.size());
  for (const GameRecord& record : records) {
    RulesCheck(shipped("nine"), {}).otherRulesIn(record);
    replay(shipped("nine"), record, lines);
  }
}

/// What the server's /api/read does with its body.
void fuzzPasted(const std::string& text) {
  const Json games = pastedJson(text, shipped("nine"), {&shipped("nine"), &shipped("three")});
  require(!games.empty() && Json::accept(jsonText(games)));
}

void fuzzProof(const std::string& text) { checkProof(shipped("three-no-ban"), text); }

/// Mends the checksums where it can, so that the fuzzer gets past them to the decoder.
void mendChecksums(std::string& bytes, const TableId& id) {
  TableHeader header;
  if (bytes.size() < sizeof header) return;
  std::memcpy(&header, bytes.data(), sizeof header);
  const std::uint64_t index = sizeof header + std::uint64_t{header.numberings} * sizeof(Numbering);
  std::uint64_t start = index + std::uint64_t{header.blocks} * sizeof(BlockEntry);
  if (start > bytes.size()) return;
  header.fileSize = bytes.size();
  header.checksum = headerChecksum(
      header,
      {reinterpret_cast<const Numbering*>(bytes.data() + sizeof header), header.numberings});
  std::memcpy(bytes.data(), &header, sizeof header);
  for (std::uint32_t row = 0; row < header.blocks; ++row) {
    char* place = &bytes[index + row * sizeof(BlockEntry)];
    BlockEntry entry;
    std::memcpy(&entry, place, sizeof entry);
    if (entry.end < start || entry.end > bytes.size()) return;
    entry.checksum = id.frameChecksum(
        entry.mover, std::as_bytes(std::span(bytes)).subspan(start, entry.end - start));
    std::memcpy(place, &entry, sizeof entry);
    start = entry.end;
  }
}

/// Writes into the working folder.
void fuzzTable(std::string bytes) {
  const Rules& rules = shipped("three");
  const TableId id(rules, {.mover = 3, .waiting = 3});
  mendChecksums(bytes, id);
  writeWholeFile(id.fileName(), bytes);
  const TableFile file(filesOf("."), id);
  std::vector<Score> scores(id.blockLength());
  if (!file.hasValues()) return;
  forEachSubset(rules.board.points(), id.sector.mover, [&](PointSet mover) {
    const PointSet stored = file.numberingFor(mover).ofSet(mover);
    file.readBlock(stored, scores);
    require(containsAll(rules.board.points(), stored));
  });
  file.verify();
}

void fuzzRecords(std::string bytes) {
  constexpr std::size_t placeOfId = 16;
  writeWholeFile("records.tried", bytes);
  std::uint64_t id = 0;
  bytes.resize(placeOfId + sizeof id);
  std::memcpy(&id, &bytes[placeOfId], sizeof id);
  RecordFile("records.tried", id).verify({});
}

void fuzzOutcomes(std::string bytes) {
  test::mendOutcomeChecksums(bytes);
  const OutcomeFile file(test::sourceIn(bytes), "fuzz");
  // Sound rules may still make a game in which one search takes minutes.
  if (file.rules().board.size() > 16 || file.rules().mostMen() > 4) return;
  RatingSearch search(file);
  Picker picker(search);
  for (Game game(file.rules()); !game.ending() && game.moves().size() < 12;) {
    forecastOf(search, game);
    const Move move = picker.pick(game, 100).move;
    require(legalMoves(file.rules(), game.position()).contains(move));
    game.play(move);
  }
}

}  // namespace
}  // namespace morris

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace morris;
  static const std::map<std::string, std::function<void(const std::string&)>> targets = {
      {"rules", fuzzRules},     {"claims", fuzzClaims},    {"moves", fuzzMoves},
      {"fen", fuzzFen},         {"batch", fuzzBatch},      {"games", fuzzGames},
      {"proof", fuzzProof},     {"table", fuzzTable},      {"pasted", fuzzPasted},
      {"records", fuzzRecords}, {"outcomes", fuzzOutcomes}};
  const char* name = std::getenv("MORRIS_FUZZ_TARGET");
  try {
    targets.at(name == nullptr ? "" : name)(std::string(data, size));
  } catch (const InputError&) {
    return 0;
  } catch (const TableError&) {
    return 0;
  } catch (const DamagedOutcomes&) {
    return 0;
  } catch (const NewerFormat&) {
    return 0;
  } catch (const CheckFailure&) {
    return 0;
  }
  return 0;
}
