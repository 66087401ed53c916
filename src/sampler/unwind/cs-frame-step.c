#include "sampler/unwind/cs-frame-step.h"

#include "sampler/unwind/cs-dwarf.h"

#define RED_ZONE 128
#define MAX_OPERANDS 8

typedef struct
{
  const CsFrameRules *rules;
  const CsRegisters *registers;
  uintptr_t limit;
} Frame;

static bool
get_register (const Frame *self, uint64_t column, uintptr_t *value)
{
  if (column >= CS_N_REGISTERS || !(self->registers->known >> column & 1))
    return false;

  *value = self->registers->values[column];
  return true;
}

static bool
load (const Frame *self, uintptr_t address, uintptr_t *value)
{
  if (address == 0 || address < self->registers->values[CS_SP] - RED_ZONE || address >= self->limit)
    return false;

  memcpy (value, (const void *) address, sizeof *value);
  return true;
}

static bool
combine (uint8_t code, uintptr_t *left, uintptr_t right)
{
  switch (code)
    {
    case DW_OP_plus:
      *left += right;
      return true;
    case DW_OP_minus:
      *left -= right;
      return true;
    case DW_OP_mul:
      *left *= right;
      return true;
    case DW_OP_and:
      *left &= right;
      return true;
    case DW_OP_shl:
      *left <<= right % 64;
      return true;
    case DW_OP_ge:
      *left = (intptr_t) *left >= (intptr_t) right;
      return true;
    default:
      return code == DW_OP_drop;
    }
}

/* Knows the operations that compilers, linkers and the C library write into unwind tables. @value
 * is the first operand, and gets the result. */
static bool
evaluate (const Frame *self, const CsRule *rule, uintptr_t *value)
{
  const uint8_t *at = self->rules->description + rule->operand;
  const int64_t length = cs_take_leb128 (&at, false);
  uintptr_t operands[MAX_OPERANDS + 1] = { 0, *value };
  uintptr_t *top = &operands[1];

  for (const uint8_t *end = at + length; at < end;)
    {
      const uint8_t code = *at++;
      bool is_done = true;

      if (top == operands + MAX_OPERANDS)
        return false;

      if (code >= DW_OP_lit0 && code <= DW_OP_lit31)
        *++top = code - DW_OP_lit0;
      else if (code >= DW_OP_breg0 && code <= DW_OP_breg31)
        {
          is_done = get_register (self, code - DW_OP_breg0, ++top);
          *top += cs_take_leb128 (&at, true);
        }
      else if (code >= DW_OP_const1u && code <= DW_OP_const8s)
        *++top = code % 2 == DW_OP_const1u % 2
                   ? cs_take_unsigned (&at, 1U << (code - DW_OP_const1u) / 2)
                   : (uint64_t) cs_take_signed (&at, 1U << (code - DW_OP_const1u) / 2);
      else if (code == DW_OP_constu || code == DW_OP_consts)
        *++top = cs_take_leb128 (&at, code == DW_OP_consts);
      else if (code == DW_OP_plus_uconst)
        *top += cs_take_leb128 (&at, false);
      else if (code == DW_OP_deref)
        is_done = load (self, *top, top);
      else if (top-- == operands || !combine (code, top, top[1]))
        return false;

      if (!is_done)
        return false;
    }
  *value = *top;
  return true;
}

static bool
apply (const Frame *self, const CsRule *rule, uintptr_t frame, uintptr_t *value)
{
  *value = frame;
  switch (rule->kind)
    {
    case CS_RULE_AT_OFFSET:
      return load (self, frame + rule->operand, value);
    case CS_RULE_IS_OFFSET:
      *value += rule->operand;
      return true;
    case CS_RULE_IN_REGISTER:
      return get_register (self, rule->operand, value);
    case CS_RULE_AT_EXPRESSION:
      return evaluate (self, rule, value) && load (self, *value, value);
    case CS_RULE_IS_EXPRESSION:
      return evaluate (self, rule, value);
    default:
      return false;
    }
}

CsStep
cs_frame_step_to (const CsFrameRules *rules,
                  CsRegisters *registers,
                  uintptr_t frame,
                  uintptr_t limit)
{
  const CsRegisters callee = *registers;
  const Frame self = { rules, &callee, limit };
  const CsRule *return_rule = cs_frame_rules_get_return (rules);

  /* Only an interrupted function can still have its return address in a register. */
  if (return_rule == NULL && (callee.is_return || !(callee.known >> rules->return_column & 1)))
    return CS_STEP_UNKNOWN;
  if (!rules->is_signal_frame && frame < callee.values[CS_SP] + callee.is_return)
    return CS_STEP_WRONG;

  registers->values[CS_SP] = frame;
  registers->known |= 1U << CS_SP;
  for (const CsRule *rule = rules->rules; rule < rules->rules + rules->n_rules; rule++)
    if (apply (&self, rule, frame, &registers->values[rule->column]))
      registers->known |= 1U << rule->column;
    else
      registers->known &= ~(1U << rule->column);

  registers->pc = cs_cpu_strip_pointer (registers->values[rules->return_column]);
  registers->is_return = !rules->is_signal_frame;
  return registers->known >> rules->return_column & 1 ? CS_STEP_MOVED : CS_STEP_WRONG;
}

CsStep
cs_frame_step (const CsFrameRules *rules, CsRegisters *registers, uintptr_t limit)
{
  const Frame self = { rules, registers, limit };
  const CsRule *return_rule = cs_frame_rules_get_return (rules);
  uintptr_t frame = 0;

  if (return_rule != NULL && return_rule->kind == CS_RULE_UNDEFINED)
    return CS_STEP_ENDED;

  if (rules->frame.kind == CS_RULE_IS_EXPRESSION)
    return evaluate (&self, &rules->frame, &frame)
             ? cs_frame_step_to (rules, registers, frame, limit)
             : CS_STEP_UNKNOWN;
  return get_register (&self, rules->frame.column, &frame)
           ? cs_frame_step_to (rules, registers, frame + rules->frame.operand, limit)
           : CS_STEP_UNKNOWN;
}
