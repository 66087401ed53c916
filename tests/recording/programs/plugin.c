#include <stdlib.h>

#include "burn.h"

void PLUGIN (void);

void
PLUGIN (void)
{
  spin (0.002);
}

__attribute__ ((destructor)) static void
end_plugin (void)
{
  if (getenv ("SLOW_END") != NULL)
    report (__func__, burn (0.2));
}
