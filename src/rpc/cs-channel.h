#pragma once

#include "model/cs-progress.h"
#include "rpc/cs-address.h"
#include "rpc/cs-frame.h"

G_BEGIN_DECLS

/* One run of ssh, and the calls that are under way on it. Any thread may use it, and only waiting
 * blocks. Once it has failed it stays so, with a G_IO_ERROR_NOT_CONNECTED. */
typedef struct _CsChannel CsChannel;

typedef void (*CsNotifyFunc) (void);

/* @notify is called from another thread when the server greets, and when the channel fails. */
CsChannel *cs_channel_open (const CsAddress *address, CsNotifyFunc notify);

CsChannel *cs_channel_ref (CsChannel *self);
void cs_channel_unref (CsChannel *self);

/* Ends ssh and the channel's threads. Whoever opened it must, before dropping the reference. */
void cs_channel_close (CsChannel *self);

gboolean cs_channel_has_greeted (CsChannel *self);
gboolean cs_channel_check (CsChannel *self, GError **error);
gboolean cs_channel_wait_for_greeting (CsChannel *self, CsProgress *progress, GError **error);

/* Sends the @definition of an object, unless this channel has already. */
void cs_channel_define (CsChannel *self, guint32 id, GVariant *definition);
void cs_channel_forget (CsChannel *self, guint32 id);

/* The body of the reply to a frame with the body @call. */
GVariant *cs_channel_call (CsChannel *self, GVariant *call, CsProgress *progress, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsChannel, cs_channel_unref)

G_END_DECLS
