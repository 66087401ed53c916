#include "measure/hpcrun/cs-hpcrun-survey.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "measure/hpcrun/cs-hpcrun-placeholders.h"
#include "measure/hpcrun/cs-hpcrun-profile.h"
#include "sampler/cs-raw-format.h"

#define MAX_TRIES 16
#define SHORTEST_RUN 0.1

/* A host's id is made of its address. Where that is 127.x.x.x, many hosts have the same, and so
 * hpcrun's own library must be here too. */
static gboolean
is_recording_host (const GPtrArray *profiles, const CsHpcrunProfile *first)
{
  const guint32 host = gethostid ();
  g_autofree char *mark = g_strdup_printf ("-%08x-", host);
  gboolean is_named = FALSE;
  gboolean is_confirmed = host != 0 && (host >> 16 & 0xff) != 127;
  GHashTableIter iter;
  gpointer module;

  for (guint i = 0; i < profiles->len && !is_named; i++)
    is_named = strstr (cs_path_get_base (profiles->pdata[i]), mark) != NULL;

  g_hash_table_iter_init (&iter, first->modules);
  while (is_named && !is_confirmed && g_hash_table_iter_next (&iter, NULL, &module))
    is_confirmed = g_str_has_prefix (cs_path_get_base (module), "libhpcrun")
                   && g_file_test (module, G_FILE_TEST_IS_REGULAR);
  return is_named && is_confirmed;
}

static gint64
count_nanoseconds (const struct statx_timestamp *time)
{
  return CLAMP (time->tv_sec, 0, G_MAXINT64 / CS_NANOSECONDS - 1) * CS_NANOSECONDS + time->tv_nsec;
}

/* When the file was last written or, with @is_birth, when it was made if that is earlier. */
static gint64
get_file_time (const char *path, gboolean is_birth)
{
  struct statx status;

  if (statx (AT_FDCWD, path, 0, STATX_MTIME | STATX_BTIME, &status) != 0)
    return G_MAXINT64;
  if (is_birth && (status.stx_mask & STATX_BTIME) != 0)
    return MIN (count_nanoseconds (&status.stx_btime), count_nanoseconds (&status.stx_mtime));
  return count_nanoseconds (&status.stx_mtime);
}

static double
count_seconds (const CsHpcrunProfile *profile)
{
  double seconds = 0;

  for (guint i = 0; i < profile->values->len; i++)
    {
      const CsHpcrunValue *value = &g_array_index (profile->values, CsHpcrunValue, i);
      const char *name =
        g_array_index (profile->metrics, CsHpcrunMetric, value->metric).metric.name;

      if (g_str_equal (name, "CPUTIME (sec)") || g_str_equal (name, "REALTIME (sec)"))
        seconds += value->amount;
    }
  return seconds;
}

/* Without a trace, only the times of the files tell. hpcrun makes its folders as it starts, and
 * writes a profile as it ends. If no run fits between the two, those are the times of a copy. */
static gint64
find_run_start (const char *folder, const char *path, const CsHpcrunProfile *first)
{
  g_autofree char *vdso = g_build_filename (folder, "vdso", NULL);
  const gint64 start = MIN (MIN (get_file_time (folder, TRUE), get_file_time (vdso, TRUE)),
                            get_file_time (path, TRUE));
  const double lasted = (double) (get_file_time (path, FALSE) - start) / CS_NANOSECONDS;

  if (first->trace_start > 0)
    return MIN (first->trace_start, start);
  return lasted >= MAX (count_seconds (first) / 2, SHORTEST_RUN) ? start : 0;
}

static guint64
find_main_call (const CsHpcrunProfile *profile)
{
  const CsHpcrunNode *nodes = (const CsHpcrunNode *) profile->nodes->data;

  for (guint i = 0; profile->thread == 0 && i < profile->nodes->len; i++)
    if (nodes[i].parent == 0 && nodes[i].module != NULL && cs_is_monitor_module (nodes[i].module))
      return nodes[i].address;
  return 0;
}

CsHpcrunSurvey
cs_hpcrun_survey (const char *folder, const GPtrArray *profiles)
{
  for (guint i = 0; i < MIN (profiles->len, MAX_TRIES); i++)
    {
      g_autoptr (CsHpcrunProfile) first = cs_hpcrun_profile_read (profiles->pdata[i], NULL);

      if (first != NULL)
        return (CsHpcrunSurvey){ is_recording_host (profiles, first)
                                   ? find_run_start (folder, profiles->pdata[i], first)
                                   : 0,
                                 find_main_call (first) };
    }
  return (CsHpcrunSurvey){ 0 };
}
