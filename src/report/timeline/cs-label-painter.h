#pragma once

#include "analysis/trace/cs-stack-cut.h"
#include "report/colors/cs-procedure-colors.h"

G_BEGIN_DECLS

/* Supplies the colors and draws the names of a cut's labels, during one drawing. It borrows its
 * arguments. */
typedef struct _CsLabelPainter CsLabelPainter;

/* @style needs fonts only for drawing names. */
CsLabelPainter *cs_label_painter_new (const CsStackCut *cut,
                                      const CsProcedureColors *colors,
                                      const CsChartStyle *style);
void cs_label_painter_free (CsLabelPainter *self);

/* The color of @label. CS_NO_LABEL has the background color. */
CsColor cs_label_painter_get_color (CsLabelPainter *self, CsLabel label);

/* Writes as much of the name as fits in @box, if that is enough to read. */
void cs_label_painter_write (CsLabelPainter *self,
                             CsLabel label,
                             CsColor ground,
                             cairo_rectangle_t box,
                             cairo_t *cr);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsLabelPainter, cs_label_painter_free)

G_END_DECLS
