#include "report/style.h"

#include <fmt/format.h>

#include "base/shell.h"
#include "base/text.h"
#include "game/names.h"

namespace morris {

std::string Style::command(const std::string& name, const std::vector<std::string>& arguments,
                           const std::vector<std::string>& more) const {
  std::vector<std::string> words = splitWords(name);
  words.insert(words.begin(), program);
  for (const auto& part : {arguments, more, sharedOptions})
    words.insert(words.end(), part.begin(), part.end());
  return shellLine(words);
}

std::string solveCommand(const Rules& rules, const Style& style) {
  const bool needsFolder = !style.folder.empty() && !rules.files.empty();
  return (needsFolder ? shellLine({"cd", style.folder}) + " && " : "") +
         style.command("solve", rules.arguments());
}

std::string reachCommand(const Rules& rules, const Style& style) {
  return style.command("stats", rules.arguments(), {"--reachable"});
}

std::string doubtAdvice(Doubt doubt, const Rules& rules, const Style& style) {
  if (doubt == Doubt::limitTables)
    return fmt::format("{}; `{}` builds them", doubtText(doubt), solveCommand(rules, style));
  return fmt::format("{}; {}", doubtText(doubt),
                     doubt == Doubt::noLengths ? "it takes the full database to tell"
                                               : "a higher --search-limit looks further");
}

}  // namespace morris
