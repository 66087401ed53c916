#include "app/tree/cs-context-ranking.h"

#include "analysis/views/cs-ranked-contexts.h"
#include "report/cs-text.h"

#define LONGEST_NAME 60

struct _CsContextRanking
{
  GObject parent_instance;

  CsRankedContexts *contexts;
};

static void list_model_init (GListModelInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (CsContextRanking,
                               cs_context_ranking,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

static gpointer
cs_context_ranking_get_item (GListModel *model, guint position)
{
  const GArray *rows = CS_CONTEXT_RANKING (model)->contexts->rows;

  return position < rows->len ? cs_row_item_new (g_array_index (rows, CsRow, position), 0) : NULL;
}

static GType
cs_context_ranking_get_item_type (GListModel *model)
{
  return CS_TYPE_ROW_ITEM;
}

static guint
cs_context_ranking_get_n_items (GListModel *model)
{
  return CS_CONTEXT_RANKING (model)->contexts->rows->len;
}

static void
list_model_init (GListModelInterface *iface)
{
  iface->get_item = cs_context_ranking_get_item;
  iface->get_item_type = cs_context_ranking_get_item_type;
  iface->get_n_items = cs_context_ranking_get_n_items;
}

static void
cs_context_ranking_finalize (GObject *object)
{
  CsContextRanking *self = CS_CONTEXT_RANKING (object);

  g_clear_pointer (&self->contexts, cs_ranked_contexts_free);

  G_OBJECT_CLASS (cs_context_ranking_parent_class)->finalize (object);
}

static void
cs_context_ranking_class_init (CsContextRankingClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_context_ranking_finalize;
}

static void
cs_context_ranking_init (CsContextRanking *self)
{
}

CsContextRanking *
cs_context_ranking_new (const CsView *view,
                        CsRow row,
                        const CsMetric *metric,
                        CsProgress *progress,
                        GError **error)
{
  g_autoptr (CsContextRanking) self = g_object_new (CS_TYPE_CONTEXT_RANKING, NULL);

  self->contexts = cs_ranked_contexts_new (view, row, metric, progress, error);
  return self->contexts != NULL ? g_steal_pointer (&self) : NULL;
}

const CsView *
cs_context_ranking_get_view (const CsContextRanking *self)
{
  return self->contexts->view;
}

guint
cs_context_ranking_count_nested (const CsContextRanking *self)
{
  return self->contexts->n_nested;
}

char *
cs_context_ranking_dup_path (const CsContextRanking *self,
                             CsRow context,
                             guint length,
                             const char *separator)
{
  const CsTree *tree = cs_experiment_get_tree (cs_view_get_experiment (self->contexts->view));
  GString *path = g_string_new (NULL);
  guint32 call_line = 0;

  for (guint i = 0; i < length && context != CS_ROOT_ROW; i++)
    {
      const CsScope scope = cs_tree_get_scope (tree, context);
      g_autofree char *name = cs_scope_dup_short_name (&scope);
      g_autofree char *fitted = cs_text_dup_fitted (name, LONGEST_NAME);

      g_string_append_printf (path, "%s%s", i > 0 ? separator : "", fitted);
      if (call_line != 0)
        g_string_append_printf (path, ":%u", call_line);
      call_line = scope.call_line;
      context = cs_tree_find_caller (tree, context);
    }
  if (context != CS_ROOT_ROW)
    g_string_append_printf (path, "%s…", separator);
  return g_string_free (path, FALSE);
}
