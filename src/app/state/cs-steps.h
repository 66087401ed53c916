#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Calls @step until it returns G_SOURCE_REMOVE, and returns the ID of its source. Frames can be
 * drawn between the steps, but cannot starve them. They do starve an idle callback, if a spinner
 * turns and drawing is slow. */

/* Each step comes when the main loop is idle, or else a frame's time after the last. */
guint cs_add_steps (GSourceFunc step, gpointer user_data);

/* Each step comes a frame's time after the last, so that no frame has to lay out several. */
guint cs_add_paced_steps (GSourceFunc step, gpointer user_data);

G_END_DECLS
