#include "formats/xml/cs-xml-loops.h"

#include "model/cs-tally.h"

/* Six digits are off by up to 5e-6, on either side of a comparison. */
#define ROUNDING (1 + 1e-5)

/* What a loop's stored cost is compared with. */
enum
{
  STORED,
  OWN_LINES,
  INNER_LOOPS,
  LOOPS_IN_REGIONS,
  N_SUMS,
};

/* By row, the nearest loop above it in its frame, or the root. NULL if loops hold only lines and
 * calls, on which all writers agree. */
static CsRow *
find_enclosing_loops (const CsTree *tree)
{
  g_autofree CsRow *loops = g_new0 (CsRow, tree->n_rows);
  gboolean is_nested = FALSE;

  for (CsRow row = 1; row < tree->n_rows; row++)
    if (cs_kind_is_statement (tree->kind[row]) || tree->kind[row] == CS_KIND_INLINED_REGION)
      {
        const CsRow parent = tree->parent[row];

        loops[row] = tree->kind[parent] == CS_KIND_LOOP ? parent : loops[parent];
        is_nested |= loops[row] != CS_ROOT_ROW && tree->kind[row] != CS_KIND_LINE;
      }
  return is_nested ? g_steal_pointer (&loops) : NULL;
}

static void
add_values (CsTally *tally, const CsTree *tree, const CsRow *loops, const GArray *values)
{
  for (guint i = 0; i < values->len; i++)
    {
      const CsXmlValue *value = &g_array_index (values, CsXmlValue, i);
      const CsKind kind = tree->kind[value->row];
      const CsRow loop = loops[value->row];

      if (kind == CS_KIND_LOOP)
        cs_tally_add (tally, value->row, STORED, value->value);
      if (loop != CS_ROOT_ROW && kind == CS_KIND_LINE)
        cs_tally_add (tally, loop, OWN_LINES, value->value);
      else if (loop != CS_ROOT_ROW && kind == CS_KIND_LOOP)
        cs_tally_add (tally, loop,
                      tree->parent[value->row] == loop ? INNER_LOOPS : LOOPS_IN_REGIONS,
                      value->value);
    }
}

static gboolean
includes (const double *sums, guint inner)
{
  return sums[inner] > 0 && sums[STORED] > sums[OWN_LINES] * ROUNDING
         && sums[STORED] * ROUNDING >= sums[OWN_LINES] + sums[inner];
}

/* Pruned lines can make a loop look as if it included its inner loops. But a writer treats all
 * alike, so one loop that cannot include them speaks for the rest. */
guint8 *
cs_xml_find_miscounted_loops (const CsXmlHeader *header, const CsTree *tree)
{
  g_autofree CsRow *loops = find_enclosing_loops (tree);
  g_autoptr (CsTally) tally = loops != NULL ? cs_tally_new (tree->n_rows, N_SUMS) : NULL;
  g_autoptr (GArray) miscounted = g_array_new (FALSE, FALSE, sizeof (CsRow));
  g_autoptr (GArray) with_inner = g_array_new (FALSE, FALSE, sizeof (CsRow));
  gboolean may_include_inner = TRUE;
  guint8 *is_miscounted;

  for (guint i = 0; loops != NULL && i < header->metrics->len; i++)
    {
      const CsXmlMetric *metric = g_ptr_array_index (header->metrics, i);

      if (metric->is_raw || metric->cost != CS_COST_EXCLUSIVE || !cs_xml_metric_is_sum (metric))
        continue;

      add_values (tally, tree, loops, metric->values);
      for (const CsRow *loop = tally->touched; loop < tally->touched + tally->n_touched; loop++)
        {
          const double *sums = cs_tally_get (tally, *loop);

          if (sums[OWN_LINES] > sums[STORED] * ROUNDING || includes (sums, LOOPS_IN_REGIONS))
            g_array_append_vals (miscounted, loop, 1);
          else if (includes (sums, INNER_LOOPS))
            g_array_append_vals (with_inner, loop, 1);
          may_include_inner &= !(sums[STORED] * ROUNDING < sums[OWN_LINES] + sums[INNER_LOOPS]);
        }
      cs_tally_clear (tally);
    }

  if (may_include_inner)
    g_array_append_vals (miscounted, with_inner->data, with_inner->len);
  is_miscounted = miscounted->len > 0 ? g_atomic_rc_box_alloc0 (tree->n_rows) : NULL;
  for (guint i = 0; i < miscounted->len; i++)
    is_miscounted[g_array_index (miscounted, CsRow, i)] = TRUE;
  return is_miscounted;
}

CsRow
cs_xml_find_next_own_line (const CsTree *tree, CsRow loop, CsRow row)
{
  for (row++; row < tree->end[loop] && tree->kind[row] != CS_KIND_LINE;)
    row = tree->kind[row] == CS_KIND_INLINED_REGION ? row + 1 : tree->end[row];
  return row < tree->end[loop] ? row : CS_NO_ROW;
}
