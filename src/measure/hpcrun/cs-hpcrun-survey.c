#include "measure/hpcrun/cs-hpcrun-survey.h"

#include <fcntl.h>
#include <fnmatch.h>
#include <sys/stat.h>
#include <unistd.h>

#include "measure/hpcrun/cs-hpcrun-placeholders.h"
#include "measure/hpcrun/cs-hpcrun-profile.h"
#include "sampler/cs-raw-format.h"

#define MAX_TRIES 16

/* In seconds. A folder may be copied as quickly as the shortest run. */
#define SHORTEST_RUN 0.5
#define FASTEST_CYCLE 1.5e-10

/* A timer may count a little more than the run has lasted. */
#define TIMER_SLACK 0.9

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

/* When the file was last written or, with @use_creation_time, when it was made if that is earlier.
 */
static gint64
get_file_time (const char *path, gboolean use_creation_time)
{
  struct statx status;

  if (statx (AT_FDCWD, path, 0, STATX_MTIME | STATX_BTIME, &status) != 0)
    return G_MAXINT64;
  if (use_creation_time && (status.stx_mask & STATX_BTIME) != 0)
    return MIN (count_nanoseconds (&status.stx_btime), count_nanoseconds (&status.stx_mtime));
  return count_nanoseconds (&status.stx_mtime);
}

/* The least time that the thread can have run, or 0 if its metrics do not tell. */
static double
count_seconds (const CsHpcrunProfile *profile)
{
  static const struct
  {
    const char *pattern;
    double seconds;
  } clocks[] = {
    { "*TIME (sec)", 1 },
    { "*TIME (us*", 1e-6 },
    { "*-clock", 1e-9 },
    { "cycles", FASTEST_CYCLE },
    { "*cpu-cycles", FASTEST_CYCLE },
    { "PAPI_TOT_CYC", FASTEST_CYCLE },
  };
  g_autofree double *totals = g_new0 (double, profile->metrics->len + 1);
  double seconds = 0;

  for (guint i = 0; i < profile->values->len; i++)
    totals[g_array_index (profile->values, CsHpcrunValue, i).metric] +=
      g_array_index (profile->values, CsHpcrunValue, i).amount;
  for (guint i = 0; i < profile->metrics->len; i++)
    for (gsize j = 0; j < G_N_ELEMENTS (clocks); j++)
      if (fnmatch (clocks[j].pattern,
                   g_array_index (profile->metrics, CsHpcrunMetric, i).metric.name, FNM_CASEFOLD)
          == 0)
        seconds = MAX (seconds, totals[i] * clocks[j].seconds);
  return seconds;
}

/* Without a trace, only the times of the files tell. hpcrun makes its folders as it starts, and
 * writes a profile as it ends. Unless the run is known to fit between the two, those may be the
 * times of a copy. */
static gint64
find_run_start (const char *folder, const char *path, const CsHpcrunProfile *first)
{
  g_autofree char *vdso = g_build_filename (folder, "vdso", NULL);
  const gint64 start = MIN (MIN (get_file_time (folder, TRUE), get_file_time (vdso, TRUE)),
                            get_file_time (path, TRUE));
  const double lasted = (double) (get_file_time (path, FALSE) - start) / CS_NANOSECONDS;
  const double seconds = count_seconds (first);

  if (first->trace_start > 0)
    return MIN (first->trace_start, start);
  return seconds >= SHORTEST_RUN && lasted >= seconds * TIMER_SLACK ? start : 0;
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
