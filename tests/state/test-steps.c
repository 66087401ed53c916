#include "app/state/cs-steps.h"

#define N_STEPS 3

/* That of GTK's frames. */
#define REDRAW_PRIORITY (G_PRIORITY_HIGH_IDLE + 20)

static gboolean
frame_cb (gpointer user_data)
{
  return G_SOURCE_CONTINUE;
}

static gboolean
step_cb (gpointer user_data)
{
  guint *n_steps = user_data;

  return ++*n_steps < N_STEPS;
}

static void
test_endless_frames (void)
{
  guint (*const adders[]) (GSourceFunc, gpointer) = { cs_add_steps, cs_add_paced_steps };

  for (gsize i = 0; i < G_N_ELEMENTS (adders); i++)
    {
      const gint64 deadline = g_get_monotonic_time () + G_TIME_SPAN_MINUTE;
      guint n_steps = 0;
      const guint frames = g_idle_add_full (REDRAW_PRIORITY, frame_cb, NULL, NULL);
      const guint steps = adders[i](step_cb, &n_steps);

      while (n_steps < N_STEPS && g_get_monotonic_time () < deadline)
        g_main_context_iteration (NULL, TRUE);
      g_assert_cmpuint (n_steps, ==, N_STEPS);
      g_assert_null (g_main_context_find_source_by_id (NULL, steps));
      g_source_remove (frames);
    }
}

static void
test_idle_loop (void)
{
  guint n_steps = 0;

  cs_add_steps (step_cb, &n_steps);
  while (g_main_context_iteration (NULL, FALSE))
    continue;
  g_assert_cmpuint (n_steps, ==, N_STEPS);
}

static void
test_removal (void)
{
  guint n_steps = 0;

  g_source_remove (cs_add_steps (step_cb, &n_steps));
  g_assert_false (g_main_context_pending (NULL));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/steps/endless-frames", test_endless_frames);
  g_test_add_func ("/steps/idle-loop", test_idle_loop);
  g_test_add_func ("/steps/removal", test_removal);
  return g_test_run ();
}
