#include "sampler/unwind/cs-cpu.h"

#include <signal.h>
#include <string.h>

static int32_t
load_word (uintptr_t address)
{
  int32_t word;

  memcpy (&word, (const void *) address, sizeof word);
  return word;
}

#if defined(__x86_64__)

#define CALL 0xe8
#define JUMP 0xe9
#define SHORT_JUMP 0xeb
#define INDIRECT 0xff
#define BND_PREFIX 0xf2
#define ENDBR64 ((int32_t) 0xfa1e0ff3)

void
cs_registers_init (CsRegisters *self, const ucontext_t *context)
{
  static const int places[CS_N_REGISTERS] = {
    REG_RAX, REG_RDX, REG_RCX, REG_RBX, REG_RSI, REG_RDI, REG_RBP, REG_RSP, REG_R8,
    REG_R9,  REG_R10, REG_R11, REG_R12, REG_R13, REG_R14, REG_R15, REG_RIP,
  };

  for (int i = 0; i < CS_N_REGISTERS; i++)
    self->values[i] = context->uc_mcontext.gregs[places[i]];
  self->known = (1U << CS_N_REGISTERS) - 1;
  self->is_return = false;
  self->pc = context->uc_mcontext.gregs[REG_RIP];
}

uintptr_t
cs_cpu_strip_pointer (uintptr_t address)
{
  return address;
}

bool
cs_registers_leave_handler (CsRegisters *self)
{
  return false;
}

/* The length of "call *operand" at @code, without prefixes, or 0. */
static int
measure_indirect_call (const uint8_t *code)
{
  const int mode = code[1] >> 6;
  const bool has_index = mode != 3 && (code[1] & 7) == 4;
  const bool has_no_base = mode == 0 && (code[1 + has_index] & 7) == 5;

  if (code[0] != INDIRECT || (code[1] >> 3 & 7) != 2)
    return 0;
  return 2 + has_index + (mode == 1) + 4 * (mode == 2 || has_no_base);
}

bool
cs_cpu_follows_call (uintptr_t address, uintptr_t *target)
{
  const uint8_t *end = (const uint8_t *) address;

  *target = 0;
  for (int length = 2; length <= 7; length++)
    if (measure_indirect_call (end - length) == length)
      return true;

  *target = address + load_word (address - 4);
  return end[-5] == CALL;
}

uintptr_t
cs_cpu_find_stub_slot (uintptr_t address)
{
  const uint8_t *code = (const uint8_t *) address + (load_word (address) == ENDBR64 ? 4 : 0);

  code += *code == BND_PREFIX;
  return code[0] == INDIRECT && code[1] == 0x25
           ? (uintptr_t) code + 6 + load_word ((uintptr_t) code + 2)
           : 0;
}

bool
cs_registers_leave_stub (CsRegisters *self)
{
  if (self->is_return || cs_cpu_find_stub_slot (self->pc) == 0)
    return false;

  self->pc = *(const uintptr_t *) self->values[CS_SP];
  self->values[CS_SP] += sizeof self->pc;
  self->is_return = true;
  return true;
}

bool
cs_cpu_jumps_to (uintptr_t start, uintptr_t end, uintptr_t target)
{
  for (uintptr_t at = start; at + 2 <= end; at++)
    {
      const uint8_t *code = (const uint8_t *) at;
      const bool is_conditional = at > start && code[-1] == 0x0f && *code >> 4 == 8;

      if ((*code == SHORT_JUMP && at + 2 + (int8_t) code[1] == target)
          || ((*code == JUMP || is_conditional) && at + 5 <= end
              && at + 5 + load_word (at + 1) == target))
        return true;
    }
  return false;
}

/* Such loops hold a "pause". */
bool
cs_cpu_is_spinning (uintptr_t address)
{
  const uint8_t *code = (const uint8_t *) address;

  for (int i = -CS_CODE_MARGIN; i < CS_CODE_MARGIN - 1; i++)
    if (code[i] == 0xf3 && code[i + 1] == 0x90)
      return true;
  return false;
}

/* "syscall" keeps its return address in RCX. */
bool
cs_cpu_is_after_system_call (const ucontext_t *context)
{
  return context->uc_mcontext.gregs[REG_RCX] == context->uc_mcontext.gregs[REG_RIP];
}

#else

#define SYSTEM_CALL 0xd4000001
#define CHOOSE_SIGRETURN 0xd2801168
#define BRANCH_TARGET 0xd503245f
#define SMALLEST_PAGE 4096

static uint32_t
load_instruction (uintptr_t address)
{
  return (uint32_t) load_word (address);
}

/* The signed field of @width bits from bit @first on. */
static intptr_t
get_field (uint32_t instruction, int first, int width)
{
  return (int32_t) (instruction << (32 - first - width)) >> (32 - width);
}

void
cs_registers_init (CsRegisters *self, const ucontext_t *context)
{
  for (int i = 0; i < CS_SP; i++)
    self->values[i] = context->uc_mcontext.regs[i];
  self->values[CS_SP] = context->uc_mcontext.sp;
  self->known = UINT32_MAX;
  self->is_return = false;
  self->pc = context->uc_mcontext.pc;
}

uintptr_t
cs_cpu_strip_pointer (uintptr_t address)
{
  return address & ((UINT64_C (1) << 48) - 1);
}

bool
cs_registers_leave_handler (CsRegisters *self)
{
  if (load_instruction (self->pc) != CHOOSE_SIGRETURN
      || load_instruction (self->pc + 4) != SYSTEM_CALL || !(self->known >> CS_SP & 1))
    return false;

  cs_registers_init (self, (const ucontext_t *) (self->values[CS_SP] + sizeof (siginfo_t)));
  return true;
}

bool
cs_cpu_follows_call (uintptr_t address, uintptr_t *target)
{
  const uint32_t call = address % 4 == 0 ? load_instruction (address - 4) : 0;
  const bool is_direct = call >> 26 == 0x25;

  *target = is_direct ? address - 4 + 4 * get_field (call, 0, 26) : 0;
  return is_direct || (call & 0xfefff000) == 0xd63f0000;
}

/* A stub begins with "adrp x16, page" and "ldr x17, [x16, offset]". */
uintptr_t
cs_cpu_find_stub_slot (uintptr_t address)
{
  const uintptr_t start = address + (load_instruction (address) == BRANCH_TARGET ? 4 : 0);
  const uint32_t page = load_instruction (start);
  const uint32_t load = load_instruction (start + 4);

  if ((page & 0x9f00001f) != 0x90000010 || (load & 0xffc003ff) != 0xf9400211)
    return 0;
  return (start / SMALLEST_PAGE + 4 * get_field (page, 5, 19) + (page >> 29 & 3)) * SMALLEST_PAGE
         + 8 * (load >> 10 & 0xfff);
}

/* A stub has four instructions, which leave the link register alone. */
bool
cs_registers_leave_stub (CsRegisters *self)
{
  const unsigned link = 30;

  for (uintptr_t back = 0; back < 16 && !self->is_return && (self->known >> link & 1); back += 4)
    if (cs_cpu_find_stub_slot (self->pc - back) != 0)
      {
        self->pc = cs_cpu_strip_pointer (self->values[link]);
        self->is_return = true;
        return true;
      }
  return false;
}

bool
cs_cpu_jumps_to (uintptr_t start, uintptr_t end, uintptr_t target)
{
  for (uintptr_t at = start; at + 4 <= end; at += 4)
    if (load_instruction (at) >> 26 == 5
        && at + 4 * get_field (load_instruction (at), 0, 26) == target)
      return true;
  return false;
}

/* Runtimes do not mark such loops here, so a very short one is taken to be one. */
bool
cs_cpu_is_spinning (uintptr_t address)
{
  for (uintptr_t at = address; at < address + CS_CODE_MARGIN; at += 4)
    {
      const uint32_t instruction = load_instruction (at);
      const uintptr_t target = at + 4 * get_field (instruction, 5, 19);
      const bool is_conditional = instruction >> 24 == 0x54 || (instruction >> 25 & 0x3f) == 0x1a;

      if (is_conditional && target <= address && at - target < CS_CODE_MARGIN)
        return true;
    }
  return false;
}

bool
cs_cpu_is_after_system_call (const ucontext_t *context)
{
  const uintptr_t pc = context->uc_mcontext.pc;

  return pc % SMALLEST_PAGE != 0 && load_instruction (pc - 4) == SYSTEM_CALL;
}

#endif
