#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "game/position.h"
#include "game/worth.h"

namespace morris {

/// Pictures are coloured by who wins, which unlike the mover's value stays the same along a line of
/// best play.
enum class Winner : std::uint8_t { white, neither, black };

inline constexpr std::array allWinners = {Winner::white, Winner::neither, Winner::black};

struct Shade {
  std::string_view meaning;
  std::string_view strong;
  std::string_view text;  ///< legible on `strong`
  std::string_view pale;  ///< behind a board
  std::string_view outline;
};

/// Amber, grey and blue stay apart in every common colour blindness, and as middle, light and dark
/// in grey print.
constexpr Shade shadeOf(Winner winner) {
  constexpr std::array<Shade, 3> shades = {
      {{"White wins", "#f0ad2e", "#1a1a1a", "#fdf0d2", "#b97c0a"},
       {"Draw", "#e4e4e4", "#1a1a1a", "#fafafa", "#8c8c8c"},
       {"Black wins", "#1d5a96", "#ffffff", "#c3dbf1", "#1d5a96"}}};
  return shades.at(static_cast<std::size_t>(winner));
}

/// For a position whose value is not shown.
inline constexpr Shade blankShade = {"Not known yet", "#ffffff", "#595959", "#ffffff", "#b0b0b0"};

constexpr Shade shadeOf(Worth value, Colour toMove) {
  if (!value.isDecided()) return blankShade;
  if (value.isDraw()) return shadeOf(Winner::neither);
  return shadeOf(value.isWin() == (toMove == Colour::white) ? Winner::white : Winner::black);
}

inline constexpr std::string_view inkColour = "#1a1a1a";
inline constexpr std::string_view softInkColour = "#595959";
inline constexpr std::string_view faintInkColour = "#8c8c8c";
inline constexpr std::string_view paperColour = "#ffffff";
/// For the last move and the winning line.
inline constexpr std::string_view markColour = "#c8401e";

}  // namespace morris
