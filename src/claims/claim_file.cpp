#include "claims/claim_file.h"

#include <fmt/format.h>

#include "base/embedded.h"
#include "base/error.h"
#include "base/text.h"
#include "base/toml.h"
#include "claims/evidence.h"
#include "claims/kinds.h"
#include "notation/rule_file.h"
#include "system/files.h"

namespace morris {
namespace {

namespace fs = std::filesystem;

constexpr int formatVersion = 1;
constexpr std::size_t maxIdLength = 80;

/// The text of an optional key, with the line breaks of a long TOML string as spaces.
std::string proseIn(const Field& table, std::string_view key) {
  const Field* field = table.find(key);
  if (field == nullptr) return "";
  std::string text;
  for (const char letter : field->text()) {
    const bool isSpace = std::string_view(" \t\r\n").find(letter) != std::string_view::npos;
    if (!isSpace || !text.ends_with(' ')) text += isSpace ? ' ' : letter;
  }
  return text;
}

// An id becomes part of a proof's file name.
std::string readId(const Field& field) {
  const std::string id = lowercase(field.text());
  if (id.empty() || id.size() > maxIdLength || id.front() == '-' ||
      id.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_") != std::string::npos) {
    field.fail(fmt::format(
        "an id has up to {} letters, digits, - and _, and does not start with -; {} will not do",
        maxIdLength, quote(id)));
  }
  return id;
}

Reading readReading(const Field& table, const fs::path& folder) {
  Reading reading{.rules = rulesIn(table.require("rules"), table.find("set"), folder)};
  if (const Field* expect = table.find("expect")) {
    reading.expected =
        static_cast<Verdict>(expect->choice({"holds", "fails", "figure", "vacuous"}));
  }
  return reading;
}

std::vector<Reading> readReadings(const Field& table, const fs::path& folder) {
  const Field* list = table.find("readings");
  if (list == nullptr) return {readReading(table, folder)};
  const std::vector<std::string> keys = {"rules", "set", "expect"};
  for (const std::string& key : keys) {
    if (const Field* stray = table.find(key)) {
      stray->fail(fmt::format("a claim with readings has {} in each of them", quote(key)));
    }
  }
  std::vector<Reading> readings;
  for (const Field& item : list->items()) {
    item.allowOnly(keys);
    readings.push_back(readReading(item, folder));
  }
  if (readings.empty()) list->fail("readings is empty");
  return readings;
}

/// A board's file is looked for beside the claims, like any other rule file.
std::string besideClaims(const std::string& key, const std::string& value, const fs::path& folder) {
  return key == "board" && fs::path(value).has_extension() ? (folder / value).string() : value;
}

std::vector<Field> readVaried(const Field* table, const fs::path& folder) {
  if (table == nullptr) return {};
  if (table->kind != Field::Kind::table)
    table->fail(R"(write vary as a table, such as { men = [3, 4] })");
  return mapped(table->children, [&](const Field& rule) {
    const auto values = mapped(rule.items(), [&](const Field& item) {
      return besideClaims(rule.key, item.text(), folder);
    });
    return Field{.key = rule.key, .place = rule.place, .scalar = joined(values, ",")};
  });
}

Claim readClaim(const Field& table, const Field& file, const fs::path& folder) {
  std::vector<std::string> keys = {"id",    "kind", "text",   "source",   "caveat", "ours",
                                   "rules", "set",  "expect", "readings", "vary"};
  if (table.kind != Field::Kind::table) table.fail("start each claim with [[claim]]");
  const ClaimKind& kind = kindIn(table.require("kind"));
  keys.insert(keys.end(), kind.keys.begin(), kind.keys.end());
  table.allowOnly(keys);
  if (table.require("text").isBlank()) table.require("text").fail("the claim's text is empty");
  const Field* drawRules = table.find("draw_rules");
  const Statement statement = {
      .id = readId(table.require("id")),
      .kind = kind.name,
      .text = proseIn(table, "text"),
      .source = proseIn(table.find("source") != nullptr ? table : file, "source"),
      .caveat = proseIn(table, "caveat"),
      .isOurs = flagIn(table, "ours"),
      .appliesDrawRules = drawRules == nullptr || drawRules->boolean()};
  return {statement, readReadings(table, folder), readVaried(table.find("vary"), folder), table,
          folder};
}

}  // namespace

Rules rulesIn(const Field& name, const Field* changes, const fs::path& folder) {
  const std::string& nameOrPath = name.text();
  Rules rules;
  try {
    rules = loadRules(nameOrPath, {}, folder);
  } catch (const InputError& error) {
    name.fail(error.what());
  }
  if (changes == nullptr) return rules;
  if (changes->kind != Field::Kind::table) {
    changes->fail(
        fmt::format("write {} as a table, such as {{ moving = \"jump\" }}", changes->key));
  }
  std::vector<Field> fields = changes->children;
  for (Field& field : fields) field.scalar = besideClaims(field.key, field.scalar, folder);
  return changeRules(rules, fields);
}

ClaimFile parseClaims(std::string_view text, const std::string& name, const fs::path& folder) {
  const Field file = parseToml(text, name);
  if (const Field* format = file.find("format");
      format != nullptr && format->integer(1, 1'000'000) > formatVersion) {
    format->fail(fmt::format("this program reads claims of format {} only", formatVersion));
  }
  file.allowOnly({"format", "title", "introduction", "source", "claim"});
  ClaimFile result{.title = proseIn(file, "title"), .introduction = proseIn(file, "introduction")};
  if (result.title.empty()) result.title = name;
  if (const Field* claims = file.find("claim")) {
    for (const Field& table : claims->items()) {
      result.claims.push_back(readClaim(table, file, folder));
    }
  }
  if (result.claims.empty()) file.fail("the file has no claim; start each with [[claim]]");
  return result;
}

ClaimFile readClaimFile(const fs::path& path) {
  return parseClaims(readUserFile(path, maxTomlBytes), path.string(), path.parent_path());
}

std::vector<ClaimFile> shippedClaims() {
  return mapped(claimFiles(),
                [](auto file) { return parseClaims(file.text, std::string(file.path)); });
}

}  // namespace morris
