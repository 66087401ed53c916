#pragma once

#include "analysis/cs-activity.h"
#include "report/charts/cs-chart-style.h"

G_BEGIN_DECLS

/* "Own code", "MPI" and so on. */
const char *cs_activity_get_title (CsActivity activity);
const char *cs_activity_get_description (CsActivity activity);

/* Opaque. They stay apart from each other and from the palette's background, also for eyes that
 * lack one kind of cone. */
CsColor cs_activity_get_color (CsActivity activity, const CsPalette *palette);

G_END_DECLS
