#include "measure/database/cs-draft.h"

static guint
hash_context (gconstpointer data)
{
  const CsDraftContext *context = data;

  return ((context->parent * 1000003 + context->subject) * 1000003 + context->line) * 31
         + context->kind;
}

static gboolean
are_contexts_equal (gconstpointer a, gconstpointer b)
{
  const CsDraftContext *first = a;
  const CsDraftContext *second = b;

  return first->parent == second->parent && first->kind == second->kind
         && first->subject == second->subject && first->line == second->line;
}

static void
free_thread (gpointer data)
{
  CsDraftThread *thread = data;

  g_array_unref (thread->costs);
  g_array_unref (thread->trace);
  g_free (thread);
}

static CsDraftId
add_context (CsDraft *self, CsDraftContext context)
{
  CsDraftId id = GPOINTER_TO_UINT (g_hash_table_lookup (self->ids, &context));

  if (id != CS_DRAFT_ROOT)
    return id;

  id = self->contexts->len;
  g_ptr_array_add (self->contexts, g_memdup2 (&context, sizeof context));
  g_hash_table_insert (self->ids, self->contexts->pdata[id], GUINT_TO_POINTER (id));
  return id;
}

CsDraft *
cs_draft_new (void)
{
  CsDraft *self = g_new (CsDraft, 1);

  self->symbols = cs_symbols_new ();
  self->addresses = g_array_new (FALSE, TRUE, sizeof (guint64));
  self->contexts = g_ptr_array_new_with_free_func (g_free);
  self->ids = g_hash_table_new (hash_context, are_contexts_equal);
  self->threads = g_ptr_array_new_with_free_func (free_thread);
  add_context (self, (CsDraftContext){ .kind = CS_KIND_ROOT });
  return self;
}

void
cs_draft_free (CsDraft *self)
{
  g_object_unref (self->symbols);
  g_array_unref (self->addresses);
  g_hash_table_unref (self->ids);
  g_ptr_array_unref (self->contexts);
  g_ptr_array_unref (self->threads);
  g_free (self);
}

CsDraftId
cs_draft_add_entry (CsDraft *self, CsEntry entry)
{
  return add_context (self, (CsDraftContext){ CS_DRAFT_ROOT, CS_KIND_ENTRY, entry });
}

CsDraftId
cs_draft_add_call (CsDraft *self, CsDraftId parent, CsKind kind, const CsDraftFunction *function)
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
  return add_context (self, (CsDraftContext){ parent, kind, id });
}

CsDraftId
cs_draft_add_line (CsDraft *self, CsDraftId parent, const char *file, guint32 line)
{
  return add_context (self, (CsDraftContext){ parent, CS_KIND_LINE,
                                              cs_symbols_add_string (self->symbols, file), line });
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

static CsDraftId
copy_call (CsDraft *self, CsDraftId parent, const CsDraft *other, const CsDraftContext *call)
{
  const CsProcedure *procedure = cs_symbols_get_procedure (other->symbols, call->subject);
  const CsDraftFunction function = {
    cs_symbols_get_string (other->symbols, procedure->name),
    cs_symbols_get_string (other->symbols, procedure->module),
    g_array_index (other->addresses, guint64, call->subject),
    cs_symbols_get_string (other->symbols, procedure->file),
    procedure->line,
  };

  return cs_draft_add_call (self, parent, call->kind, &function);
}

static CsDraftId
copy_context (CsDraft *self, CsDraftId parent, const CsDraft *other, const CsDraftContext *context)
{
  if (context->kind == CS_KIND_ENTRY)
    return cs_draft_add_entry (self, context->subject);
  if (context->kind == CS_KIND_LINE)
    return cs_draft_add_line (
      self, parent, cs_symbols_get_string (other->symbols, context->subject), context->line);
  return copy_call (self, parent, other, context);
}

static CsStringId
copy_string (CsDraft *self, const CsDraft *other, CsStringId id)
{
  return cs_symbols_add_string (self->symbols, cs_symbols_get_string (other->symbols, id));
}

static void
renumber_contexts (CsDraftThread *thread, const CsDraftId *ids)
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
  g_autofree CsDraftId *ids = g_new0 (CsDraftId, other->contexts->len);

  for (CsDraftId id = 1; id < other->contexts->len; id++)
    {
      const CsDraftContext *context = cs_draft_get_context (other, id);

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
static CsDraftId
copy_into_program (CsDraft *self, CsDraftId id, const char *program, GHashTable *copies)
{
  g_autoptr (GArray) pending = g_array_new (FALSE, FALSE, sizeof (CsDraftId));
  CsDraftId copy = CS_DRAFT_ROOT;

  for (; id != CS_DRAFT_ROOT
         && (copy = GPOINTER_TO_UINT (g_hash_table_lookup (copies, GUINT_TO_POINTER (id)))) == 0;
       id = cs_draft_get_context (self, id)->parent)
    g_array_append_val (pending, id);

  for (guint i = pending->len; i-- > 0;)
    {
      const CsDraftId original = g_array_index (pending, CsDraftId, i);
      CsDraftContext context = *cs_draft_get_context (self, original);

      context.parent = copy;
      copy = context.kind == CS_KIND_ENTRY ? cs_draft_add_call (
               self, original, CS_KIND_FUNCTION, &(CsDraftFunction){ program, "", 0, "" })
                                           : add_context (self, context);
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
