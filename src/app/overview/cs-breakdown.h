#pragma once

#include <gtk/gtk.h>

#include "analysis/findings/cs-findings.h"

G_BEGIN_DECLS

/* A bar that shows where the time went, above its legend. */
GtkWidget *cs_breakdown_new (const CsFindings *findings);

G_END_DECLS
