#include "measure/loops/cs-jump-table.h"

/* A register holds a constant, an entry of a table, or something unknown. */
typedef struct
{
  gboolean is_constant;
  CsJumpTable table; /* a constant is its @base */
  guint64 name;      /* the same for its copies, and for what is computed alike */
} Value;

typedef struct
{
  guint64 count;  /* the value is below this */
  guint distance; /* from the end of the path to where it was compared or masked */
} Bound;

typedef struct
{
  Value registers[CS_N_REGISTERS];
  GHashTable *cells;  /* by the name of an address, that of the value there */
  GHashTable *bounds; /* each Bound by the name of its value */
  guint64 n_names;
  guint distance;   /* to the end of the path */
  guint64 compared; /* the name of the value that the flags describe */
  Bound limit;      /* what that was compared with, or 0 */
} State;

/* A hash, which is far from the small numbers that name unrelated values. */
static guint64
combine (guint64 first, guint64 second)
{
  const guint64 product = (first * 0x9e3779b97f4a7c15 + second) * 0xbf58476d1ce4e5b9;

  return product ^ product >> 32;
}

static Value
make_unknown (State *state)
{
  return (Value){ .name = ++state->n_names };
}

/* Scaling keeps the name, since GCC scales an index beforehand when it does not optimize. */
static guint64
name_sum (const State *state, CsStorage sum)
{
  const guint64 first = state->registers[sum.first].name;
  const guint64 second = state->registers[sum.second].name;

  if (sum.number == 0 && (first == 0 || second == 0))
    return first + second;
  return combine (combine (combine (first, second), sum.shift), sum.number);
}

static guint64
name_content (State *state, guint64 address_name)
{
  gpointer key = GSIZE_TO_POINTER (address_name);

  if (!g_hash_table_contains (state->cells, key))
    g_hash_table_insert (state->cells, key, GSIZE_TO_POINTER (make_unknown (state).name));
  return GPOINTER_TO_SIZE (g_hash_table_lookup (state->cells, key));
}

static Bound
get_bound (const State *state, guint64 name)
{
  const Bound *bound = g_hash_table_lookup (state->bounds, GSIZE_TO_POINTER (name));

  return bound != NULL ? *bound : (Bound){ 0 };
}

static void
tighten (State *state, guint64 name, Bound bound)
{
  const guint64 known = get_bound (state, name).count;

  if (name != 0 && bound.count > 0 && (known == 0 || bound.count <= known))
    g_hash_table_insert (state->bounds, GSIZE_TO_POINTER (name), g_memdup2 (&bound, sizeof bound));
}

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
  const Bound bound = get_bound (state, (start == first ? second : first)->name);

  if (effect->second == CS_REGISTER_NONE)
    return (Value){ 0 };
  return (Value){ FALSE,
                  { start->is_constant ? start->table.base + effect->number : 0, bound.count,
                    effect->size, effect->size == sizeof (guint32),
                    .bound_distance = bound.distance } };
}

static void
apply (State *state, const CsEffect *effect, gboolean jumps)
{
  const guint64 cell = name_sum (state, effect->cell);
  Value *result = &state->registers[effect->result];
  guint64 operand, sum;

  if (effect->first == CS_REGISTER_MEMORY)
    state->registers[CS_REGISTER_MEMORY] = (Value){ .name = name_content (state, cell) };
  operand = state->registers[effect->first].name;
  sum =
    name_sum (state, (CsStorage){ effect->first, effect->second, effect->number, effect->shift });
  if (effect->sets_flags)
    state->limit.count = 0;

  switch (effect->kind)
    {
    case CS_EFFECT_NONE:
    case CS_EFFECT_PADDING:
      break;
    case CS_EFFECT_OVERWRITE:
    case CS_EFFECT_DIVIDE:
      *result = make_unknown (state);
      break;
    case CS_EFFECT_ADD:
      *result = add (state, effect);
      result->name = sum;
      break;
    case CS_EFFECT_LOAD:
      *result = load (state, effect);
      result->name = name_content (state, sum);
      break;
    case CS_EFFECT_MASK:
      *result = (Value){ .name = combine (operand, effect->number) };
      tighten (state, result->name, (Bound){ effect->number + 1, state->distance });
      tighten (state, result->name, get_bound (state, operand));
      break;
    case CS_EFFECT_COMPARE:
      state->compared = operand;
      state->limit = (Bound){ effect->number, state->distance };
      *result = make_unknown (state);
      break;
    case CS_EFFECT_TEST_ABOVE:
    case CS_EFFECT_TEST_BELOW:
      if (state->limit.count > 0 && jumps == effect->jumps_if_less)
        tighten (state, state->compared,
                 (Bound){ state->limit.count + (effect->kind == CS_EFFECT_TEST_ABOVE),
                          state->limit.distance });
      break;
    }
  if (effect->result == CS_REGISTER_MEMORY)
    g_hash_table_insert (state->cells, GSIZE_TO_POINTER (cell), GSIZE_TO_POINTER (result->name));
}

/* Constants stay, since a table's address is often set before the loop around its switch. */
static void
forget (State *state)
{
  for (guint i = 0; i < CS_N_REGISTERS; i++)
    if (!state->registers[i].is_constant)
      state->registers[i] = make_unknown (state);
  g_hash_table_remove_all (state->cells);
  state->limit.count = 0;
}

CsJumpTable
cs_jump_table_find (CsCode *code, const CsInstruction *const *path, guint length)
{
  g_autoptr (GHashTable) cells = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) bounds = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  State state = { .cells = cells, .bounds = bounds };

  for (guint i = 0; i < length; i++)
    {
      const CsEffect effect = cs_code_find_effect (code, path[i]);

      if (i == 0 || path[i - 1]->flow == CS_FLOW_CALL || path[i - 1]->flow == CS_FLOW_INDIRECT_JUMP)
        forget (&state);
      state.registers[CS_REGISTER_NONE] = (Value){ TRUE };
      state.distance = length - 1 - i;
      apply (&state, &effect, i + 1 < length && path[i + 1]->address == path[i]->target);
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
