#include "remote/cs-remote-trace.h"

#include <glib/gi18n.h>

#include "rpc/cs-thread-description.h"

static gpointer
make_traced (gpointer experiment, GVariant *arguments, CsProgress *progress, GError **error)
{
  g_autoptr (CsTrace) trace = cs_experiment_load_trace (experiment, progress, error);

  return trace != NULL ? g_object_ref (experiment) : NULL;
}

static CsWarnings *
dup_trace_warnings (gpointer experiment)
{
  g_autoptr (CsTrace) trace = cs_experiment_load_trace (experiment, NULL, NULL);

  return g_object_ref (cs_trace_get_warnings (trace));
}

const CsRemoteStep cs_trace_step = { "trace", cs_experiment_get_type, "()", make_traced,
                                     dup_trace_warnings };

static GVariant *
serve_tracks (gpointer experiment, GVariant *arguments, CsProgress *progress, GError **error)
{
  g_autoptr (CsTrace) trace = cs_experiment_load_trace (experiment, progress, error);
  const CsThreadList *threads = trace != NULL ? cs_trace_get_threads (trace) : NULL;

  return trace != NULL
           ? g_variant_new ("(**)", cs_thread_list_describe (threads),
                            cs_pack (cs_trace_get_track (trace, 0),
                                     cs_thread_list_get_length (threads), sizeof (CsTrack)))
           : NULL;
}

const CsRemoteCall cs_tracks_call = { "lines", cs_experiment_get_type, "()",
                                      "(" CS_THREADS_TYPE "ay)", serve_tracks };

static gboolean
are_sound (const GArray *tracks)
{
  for (guint i = 0; i < tracks->len; i++)
    {
      const CsTrack *track = &g_array_index (tracks, CsTrack, i);

      if (track->extent.start < 0 || track->extent.start > track->extent.end
          || track->extent.end > CS_LATEST_TIME || track->n_records > G_MAXUINT64 / 2 / tracks->len)
        return FALSE;
    }
  return TRUE;
}

CsTrace *
cs_remote_trace_open (const CsExperiment *experiment,
                      gpointer proxy,
                      CsProgress *progress,
                      GError **error)
{
  g_autoptr (CsProxy) traced = cs_proxy_derive (proxy, &cs_trace_step, g_variant_new ("()"));
  g_autoptr (GVariant) result = NULL;
  g_autoptr (GVariant) described_threads = NULL;
  g_autoptr (GVariant) packed_tracks = NULL;
  g_autoptr (CsThreadList) threads = NULL;
  g_autoptr (GArray) tracks = NULL;
  CsTrace *trace;

  cs_progress_begin (progress, _ ("Opening the trace"));
  result = cs_proxy_call (traced, &cs_tracks_call, NULL, progress, error);
  if (result == NULL)
    return NULL;

  g_variant_get (result, "(**)", &described_threads, &packed_tracks);
  threads = cs_thread_list_new_from_description (described_threads, NULL);
  tracks = cs_unpack (packed_tracks, sizeof (CsTrack), NULL);
  if (threads == NULL || tracks == NULL || tracks->len != cs_thread_list_get_length (threads)
      || !are_sound (tracks))
    {
      cs_fail_as_malformed (error);
      return NULL;
    }

  trace =
    cs_trace_new_measured (cs_experiment_get_tree (experiment), threads, (gpointer) tracks->data);
  cs_warnings_forward (cs_proxy_get_warnings (traced), cs_trace_get_warnings (trace), NULL);
  cs_proxy_attach (traced, trace, CS_ALL_VALUES);
  return trace;
}
