#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace morris {

/// A value from a TOML file or the command line, with the place it came from. Each accessor throws
/// an InputError that names that place. Keys are in lower case, with `_` for `-` and space.
struct Field {
  enum class Kind : unsigned char { scalar, list, table };

  Kind kind = Kind::scalar;
  std::string key;    ///< the items of a list have its key
  std::string place;  ///< such as "mine.toml:4" or "men=x"
  std::string scalar;
  std::vector<Field> children;  ///< in the order of the file

  [[noreturn]] void fail(std::string_view problem) const;

  /// Whether the value is the empty text, which clears a rule.
  bool isBlank() const { return kind == Kind::scalar && scalar.empty(); }
  const std::string& text() const;
  int integer(int least, int most) const;
  bool boolean() const;
  /// The index of the value among `names`, in any letter case.
  std::size_t choice(const std::vector<std::string>& names) const;
  /// The items of a list; anything else counts as a list of one.
  std::vector<Field> items() const;
  /// The lower-case words of a text, or of all the texts in a list.
  std::vector<std::string> words() const;

  /// The value must be a table with no other keys; an unknown one is answered with the nearest.
  void allowOnly(const std::vector<std::string>& keys) const;
  const Field* find(std::string_view name) const;
  const Field& require(std::string_view name) const;
};

/// A key as a Field has it.
std::string normalKey(std::string_view key);

/// Reads "KEY=VALUE". In messages it follows `origin`.
Field parseSetting(std::string_view setting, std::string_view origin = "");

}  // namespace morris
