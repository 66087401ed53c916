#include "config.h"

#include "app/state/cs-timeline-memory.h"

#include "app/state/cs-profile-settings.h"

#define TIMELINES_KEY "profile-timelines"
#define TIMELINES_FORMAT "(@(ss)@a{sv}b)"

static GVariant *
dup_identity (const CsExperiment *profile)
{
  g_autoptr (GFile) file = g_file_new_for_commandline_arg (cs_experiment_get_location (profile));

  return cs_profile_settings_dup_identity (profile, file);
}

void
cs_timeline_memory_store (const CsExperiment *profile,
                          const CsTrace *trace,
                          const CsTracePosition *position,
                          gboolean is_by_activity)
{
  g_autoptr (GSettings) settings = g_settings_new (APPLICATION_ID);
  g_autoptr (GVariant) identity = dup_identity (profile);
  g_autofree char *fingerprint = cs_trace_dup_fingerprint (trace);

  cs_profile_settings_store (settings, TIMELINES_KEY, identity,
                             g_variant_new (TIMELINES_FORMAT, identity,
                                            cs_trace_position_serialize (position, fingerprint),
                                            is_by_activity));
}

GVariant *
cs_timeline_memory_dup_entry (const CsExperiment *profile)
{
  g_autoptr (GSettings) settings = g_settings_new (APPLICATION_ID);
  g_autoptr (GVariant) identity = dup_identity (profile);

  return cs_profile_settings_dup_entry (settings, TIMELINES_KEY, identity);
}

CsLeftTimeline *
cs_left_timeline_new (GVariant *entry, CsTrace *trace)
{
  g_autoptr (CsLeftTimeline) self = g_new0 (CsLeftTimeline, 1);
  g_autofree char *fingerprint = cs_trace_dup_fingerprint (trace);
  g_autoptr (GVariant) position = NULL;

  g_variant_get (entry, TIMELINES_FORMAT, NULL, &position, &self->is_by_activity);
  self->position = cs_trace_position_parse (position, trace, fingerprint, NULL);
  if (self->position != NULL)
    self->tracks = cs_trace_position_choose_tracks (self->position, trace, NULL);
  return self->tracks != NULL ? g_steal_pointer (&self) : NULL;
}

void
cs_left_timeline_free (CsLeftTimeline *self)
{
  g_clear_pointer (&self->position, cs_trace_position_free);
  g_clear_pointer (&self->tracks, g_array_unref);
  g_free (self);
}
