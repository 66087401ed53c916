#include "measure/database/cs-thread-store.h"

#include "measure/database/cs-v4-output.h"

#define PIECE_SIZE (4096 * CS_MOMENT_SIZE)

/* Of the scratch file. */
typedef struct
{
  guint64 offset;
  gsize size;
} Piece;

struct _CsThreadStore
{
  CsV4Output scratch;
  GPtrArray *threads;
  GStringChunk *programs;
};

struct _CsStoredThread
{
  CsV4Output *scratch;
  const char *program;
  gboolean is_traced;
  guint64 n_moments;
  GArray *cost_pieces;
  GArray *trace_pieces;

  /* Since the last flush, or NULL. */
  GArray *costs;
  GHashTable *cost_positions; /* plus 1, by metric and context */
  GByteArray *moments;
};

static void
free_thread (gpointer data)
{
  CsStoredThread *thread = data;

  cs_stored_thread_flush (thread);
  g_array_unref (thread->cost_pieces);
  g_array_unref (thread->trace_pieces);
  g_free (thread);
}

CsThreadStore *
cs_thread_store_new (const char *folder)
{
  CsThreadStore *self = g_new (CsThreadStore, 1);

  cs_v4_output_open_scratch (&self->scratch, folder);
  self->threads = g_ptr_array_new_with_free_func (free_thread);
  self->programs = g_string_chunk_new (256);
  return self;
}

void
cs_thread_store_free (CsThreadStore *self)
{
  g_ptr_array_unref (self->threads);
  g_string_chunk_free (self->programs);
  cs_v4_output_close (&self->scratch, NULL);
  g_free (self);
}

gboolean
cs_thread_store_check (const CsThreadStore *self, GError **error)
{
  return cs_v4_output_check (&self->scratch, error);
}

CsStoredThread *
cs_thread_store_add (CsThreadStore *self, const char *program, gboolean is_traced)
{
  CsStoredThread *thread = g_new (CsStoredThread, 1);

  *thread = (CsStoredThread){ &self->scratch,
                              g_string_chunk_insert_const (self->programs, program),
                              is_traced,
                              0,
                              g_array_new (FALSE, FALSE, sizeof (Piece)),
                              g_array_new (FALSE, FALSE, sizeof (Piece)) };
  g_ptr_array_add (self->threads, thread);
  return thread;
}

guint
cs_thread_store_get_length (const CsThreadStore *self)
{
  return self->threads->len;
}

const CsStoredThread *
cs_thread_store_get (const CsThreadStore *self, guint position)
{
  return self->threads->pdata[position];
}

static void
write_piece (const CsStoredThread *self, GArray *pieces, const void *bytes, gsize size)
{
  g_array_append_vals (pieces, &(Piece){ self->scratch->at, size }, 1);
  cs_v4_output_put_bytes (self->scratch, bytes, size);
}

void
cs_stored_thread_add_cost (CsStoredThread *self, CsDraftCost cost)
{
  gpointer key = GSIZE_TO_POINTER ((gsize) cost.context * (G_MAXUINT16 + 2) + cost.metric);
  guint position;

  if (self->costs == NULL)
    {
      self->costs = g_array_new (FALSE, FALSE, sizeof (CsDraftCost));
      self->cost_positions = g_hash_table_new (NULL, NULL);
    }

  position = GPOINTER_TO_UINT (g_hash_table_lookup (self->cost_positions, key));
  if (position != 0)
    g_array_index (self->costs, CsDraftCost, position - 1).amount += cost.amount;
  else
    g_hash_table_insert (self->cost_positions, key,
                         GUINT_TO_POINTER (g_array_append_val (self->costs, cost)->len));
}

void
cs_stored_thread_add_moment (CsStoredThread *self, gint64 time, CsNode context)
{
  const struct
  {
    gint64 time;
    CsNode context;
  } moment = { GINT64_TO_LE (time), GUINT32_TO_LE (context) };

  if (self->moments == NULL)
    self->moments = g_byte_array_new ();
  if (self->moments->len == PIECE_SIZE)
    {
      write_piece (self, self->trace_pieces, self->moments->data, self->moments->len);
      g_byte_array_set_size (self->moments, 0);
    }
  g_byte_array_append (self->moments, (const guint8 *) &moment, CS_MOMENT_SIZE);
  self->n_moments++;
}

void
cs_stored_thread_flush (CsStoredThread *self)
{
  if (self->costs != NULL)
    write_piece (self, self->cost_pieces, self->costs->data,
                 self->costs->len * sizeof (CsDraftCost));
  if (self->moments != NULL)
    write_piece (self, self->trace_pieces, self->moments->data, self->moments->len);
  g_clear_pointer (&self->costs, g_array_unref);
  g_clear_pointer (&self->cost_positions, g_hash_table_unref);
  g_clear_pointer (&self->moments, g_byte_array_unref);
}

const char *
cs_stored_thread_get_program (const CsStoredThread *self)
{
  return self->program;
}

gboolean
cs_stored_thread_is_traced (const CsStoredThread *self)
{
  return self->is_traced;
}

guint64
cs_stored_thread_get_n_moments (const CsStoredThread *self)
{
  return self->n_moments;
}

GArray *
cs_stored_thread_dup_costs (const CsStoredThread *self)
{
  GArray *costs = g_array_new (FALSE, FALSE, sizeof (CsDraftCost));

  for (guint i = 0; i < self->cost_pieces->len; i++)
    {
      const Piece *piece = &g_array_index (self->cost_pieces, Piece, i);
      const guint first = costs->len;

      g_array_set_size (costs, first + piece->size / sizeof (CsDraftCost));
      cs_v4_output_read (self->scratch, piece->offset, &g_array_index (costs, CsDraftCost, first),
                         piece->size);
    }
  return costs;
}

gboolean
cs_stored_thread_read_trace (const CsStoredThread *self, guint piece, GByteArray *moments)
{
  if (piece >= self->trace_pieces->len)
    return FALSE;

  g_byte_array_set_size (moments, g_array_index (self->trace_pieces, Piece, piece).size);
  cs_v4_output_read (self->scratch, g_array_index (self->trace_pieces, Piece, piece).offset,
                     moments->data, moments->len);
  return TRUE;
}
