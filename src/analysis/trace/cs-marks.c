#include "analysis/trace/cs-marks.h"

/* Takes @flags, which have room for the idle row. */
static GByteArray *
finish (guint8 *flags, guint n_rows)
{
  if (memchr (flags, TRUE, n_rows) != NULL)
    return g_byte_array_new_take (flags, n_rows + 1);

  g_free (flags);
  return NULL;
}

/* @shown_flags are by row of @tree, which @filtering has left. */
static GByteArray *
mark_with_callees (const CsTree *tree, const CsFiltering *filtering, guint8 *shown_flags)
{
  const guint n_rows = tree->n_rows + (filtering != NULL ? filtering->n_hidden : 0);
  guint8 *flags = g_new0 (guint8, n_rows + 1);

  for (CsRow row = 1; row < tree->n_rows; row++)
    shown_flags[row] |= shown_flags[tree->parent[row]];
  for (CsRow row = 0; row < n_rows; row++)
    flags[row] = shown_flags[cs_filtering_find_row (filtering, row)];
  return finish (flags, n_rows);
}

GByteArray *
cs_mark_contexts (const CsTree *tree, const CsFiltering *filtering, const GArray *contexts)
{
  g_autofree guint8 *flags = g_new0 (guint8, tree->n_rows);

  for (guint i = 0; i < contexts->len; i++)
    flags[g_array_index (contexts, CsRow, i)] = TRUE;
  return mark_with_callees (tree, filtering, flags);
}

static GByteArray *
mark_activity (const CsStackCut *cut, CsLabel label)
{
  guint8 *flags = g_new0 (guint8, cut->tree->n_rows + 1);

  for (CsRow row = 0; row < cut->tree->n_rows; row++)
    flags[row] = cut->labels[row] == label;
  return finish (flags, cut->tree->n_rows);
}

GByteArray *
cs_mark_label (const CsStackCut *cut, CsLabel label)
{
  const CsTree *tree = cs_stack_cut_get_shown_tree (cut);
  g_autofree guint8 *flags = NULL;

  if (cs_label_is_activity (label))
    return mark_activity (cut, label);

  flags = g_new0 (guint8, tree->n_rows);
  for (CsRow row = 1; row < tree->n_rows; row++)
    flags[row] =
      cs_kind_is_frame (tree->kind[row]) && cut->labels_by_procedure[tree->procedure[row]] == label;
  return mark_with_callees (tree, cut->filtering, flags);
}

GByteArray *
cs_mark_matches (const CsStackCut *cut, CsNameMatcher *matcher, guint *n_procedures)
{
  const CsTree *tree = cs_stack_cut_get_shown_tree (cut);
  g_autofree guint8 *is_known = g_new0 (guint8, cut->scopes->len);
  g_autofree guint8 *matches = g_new0 (guint8, cut->scopes->len);
  g_autofree guint8 *flags = g_new0 (guint8, tree->n_rows);

  *n_procedures = 0;
  for (CsRow row = 1; row < tree->n_rows; row++)
    if (cs_kind_is_frame (tree->kind[row]))
      {
        const CsLabel label = cut->labels_by_procedure[tree->procedure[row]];

        if (!is_known[label])
          {
            is_known[label] = TRUE;
            matches[label] =
              !!cs_name_matcher_matches (matcher, cs_stack_cut_get_scope (cut, label));
            *n_procedures += matches[label];
          }
        flags[row] = matches[label];
      }
  return mark_with_callees (tree, cut->filtering, flags);
}
