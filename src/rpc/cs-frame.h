#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* The messages between a client and "callscope-cli serve"; docs/architecture.md has their layout.
 */

/* Increase this with any change to a frame, a call or a step. */
#define CS_PROTOCOL_VERSION 1

/* An idle server still sends a frame this often. */
#define CS_HEARTBEAT_SECONDS 10

typedef enum
{
  CS_FRAME_HELLO, /* its layout is fixed, so that any two versions can detect a mismatch */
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

/* Sinks a floating @body. NULL means an empty body. */
CsFrame *cs_frame_new (CsFrameKind kind, guint32 id, GVariant *body);
void cs_frame_free (CsFrame *self);

/* The bytes to send. A frame that is too large is a CS_ERROR_LIMIT. */
GBytes *cs_frame_encode (const CsFrame *self, GError **error);

/* Reads a frame. Any text before it, such as a login script's, is skipped and added to @noise
 * (optional). At the end of the stream, it returns NULL without an error. */
CsFrame *cs_frame_read (GInputStream *stream, GString *noise, GError **error);

/* Sets the error for invalid data from the other side. Returns FALSE. */
gboolean cs_fail_as_malformed (GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsFrame, cs_frame_free)

G_END_DECLS
