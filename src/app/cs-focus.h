#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

/* The focus method for an AdwBin that has its own grab_focus. GTK's would call that as the Tab key
 * enters or leaves, and so skip the controls before its target, or never let go. */
static inline gboolean
cs_bin_focus (GtkWidget *widget, GtkDirectionType direction)
{
  return gtk_widget_child_focus (adw_bin_get_child (ADW_BIN (widget)), direction);
}

G_END_DECLS
