#include "report/flame/cs-flame-words.h"

#include <glib/gi18n.h>

#include "analysis/spread/cs-view-spread.h"
#include "report/cs-cells.h"
#include "report/cs-comparison-words.h"
#include "report/cs-numbers.h"
#include "report/cs-text.h"
#include "report/cs-titles.h"
#include "report/flame/cs-flame-parts.h"

#define MAX_NAME_WIDTH 120

static const char *
get_kind_title (const CsView *view)
{
  if (cs_view_get_query (view)->kind == CS_VIEW_HOTSPOTS)
    return _ ("Hotspots");
  if (cs_flame_is_flat (view))
    return _ ("Flat flame graph");
  return cs_view_get_query (view)->kind == CS_VIEW_BOTTOM_UP ? _ ("Bottom-up flame graph")
                                                             : _ ("Top-down flame graph");
}

static char *
dup_label (const CsFlame *self, CsSide side)
{
  return cs_text_dup_printable (cs_comparison_get_pairing (self->comparison)->labels[side]);
}

/* The metric, and in a comparison the run. */
static char *
dup_subject (const CsFlame *self)
{
  const CsPairing *pairing;
  const CsMetric *sum;
  g_autofree char *title = NULL;
  g_autofree char *label = NULL;

  if (self->comparison == NULL)
    return self->metric_title != NULL ? g_strdup (self->metric_title)
                                      : cs_metric_dup_title (self->metric);

  pairing = cs_comparison_get_pairing (self->comparison);
  sum = cs_pairing_get_sum (pairing, self->side, cs_metric_get_info (self->metric)->cost);
  title = cs_metric_dup_title (sum != NULL ? sum : pairing->metrics[self->side]);
  label = dup_label (self, self->side);
  /* Translators: a cost and a run, as in "CPU time in Dev" or "1.20 s in Dev". */
  return g_strdup_printf (_ ("%s in %s"), title, label);
}

char *
cs_flame_dup_title (const CsFlame *self)
{
  const CsFlameBox *root = cs_flame_get_box (self, 0);
  g_autofree char *metric = dup_subject (self);
  g_autofree char *name = cs_flame_dup_box_name (self, root);

  if (root->row == CS_ROOT_ROW)
    /* Translators: as in "Top-down flame graph of CPU time". */
    return g_strdup_printf (C_ ("graph of a metric", "%s of %s"), get_kind_title (self->view),
                            metric);
  /* Translators: as in "Top-down flame graph of CPU time from main". */
  return g_strdup_printf (_ ("%s of %s from %s"), get_kind_title (self->view), metric, name);
}

static char *
dup_cost (const CsFlame *self, double value)
{
  g_autofree char *amount = cs_format_value (value, cs_metric_get_info (self->metric)->unit);
  g_autofree char *share =
    cs_format_share (value / cs_view_get_value (self->view, CS_ROOT_ROW, self->metric));

  /* Translators: as in "48.9 s, 79.1% of the total". */
  return g_strdup_printf (_ ("%s, %s of the total"), amount, share);
}

static char *
dup_search_result (const CsFlameSearch *search)
{
  g_autofree char *text = cs_text_dup_printable (search->text);
  g_autofree char *share = cs_format_share (search->share);

  if (g_hash_table_size (search->names) == 0)
    return g_strdup_printf (_ ("No function matches “%s”."), text);
  return g_strdup_printf (_ ("Matches of “%s” hold %s of the whole run."), text, share);
}

static char *
dup_color_meaning (const CsFlame *self)
{
  const gboolean is_weak = cs_comparison_get_pairing (self->comparison)->scaling == CS_SCALING_WEAK;
  g_autofree char *ref = dup_label (self, CS_SIDE_REF);
  g_autofree char *dev = dup_label (self, CS_SIDE_DEV);

  return g_strdup_printf (is_weak ? _ ("Colors show the change per rank or thread from %s to %s.")
                                  : _ ("Colors show the change from %s to %s."),
                          ref, dev);
}

static char *
join (GPtrArray *texts, const char *separator)
{
  g_ptr_array_add (texts, NULL);
  return g_strjoinv (separator, (GStrv) texts->pdata);
}

char *
cs_flame_dup_summary (const CsFlame *self)
{
  const CsQuery *query = cs_view_get_query (self->view);
  const CsFlameBox *root = cs_flame_get_box (self, 0);
  const guint n_levels = cs_flame_count_levels (self) - 1 - (self->is_cut ? 1 : 0);
  g_autoptr (GPtrArray) texts = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *cost = root->row == CS_ROOT_ROW
                            ? cs_format_value (root->value, cs_metric_get_info (self->metric)->unit)
                            : dup_cost (self, root->value);

  g_ptr_array_add (texts, g_strdup_printf (ngettext ("%s, drawn in %u level.",
                                                     "%s, drawn in %u levels.", n_levels),
                                           cost, n_levels));
  if (self->comparison != NULL)
    g_ptr_array_add (texts, dup_color_meaning (self));
  if (self->search != NULL)
    g_ptr_array_add (texts, dup_search_result (self->search));
  if (self->is_cut)
    g_ptr_array_add (texts, g_strdup (_ ("Deeper rows are merged in the last level.")));
  if (self->is_squeezed)
    g_ptr_array_add (
      texts, g_strdup (_ ("Some rows add up to more than their parent, and are narrowed to fit.")));
  if (query->selection != NULL)
    {
      g_autofree char *threads = cs_thread_selection_dup_description (query->selection);

      g_ptr_array_add (texts, g_strdup_printf (_ ("Only %s."), threads));
    }
  if (query->filters->len > 0)
    g_ptr_array_add (texts, g_strdup (_ ("Filters apply.")));
  return join (texts, " ");
}

char *
cs_flame_dup_box_name (const CsFlame *self, const CsFlameBox *box)
{
  g_autofree char *name = NULL;

  if (box->n_merged > 0)
    return g_strdup_printf (ngettext ("%u more row", "%u more rows", box->n_merged), box->n_merged);

  name = cs_scope_dup_short_name (&box->scope);
  return cs_text_dup_fitted (name, MAX_NAME_WIDTH);
}

static char *
dup_imbalance (const CsFlame *self, CsRow row)
{
  g_autofree char *figure = cs_view_dup_cell_text (self->view, row, self->imbalance);
  g_autofree char *label = cs_view_dup_worst_label (self->view, row, self->imbalance);
  g_autofree char *worst = cs_text_dup_printable (label != NULL ? label : "");

  /* Translators: as in "Imbalance 4.46×, most on rank 4". */
  return g_strdup_printf (_ ("Imbalance %s, most on %s"), figure, worst);
}

static void
add_comparison (GPtrArray *texts, const CsFlame *self, const CsFlameBox *box)
{
  const CsUnit unit = cs_metric_get_info (self->metric)->unit;
  const CsPresence presence = cs_comparison_get_presence (self->comparison, self->view, box->row);
  g_autofree char *diff =
    cs_format_change (cs_flame_get_compared (self, box, CS_COMPARED_DIFF), unit);
  g_autofree char *percent =
    cs_format_change (cs_flame_get_compared (self, box, CS_COMPARED_PERCENT), CS_UNIT_PERCENT);
  g_autofree char *loss =
    cs_format_change (cs_flame_get_compared (self, box, CS_COMPARED_LOSS), CS_UNIT_PERCENT);
  const char *remark = presence != CS_PRESENCE_BOTH ? cs_presence_get_title (presence) : percent;

  for (CsSide side = 0; side < CS_N_SIDES; side++)
    {
      g_autofree char *label = dup_label (self, side);
      g_autofree char *value = cs_format_value (
        cs_flame_get_compared (self, box, side == CS_SIDE_REF ? CS_COMPARED_REF : CS_COMPARED_DEV),
        unit);

      g_ptr_array_add (texts, g_strdup_printf (_ ("%s in %s"), value, label));
    }

  g_ptr_array_add (texts,
                   *remark != '\0' ? g_strdup_printf ("%s (%s)", diff, remark) : g_strdup (diff));
  if (*loss != '\0')
    g_ptr_array_add (texts, g_strdup_printf (_ ("Scaling loss %s"), loss));
}

static void
add_place (GPtrArray *texts, const CsScope *scope)
{
  g_autofree char *call_site = cs_scope_dup_call_site (scope);
  g_autofree char *module = cs_text_dup_printable (cs_path_get_base (scope->module));

  if (*module != '\0' && scope->kind != CS_KIND_MODULE)
    g_ptr_array_add (texts, g_strdup_printf (_ ("In %s"), module));
  if (call_site != NULL)
    g_ptr_array_add (texts, g_strdup_printf (_ ("Call at %s"), call_site));
}

char *
cs_flame_dup_box_text (const CsFlame *self, const CsFlameBox *box, const char *separator)
{
  g_autoptr (GPtrArray) texts = g_ptr_array_new_with_free_func (g_free);

  g_ptr_array_add (texts, cs_flame_dup_box_name (self, box));
  if (self->comparison != NULL && box->n_merged == 0)
    add_comparison (texts, self, box);
  else
    g_ptr_array_add (texts, dup_cost (self, box->value));
  if (!isnan (cs_flame_get_imbalance (self, box)))
    g_ptr_array_add (texts, dup_imbalance (self, box->row));
  if (box->n_merged > 0)
    g_ptr_array_add (texts, g_strdup (_ ("Too narrow or too deep to draw one by one")));
  else
    add_place (texts, &box->scope);
  return join (texts, separator);
}
