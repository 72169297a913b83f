#pragma once

#include "notation/given_position.h"
#include "report/json.h"
#include "report/report.h"
#include "values/oracle.h"

namespace morris {

/// All that the page shows of the position after as many of the moves as are legal: an Answer of
/// page/values.js. Play may go on past a draw that was not claimed. A bad start throws InputError.
Json viewJson(const Oracle& oracle, GivenPosition given, const Style& style);

}  // namespace morris
