#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* Starts an editor on a line of the file at the absolute @path, without a shell. @command is split
 * into words, in which %f and %l then become the path and the line. Without a %f, the path is the
 * last word. If @command is empty, an installed editor is used. */
gboolean cs_editor_open (const char *command, const char *path, guint32 line, GError **error);

G_END_DECLS
