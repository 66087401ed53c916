#include "app/calls/cs-call-row.h"

#include <glib/gi18n.h>

#include "app/widgets/cs-drawing.h"
#include "app/widgets/cs-pane.h"
#include "report/cs-numbers.h"
#include "report/cs-text.h"

#define BAR_OPACITY 0.22F
#define BAR_RADIUS 3
#define LONGEST_TOOLTIP_NAME 400

/* The series colors of a comparison's table. */
#define SAVING_COLOR 0
#define GROWTH_COLOR 1

struct _CsCallRow
{
  GtkBox parent_instance;

  GtkInscription *name_text;
  GtkInscription *value_text;
  GtkInscription *share_text;

  double fraction; /* of the bar; negative for a saving */
  gboolean is_compared;
};

G_DEFINE_FINAL_TYPE (CsCallRow, cs_call_row, GTK_TYPE_BOX)

static void
draw_bar (const CsCallRow *self, GtkSnapshot *snapshot, graphene_rect_t room)
{
  const GdkRGBA color =
    self->is_compared
      ? cs_get_series_color (self->fraction > 0 ? GROWTH_COLOR : SAVING_COLOR, BAR_OPACITY)
      : cs_get_accent_color (BAR_OPACITY);
  GskRoundedRect bar;

  room.size.width = ceilf (room.size.width * (float) MIN (fabs (self->fraction), 1));
  gsk_rounded_rect_init_from_rect (&bar, &room, MIN (room.size.width / 2, BAR_RADIUS));
  gtk_snapshot_push_rounded_clip (snapshot, &bar);
  gtk_snapshot_append_color (snapshot, &color, &room);
  gtk_snapshot_pop (snapshot);
}

static void
cs_call_row_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  const CsCallRow *self = CS_CALL_ROW (widget);
  graphene_rect_t room;

  if (fabs (self->fraction) > 0
      && gtk_widget_compute_bounds (GTK_WIDGET (self->name_text), widget, &room))
    draw_bar (self, snapshot, room);
  GTK_WIDGET_CLASS (cs_call_row_parent_class)->snapshot (widget, snapshot);
}

static void
cs_call_row_class_init (CsCallRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->snapshot = cs_call_row_snapshot;

  gtk_widget_class_set_css_name (widget_class, "callrow");
  cs_class_set_template (klass, "calls/cs-call-row.ui");
  gtk_widget_class_bind_template_child (widget_class, CsCallRow, name_text);
  gtk_widget_class_bind_template_child (widget_class, CsCallRow, value_text);
  gtk_widget_class_bind_template_child (widget_class, CsCallRow, share_text);
}

static void
cs_call_row_init (CsCallRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

char *
cs_format_compared_call (const double *values, CsUnit unit)
{
  g_autofree char *ref = cs_format_value (values[CS_CALL_REF], unit);
  g_autofree char *dev = cs_format_value (values[CS_CALL_DEV], unit);

  return g_strconcat (ref, " → ", dev, NULL);
}

static char *
dup_tooltip (const CsCall *call, const CsCallFormat *format)
{
  g_autofree char *name = cs_text_dup_fitted (call->scope.procedure, LONGEST_TOOLTIP_NAME);
  g_autofree char *module =
    cs_text_dup_fitted (cs_path_get_base (call->scope.module), LONGEST_TOOLTIP_NAME);
  g_autofree char *runs =
    format->is_compared ? cs_format_compared_call (call->values, format->unit) : NULL;
  const char *detail = module;

  if (call->relation == CS_RELATION_SELF)
    detail = _ ("Its own cost, without what it calls");
  else if (call->scope.kind == CS_KIND_OTHER)
    detail = _ ("Cost in no listed function, such as calls that the profile has left out");
  return *detail != '\0' ? g_strjoin ("\n", name, detail, runs, NULL)
                         : g_strjoin ("\n", name, runs, NULL);
}

void
cs_call_row_show (CsCallRow *self, const CsCall *call, const CsCallFormat *format)
{
  const gboolean is_self = call->relation == CS_RELATION_SELF;
  g_autofree char *name = is_self ? g_strdup (_ ("Self")) : cs_scope_dup_short_name (&call->scope);
  g_autofree char *value = (format->is_compared ? cs_format_change : cs_format_value) (
    call->values[CS_CALL_VALUE], format->unit);
  g_autofree char *share = format->is_compared
                             ? cs_format_change (call->values[CS_CALL_PERCENT], CS_UNIT_PERCENT)
                             : cs_format_share (cs_calls_get_share (format->calls, call));
  g_autofree char *label = g_strjoin (", ", name, value, share, NULL);
  g_autofree char *tooltip = dup_tooltip (call, format);

  self->fraction = call->values[CS_CALL_VALUE] / format->full_bar;
  self->is_compared = format->is_compared;
  gtk_inscription_set_text (self->name_text, name);
  gtk_inscription_set_text (self->value_text, value);
  gtk_inscription_set_text (self->share_text, share);
  cs_widget_set_class (self->name_text, "own-cost", is_self);
  cs_widget_set_tooltip (self, tooltip);
  gtk_widget_queue_draw (GTK_WIDGET (self));

  /* The keyboard's focus is on the list's own row around this one. */
  if (gtk_widget_get_parent (GTK_WIDGET (self)) != NULL)
    gtk_accessible_update_property (GTK_ACCESSIBLE (gtk_widget_get_parent (GTK_WIDGET (self))),
                                    GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
}
