#pragma once

#include "model/cs-unit.h"

G_BEGIN_DECLS

/* Reads a number as VTune or a spreadsheet writes it: "0.5", "1,234,567", "3.370s", "40.7%",
 * "3.5 GHz". @point is '.' or ','; the other may part thousands. Times are given in seconds and
 * frequencies in hertz, and @unit says what the text's suffix was. */
gboolean cs_vtune_parse_number (const char *text, char point, double *value, CsUnit *unit);

G_END_DECLS
