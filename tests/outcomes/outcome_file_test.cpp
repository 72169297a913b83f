#include <random>

#include "packing/outcome_check.h"
#include "support/packed.h"

namespace morris::test {
namespace {

TEST(BitCoder, GivesBackAnyBitsAtAnyChances) {
  std::mt19937 random(1283);  // NOLINT(bugprone-random-generator-seed)
  for (int round = 0; round < 300; ++round) {
    std::vector<std::pair<bool, Chance>> bits(random() % 200);
    BitEncoder encoder;
    for (auto& [bit, chance] : bits) {
      chance = std::array<Chance, 3>{
          1, certain - 1, 1 + static_cast<Chance>(random() % (certain - 1))}[random() % 3];
      bit = round % 2 == 0 ? random() % certain < chance : random() % 2 == 0;
      encoder.code(bit, chance);
    }
    const std::vector<std::byte> bytes = std::move(encoder).finish();
    BitDecoder decoder(bytes);
    for (const auto& [bit, chance] : bits) ASSERT_EQ(decoder.code(false, chance), bit);
  }
}

TEST(Recent, KeepsWhatIsUsedAndDropsTheRest) {
  struct Thing {
    static std::size_t bytes() { return 10'000; }
  };
  Recent<Thing> recent(100'000);
  std::map<int, int> made;
  const auto use = [&](int key) { recent.find(key, [&] { return ++made[key], Thing(); }); };
  for (int key = 1; key < 30; ++key) {
    use(0);
    use(key);
  }
  use(1);
  EXPECT_EQ(made[0], 1);
  EXPECT_EQ(made[1], 2);
}

std::string checked(const std::string& bytes, const Oracle& oracle) {
  try {
    checkOutcomes({sourceIn(bytes), "file"}, TableRatings(oracle));
  } catch (const Fault&) {
    return "refused";
  } catch (const CheckFailure& failure) {
    return failure.what();
  }
  return "sound";
}

TEST(OutcomeFile, RefusesAChangeToAnyByteAndAnyOtherLength) {
  const Packed packed(loadRules("three"));
  ASSERT_EQ(checked(packed.bytes, packed.oracle), "sound");
  for (std::size_t place = 0; place < packed.bytes.size(); ++place) {
    std::string bytes = packed.bytes;
    bytes[place] ^= 1 << place % 8;
    EXPECT_EQ(checked(bytes, packed.oracle), "refused") << place;
    EXPECT_EQ(checked(packed.bytes.substr(0, place), packed.oracle), "refused") << place;
  }
  EXPECT_EQ(checked(packed.bytes + '\n', packed.oracle), "refused");
}

TEST(OutcomeFile, ACheckFindsAWrongEntryOrLookupUnderSoundChecksums) {
  const Packed packed(loadRules("three"));
  const OutcomeTable& table = packed.file.tables().front();
  const auto checkedWith = [&](std::size_t place, char change) {
    std::string bytes = packed.bytes;
    bytes[place] ^= change;
    mendOutcomeChecksums(bytes);
    return checked(bytes, packed.oracle);
  };
  EXPECT_EQ(checkedWith(0, 0), "sound");
  EXPECT_THAT(checkedWith(table.pages.start - 1, -128),
              HasSubstr("file differs from the database at White"));
  const std::size_t lanes =
      packed.bytes.find(std::string("\3\3\0\0\0\0\0\0", 8), table.movers.start) + 8;
  EXPECT_EQ(checkedWith(lanes, 1), "file does not cover all of sector 3,3,0,0");
}

TEST(OutcomeFile, ALaterFormatOrRuleIsNotTakenForDamage) {
  const std::string sound = outcomesOf(oracleOf(loadRules("three")));
  const auto errorWith = [&](std::size_t place, char byte) {
    std::string bytes = sound;
    bytes[place] = byte;
    mendOutcomeChecksums(bytes);
    return errorOf<NewerFormat>([&] { const OutcomeFile file(sourceIn(bytes), "file"); });
  };
  EXPECT_EQ(errorWith(8, 2), "file is in format 2, newer than this program's 1");
  EXPECT_THAT(errorWith(sound.find("flying="), 'd'), HasSubstr("unknown key 'dlying'"));
}

TEST(OutcomeWriter, GoesOnAfterEachStopToTheSameBytes) {
  const Oracle oracle = oracleOf(loadRules("five", {"men=4", "move_limit=12"}));
  const TempFolder folder;
  // Work for other rules must not be taken up.
  OutcomeWriter(TableRatings(oracleOf(loadRules("five", {"men=4", "move_limit=11"}))),
                folder / "work")
      .pack({}, {});
  const auto written = [&] {
    std::ostringstream out;
    OutcomeWriter(TableRatings(oracle), folder / "work").write(out);
    return out.str();
  };
  for (const double until : {0.9, 0.9}) {
    std::atomic<bool> stop = false;
    OutcomeWriter writer(TableRatings(oracle), folder / "work");
    EXPECT_THROW(writer.pack({&stop},
                             [&](double done) {
                               if (done > until) stop = true;
                             }),
                 Interrupted);
  }
  // As a kill in the middle of a write would leave it.
  std::filesystem::resize_file(folder / "work", std::filesystem::file_size(folder / "work") - 3);
  const auto stepsLeft = [&](const std::string& work) {
    std::atomic<int> steps = 0;
    OutcomeWriter(TableRatings(oracle), folder / work).pack({}, [&](double /*done*/) { ++steps; });
    return steps.load();
  };
  EXPECT_LT(stepsLeft("work"), stepsLeft("other"));
  EXPECT_EQ(written(), outcomesOf(oracle));
}

}  // namespace
}  // namespace morris::test
