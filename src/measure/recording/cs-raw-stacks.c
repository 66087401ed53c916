#include "measure/recording/cs-raw-stacks.h"

#include "measure/recording/cs-raw-file.h"

/* Below _start come __libc_start_main and __libc_start_call_main; below clone, start_thread. */
#define PROGRAM_START_FRAMES 3
#define THREAD_START_FRAMES 2

typedef struct
{
  CsBinary *binary;
  gboolean is_linked_libc;
  gboolean is_linked_mpi;
} Module;

typedef struct
{
  guint32 parent;
  CsBinary *binary; /* without one, the offset is a CsRawPlace */
  guint64 offset;
  guint32 into_function;
  CsEntry entry;
  guint n_start_frames; /* how many may be left from this one on; the entry stands for them */
  gboolean is_helper;
  CsNode context; /* the root until it is needed */
} Node;

struct _CsRawStacks
{
  CsDraft *draft;
  CsBinaries *binaries;
  GArray *modules;
  GArray *nodes;
  char *program;
};

static Node *
get_node (const CsRawStacks *self, guint32 node)
{
  return &g_array_index (self->nodes, Node, node);
}

CsRawStacks *
cs_raw_stacks_new (CsDraft *draft,
                   CsBinaries *binaries,
                   const char *program,
                   gboolean is_main_thread)
{
  CsRawStacks *self = g_new (CsRawStacks, 1);

  *self = (CsRawStacks){ draft, binaries, g_array_new (FALSE, FALSE, sizeof (Module)),
                         g_array_new (FALSE, TRUE, sizeof (Node)), g_strdup (program) };
  g_array_set_size (self->nodes, CS_RAW_N_ROOTS);
  get_node (self, CS_RAW_UNSAMPLED)->entry = is_main_thread ? CS_ENTRY_PROGRAM : CS_ENTRY_THREAD;
  get_node (self, CS_RAW_WHOLE_STACK)->entry = get_node (self, CS_RAW_UNSAMPLED)->entry;
  get_node (self, CS_RAW_PARTIAL_STACK)->entry = CS_ENTRY_PARTIAL;
  return self;
}

void
cs_raw_stacks_free (CsRawStacks *self)
{
  g_array_unref (self->modules);
  g_array_unref (self->nodes);
  g_free (self->program);
  g_free (self);
}

void
cs_raw_stacks_add_module (CsRawStacks *self, const CsRawRecord *record)
{
  const Module module = {
    cs_binaries_get (self->binaries, cs_raw_record_get_text (record, 0),
                     cs_raw_record_get_text (record, 1), record->module.size,
                     record->module.modified),
    g_str_equal (cs_raw_record_get_text (record, 2), CS_RAW_LINKED_LIBC),
    g_str_equal (cs_raw_record_get_text (record, 2), CS_RAW_LINKED_MPI),
  };

  g_array_append_val (self->modules, module);
}

static gboolean
is_in_library (const Node *node, const char *const *prefixes)
{
  for (; node->binary != NULL && *prefixes != NULL; prefixes++)
    if (g_str_has_prefix (cs_path_get_base (cs_binary_get_path (node->binary)), *prefixes))
      return TRUE;
  return FALSE;
}

static gboolean
is_in_c_library (const Node *node)
{
  return is_in_library (node, (const char *const[]){ "libc.so", "libc-2.", "libpthread-2.", NULL });
}

/* callscope-sampler.ld has the same list for static programs. */
static gboolean
starts_helper (const Node *node, const Module *module)
{
  static const char *const libraries[] = {
    "libcuda.", "libevent",    "libfabric",   "libhsa-runtime", "libmpi.", "libmpi_", "libmpich",
    "libpmi",   "libopen-pal", "libopen-rte", "libpsm",         "libucp.", "libucs.", "libuct",
    "mca_",     NULL,
  };

  return node->entry == CS_ENTRY_THREAD
         && (module->is_linked_mpi || is_in_library (node, libraries));
}

gboolean
cs_raw_stacks_add_node (CsRawStacks *self, const CsRawRecord *record)
{
  const gboolean is_place = record->frame.module == CS_RAW_NO_MODULE;
  Node node = { record->node, NULL, record->frame.offset, record->frame.into_function };
  const Node *parent;
  Module module;
  gboolean is_libc;

  if (node.parent == CS_RAW_UNSAMPLED || !cs_raw_stacks_has_node (self, node.parent)
      || (is_place ? node.offset >= CS_RAW_N_PLACES : record->frame.module >= self->modules->len))
    return FALSE;

  parent = get_node (self, node.parent);
  module = is_place ? (Module){ 0 } : g_array_index (self->modules, Module, record->frame.module);
  node.binary = module.binary;
  is_libc = module.is_linked_libc || is_in_c_library (&node);
  node.entry = parent->entry;
  node.is_helper = parent->is_helper;
  if (node.parent == CS_RAW_WHOLE_STACK && !is_place)
    {
      node.entry = is_libc ? CS_ENTRY_THREAD : node.entry;
      node.n_start_frames = is_libc ? THREAD_START_FRAMES : PROGRAM_START_FRAMES;
    }
  else if (parent->n_start_frames > 1 && is_libc)
    node.n_start_frames = parent->n_start_frames - 1;
  if (node.parent == CS_RAW_WHOLE_STACK || parent->n_start_frames > 0)
    node.is_helper = starts_helper (&node, &module);

  /* Only the main thread begins outside the C library and then calls it. The workers of its OpenMP
   * regions have its frames too. */
  if (parent->n_start_frames == PROGRAM_START_FRAMES && node.n_start_frames > 0)
    node.entry = CS_ENTRY_PROGRAM;
  g_array_append_val (self->nodes, node);
  return TRUE;
}

gboolean
cs_raw_stacks_is_helper (const CsRawStacks *self, guint32 node)
{
  return get_node (self, node)->is_helper;
}

gboolean
cs_raw_stacks_has_node (const CsRawStacks *self, guint32 node)
{
  return node < self->nodes->len;
}

static CsNode
add_placeholder (const CsRawStacks *self, CsNode context, const char *name, const char *module)
{
  return cs_draft_add_step (self->draft, context,
                            &(CsDraftStep){ CS_KIND_FUNCTION, name, module, 0, "" });
}

static CsNode
add_frames (const CsRawStacks *self, CsNode context, const Node *node)
{
  static const char *const names[CS_RAW_N_PLACES] = {
    "<unsampled>",   "<program start>", "<omp parallel>", "<omp task>",
    "<omp barrier>", "<omp wait>",      "<omp idle>",     "<omp overhead>",
  };

  if (node->binary == NULL)
    return add_placeholder (self, context, names[node->offset],
                            node->offset <= CS_RAW_PROGRAM_START ? self->program : "");

  return cs_draft_add_steps (
    self->draft, context, cs_binary_find_steps (node->binary, node->offset, node->into_function));
}

CsNode
cs_raw_stacks_find_context (CsRawStacks *self, guint32 node)
{
  g_autoptr (GPtrArray) pending = NULL;
  Node *innermost = get_node (self, node);
  CsNode context = innermost->context;

  if (context != CS_DRAFT_ROOT)
    return context;

  pending = g_ptr_array_new ();
  for (Node *callee = innermost; context == CS_DRAFT_ROOT;)
    {
      Node *caller = get_node (self, callee->parent);

      g_ptr_array_add (pending, callee);
      context = callee->parent < CS_RAW_N_ROOTS || caller->n_start_frames > 0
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

CsNode
cs_raw_stacks_find_kernel_context (CsRawStacks *self)
{
  return add_placeholder (
    self, cs_draft_add_entry (self->draft, get_node (self, CS_RAW_UNSAMPLED)->entry), "<kernel>",
    self->program);
}
