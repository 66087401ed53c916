#include "sampler/cs-real.h"

/* The linker's --wrap gives these names to the C library's functions. */
#define DECLARE(name) extern __typeof__ (name) real_##name __asm__("__real_" #name);
#define TAKE_ADDRESS(name) real_##name,

CS_FOR_EACH_REAL (DECLARE)

void *
cs_find_real (CsReal which)
{
  static void *const reals[] = { CS_FOR_EACH_REAL (TAKE_ADDRESS) };

  return reals[which];
}
