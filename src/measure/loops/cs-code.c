#include "measure/loops/cs-code.h"

#include "measure/loops/cs-aarch64.h"
#include "measure/loops/cs-x86.h"
#include "measure/symbols/cs-address-ranges.h"

typedef struct
{
  CsAddressRange range;
  const guint8 *bytes;
} Section;

struct _CsCode
{
  guint machine;
  CsX86 *x86;
  GArray *sections;
};

CsCode *
cs_code_new (guint machine)
{
  CsCode *self = g_new (CsCode, 1);

  self->machine = machine;
  self->x86 = machine == EM_X86_64 ? cs_x86_new () : NULL;
  self->sections = g_array_new (FALSE, FALSE, sizeof (Section));
  return self;
}

CsCode *
cs_code_new_for_elf (Elf *elf)
{
  GElf_Ehdr file;
  GElf_Shdr header;
  CsCode *self = cs_code_new (gelf_getehdr (elf, &file) != NULL ? file.e_machine : EM_NONE);

  for (Elf_Scn *section = NULL; (section = elf_nextscn (elf, section)) != NULL;)
    if (gelf_getshdr (section, &header) != NULL && header.sh_type == SHT_PROGBITS
        && (header.sh_flags & SHF_ALLOC) != 0)
      {
        const Elf_Data *data = elf_getdata (section, NULL);

        if (data != NULL && data->d_size > 0)
          cs_code_add_section (self, header.sh_addr, data->d_buf, data->d_size);
      }
  return self;
}

void
cs_code_free (CsCode *self)
{
  g_clear_pointer (&self->x86, cs_x86_free);
  g_array_unref (self->sections);
  g_free (self);
}

void
cs_code_add_section (CsCode *self, guint64 address, const guint8 *bytes, gsize size)
{
  const Section section = { { address, address + size }, bytes };
  const Section *previous = cs_address_ranges_find (self->sections, address);

  g_array_insert_val (self->sections,
                      previous != NULL ? previous - (Section *) self->sections->data + 1 : 0,
                      section);
}

/* Sets @size to what is left of the section. */
static const guint8 *
find_bytes (const CsCode *self, guint64 address, gsize *size)
{
  const Section *section = cs_address_ranges_find (self->sections, address);

  *size = section != NULL && address < section->range.end ? section->range.end - address : 0;
  return *size > 0 ? section->bytes + (address - section->range.start) : NULL;
}

gboolean
cs_code_read_number (const CsCode *self, guint64 address, guint size, guint64 *number)
{
  gsize left;
  const guint8 *bytes = find_bytes (self, address, &left);

  if (bytes == NULL || size > MIN (left, sizeof *number))
    return FALSE;

  *number = 0;
  memcpy (number, bytes, size);
  *number = GUINT64_FROM_LE (*number);
  return TRUE;
}

gboolean
cs_code_decode (CsCode *self, guint64 address, CsInstruction *instruction)
{
  gsize size;
  const guint8 *bytes = find_bytes (self, address, &size);

  instruction->size = 0;
  if (self->x86 != NULL && size > 0)
    *instruction = cs_x86_decode (self->x86, bytes, size, address);
  else if (self->machine == EM_AARCH64 && size >= CS_AARCH64_INSTRUCTION_SIZE)
    *instruction = cs_aarch64_decode (bytes, address);
  return instruction->size > 0;
}

CsEffect
cs_code_find_effect (CsCode *self, const CsInstruction *instruction)
{
  gsize size;
  const guint8 *bytes = find_bytes (self, instruction->address, &size);

  return self->x86 != NULL ? cs_x86_find_effect (self->x86, bytes, size, instruction->address)
                           : cs_aarch64_find_effect (bytes, instruction->address);
}
