// What JavaScript may ask of the engine. package/engine.js is the other side.

#include <map>
#include <string>

#include "base/text.h"
#include "notation/rule_file.h"
#include "wasm/games.h"
#include "web/routes/routes.h"

namespace morris {
namespace {

std::map<int, std::shared_ptr<const ServedGame>>& openGames() {
  static std::map<int, std::shared_ptr<const ServedGame>> games;
  return games;
}

std::string routeAnswer(const Json& call) {
  const auto gameOf = [](const Json& number) { return openGames().at(number); };
  Request request = {.path = "/api/" + call.at("route").get<std::string>()};
  for (const auto& item : call.at("parameters").items())
    request.parameters.emplace_back(item.key(), item.value());
  if (call.contains("body")) {
    request.method = Request::post;
    request.body = call["body"];
  }
  return Routes(mapped(call.at("games"), gameOf), {}).answer(request).body;
}

std::string answerTo(const Json& call) {
  if (call.contains("route")) return routeAnswer(call);
  if (call.contains("open")) {
    const auto bytes = call.contains("bytes")
                           ? std::optional<std::uint64_t>(call["bytes"].get<std::uint64_t>())
                           : std::nullopt;
    const auto game = openGame(call["open"], call.at("given"), bytes);
    openGames()[call["open"]] = game;
    return jsonText(game->description(), -1);
  }
  if (call.contains("close")) openGames().erase(call["close"].get<int>());
  return jsonText({{"shipped", shippedGames()}}, -1);
}

/// It lasts until the next call.
const char* kept(std::string text) {
  static std::string last;
  last = std::move(text);
  return last.c_str();
}

}  // namespace
}  // namespace morris

/// From JSON to JSON, which has the one member `error` after a failure.
extern "C" const char* morrisCall(const char* text, std::size_t bytes) {
  using namespace morris;
  try {
    return kept(answerTo(Json::parse(text, text + bytes)));
  } catch (const std::exception& error) {
    return kept(errorResponse(Response::fault, error.what()).body);
  }
}

extern "C" const char* morrisDigest(const char* data, std::size_t bytes) {
  return morris::kept(morris::digest({data, bytes}));
}
