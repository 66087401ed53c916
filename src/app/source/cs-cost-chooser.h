#pragma once

#include <adwaita.h>

#include "app/source/cs-annotation.h"
#include "app/state/cs-column-set.h"

G_BEGIN_DECLS

/* A button that names the costs beside the source. Its menu chooses between the row's costs and the
 * whole run's, and adds a second metric. It emits "changed" for each choice. */
#define CS_TYPE_COST_CHOOSER (cs_cost_chooser_get_type ())
G_DECLARE_FINAL_TYPE (CsCostChooser, cs_cost_chooser, CS, COST_CHOOSER, AdwBin)

/* @columns supplies the metrics to offer first, and the user's names for them. The caller keeps it
 * alive. */
void cs_cost_chooser_set_columns (CsCostChooser *self, CsColumnSet *columns);

/* Copies the choices into @request, whose view and first metric must be set. */
void cs_cost_chooser_fill_in (const CsCostChooser *self, CsAnnotationRequest *request);

/* @annotation may be NULL, and must live until the next call. */
void cs_cost_chooser_show (CsCostChooser *self, const CsAnnotation *annotation);

/* The title of @metric. Call it only while an annotation is shown. */
char *cs_cost_chooser_dup_title (const CsCostChooser *self, const CsMetric *metric);

G_END_DECLS
