#pragma once

// The page's text, with the data that is written into it.

#include <string>
#include <string_view>

#include "report/json.h"
#include "values/oracle.h"

namespace morris {

/// The shipped claims that are tried under the rules, judged. It is empty unless a page could hold
/// the game, since the claims about any other take too long.
Json findingsJson(const Rules& rules, Oracles& oracles);

/// Throws InputError unless each has a name of its own, since a link to a position names its game.
void requireOwnNames(const std::vector<Rules>& games);

/// Where a page gets its answers. It may ask nothing else of the network.
enum class PageSource : std::uint8_t { file, server, site };

std::string pageWith(Json data, PageSource source);
/// Every such page has this, and so can be told from a user's own.
inline constexpr std::string_view pageMark = R"(<meta name="generator" content="morris">)";

/// The script that keeps these files of a site for offline use, until its version changes.
std::string offlineScript(const std::string& version, const std::vector<std::string>& files);

}  // namespace morris
