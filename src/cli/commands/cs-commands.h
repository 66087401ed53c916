#pragma once

#include "cli/cs-invocation.h"
#include "measure/team/cs-team.h"

G_BEGIN_DECLS

gboolean cs_analyze_command (CsInvocation *invocation, GError **error);
gboolean cs_calls_command (CsInvocation *invocation, GError **error);
gboolean cs_check_command (CsInvocation *invocation, GError **error);
gboolean cs_compare_command (CsInvocation *invocation, GError **error);
gboolean cs_events_command (CsInvocation *invocation, GError **error);
gboolean cs_flame_command (CsInvocation *invocation, GError **error);
gboolean cs_groups_command (CsInvocation *invocation, GError **error);
gboolean cs_hotspots_command (CsInvocation *invocation, GError **error);
gboolean cs_overview_command (CsInvocation *invocation, GError **error);
gboolean cs_info_command (CsInvocation *invocation, GError **error);
gboolean cs_link_command (CsInvocation *invocation, GError **error);
gboolean cs_machine_command (CsInvocation *invocation, GError **error);
gboolean cs_metrics_command (CsInvocation *invocation, GError **error);
gboolean cs_record_command (CsInvocation *invocation, GError **error);
gboolean cs_serve_command (CsInvocation *invocation, GError **error);
gboolean cs_stat_command (CsInvocation *invocation, GError **error);
gboolean cs_study_command (CsInvocation *invocation, GError **error);
gboolean cs_threads_command (CsInvocation *invocation, GError **error);
gboolean cs_trace_command (CsInvocation *invocation, GError **error);
gboolean cs_tree_command (CsInvocation *invocation, GError **error);

/* Every process of @team calls it, and only the leader prints. */
gboolean cs_analyze_command_in_team (CsInvocation *invocation, const CsTeam *team, GError **error);

G_END_DECLS
