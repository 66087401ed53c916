#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* The parts of the DWARF standard that the sampler needs. It builds without libdw's headers. */

/* Call frame instructions. */
enum
{
  DW_CFA_nop = 0x00,
  DW_CFA_set_loc = 0x01,
  DW_CFA_advance_loc1 = 0x02,
  DW_CFA_advance_loc2 = 0x03,
  DW_CFA_advance_loc4 = 0x04,
  DW_CFA_offset_extended = 0x05,
  DW_CFA_restore_extended = 0x06,
  DW_CFA_undefined = 0x07,
  DW_CFA_same_value = 0x08,
  DW_CFA_register = 0x09,
  DW_CFA_remember_state = 0x0a,
  DW_CFA_restore_state = 0x0b,
  DW_CFA_def_cfa = 0x0c,
  DW_CFA_def_cfa_register = 0x0d,
  DW_CFA_def_cfa_offset = 0x0e,
  DW_CFA_def_cfa_expression = 0x0f,
  DW_CFA_expression = 0x10,
  DW_CFA_offset_extended_sf = 0x11,
  DW_CFA_def_cfa_sf = 0x12,
  DW_CFA_def_cfa_offset_sf = 0x13,
  DW_CFA_val_offset = 0x14,
  DW_CFA_val_offset_sf = 0x15,
  DW_CFA_val_expression = 0x16,
  DW_CFA_GNU_args_size = 0x2e,
  DW_CFA_advance_loc = 0x40,
  DW_CFA_offset = 0x80,
  DW_CFA_restore = 0xc0,
};

/* Operations in expressions. */
enum
{
  DW_OP_deref = 0x06,
  DW_OP_const1u = 0x08,
  DW_OP_const8s = 0x0f,
  DW_OP_constu = 0x10,
  DW_OP_consts = 0x11,
  DW_OP_drop = 0x13,
  DW_OP_and = 0x1a,
  DW_OP_minus = 0x1c,
  DW_OP_mul = 0x1e,
  DW_OP_plus = 0x22,
  DW_OP_plus_uconst = 0x23,
  DW_OP_shl = 0x24,
  DW_OP_ge = 0x2a,
  DW_OP_lit0 = 0x30,
  DW_OP_lit31 = 0x4f,
  DW_OP_breg0 = 0x70,
  DW_OP_breg31 = 0x8f,
};

/* Encodings of pointers. */
enum
{
  DW_EH_PE_uleb128 = 0x01,
  DW_EH_PE_udata2 = 0x02,
  DW_EH_PE_udata4 = 0x03,
  DW_EH_PE_signed = 0x08,
  DW_EH_PE_sdata4 = 0x0b,
  DW_EH_PE_pcrel = 0x10,
  DW_EH_PE_datarel = 0x30,
};

/* Each function moves past what it reads. */

static inline uint64_t
cs_take_unsigned (const uint8_t **at, size_t size)
{
  uint64_t value = 0;

  /* Both machines are little-endian. */
  memcpy (&value, *at, size);
  *at += size;
  return value;
}

static inline int64_t
cs_take_signed (const uint8_t **at, size_t size)
{
  return (int64_t) (cs_take_unsigned (at, size) << (64 - 8 * size)) >> (64 - 8 * size);
}

static inline int64_t
cs_take_leb128 (const uint8_t **at, bool is_signed)
{
  uint64_t value = 0;
  unsigned shift = 0;
  uint8_t byte;

  do
    {
      byte = *(*at)++;
      value |= (uint64_t) (byte & 0x7f) << shift % 64;
      shift += 7;
    }
  while (byte & 0x80);
  return (int64_t) (is_signed && (byte & 0x40) && shift < 64 ? value | UINT64_MAX << shift : value);
}
