#include "app/widgets/cs-job-spinner.h"

#define PATIENCE_MS 200

struct _CsJobSpinner
{
  AdwBin parent_instance;

  guint n_busy;
  guint start_source;
};

G_DEFINE_FINAL_TYPE (CsJobSpinner, cs_job_spinner, ADW_TYPE_BIN)

static void
set_spinning (CsJobSpinner *self, gboolean is_spinning)
{
  gtk_spinner_set_spinning (GTK_SPINNER (adw_bin_get_child (ADW_BIN (self))), is_spinning);
}

static void
start_cb (gpointer user_data)
{
  CsJobSpinner *self = user_data;

  self->start_source = 0;
  set_spinning (self, TRUE);
}

static void
busy_changed_cb (CsJob *job, GParamSpec *pspec, CsJobSpinner *self)
{
  const gboolean is_busy = cs_job_is_busy (job);

  self->n_busy += is_busy ? 1 : -1;
  if (is_busy && self->n_busy == 1)
    {
      self->start_source = g_timeout_add_once (PATIENCE_MS, start_cb, self);
    }
  else if (self->n_busy == 0)
    {
      g_clear_handle_id (&self->start_source, g_source_remove);
      set_spinning (self, FALSE);
    }
}

static void
cs_job_spinner_dispose (GObject *object)
{
  g_clear_handle_id (&CS_JOB_SPINNER (object)->start_source, g_source_remove);

  G_OBJECT_CLASS (cs_job_spinner_parent_class)->dispose (object);
}

static void
cs_job_spinner_class_init (CsJobSpinnerClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = cs_job_spinner_dispose;
}

static void
cs_job_spinner_init (CsJobSpinner *self)
{
  adw_bin_set_child (ADW_BIN (self), gtk_spinner_new ());
}

void
cs_job_spinner_add (CsJobSpinner *self, CsJob *job)
{
  g_signal_connect_object (job, "notify::busy", G_CALLBACK (busy_changed_cb), self,
                           G_CONNECT_DEFAULT);
}
