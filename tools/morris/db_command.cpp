#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "commands.h"
#include "notation/json_text.h"
#include "notation/text_table.h"
#include "store/manifest.h"

namespace morris::cli {
namespace {

struct RemoveArguments {
  std::string rules;
};

/// "ready", or why it is not.
std::string stateOf(const StoredDatabase& stored) {
  if (!isFinished(stored.folder)) return "unfinished";
  try {
    readManifest(stored.folder);
    return "ready";
  } catch (const TableError&) {
    return "unreadable";
  }
}

int list(Context& context) {
  const DatabaseHome home = context.home();
  TextRows rows = {{"rules", "size", "state", "id"}};
  Json databases = Json::array();
  for (const StoredDatabase& stored : home.list()) {
    const std::string state = stateOf(stored);
    rows.push_back({printable(stored.name), byteSize(stored.bytes), state, stored.fingerprint});
    databases.push_back({{"rules", stored.name},
                         {"id", stored.fingerprint},
                         {"bytes", stored.bytes},
                         {"state", state},
                         {"folder", stored.folder.string()}});
  }
  const std::string folder = printable(home.path().string());
  if (context.format() == "json") {
    context.out() << jsonText({{"folder", home.path().string()}, {"databases", databases}}) << '\n';
  } else if (databases.empty()) {
    context.out() << fmt::format("There is no database in {}; `morris solve` makes some.\n",
                                 folder);
  } else {
    context.out() << fmt::format("Databases in {}:\n\n{}", folder, alignColumns(rows, "lrl"));
  }
  return exitDone;
}

int remove(const RemoveArguments& arguments, Context& context) {
  const DatabaseHome home = context.home();
  const std::vector<StoredDatabase> all = home.list();
  // By its id, a database can be removed after its rule file is gone.
  auto found = std::ranges::find(all, lowercase(arguments.rules), &StoredDatabase::fingerprint);
  if (found == all.end() || !context.options().changes.empty()) {
    const Rules rules = context.rules(arguments.rules);
    found = std::ranges::find(all, tableFingerprint(rules), &StoredDatabase::fingerprint);
    if (found == all.end()) {
      throw MissingDatabase(fmt::format("there is no database of {} in {}",
                                        printable(rules.label()), printable(home.path().string())));
    }
  }
  removeDatabase(found->folder);
  context.out() << fmt::format("Removed {} ({}).\n", printable(found->name),
                               byteSize(found->bytes));
  return exitDone;
}

}  // namespace

void addDbCommand(const Command& parent) {
  const Command command = parent.add("db", "List the stored databases, or remove one",
                                     {"morris db", "morris db --format json"});
  command.onRun(list);
  command.formats({"text", "json"});

  const Command removal =
      command.add("remove", "Delete a game's database",
                  {"morris solve three --set men=4", "morris db remove three --set men=4"});
  auto& arguments = removal.onRun(remove);
  removal.argument("RULES", arguments.rules,
                   "A shipped game, a rule file, or an id from `morris db`");
  removal.allowChanges();
}

}  // namespace morris::cli
