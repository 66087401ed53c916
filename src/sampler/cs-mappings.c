#include "sampler/cs-mappings.h"

#include <stdatomic.h>
#include <string.h>
#include <sys/stat.h>

#include "sampler/cs-real.h"

/* Each dlclose() adds 1 as it begins, and the rest of this as it ends. */
#define GENERATION_STEP 65536

static atomic_ulong generation;

CS_EXPORT int
dlclose (void *handle)
{
  int result;

  generation++;
  result = CS_REAL (dlclose) (handle);
  generation += GENERATION_STEP - 1;
  return result;
}

bool
cs_mappings_expire (CsMappings *self)
{
  const unsigned long now = generation;

  if (now == self->generation && now % GENERATION_STEP == 0)
    return false;

  self->generation = now;
  self->n_learnt = 0;
  return true;
}

/* strtoull() looks at the locale, which is not safe in a signal handler. */
static uint64_t
take_hexadecimal (char **text)
{
  uint64_t value = 0;

  for (; (**text >= '0' && **text <= '9') || (**text >= 'a' && **text <= 'f'); ++*text)
    value = value * 16 + (**text <= '9' ? **text - '0' : **text - 'a' + 10);
  return value;
}

static char *
skip_field (char *text)
{
  text += strcspn (text, " ");
  return text + strspn (text, " ");
}

/* A line is "start-end permissions offset device inode path". Gives the path, or NULL if the line
 * is not about @address. */
static const char *
parse_line (char *line, uintptr_t address, CsMapping *mapping)
{
  mapping->start = take_hexadecimal (&line);
  line += *line == '-';
  mapping->end = take_hexadecimal (&line);
  if (address < mapping->start || address >= mapping->end)
    return NULL;

  line = skip_field (skip_field (line));
  mapping->offset = take_hexadecimal (&line);
  return skip_field (skip_field (skip_field (line)));
}

static const char *
search_file (int fd, char *text, size_t size, uintptr_t address, CsMapping *mapping)
{
  size_t length = 0;

  for (ssize_t count; (count = cs_read (fd, text + length, size - length)) > 0;)
    {
      char *line = text;

      length += count;
      for (char *end; (end = memchr (line, '\n', text + length - line)) != NULL; line = end + 1)
        {
          const char *path;

          *end = '\0';
          path = parse_line (line, address, mapping);
          if (path != NULL)
            return path;
        }
      length -= line - text;
      memmove (text, line, length);
    }
  return NULL;
}

static const CsMapping *
learn (CsMappings *self, CsLog *log, uintptr_t address)
{
  const int fd = cs_open ("/proc/thread-self/maps", O_RDONLY);
  CsMapping mapping;
  const char *path = search_file (fd, self->text, sizeof self->text, address, &mapping);
  CsRawRecord record = { CS_RAW_MODULE };
  struct stat status;

  cs_close (fd);
  if (path == NULL)
    return NULL;

  if (*path == '/' && stat (path, &status) == 0)
    {
      record.module.size = status.st_size;
      record.module.modified = status.st_mtime * CS_NANOSECONDS + status.st_mtim.tv_nsec;
    }
  cs_log_add (log, record, path);
  mapping.module = self->n_modules++;
  return memcpy (&self->known[self->n_learnt++ % CS_N_KNOWN_MAPPINGS], &mapping, sizeof mapping);
}

const CsMapping *
cs_mappings_find (CsMappings *self, CsLog *log, uintptr_t address)
{
  for (unsigned i = 0; i < self->n_learnt && i < CS_N_KNOWN_MAPPINGS; i++)
    if (address >= self->known[i].start && address < self->known[i].end)
      return &self->known[i];
  return learn (self, log, address);
}
