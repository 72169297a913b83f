#include "base/version.h"

namespace morris {

std::string_view programVersion() { return MORRIS_VERSION; }

}  // namespace morris
