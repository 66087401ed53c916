#include "sampler/cs-stack.h"

#include <string.h>
#include <sys/stat.h>

#include "sampler/cs-signals.h"
#include "sampler/openmp/cs-team-stack.h"

typedef struct
{
  CsUnwinder *unwinder;
  const CsTeams *teams;
  CsRegisters registers;
  bool is_in_kernel;
  bool has_succeeded;
} Unwinding;

static void
forget_nodes (CsStack *self)
{
  self->first_valid_id = self->next_id;
  self->path_length = 0;
}

void
cs_stack_restart (CsStack *self)
{
  self->next_id = self->first_logged_id = self->next_id + CS_RAW_N_ROOTS;
  self->n_modules = 0;
  forget_nodes (self);
  cs_mappings_reset_numbers (&self->unwinder.mappings);
}

static void
reset (CsStack *self)
{
  if (cs_unwinder_reset (&self->unwinder))
    forget_nodes (self);
}

static void
unwind_cb (void *user_data)
{
  Unwinding *self = user_data;

  self->has_succeeded =
    cs_unwind_team_stack (self->unwinder, self->teams, &self->registers, self->is_in_kernel);
}

bool
cs_stack_unwind (CsStack *self,
                 const CsTeams *teams,
                 const CsRegisters *registers,
                 bool is_in_kernel)
{
  CsUnwinder *unwinder = &self->unwinder;
  Unwinding unwinding = { unwinder, teams, *registers, is_in_kernel };

  reset (self);
  cs_run_guarded (unwind_cb, &unwinding);
  if (!unwinding.has_succeeded && unwinder->n_frames > unwinder->n_certain)
    unwinder->n_frames = unwinder->n_certain;
  return unwinding.has_succeeded;
}

void
cs_stack_add_callee (CsStack *self, uintptr_t function)
{
  const CsFrame callee = { .address = function, .function = function, .kind = CS_CODE_SYSTEM };
  const size_t n_callers = self->unwinder.n_frames;
  CsFrame *frames;

  cs_unwinder_add_frame (&self->unwinder, callee);
  if (self->unwinder.n_frames == n_callers)
    return;

  frames = cs_unwinder_get_frames (&self->unwinder);
  memmove (frames + 1, frames, n_callers * sizeof *frames);
  *frames = callee;
}

void
cs_stack_set_frame (CsStack *self, uintptr_t address)
{
  CsMappings *mappings = &self->unwinder.mappings;

  reset (self);
  if (address >= CS_RAW_N_PLACES && cs_mappings_find (mappings, address) == NULL)
    cs_mappings_refresh (mappings);
  cs_unwinder_add_frame (&self->unwinder, (CsFrame){ address });
}

/* The C library and MPI count as modules of their own, also in the program's file. */
static uint32_t
log_module (CsStack *self, CsLog *log, CsMapping *mapping, CsCodeKind kind)
{
  static const char *const parts[] = { NULL, CS_RAW_LINKED_LIBC, CS_RAW_LINKED_MPI };
  const int part = kind == CS_CODE_SYSTEM ? 1 : kind == CS_CODE_LINKED_MPI ? 2 : 0;
  uint32_t *number = &mapping->numbers[part];
  const char *path = cs_mappings_get_path (&self->unwinder.mappings, mapping);
  char build_id[2 * CS_MAX_BUILD_ID + 1];
  CsRawRecord record = { CS_RAW_MODULE };
  struct stat status;

  if (*number != 0)
    return *number - 1;

  /* Thousands of threads should not all ask a shared file system. */
  cs_mapping_get_build_id (mapping, build_id);
  if (*build_id == '\0' && *path == '/' && stat (path, &status) == 0)
    {
      record.module.size = status.st_size;
      record.module.modified = status.st_mtime * CS_NANOSECONDS + status.st_mtim.tv_nsec;
    }
  cs_log_add (log, record, (const char *const[]){ path, build_id, parts[part], NULL });
  *number = ++self->n_modules;
  return *number - 1;
}

static uint32_t
get_logged_id (const CsStack *self, uint32_t id)
{
  return id < CS_RAW_N_ROOTS ? id : id - self->first_logged_id + CS_RAW_N_ROOTS;
}

static CsKnownNode
log_frame (CsStack *self, CsLog *log, uint32_t parent, const CsFrame *frame)
{
  const uint64_t hash = (frame->address ^ (uint64_t) parent << 32) * UINT64_C (0x9e3779b97f4a7c15);
  CsKnownNode *node = &self->nodes[hash / (UINT64_MAX / CS_N_KNOWN_NODES + 1)];
  CsRawRecord record = { CS_RAW_NODE, .node = get_logged_id (self, parent),
                         .frame = { frame->address, CS_RAW_NO_MODULE } };

  if (node->id >= self->first_valid_id && node->address == frame->address && node->parent == parent)
    return *node;

  if (frame->address >= CS_RAW_N_PLACES)
    {
      CsMapping *mapping = cs_mappings_find (&self->unwinder.mappings, frame->address);

      if (mapping == NULL)
        return (CsKnownNode){ .id = CS_RAW_PARTIAL_STACK };

      record.frame.module =
        log_module (self, log, mapping, cs_get_kind_in_own_file (frame->address));
      record.frame.offset = frame->address - mapping->start + mapping->offset;
      record.frame.into_function = frame->function != 0 ? frame->address - frame->function : 0;
    }
  cs_log_add (log, record, NULL);
  return *node = (CsKnownNode){ frame->address, parent, self->next_id++ };
}

/* Most of a stack is as it was last time, and a deep one would not fit into the table. */
uint32_t
cs_stack_log (CsStack *self, bool is_whole, CsLog *log)
{
  const CsFrame *frames = cs_unwinder_get_frames (&self->unwinder);
  uint32_t id = is_whole ? CS_RAW_WHOLE_STACK : CS_RAW_PARTIAL_STACK;
  size_t length = 0;

  if (!cs_pages_reserve (&self->path, self->unwinder.n_frames * sizeof (CsKnownNode)))
    return CS_RAW_UNSAMPLED;

  for (size_t i = self->unwinder.n_frames; i-- > 0;)
    if (frames[i].kind != CS_CODE_SAMPLER)
      {
        CsKnownNode *node = (CsKnownNode *) self->path.data + length;

        if (length++ >= self->path_length || node->address != frames[i].address
            || node->parent != id)
          *node = log_frame (self, log, id, &frames[i]);
        id = node->id;
      }
  self->path_length = length;
  return id < CS_RAW_N_ROOTS ? CS_RAW_UNSAMPLED : get_logged_id (self, id);
}
