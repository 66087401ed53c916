#include "measure/cs-descendants.h"

#include <string.h>
#include <unistd.h>

#include "formats/cs-file.h"
#include "sampler/cs-raw-format.h"

static GPtrArray *
list_threads (GPid process)
{
  g_autofree char *folder = g_strdup_printf ("/proc/%d/task", process);

  return cs_list_folder (folder);
}

/* Empty if the thread has gone. */
static char *
dup_thread_file (GPid process, const char *thread, const char *name)
{
  g_autofree char *path = g_strdup_printf ("/proc/%d/task/%s/%s", process, thread, name);
  char *text = NULL;

  return g_file_get_contents (path, &text, NULL, NULL) ? text : g_strdup ("");
}

static void
add_children (GPid process, GArray *children)
{
  g_autoptr (GPtrArray) threads = list_threads (process);

  for (guint i = 0; i < threads->len; i++)
    {
      g_autofree char *list = dup_thread_file (process, threads->pdata[i], "children");
      char *rest = list;

      for (GPid child; (child = (GPid) g_ascii_strtoll (rest, &rest, 10)) > 0;)
        g_array_append_val (children, child);
    }
}

/* The state follows the thread's name, which is in parentheses. The sampler's own thread keeps
 * running in a process that only sleeps. */
static gboolean
is_working (GPid process)
{
  g_autoptr (GPtrArray) threads = list_threads (process);

  for (guint i = 0; i < threads->len; i++)
    {
      g_autofree char *status = dup_thread_file (process, threads->pdata[i], "stat");
      const char *rest = strrchr (status, ')');

      if (rest != NULL && (g_str_has_prefix (rest, ") R") || g_str_has_prefix (rest, ") D"))
          && (g_ascii_strtoll (status, NULL, 10) == process
              || strstr (status, "(" CS_WATCHER_NAME ")") == NULL))
        return TRUE;
    }
  return FALSE;
}

/* After the name and the state, fields 11 to 14 are the user and system times of the process, and
 * then of its children that have ended. */
static void
add_times (GPid process, CsDescendants *found)
{
  g_autofree char *path = g_strdup_printf ("/proc/%d/stat", process);
  g_autofree char *status = NULL;
  char *rest = g_file_get_contents (path, &status, NULL, NULL) ? strrchr (status, ')') : NULL;

  if (rest == NULL || strlen (rest) < strlen (") R"))
    return;

  rest += strlen (") R");
  for (guint field = 1; field <= 14; field++)
    {
      const gint64 ticks = g_ascii_strtoll (rest, &rest, 10);

      if (field >= 11)
        *(field % 2 == 1 ? &found->user_microseconds : &found->system_microseconds) +=
          ticks * G_USEC_PER_SEC / sysconf (_SC_CLK_TCK);
    }
}

GHashTable *
cs_list_children (void)
{
  g_autoptr (GArray) children = g_array_new (FALSE, FALSE, sizeof (GPid));
  GHashTable *set = g_hash_table_new (NULL, NULL);

  add_children (getpid (), children);
  for (guint i = 0; i < children->len; i++)
    g_hash_table_add (set, GINT_TO_POINTER (g_array_index (children, GPid, i)));
  return set;
}

CsDescendants
cs_look_at_descendants (GHashTable *ignored)
{
  g_autoptr (GArray) processes = g_array_new (FALSE, FALSE, sizeof (GPid));
  CsDescendants found = { .are_daemons = TRUE };

  add_children (getpid (), processes);
  for (guint i = 0; i < processes->len; i++)
    {
      const GPid process = g_array_index (processes, GPid, i);

      if (g_hash_table_contains (ignored, GINT_TO_POINTER (process)))
        continue;

      found.exist = TRUE;
      found.are_working = found.are_working || is_working (process);
      found.are_daemons &= getsid (process) != getsid (0);
      add_times (process, &found);
      add_children (process, processes);
    }
  return found;
}
