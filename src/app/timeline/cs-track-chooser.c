#include <glib/gi18n.h>

#include "analysis/trace/cs-track-choice.h"
#include "app/state/cs-job.h"
#include "app/state/cs-timeline-state.h"
#include "app/widgets/cs-pane.h"

/* A button whose popover chooses the timeline's tracks by pattern, kind and number of samples.
 * Another beside it counts the empty tracks that are left out, and brings them back. */
G_DECLARE_FINAL_TYPE (CsTrackChooser, cs_track_chooser, CS, TRACK_CHOOSER, CsPane)

struct _CsTrackChooser
{
  CsPane parent_instance;

  GtkButton *empty_button;
  GtkMenuButton *button;
  GtkEditable *pattern_entry;
  GtkCheckButton *cpu_check;
  GtkCheckButton *gpu_check;
  GtkCheckButton *empty_check;
  GtkSpinButton *samples_button;
  GtkLabel *result_label;

  CsTimelineState *state;
  guint most_samples; /* on any track */
  guint n_empty;
  CsJob *job;
  CsTrackChoice *asked; /* of the job */
};

typedef struct
{
  CsTrace *trace;
  CsTrackChoice *choice;
} Request;

G_DEFINE_FINAL_TYPE (CsTrackChooser, cs_track_chooser, CS_TYPE_PANE)

static void
free_request (gpointer data)
{
  Request *request = data;

  g_object_unref (request->trace);
  cs_track_choice_free (request->choice);
  g_free (request);
}

static gpointer
choice_worker (gconstpointer data, CsProgress *progress, GError **error)
{
  const Request *request = data;

  return cs_choose_tracks (request->trace, request->choice);
}

static CsThreadList *
get_threads (const CsTrackChooser *self)
{
  return cs_trace_get_threads (self->state->trace);
}

/* Only while no other reason hides any track, since it would then bring back fewer. */
static void
offer_empty_tracks (CsTrackChooser *self, gboolean is_offered)
{
  g_autofree char *label =
    g_strdup_printf (ngettext ("Show %u Empty", "Show %u Empty", self->n_empty), self->n_empty);

  gtk_button_set_label (self->empty_button, label);
  gtk_label_set_ellipsize (GTK_LABEL (gtk_button_get_child (self->empty_button)),
                           PANGO_ELLIPSIZE_END);
  gtk_widget_set_visible (GTK_WIDGET (self->empty_button), is_offered);
}

static void
show_empty_cb (CsTrackChooser *self)
{
  gtk_check_button_set_active (self->empty_check, TRUE);
}

static void
show_choice (CsTrackChooser *self, gboolean has_failed)
{
  const CsTrackChoice *choice = cs_navigator_get_choice (self->state->navigator);
  const guint n_chosen = cs_navigator_get_whole (self->state->navigator)->tracks->len;
  const guint n_tracks = cs_thread_list_get_length (get_threads (self));
  const gboolean lacks_only_empty = self->n_empty > 0 && n_chosen + self->n_empty == n_tracks
                                    && !choice->takes_empty && choice->min_samples == 0
                                    && *choice->pattern == '\0';
  const gboolean wants_too_many = has_failed && self->asked->min_samples > self->most_samples;
  g_autofree char *example = cs_thread_list_dup_label (get_threads (self), n_tracks - 1);
  g_autofree char *title = g_strdup_printf (_ ("Tracks: %u of %u"), n_chosen, n_tracks);
  g_autofree char *advice = NULL;

  if (!has_failed && cs_navigator_is_overruled (self->state->navigator))
    advice =
      g_strdup (_ ("No track of the chosen threads matches, so all their tracks are shown."));
  else if (wants_too_many)
    advice = g_strdup_printf (
      ngettext ("No track has more than %u sample, so the previous choice is kept.",
                "No track has more than %u samples, so the previous choice is kept.",
                self->most_samples),
      self->most_samples);
  else
    advice = g_strdup_printf (
      has_failed
        ? _ ("No track matches, so the previous choice is kept. Names look like “%s”.")
        : _ ("Type part of a name such as “%s”, in whole words. Separate patterns with commas."),
      example);

  gtk_menu_button_set_label (self->button,
                             n_chosen < n_tracks && !lacks_only_empty ? title : _ ("Tracks"));
  offer_empty_tracks (self, lacks_only_empty);
  gtk_label_set_text (self->result_label, advice);
  cs_widget_set_class (self->pattern_entry, "error", has_failed && !wants_too_many);
  cs_widget_set_class (self->samples_button, "error", has_failed && self->asked->min_samples > 0);
}

static void
chosen_cb (gpointer owner, gpointer result, const GError *error)
{
  CsTrackChooser *self = owner;
  g_autoptr (GArray) tracks = result;

  show_choice (self, !cs_navigator_choose_tracks (self->state->navigator, self->asked, tracks));
}

static void
choose (CsTrackChooser *self)
{
  const CsTrackChoice choice = {
    .pattern = gtk_editable_get_text (self->pattern_entry),
    .takes_cpu = gtk_check_button_get_active (self->cpu_check),
    .takes_gpu = gtk_check_button_get_active (self->gpu_check),
    .takes_empty = gtk_check_button_get_active (self->empty_check),
    .min_samples = (guint) gtk_spin_button_get_value (self->samples_button),
  };
  Request *request = g_new (Request, 1);

  g_clear_pointer (&self->asked, cs_track_choice_free);
  self->asked = cs_track_choice_copy (&choice);
  *request = (Request){ g_object_ref (self->state->trace), cs_track_choice_copy (&choice) };
  cs_job_start (self->job, request);
}

static void
recalled_cb (CsTrackChooser *self)
{
  const CsTrackChoice *choice = cs_navigator_get_choice (self->state->navigator);

  gtk_editable_set_text (self->pattern_entry, choice->pattern);
  gtk_check_button_set_active (self->cpu_check, choice->takes_cpu);
  gtk_check_button_set_active (self->gpu_check, choice->takes_gpu);
  gtk_check_button_set_active (self->empty_check, choice->takes_empty);
  gtk_spin_button_set_value (self->samples_button, choice->min_samples);

  /* Setting the fields has asked for tracks that the state has already. */
  cs_job_cancel (self->job);
  show_choice (self, FALSE);
}

static void
whole_changed_cb (CsTrackChooser *self)
{
  show_choice (self, FALSE);
}

static void
close_cb (CsTrackChooser *self)
{
  gtk_menu_button_popdown (self->button);
}

static void
cs_track_chooser_dispose (GObject *object)
{
  CsTrackChooser *self = CS_TRACK_CHOOSER (object);

  G_OBJECT_CLASS (cs_track_chooser_parent_class)->dispose (object);

  g_clear_object (&self->job);
  g_clear_pointer (&self->asked, cs_track_choice_free);
}

static void
cs_track_chooser_bind (CsPane *pane, GObject *state)
{
  CsTrackChooser *self = CS_TRACK_CHOOSER (pane);
  CsTrace *trace = CS_TIMELINE_STATE (state)->trace;
  g_autoptr (GArray) tracks = cs_thread_list_dup_positions (cs_trace_get_threads (trace));
  const guint64 most_samples = cs_tracks_count_most_samples (tracks, trace);
  gboolean has_gpu;

  self->state = CS_TIMELINE_STATE (state);
  self->most_samples = MIN (most_samples, G_MAXUINT);
  self->n_empty = cs_tracks_count_empty (tracks, trace);
  has_gpu = cs_thread_list_count_gpu_streams (get_threads (self)) > 0;
  gtk_widget_set_visible (GTK_WIDGET (self->cpu_check), has_gpu);
  gtk_widget_set_visible (GTK_WIDGET (self->gpu_check), has_gpu);
  cs_follow (self->state->navigator, "recalled", recalled_cb, self);
  cs_follow (self->state->navigator, "notify::whole", whole_changed_cb, self);
  recalled_cb (self);
}

static void
cs_track_chooser_class_init (CsTrackChooserClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  CS_PANE_CLASS (klass)->bind = cs_track_chooser_bind;
  G_OBJECT_CLASS (klass)->dispose = cs_track_chooser_dispose;

  cs_class_set_template (klass, "timeline/cs-track-chooser.ui");
  gtk_widget_class_bind_template_child (widget_class, CsTrackChooser, empty_button);
  gtk_widget_class_bind_template_child (widget_class, CsTrackChooser, button);
  gtk_widget_class_bind_template_child (widget_class, CsTrackChooser, pattern_entry);
  gtk_widget_class_bind_template_child (widget_class, CsTrackChooser, cpu_check);
  gtk_widget_class_bind_template_child (widget_class, CsTrackChooser, gpu_check);
  gtk_widget_class_bind_template_child (widget_class, CsTrackChooser, empty_check);
  gtk_widget_class_bind_template_child (widget_class, CsTrackChooser, samples_button);
  gtk_widget_class_bind_template_child (widget_class, CsTrackChooser, result_label);
  gtk_widget_class_bind_template_callback (widget_class, choose);
  gtk_widget_class_bind_template_callback (widget_class, close_cb);
  gtk_widget_class_bind_template_callback (widget_class, show_empty_cb);
}

static void
cs_track_chooser_init (CsTrackChooser *self)
{
  static const CsJobFuncs funcs = { choice_worker, chosen_cb, free_request,
                                    (GDestroyNotify) g_array_unref };

  gtk_widget_init_template (GTK_WIDGET (self));
  self->job = cs_job_new (&funcs, self);
}
