#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "base/shell.h"
#include "base/text.h"
#include "base/text_table.h"
#include "base/version.h"
#include "claims/evidence.h"
#include "game/names.h"
#include "report/board_text.h"
#include "report/json.h"
#include "report/report.h"
#include "report/table.h"
#include "report/variants.h"

namespace morris {
namespace {

constexpr std::size_t pageWidth = 100;
constexpr std::string_view oursText = "our own sharpening, not the source's wording";

std::string verdictText(const Finding& finding) {
  std::string text(verdictName(finding.verdict));
  if (finding.expected && finding.isUnexpected()) {
    text += fmt::format(" (expected: {})", verdictName(*finding.expected));
  }
  return text;
}

/// The version, and the fingerprint of each set of rules.
std::string citation(std::span<const Chapter> chapters) {
  std::vector<std::string> cited;
  for (const Chapter& chapter : chapters) {
    for (const Finding& finding : chapter.findings) {
      if (!finding.settings.empty()) continue;
      const std::string entry = finding.rules.label() + " (" + fingerprint(finding.rules) + ")";
      if (std::ranges::count(cited, entry) == 0) cited.push_back(entry);
    }
  }
  if (cited.empty()) return fmt::format("Judged by morris {}.", programVersion());
  return fmt::format("Judged by morris {} under {}.", programVersion(), listed(cited, "and"));
}

/// A paragraph for a terminal.
std::string wrapped(const std::string& prose) {
  std::string text = printable(prose);
  std::size_t lineStart = 0;
  while (text.size() - lineStart > pageWidth) {
    std::size_t space = text.rfind(' ', lineStart + pageWidth);
    if (space == std::string::npos || space < lineStart) space = text.find(' ', lineStart);
    if (space == std::string::npos) break;
    text[space] = '\n';
    lineStart = space + 1;
  }
  return text + "\n";
}

std::string boardAtFocus(const Rules& rules, const EvidenceLine& line, bool colour) {
  const auto moves = std::span(line.moves).first(line.focus);
  return drawBoard(rules.board, positionAfter(rules, moves),
                   moves.empty() ? std::nullopt : std::optional(moves.back()), colour);
}

/// A row for each move with a note, or for a run of moves that starts or ends with one.
TextRows moveRows(const Board& board, const EvidenceLine& line) {
  constexpr std::size_t longestRun = 8;
  TextRows rows = {{"ply", "moves", "note"}};
  for (std::size_t first = line.notes.empty() || !line.notes[0].empty() ? 0 : line.focus;
       first < line.moves.size();) {
    std::size_t end = first + 1;
    while (end < line.moves.size() && line.notes[end].empty() && end - first < longestRun) ++end;
    rows.push_back({end == first + 1 ? std::to_string(end) : fmt::format("{}-{}", first + 1, end),
                    moveNames(board, std::span(line.moves).subspan(first, end - first)),
                    line.notes[first]});
    first = end;
  }
  return rows;
}

std::string bestCommand(const Rules& rules, const EvidenceLine& line, const Style& style = {}) {
  const std::string moves = moveNames(rules.board, std::span(line.moves).first(line.focus));
  return style.command(
      "best", shellLine(rules.arguments()) + (moves.empty() ? "" : " --moves \"" + moves + '"'));
}

std::vector<std::string> creditsOf(const Finding& finding) {
  std::vector<std::string> paragraphs;
  if (finding.isOurs) paragraphs.push_back(fmt::format("This is {}.", oursText));
  if (!finding.source.empty()) paragraphs.push_back("Source: " + finding.source);
  if (!finding.caveat.empty()) paragraphs.push_back("Caveat: " + finding.caveat);
  return paragraphs;
}

bool startsClaim(const Chapter& chapter, const Finding& finding) {
  return &finding == chapter.findings.data() || (&finding - 1)->id != finding.id;
}

/// A page is read on other machines, so it names no folder and no time of this one.
std::string lastingSummary(const Finding& finding) {
  return finding.lacksDatabase ? "the game had not been solved" : finding.summary;
}

/// If this is the last row of its claim's table of variants, the table; else nothing.
TextRows tableEndingWith(const Chapter& chapter, const Finding& last, bool isForPage) {
  TextRows rows;
  if (&last != &chapter.findings.back() && (&last + 1)->id == last.id) return rows;
  for (const Finding& finding : chapter.findings) {
    if (finding.id != last.id || finding.settings.empty()) continue;
    addVariantRow(rows, finding.settings,
                  {{"verdict", verdictText(finding)},
                   {"evidence", isForPage ? lastingSummary(finding) : finding.summary}});
  }
  return rows;
}

std::string variantsTitle(const Finding& finding) {
  return fmt::format("Under {}, with other rules", finding.variedGame);
}

std::string readingText(const Finding& finding, const Style& style) {
  std::string text = "\n" + wrapped(fmt::format("Under {}: {}; {}", finding.rules.label(),
                                                verdictText(finding), finding.summary));
  if (!finding.warning.empty()) text += wrapped("Warning: " + finding.warning + ".");
  for (const std::string& detail : finding.details) text += wrapped(detail);
  for (const EvidenceLine& line : finding.lines) {
    text += "\n" + wrapped(line.title) + "$ " + bestCommand(finding.rules, line, style) + "\n\n" +
            boardAtFocus(finding.rules, line, style.colour);
    if (!line.remark.empty()) text += "\n" + wrapped(line.remark);
    TextRows rows = moveRows(finding.rules.board, line);
    for (auto& row : rows) row.back() = printable(row.back());
    if (rows.size() > 1) text += "\n" + alignColumns(rows);
  }
  return text;
}

std::string readingMarkdown(const Finding& finding) {
  std::string text =
      fmt::format("\n#### Under {}: {}\n\n{}.\n", asMarkdown(finding.rules.label()),
                  verdictText(finding), asMarkdown(capitalised(lastingSummary(finding))));
  if (!finding.warning.empty()) text += "\nWarning: " + asMarkdown(finding.warning) + ".\n";
  for (const std::string& detail : finding.details) text += "\n" + asMarkdown(detail) + "\n";
  for (const EvidenceLine& line : finding.lines) {
    text += fmt::format("\n**{}**\n\n```text\n$ {}\n\n{}```\n", asMarkdown(line.title),
                        bestCommand(finding.rules, line), boardAtFocus(finding.rules, line, false));
    if (!line.remark.empty()) text += "\n" + asMarkdown(line.remark) + "\n";
    const TextRows rows = moveRows(finding.rules.board, line);
    if (rows.size() > 1) text += "\n" + tableIn(Format::markdown, rows);
  }
  return text;
}

std::string chapterMarkdown(const Chapter& chapter) {
  std::string text = "\n## " + asMarkdown(chapter.title) + "\n\n";
  if (!chapter.introduction.empty()) text += asMarkdown(chapter.introduction) + "\n\n";
  TextRows rows = {{"id", "claim", "rules", "verdict"}};
  for (const Finding& finding : chapter.findings) {
    if (!finding.settings.empty()) continue;
    const std::string claim = finding.text + (finding.isOurs ? " (Our own sharpening.)" : "");
    rows.push_back({finding.id, startsClaim(chapter, finding) ? claim : "", finding.rules.label(),
                    verdictText(finding)});
  }
  if (rows.size() > 1) text += tableIn(Format::markdown, rows) + "\n";
  text += asMarkdown(citation({&chapter, 1})) + "\n";
  for (const Finding& finding : chapter.findings) {
    if (startsClaim(chapter, finding)) {
      text += fmt::format("\n### {}\n\n> {}\n", asMarkdown(finding.id), asMarkdown(finding.text));
      for (const std::string& credit : creditsOf(finding)) text += "\n" + asMarkdown(credit) + "\n";
    }
    if (finding.settings.empty()) text += readingMarkdown(finding);
    if (const TextRows table = tableEndingWith(chapter, finding, true); !table.empty()) {
      text += fmt::format("\n#### {}\n\n{}", asMarkdown(variantsTitle(finding)),
                          tableIn(Format::markdown, table));
    }
  }
  return text;
}

/// What it takes to judge the claims that lacked a database.
std::string skippedText(const std::vector<Chapter>& chapters, const Style& style) {
  std::vector<std::string> commands;
  for (const Chapter& chapter : chapters) {
    for (const Finding& finding : chapter.findings) {
      const std::string command = "  " + solveCommand(finding.rules, style) + "\n";
      if (finding.lacksDatabase && std::ranges::count(commands, command) == 0)
        commands.push_back(command);
    }
  }
  if (commands.empty()) return "";
  return "Some claims need a large game to be solved first. --dry-run tells what that takes:\n" +
         printable(joined(commands, ""), "\n");
}

std::string summaryText(const std::vector<Chapter>& chapters, const Style& style) {
  TextRows rows = {{"claim", "rules", "verdict", "evidence"}};
  bool hasOurs = false;
  for (const Chapter& chapter : chapters) {
    for (const Finding& finding : chapter.findings) {
      rows.push_back(
          {finding.id + (finding.isOurs ? " *" : ""), printable(finding.rules.label()),
           verdictText(finding),
           finding.lacksDatabase ? "the game is not solved yet" : printable(finding.summary)});
      hasOurs = hasOurs || finding.isOurs;
    }
  }
  return alignColumns(rows) + "\n" + (hasOurs ? fmt::format("* is {}.\n", oursText) : "") +
         skippedText(chapters, style) + wrapped(citation(chapters)) +
         "Add --claim ID for a claim's wording, caveat and evidence.\n";
}

std::string evidenceText(const std::vector<Chapter>& chapters, const Style& style) {
  std::string text;
  for (const Chapter& chapter : chapters) {
    for (const Finding& finding : chapter.findings) {
      if (startsClaim(chapter, finding)) {
        if (!text.empty()) text += "\n\n";
        text += wrapped(finding.id + ": " + finding.text);
        for (const std::string& credit : creditsOf(finding)) text += wrapped(credit);
      }
      if (finding.settings.empty()) text += readingText(finding, style);
      if (const TextRows table = tableEndingWith(chapter, finding, false); !table.empty()) {
        text += "\n" + wrapped(variantsTitle(finding) + ":") + "\n" + alignColumns(table);
      }
    }
  }
  return text + "\n" + wrapped(citation(chapters));
}

std::string findingsMarkdown(const std::vector<Chapter>& chapters) {
  std::string text =
      "# Findings\n\n"
      "Written by `morris verify --format markdown`, which computes every verdict from the "
      "rules.\n\n"
      "White moves first, and a1 is the bottom left point. A ply is one turn of one player. Values "
      "assume best play, in\nwhich the winner hurries and the loser delays. They apply "
      "repetition and the move limit unless a claim says\notherwise. On a board, W and B are men "
      "and brackets mark the last move.\n";
  for (const Chapter& chapter : chapters) text += chapterMarkdown(chapter);
  return text;
}

Json findingJson(const Finding& finding) {
  Json json = {{"id", finding.id}};
  json.update(citationJson(finding.rules));
  json["verdict"] = verdictName(finding.verdict);
  json["expected"] = finding.expected ? Json(verdictName(*finding.expected)) : Json();
  json["kind"] = finding.kind;
  json["text"] = finding.text;
  json["source"] = textOrNull(finding.source);
  json["ours"] = finding.isOurs;
  json["caveat"] = textOrNull(finding.caveat);
  json["summary"] = finding.summary;
  json["details"] = finding.details;
  json["counts"] = Json::object();
  for (const auto& [name, count] : finding.counts) json["counts"][name] = count;
  json["chance"] = textOrNull(finding.chance);
  json["evidence"] = Json::array();
  for (const EvidenceLine& line : finding.lines) {
    json["evidence"].push_back({{"title", line.title},
                                {"moves", namesOf(finding.rules.board, line.moves)},
                                {"notes", line.notes},
                                {"focus", line.focus},
                                {"remark", textOrNull(line.remark)}});
  }
  json["warning"] = textOrNull(finding.warning);
  if (!finding.settings.empty()) json["vary"] = settingsJson(finding.settings);
  return json;
}

std::string findingsJson(const std::vector<Chapter>& chapters) {
  Json claims = Json::array();
  for (const Chapter& chapter : chapters) {
    for (const Finding& finding : chapter.findings) claims.push_back(findingJson(finding));
  }
  return jsonText({{"claims", claims}}) + "\n";
}

}  // namespace

std::string render(const std::vector<Chapter>& chapters, bool withEvidence, const Style& style) {
  if (style.format == Format::json) return findingsJson(chapters);
  if (style.format == Format::markdown) return findingsMarkdown(chapters);
  return withEvidence ? evidenceText(chapters, style) : summaryText(chapters, style);
}

}  // namespace morris
