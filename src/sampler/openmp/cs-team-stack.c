#include "sampler/openmp/cs-team-stack.h"

#include <string.h>

/* One thread's frames, which are written anew after the end of the unwinder's. */
typedef struct
{
  CsUnwinder *unwinder;
  const CsTeams *teams;
  size_t start;
  size_t end;
  bool is_innermost;
  bool is_in_kernel;
} Part;

/* Frames of the runtime, and of the sampler's wrappers around it, that follow one another. */
typedef struct
{
  size_t start;
  size_t end;
  uintptr_t lowest_sp;
  uintptr_t highest_sp;
} Run;

static CsFrame
get_frame (const Part *self, size_t position)
{
  return cs_unwinder_get_frames (self->unwinder)[position];
}

static size_t
skip_kinds (const Part *self, size_t position, CsCodeKind kind, CsCodeKind other_kind)
{
  while (
    position < self->end
    && (get_frame (self, position).kind == kind || get_frame (self, position).kind == other_kind))
    position++;
  return position;
}

static void
add_place (const Part *self, CsRawPlace place)
{
  cs_unwinder_add_frame (self->unwinder, (CsFrame){ place });
}

static bool
holds (const Run *run, uintptr_t sp)
{
  return sp >= run->lowest_sp && sp <= run->highest_sp;
}

static bool
begins_region (const Part *self, const Run *run)
{
  for (unsigned i = 0; i < self->teams->n_regions && i < CS_MAX_NESTED_REGIONS; i++)
    if (holds (run, self->teams->regions[i].caller.values[CS_SP]))
      return true;
  return false;
}

static CsRawPlace
find_wait (const Part *self, const Run *run)
{
  for (unsigned i = 0; i < self->teams->n_waits && i < CS_MAX_NESTED_WAITS; i++)
    if (holds (run, self->teams->waits[i].sp))
      return self->teams->waits[i].place;
  return CS_RAW_NO_PLACE;
}

/* Only the C library's frames that start a thread lie outside a worker's first run. */
static bool
starts_thread (const Part *self, const Run *run)
{
  return skip_kinds (self, run->end, CS_CODE_SYSTEM, CS_CODE_SAMPLER) == self->end;
}

/* What the runtime itself is doing. GCC's does not tell, but its code shows where it waits. */
static CsRawPlace
classify_leaf (const Part *self, const Run *run)
{
  const uintptr_t address = get_frame (self, self->start).address;
  const CsRawPlace wait = find_wait (self, run);

  if (wait != CS_RAW_NO_PLACE)
    return wait;
  return self->is_in_kernel
             || (cs_unwinder_has_code_around (self->unwinder, address)
                 && cs_cpu_is_spinning (address))
           ? CS_RAW_OMP_WAIT
           : CS_RAW_OMP_OVERHEAD;
}

/* Returns whether the run is a worker's first. */
static bool
add_run (const Part *self, Run run)
{
  const bool is_first = starts_thread (self, &run);
  const bool is_launch = is_first || begins_region (self, &run);
  const bool is_leaf =
    self->is_innermost
    && (run.start == self->start
        || (skip_kinds (self, self->start, CS_CODE_SYSTEM, CS_CODE_SYSTEM) == run.start
            && get_frame (self, run.start).kind == CS_CODE_OPENMP));

  if (is_leaf && is_first && !begins_region (self, &run)
      && cs_teams_get_joined (self->teams) == NULL)
    {
      self->unwinder->n_frames = self->end;
      add_place (self, CS_RAW_OMP_IDLE);
      return true;
    }

  /* A task may end in a jump to memcpy(), so the C library's work stays visible. */
  if (is_leaf && run.start > self->start && !self->is_in_kernel)
    add_place (self, CS_RAW_OMP_OVERHEAD);
  else if (is_leaf)
    {
      run.lowest_sp = 0;
      self->unwinder->n_frames = self->end;
      add_place (self, classify_leaf (self, &run));
    }
  else if (!is_launch || find_wait (self, &run) != CS_RAW_NO_PLACE)
    add_place (self, CS_RAW_OMP_TASK);

  if (is_launch)
    add_place (self, CS_RAW_OMP_PARALLEL);
  return is_first;
}

/* Gives the region whose callers are to follow, if there is one. */
static const CsRegion *
rewrite (const Part *self)
{
  const bool knows_openmp = self->teams->number != CS_RAW_NO_TEAM || self->teams->n_regions > 0;
  const CsRegion *joined = cs_teams_get_joined (self->teams);
  const CsRegion *outer = NULL;
  CsUnwinder *unwinder = self->unwinder;
  CsFrame *frames;

  for (size_t i = self->start; i < self->end && outer == NULL;)
    {
      const size_t end = skip_kinds (self, i, CS_CODE_OPENMP, CS_CODE_SAMPLER);

      if (knows_openmp && skip_kinds (self, i, CS_CODE_SAMPLER, CS_CODE_SAMPLER) < end)
        {
          const Run run = { i, end, get_frame (self, i).sp,
                            end < self->end ? get_frame (self, end).sp : UINTPTR_MAX };

          outer = add_run (self, run) ? joined : NULL;
          i = end;
        }
      else if (get_frame (self, i++).kind != CS_CODE_SAMPLER)
        cs_unwinder_add_frame (unwinder, get_frame (self, i - 1));
    }

  frames = cs_unwinder_get_frames (unwinder);
  if (unwinder->n_frames > self->end)
    memmove (frames + self->start, frames + self->end,
             (unwinder->n_frames - self->end) * sizeof *frames);
  unwinder->n_frames -= self->end - self->start;
  return outer;
}

static bool
unwind (CsUnwinder *unwinder, const CsTeams *teams, const CsRegisters *registers, bool is_in_kernel)
{
  for (unsigned level = 0; level <= CS_MAX_NESTED_REGIONS; level++)
    {
      const size_t start = unwinder->n_frames;
      const bool is_whole = cs_unwinder_walk (unwinder, *registers, teams->stack_top);
      const CsRegion *region;

      if (!is_whole)
        return false;

      region =
        rewrite (&(Part){ unwinder, teams, start, unwinder->n_frames, level == 0, is_in_kernel });
      if (region == NULL)
        return true;
      teams = region->owner;
      registers = &region->caller;
    }
  return false;
}

bool
cs_unwind_team_stack (CsUnwinder *unwinder,
                      const CsTeams *teams,
                      const CsRegisters *registers,
                      bool is_in_kernel)
{
  const CsRegion *joined = cs_teams_get_joined (teams);
  const bool is_whole = unwind (unwinder, teams, registers, is_in_kernel);

  if (joined == cs_teams_get_joined (teams))
    return is_whole;

  /* The region has ended meanwhile, and its callers' frames may have been written over. */
  unwinder->n_frames = 0;
  unwinder->n_certain = SIZE_MAX;
  return unwind (unwinder, teams, registers, is_in_kernel);
}
