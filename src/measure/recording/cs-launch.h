#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* How this process was started. */
typedef struct
{
  gint64 rank;   /* negative unless a launcher has started it */
  guint n_ranks; /* 0 if unknown */
  char *job;     /* common to the job's ranks, and usable in a file name; may be empty */
} CsLaunch;

void cs_launch_init (CsLaunch *self);
void cs_launch_clear (CsLaunch *self);

/* The value of CS_RAW_LAUNCHERS_VARIABLE for the programs that this process starts. */
char *cs_launch_dup_fingerprints (void);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CsLaunch, cs_launch_clear)

G_END_DECLS
