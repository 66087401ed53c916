#pragma once

#include "model/cs-thread-list.h"
#include "rpc/cs-packing.h"

G_BEGIN_DECLS

/* Describes a list of ungrouped threads, with their labels. */
#define CS_THREADS_TYPE "(ayay)"

GVariant *cs_thread_list_describe (const CsThreadList *threads);
CsThreadList *cs_thread_list_new_from_description (GVariant *description, GError **error);

G_END_DECLS
