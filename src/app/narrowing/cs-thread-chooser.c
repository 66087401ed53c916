#include "app/narrowing/cs-thread-chooser.h"

struct _CsThreadChooser
{
  AdwBin parent_instance;
};

G_DEFINE_FINAL_TYPE (CsThreadChooser, cs_thread_chooser, ADW_TYPE_BIN)

static void
cs_thread_chooser_class_init (CsThreadChooserClass *klass)
{
}

static void
cs_thread_chooser_init (CsThreadChooser *self)
{
}

GtkWidget *
cs_thread_chooser_new (CsPageState *state)
{
  return g_object_new (CS_TYPE_THREAD_CHOOSER, NULL);
}
