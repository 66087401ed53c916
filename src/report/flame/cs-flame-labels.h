#pragma once

#include "report/charts/cs-chart-style.h"
#include "report/flame/cs-flame-geometry.h"

G_BEGIN_DECLS

/* Writes the names into the boxes of one picture. */
typedef struct _CsFlameLabels CsFlameLabels;

CsFlameLabels *cs_flame_labels_new (const CsFlameGeometry *geometry, const CsChartStyle *style);
void cs_flame_labels_free (CsFlameLabels *self);

/* Draws as much of the name as fits in @box, if that is enough to read. */
void cs_flame_labels_draw (CsFlameLabels *self, const CsFlameBox *box, cairo_t *cr);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsFlameLabels, cs_flame_labels_free)

G_END_DECLS
