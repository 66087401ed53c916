#include "measure/symbols/cs-stubs.h"

#include <string.h>

#define X86_STUB_SIZE 16
#define X86_INDIRECT_JUMP "\xff\x25" /* jmp *disp32(%rip) */
#define X86_INDIRECT_JUMP_SIZE 6
#define X86_JUMP 0xe9 /* jmp rel32 */
#define X86_JUMP_SIZE 5
#define X86_SHORT_JUMP 0xeb /* jmp rel8 */
#define X86_SHORT_JUMP_SIZE 2
#define X86_SHORT_NOP 0x9066 /* it fills the short stubs of a static program */
#define X86_ENDBR64 0xfa1e0ff3

#define ARM_BTI_C 0xd503245f
#define ARM_BR_X17 0xd61f0220
#define ARM_IS_ADRP_X16(word) (((word) &0x9f00001f) == 0x90000010)
#define ARM_IS_LDR_X17_X16(word) (((word) &0xffc003ff) == 0xf9400211)
#define ARM_IS_B(word) (((word) &0xfc000000) == 0x14000000)

typedef struct
{
  const guint8 *bytes;
  gsize size;
  guint64 address;
} Code;

static guint32
read_word (const Code *code, gsize at)
{
  guint32 word = 0;

  if (at <= code->size && code->size - at >= sizeof word)
    memcpy (&word, code->bytes + at, sizeof word);
  return GUINT32_FROM_LE (word);
}

static gint64
extend_sign (guint32 value, guint n_bits)
{
  const gint64 sign = G_GINT64_CONSTANT (1) << (n_bits - 1);

  return ((value & (2 * sign - 1)) ^ sign) - sign;
}

/* Empty unless @section is code. A debug file has the header without the bytes. */
static Code
get_code (Elf_Scn *section, GElf_Shdr *header)
{
  const Elf_Data *data = gelf_getshdr (section, header) != NULL && header->sh_type == SHT_PROGBITS
                             && (header->sh_flags & SHF_EXECINSTR) != 0
                           ? elf_getdata (section, NULL)
                           : NULL;

  return data != NULL ? (Code){ data->d_buf, data->d_size, header->sh_addr } : (Code){ 0 };
}

static void
add_slots (GHashTable *slots, Elf *elf, Elf_Scn *section, const GElf_Shdr *header)
{
  Elf_Scn *table = elf_getscn (elf, header->sh_link);
  Elf_Data *symbols = elf_getdata (table, NULL);
  Elf_Data *data = elf_getdata (section, NULL);
  GElf_Shdr table_header = { 0 };
  GElf_Rela relocation;

  gelf_getshdr (table, &table_header);
  for (int i = 0; gelf_getrela (data, i, &relocation) != NULL; i++)
    {
      const guint64 type = GELF_R_TYPE (relocation.r_info);
      CsStub stub = { 0 };
      GElf_Sym symbol;

      if (type == R_X86_64_IRELATIVE || type == R_AARCH64_IRELATIVE)
        stub.resolver = relocation.r_addend;
      else if ((type == R_X86_64_JUMP_SLOT || type == R_X86_64_GLOB_DAT
                || type == R_AARCH64_JUMP_SLOT || type == R_AARCH64_GLOB_DAT)
               && gelf_getsym (symbols, GELF_R_SYM (relocation.r_info), &symbol) != NULL)
        stub.target = elf_strptr (elf, table_header.sh_link, symbol.st_name);

      if (stub.target != NULL || stub.resolver != 0)
        g_hash_table_insert (slots, g_memdup2 (&relocation.r_offset, sizeof (guint64)),
                             g_memdup2 (&stub, sizeof stub));
    }
}

/* By the address of each slot of the global offset table, a CsStub that says what fills it. */
static GHashTable *
read_slots (Elf *elf)
{
  GHashTable *slots = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, g_free);
  GElf_Shdr header;

  for (Elf_Scn *section = NULL; (section = elf_nextscn (elf, section)) != NULL;)
    if (gelf_getshdr (section, &header) != NULL && header.sh_type == SHT_RELA
        && (header.sh_flags & SHF_ALLOC) != 0)
      add_slots (slots, elf, section, &header);
  return slots;
}

static gboolean
add_stub (GArray *stubs, GHashTable *slots, guint64 slot, guint64 start, guint64 end)
{
  const CsStub *known = g_hash_table_lookup (slots, &slot);

  if (known != NULL)
    g_array_append_vals (stubs, &(CsStub){ start, end, known->target, known->resolver }, 1);
  return known != NULL;
}

/* What precedes the jump in a stub depends on the linker and on branch protection. */
static void
add_x86_stubs (GArray *stubs, GHashTable *slots, const Code *code, gsize size)
{
  for (gsize start = 0; start + size <= code->size; start += size)
    for (gsize at = start; at + X86_INDIRECT_JUMP_SIZE <= start + size; at++)
      if (memcmp (code->bytes + at, X86_INDIRECT_JUMP, 2) == 0
          && add_stub (stubs, slots,
                       code->address + at + X86_INDIRECT_JUMP_SIZE
                         + extend_sign (read_word (code, at + 2), 32),
                       code->address + start, code->address + start + size))
        break;
}

/* A stub loads x17 from its slot with adrp and ldr, and ends with a branch to that. */
static void
add_arm_stubs (GArray *stubs, GHashTable *slots, const Code *code)
{
  for (gsize at = 0; at < code->size; at += 4)
    {
      const guint32 adrp = read_word (code, at);
      const guint32 ldr = read_word (code, at + 4);
      const gsize start = read_word (code, at - 4) == ARM_BTI_C ? at - 4 : at;
      const gint64 pages = extend_sign ((adrp >> 5 << 2) | (adrp >> 29 & 3), 21);
      const guint64 page = ((code->address + at) / 4096 + pages) * 4096;

      if (!ARM_IS_ADRP_X16 (adrp) || !ARM_IS_LDR_X17_X16 (ldr))
        continue;
      while (at < code->size && read_word (code, at) != ARM_BR_X17)
        at += 4;
      add_stub (stubs, slots, page + (guint64) (ldr >> 10 & 0xfff) * 8, code->address + start,
                code->address + at + 4);
    }
}

static guint
get_machine (Elf *elf)
{
  GElf_Ehdr header;

  return gelf_getehdr (elf, &header) != NULL ? header.e_machine : EM_NONE;
}

GArray *
cs_stubs_find (Elf *elf)
{
  g_autoptr (GHashTable) slots = read_slots (elf);
  GArray *stubs = g_array_new (FALSE, FALSE, sizeof (CsStub));
  gsize names = 0;
  GElf_Shdr header;

  elf_getshdrstrndx (elf, &names);
  for (Elf_Scn *section = NULL; (section = elf_nextscn (elf, section)) != NULL;)
    {
      const Code code = get_code (section, &header);
      const char *name = code.size > 0 ? elf_strptr (elf, names, header.sh_name) : NULL;

      if (name == NULL || (!g_str_has_prefix (name, ".plt") && !g_str_equal (name, ".iplt")))
        continue;
      if (get_machine (elf) == EM_AARCH64)
        add_arm_stubs (stubs, slots, &code);
      else if (get_machine (elf) == EM_X86_64)
        add_x86_stubs (stubs, slots, &code,
                       header.sh_entsize == 8 || read_word (&code, 4) >> 16 == X86_SHORT_NOP
                         ? 8
                         : X86_STUB_SIZE);
    }
  return stubs;
}

static guint64
decode_jump (guint machine, const Code *code)
{
  const guint32 first = read_word (code, 0);
  const gsize at = first == (machine == EM_AARCH64 ? ARM_BTI_C : X86_ENDBR64) ? 4 : 0;

  if (machine == EM_X86_64 && code->size == at + X86_JUMP_SIZE && code->bytes[at] == X86_JUMP)
    return code->address + code->size + extend_sign (read_word (code, at + 1), 32);
  if (machine == EM_X86_64 && code->size == at + X86_SHORT_JUMP_SIZE
      && code->bytes[at] == X86_SHORT_JUMP)
    return code->address + code->size + extend_sign (code->bytes[at + 1], 8);
  if (machine == EM_AARCH64 && code->size == at + 4 && ARM_IS_B (read_word (code, at)))
    return code->address + at + extend_sign (read_word (code, at), 26) * 4;
  return 0;
}

guint64
cs_stub_find_jump_target (Elf *elf, guint64 start, guint64 end)
{
  GElf_Shdr header;

  for (Elf_Scn *section = NULL; (section = elf_nextscn (elf, section)) != NULL;)
    {
      const Code code = get_code (section, &header);

      if (start >= code.address && start < end && end - code.address <= code.size)
        return decode_jump (get_machine (elf),
                            &(Code){ code.bytes + (start - code.address), end - start, start });
    }
  return 0;
}
