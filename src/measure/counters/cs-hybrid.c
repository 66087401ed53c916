#include "measure/counters/cs-hybrid.h"

#include <linux/perf_event.h>

/* The first number in a file of the PMU, or -1. */
static gint64
read_number (const char *pmu_folder, const char *pmu, const char *name)
{
  g_autofree char *path = g_build_filename (pmu_folder, pmu, name, NULL);
  g_autofree char *text = NULL;

  return g_file_get_contents (path, &text, NULL, NULL) && g_ascii_isdigit (*text)
           ? g_ascii_strtoll (text, NULL, 10)
           : -1;
}

/* Each kind of core has a PMU that lists its "cpus"; other PMUs have no such file. The kernel gives
 * a generic event to just one of them. */
gboolean
cs_pmu_covers_some_cores (const char *pmu_folder, guint32 type)
{
  g_autoptr (GDir) pmus = g_dir_open (pmu_folder, 0, NULL);
  gboolean is_of_cores =
    type == PERF_TYPE_HARDWARE || type == PERF_TYPE_HW_CACHE || type == PERF_TYPE_RAW;
  guint n_kinds = 0;

  for (const char *pmu; pmus != NULL && (pmu = g_dir_read_name (pmus)) != NULL;)
    if (read_number (pmu_folder, pmu, "cpus") >= 0)
      {
        n_kinds++;
        is_of_cores |= read_number (pmu_folder, pmu, "type") == type;
      }
  return is_of_cores && n_kinds > 1;
}
