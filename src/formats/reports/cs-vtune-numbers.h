#pragma once

#include "model/cs-unit.h"

G_BEGIN_DECLS

/* Parses a number as VTune or a spreadsheet writes it: "0.5", "1,234,567", "3.370s", "40.7%", "3.5
 * GHz", "1.6 GB". @point is '.' or ',', and the other may separate thousands. The value is in
 * seconds, hertz or bytes, and @unit says what the text's suffix was. */
gboolean cs_vtune_parse_number (const char *text, char point, double *value, CsUnit *unit);

/* The place value of such a number's last digit: 0.001 for "3.370s". NaN for any other text. */
double cs_vtune_get_last_place (const char *text, char point);

G_END_DECLS
