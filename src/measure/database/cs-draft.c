#include "measure/database/cs-draft.h"

static void
free_thread (gpointer data)
{
  CsDraftThread *thread = data;

  g_array_unref (thread->costs);
  g_array_unref (thread->trace);
  g_free (thread);
}

CsDraft *
cs_draft_new (void)
{
  CsDraft *self = g_new (CsDraft, 1);

  self->symbols = cs_symbols_new ();
  self->addresses = g_array_new (FALSE, TRUE, sizeof (guint64));
  self->contexts = cs_tree_builder_new ();
  self->threads = g_ptr_array_new_with_free_func (free_thread);
  return self;
}

void
cs_draft_free (CsDraft *self)
{
  g_object_unref (self->symbols);
  g_array_unref (self->addresses);
  cs_tree_builder_free (self->contexts);
  g_ptr_array_unref (self->threads);
  g_free (self);
}

CsNode
cs_draft_add_entry (CsDraft *self, CsEntry entry)
{
  return cs_tree_builder_add (self->contexts,
                              &(CsContext){ CS_DRAFT_ROOT, 0, CS_KIND_ENTRY, entry });
}

static CsNode
add_call (CsDraft *self, CsNode parent, const CsDraftStep *function)
{
  const CsProcedure procedure = {
    CS_KIND_FUNCTION,
    cs_symbols_add_string (self->symbols, function->name),
    cs_symbols_add_string (self->symbols, function->module),
    cs_symbols_add_string (self->symbols, function->file),
    function->line,
  };
  const CsProcedureId id = cs_symbols_add_procedure (self->symbols, &procedure);
  guint64 *address;

  g_array_set_size (self->addresses, cs_symbols_get_n_procedures (self->symbols));
  address = &g_array_index (self->addresses, guint64, id);
  *address = MAX (*address, function->address);
  return cs_tree_builder_add (self->contexts, &(CsContext){ parent, 0, function->kind, id });
}

CsNode
cs_draft_add_step (CsDraft *self, CsNode parent, const CsDraftStep *step)
{
  if (cs_kind_is_frame (step->kind))
    return add_call (self, parent, step);
  return cs_tree_builder_add (
    self->contexts, &(CsContext){ parent, 0, step->kind, 0,
                                  cs_symbols_add_string (self->symbols, step->file), step->line });
}

CsDraftThread *
cs_draft_add_thread (CsDraft *self, const char *host)
{
  CsDraftThread *thread = g_new0 (CsDraftThread, 1);

  thread->host = cs_symbols_add_string (self->symbols, host);
  thread->openmp_number = CS_DRAFT_NO_TEAM;
  thread->costs = g_array_new (FALSE, FALSE, sizeof (CsDraftCost));
  thread->trace = g_array_new (FALSE, FALSE, sizeof (CsDraftMoment));
  g_ptr_array_add (self->threads, thread);
  return thread;
}

guint64
cs_draft_thread_add_up (const CsDraftThread *thread, guint metric)
{
  guint64 sum = 0;

  for (guint i = 0; i < thread->costs->len; i++)
    if (g_array_index (thread->costs, CsDraftCost, i).metric == metric)
      sum += g_array_index (thread->costs, CsDraftCost, i).amount;
  return sum;
}

static CsNode
copy_call (CsDraft *self, CsNode parent, const CsDraft *other, const CsContext *call)
{
  const CsProcedure *procedure = cs_symbols_get_procedure (other->symbols, call->procedure);
  const CsDraftStep function = {
    call->kind,
    cs_symbols_get_string (other->symbols, procedure->name),
    cs_symbols_get_string (other->symbols, procedure->module),
    g_array_index (other->addresses, guint64, call->procedure),
    cs_symbols_get_string (other->symbols, procedure->file),
    procedure->line,
  };

  return add_call (self, parent, &function);
}

static CsNode
copy_context (CsDraft *self, CsNode parent, const CsDraft *other, const CsContext *context)
{
  if (context->kind == CS_KIND_ENTRY)
    return cs_draft_add_entry (self, context->procedure);
  if (!cs_kind_is_frame (context->kind))
    return cs_draft_add_step (
      self, parent,
      &(CsDraftStep){ context->kind, .file = cs_symbols_get_string (other->symbols, context->file),
                      .line = context->line });
  return copy_call (self, parent, other, context);
}

static CsStringId
copy_string (CsDraft *self, const CsDraft *other, CsStringId id)
{
  return cs_symbols_add_string (self->symbols, cs_symbols_get_string (other->symbols, id));
}

static void
renumber_contexts (CsDraftThread *thread, const CsNode *ids)
{
  CsDraftCost *costs = (CsDraftCost *) thread->costs->data;
  CsDraftMoment *trace = (CsDraftMoment *) thread->trace->data;

  for (guint i = 0; i < thread->costs->len; i++)
    costs[i].context = ids[costs[i].context];
  for (guint i = 0; i < thread->trace->len; i++)
    trace[i].context = ids[trace[i].context];
}

void
cs_draft_merge (CsDraft *self, CsDraft *other)
{
  g_autofree CsNode *ids = g_new0 (CsNode, cs_tree_builder_get_n_nodes (other->contexts));

  for (CsNode id = 1; id < cs_tree_builder_get_n_nodes (other->contexts); id++)
    {
      const CsContext *context = cs_draft_get_context (other, id);

      ids[id] = copy_context (self, ids[context->parent], other, context);
    }

  while (other->threads->len > 0)
    {
      CsDraftThread *thread = g_ptr_array_steal_index (other->threads, other->threads->len - 1);

      thread->host = copy_string (self, other, thread->host);
      thread->program = copy_string (self, other, thread->program);
      thread->name = copy_string (self, other, thread->name);
      renumber_contexts (thread, ids);
      g_ptr_array_add (self->threads, thread);
    }
}

/* The copy of a context in the frames of @program. @copies has those that were made before. */
static CsNode
copy_into_program (CsDraft *self, CsNode id, const char *program, GHashTable *copies)
{
  g_autoptr (GArray) pending = g_array_new (FALSE, FALSE, sizeof (CsNode));
  CsNode copy = CS_DRAFT_ROOT;

  for (; id != CS_DRAFT_ROOT
         && (copy = GPOINTER_TO_UINT (g_hash_table_lookup (copies, GUINT_TO_POINTER (id)))) == 0;
       id = cs_draft_get_context (self, id)->parent)
    g_array_append_val (pending, id);

  for (guint i = pending->len; i-- > 0;)
    {
      const CsNode original = g_array_index (pending, CsNode, i);
      CsContext context = *cs_draft_get_context (self, original);

      context.parent = copy;
      copy = context.kind == CS_KIND_ENTRY
               ? add_call (self, original, &(CsDraftStep){ CS_KIND_FUNCTION, program, "", 0, "" })
               : cs_tree_builder_add (self->contexts, &context);
      g_hash_table_insert (copies, GUINT_TO_POINTER (original), GUINT_TO_POINTER (copy));
    }
  return copy;
}

void
cs_draft_divide_by_program (CsDraft *self)
{
  g_autoptr (GHashTable) copies_by_program =
    g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_hash_table_unref);

  for (guint i = 0; i < self->threads->len; i++)
    {
      const CsDraftThread *thread = self->threads->pdata[i];
      g_autofree char *name =
        g_strdup_printf ("<program: %s>", cs_symbols_get_string (self->symbols, thread->program));
      GHashTable *copies =
        g_hash_table_lookup (copies_by_program, GUINT_TO_POINTER (thread->program));
      CsDraftCost *costs = (CsDraftCost *) thread->costs->data;
      CsDraftMoment *trace = (CsDraftMoment *) thread->trace->data;

      if (copies == NULL)
        {
          copies = g_hash_table_new (NULL, NULL);
          g_hash_table_insert (copies_by_program, GUINT_TO_POINTER (thread->program), copies);
        }
      for (guint j = 0; j < thread->costs->len; j++)
        costs[j].context = copy_into_program (self, costs[j].context, name, copies);
      for (guint j = 0; j < thread->trace->len; j++)
        trace[j].context = copy_into_program (self, trace[j].context, name, copies);
    }
}
