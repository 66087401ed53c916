#include "app/source/cs-side-chooser.h"

#include <glib/gi18n.h>

#include "app/state/cs-job.h"
#include "app/widgets/cs-pane.h"

struct _CsSideChooser
{
  GtkBox parent_instance;

  GtkToggleButton *buttons[CS_N_SIDES];
  CsJob *job;
  CsComparison *comparison;
  CsView *view;
  CsRow row;
  CsSide preferred;              /* by the user */
  CsView *own_views[CS_N_SIDES]; /* the latest, whose rows need not be merged again */
};

G_DEFINE_FINAL_TYPE (CsSideChooser, cs_side_chooser, GTK_TYPE_BOX)

static void
found_cb (gpointer owner, gpointer result, const GError *error)
{
  CsSideChooser *self = owner;
  g_autoptr (CsSideRow) found = result;

  if (found == NULL)
    {
      g_signal_emit_by_name (self, "failed", error->message);
      return;
    }

  g_set_object (&self->own_views[cs_side_chooser_get_side (self)], found->view);
  g_signal_emit_by_name (self, "found", found);
}

static void
find (CsSideChooser *self)
{
  const CsSide side = cs_side_chooser_get_side (self);

  cs_job_start (self->job, cs_side_request_new (self->comparison, self->view, self->row, side,
                                                self->own_views[side]));
}

static void
toggled_cb (CsSideChooser *self)
{
  self->preferred = cs_side_chooser_get_side (self);
  find (self);
}

/* A row that only one run has is shown from that run, and the preference outlasts it. */
static void
choose_side (CsSideChooser *self)
{
  const gboolean has_row =
    cs_comparison_find_side_context (self->comparison, self->view, self->row, self->preferred)
    != CS_NO_ROW;

  g_signal_handlers_block_by_func (self->buttons[CS_SIDE_DEV], toggled_cb, self);
  gtk_toggle_button_set_active (self->buttons[has_row ? self->preferred : !self->preferred], TRUE);
  g_signal_handlers_unblock_by_func (self->buttons[CS_SIDE_DEV], toggled_cb, self);
}

static void
cs_side_chooser_dispose (GObject *object)
{
  CsSideChooser *self = CS_SIDE_CHOOSER (object);

  g_clear_object (&self->job);
  g_clear_object (&self->comparison);
  g_clear_object (&self->view);
  for (CsSide side = 0; side < CS_N_SIDES; side++)
    g_clear_object (&self->own_views[side]);

  G_OBJECT_CLASS (cs_side_chooser_parent_class)->dispose (object);
}

static void
cs_side_chooser_class_init (CsSideChooserClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = cs_side_chooser_dispose;

  cs_class_add_signal (klass, "found", G_TYPE_POINTER);
  cs_class_add_signal (klass, "failed", G_TYPE_STRING);
}

static void
cs_side_chooser_init (CsSideChooser *self)
{
  static const CsJobFuncs finding = { cs_side_request_run, found_cb, cs_side_request_free,
                                      (GDestroyNotify) cs_side_row_free };

  self->job = cs_job_new (&finding, self);
  gtk_widget_add_css_class (GTK_WIDGET (self), "linked");
  for (CsSide side = 0; side < CS_N_SIDES; side++)
    {
      GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL);

      self->buttons[side] =
        g_object_new (GTK_TYPE_TOGGLE_BUTTON, "child", label, "focus-on-click", FALSE, NULL);
      gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->buttons[side]));
    }

  self->preferred = CS_SIDE_DEV;
  gtk_toggle_button_set_group (self->buttons[CS_SIDE_DEV], self->buttons[CS_SIDE_REF]);
  gtk_toggle_button_set_active (self->buttons[CS_SIDE_DEV], TRUE);
  g_signal_connect_swapped (self->buttons[CS_SIDE_DEV], "toggled", G_CALLBACK (toggled_cb), self);
}

static void
name_side (CsSideChooser *self, CsSide side)
{
  const char *label = cs_comparison_get_pairing (self->comparison)->labels[side];
  g_autofree char *tooltip = g_strdup_printf (_ ("Show the Source of %s"), label);

  gtk_label_set_text (GTK_LABEL (gtk_button_get_child (GTK_BUTTON (self->buttons[side]))), label);
  cs_widget_set_tooltip (self->buttons[side], tooltip);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->buttons[side]),
                                  GTK_ACCESSIBLE_PROPERTY_LABEL, tooltip, -1);
}

void
cs_side_chooser_find_row (CsSideChooser *self, CsComparison *comparison, CsView *view, CsRow row)
{
  g_return_if_fail (CS_IS_SIDE_CHOOSER (self));

  if (g_set_object (&self->comparison, comparison))
    for (CsSide side = 0; side < CS_N_SIDES; side++)
      {
        g_clear_object (&self->own_views[side]);
        name_side (self, side);
      }

  g_set_object (&self->view, view);
  self->row = row != CS_NO_ROW ? row : CS_ROOT_ROW;
  choose_side (self);
  find (self);
}

CsSide
cs_side_chooser_get_side (const CsSideChooser *self)
{
  return gtk_toggle_button_get_active (self->buttons[CS_SIDE_DEV]) ? CS_SIDE_DEV : CS_SIDE_REF;
}
