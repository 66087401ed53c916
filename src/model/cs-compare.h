#pragma once

/* -1, 0 or 1, for sorting numbers in ascending order. Each operand is evaluated twice. */
#define CS_COMPARE(a, b) (((a) > (b)) - ((a) < (b)))
