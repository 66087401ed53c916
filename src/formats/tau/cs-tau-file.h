#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A timer, a sample, or a path of them. */
typedef struct
{
  const char *name;
  double calls;
  double callees; /* the number of calls that it made */
  double exclusive;
  double inclusive;
  gboolean is_mpi;
} CsTauLine;

/* One thread's profile of one metric. */
typedef struct
{
  char *metric; /* NULL if the file is empty */
  char *metadata;
  GArray *lines; /* of CsTauLine, without those that repeat a cost by parameter */
  GStringChunk *names;
} CsTauFile;

/* The metric that @text names, if it begins as such a file does; otherwise NULL. @n_lines gets the
 * number of timer lines. */
char *cs_tau_dup_metric (const char *text, guint64 *n_lines);

CsTauFile *cs_tau_file_read (const char *path, GError **error);
void cs_tau_file_free (CsTauFile *self);

/* The value of an attribute such as "Hostname", or NULL. */
char *cs_tau_file_dup_attribute (const CsTauFile *self, const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsTauFile, cs_tau_file_free)

G_END_DECLS
