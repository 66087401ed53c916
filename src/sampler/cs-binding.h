#pragma once

/* Sanitizers and tools that are preloaded stand in front of the C library too, and their functions
 * must not run inside a signal handler, or on a thread that they do not know. */

/* Makes the sampler's own calls go straight to the C library. */
void cs_bind_to_system (void);

/* The C library's own function of that name, or NULL. */
void *cs_find_in_system (const char *name);
