#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* The file's name and the source pane's buttons, which give up their words before the name is cut.
 * "place-chosen" tells of a click, with TRUE for the call site and FALSE for the definition. */
#define CS_TYPE_SOURCE_HEADER (cs_source_header_get_type ())
G_DECLARE_FINAL_TYPE (CsSourceHeader, cs_source_header, CS, SOURCE_HEADER, GtkWidget)

/* @path may be NULL. */
void cs_source_header_show_path (CsSourceHeader *self, const char *path);

void cs_source_header_show_places (CsSourceHeader *self,
                                   gboolean has_definition,
                                   gboolean has_call_site,
                                   gboolean at_call_site);

GtkToggleButton *cs_source_header_get_find_button (const CsSourceHeader *self);

G_END_DECLS
