#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* One of PAPI's events. All texts are valid UTF-8, and may be empty. */
typedef struct
{
  char *name;
  char *component;
  char *units;
  char *description;
  char *derivation; /* a preset's native event, or its formula of several */
  char *obstacle;   /* why it cannot be counted for a command here */
  gboolean is_preset;
  gboolean is_derived;
  gboolean is_available;
} CsEvent;

/* An array of CsEvent: all of PAPI's presets, then each component's native events, each followed by
 * its masks. An event is available if the kernel has just let this user open it. */
GPtrArray *cs_events_list (GError **error);

/* "native, perf_event, ns", for people. */
char *cs_event_dup_origin (const CsEvent *self);

/* Whether @glob matches the whole name, with or without a prefix such as "perf::". Case is
 * ignored. */
gboolean cs_event_matches_glob (const CsEvent *self, const char *glob);

/* The same if @text has * or ?. Otherwise each of its words must be in the name, description,
 * derivation or component. */
gboolean cs_event_matches (const CsEvent *self, const char *text);

G_END_DECLS
