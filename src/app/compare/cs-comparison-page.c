#include <glib/gi18n.h>

#include "app/cs-page-private.h"
#include "app/narrowing/cs-narrowing.h"
#include "report/cs-text.h"

static gpointer
compare_worker (gconstpointer wanted, CsProgress *progress, GError **error)
{
  return cs_compared_runs_load (wanted, progress, error);
}

static void
show_obstacle (CsPage *self, const GError *obstacle)
{
  g_autofree char *sentence = cs_error_dup_sentence (obstacle);
  g_autofree char *message = cs_text_dup_printable (sentence);
  g_autofree char *markup = g_markup_escape_text (message, -1);

  adw_status_page_set_description (self->obstacle_page, markup);
  gtk_stack_set_visible_child (self->stack, GTK_WIDGET (self->obstacle_page));
}

static void
compared_cb (gpointer owner, gpointer result, const GError *error)
{
  CsPage *self = owner;
  g_autoptr (CsComparedRuns) runs = result;
  CsProfileView *before = g_steal_pointer (&self->profile_view);

  if (runs == NULL)
    cs_page_show_error (self, error);
  else if (runs->obstacle != NULL)
    show_obstacle (self, runs->obstacle);
  else
    cs_page_show_view (self, cs_profile_view_new (runs->opening, runs->comparison));

  if (runs != NULL)
    cs_compare_bar_show (self->compare_bar, runs);
  if (before != NULL && self->profile_view != NULL)
    cs_profile_view_take_over (self->profile_view, before);
  if (before != NULL)
    gtk_stack_remove (self->stack, GTK_WIDGET (before));
  cs_page_finish_loading (self);
}

static const CsJobFuncs compare_funcs = {
  .work = compare_worker,
  .done = compared_cb,
  .free_request = (GDestroyNotify) cs_compared_runs_free,
  .free_result = (GDestroyNotify) cs_compared_runs_free,
};

void
cs_page_load_comparison (CsPage *self)
{
  cs_page_start_loading (self,
                         cs_compared_runs_copy (cs_compare_bar_get_wanted (self->compare_bar)));
}

GtkWidget *
cs_page_new_comparison (const CsComparedRuns *wanted)
{
  CsPage *self = g_object_new (CS_TYPE_PAGE, NULL);

  self->job = cs_job_new (&compare_funcs, self);
  self->compare_bar = CS_COMPARE_BAR (cs_compare_bar_new (wanted));
  gtk_box_prepend (self->box, GTK_WIDGET (self->compare_bar));
  g_signal_connect_object (self->compare_bar, "changed", G_CALLBACK (cs_page_load_comparison), self,
                           G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}

char *
cs_page_dup_comparison_title (const CsPage *self)
{
  const CsComparedRuns *runs = cs_compare_bar_get_wanted (self->compare_bar);
  g_autofree char *ref = cs_compared_runs_dup_name (runs, CS_SIDE_REF);
  g_autofree char *dev = cs_compared_runs_dup_name (runs, CS_SIDE_DEV);

  /* Translators: the names of two profiles that are compared. */
  return g_strdup_printf (_ ("%s ↔ %s"), ref, dev);
}
