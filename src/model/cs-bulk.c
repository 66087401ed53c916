#include "model/cs-bulk.h"

#include <sys/mman.h>

#define HUGE_PAGE_SIZE ((gsize) 2 * 1024 * 1024)
#define LEAST_PART_SIZE 100000

/* Login nodes have many cores, and many users. */
#define MAX_PARTS 4

typedef struct
{
  CsPartFunc func;
  gpointer user_data;
  guint part;
  guint n_parts;
  GThread *thread;
  GError *error;
} Part;

gpointer
cs_bulk_alloc0 (gsize count, gsize size)
{
  char *memory = g_malloc0_n (count, size);
  const gsize skipped = -GPOINTER_TO_SIZE (memory) % HUGE_PAGE_SIZE;

  if (count * size > skipped + HUGE_PAGE_SIZE)
    madvise (memory + skipped, (count * size - skipped) / HUGE_PAGE_SIZE * HUGE_PAGE_SIZE,
             MADV_HUGEPAGE);
  return memory;
}

guint
cs_bulk_count_parts (guint64 n_items)
{
  const guint n_parts = MIN (n_items / LEAST_PART_SIZE, MAX_PARTS);

  /* Counting the processors reads a file. */
  const guint n_processors = n_parts > 1 ? g_get_num_processors () : 1;

  return CLAMP (n_parts, 1, n_processors);
}

static gpointer
part_worker (gpointer data)
{
  Part *part = data;

  part->func (part->part, part->n_parts, part->user_data, &part->error);
  return NULL;
}

gboolean
cs_bulk_run (guint n_parts, CsPartFunc func, gpointer user_data, GError **error)
{
  g_autofree Part *parts = g_new (Part, n_parts);
  gboolean has_succeeded = TRUE;

  for (guint i = 0; i < n_parts; i++)
    {
      parts[i] = (Part){ func, user_data, i, n_parts };
      if (i > 0)
        parts[i].thread = g_thread_new ("part", part_worker, &parts[i]);
    }

  for (guint i = 0; i < n_parts; i++)
    {
      if (i == 0)
        part_worker (&parts[i]);
      else
        g_thread_join (parts[i].thread);

      if (parts[i].error != NULL)
        {
          g_propagate_error (has_succeeded ? error : NULL, parts[i].error);
          has_succeeded = FALSE;
        }
    }
  return has_succeeded;
}
