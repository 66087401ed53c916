#pragma once

#include "analysis/cs-activity.h"
#include "report/charts/cs-chart-style.h"

G_BEGIN_DECLS

/* "Own code", "MPI" and so on. */
const char *cs_activity_get_title (CsActivity activity);
const char *cs_activity_get_description (CsActivity activity);

/* An activity's opaque color. All differ from each other and from the palette's background, even
 * with color blindness. */
CsColor cs_activity_get_color (CsActivity activity, const CsPalette *palette);

G_END_DECLS
