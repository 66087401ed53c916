#include "sampler/cs-real.h"

#include <stdatomic.h>

#define QUOTE(name) #name,

void *
cs_find_real (CsReal which)
{
  static const char *const names[] = { CS_FOR_EACH_REAL (QUOTE) };
  static void *_Atomic reals[CS_N_REALS];

  if (reals[which] == NULL)
    for (CsReal i = 0; i < CS_N_REALS; i++)
      reals[i] = dlsym (RTLD_NEXT, names[i]);
  return reals[which];
}
