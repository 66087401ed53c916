#pragma once

#include "analysis/cs-view.h"

G_BEGIN_DECLS

#define CS_AUTOMATIC_WIDTH (-1)

/* The widths and titles that the user has given to columns, shown or not. A NULL metric means the
 * column of names. It emits "changed", with the detail "title" unless only widths have changed. */
#define CS_TYPE_COLUMN_STYLES (cs_column_styles_get_type ())
G_DECLARE_FINAL_TYPE (CsColumnStyles, cs_column_styles, CS, COLUMN_STYLES, GObject)

CsColumnStyles *cs_column_styles_new (void);

int cs_column_styles_get_width (const CsColumnStyles *self, const CsMetric *metric);
void cs_column_styles_set_width (CsColumnStyles *self, const CsMetric *metric, int width);
void cs_column_styles_clear_widths (CsColumnStyles *self);

/* The user's title, or empty for the default one. */
const char *cs_column_styles_get_title (const CsColumnStyles *self, const CsMetric *metric);
void cs_column_styles_set_title (CsColumnStyles *self, const CsMetric *metric, const char *title);

/* Like cs_metric_dup_title(), but the user's name for a column also applies to its self cost and
 * its figures. */
char *
cs_column_styles_dup_title (const CsColumnStyles *self, const CsView *view, const CsMetric *metric);

/* The same for cs_view_dup_column_title(), for a column that has no name of its own. */
char *cs_column_styles_dup_usual_title (const CsColumnStyles *self,
                                        const CsView *view,
                                        const CsMetric *metric);

/* The name of @metric's quantity, or the user's name for its inclusive sum. */
char *cs_column_styles_dup_heading (const CsColumnStyles *self,
                                    const CsView *view,
                                    const CsMetric *metric);

void cs_column_styles_clear (CsColumnStyles *self);

/* Each width and title by metric name, as a floating "a{s(is)}". */
GVariant *cs_column_styles_describe (const CsColumnStyles *self);
void cs_column_styles_restore (CsColumnStyles *self, GVariant *description);

G_END_DECLS
