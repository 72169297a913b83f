#include "base/line_reader.h"

#include <fmt/format.h>

#include <utility>

#include "base/error.h"
#include "base/text.h"

namespace morris {

std::string cutLineProblem() {
  return "the line is longer than the limit of " + byteSize(maxLineBytes);
}

std::optional<TextLine> LineReader::next() {
  if (!returned_.empty()) {
    TextLine line = std::move(returned_.front());
    returned_.pop_front();
    return line;
  }
  constexpr int end = std::char_traits<char>::eof();
  std::streambuf& buffer = *stream_.rdbuf();
  int letter = buffer.sbumpc();
  if (afterReturn_ && letter == '\n') letter = buffer.sbumpc();
  if (letter == end) return std::nullopt;
  TextLine line{.number = ++count_};
  for (; letter != end && letter != '\n' && letter != '\r'; letter = buffer.sbumpc()) {
    if (letter == 0) {
      throw InputError(place(count_) +
                       ": this is not UTF-8 text (it has a zero byte); save it as UTF-8");
    }
    line.isCut = line.text.size() == maxLineBytes;
    if (!line.isCut) line.text += static_cast<char>(letter);
  }
  afterReturn_ = letter == '\r';
  // On any line, since files get joined end to end.
  constexpr std::string_view byteOrderMark = "\ufeff";
  if (line.text.starts_with(byteOrderMark)) line.text.erase(0, byteOrderMark.size());
  return line;
}

std::string LineReader::place(std::size_t line) const {
  return fmt::format("{}:{}", printable(source_), line);
}

}  // namespace morris
