#include "sampler/cs-log.h"

#include <errno.h>
#include <limits.h>
#include <linux/magic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/vfs.h>

#include "sampler/cs-rank.h"
#include "sampler/cs-system.h"

/* In /proc/self/stat, counted from the one after the program's name. */
#define START_TIME_FIELD 20

static char path[PATH_MAX];
static CsRawHeader *header;

/* Process ids are used again, and containers repeat them; exec changes none of these. */
static bool
choose_path (const char *folder, const char *host)
{
  const int fd = cs_open ("/proc/self/stat", O_RDONLY);
  char status[1024] = "";
  struct stat namespace = { 0 };
  const char *field;

  cs_read (fd, status, sizeof status - 1);
  cs_close (fd);
  field = strrchr (status, ')');
  for (int i = 0; field != NULL && i < START_TIME_FIELD; i++)
    field = strchr (field + 1, ' ');
  stat ("/proc/self/ns/pid", &namespace);

  return field != NULL
         && snprintf (path, sizeof path, "%s/%s-%d-%llx-%llx" CS_RAW_SUFFIX, folder, host,
                      getpid (), strtoull (field, NULL, 10), (unsigned long long) namespace.st_ino)
              < (int) sizeof path;
}

/* Writing the pages first turns a full disk into an error, and not a fault in the mapping. */
static bool
fill (int fd, uint64_t offset, size_t size)
{
  static char zeros[CS_RAW_MAX_CHUNK_SIZE];
  struct rlimit limit;

  /* Past this limit, the kernel would kill the program. */
  errno = EFBIG;
  if (getrlimit (RLIMIT_FSIZE, &limit) == 0 && offset + size > limit.rlim_cur)
    return false;

  errno = ENOSPC;
  return syscall (SYS_pwrite64, fd, zeros, size, offset) == (long) size;
}

static void *
map (int fd, uint64_t offset, size_t size)
{
  void *pages = cs_map (size, fd, offset);

  if (pages == MAP_FAILED)
    return NULL;

  syscall (SYS_madvise, pages, size, MADV_DONTFORK);
  return pages;
}

CsRawHeader *
cs_log_open (const char *folder)
{
  const uint32_t page_size = sysconf (_SC_PAGESIZE);
  CsRawHeader fresh = { CS_RAW_SIGNATURE, CS_RAW_VERSION, page_size, .process = getpid (),
                        .size = page_size };
  int fd;

  header = NULL;
  gethostname (fresh.host, sizeof fresh.host - 1);
  if (!choose_path (folder, fresh.host) || (fd = cs_open (path, O_RDWR | O_CREAT)) < 0)
    return NULL;

  if (lseek (fd, 0, SEEK_END) >= page_size || fill (fd, 0, page_size))
    header = map (fd, 0, page_size);
  cs_close (fd);
  if (header == NULL)
    return NULL;

  fresh.start_time = cs_read_clock (CLOCK_MONOTONIC);
  fresh.epoch = cs_read_clock (CLOCK_REALTIME) - fresh.start_time;
  if (header->version == 0)
    *header = fresh;

  header->rank = cs_raw_find_rank ();
  strncpy (header->program, program_invocation_short_name, sizeof header->program - 1);
  return header;
}

void
cs_log_close (CsLog *self)
{
  if (self->chunk != NULL && !self->has_failed)
    cs_unmap (self->chunk, self->chunk->size);
  self->chunk = NULL;
}

void
cs_log_fail (CsLog *self, int error)
{
  self->has_failed = true;
  if (header->write_error == 0)
    header->write_error = error;
}

/* Chunks grow, so that a brief thread costs one page. */
static bool
begin_chunk (CsLog *self, size_t record_size)
{
  uint32_t size = self->chunk != NULL ? 2 * self->chunk->size : header->page_size;
  uint64_t offset;
  int fd;

  while (size < sizeof (CsRawChunk) + record_size)
    size *= 2;
  size = size < CS_RAW_MAX_CHUNK_SIZE ? size : CS_RAW_MAX_CHUNK_SIZE;
  offset = __atomic_fetch_add (&header->size, size, __ATOMIC_RELAXED);

  cs_log_close (self);
  fd = cs_open (path, O_RDWR);
  if (fd < 0 || !fill (fd, offset, size) || (self->chunk = map (fd, offset, size)) == NULL)
    cs_log_fail (self, errno);
  else
    *self->chunk = (CsRawChunk){ CS_RAW_CHUNK_MAGIC, size, self->thread, sizeof (CsRawChunk) };
  cs_close (fd);

  if (!self->has_failed && header->written_size < offset + size)
    header->written_size = offset + size;
  return !self->has_failed;
}

void
cs_log_add (CsLog *self, CsRawRecord record, const char *const *texts)
{
  size_t size = sizeof record;
  CsRawRecord *place;
  char *end;

  for (size_t i = 0; texts != NULL && texts[i] != NULL; i++)
    size += strlen (texts[i]) + 1;
  record.size = (size + 7) / 8 * 8;
  if (self->has_failed
      || ((self->chunk == NULL || self->chunk->used + record.size > self->chunk->size)
          && !begin_chunk (self, record.size)))
    return;

  place = (CsRawRecord *) ((char *) self->chunk + self->chunk->used);
  *place = record;
  end = (char *) (place + 1);
  for (size_t i = 0; texts != NULL && texts[i] != NULL; i++)
    end = stpcpy (end, texts[i]) + 1;

  /* Last, so that being killed leaves no half record. */
  __atomic_store_n (&self->chunk->used, self->chunk->used + record.size, __ATOMIC_RELEASE);
  self->last = place;
}

void
cs_log_add_or_extend (CsLog *self, CsRawRecord sample)
{
  CsRawRecord *last = self->has_failed ? NULL : self->last;

  if (last == NULL || last->type != sample.type || last->event != sample.event
      || last->node != sample.node)
    {
      cs_log_add (self, sample, NULL);
      return;
    }

  last->moment.time = sample.moment.time;
  last->moment.weight += sample.moment.weight;
}

void
cs_log_publish (void)
{
  const int fd = cs_open (path, O_RDWR);
  struct statfs system;

  if (fstatfs (fd, &system) == 0 && system.f_type == NFS_SUPER_MAGIC)
    syscall (SYS_fsync, fd);
  cs_close (fd);
}
