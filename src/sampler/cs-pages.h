#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Memory that can grow inside a signal handler, and may move as it does. All zeros means none. */
typedef struct
{
  void *data;
  size_t size;
} CsPages;

bool cs_pages_reserve (CsPages *self, size_t size);
