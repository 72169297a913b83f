#include <fmt/format.h>

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "commands/commands.h"
#include "report/report.h"

namespace morris::cli {
namespace {

int list(Context& context) {
  const std::vector<StoredDatabase> databases = context.home().list();
  for (const StoredDatabase& stored : databases) {
    if (!stored.problem.empty()) context.note(stored.problem);
  }
  return context.print(context.home(), databases);
}

/// The databases that `name` may mean: by their id, by the name in the list, or as rules. The first
/// two work after a rule file is gone.
std::vector<StoredDatabase> databasesCalled(const std::string& name, const Context& context) {
  std::vector<StoredDatabase> found = context.home().list();
  const std::string label = Rules{.name = name, .changes = context.options().changes}.label();
  const auto isListedSo = [&](const StoredDatabase& stored) {
    return stored.name == label || stored.fingerprint == lowercase(label);
  };
  std::string id;
  try {
    id = tableFingerprint(context.rules(name));
  } catch (const InputError&) {
    if (std::ranges::none_of(found, isListedSo)) throw;
  }
  const bool hasRules = std::ranges::count(found, id, &StoredDatabase::fingerprint) > 0;
  std::erase_if(found, [&](const StoredDatabase& stored) {
    return hasRules ? stored.fingerprint != id : !isListedSo(stored);
  });
  if (!found.empty()) return found;
  throw MissingDatabase(
      fmt::format("there is no database of {} in {}", label, context.home().path().string()));
}

int remove(Context& context) {
  const std::vector<StoredDatabase> found = databasesCalled(context.options().game, context);
  const StoredDatabase& first = found.front();
  if (first.fingerprint != found.back().fingerprint) {
    const auto ids = mapped(found, &StoredDatabase::fingerprint);
    throw InputError(fmt::format("{} databases are called {}; name one by its id: {}", found.size(),
                                 quote(first.name), listed(ids, "or")));
  }
  removeDatabase(first.folder);
  context.out() << fmt::format("Removed {} ({}).\n", printable(first.name), byteSize(first.bytes));
  return exitDone;
}

}  // namespace

void addDbCommand(const Command& parent) {
  const Command command = parent.add("db", "List the stored databases, or remove one",
                                     {"morris db", "morris db --format json"});
  command.onRun(list);
  command.formats({Format::text, Format::json});

  const Command removal =
      command.add("remove", "Delete a game's database",
                  {"morris solve three --set men=4", "morris db remove three --set men=4"});
  removal.onRun(remove);
  removal.game("A shipped game, a rule file, or a name or id from `morris db`");
}

}  // namespace morris::cli
