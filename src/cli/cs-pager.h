#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* Writes to the terminal, or through $PAGER once the text is longer than the screen. Closing it
 * waits for the reader to leave the pager. */
#define CS_TYPE_PAGER (cs_pager_get_type ())
G_DECLARE_FINAL_TYPE (CsPager, cs_pager, CS, PAGER, GOutputStream)

GOutputStream *cs_pager_new (GOutputStream *terminal, guint screen_lines);

G_END_DECLS
