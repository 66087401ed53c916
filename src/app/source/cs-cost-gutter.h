#pragma once

#include <gtksourceview/gtksource.h>

#include "analysis/cs-line-costs.h"

G_BEGIN_DECLS

/* A column beside the source, with each line's share of the total over a bar. */
#define CS_TYPE_COST_GUTTER (cs_cost_gutter_get_type ())
G_DECLARE_FINAL_TYPE (CsCostGutter, cs_cost_gutter, CS, COST_GUTTER, GtkSourceGutterRendererText)

/* Takes @costs, which may be NULL. @title is their metric's. */
void cs_cost_gutter_set_costs (CsCostGutter *self, CsLineCosts *costs, const char *title);

/* What the tooltip says of @line, counted from 1; NULL if it has no cost. */
char *cs_cost_gutter_describe_line (const CsCostGutter *self, guint32 line);

G_END_DECLS
