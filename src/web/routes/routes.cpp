#include "web/routes/routes.h"

#include <fmt/format.h>

#include <algorithm>
#include <climits>
#include <random>

#include "base/error.h"
#include "base/text.h"
#include "game/names.h"
#include "web/routes/parameters.h"
#include "web/routes/pasted.h"
#include "web/routes/view.h"

namespace morris {
namespace {

constexpr int defaultLine = 20;
constexpr int longestLine = 300;

/// All that a route has to go by.
struct Call {
  const Request& request;
  Parameters parameters;
  const Routes::Games& games;
  const Style& style;
  const Routes::PageWith& page;
  Threads threads = {request.stop};

  const ServedGame& game() const {
    const std::string label = parameters.required("rules");
    const auto labels = mapped(games, [](const auto& each) { return each->rules().label(); });
    auto found = std::ranges::find(labels, label);
    if (found == labels.end()) found = std::ranges::find(labels, lowercase(trim(label)));
    if (found != labels.end()) return *games[found - labels.begin()];
    throw InputError(fmt::format("there is no game {} on this server{}", quote(label),
                                 didYouMean(label, labels, "; /api/games lists them")));
  }

  Situation situation() const { return parameters.position().situation(game().rules()); }

  std::uint32_t seed() const {
    const auto given = parameters.number("seed", INT_MAX);
    return given ? *given : std::random_device()();
  }
};

Response jsonResponse(const Json& json) { return {.body = jsonText(json, -1) + "\n"}; }

Json gamesJson(const Routes::Games& games) {
  return {{"games", mapped(games, [](const auto& game) { return game->description(); })}};
}

Response page(const Call& call) {
  return {.body = call.page(gamesJson(call.games)), .type = "text/html; charset=utf-8"};
}

Response games(const Call& call) { return jsonResponse(gamesJson(call.games)); }

Response best(const Call& call) {
  const ServedGame& game = call.game();
  const Situation situation = call.parameters.position().asked(game.rules());
  const int line = call.parameters.number("line", longestLine).value_or(defaultLine);
  return {.body = game.best(situation, line, call.style, call.threads)};
}

Response why(const Call& call) {
  return jsonResponse({{"why", call.game().why(call.situation(), call.threads)}});
}

Response view(const Call& call) {
  return jsonResponse(viewJson(call.game(), call.parameters.position(), call.style, call.threads));
}

Response move(const Call& call) {
  const ServedGame& game = call.game();
  const std::string name = call.parameters.text("level").value_or("hard");
  const Level level = allLevels.at(oneOf("--level", name, mapped(allLevels, levelName)));
  const Situation situation = call.situation();
  if (situation.game.ending()) return jsonResponse({{"move", nullptr}});
  const Move chosen = game.move(situation.game, level, call.seed(), call.threads);
  return jsonResponse({{"move", moveName(game.rules().board, situation.turn().rest(chosen))}});
}

Response drills(const Call& call) {
  return jsonResponse({{"drills", call.game().drills(call.threads)}});
}

Response puzzle(const Call& call) {
  const ServedGame& game = call.game();
  const std::string id = call.parameters.required("drill");
  if (const auto start = game.puzzle(id, call.seed(), call.threads))
    return jsonResponse({{"start", *start}});
  throw InputError(fmt::format("this game has no drill {}; /api/drills lists them", quote(id)));
}

Response task(const Call& call) {
  const Game game = call.situation().game;
  const bool isFresh = game.quietPlies() == 0 && !game.turn().owesCapture();
  return jsonResponse(
      {{"task", isFresh ? call.game().task(game.position(), call.threads) : Json()}});
}

Response claims(const Call& call) { return jsonResponse({{"findings", call.game().findings()}}); }

Response read(const Call& call) {
  const auto offered = mapped(call.games, [](const auto& game) { return &game->rules(); });
  return jsonResponse({{"games", pastedJson(call.request.body, call.game().rules(), offered)}});
}

struct Route {
  std::string_view path;
  Response (*answer)(const Call&);
  std::string_view parameters;
  bool takesPosition = false;
  Request::Method method = Request::get;
};

constexpr auto routes = std::to_array<Route>(
    {{"/", page, ""},
     {"/api/games", games, ""},
     {"/api/best", best, "rules line", true},
     {"/api/view", view, "rules", true},
     {"/api/why", why, "rules", true},
     {"/api/move", move, "rules level seed", true},
     {"/api/drills", drills, "rules"},
     {"/api/puzzle", puzzle, "rules drill seed"},
     {"/api/task", task, "rules", true},
     {"/api/claims", claims, "rules"},
     {.path = "/api/read", .answer = read, .parameters = "rules", .method = Request::post}});

}  // namespace

Response errorResponse(Response::Status status, const std::string& message) {
  return {.status = status, .body = jsonResponse({{"error", message}}).body};
}

Routes::Routes(Games games, Style style, PageWith page)
    : games_(std::move(games)), style_(std::move(style)), page_(std::move(page)) {
  style_.format = Format::json;
}

Response Routes::route(const Request& request) const {
  const auto* const found = foundIn(routes, request.path, &Route::path);
  if (found == nullptr) {
    return errorResponse(Response::notFound,
                         fmt::format("there is no route {}; there are {}", quote(request.path),
                                     listed(mapped(routes, &Route::path), "and")));
  }
  if (found->method != request.method) {
    const bool isPost = found->method == Request::post;
    Response refusal = errorResponse(
        Response::wrongMethod, fmt::format("{} takes {}", request.path, isPost ? "POST" : "GET"));
    refusal.allowedMethods = isPost ? "POST" : "GET, HEAD";
    return refusal;
  }
  const auto known = splitWords(
      fmt::format("{} {}", found->parameters, found->takesPosition ? Parameters::ofPosition : ""));
  return found->answer(
      {request, Parameters(request, known, found->answer == view), games_, style_, page_});
}

Response Routes::answer(const Request& request) const {
  try {
    return route(request);
  } catch (const InputError& error) {
    return errorResponse(Response::badInput, error.what());
  } catch (const MissingDatabase& error) {
    return errorResponse(Response::notSolved, error.what());
  } catch (const Interrupted& error) {
    return errorResponse(Response::busy, error.what());
  } catch (const TableError& error) {
    return errorResponse(
        Response::fault,
        fmt::format("{}; solve the game again, and restart the server", error.what()));
  } catch (const std::exception& error) {
    return errorResponse(Response::fault, error.what());
  }
}

}  // namespace morris
