#include "burn.h"

void PLUGIN (void);

void
PLUGIN (void)
{
  burn (0.002);
}
