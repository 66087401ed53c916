/* Preloaded into the recorder, it prints the files that are flushed, and makes every folder seem to
 * be on the kind of file system that FILE_SYSTEM names. */

#include <limits.h>
#include <linux/magic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/vfs.h>
#include <unistd.h>

#pragma GCC visibility push(default)

int
fsync (int fd)
{
  char name[PATH_MAX];
  char path[PATH_MAX] = "";

  (void) snprintf (name, sizeof name, "/proc/self/fd/%d", fd);
  if (readlink (name, path, sizeof path - 1) > 0 && strstr (path, ".samples") != NULL)
    dprintf (STDOUT_FILENO, "flushed %s\n", strstr (path, "/samples/"));
  return 0;
}

int
statfs (const char *file, struct statfs *buf)
{
  const char *kind = getenv ("FILE_SYSTEM");

  *buf = (struct statfs){ .f_type = kind != NULL && strcmp (kind, "nfs") == 0 ? NFS_SUPER_MAGIC
                                                                              : EXT4_SUPER_MAGIC };
  return 0;
}
