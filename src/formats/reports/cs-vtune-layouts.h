#pragma once

#include "formats/reports/cs-vtune-rows.h"

G_BEGIN_DECLS

/* Each function adds the rows of one CsVtuneLayout to @builder. Errors name no file. */
gboolean cs_vtune_add_list (CsVtuneRows *rows, CsBuilder *builder, GError **error);
gboolean cs_vtune_add_nested_list (CsVtuneRows *rows, CsBuilder *builder, GError **error);
gboolean cs_vtune_add_call_graph (CsVtuneRows *rows, CsBuilder *builder, GError **error);
gboolean cs_vtune_add_top_down (CsVtuneRows *rows, CsBuilder *builder, GError **error);
gboolean cs_vtune_add_call_stacks (CsVtuneRows *rows, CsBuilder *builder, GError **error);

G_END_DECLS
