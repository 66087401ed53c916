#include "app/state/cs-steps.h"

#define FRAME_TIME (16 * G_TIME_SPAN_MILLISECOND)

typedef struct
{
  GSource source;
  gboolean is_paced;
  guint idle;
} Steps;

static void
idle_cb (gpointer user_data)
{
  Steps *self = user_data;

  self->idle = 0;
  g_source_set_ready_time (&self->source, 0);
}

static void
schedule (Steps *self)
{
  g_source_set_ready_time (&self->source, g_get_monotonic_time () + FRAME_TIME);
  if (!self->is_paced && self->idle == 0)
    self->idle = g_idle_add_once (idle_cb, self);
}

static gboolean
dispatch (GSource *source, GSourceFunc step, gpointer user_data)
{
  if (step (user_data) == G_SOURCE_REMOVE)
    return G_SOURCE_REMOVE;

  schedule ((Steps *) source);
  return G_SOURCE_CONTINUE;
}

static void
finalize (GSource *source)
{
  g_clear_handle_id (&((Steps *) source)->idle, g_source_remove);
}

static guint
add (GSourceFunc step, gpointer user_data, gboolean is_paced)
{
  static GSourceFuncs funcs = { .dispatch = dispatch, .finalize = finalize };
  g_autoptr (GSource) source = g_source_new (&funcs, sizeof (Steps));

  ((Steps *) source)->is_paced = is_paced;
  g_source_set_callback (source, step, user_data, NULL);
  schedule ((Steps *) source);
  return g_source_attach (source, NULL);
}

guint
cs_add_steps (GSourceFunc step, gpointer user_data)
{
  return add (step, user_data, FALSE);
}

guint
cs_add_paced_steps (GSourceFunc step, gpointer user_data)
{
  return add (step, user_data, TRUE);
}
