#pragma once

#include <adwaita.h>

#include "app/state/cs-object.h"

G_BEGIN_DECLS

/* A part of a page that shows state objects. Its parent's template declares it and binds the
 * property "state", which is set once: a CsPageState, or within the timeline a CsTimelineState. */
#define CS_TYPE_PANE (cs_pane_get_type ())
G_DECLARE_DERIVABLE_TYPE (CsPane, cs_pane, CS, PANE, AdwBin)

struct _CsPaneClass
{
  AdwBinClass parent_class;

  /* Called after the panes inside it are bound. @state lives as long as the pane. */
  void (*bind) (CsPane *self, GObject *state);
};

/* A pane that shares the state of @outer. It is made by name, as in a template, so that it needs
 * no header. */
gpointer cs_pane_new_inner (gpointer outer, const char *type_name);

/* Sets the class's template, by the name of its file in ui/. */
void cs_class_set_template (gpointer widget_class, const char *name);

/* The focus method for an AdwBin that has its own grab_focus. GTK's method would call that when the
 * Tab key enters or leaves, and so skip the controls before its target, or trap the focus. */
gboolean cs_bin_focus (GtkWidget *widget, GtkDirectionType direction);

void cs_widget_set_class (gpointer widget, const char *css_class, gboolean is_set);

/* Only if it differs, since GTK 4.8 then waits for several replies from the X server. */
void cs_widget_set_tooltip (gpointer widget, const char *text);

/* For a large new widget: one frame lays it out, and only the next paints it. */
void cs_widget_paint_after_layout (gpointer widget);

/* Shows one line of plain text, or for NULL hides the label. */
void cs_label_show (GtkLabel *label, const char *text);

void cs_box_empty (GtkBox *box);

G_END_DECLS
