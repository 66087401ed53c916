#include "sampler/unwind/cs-frame-rules.h"

#include "sampler/unwind/cs-dwarf.h"

#define MAX_REMEMBERED 4
#define NEGATE_RETURN_SIGNING 0x2d

/* One row of the table that the instructions describe. */
typedef struct
{
  CsRule frame;
  CsRule rules[CS_N_REGISTERS];
} Row;

typedef struct
{
  const uint8_t *description;
  uint64_t code_factor;
  int64_t data_factor;
  uint8_t pointer_encoding;
  bool has_augmentation;

  uintptr_t location;
  Row row;
  Row initial;
  Row remembered[MAX_REMEMBERED];
  unsigned n_remembered;
} Machine;

static uintptr_t
take_pointer (const uint8_t **at, uint8_t encoding)
{
  const uintptr_t base = (encoding & 0x70) == DW_EH_PE_pcrel ? (uintptr_t) *at : 0;
  const bool is_signed = (encoding & DW_EH_PE_signed) != 0;
  const unsigned form = encoding & 7;
  const size_t size = form == DW_EH_PE_udata2 ? 2 : form == DW_EH_PE_udata4 ? 4 : 8;

  if (form == DW_EH_PE_uleb128)
    return base + cs_take_leb128 (at, is_signed);
  return base + (is_signed ? (uint64_t) cs_take_signed (at, size) : cs_take_unsigned (at, size));
}

static void
set_rule (Machine *self, uint64_t column, CsRuleKind kind, int64_t operand)
{
  if (column < CS_N_REGISTERS)
    self->row.rules[column] = (CsRule){ kind, column, (int32_t) operand };
}

static void
restore_rule (Machine *self, uint64_t column)
{
  if (column < CS_N_REGISTERS)
    self->row.rules[column] = self->initial.rules[column];
}

static int32_t
take_expression (const Machine *self, const uint8_t **at)
{
  const int32_t place = (int32_t) (*at - self->description);
  const int64_t length = cs_take_leb128 (at, false);

  *at += length;
  return place;
}

/* The instructions that begin with the number of a register. */
static bool
change_register (Machine *self, uint8_t code, const uint8_t **at)
{
  const uint64_t column = cs_take_leb128 (at, false);

  switch (code)
    {
    case DW_CFA_offset_extended:
    case DW_CFA_offset_extended_sf:
      set_rule (self, column, CS_RULE_AT_OFFSET,
                self->data_factor * cs_take_leb128 (at, code == DW_CFA_offset_extended_sf));
      return true;
    case DW_CFA_val_offset:
    case DW_CFA_val_offset_sf:
      set_rule (self, column, CS_RULE_IS_OFFSET,
                self->data_factor * cs_take_leb128 (at, code == DW_CFA_val_offset_sf));
      return true;
    case DW_CFA_expression:
    case DW_CFA_val_expression:
      set_rule (self, column,
                code == DW_CFA_expression ? CS_RULE_AT_EXPRESSION : CS_RULE_IS_EXPRESSION,
                take_expression (self, at));
      return true;
    case DW_CFA_register:
      set_rule (self, column, CS_RULE_IN_REGISTER, cs_take_leb128 (at, false));
      return true;
    case DW_CFA_undefined:
    case DW_CFA_same_value:
      set_rule (self, column, code == DW_CFA_undefined ? CS_RULE_UNDEFINED : CS_RULE_SAME, 0);
      return true;
    case DW_CFA_restore_extended:
      restore_rule (self, column);
      return true;
    case DW_CFA_def_cfa:
      self->row.frame = (CsRule){ CS_RULE_IS_OFFSET, column, (int32_t) cs_take_leb128 (at, false) };
      return true;
    case DW_CFA_def_cfa_sf:
      self->row.frame = (CsRule){ CS_RULE_IS_OFFSET, column,
                                  (int32_t) (self->data_factor * cs_take_leb128 (at, true)) };
      return true;
    case DW_CFA_def_cfa_register:
      self->row.frame = (CsRule){ CS_RULE_IS_OFFSET, column, self->row.frame.operand };
      return true;
    default:
      return false;
    }
}

static bool
execute (Machine *self, const uint8_t **at)
{
  const uint8_t byte = *(*at)++;
  const uint8_t code = byte & 0xc0 ? byte & 0xc0 : byte;

  switch (code)
    {
    case DW_CFA_advance_loc:
      self->location += self->code_factor * (byte & 0x3f);
      return true;
    case DW_CFA_advance_loc1:
    case DW_CFA_advance_loc2:
    case DW_CFA_advance_loc4:
      self->location +=
        self->code_factor * cs_take_unsigned (at, 1U << (code - DW_CFA_advance_loc1));
      return true;
    case DW_CFA_set_loc:
      self->location = take_pointer (at, self->pointer_encoding);
      return true;
    case DW_CFA_offset:
      set_rule (self, byte & 0x3f, CS_RULE_AT_OFFSET,
                self->data_factor * cs_take_leb128 (at, false));
      return true;
    case DW_CFA_restore:
      restore_rule (self, byte & 0x3f);
      return true;
    case DW_CFA_def_cfa_offset:
      self->row.frame.operand = (int32_t) cs_take_leb128 (at, false);
      return true;
    case DW_CFA_def_cfa_offset_sf:
      self->row.frame.operand = (int32_t) (self->data_factor * cs_take_leb128 (at, true));
      return true;
    case DW_CFA_def_cfa_expression:
      self->row.frame = (CsRule){ CS_RULE_IS_EXPRESSION, 0, take_expression (self, at) };
      return true;
    case DW_CFA_remember_state:
      if (self->n_remembered == MAX_REMEMBERED)
        return false;
      self->remembered[self->n_remembered++] = self->row;
      return true;
    case DW_CFA_restore_state:
      if (self->n_remembered == 0)
        return false;
      self->row = self->remembered[--self->n_remembered];
      return true;
    case DW_CFA_GNU_args_size:
      cs_take_leb128 (at, false);
      return true;
    case DW_CFA_nop:
    case NEGATE_RETURN_SIGNING:
      return true;
    default:
      return change_register (self, code, at);
    }
}

static bool
run (Machine *self, const uint8_t *at, const uint8_t *end, uintptr_t address)
{
  while (at < end && self->location <= address)
    if (!execute (self, &at))
      return false;
  return true;
}

static const uint8_t *
take_length (const uint8_t **at)
{
  const uint64_t length = cs_take_unsigned (at, 4);

  return *at + length;
}

/* Reads a common information entry, and runs its instructions. */
static bool
begin (Machine *self, const uint8_t *at, CsFrameRules *rules)
{
  const uint8_t *end = take_length (&at);
  const uint8_t version = at[4];
  const char *letters = (const char *) at + 5;
  const uint8_t *instructions;
  int64_t size;

  at = (const uint8_t *) letters + strlen (letters) + 1;
  self->code_factor = cs_take_leb128 (&at, false);
  self->data_factor = cs_take_leb128 (&at, true);
  rules->return_column = version == 1 ? *at++ : cs_take_leb128 (&at, false);
  self->has_augmentation = *letters == 'z';
  size = self->has_augmentation ? cs_take_leb128 (&at, false) : 0;
  instructions = at + size;

  for (; *letters != '\0'; letters++)
    if (*letters == 'R')
      self->pointer_encoding = *at++;
    else if (*letters == 'L')
      at++;
    else if (*letters == 'P')
      take_pointer (&at, cs_take_unsigned (&at, 1));
    else if (*letters == 'S')
      rules->is_signal_frame = true;

  return rules->return_column < CS_N_REGISTERS && run (self, instructions, end, UINTPTR_MAX);
}

/* The last description that starts at or before @address. All linkers write the index this way. */
static const uint8_t *
search_index (const uint8_t *index, uintptr_t address)
{
  const uint8_t *at = index + 4;
  const int32_t (*table)[2];
  uintptr_t low = 0;
  uintptr_t high;

  if (index[0] != 1 || index[3] != (DW_EH_PE_datarel | DW_EH_PE_sdata4))
    return NULL;

  take_pointer (&at, index[1]);
  high = take_pointer (&at, index[2]);
  table = (const void *) at;
  while (low < high)
    {
      const uintptr_t middle = low + (high - low) / 2;

      if ((uintptr_t) (index + table[middle][0]) <= address)
        low = middle + 1;
      else
        high = middle;
    }
  return low > 0 ? index + table[low - 1][1] : NULL;
}

bool
cs_frame_rules_find (CsFrameRules *self, const uint8_t *index, uintptr_t address)
{
  Machine machine = { .description = search_index (index, address) };
  const uint8_t *at = machine.description;
  const uint8_t *end;
  const uint8_t *common;

  *self = (CsFrameRules){ .description = at };
  if (at == NULL)
    return false;

  end = take_length (&at);
  common = at;
  common -= cs_take_unsigned (&at, 4);
  if (!begin (&machine, common, self))
    return false;

  machine.initial = machine.row;
  machine.location = self->function = take_pointer (&at, machine.pointer_encoding);
  self->function_end = self->function + take_pointer (&at, machine.pointer_encoding & 0x0f);
  if (machine.has_augmentation)
    take_expression (&machine, &at);
  if (address >= self->function_end || !run (&machine, at, end, address))
    return false;

  self->frame = machine.row.frame;
  for (int i = 0; i < CS_N_REGISTERS; i++)
    if (machine.row.rules[i].kind != CS_RULE_SAME)
      self->rules[self->n_rules++] = machine.row.rules[i];
  return true;
}

const CsRule *
cs_frame_rules_get_return (const CsFrameRules *self)
{
  for (unsigned i = self->n_rules; i-- > 0;)
    if (self->rules[i].column == self->return_column)
      return &self->rules[i];
  return NULL;
}
