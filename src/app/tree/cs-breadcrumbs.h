#pragma once

#include <gtk/gtk.h>

#include "app/cs-page-state.h"

G_BEGIN_DECLS

/* The way from the root to the zoomed row, with a button for each step. It shows only while the
 * page is zoomed. */
#define CS_TYPE_BREADCRUMBS (cs_breadcrumbs_get_type ())
G_DECLARE_FINAL_TYPE (CsBreadcrumbs, cs_breadcrumbs, CS, BREADCRUMBS, GtkBox)

GtkWidget *cs_breadcrumbs_new (CsPageState *state);

G_END_DECLS
