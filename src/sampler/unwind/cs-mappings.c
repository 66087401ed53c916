#include "sampler/unwind/cs-mappings.h"

#include <elf.h>
#include <stdatomic.h>
#include <string.h>

#include "sampler/cs-real.h"

/* Each dlclose() adds 1 as it begins, and the rest of this as it ends. */
#define UNLOAD_STEP 65536

/* The latest mapping of a file's first page. */
typedef struct
{
  uintptr_t start;
  uint64_t inode;
} FirstPage;

static atomic_ulong n_unloads;

CS_EXPORT int
dlclose (void *handle)
{
  int result;

  n_unloads++;
  result = CS_REAL (dlclose) (handle);
  n_unloads += UNLOAD_STEP - 1;
  return result;
}

unsigned long
cs_count_unloads (void)
{
  return n_unloads;
}

bool
cs_mappings_expire (CsMappings *self)
{
  const unsigned long now = n_unloads;

  if (now == self->n_unloads && now % UNLOAD_STEP == 0)
    return false;

  self->n_unloads = now;
  self->n_mappings = 0;
  return true;
}

static const char *
skip_field (const char *text)
{
  text += strcspn (text, " ");
  return text + strspn (text, " ");
}

/* A line is "start-end permissions offset device inode path". */
static void
add_line (CsMappings *self, const char *line, FirstPage *first)
{
  const char *permissions = skip_field (line);
  const char *inode = skip_field (skip_field (skip_field (permissions)));
  const char *path = skip_field (inode);
  const size_t path_size = strlen (path) + 1;
  CsMapping mapping = { cs_parse_hexadecimal (line),
                        cs_parse_hexadecimal (line + strcspn (line, "-") + 1),
                        cs_parse_hexadecimal (skip_field (permissions)) };

  if (permissions[0] != 'r')
    return;

  if (mapping.offset == 0 && *path != '\0')
    *first = (FirstPage){ mapping.start, cs_parse_hexadecimal (inode) };
  if (permissions[2] != 'x'
      || !cs_pages_reserve (&self->mappings, (self->n_mappings + 1) * sizeof mapping)
      || !cs_pages_reserve (&self->paths, self->paths_size + path_size))
    return;

  if (*path != '\0' && first->inode == cs_parse_hexadecimal (inode))
    mapping.header = first->start;
  mapping.path = self->paths_size;
  memcpy ((char *) self->paths.data + self->paths_size, path, path_size);
  self->paths_size += path_size;
  ((CsMapping *) self->mappings.data)[self->n_mappings++] = mapping;
}

static void
read_file (CsMappings *self, const char *path)
{
  const int fd = cs_open (path, O_RDONLY);
  FirstPage first = { 0 };
  size_t length = 0;

  for (ssize_t count; (count = cs_read (fd, self->text + length, sizeof self->text - length)) > 0;)
    {
      char *line = self->text;

      length += count;
      for (char *end; (end = memchr (line, '\n', self->text + length - line)) != NULL;
           line = end + 1)
        {
          *end = '\0';
          add_line (self, line, &first);
        }
      length -= line - self->text;
      memmove (self->text, line, length);
    }
  cs_close (fd);
}

/* Emulators translate only the first file, which is empty once the main thread has ended. */
void
cs_mappings_refresh (CsMappings *self)
{
  self->n_mappings = self->paths_size = 0;
  read_file (self, "/proc/self/maps");
  if (self->n_mappings == 0)
    read_file (self, "/proc/thread-self/maps");
}

void
cs_mappings_reset_numbers (CsMappings *self)
{
  CsMapping *all = self->mappings.data;

  for (size_t i = 0; i < self->n_mappings; i++)
    memset (all[i].numbers, 0, sizeof all[i].numbers);
}

CsMapping *
cs_mappings_find (const CsMappings *self, uintptr_t address)
{
  CsMapping *all = self->mappings.data;

  /* Most of what a search of the stack asks about is data. */
  if (self->n_mappings == 0 || address < all->start || address >= all[self->n_mappings - 1].end)
    return NULL;

  for (size_t low = 0, high = self->n_mappings; low < high;)
    {
      const size_t middle = low + (high - low) / 2;

      if (address < all[middle].start)
        high = middle;
      else if (address >= all[middle].end)
        low = middle + 1;
      else
        return &all[middle];
    }
  return NULL;
}

const char *
cs_mappings_get_path (const CsMappings *self, const CsMapping *mapping)
{
  return (const char *) self->paths.data + mapping->path;
}

CsCodeKind
cs_mappings_get_kind (const CsMappings *self, const CsMapping *mapping, uintptr_t address)
{
  static const struct
  {
    const char *prefix;
    CsCodeKind kind;
  } modules[] = {
    { "libc.so", CS_CODE_SYSTEM },  { "libc-2.", CS_CODE_SYSTEM }, { "libpthread", CS_CODE_SYSTEM },
    { "ld-linux", CS_CODE_SYSTEM }, { "ld-2.", CS_CODE_SYSTEM },   { "[vdso]", CS_CODE_SYSTEM },
    { "libgomp", CS_CODE_OPENMP },  { "libomp.", CS_CODE_OPENMP }, { "libomp-", CS_CODE_OPENMP },
    { "libiomp5", CS_CODE_OPENMP },
  };
  const uintptr_t own_code = (uintptr_t) cs_mappings_get_kind;
  const char *name = basename (cs_mappings_get_path (self, mapping));

  if (own_code >= mapping->start && own_code < mapping->end)
    return cs_get_kind_in_own_file (address);
  for (size_t i = 0; i < sizeof modules / sizeof *modules; i++)
    if (strncmp (name, modules[i].prefix, strlen (modules[i].prefix)) == 0)
      return modules[i].kind;
  return CS_CODE_PROGRAM;
}

/* Gives the number of its module's segments, and what to add to their addresses. */
static unsigned
find_segments (const CsMapping *self, const Elf64_Phdr **segments, uintptr_t *bias)
{
  const Elf64_Ehdr *header = (const Elf64_Ehdr *) self->header;

  if (header == NULL || memcmp (header->e_ident, ELFMAG, SELFMAG) != 0)
    return 0;

  *segments = (const Elf64_Phdr *) (self->header + header->e_phoff);
  for (const Elf64_Phdr *segment = *segments; segment < *segments + header->e_phnum; segment++)
    if (segment->p_type == PT_LOAD && (segment->p_flags & PF_X)
        && self->offset < segment->p_offset + segment->p_filesz
        && self->offset + (self->end - self->start) > segment->p_offset)
      {
        *bias = self->start - self->offset + segment->p_offset - segment->p_vaddr;
        return header->e_phnum;
      }
  return 0;
}

const uint8_t *
cs_mapping_find_unwind_index (const CsMapping *self)
{
  const Elf64_Phdr *segments = NULL;
  uintptr_t bias = 0;

  for (unsigned i = find_segments (self, &segments, &bias); i-- > 0;)
    if (segments[i].p_type == PT_GNU_EH_FRAME)
      return (const uint8_t *) (bias + segments[i].p_vaddr);
  return NULL;
}

static const Elf64_Nhdr *
find_build_id_note (uintptr_t at, const Elf64_Phdr *segment)
{
  const uintptr_t padding = segment->p_align == 8 ? 7 : 3;

  for (const uintptr_t end = at + segment->p_filesz; at + sizeof (Elf64_Nhdr) <= end;)
    {
      const Elf64_Nhdr *note = (const Elf64_Nhdr *) at;

      if (note->n_type == NT_GNU_BUILD_ID && note->n_namesz == sizeof ELF_NOTE_GNU
          && strcmp ((const char *) (note + 1), ELF_NOTE_GNU) == 0)
        return note;
      at = (at + sizeof *note + note->n_namesz + padding) & ~padding;
      at = (at + note->n_descsz + padding) & ~padding;
    }
  return NULL;
}

void
cs_mapping_get_build_id (const CsMapping *self, char text[2 * CS_MAX_BUILD_ID + 1])
{
  const Elf64_Phdr *segments = NULL;
  const Elf64_Nhdr *note = NULL;
  uintptr_t bias = 0;

  for (unsigned i = find_segments (self, &segments, &bias); note == NULL && i-- > 0;)
    if (segments[i].p_type == PT_NOTE)
      note = find_build_id_note (bias + segments[i].p_vaddr, &segments[i]);

  for (size_t i = 0; note != NULL && note->n_descsz <= CS_MAX_BUILD_ID && i < note->n_descsz; i++)
    {
      const uint8_t byte = ((const uint8_t *) (note + 1))[sizeof ELF_NOTE_GNU + i];

      *text++ = "0123456789abcdef"[byte >> 4];
      *text++ = "0123456789abcdef"[byte & 15];
    }
  *text = '\0';
}
