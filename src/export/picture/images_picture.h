#pragma once

#include <vector>

#include "analysis/images.h"
#include "drawing/svg_canvas.h"

namespace morris {

/// A board for each symmetry, with the position's image or else with the points' names.
std::vector<Picture> imagesPicture(const Images& images, bool isBare);

}  // namespace morris
