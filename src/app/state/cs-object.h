#pragma once

#include <glib-object.h>

G_BEGIN_DECLS

/* Calls @callback with @self as its first argument, until either object is disposed. */
#define cs_follow(object, signal, callback, self)                                                  \
  g_signal_connect_object (object, signal, G_CALLBACK (callback), self, G_CONNECT_SWAPPED)

/* Gives a class a read-only property whose value is the field at @offset. @type is G_TYPE_UINT,
 * G_TYPE_BOOLEAN, G_TYPE_POINTER or an object type. The class can have no other kind of
 * property. */
void cs_class_add_field (gpointer klass, const char *name, GType type, gsize offset);

/* Gives a class a signal with one parameter, or for G_TYPE_NONE without any. */
void cs_class_add_signal (gpointer klass, const char *name, GType parameter);

G_END_DECLS
