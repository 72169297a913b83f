#pragma once

#include <string>
#include <string_view>

namespace morris {

/// Users' text as one line of valid UTF-8, with no character that XML forbids.
std::string plainText(std::string_view text);

/// plainText() for the content of an XML element or attribute.
std::string xmlText(std::string_view text);

}  // namespace morris
