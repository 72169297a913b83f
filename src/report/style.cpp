#include "report/style.h"

#include <fmt/format.h>

#include "base/shell.h"
#include "base/text.h"
#include "game/names.h"

namespace morris {

std::string Style::command(const std::string& name, const std::string& arguments) const {
  std::vector<std::string> parts = {"morris", name, arguments, shellLine(sharedOptions)};
  std::erase(parts, "");
  return joined(parts);
}

std::string solveCommand(const Rules& rules, const Style& style,
                         const std::vector<std::string>& more) {
  std::vector<std::string> words = rules.arguments();
  words.insert(words.end(), more.begin(), more.end());
  return style.command("solve", shellLine(words));
}

std::string doubtAdvice(Doubt doubt, const Rules& rules, const Style& style) {
  return fmt::format("{}; {}", doubtText(doubt),
                     doubt == Doubt::limitTables
                         ? fmt::format("`{}` builds them", solveCommand(rules, style))
                         : "a higher --search-limit looks further");
}

}  // namespace morris
