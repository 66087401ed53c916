#include "remote/cs-remote-profile.h"

#include <errno.h>
#include <glib/gi18n.h>

#include "formats/cs-open.h"
#include "model/cs-error.h"
#include "model/cs-printable.h"
#include "remote/cs-remote-folder.h"
#include "remote/cs-remote-source.h"
#include "remote/cs-remote-trace.h"
#include "rpc/cs-experiment-description.h"

/* What a client has built on: the experiment, and its sources of per-thread values. */
#define CONTENTS_TYPE "(" CS_EXPERIMENT_TYPE "a" CS_THREAD_SOURCE_TYPE ")"

static GVariant *
describe_contents (const CsExperiment *experiment, CsProgress *progress, GError **error)
{
  const GPtrArray *sources = cs_experiment_get_thread_sources (experiment);
  g_autoptr (GError) failure = NULL;
  GVariantBuilder described;

  /* A column that cannot be read has no total, and the others can still be used. */
  if (!cs_totals_load (cs_experiment_get_totals (experiment), progress, &failure))
    {
      if (!cs_progress_update (progress, 0, 1, error))
        return NULL;
      cs_warnings_add (cs_experiment_get_warnings (experiment), CS_WARNING_DAMAGE, "%s",
                       failure->message);
    }

  g_variant_builder_init (&described, G_VARIANT_TYPE ("a" CS_THREAD_SOURCE_TYPE));
  for (guint i = 0; i < sources->len; i++)
    g_variant_builder_add_value (
      &described,
      cs_thread_source_describe (sources->pdata[i], cs_experiment_get_n_inputs (experiment)));
  return g_variant_ref_sink (g_variant_new ("(**)", cs_experiment_describe (experiment),
                                            g_variant_builder_end (&described)));
}

static char *
dup_checksum (GVariant *contents)
{
  return g_compute_checksum_for_data (G_CHECKSUM_MD5, g_variant_get_data (contents),
                                      g_variant_get_size (contents));
}

/* After a lost connection, the checksum tells whether it is still the profile on screen. */
static gpointer
make_profile (gpointer base, GVariant *arguments, CsProgress *progress, GError **error)
{
  g_autoptr (CsExperiment) experiment = NULL;
  g_autoptr (GVariant) contents = NULL;
  g_autofree char *checksum = NULL;
  g_autofree char *path = NULL;
  const char *asked_path, *known_checksum;
  guint8 delimiter;

  g_variant_get (arguments, "(^&ayy&s)", &asked_path, &delimiter, &known_checksum);
  path = cs_served_path_resolve (asked_path);
  experiment = cs_open_experiment_with_delimiter (path, (char) delimiter, progress, error);
  if (experiment == NULL || *known_checksum == '\0')
    return g_steal_pointer (&experiment);

  contents = describe_contents (experiment, progress, error);
  if (contents == NULL)
    return NULL;

  checksum = dup_checksum (contents);
  if (g_str_equal (checksum, known_checksum))
    return g_steal_pointer (&experiment);

  cs_fail_in_file (error, CS_ERROR_DAMAGED, path,
                   _ ("the file has changed since it was opened; open the profile again"));
  return NULL;
}

static CsWarnings *
dup_warnings (gpointer experiment)
{
  return g_object_ref (cs_experiment_get_warnings (experiment));
}

const CsRemoteStep cs_profile_step = { "profile", NULL, "(ayys)", make_profile, dup_warnings };

static GVariant *
serve_description (gpointer experiment, GVariant *arguments, CsProgress *progress, GError **error)
{
  g_autoptr (GVariant) contents = describe_contents (experiment, progress, error);
  g_autofree char *checksum = contents != NULL ? dup_checksum (contents) : NULL;

  if (contents == NULL)
    return NULL;

  return g_variant_new ("(*s^ayb*)", contents, checksum, cs_experiment_get_location (experiment),
                        cs_experiment_get_info (experiment)->archive != NULL,
                        cs_pack_text (cs_experiment_explain_missing_threads (experiment)));
}

const CsRemoteCall cs_describe_call = { "describe", cs_experiment_get_type, "()",
                                        "(" CONTENTS_TYPE "saybs)", serve_description };

static CsExperiment *
build_experiment (CsProxy *proxy,
                  GVariant *contents,
                  const char *path,
                  gboolean is_archive,
                  GError **error)
{
  g_autofree char *location =
    cs_address_dup_uri (cs_host_get_address (cs_proxy_get_host (proxy)), path);
  g_autoptr (GVariant) description = g_variant_get_child_value (contents, 0);
  g_autoptr (GVariant) sources = g_variant_get_child_value (contents, 1);
  g_autoptr (CsTree) tree = NULL;
  g_autoptr (CsSummarySource) summary = NULL;
  g_autoptr (CsExperiment) experiment = NULL;

  if (*path != '/' || (tree = cs_experiment_description_build_tree (description, NULL)) == NULL)
    {
      cs_fail_as_malformed (error);
      return NULL;
    }

  summary = cs_remote_source_new_summary (proxy, tree->n_rows);
  experiment =
    cs_experiment_new_from_description (description, tree, location, is_archive, summary, error);
  for (gsize i = 0; experiment != NULL && i < g_variant_n_children (sources); i++)
    {
      g_autoptr (GVariant) described = g_variant_get_child_value (sources, i);
      g_autoptr (CsThreadSource) source = cs_remote_source_new_threads (proxy, described, error);

      if (source == NULL)
        return NULL;
      cs_experiment_add_thread_source (experiment, source);
    }
  return g_steal_pointer (&experiment);
}

static GVariant *
new_arguments (const CsAddress *address, char delimiter, const char *checksum)
{
  return g_variant_new ("(^ayys)", address->path, delimiter, checksum);
}

static CsExperiment *
open_remote (const CsAddress *address, char delimiter, CsProgress *progress, GError **error)
{
  g_autoptr (CsHost) host = cs_host_connect (address, progress, error);
  g_autoptr (CsProxy) proxy = NULL;
  g_autoptr (GVariant) result = NULL;
  g_autoptr (GVariant) contents = NULL;
  g_autofree char *explanation = NULL;
  const char *checksum, *path, *threads_missing;
  CsExperiment *experiment;
  gboolean is_archive;

  if (host == NULL)
    return NULL;

  cs_progress_begin (progress, _ ("Fetching the call tree"));
  proxy = cs_proxy_new (host, &cs_profile_step, new_arguments (address, delimiter, ""));
  result = cs_proxy_call (proxy, &cs_describe_call, NULL, progress, error);
  if (result == NULL)
    return NULL;

  g_variant_get (result, "(*&s^&ayb&s)", &contents, &checksum, &path, &is_archive,
                 &threads_missing);
  experiment = build_experiment (proxy, contents, path, is_archive, error);
  if (experiment == NULL)
    return NULL;

  explanation = cs_text_dup_printable (threads_missing);
  cs_experiment_set_threads_missing (experiment, explanation);
  cs_experiment_set_trace_opener (experiment, cs_remote_trace_open, g_object_ref (proxy),
                                  g_object_unref);
  cs_warnings_forward (cs_proxy_get_warnings (proxy), cs_experiment_get_warnings (experiment),
                       NULL);
  cs_proxy_set_arguments (proxy, new_arguments (address, delimiter, checksum));
  cs_proxy_attach (proxy, experiment, CS_ALL_VALUES);
  return experiment;
}

CsExperiment *
cs_open_location (const char *location, char delimiter, CsProgress *progress, GError **error)
{
  g_autoptr (CsAddress) address = NULL;

  if (g_regex_match_simple ("^[\\w.@-]+:[/~]", location, G_REGEX_RAW, 0)
      && !cs_is_address (location) && !g_file_test (location, G_FILE_TEST_EXISTS))
    {
      cs_fail_in_file (error, CS_ERROR_FORMAT, location, "%s; %s", g_strerror (ENOENT),
                       _ ("a profile on another machine is written ssh://[USER@]HOST[:PORT]/PATH"));
      return NULL;
    }
  if (!cs_is_address (location))
    return cs_open_experiment_with_delimiter (location, delimiter, progress, error);

  address = cs_address_parse (location, error);
  return address != NULL ? open_remote (address, delimiter, progress, error) : NULL;
}
