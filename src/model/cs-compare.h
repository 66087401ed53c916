#pragma once

/* -1, 0 or 1, for sorting numbers upwards. Each operand is evaluated twice. */
#define CS_COMPARE(a, b) (((a) > (b)) - ((a) < (b)))
