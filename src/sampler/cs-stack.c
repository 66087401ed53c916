#include "sampler/cs-stack.h"

#include <string.h>
#include <unwind.h>

#include "sampler/cs-signals.h"

/* The linker's marks around this library's code. */
extern const char __ehdr_start[] __attribute__ ((visibility ("hidden")));
extern const char __etext[] __attribute__ ((visibility ("hidden")));

typedef struct
{
  CsStack *stack;
  bool awaits_signal;  /* the frames so far are those of our handler */
  bool awaits_wrapper; /* they are the C library's, below our wrapper */
} Unwinding;

static bool
is_own_code (uintptr_t address)
{
  return address >= (uintptr_t) __ehdr_start && address < (uintptr_t) __etext;
}

static _Unwind_Reason_Code
frame_cb (struct _Unwind_Context *context, void *user_data)
{
  Unwinding *self = user_data;
  CsStack *stack = self->stack;
  int is_interrupted = 0;
  const uintptr_t next = _Unwind_GetIPInfo (context, &is_interrupted);
  const uintptr_t address = next - !is_interrupted;

  /* The outermost frame of a thread says that it has no caller, while a lost trail just stops. */
  stack->is_whole = next == 0;
  if (next == 0 || stack->n_frames == CS_MAX_FRAMES)
    return _URC_END_OF_STACK;

  self->awaits_signal &= !is_interrupted;
  if (self->awaits_signal)
    return _URC_NO_REASON;

  if (is_own_code (address))
    self->awaits_wrapper = false;
  else if (!self->awaits_wrapper)
    stack->frames[stack->n_frames++] = (CsFrame){ address, _Unwind_GetRegionStart (context) };
  return _URC_NO_REASON;
}

/* This is our own copy of libgcc's unwinder. It never learns of the frames that a JIT compiler
 * registers, and so never takes the lock that guards them. */
static void
unwind_cb (void *unwinding)
{
  _Unwind_Backtrace (frame_cb, unwinding);
}

void
cs_stack_unwind (CsStack *self, bool is_in_handler, const void *callee)
{
  self->n_frames = 0;
  self->is_whole = false;
  if (callee != NULL)
    self->frames[self->n_frames++] = (CsFrame){ (uintptr_t) callee, (uintptr_t) callee };
  cs_run_guarded (unwind_cb, &(Unwinding){ self, is_in_handler, callee != NULL });

  /* Where the unwinder found nothing, it still tells the start of the function before. */
  if (!self->is_whole && self->n_frames > 0)
    self->frames[self->n_frames - 1].function = 0;
}

static uint32_t
log_frame (CsStack *self, CsLog *log, uint32_t parent, CsFrame frame)
{
  const uint64_t hash = (frame.address ^ (uint64_t) parent << 32) * UINT64_C (0x9e3779b97f4a7c15);
  CsKnownNode *node = &self->nodes[hash / (UINT64_MAX / CS_N_KNOWN_NODES + 1)];
  CsRawRecord record = { CS_RAW_NODE, .node = parent };
  const CsMapping *mapping;

  if (node->id != 0 && node->address == frame.address && node->parent == parent)
    return node->id;

  mapping = cs_mappings_find (&self->mappings, log, frame.address);
  if (mapping == NULL)
    return CS_RAW_PARTIAL_STACK;

  record.frame.module = mapping->module;
  record.frame.offset = frame.address - mapping->start + mapping->offset;
  if (frame.function >= mapping->start && frame.function <= frame.address)
    record.frame.into_function = frame.address - frame.function;
  cs_log_add (log, record, NULL);
  *node = (CsKnownNode){ frame.address, parent, CS_RAW_N_ROOTS + self->n_nodes++ };
  return node->id;
}

uint32_t
cs_stack_log (CsStack *self, CsLog *log)
{
  uint32_t node = self->is_whole ? CS_RAW_WHOLE_STACK : CS_RAW_PARTIAL_STACK;

  if (cs_mappings_expire (&self->mappings))
    memset (self->nodes, 0, sizeof self->nodes);
  for (unsigned i = self->n_frames; i-- > 0;)
    node = log_frame (self, log, node, self->frames[i]);
  return node;
}
