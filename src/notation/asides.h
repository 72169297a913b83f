#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace morris {

/// What a recorded game holds beside its moves.
struct Aside {
  enum class Kind : std::uint8_t { comment, variation, glyph };

  Kind kind = Kind::comment;
  std::string text;  ///< a comment's words; a variation with its brackets; a glyph such as "$14"
  std::size_t line = 0;
  std::size_t wordsBefore = 0;  ///< of its game

  /// As PGN writes it, with lines of any length. Braces within a comment become brackets.
  std::string pgn() const;
};

/// Picks the asides out of a game's text, which it is given line by line.
class AsideReader {
 public:
  /// Whether `text` starts with a sign that opens an aside wherever it stands.
  static bool startsAside(std::string_view text);

  bool isOpen() const { return inComment_ || depth_ > 0; }
  bool isInComment() const { return inComment_; }

  /// Takes a piece from the front of `text`, which must startsAside() unless one isOpen(). Returns
  /// the aside that the piece completes, if it does.
  std::optional<Aside> take(std::string_view& text, std::size_t line);
  /// A comment that runs to the end of its line, which may lie in a variation.
  std::optional<Aside> takeComment(std::string_view words, std::size_t line);
  void endLine();

  /// The one that is open, as far as it has been read.
  const Aside& open() const { return open_; }

 private:
  Aside open_;
  std::size_t depth_ = 0;  ///< of variations
  bool inComment_ = false;
};

}  // namespace morris
