#include "sampler/cs-pages.h"

#include "sampler/cs-system.h"

#define LEAST_SIZE 65536

bool
cs_pages_reserve (CsPages *self, size_t size)
{
  const size_t requested = (2 * size / LEAST_SIZE + 1) * LEAST_SIZE;
  void *data;

  if (size <= self->size)
    return true;

  data = self->data == NULL
           ? cs_map (requested, -1, 0)
           : (void *) syscall (SYS_mremap, self->data, self->size, requested, MREMAP_MAYMOVE);
  if (data == MAP_FAILED)
    return false;

  *self = (CsPages){ data, requested };
  return true;
}
