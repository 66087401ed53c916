#include "measure/loops/cs-x86.h"

#include <capstone.h>

#define MAX_INSTRUCTION_SIZE 15
#define ESCAPE 0x0f
#define REX 0x40
#define VEX_2 0xc5
#define VEX_3 0xc4
#define EVEX 0x62
#define VZEROUPPER 0x77

struct _CsX86
{
  csh handle;
  cs_insn *decoded;
};

CsX86 *
cs_x86_new (void)
{
  CsX86 self;

  if (cs_open (CS_ARCH_X86, CS_MODE_64, &self.handle) != CS_ERR_OK)
    return NULL;

  /* For Intel's syntax, Capstone 4 sorts a global table without a lock. */
  if (cs_option (self.handle, CS_OPT_SYNTAX, CS_OPT_SYNTAX_ATT) != CS_ERR_OK)
    {
      cs_close (&self.handle);
      return NULL;
    }
  cs_option (self.handle, CS_OPT_DETAIL, CS_OPT_ON);
  self.decoded = cs_malloc (self.handle);
  return g_memdup2 (&self, sizeof self);
}

void
cs_x86_free (CsX86 *self)
{
  cs_free (self->decoded, 1);
  cs_close (&self->handle);
  g_free (self);
}

/* The ModRM byte, and the SIB byte and displacement that it calls for. */
static guint
measure_operand (const guint8 *bytes)
{
  const guint mode = bytes[0] >> 6;
  const gboolean has_sib = mode != 3 && (bytes[0] & 7) == 4;
  const gboolean lacks_base = mode == 0 && (bytes[has_sib] & 7) == 5;

  return 1 + has_sib + (mode == 1 ? 1 : mode == 2 || lacks_base ? 4 : 0);
}

/* Capstone lacks much of AVX-512. But no instruction with a VEX or EVEX prefix branches, and its
 * size follows from its form. Gives 0 for any other. */
static guint
measure_vector_instruction (const guint8 *bytes)
{
  static const guint8 first_map_immediates[] = { 0x70, 0x71, 0x72, 0x73, 0xc2, 0xc4, 0xc5, 0xc6 };
  const guint8 prefix = bytes[0];
  const guint map = prefix == VEX_2 ? 1 : bytes[1] & (prefix == EVEX ? 7 : 31);
  guint at = prefix == VEX_2 ? 2 : prefix == VEX_3 ? 3 : 4;
  const guint8 opcode = bytes[at++];

  if ((prefix != VEX_2 && prefix != VEX_3 && prefix != EVEX) || map == 0 || map == 4 || map > 6)
    return 0;

  if (map != 1 || opcode != VZEROUPPER)
    at += measure_operand (bytes + at);
  return at
         + (map == 3
            || (map == 1
                && memchr (first_map_immediates, opcode, sizeof first_map_immediates) != NULL));
}

/* Capstone prints whatever it decodes, which is slow. So it is spared the moves and arithmetic that
 * make up most code. Gives 0 for any other instruction. */
static guint
measure_common_instruction (const guint8 *bytes)
{
  static const struct
  {
    guint16 first, last; /* opcodes */
    gboolean has_operand;
    guint immediate_size;
  } forms[] = {
    { 0x84, 0x8b, TRUE },     /* test, xchg, mov */
    { 0x8d, 0x8d, TRUE },     /* lea */
    { 0x83, 0x83, TRUE, 1 },  /* arithmetic */
    { 0x50, 0x5f, FALSE },    /* push, pop */
    { 0x63, 0x63, TRUE },     /* movslq */
    { 0xc0, 0xc1, TRUE, 1 },  /* shifts */
    { 0x0f10, 0x0f17, TRUE }, /* SSE's moves */
    { 0x0f0d, 0x0f0d, TRUE }, /* prefetch, which Capstone 4 lacks */
    { 0x0f1f, 0x0f1f, TRUE }, /* nop */
    { 0x0f28, 0x0f2f, TRUE }, /* SSE's moves, conversions and comparisons */
    { 0x0f40, 0x0f6f, TRUE }, /* cmov, and SSE's arithmetic */
    { 0x0fb6, 0x0fb7, TRUE }, /* movzb, movzw */
    { 0x0fd1, 0x0ffe, TRUE }, /* SSE's arithmetic on integers */
  };
  guint at = bytes[0] == 0x66 || bytes[0] == 0xf2 || bytes[0] == 0xf3;
  guint opcode;

  at += (bytes[at] & 0xf0) == REX;
  opcode = bytes[at++];
  if (opcode == ESCAPE)
    opcode = opcode << 8 | bytes[at++];
  if (opcode < 0x40 && (opcode & 7) < 4) /* add, or, adc, sbb, and, sub, xor, cmp */
    return at + measure_operand (bytes + at);
  for (guint i = 0; i < G_N_ELEMENTS (forms); i++)
    if (opcode >= forms[i].first && opcode <= forms[i].last)
      return at + (forms[i].has_operand ? measure_operand (bytes + at) : 0)
             + forms[i].immediate_size;
  return 0;
}

/* The size of an instruction that is known by its form not to branch, or else 0. */
static guint
measure_instruction (const guint8 *bytes, gsize size)
{
  static const guint8 address_prefixes[] = { 0x26, 0x2e, 0x36, 0x3e, 0x64, 0x65, 0x67 };
  guint8 padded[2 * MAX_INSTRUCTION_SIZE] = { 0 };
  guint at = 0, rest;

  size = MIN (size, MAX_INSTRUCTION_SIZE);
  memcpy (padded, bytes, size);
  while (memchr (address_prefixes, padded[at], sizeof address_prefixes) != NULL)
    at++;
  rest = measure_common_instruction (padded + at);
  if (rest == 0)
    rest = measure_vector_instruction (padded + at);
  return rest > 0 && at + rest <= size ? at + rest : 0;
}

static gboolean
disassemble (CsX86 *self, const guint8 *bytes, gsize size, guint64 address)
{
  return cs_disasm_iter (self->handle, &bytes, &size, &address, self->decoded);
}

static CsFlow
get_flow (const CsX86 *self, gboolean has_target)
{
  switch (self->decoded->id)
    {
    case X86_INS_CALL:
      return CS_FLOW_CALL;
    case X86_INS_JMP:
      return has_target ? CS_FLOW_JUMP : CS_FLOW_INDIRECT_JUMP;
    case X86_INS_RET:
    case X86_INS_RETF:
    case X86_INS_RETFQ:
    case X86_INS_LJMP:
      return CS_FLOW_RETURN;
    case X86_INS_HLT:
    case X86_INS_UD2:
      return CS_FLOW_TRAP;
    default:
      return has_target ? CS_FLOW_BRANCH : CS_FLOW_NEXT;
    }
}

CsInstruction
cs_x86_decode (CsX86 *self, const guint8 *bytes, gsize size, guint64 address)
{
  CsInstruction instruction = { address, 0, measure_instruction (bytes, size) };
  gboolean has_target;

  if (instruction.size > 0 || !disassemble (self, bytes, size, address))
    return instruction;

  has_target = cs_insn_group (self->handle, self->decoded, X86_GRP_BRANCH_RELATIVE);
  instruction.target = has_target ? self->decoded->detail->x86.operands[0].imm : 0;
  instruction.size = self->decoded->size;
  instruction.flow = get_flow (self, has_target);
  return instruction;
}

static guint
get_register (x86_reg name)
{
  static const x86_reg names[][4] = {
    { X86_REG_RAX, X86_REG_EAX, X86_REG_AX, X86_REG_AL },
    { X86_REG_RCX, X86_REG_ECX, X86_REG_CX, X86_REG_CL },
    { X86_REG_RDX, X86_REG_EDX, X86_REG_DX, X86_REG_DL },
    { X86_REG_RBX, X86_REG_EBX, X86_REG_BX, X86_REG_BL },
    { X86_REG_RSP, X86_REG_ESP, X86_REG_SP, X86_REG_SPL },
    { X86_REG_RBP, X86_REG_EBP, X86_REG_BP, X86_REG_BPL },
    { X86_REG_RSI, X86_REG_ESI, X86_REG_SI, X86_REG_SIL },
    { X86_REG_RDI, X86_REG_EDI, X86_REG_DI, X86_REG_DIL },
    { X86_REG_R8, X86_REG_R8D, X86_REG_R8W, X86_REG_R8B },
    { X86_REG_R9, X86_REG_R9D, X86_REG_R9W, X86_REG_R9B },
    { X86_REG_R10, X86_REG_R10D, X86_REG_R10W, X86_REG_R10B },
    { X86_REG_R11, X86_REG_R11D, X86_REG_R11W, X86_REG_R11B },
    { X86_REG_R12, X86_REG_R12D, X86_REG_R12W, X86_REG_R12B },
    { X86_REG_R13, X86_REG_R13D, X86_REG_R13W, X86_REG_R13B },
    { X86_REG_R14, X86_REG_R14D, X86_REG_R14W, X86_REG_R14B },
    { X86_REG_R15, X86_REG_R15D, X86_REG_R15W, X86_REG_R15B },
  };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    for (guint j = 0; j < G_N_ELEMENTS (names[i]); j++)
      if (names[i][j] == name)
        return i;
  return CS_REGISTER_NONE;
}

static CsStorage
get_cell (const cs_insn *decoded, const x86_op_mem *memory)
{
  return (CsStorage){ get_register (memory->base), get_register (memory->index),
                      memory->disp
                        + (memory->base == X86_REG_RIP ? decoded->address + decoded->size : 0),
                      g_bit_storage (memory->scale) - 1 };
}

/* @kind is CS_EFFECT_ADD for the address of an operand in memory, or CS_EFFECT_LOAD. */
static CsEffect
copy_operand (const cs_insn *decoded, const cs_x86_op *source, guint result, CsEffectKind kind)
{
  CsStorage cell;

  if (source->type == X86_OP_REG && get_register (source->reg) != CS_REGISTER_NONE)
    return (CsEffect){ CS_EFFECT_ADD, result, get_register (source->reg), CS_REGISTER_NONE };
  if (source->type != X86_OP_MEM)
    return (CsEffect){ CS_EFFECT_OVERWRITE, result };

  cell = get_cell (decoded, &source->mem);
  return (CsEffect){ kind, result, cell.first, cell.second, cell.number, cell.shift, source->size };
}

/* @result is the last operand. */
static CsEffect
get_effect (const CsX86 *self, guint result)
{
  const cs_x86_op *source = &self->decoded->detail->x86.operands[0];
  const guint id = self->decoded->id;

  switch (id)
    {
    case X86_INS_JMP:
      return copy_operand (self->decoded, source, CS_REGISTER_DESTINATION, CS_EFFECT_LOAD);
    case X86_INS_MOV:
    case X86_INS_MOVSX:
    case X86_INS_MOVSXD:
    case X86_INS_MOVZX:
      return copy_operand (self->decoded, source, result, CS_EFFECT_LOAD);
    case X86_INS_LEA:
      return copy_operand (self->decoded, source, result, CS_EFFECT_ADD);
    case X86_INS_ADD:
      if (source->type == X86_OP_REG)
        return (CsEffect){ CS_EFFECT_ADD, result, result, get_register (source->reg) };
      if (source->type == X86_OP_IMM)
        return (CsEffect){ CS_EFFECT_ADD, result, result, CS_REGISTER_NONE, source->imm };
      break;
    case X86_INS_AND:
      if (source->type == X86_OP_IMM)
        return (CsEffect){ CS_EFFECT_MASK, result, result, .number = source->imm };
      break;
    case X86_INS_SUB: /* how Clang compares without optimization */
    case X86_INS_CMP:
      return (CsEffect){ CS_EFFECT_COMPARE, id == X86_INS_SUB ? result : CS_REGISTER_NONE, result,
                         .number = source->type == X86_OP_IMM ? source->imm : 0 };
    case X86_INS_DIV:
    case X86_INS_IDIV:
      return (CsEffect){ CS_EFFECT_DIVIDE, get_register (X86_REG_RAX) };
    case X86_INS_TEST:
      return (CsEffect){ CS_EFFECT_COMPARE, CS_REGISTER_NONE };
    case X86_INS_JA:
    case X86_INS_JBE:
      return (CsEffect){ CS_EFFECT_TEST_ABOVE, .jumps_if_less = id == X86_INS_JBE };
    case X86_INS_JAE:
    case X86_INS_JB:
      return (CsEffect){ CS_EFFECT_TEST_BELOW, .jumps_if_less = id == X86_INS_JB };
    default:
      break;
    }
  return (CsEffect){ CS_EFFECT_OVERWRITE, result };
}

CsEffect
cs_x86_find_effect (CsX86 *self, const guint8 *bytes, gsize size, guint64 address)
{
  const cs_x86 *detail = &self->decoded->detail->x86;
  const cs_x86_op *last;
  CsEffect effect;

  if (!disassemble (self, bytes, size, address))
    return (CsEffect){ CS_EFFECT_NONE };
  if (self->decoded->id == X86_INS_NOP || self->decoded->id == X86_INS_INT3)
    return (CsEffect){ CS_EFFECT_PADDING };
  if (detail->op_count == 0)
    return (CsEffect){ CS_EFFECT_NONE };

  last = &detail->operands[detail->op_count - 1];
  effect = get_effect (self, last->type == X86_OP_REG   ? get_register (last->reg)
                             : last->type == X86_OP_MEM ? CS_REGISTER_MEMORY
                                                        : CS_REGISTER_NONE);
  if (last->type == X86_OP_MEM)
    effect.cell = get_cell (self->decoded, &last->mem);
  effect.sets_flags = cs_reg_write (self->handle, self->decoded, X86_REG_EFLAGS);
  return effect;
}
