#pragma once

#include "model/cs-progress.h"
#include "rpc/cs-address.h"
#include "rpc/cs-frame.h"

G_BEGIN_DECLS

/* One run of ssh, and the calls in progress on it. Any thread may use it, and only waiting blocks.
 * A failure is permanent, and gives G_IO_ERROR_NOT_CONNECTED. */
typedef struct _CsChannel CsChannel;

typedef void (*CsNotifyFunc) (void);

/* @notify is called from another thread when the server greets, and when the channel fails. */
CsChannel *cs_channel_open (const CsAddress *address, CsNotifyFunc notify);

CsChannel *cs_channel_ref (CsChannel *self);
void cs_channel_unref (CsChannel *self);

/* Ends ssh and the channel's threads. Whoever opened the channel must call this before dropping the
 * reference. */
void cs_channel_close (CsChannel *self);

gboolean cs_channel_has_greeted (CsChannel *self);
gboolean cs_channel_check (CsChannel *self, GError **error);
gboolean cs_channel_wait_for_greeting (CsChannel *self, CsProgress *progress, GError **error);

/* Sends the @definition of an object, unless this channel has sent it already. */
void cs_channel_define (CsChannel *self, guint32 id, GVariant *definition);
void cs_channel_forget (CsChannel *self, guint32 id);

/* Sends a frame with the body @call, and returns the body of the reply. */
GVariant *cs_channel_call (CsChannel *self, GVariant *call, CsProgress *progress, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsChannel, cs_channel_unref)

G_END_DECLS
