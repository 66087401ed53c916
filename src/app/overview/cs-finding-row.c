#include "app/overview/cs-finding-row.h"

#include "analysis/cs-thread-query.h"
#include "app/overview/cs-work-chart.h"
#include "app/widgets/cs-pane.h"
#include "report/cs-numbers.h"

struct _CsFindingRow
{
  GtkListBoxRow parent_instance;

  GtkLabel *title;
  GtkLabel *place;
  GtkLabel *value;
  GtkLabel *share;
  GtkLevelBar *bar;
  GtkBox *details;
  GtkLabel *detail;

  CsPageState *state; /* its profile owns the evidence's metric */
  CsJump evidence;
  CsGrouping grouping;
  CsThreadSelection *rank; /* whose threads were compared, in a run of several; or NULL */
  CsGroups *groups;        /* if it is about one of these */
  guint group;
};

G_DEFINE_FINAL_TYPE (CsFindingRow, cs_finding_row, GTK_TYPE_LIST_BOX_ROW)

static CsJump
choose_evidence (const CsFinding *finding)
{
  CsJump evidence = { CS_VIEW_BOTTOM_UP, finding->context, finding->metric };

  switch (finding->kind)
    {
    case CS_FINDING_HOT_PATH:
    case CS_FINDING_GPU_KERNELS:
    case CS_FINDING_GPU_COPIES:
      return (CsJump){ CS_VIEW_TOP_DOWN, CS_NO_ROW, finding->metric, .follows_hot_path = TRUE };
    case CS_FINDING_IMBALANCE:
      evidence.figure = CS_FIGURE_LOST;
      break;
    case CS_FINDING_FUNCTION:
      evidence.follows_hot_path = TRUE;
      break;
    case CS_FINDING_LOOP:
      evidence.kind = CS_VIEW_FLAT;
      break;
    case CS_FINDING_FAILED_UNWINDS:
      evidence.kind = CS_VIEW_TOP_DOWN;
      break;
    case CS_FINDING_LOAD_BALANCE:
      evidence.context = CS_NO_ROW;
      evidence.figure = CS_FIGURE_LOST;
      break;
    case CS_FINDING_COMMUNICATION:
      evidence.context = CS_NO_ROW;
      break;
    case CS_FINDING_CHANGE:
      evidence.metric = NULL;
      break;
    case CS_FINDING_GROUP:
    case CS_FINDING_WAITING:
    case CS_FINDING_KERNEL:
    case CS_FINDING_LAUNCHER:
    default:
      break;
    }
  return evidence;
}

static void
show_action (GtkWidget *row, const char *name, GVariant *parameter)
{
  const CsFindingRow *self = CS_FINDING_ROW (row);
  CsThreadOptions options = cs_view_loader_get_query (self->state->loader)->spread;
  g_autoptr (CsThreadSelection) members =
    self->groups != NULL ? cs_groups_select (self->groups, self->group) : NULL;

  if (members != NULL)
    cs_view_loader_choose_threads (self->state->loader, members);

  /* The table must compare the same ranks or threads as the finding did. */
  if (self->evidence.figure != CS_FIGURE_NONE)
    {
      if (self->rank != NULL)
        cs_view_loader_choose_threads (self->state->loader, self->rank);
      options.grouping = self->grouping;
      options.coverage = CS_COVERAGE_WORKING;
      cs_view_loader_set_spread (self->state->loader, options);
    }
  cs_cursor_jump (self->state->cursor, &self->evidence);
}

static void
cs_finding_row_finalize (GObject *object)
{
  g_clear_object (&CS_FINDING_ROW (object)->state);
  g_clear_object (&CS_FINDING_ROW (object)->rank);
  g_clear_object (&CS_FINDING_ROW (object)->groups);

  G_OBJECT_CLASS (cs_finding_row_parent_class)->finalize (object);
}

static void
cs_finding_row_class_init (CsFindingRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = cs_finding_row_finalize;
  gtk_widget_class_install_action (widget_class, "finding.show", NULL, show_action);

  cs_class_set_template (klass, "overview/cs-finding-row.ui");
  gtk_widget_class_bind_template_child (widget_class, CsFindingRow, title);
  gtk_widget_class_bind_template_child (widget_class, CsFindingRow, place);
  gtk_widget_class_bind_template_child (widget_class, CsFindingRow, value);
  gtk_widget_class_bind_template_child (widget_class, CsFindingRow, share);
  gtk_widget_class_bind_template_child (widget_class, CsFindingRow, bar);
  gtk_widget_class_bind_template_child (widget_class, CsFindingRow, details);
  gtk_widget_class_bind_template_child (widget_class, CsFindingRow, detail);
}

static void
cs_finding_row_init (CsFindingRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  /* The default levels would colour a small share as a warning. */
  gtk_level_bar_remove_offset_value (self->bar, GTK_LEVEL_BAR_OFFSET_LOW);
  gtk_level_bar_remove_offset_value (self->bar, GTK_LEVEL_BAR_OFFSET_HIGH);
  gtk_level_bar_remove_offset_value (self->bar, GTK_LEVEL_BAR_OFFSET_FULL);
}

static CsThreadSelection *
select_worst_rank (const CsView *view, const CsFinding *finding)
{
  g_autofree char *rank = g_strdup_printf ("%" G_GINT64_FORMAT, finding->worst_rank);

  return cs_thread_selection_new_from_lists (
    cs_experiment_get_original (cs_view_get_experiment (view)),
    cs_view_find_thread_group (view, finding->metric), rank, NULL, NULL);
}

GtkWidget *
cs_finding_row_new (CsPageState *state,
                    const CsFindings *findings,
                    const CsFinding *finding,
                    const CsTitler *titler)
{
  CsFindingRow *self = g_object_new (CS_TYPE_FINDING_ROW, NULL);
  g_autofree char *title = cs_findings_dup_title (findings, finding, titler);
  g_autofree char *detail = cs_findings_dup_detail (findings, finding);
  g_autofree char *value = cs_finding_dup_value (finding);
  g_autofree char *share = cs_format_share (finding->share);
  g_autofree char *description = g_strjoin (", ", value, share, detail, NULL);
  g_autofree char *tooltip = g_strjoin ("\n", title, *detail != '\0' ? detail : NULL, NULL);

  self->state = g_object_ref (state);
  self->evidence = choose_evidence (finding);
  self->grouping = finding->grouping;
  self->groups = finding->kind == CS_FINDING_GROUP ? g_object_ref (findings->groups) : NULL;
  self->group = finding->group;
  if (finding->kind == CS_FINDING_IMBALANCE && finding->grouping == CS_GROUPING_THREAD
      && findings->n_ranks > 1)
    self->rank = select_worst_rank (findings->view, finding);

  gtk_label_set_text (self->title, title);
  gtk_label_set_text (cs_finding_has_long_detail (finding) ? self->detail : self->place, detail);
  gtk_widget_set_visible (GTK_WIDGET (self->details),
                          cs_finding_has_long_detail (finding) && !g_str_equal (detail, title));
  if (finding->bars != NULL)
    gtk_box_append (self->details, cs_work_chart_new (finding));
  gtk_label_set_text (self->value, value);
  gtk_label_set_text (self->share, share);
  gtk_level_bar_set_value (self->bar, fmin (fabs (finding->share), 1));
  gtk_widget_set_tooltip_text (GTK_WIDGET (self), tooltip);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  description, -1);
  return GTK_WIDGET (self);
}
