/* make-object compiles this into an archive member for each function that begins a region. So only
 * a program that calls the function needs a runtime that has it, and gains that runtime's
 * constructors. REAL, WRAPPER and ENTRY are its three names. */

/* As many as any of them has. All are passed as integers are. */
#define PARAMETERS long a, long b, long c, long d, long e, long f, long g, long h

unsigned REAL (PARAMETERS), WRAPPER (PARAMETERS), ENTRY (PARAMETERS);

/* The sampler's own reference is weak, and takes nothing from an archive. */
__attribute__ ((used)) static void *const needed = REAL;

unsigned
ENTRY (PARAMETERS)
{
  return WRAPPER (a, b, c, d, e, f, g, h);
}
