#include "sampler/unwind/cs-unwinder.h"

#include <string.h>

#include "sampler/unwind/cs-frame-step.h"

/* The frames that start a thread lie within these distances below and above its top. */
#define BELOW_TOP 256
#define ABOVE_TOP 16384

#define LARGEST_STACK (UINT64_C (1) << 32)
#define LARGEST_UNDESCRIBED_FRAME 131072
#define LARGEST_VARIABLE_FRAME (UINT64_C (1) << 26)
#define LONGEST_SEARCHED_FUNCTION 4096
#define MAX_FRAMES (1U << 24)

/* Wrong rules lead to at most so many false frames before the trail is lost. */
#define MAX_FALSE_FRAMES 4

/* Old frames join the live ones within so many steps. */
#define MAX_OLD_FRAMES 16

/* Of addresses without code that are let pass before the mappings are read again. */
#define MAX_PATIENCE 255

typedef struct
{
  CsUnwinder *unwinder;
  uintptr_t top;
  bool is_trial; /* its addresses are guesses, which are not worth reading the mappings for */
} Walk;

typedef enum
{
  REFUTED,
  POSSIBLE,
  CONFIRMED,
} Evidence;

bool
cs_unwinder_reset (CsUnwinder *self)
{
  self->n_frames = 0;
  self->n_certain = SIZE_MAX;
  if (!cs_mappings_expire (&self->mappings))
    return false;

  self->n_misses = self->patience = 0;
  for (size_t i = 0; i < CS_N_KNOWN_SITES; i++)
    self->sites[i].address = 0;
  return true;
}

bool
cs_unwinder_add_frame (CsUnwinder *self, CsFrame frame)
{
  if (self->n_frames == MAX_FRAMES
      || !cs_pages_reserve (&self->frames, (self->n_frames + 1) * sizeof frame))
    return false;

  cs_unwinder_get_frames (self)[self->n_frames++] = frame;
  return true;
}

bool
cs_unwinder_has_code_around (const CsUnwinder *self, uintptr_t address)
{
  return cs_mappings_find (&self->mappings, address - CS_CODE_MARGIN) != NULL
         && cs_mappings_find (&self->mappings, address + CS_CODE_MARGIN) != NULL;
}

/* An unknown address is either in a new library or rubbish, and rubbish tends to come again. */
static const CsMapping *
find_mapping (const Walk *walk, uintptr_t address, bool is_certain)
{
  CsUnwinder *self = walk->unwinder;
  const CsMapping *mapping = cs_mappings_find (&self->mappings, address);

  if (mapping != NULL || walk->is_trial || (!is_certain && self->n_misses++ < self->patience))
    return mapping;

  cs_mappings_refresh (&self->mappings);
  mapping = cs_mappings_find (&self->mappings, address);
  self->n_misses = 0;
  self->patience = mapping != NULL ? 0 : (2 * self->patience + 1) & MAX_PATIENCE;
  return mapping;
}

/* The result lasts until the next call. NULL if there is no code. */
static const CsSite *
find_site (const Walk *walk, const CsRegisters *registers)
{
  CsUnwinder *self = walk->unwinder;
  const uintptr_t address = registers->pc - registers->is_return;
  CsSite *site = &self->sites[(address * UINT64_C (0x9e3779b97f4a7c15) >> 32) % CS_N_KNOWN_SITES];
  const CsMapping *mapping;
  const uint8_t *index;
  uintptr_t target;

  if (site->address == address && address != 0)
    return site;

  mapping = find_mapping (walk, address, !registers->is_return);
  if (mapping == NULL)
    return NULL;

  site->address = 0;
  index = cs_mapping_find_unwind_index (mapping);
  site->kind = cs_mappings_get_kind (&self->mappings, mapping, address);
  site->has_rules = index != NULL && cs_frame_rules_find (&site->rules, index, address);
  site->may_be_returned_to = (site->has_rules && site->rules.is_signal_frame)
                             || address - mapping->start < CS_CODE_MARGIN
                             || cs_cpu_follows_call (address + 1, &target);
  site->address = address;
  return site;
}

static bool
is_at_top (const Walk *walk, const CsRegisters *registers)
{
  return registers->values[CS_SP] + BELOW_TOP - walk->top < BELOW_TOP + ABOVE_TOP;
}

static uintptr_t
get_limit (const Walk *walk, const CsRegisters *registers)
{
  return registers->values[CS_SP] < walk->top + ABOVE_TOP ? walk->top + ABOVE_TOP : UINTPTR_MAX;
}

static CsStep
check_arrival (const Walk *walk, CsRegisters *registers)
{
  const CsSite *site = find_site (walk, registers);

  if (site != NULL && (site->may_be_returned_to || !registers->is_return))
    return CS_STEP_MOVED;
  return find_mapping (&(Walk){ walk->unwinder, walk->top, true }, registers->pc, false) != NULL
             && cs_registers_leave_handler (registers)
           ? CS_STEP_MOVED
           : CS_STEP_WRONG;
}

static CsStep
step (const Walk *walk, CsRegisters *registers)
{
  const CsSite *site = find_site (walk, registers);
  CsStep result;

  /* The linker writes no rules for a static program's stubs. */
  if (site != NULL && !site->has_rules && cs_registers_leave_stub (registers))
    return check_arrival (walk, registers);

  /* The loader's entry point has no rules. */
  if (site == NULL || !site->has_rules)
    return site != NULL && site->kind == CS_CODE_SYSTEM && is_at_top (walk, registers)
             ? CS_STEP_ENDED
             : CS_STEP_UNKNOWN;

  result = cs_frame_step (&site->rules, registers, get_limit (walk, registers));
  if (result == CS_STEP_MOVED && registers->pc == 0 && is_at_top (walk, registers))
    return CS_STEP_ENDED;
  return result == CS_STEP_MOVED ? check_arrival (walk, registers) : result;
}

/* Goes on from a guess to the thread's start, the next gap or a contradiction. */
static CsStep
follow (const Walk *walk, CsRegisters registers)
{
  CsStep result = check_arrival (walk, &registers);

  for (size_t i = 0; result == CS_STEP_MOVED && i < MAX_FRAMES; i++)
    result = step (walk, &registers);
  return result != CS_STEP_ENDED || is_at_top (walk, &registers) ? result : CS_STEP_WRONG;
}

/* What the call that returns to @address says about having led to @callee. */
static Evidence
examine_call (const Walk *walk, uintptr_t address, const CsFrame *callee)
{
  const CsUnwinder *self = walk->unwinder;
  const CsSite *site;
  uintptr_t target;
  uintptr_t slot;

  if (!cs_unwinder_has_code_around (self, address) || !cs_cpu_follows_call (address, &target))
    return REFUTED;
  if (target == 0)
    return POSSIBLE;

  slot = cs_unwinder_has_code_around (self, target) ? cs_cpu_find_stub_slot (target) : 0;
  if (slot != 0)
    memcpy (&target, (const void *) slot, sizeof target);

  site = find_site (walk, &(CsRegisters){ .pc = target });
  if (site == NULL || !site->has_rules)
    return site != NULL && callee->function == 0 ? CONFIRMED : REFUTED;
  return target == callee->function
             || (site->rules.function_end - target < LONGEST_SEARCHED_FUNCTION
                 && cs_cpu_jumps_to (target, site->rules.function_end, callee->function))
           ? CONFIRMED
           : REFUTED;
}

/* A chain of old frames ends in a return address that has since been written over, and whose call
 * therefore goes elsewhere. Gives the stack pointer of the first such caller, or 0. */
static uintptr_t
find_broken_link (const Walk *walk, CsRegisters registers)
{
  for (int i = 0; i < MAX_OLD_FRAMES; i++)
    {
      const CsSite *site = find_site (walk, &registers);
      const CsFrame callee = { .function = site != NULL ? site->rules.function : 0 };

      if (step (walk, &registers) != CS_STEP_MOVED || !registers.is_return)
        return 0;
      if (examine_call (walk, registers.pc, &callee) == REFUTED)
        return registers.values[CS_SP];
    }
  return 0;
}

/* Code without rules, as a JIT compiler's, often keeps its return address after its caller's frame
 * pointer. Where calls do not push it, all functions do, and the pointer need not be known. */
static bool
is_frame_record (const Walk *walk, uintptr_t at, uintptr_t fp)
{
  return at == fp + sizeof at
         || (!CS_CALL_PUSHES && ((const uintptr_t *) at)[-1] - at < walk->top + ABOVE_TOP - at);
}

/* For a frame without rules whose return address is @at. @fp is its frame pointer, or 0. */
static Evidence
guess_caller (const Walk *walk,
              const CsFrame *callee,
              uintptr_t at,
              uintptr_t fp,
              CsRegisters *guess)
{
  const bool is_record = is_frame_record (walk, at, fp);
  const CsSite *site;
  Evidence evidence;

  guess->pc = cs_cpu_strip_pointer (*(const uintptr_t *) at);
  guess->values[CS_SP] = at + sizeof at;
  guess->values[CS_FP] = is_record ? ((const uintptr_t *) at)[-1] : fp;
  guess->known = (uint32_t) CS_CALL_PUSHES << CS_SP
                 | (uint32_t) (is_record || (fp > at && fp < walk->top)) << CS_FP;
  if (is_record)
    return CONFIRMED;

  /* The C library starts each thread by an indirect call, which would pass for any frame's. */
  evidence = examine_call (walk, guess->pc, callee);
  site = evidence == POSSIBLE ? find_site (walk, guess) : NULL;
  return site != NULL && site->kind == CS_CODE_SYSTEM ? REFUTED : evidence;
}

/* Looks up the stack for the caller of a frame whose rules are missing, wrong, or need a lost
 * register. Old return addresses lie about there too. So one is believed only if the stack goes on
 * from it to the thread's start, or if its call leads here and nothing speaks against it. */
static bool
search_caller (const Walk *walk, const CsFrame *callee, uintptr_t fp, CsRegisters *caller)
{
  const CsRegisters lost = { .values[CS_SP] = callee->sp,
                             .is_return = true,
                             .pc = callee->address + 1 };
  const CsSite *site = find_site (walk, &lost);
  const CsFrameRules rules = site != NULL && site->has_rules ? site->rules : (CsFrameRules){ 0 };
  const CsRule *saved = cs_frame_rules_get_return (&rules);
  const bool has_rules = saved != NULL && saved->kind == CS_RULE_AT_OFFSET;
  uintptr_t end = callee->sp
                  + (has_rules && rules.frame.column != CS_SP ? LARGEST_VARIABLE_FRAME
                                                              : LARGEST_UNDESCRIBED_FRAME);
  bool has_found = false;

  if (walk->top - callee->sp > LARGEST_STACK)
    return false;

  for (uintptr_t at = callee->sp & ~(sizeof at - 1); at < walk->top + BELOW_TOP && at < end;
       at += sizeof at)
    {
      const uintptr_t address = cs_cpu_strip_pointer (*(const uintptr_t *) at);
      CsRegisters guess;
      Evidence evidence;
      uintptr_t link;
      CsStep rest;

      if (cs_mappings_find (&walk->unwinder->mappings, address) == NULL)
        continue;

      guess = lost;
      if (!has_rules)
        evidence = guess_caller (walk, callee, at, fp, &guess);
      else if (cs_frame_step_to (&rules, &guess, at - saved->operand, walk->top + ABOVE_TOP)
               == CS_STEP_MOVED)
        evidence = examine_call (walk, address, callee);
      else
        continue;

      rest = evidence != REFUTED ? follow (walk, guess) : CS_STEP_WRONG;
      if (rest != CS_STEP_ENDED && !(rest == CS_STEP_UNKNOWN && evidence == CONFIRMED))
        continue;

      /* A tail call breaks a link too, so a guess stands unless a better comes before that link. */
      link = find_broken_link (walk, guess);
      if (has_found && evidence != CONFIRMED && link != 0)
        continue;

      *caller = guess;
      has_found = true;
      if (link == 0)
        break;
      end = link < end ? link : end;
    }
  return has_found;
}

/* After wrong rules, the last few frames may be false ones, which no call connects. */
static bool
recover (const Walk *walk, size_t first, CsStep failure, CsRegisters *caller)
{
  CsUnwinder *self = walk->unwinder;
  const Walk trial = { self, walk->top, true };
  const CsFrame *frames = cs_unwinder_get_frames (self);
  const size_t last = self->n_frames - 1;
  const uintptr_t fp =
    failure == CS_STEP_UNKNOWN && (caller->known >> CS_FP & 1) ? caller->values[CS_FP] : 0;

  for (size_t i = last - first > MAX_FALSE_FRAMES ? last - MAX_FALSE_FRAMES : first; i <= last; i++)
    if ((i == last
         || (failure == CS_STEP_WRONG
             && examine_call (&trial, frames[i + 1].address + 1, &frames[i]) == REFUTED))
        && search_caller (&trial, &frames[i], fp, caller))
      {
        self->n_frames = i + 1;
        self->n_certain = self->n_certain < i + 1 ? self->n_certain : i + 1;
        return true;
      }
  return false;
}

bool
cs_unwinder_walk (CsUnwinder *self, CsRegisters registers, uintptr_t top)
{
  const Walk walk = { self, top };
  size_t first = self->n_frames; /* since the last search, so that each gets further */

  for (const CsSite *site; (site = find_site (&walk, &registers)) != NULL;)
    {
      const CsFrame frame = { site->address, site->has_rules ? site->rules.function : 0,
                              registers.values[CS_SP], site->kind };
      CsStep result;

      if (!cs_unwinder_add_frame (self, frame))
        return false;

      result = step (&walk, &registers);
      if (result == CS_STEP_ENDED)
        {
          self->n_certain = SIZE_MAX;
          return true;
        }
      if (result == CS_STEP_MOVED)
        continue;
      if (!recover (&walk, first, result, &registers))
        return false;
      first = self->n_frames;
    }
  return false;
}
