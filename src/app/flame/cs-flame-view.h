#pragma once

#include <gtk/gtk.h>

#include "report/flame/cs-flame-geometry.h"

G_BEGIN_DECLS

/* Shows a flame graph, which scrolls if it is deep. Its owner handles selecting and zooming:
 *   "row-chosen"       a click or an arrow key has chosen this CsRow
 *   "row-activated"    a double click or Enter asks to zoom into it
 *   "menu-requested"   the chosen row's menu should open at this graphene_point_t
 *   "pointed-changed"  see cs_flame_view_get_pointed() */
#define CS_TYPE_FLAME_VIEW (cs_flame_view_get_type ())
G_DECLARE_FINAL_TYPE (CsFlameView, cs_flame_view, CS, FLAME_VIEW, GtkWidget)

/* @flame may be NULL. */
void cs_flame_view_set_flame (CsFlameView *self, CsFlame *flame, CsFlameShape shape);

/* Outlines the box of @row, or else of the nearest row above it. */
void cs_flame_view_select_row (CsFlameView *self, CsRow row);

/* Draws the graph now, so that the next frame has less to do. */
void cs_flame_view_draw_ahead (CsFlameView *self);

/* The box under the pointer, or else the selected one, or NULL. */
const CsFlameBox *cs_flame_view_get_pointed (const CsFlameView *self);

G_END_DECLS
