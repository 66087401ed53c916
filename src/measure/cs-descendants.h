#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* What some processes, and all below them, are doing at one moment. */
typedef struct
{
  gboolean exist;
  gboolean are_working; /* a thread is running, or is waiting for a core or a disk */
  gboolean are_daemons; /* all have left this process's session */
  gint64 user_microseconds;
  gint64 system_microseconds;
} CsDescendants;

/* The set of this process's children, with their ids as pointers. */
GHashTable *cs_list_children (void);

/* Looks at this process's descendants, except for the children in @ignored and theirs. */
CsDescendants cs_look_at_descendants (GHashTable *ignored);

G_END_DECLS
