#include "cli/cs-progress-line.h"

#include <stdio.h>

#define QUIET_TIME (500 * G_TIME_SPAN_MILLISECOND)
#define UPDATE_TIME (100 * G_TIME_SPAN_MILLISECOND)
#define WIPE_LINE "\r\033[K"

struct _CsProgressLine
{
  CsProgress *progress;
  GAsyncQueue *stop;
  GThread *thread;
};

static gpointer
show_worker (gpointer data)
{
  const CsProgressLine *self = data;
  gboolean is_shown = FALSE;

  while (g_async_queue_timeout_pop (self->stop, is_shown ? UPDATE_TIME : QUIET_TIME) == NULL)
    if (cs_progress_get_stage (self->progress) != NULL)
      {
        (void) fprintf (stderr, WIPE_LINE "%s… %.0f%%", cs_progress_get_stage (self->progress),
                        100 * cs_progress_get_fraction (self->progress));
        is_shown = TRUE;
      }

  if (is_shown)
    (void) fputs (WIPE_LINE, stderr);
  return NULL;
}

CsProgressLine *
cs_progress_line_new (CsProgress *progress)
{
  CsProgressLine *self = g_new (CsProgressLine, 1);

  self->progress = g_object_ref (progress);
  self->stop = g_async_queue_new ();
  self->thread = g_thread_new ("progress", show_worker, self);
  return self;
}

void
cs_progress_line_free (CsProgressLine *self)
{
  g_async_queue_push (self->stop, self);
  g_thread_join (self->thread);
  g_async_queue_unref (self->stop);
  g_object_unref (self->progress);
  g_free (self);
}
