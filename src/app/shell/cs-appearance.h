#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* Keeps the color scheme and the text size in step with @settings, for as long as that lives. */
void cs_appearance_follow (GSettings *settings);

G_END_DECLS
