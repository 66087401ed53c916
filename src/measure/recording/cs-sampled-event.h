#pragma once

#include <glib.h>

#include "sampler/cs-raw-format.h"

G_BEGIN_DECLS

#define CS_DEFAULT_SAMPLED_EVENT "CPUTIME"

typedef struct
{
  char *name;
  CsRawClock clock;
  guint64 period;        /* in microseconds or events */
  gboolean is_frequency; /* @period is samples a second instead */
} CsSampledEvent;

/* Parses @texts, each of which is EVENT, EVENT@PERIOD or EVENT@fFREQUENCY. It does not consult
 * PAPI. */
GArray *cs_sampled_events_parse (const char *const *texts, GError **error);

/* The events as texts, spelled out so that they do not depend on a default. */
GStrv cs_sampled_events_dup_texts (const GArray *events);

/* The value of CS_RAW_EVENTS_VARIABLE. Fails if this machine cannot sample one of them. */
char *cs_sampled_events_encode (const GArray *events, GError **error);

/* The position of the first event with @clock, or -1. */
int cs_sampled_events_find (const GArray *events, CsRawClock clock);

char *cs_sampled_event_dup_metric_name (const CsSampledEvent *self);
char *cs_sampled_event_dup_description (const CsSampledEvent *self);

G_END_DECLS
