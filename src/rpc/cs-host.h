#pragma once

#include "rpc/cs-channel.h"

G_BEGIN_DECLS

/* The connection to another machine. All profiles there share it, and it ends with the last of
 * them. It survives the failure of a channel. Any thread may use it. */
#define CS_TYPE_HOST (cs_host_get_type ())
G_DECLARE_FINAL_TYPE (CsHost, cs_host, CS, HOST, GObject)

/* The host of @address, once it is connected. It blocks while ssh asks for a password. */
CsHost *cs_host_connect (const CsAddress *address, CsProgress *progress, GError **error);

/* The host's address, whose path means nothing. */
const CsAddress *cs_host_get_address (const CsHost *self);

/* The channel to call on. This fails if the channel has; for @may_wait see cs_hosts_watch(). */
CsChannel *
cs_host_dup_channel (CsHost *self, gboolean may_wait, CsProgress *progress, GError **error);

/* Each proxy calls these when it is made and freed. Neither blocks. */
void cs_host_use (CsHost *self);
void cs_host_forget (CsHost *self, guint32 id);

/* Fails if a call has gone unanswered, since not every caller can pass an error on. */
gboolean cs_host_check (CsHost *self, GError **error);

/* From now on, a call on a lost connection waits for a new connection, and is then repeated, so
 * that whatever is on screen stays there. A connection also stays open for a minute after its last
 * use. @changed runs in the default main context whenever a host is lost, reconnected or gone. */
void cs_hosts_watch (CsNotifyFunc changed);

/* Each CsHost that is in use and has lost its connection. */
GPtrArray *cs_hosts_list_lost (void);

/* Why the connection is lost; NULL while it is connecting. */
char *cs_host_dup_failure (CsHost *self);

/* Starts ssh again unless it is connected. A login that hangs is abandoned. */
void cs_host_reconnect (CsHost *self);

G_END_DECLS
