#pragma once

#include "model/cs-metric.h"

G_BEGIN_DECLS

#define CS_AUTOMATIC_WIDTH (-1)

/* The widths and titles that the user has given to columns, shown or not. A NULL metric is the
 * column of names. It emits "changed". */
#define CS_TYPE_COLUMN_STYLES (cs_column_styles_get_type ())
G_DECLARE_FINAL_TYPE (CsColumnStyles, cs_column_styles, CS, COLUMN_STYLES, GObject)

CsColumnStyles *cs_column_styles_new (void);

int cs_column_styles_get_width (const CsColumnStyles *self, const CsMetric *metric);
void cs_column_styles_set_width (CsColumnStyles *self, const CsMetric *metric, int width);
void cs_column_styles_clear_widths (CsColumnStyles *self);

/* Empty for the usual title. */
const char *cs_column_styles_get_title (const CsColumnStyles *self, const CsMetric *metric);
void cs_column_styles_set_title (CsColumnStyles *self, const CsMetric *metric, const char *title);

void cs_column_styles_clear (CsColumnStyles *self);

/* The width and title by the metric's name, as a floating "a{s(is)}". */
GVariant *cs_column_styles_describe (const CsColumnStyles *self);
void cs_column_styles_restore (CsColumnStyles *self, GVariant *description);

G_END_DECLS
