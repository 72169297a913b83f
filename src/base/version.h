#pragma once

#include <string_view>

namespace morris {

std::string_view programVersion();

}  // namespace morris
