#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Leaves @widget blank for the next @n_frames frames in which it is on screen. It takes its room,
 * the focus and input as usual, so nothing moves when it appears.
 *
 * The first drawing of a widget renders its glyphs and icons, and costs several times as much as
 * later ones. This lets the parts of a new page take turns. */
void cs_widget_unveil_after (gpointer widget, guint n_frames);

G_END_DECLS
