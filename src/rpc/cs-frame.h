#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* The messages between a client and "callscope-cli serve"; docs/architecture.md has their layout.
 */

/* Raise it with any change to a frame, a call or a step. */
#define CS_PROTOCOL_VERSION 1

/* A server that has nothing to say still sends a frame this often. */
#define CS_HEARTBEAT_SECONDS 10

typedef enum
{
  CS_FRAME_HELLO, /* its layout must stay, so that any two versions can tell that they differ */
  CS_FRAME_PROGRESS,
  CS_FRAME_REPLY,

  /* From the client. */
  CS_FRAME_DEFINE,
  CS_FRAME_FORGET,
  CS_FRAME_CALL,
  CS_FRAME_CANCEL,
  CS_N_FRAME_KINDS,
} CsFrameKind;

typedef struct
{
  CsFrameKind kind;
  guint32 id;     /* of a call or an object; in a greeting, the version of the protocol */
  GVariant *body; /* of the type that goes with the kind */
} CsFrame;

/* It takes a floating @body. NULL is the empty one. */
CsFrame *cs_frame_new (CsFrameKind kind, guint32 id, GVariant *body);
void cs_frame_free (CsFrame *self);

/* The bytes to send. A frame that is too large is a CS_ERROR_LIMIT. */
GBytes *cs_frame_encode (const CsFrame *self, GError **error);

/* Passes over any text before the frame, such as that of a login script, and adds it to @noise
 * (optional). At the end of the stream
 * it gives NULL and no error. */
CsFrame *cs_frame_read (GInputStream *stream, GString *noise, GError **error);

/* For whatever the other side has sent that cannot be right. Returns FALSE. */
gboolean cs_fail_as_malformed (GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsFrame, cs_frame_free)

G_END_DECLS
