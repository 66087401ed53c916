#include "measure/hpcrun/cs-hpcrun-contexts.h"

#include "measure/hpcrun/cs-hpcrun-placeholders.h"

#define UNKNOWN G_MAXUINT32

struct _CsHpcrunContexts
{
  const CsHpcrunProfile *profile;
  CsHpcrunModules *modules;
  const CsHpcrunSurvey *survey;
  CsDraft *draft;
  GPtrArray *missing;

  GHashTable *modules_by_path; /* so that the shared table is seldom locked */
  CsNode *calls;               /* by node: what its children go below, or UNKNOWN */
  CsHpcrunChain *chains;
  GArray *steps;
  GArray *pending;
};

CsHpcrunContexts *
cs_hpcrun_contexts_new (const CsHpcrunProfile *profile,
                        CsHpcrunModules *modules,
                        const CsHpcrunSurvey *survey,
                        CsDraft *draft,
                        GPtrArray *missing)
{
  CsHpcrunContexts *self = g_new (CsHpcrunContexts, 1);

  *self = (CsHpcrunContexts){ profile,
                              modules,
                              survey,
                              draft,
                              missing,
                              g_hash_table_new (NULL, NULL),
                              g_new (CsNode, profile->nodes->len),
                              g_new (CsHpcrunChain, profile->nodes->len),
                              g_array_new (FALSE, FALSE, sizeof (CsDraftStep)),
                              g_array_new (FALSE, FALSE, sizeof (guint32)) };
  for (guint i = 0; i < profile->nodes->len; i++)
    self->calls[i] = self->chains[i].last = UNKNOWN;
  return self;
}

void
cs_hpcrun_contexts_free (CsHpcrunContexts *self)
{
  g_hash_table_unref (self->modules_by_path);
  g_free (self->calls);
  g_free (self->chains);
  g_array_unref (self->steps);
  g_array_unref (self->pending);
  g_free (self);
}

static const CsHpcrunNode *
get_node (const CsHpcrunContexts *self, guint32 node)
{
  return &g_array_index (self->profile->nodes, CsHpcrunNode, node);
}

const CsHpcrunModule *
cs_hpcrun_contexts_get_module (CsHpcrunContexts *self, guint32 node)
{
  const char *path = get_node (self, node)->module;
  const CsHpcrunModule *module = g_hash_table_lookup (self->modules_by_path, path);

  if (module == NULL && path != NULL)
    {
      module = cs_hpcrun_modules_get (self->modules, path, self->survey->run_start, self->missing);
      g_hash_table_insert (self->modules_by_path, (char *) path, (gpointer) module);
    }
  return module;
}

/* Only entries lie right below the root. */
static CsHpcrunChain
add_chain (const CsHpcrunContexts *self, CsNode caller, const CsDraftStep *steps, guint n_steps)
{
  CsHpcrunChain chain;

  chain.last = chain.frame = cs_draft_add_step (
    self->draft,
    caller != CS_DRAFT_ROOT ? caller : cs_draft_add_entry (self->draft, CS_ENTRY_PARTIAL), steps);
  for (guint i = 1; i < n_steps; i++)
    chain.last = cs_draft_add_step (self->draft, chain.last, &steps[i]);
  return chain;
}

static CsHpcrunChain
add_placeholder (const CsHpcrunContexts *self, CsNode caller, const CsPlaceholder *placeholder)
{
  CsNode context = CS_DRAFT_ROOT;

  if (placeholder->kind == CS_KIND_ENTRY && caller == CS_DRAFT_ROOT)
    context = cs_draft_add_entry (self->draft, placeholder->entry);
  else if (placeholder->kind != CS_KIND_ROOT)
    context =
      add_chain (self, caller, &(CsDraftStep){ CS_KIND_FUNCTION, placeholder->name }, 1).last;
  return (CsHpcrunChain){ context, context };
}

static CsHpcrunChain
add_in_no_module (const CsHpcrunContexts *self, const CsHpcrunNode *node, CsNode caller)
{
  char code[CS_PLACEHOLDER_CODE_SIZE];
  const CsPlaceholder placeholder =
    self->profile->version >= 4
      ? cs_placeholder_from_code (node->address, code)
      : cs_placeholder_from_old_address (node->address, caller == CS_DRAFT_ROOT);

  return add_placeholder (self, caller, &placeholder);
}

/* The workers of an OpenMP region have the main thread's frames too. */
static CsHpcrunChain
add_old_entry (const CsHpcrunContexts *self, const CsHpcrunNode *node)
{
  const gboolean is_main = self->profile->thread == 0 || node->address == self->survey->main_call;
  const CsNode entry =
    cs_draft_add_entry (self->draft, is_main ? CS_ENTRY_PROGRAM : CS_ENTRY_THREAD);

  return (CsHpcrunChain){ entry, entry };
}

/* Before version 4, a caller has its return address, which may lie on the next line. */
static CsHpcrunChain
add_node (CsHpcrunContexts *self, guint32 position, CsNode caller, gboolean is_calling)
{
  const CsHpcrunNode *node = get_node (self, position);
  const gboolean is_old = self->profile->version < 4;
  CsPlaceholder placeholder;

  if (node->module == NULL)
    return add_in_no_module (self, node, caller);
  if (is_old && caller == CS_DRAFT_ROOT && cs_is_monitor_module (node->module))
    return add_old_entry (self, node);

  cs_hpcrun_module_find_steps (cs_hpcrun_contexts_get_module (self, position),
                               node->address - (is_old && is_calling), self->steps);
  if (is_old
      && cs_placeholder_from_function (&g_array_index (self->steps, CsDraftStep, 0), &placeholder))
    return add_placeholder (self, caller, &placeholder);
  return add_chain (self, caller, (const CsDraftStep *) self->steps->data, self->steps->len);
}

CsHpcrunChain
cs_hpcrun_contexts_find_below (CsHpcrunContexts *self, guint32 node, CsNode caller)
{
  return add_node (self, node, caller, FALSE);
}

/* Its parent must be known. A function without a name stands for the unknown callers on a GPU. */
static CsNode
get_caller (const CsHpcrunContexts *self, guint32 position)
{
  const CsHpcrunNode *node = get_node (self, position);
  const CsNode parent =
    node->parent != CS_HPCRUN_NO_PARENT ? self->calls[node->parent] : CS_DRAFT_ROOT;

  return node->is_unwound || node->module == NULL
           ? parent
           : add_chain (self, parent, &(CsDraftStep){ CS_KIND_FUNCTION }, 1).last;
}

CsHpcrunChain
cs_hpcrun_contexts_find (CsHpcrunContexts *self, guint32 node)
{
  if (self->chains[node].last != UNKNOWN)
    return self->chains[node];

  for (guint32 above = get_node (self, node)->parent;
       above != CS_HPCRUN_NO_PARENT && self->calls[above] == UNKNOWN;
       above = get_node (self, above)->parent)
    g_array_append_val (self->pending, above);
  for (; self->pending->len > 0; g_array_set_size (self->pending, self->pending->len - 1))
    {
      const guint32 above = g_array_index (self->pending, guint32, self->pending->len - 1);

      self->calls[above] = add_node (self, above, get_caller (self, above), TRUE).last;
    }
  return self->chains[node] = add_node (self, node, get_caller (self, node), FALSE);
}
