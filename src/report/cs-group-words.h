#pragma once

#include "analysis/groups/cs-groups.h"

G_BEGIN_DECLS

/* A group's members for machine formats: "0-3,8", or for the threads of several ranks "0:1-3
 * 1:1-3". */
char *cs_groups_dup_list (const CsGroups *self, guint position);

/* The members for people: "ranks 3-6", or "32 ranks, one in every 64 from 0". */
char *cs_groups_dup_title (const CsGroups *self, guint position);

/* "3.00 s more in dump than the largest group", or that it is the largest. */
char *cs_groups_dup_trait (const CsGroups *self, guint position);

G_END_DECLS
