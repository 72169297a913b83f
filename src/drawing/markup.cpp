#include "drawing/markup.h"

#include <boost/locale/encoding_utf.hpp>

#include "base/text.h"

namespace morris {

std::string plainText(std::string_view text) {
  using boost::locale::conv::utf_to_utf;
  std::u32string letters = utf_to_utf<char32_t>(printable(text));
  std::erase_if(letters, [](char32_t letter) { return letter == 0xfffe || letter == 0xffff; });
  return utf_to_utf<char>(letters);
}

std::string xmlText(std::string_view text) {
  return respelled(plainText(text),
                   {{'&', "&amp;"}, {'<', "&lt;"}, {'>', "&gt;"}, {'"', "&quot;"}});
}

}  // namespace morris
