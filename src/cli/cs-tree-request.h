#pragma once

#include "analysis/cs-view-walk.h"
#include "cli/cs-invocation.h"

G_BEGIN_DECLS

/* The options that choose the rows of a tree, and their parsed values. */
typedef struct
{
  char *view;
  char *sort;
  char *depth;
  char *root;
  char *min_percent;
  char *hot_path;
  char *path;
  char *where;
  char *flatten;

  CsPathPattern *pattern;
  CsMetric *condition;
  CsWalkOptions walk;
} CsTreeRequest;

void cs_tree_request_clear (CsTreeRequest *self);

/* Call these before and after cs_invocation_parse(). */
void cs_tree_request_offer (CsTreeRequest *self, CsInvocation *invocation);
gboolean cs_tree_request_parse (CsTreeRequest *self, CsInvocation *invocation, GError **error);

/* Reads --sort, whose default is @sorted (optional), and --where. */
gboolean cs_tree_request_resolve (CsTreeRequest *self,
                                  const CsInvocation *invocation,
                                  CsMetric *sorted,
                                  GError **error);

/* Loads the invocation's view with an array of CsMetric, once the walk has its other metrics. */
gboolean cs_tree_request_load (CsTreeRequest *self,
                               CsInvocation *invocation,
                               const GPtrArray *columns,
                               GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CsTreeRequest, cs_tree_request_clear)

G_END_DECLS
