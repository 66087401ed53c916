#pragma once

#include <gtksourceview/gtksource.h>

#include "analysis/cs-line-costs.h"

G_BEGIN_DECLS

/* A column beside the source with each line's share of the total, tinted more strongly for larger
 * shares. It is hidden without costs. It emits "clicked" with a line that has a cost. */
#define CS_TYPE_COST_GUTTER (cs_cost_gutter_get_type ())
G_DECLARE_FINAL_TYPE (CsCostGutter, cs_cost_gutter, CS, COST_GUTTER, GtkSourceGutterRendererText)

/* The columns differ in color by their @position, counted from 0. */
CsCostGutter *cs_cost_gutter_new (guint position);

/* @costs may be NULL, and must live until the next call. @title is the title of their metric. */
void cs_cost_gutter_set_costs (CsCostGutter *self, const CsLineCosts *costs, const char *title);

/* Marks the costs within @area, whose height stands for @n_lines. */
void cs_cost_gutter_draw_marks (const CsCostGutter *self,
                                GtkSnapshot *snapshot,
                                const graphene_rect_t *area,
                                guint n_lines);

/* The tooltip for @line, counted from 1; NULL if it has no cost. */
char *cs_cost_gutter_describe_line (const CsCostGutter *self, guint32 line);

G_END_DECLS
