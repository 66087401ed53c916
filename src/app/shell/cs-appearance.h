#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* Keeps the color scheme and the size of text as @settings has them, for as long as it lives. */
void cs_appearance_follow (GSettings *settings);

G_END_DECLS
