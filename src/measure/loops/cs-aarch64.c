#include "measure/loops/cs-aarch64.h"

#define ZERO_REGISTER 31
#define PAGE_BITS 12
#define NOP 0xd503201f

static guint32
read_word (const guint8 *bytes)
{
  guint32 word;

  memcpy (&word, bytes, sizeof word);
  return GUINT32_FROM_LE (word);
}

static guint32
get_field (guint32 word, guint lowest, guint n_bits)
{
  return word >> lowest & ((1U << n_bits) - 1);
}

static guint64
get_signed_field (guint32 word, guint lowest, guint n_bits)
{
  const guint64 sign = G_GUINT64_CONSTANT (1) << (n_bits - 1);

  return (get_field (word, lowest, n_bits) ^ sign) - sign;
}

CsInstruction
cs_aarch64_decode (const guint8 *bytes, guint64 address)
{
  static const struct
  {
    guint32 mask, value;
    CsFlow flow;
    guint lowest, n_bits; /* of the distance to the target */
  } forms[] = {
    { 0xfc000000, 0x14000000, CS_FLOW_JUMP, 0, 26 },   /* b */
    { 0xfc000000, 0x94000000, CS_FLOW_CALL, 0, 26 },   /* bl */
    { 0xff000000, 0x54000000, CS_FLOW_BRANCH, 5, 19 }, /* b.cond */
    { 0x7e000000, 0x34000000, CS_FLOW_BRANCH, 5, 19 }, /* cbz, cbnz */
    { 0x7e000000, 0x36000000, CS_FLOW_BRANCH, 5, 14 }, /* tbz, tbnz */
    { 0xfeff0000, 0xd61f0000, CS_FLOW_INDIRECT_JUMP }, /* br, braa */
    { 0xfeff0000, 0xd63f0000, CS_FLOW_CALL },          /* blr, blraa */
    { 0xffff0000, 0xd65f0000, CS_FLOW_RETURN },        /* ret, retaa */
    { 0xffe0001f, 0xd4200000, CS_FLOW_TRAP },          /* brk */
    { 0xffff0000, 0x00000000, CS_FLOW_TRAP },          /* udf */
  };
  const guint32 word = read_word (bytes);
  CsInstruction instruction = { address, 0, CS_AARCH64_INSTRUCTION_SIZE, CS_FLOW_NEXT };

  for (guint i = 0; i < G_N_ELEMENTS (forms); i++)
    if ((word & forms[i].mask) == forms[i].value)
      {
        instruction.flow = forms[i].flow;
        if (forms[i].n_bits > 0)
          instruction.target =
            address + instruction.size * get_signed_field (word, forms[i].lowest, forms[i].n_bits);
      }
  return instruction;
}

static guint
get_register (guint32 word, guint lowest)
{
  const guint number = get_field (word, lowest, 5);

  return number == ZERO_REGISTER ? CS_REGISTER_NONE : number;
}

static gboolean
writes_register (guint32 word)
{
  const gboolean has_immediate = (word & 0x1c000000) == 0x10000000;
  const gboolean has_registers = (word & 0x0e000000) == 0x0a000000;
  const gboolean is_conditional_compare = (word & 0x1fe00000) == 0x1a400000;
  const gboolean is_load = (word & 0x0e400000) == 0x08400000;

  return has_immediate || (has_registers && !is_conditional_compare) || is_load;
}

static gboolean
sets_flags (guint32 word)
{
  return (word & 0x3f000000) == 0x31000000     /* adds, subs */
         || (word & 0x3f000000) == 0x2b000000  /* with registers */
         || (word & 0x1fe00000) == 0x1a400000  /* ccmp */
         || (word & 0xff203c00) == 0x1e202000; /* fcmp */
}

CsEffect
cs_aarch64_find_effect (const guint8 *bytes, guint64 address)
{
  const guint32 word = read_word (bytes);
  const guint result = get_register (word, 0);
  const guint first = get_register (word, 5);
  const guint second = get_register (word, 16);
  const guint none = CS_REGISTER_NONE;
  const guint64 distance = get_signed_field (word, 5, 19) << 2 | get_field (word, 29, 2);
  const guint64 immediate = get_field (word, 10, 12);
  const guint scale = get_field (word, 30, 2);
  const gboolean is_scaled = (word & 0x3f000000) == 0x39000000;
  const guint64 offset = is_scaled ? immediate << scale : get_signed_field (word, 12, 9);

  if (word == NOP)
    return (CsEffect){ CS_EFFECT_PADDING };
  if (is_scaled || (word & 0x3f200c00) == 0x38000000) /* ldr, ldur, str, stur */
    return get_field (word, 22, 2) != 0 ? (CsEffect){ CS_EFFECT_LOAD, result, first, none, offset }
                                        : (CsEffect){ CS_EFFECT_ADD, CS_REGISTER_MEMORY, result,
                                                      none, .cell = { first, none, offset } };
  if ((word & 0x9f000000) == 0x10000000) /* adr */
    return (CsEffect){ CS_EFFECT_ADD, result, none, none, address + distance };
  if ((word & 0x9f000000) == 0x90000000) /* adrp */
    return (CsEffect){ CS_EFFECT_ADD, result, none, none,
                       ((address >> PAGE_BITS) + distance) << PAGE_BITS };
  if ((word & 0xffc00000) == 0x91000000) /* add, immediate */
    return (CsEffect){ CS_EFFECT_ADD, result, first, none, immediate };
  if ((word & 0xffe00000) == 0x8b000000 || (word & 0x7fe0ffe0) == 0x2a0003e0) /* add, mov */
    return (CsEffect){ CS_EFFECT_ADD, result, first, second, 0, get_field (word, 10, 6) };
  if ((word & 0xbffffc00) == 0x93407c00) /* sxtw, uxtw */
    return (CsEffect){ CS_EFFECT_ADD, result, first, none };
  if ((word & 0xffe00000) == 0x8b200000) /* add, extended */
    return (CsEffect){ CS_EFFECT_ADD,
                       result,
                       first,
                       second,
                       .shift = get_field (word, 10, 3),
                       .is_signed = (gboolean) get_field (word, 15, 1) };
  if ((word & 0x3f200c00) == 0x38200800 && get_field (word, 22, 2) != 0) /* ldr, indexed */
    return (CsEffect){ CS_EFFECT_LOAD, result, first, second, 0, scale * get_field (word, 12, 1),
                       1U << scale };
  if ((word & 0x7fbf0000) == 0x12000000) /* and, with the lowest bits */
    return (CsEffect){ CS_EFFECT_MASK, result, first,
                       .number = G_MAXUINT64 >> (63 - get_field (word, 10, 6)) };
  if ((word & 0x7fe0f800) == 0x1ac00800) /* udiv, sdiv */
    return (CsEffect){ CS_EFFECT_DIVIDE, result };
  if ((word & 0x7fc00000) == 0x71000000) /* cmp and subs, immediate */
    return (CsEffect){ CS_EFFECT_COMPARE, result, first, .number = immediate };
  if ((word & 0x7f000000) == 0x6b000000) /* cmp and subs */
    return (CsEffect){ CS_EFFECT_COMPARE, result };
  if ((word & 0xff00000e) == 0x54000008) /* b.hi, b.ls */
    return (CsEffect){ CS_EFFECT_TEST_ABOVE, .jumps_if_less = (word & 1) != 0 };
  if ((word & 0xff00000e) == 0x54000002) /* b.hs, b.lo */
    return (CsEffect){ CS_EFFECT_TEST_BELOW, .jumps_if_less = (word & 1) != 0 };
  if ((word & 0xfeff0000) == 0xd61f0000) /* br */
    return (CsEffect){ CS_EFFECT_ADD, CS_REGISTER_DESTINATION, first, none };
  return (CsEffect){ writes_register (word) ? CS_EFFECT_OVERWRITE : CS_EFFECT_NONE, result,
                     .sets_flags = sets_flags (word) };
}
