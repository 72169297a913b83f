#include "web/page_data.h"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "base/embedded.h"
#include "base/error.h"
#include "base/text.h"
#include "claims/verify.h"
#include "game/names.h"
#include "players/levels.h"

namespace morris {
namespace {

/// Each imports only from those before it, and the last starts the page.
constexpr std::string_view scripts =
    "values dom lines record pgn_reader pgn_writer file_values file_game file_setup file_reading "
    "file_source route_source server_source piece_store download engine_worker site_source storage "
    "shelf attempt session playing practice link opening old_studies actions board_picture board "
    "report move_lists annotations games_list review claims setup transfer settings site_panel "
    "address keys main";

/// How the verdict is headed: by what sets this reading of the claim apart, or else by the game.
std::string readingText(const Finding& finding, const std::vector<ClaimFile>& files) {
  constexpr std::array ways = {"If men slide", "If men jump", "If men stay", "If men hop"};
  const auto movesOtherwise = [&](const Reading& reading) {
    return reading.rules.moving != finding.rules.moving;
  };
  for (const ClaimFile& file : files) {
    const auto claim = std::ranges::find(file.claims, finding.id, &Claim::id);
    if (claim != file.claims.end() && std::ranges::any_of(claim->readings, movesOtherwise)) {
      return ways.at(static_cast<std::size_t>(finding.rules.moving));
    }
  }
  return "In " + finding.rules.title;
}

Json findingJson(const Finding& finding, const std::vector<ClaimFile>& files) {
  Json lines = Json::array();
  for (const EvidenceLine& line : finding.lines) {
    lines.push_back({{"title", line.title},
                     {"moves", namesOf(finding.rules.board, line.moves)},
                     {"notes", line.notes},
                     {"focus", line.focus},
                     {"remark", line.remark}});
  }
  return {{"id", finding.id},
          {"text", finding.text},
          {"source", finding.source},
          {"reading", readingText(finding, files)},
          {"is_ours", finding.isOurs},
          {"caveat", finding.caveat},
          {"verdict", verdictName(finding.verdict)},
          {"summary", finding.summary},
          {"details", finding.details},
          {"lines", lines}};
}

std::string asset(std::string_view name) {
  const std::string path = fmt::format("src/web/page/{}", name);
  return std::string(std::ranges::find(pageFiles(), path, &EmbeddedFile::path)->text);
}

/// The modules as one. They share a scope there, so their imports, one line each, are left out.
std::string joinedScripts() {
  std::string whole;
  for (const std::string& name : splitWords(scripts)) {
    std::istringstream lines(asset(name + ".js"));
    for (std::string line; std::getline(lines, line);) {
      if (!line.starts_with("import ")) whole += line + '\n';
    }
  }
  return whole;
}

void fillMark(std::string& text, std::string_view mark, std::string_view filling) {
  text.replace(text.find(mark), mark.size(), filling);
}

}  // namespace

Json findingsJson(const Rules& rules, Oracles& oracles) {
  if (rules.captures() || !isListable(rules)) return Json::array();
  const std::vector<ClaimFile> files = shippedClaims();
  return mapped(shippedFindings(rules, oracles),
                [&](const Finding& finding) { return findingJson(finding, files); });
}

void requireOwnNames(const std::vector<Rules>& games) {
  for (const Rules& rules : games) {
    if (std::ranges::count(games, rules.name, &Rules::name) > 1)
      throw InputError(quote(rules.name) + " is named twice");
  }
}

std::string pageWith(Json data, PageSource source) {
  constexpr std::array names = {"file", "server", "site"};
  constexpr std::array connections = {"'none'", "'self'", "'self'; worker-src 'self'"};
  data["levels"] = mapped(allLevels, levelName);
  data["source"] = names.at(static_cast<std::size_t>(source));
  std::string html = asset("page.html");
  fillMark(html, "<!-- generator -->", pageMark);
  fillMark(html, "/* connections */", connections.at(static_cast<std::size_t>(source)));
  fillMark(html, "/* style */", asset("page.css"));
  fillMark(html, "/* script */", joinedScripts());
  // Last, so that a mark in a user's title stays text. With no `<`, nothing that a user wrote can
  // end the script element or open a comment in it.
  fillMark(html, "/* data */", respelled(jsonText(data, -1), {{'<', "\\u003c"}}));
  return html;
}

std::string offlineScript(const std::string& version, const std::vector<std::string>& files) {
  std::string script = asset("offline.js");
  fillMark(script, "/* site */", jsonText({{"version", version}, {"files", files}}, -1));
  return script;
}

}  // namespace morris
