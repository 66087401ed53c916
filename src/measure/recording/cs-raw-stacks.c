#include "measure/recording/cs-raw-stacks.h"

/* Below _start come __libc_start_main and __libc_start_call_main; below clone, start_thread. */
#define PROGRAM_START_FRAMES 3
#define THREAD_START_FRAMES 2

typedef struct
{
  guint32 parent;
  CsBinary *binary;
  guint64 offset;
  guint32 into_function;
  CsEntry entry;
  guint n_start_frames; /* how many may be left from this one on; the entry stands for them */
  CsDraftId context;    /* the root until it is needed */
} Node;

struct _CsRawStacks
{
  CsDraft *draft;
  CsBinaries *binaries;
  GPtrArray *modules;
  GArray *nodes;
};

static Node *
get_node (const CsRawStacks *self, guint32 node)
{
  return &g_array_index (self->nodes, Node, node);
}

CsRawStacks *
cs_raw_stacks_new (CsDraft *draft, CsBinaries *binaries, gboolean is_main_thread)
{
  CsRawStacks *self = g_new (CsRawStacks, 1);

  *self =
    (CsRawStacks){ draft, binaries, g_ptr_array_new (), g_array_new (FALSE, TRUE, sizeof (Node)) };
  g_array_set_size (self->nodes, CS_RAW_N_ROOTS);
  get_node (self, CS_RAW_UNSAMPLED)->entry = is_main_thread ? CS_ENTRY_PROGRAM : CS_ENTRY_THREAD;
  get_node (self, CS_RAW_WHOLE_STACK)->entry = get_node (self, CS_RAW_UNSAMPLED)->entry;
  get_node (self, CS_RAW_PARTIAL_STACK)->entry = CS_ENTRY_PARTIAL;
  return self;
}

void
cs_raw_stacks_free (CsRawStacks *self)
{
  g_ptr_array_unref (self->modules);
  g_array_unref (self->nodes);
  g_free (self);
}

void
cs_raw_stacks_add_module (CsRawStacks *self, const CsRawRecord *record, const char *path)
{
  g_ptr_array_add (self->modules, cs_binaries_get (self->binaries, path, "", record->module.size,
                                                   record->module.modified));
}

static gboolean
is_c_library (const CsBinary *binary)
{
  const char *name = cs_path_get_base (cs_binary_get_path (binary));

  return g_str_has_prefix (name, "libc.so") || g_str_has_prefix (name, "libc-2.")
         || g_str_has_prefix (name, "libpthread-2.");
}

gboolean
cs_raw_stacks_add_node (CsRawStacks *self, const CsRawRecord *record)
{
  Node node = { record->node, NULL, record->frame.offset, record->frame.into_function };

  if (node.parent == CS_RAW_UNSAMPLED || !cs_raw_stacks_has_node (self, node.parent)
      || record->frame.module >= self->modules->len)
    return FALSE;

  node.binary = self->modules->pdata[record->frame.module];
  node.entry = get_node (self, node.parent)->entry;
  if (node.parent == CS_RAW_WHOLE_STACK)
    {
      node.entry = is_c_library (node.binary) ? CS_ENTRY_THREAD : node.entry;
      node.n_start_frames =
        node.entry == CS_ENTRY_THREAD ? THREAD_START_FRAMES : PROGRAM_START_FRAMES;
    }
  else if (get_node (self, node.parent)->n_start_frames > 1 && is_c_library (node.binary))
    node.n_start_frames = get_node (self, node.parent)->n_start_frames - 1;
  g_array_append_val (self->nodes, node);
  return TRUE;
}

gboolean
cs_raw_stacks_has_node (const CsRawStacks *self, guint32 node)
{
  return node < self->nodes->len;
}

static CsDraftId
add_frames (const CsRawStacks *self, CsDraftId context, const Node *node)
{
  static const CsDraftFunction unsampled = { "<unsampled>", "", 0, "" };
  const GArray *frames;

  if (node->binary == NULL)
    return cs_draft_add_call (self->draft, context, CS_KIND_FUNCTION, &unsampled);

  frames = cs_binary_find_frames (node->binary, node->offset, node->into_function);
  for (guint i = 0; i < frames->len; i++)
    {
      const CsBinaryFrame *frame = &g_array_index (frames, CsBinaryFrame, i);

      context = cs_draft_add_call (self->draft, context,
                                   i == 0 ? CS_KIND_FUNCTION : CS_KIND_INLINED, &frame->function);
      if (frame->place.line != 0 && *frame->place.file != '\0')
        context = cs_draft_add_line (self->draft, context, frame->place.file, frame->place.line);
    }
  return context;
}

CsDraftId
cs_raw_stacks_find_context (CsRawStacks *self, guint32 node)
{
  g_autoptr (GPtrArray) pending = NULL;
  Node *innermost = get_node (self, node);
  CsDraftId context = innermost->context;

  if (context != CS_DRAFT_ROOT)
    return context;

  pending = g_ptr_array_new ();
  for (Node *callee = innermost; context == CS_DRAFT_ROOT;)
    {
      Node *caller = get_node (self, callee->parent);

      g_ptr_array_add (pending, callee);
      context = caller->binary == NULL || caller->n_start_frames > 0
                  ? cs_draft_add_entry (self->draft, innermost->entry)
                  : caller->context;
      callee = caller;
    }

  for (guint i = pending->len; i-- > 0;)
    {
      Node *frame = pending->pdata[i];

      frame->context = add_frames (self, context, frame);
      context = frame->context;
    }
  return context;
}
