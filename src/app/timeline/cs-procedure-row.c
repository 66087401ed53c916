#include "app/timeline/cs-procedure-row.h"

#include "app/widgets/cs-drawing.h"
#include "app/widgets/cs-pane.h"
#include "report/cs-numbers.h"
#include "report/cs-text.h"
#include "report/timeline/cs-label-painter.h"
#include "report/timeline/cs-trace-words.h"

#define LONGEST_NAME 1000
#define LEAST_TIME_CHARS 7
#define OUTLINE_OPACITY 0.2

struct _CsProcedureRow
{
  GtkBox parent_instance;

  GtkInscription *depth;
  GtkDrawingArea *swatch;
  GtkInscription *name;
  GtkInscription *time;
  GtkInscription *share;

  char *tooltip;
  CsColor color;
  const CsPalette *palette;
};

G_DEFINE_FINAL_TYPE (CsProcedureRow, cs_procedure_row, GTK_TYPE_BOX)

/* The outline is for <no activity>, whose colour is nearly the background's. */
static void
draw_swatch (GtkDrawingArea *swatch, cairo_t *cr, int width, int height, gpointer user_data)
{
  const CsProcedureRow *self = user_data;

  if (self->palette == NULL)
    return;

  cs_color_apply (cs_color_mix (self->palette->text, self->color, OUTLINE_OPACITY), cr);
  cairo_paint (cr);
  cs_color_apply (self->color, cr);
  cairo_rectangle (cr, 1, 1, width - 2, height - 2);
  cairo_fill (cr);
}

/* Setting a tooltip's text asks the display where the pointer is, which is slow for a whole list.
 */
static gboolean
cs_procedure_row_query_tooltip (GtkWidget *widget,
                                int x,
                                int y,
                                gboolean by_key,
                                GtkTooltip *tooltip)
{
  gtk_tooltip_set_text (tooltip, CS_PROCEDURE_ROW (widget)->tooltip);
  return TRUE;
}

static void
cs_procedure_row_finalize (GObject *object)
{
  g_free (CS_PROCEDURE_ROW (object)->tooltip);

  G_OBJECT_CLASS (cs_procedure_row_parent_class)->finalize (object);
}

static void
cs_procedure_row_class_init (CsProcedureRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = cs_procedure_row_finalize;
  widget_class->query_tooltip = cs_procedure_row_query_tooltip;

  cs_class_set_template (klass, "timeline/cs-procedure-row.ui");
  gtk_widget_class_bind_template_child (widget_class, CsProcedureRow, depth);
  gtk_widget_class_bind_template_child (widget_class, CsProcedureRow, swatch);
  gtk_widget_class_bind_template_child (widget_class, CsProcedureRow, name);
  gtk_widget_class_bind_template_child (widget_class, CsProcedureRow, time);
  gtk_widget_class_bind_template_child (widget_class, CsProcedureRow, share);
}

static void
cs_procedure_row_init (CsProcedureRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
  gtk_drawing_area_set_draw_func (self->swatch, draw_swatch, self, NULL);
}

static void
show_procedure (CsProcedureRow *self,
                const CsTimelineState *state,
                const CsStackCut *cut,
                CsLabel label,
                CsLabel hue)
{
  const CsScope *scope = cs_stack_cut_get_scope (cut, label);
  const CsChartStyle style = { cs_get_current_palette () };
  g_autoptr (CsLabelPainter) painter =
    cs_label_painter_new (cut, cs_page_colors_get (state->page->colors), &style);
  g_autofree char *name = cs_label_dup_name (cut, label);
  g_autofree char *printable =
    cs_text_dup_printable (cs_label_is_activity (label) ? name : scope->procedure);
  g_autofree char *full_name = cs_text_dup_fitted (printable, LONGEST_NAME);
  g_autofree char *module = cs_text_dup_printable (scope->module);

  g_free (self->tooltip);
  self->tooltip = g_strjoin ("\n", full_name, *module != '\0' ? module : NULL, NULL);
  self->palette = style.palette;
  self->color = cs_label_painter_get_color (painter, hue);
  gtk_widget_queue_draw (GTK_WIDGET (self->swatch));
  gtk_inscription_set_text (self->name, name);

  /* A library's nameless procedures differ only in the address at the end. */
  gtk_inscription_set_text_overflow (self->name, strstr (name, "@0x") != NULL
                                                   ? GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_MIDDLE
                                                   : GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END);
}

static void
show_text (GtkInscription *inscription, const char *text)
{
  gtk_inscription_set_text (inscription, text);
  gtk_widget_set_visible (GTK_WIDGET (inscription), TRUE);
}

void
cs_procedure_row_show_frame (CsProcedureRow *self,
                             const CsTimelineState *state,
                             CsRow frame,
                             guint depth)
{
  const CsStackCut *cut = cs_cut_loader_get_cut (state->cuts);
  g_autofree char *number = g_strdup_printf ("%u", depth);

  show_procedure (self, state, cut, cs_stack_cut_get_frame_label (cut, frame),
                  cs_stack_cut_get_frame_color_label (cut, frame));
  gtk_inscription_set_min_chars (self->depth, MAX (strlen (number), 2));
  show_text (self->depth, number);
}

void
cs_procedure_row_show_time (CsProcedureRow *self,
                            const CsTimelineState *state,
                            const CsTraceStatistics *statistics,
                            guint position)
{
  const CsProcedureTime *entry = &g_array_index (statistics->ranking, CsProcedureTime, position);
  g_autofree char *time = cs_format_duration (entry->seconds);
  g_autofree char *share = cs_format_share (cs_trace_statistics_get_share (statistics, position));

  show_procedure (self, state, statistics->cut, entry->label, entry->label);
  gtk_inscription_set_min_chars (self->time, MAX (g_utf8_strlen (time, -1), LEAST_TIME_CHARS));
  show_text (self->time, time);
  show_text (self->share, share);
}
