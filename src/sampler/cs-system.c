#include "sampler/cs-system.h"

#include <string.h>

void
cs_read_thread_file (pid_t thread, const char *name, char *text, size_t size)
{
  char path[64];
  char digits[16] = "";
  char *first = digits + sizeof digits - 1;
  ssize_t length;
  int fd;

  for (; thread > 0; thread /= 10)
    *--first = (char) ('0' + thread % 10);
  stpcpy (stpcpy (stpcpy (stpcpy (path, "/proc/self/task/"), first), "/"), name);

  fd = cs_open (path, O_RDONLY);
  length = cs_read (fd, text, size - 1);
  cs_close (fd);
  text[length > 0 ? length : 0] = '\0';
  text[strcspn (text, "\n")] = '\0';
}

uint64_t
cs_parse_hexadecimal (const char *text)
{
  uint64_t value = 0;

  for (; (*text >= '0' && *text <= '9') || (*text >= 'a' && *text <= 'f'); text++)
    value = value * 16 + (*text <= '9' ? *text - '0' : *text - 'a' + 10);
  return value;
}

uint64_t
cs_draw_period (uint64_t *state, uint64_t mean)
{
  const uint64_t golden = UINT64_C (0x9e3779b97f4a7c15);
  uint64_t bits = *state += golden;

  bits = (bits ^ bits >> 32) * golden;
  bits = (bits ^ bits >> 32) * golden;
  return mean - mean / 2 + (bits >> 8) % (mean / 2 * 2 + 1);
}
