#include "measure/loops/cs-jump-table.h"

/* A register holds a constant, an entry of a table, or something unknown. */
typedef struct
{
  gboolean is_constant;
  CsJumpTable table; /* a constant is its @base */
} Value;

typedef struct
{
  Value registers[CS_N_REGISTERS];
  guint64 compared;
  guint64 tested_count; /* of the values that the last branch lets through, or 0 */
  guint64 masked_count; /* of those that a mask since then does, or 0 */
} State;

static Value
add (const State *state, const CsEffect *effect)
{
  const Value *first = &state->registers[effect->first];
  const Value *second = &state->registers[effect->second];
  const gboolean is_second_entry = second->table.entry_size > 0;
  const Value *other = is_second_entry ? first : second;
  Value sum = is_second_entry ? *second : *first;

  if (is_second_entry)
    {
      sum.table.shift = effect->shift;
      sum.table.is_signed |= effect->is_signed;
    }
  sum.table.base += other->table.base + effect->number;
  if (!other->is_constant)
    {
      sum.is_constant = FALSE;
      sum.table.address = 0;
    }
  return sum;
}

static Value
load (const State *state, const CsEffect *effect)
{
  const Value *first = &state->registers[effect->first];
  const Value *second = &state->registers[effect->second];

  /* Without optimization, GCC scales the index beforehand and swaps the two. */
  const Value *start = first->is_constant || effect->shift > 0 ? first : second;

  if (effect->second == CS_REGISTER_NONE)
    return (Value){ 0 };
  return (Value){ FALSE,
                  { start->is_constant ? start->table.base + effect->number : 0,
                    state->tested_count > 0 ? state->tested_count : state->masked_count,
                    effect->size, effect->size == sizeof (guint32) } };
}

static void
apply (State *state, const CsEffect *effect)
{
  Value *result = &state->registers[effect->result];

  switch (effect->kind)
    {
    case CS_EFFECT_NONE:
      break;
    case CS_EFFECT_OVERWRITE:
      *result = (Value){ 0 };
      break;
    case CS_EFFECT_ADD:
      *result = add (state, effect);
      break;
    case CS_EFFECT_LOAD:
      *result = load (state, effect);
      break;
    case CS_EFFECT_MASK:
      *result = (Value){ 0 };
      state->masked_count = effect->number + 1;
      break;
    case CS_EFFECT_COMPARE:
      state->compared = effect->number;
      break;
    case CS_EFFECT_TEST_ABOVE:
    case CS_EFFECT_TEST_BELOW:
      if (state->compared > 0)
        state->tested_count = state->compared + (effect->kind == CS_EFFECT_TEST_ABOVE);
      state->compared = 0;
      break;
    }
}

/* Constants stay, since a table's address is often set before the loop around its switch. */
static void
forget_entries (State *state)
{
  for (guint i = 0; i < CS_N_REGISTERS; i++)
    if (!state->registers[i].is_constant)
      state->registers[i] = (Value){ 0 };
}

CsJumpTable
cs_jump_table_find (CsCode *code, const CsInstruction *const *path, guint length)
{
  State state = { 0 };

  for (guint i = 0; i < length; i++)
    {
      const CsEffect effect = cs_code_find_effect (code, path[i]);

      if (i > 0
          && (path[i - 1]->flow == CS_FLOW_CALL || path[i - 1]->flow == CS_FLOW_INDIRECT_JUMP))
        forget_entries (&state);
      if (path[i]->flow == CS_FLOW_BRANCH || path[i]->flow == CS_FLOW_CALL)
        state.tested_count = state.masked_count = 0;
      state.registers[CS_REGISTER_NONE] = (Value){ TRUE };
      apply (&state, &effect);
      if (path[i]->flow == CS_FLOW_INDIRECT_JUMP)
        state.tested_count = state.masked_count = 0;
    }
  return state.registers[CS_REGISTER_DESTINATION].table;
}

gboolean
cs_jump_table_read (const CsJumpTable *self,
                    const CsCode *code,
                    guint64 position,
                    guint64 *destination)
{
  guint64 entry, sign;

  if (self->address == 0
      || !cs_code_read_number (code, self->address + position * self->entry_size, self->entry_size,
                               &entry))
    return FALSE;

  sign = (guint64) self->is_signed << (8 * self->entry_size - 1);
  *destination = self->base + (((entry ^ sign) - sign) << self->shift);
  return TRUE;
}
